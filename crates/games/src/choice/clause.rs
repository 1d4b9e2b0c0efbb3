//! A clause of `--where`, such as `WhiteElo >= 2000`.

use std::cmp::Ordering;
use std::str::FromStr;

use knightmoves_records::Cause;
use regex::{Regex, RegexBuilder};

/// The longer of two that start alike comes first.
const OPERATORS: [(&str, Operator); 9] = [
    ("==", Operator::Equal),
    ("=", Operator::Equal),
    ("!=", Operator::NotEqual),
    ("<=", Operator::AtMost),
    ("<", Operator::Below),
    (">=", Operator::AtLeast),
    (">", Operator::Above),
    ("~", Operator::Matches),
    ("!~", Operator::Differs),
];
const OPERATOR_SIGNS: [char; 5] = ['=', '!', '<', '>', '~'];
/// What other languages have for an operator. Read as ours and a value, each would silently keep nothing.
const SLIPS: [&str; 4] = ["=>", "=<", "<>", "=~"];
const YEAR_DIGITS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Equal,
    NotEqual,
    Below,
    AtMost,
    Above,
    AtLeast,
    Matches,
    Differs,
}

#[derive(Clone, Debug)]
pub(crate) struct Clause {
    /// One of them must match.
    pub(crate) names: Vec<String>,
    operator: Operator,
    operand: Operand,
}

#[derive(Clone, Debug)]
enum Operand {
    Pattern(Regex),
    Value { text: String, number: Option<Number>, date: Option<Date> },
}

#[derive(Clone, Copy, Debug)]
struct Number {
    /// A float would round a long one.
    whole: Option<i128>,
    float: f64,
}

/// A year, a month and a day, each where it is known.
#[derive(Clone, Copy, Debug)]
struct Date {
    parts: [Option<u16>; 3],
    /// Whether it has a place for all three. `2024` and `2024.05` could also be numbers.
    is_whole: bool,
}

impl FromStr for Clause {
    type Err = Cause;

    fn from_str(clause: &str) -> Result<Self, Cause> {
        let malformed = || {
            Cause::new("expected NAME OP VALUE, with one of = != < <= > >= ~ !~, as in 'WhiteElo >= 2000'")
        };
        let (names, rest) = clause.split_at(clause.find(OPERATOR_SIGNS).ok_or_else(malformed)?);
        let names = Vec::from_iter(names.split('|').map(|name| name.trim().to_owned()));
        let known =
            OPERATORS.iter().find_map(|&(sign, operator)| Some((operator, rest.strip_prefix(sign)?.trim())));
        let is_sound =
            !names.iter().any(String::is_empty) && !SLIPS.iter().any(|slip| rest.starts_with(slip));
        let (operator, value) = known.filter(|_| is_sound).ok_or_else(malformed)?;
        let quoted = ['"', '\''].iter().find_map(|&quote| value.strip_prefix(quote)?.strip_suffix(quote));
        let text = quoted.unwrap_or(value);
        let is_pattern = matches!(operator, Operator::Matches | Operator::Differs);
        if quoted.is_none() && !is_pattern && joins_clauses(text) {
            return Err(Cause::new(
                "expected one comparison; give each a clause of its own, or put the value in quotes",
            ));
        }
        let number = Number::of(text.as_bytes());
        let date = Date::of(text.as_bytes());
        let operand = match operator {
            Operator::Matches | Operator::Differs => Operand::Pattern(pattern(text)?),
            // Quotes keep `"007"` apart from 7.
            Operator::Equal | Operator::NotEqual => {
                Operand::Value { text: text.into(), number: number.filter(|_| quoted.is_none()), date }
            }
            _ if is_unknown(text.as_bytes()) => return Err(Cause::new("expected a value to compare with")),
            _ if quoted.is_none() && number.is_none() && date.is_none() && looks_numeric(text) => {
                return Err(Cause::new(
                    "expected a number or a date; to compare as text, put the value in quotes",
                ));
            }
            _ => Operand::Value { text: text.into(), number, date },
        };
        Ok(Self { names, operator, operand })
    }
}

/// Whether a value goes on with another comparison, as in `2000 and White = North`.
fn joins_clauses(value: &str) -> bool {
    let lower = value.to_lowercase();
    let mut rests = ["&", "|", " and ", " or "].into_iter().filter_map(|joint| lower.split_once(joint));
    rests.any(|(_, rest)| rest.contains(['=', '<', '>', '~']))
}

/// As `2,000` does, which as text would come before 950. A time of day does compare as text.
fn looks_numeric(value: &str) -> bool {
    value.starts_with(|first: char| first.is_ascii_digit()) && !value.contains(':')
}

fn pattern(text: &str) -> Result<Regex, Cause> {
    RegexBuilder::new(text).case_insensitive(true).build().map_err(|error| {
        // Its other lines repeat the pattern.
        let message = error.to_string();
        let cause = message.lines().last().unwrap_or_default().trim_start_matches("error: ");
        Cause::new(format_args!("the regular expression is malformed: {cause}"))
    })
}

impl Clause {
    /// Whether it holds when no value [matches](Clause::matches), and not when one does.
    #[inline]
    pub(crate) fn is_negated(&self) -> bool {
        matches!(self.operator, Operator::NotEqual | Operator::Differs)
    }

    /// Whether it means the same in any encoding.
    pub(crate) fn is_ascii(&self) -> bool {
        match &self.operand {
            Operand::Pattern(pattern) => pattern.as_str().is_ascii(),
            Operand::Value { text, .. } => text.is_ascii(),
        }
    }

    /// A missing value is an empty one.
    #[inline]
    pub(crate) fn matches(&self, value: &[u8]) -> bool {
        let (text, number, date) = match &self.operand {
            Operand::Pattern(pattern) => return pattern.is_match(&String::from_utf8_lossy(value)),
            Operand::Value { text, number, date } => (text.as_bytes(), *number, *date),
        };
        let dates =
            date.and_then(|date| Some((Date::of(value)?, date))).filter(|(a, b)| a.is_whole || b.is_whole);
        let order = match (dates, number) {
            (Some((own, other)), _) => own.compare(other),
            (None, Some(other)) => Number::of(value).and_then(|own| own.compare(other)),
            _ if value == text => Some(Ordering::Equal),
            _ if is_unknown(value) || date.is_some() => None,
            _ => Some(value.cmp(text)),
        };
        order.is_some_and(match self.operator {
            Operator::Below => Ordering::is_lt,
            Operator::AtMost => Ordering::is_le,
            Operator::Above => Ordering::is_gt,
            Operator::AtLeast => Ordering::is_ge,
            _ => Ordering::is_eq,
        })
    }
}

fn is_unknown(value: &[u8]) -> bool {
    matches!(value, b"" | b"?")
}

impl Number {
    #[inline]
    fn of(text: &[u8]) -> Option<Self> {
        let text = str::from_utf8(text.trim_ascii()).ok()?;
        // Rust also reads `inf` and `NaN`, and a hash such as `12e4567890123456` is no number either.
        let float = text.parse::<f64>().ok().filter(|float| float.is_finite());
        let has_bare_exponent = text.contains(['e', 'E']) && !text.contains(['.', '+', '-']);
        Some(Self { float: float.filter(|_| !has_bare_exponent)?, whole: text.parse().ok() })
    }

    fn compare(self, other: Self) -> Option<Ordering> {
        self.whole
            .zip(other.whole)
            .map(|(own, other)| own.cmp(&other))
            .or(self.float.partial_cmp(&other.float))
    }
}

impl Date {
    /// A time of day may follow.
    #[inline]
    fn of(text: &[u8]) -> Option<Self> {
        let day = text.trim_ascii().split(|byte| b" T".contains(byte)).next()?;
        let mut written = day.split(|byte| b".-/".contains(byte));
        let mut date = Self { parts: [None; 3], is_whole: false };
        for (nth, (part, digits)) in date.parts.iter_mut().zip(&mut written).enumerate() {
            let lengths = if nth == 0 { YEAR_DIGITS..=YEAR_DIGITS } else { 1..=2 };
            if !lengths.contains(&digits.len())
                || !digits.iter().all(|&byte| byte.is_ascii_digit() || byte == b'?')
            {
                return None;
            }
            *part = str::from_utf8(digits).ok()?.parse().ok();
            date.is_whole = nth == 2;
        }
        written.next().is_none().then_some(date)
    }

    fn compare(self, other: Self) -> Option<Ordering> {
        let shared =
            self.parts.into_iter().zip(other.parts).filter_map(|(own, other)| Some(own?.cmp(&other?)));
        shared.reduce(Ordering::then)
    }
}

#[cfg(test)]
mod tests {
    use super::Clause;

    #[test]
    fn values_compare_by_their_kind() {
        for (clause, matching, others) in [
            ("a >= 2000", &["2000", "10000", "2000.5"][..], &["950", "?", "", "unrated", "-"][..]),
            ("a = 9007199254740993", &["9007199254740993"], &["9007199254740992"]),
            ("a = 2024", &["2024", "2024.05.31", "2024.??.??"], &["2025.01.01", "????.??.??", "2024.5"]),
            (
                "a > 2024-01-05",
                &["2024.05.31", "2025", "2024-01-06T10:00:00"],
                &["2024.??.??", "2024.01.05", "May"],
            ),
            ("a <= 2024.05", &["2024.05.31", "2023.12.??"], &["2024.06.01"]),
            ("a < B20", &["A00", "B19"], &["B20", "?", ""]),
            ("a = \"North, A.\"", &["North, A."], &["north, a."]),
            ("a = 1/2-1/2", &["1/2-1/2"], &["1-0"]),
            ("a = 0e00000000000001", &["0e00000000000001"], &["0e00000000000002"]),
            ("a = \"007\"", &["007"], &["7"]),
            ("a = North and South", &["North and South"], &["North"]),
            ("a = ?", &["?"], &[""]),
            ("a =", &[""], &["?"]),
            ("a ~ ^wé", &["WÉst"], &["a wé"]),
        ] {
            let read: Clause = clause.parse().unwrap();
            matching.iter().for_each(|value| assert!(read.matches(value.as_bytes()), "{clause}: {value}"));
            others.iter().for_each(|value| assert!(!read.matches(value.as_bytes()), "{clause}: {value}"));
        }
    }

    #[test]
    fn a_dot_matches_a_letter_of_another_encoding() {
        assert!("a ~ ^m.ller$".parse::<Clause>().unwrap().matches(b"M\xfcller"));
    }

    #[test]
    fn slips_are_refused() {
        for clause in [
            "Elo",
            "= 3",
            "a| = 3",
            "a => 3",
            "a <> 3",
            "a ! 3",
            "a >",
            "a ~ (",
            "a > 2,000",
            "a > 1 && a < 3",
            "a = 1 or b = 2",
        ] {
            assert!(clause.parse::<Clause>().is_err(), "{clause}");
        }
    }
}
