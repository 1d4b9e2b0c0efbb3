//! Whole numbers as spreadsheets and statistics programs write them.

use knightmoves_base::text::{is_space, normalize, trim};

/// The digits between two thousands separators.
const GROUP: usize = 3;
/// C, Python and R round to six digits or more, and write a small `e`. With fewer, the zeros are true.
const EXACT_DIGITS_WITH_SMALL_E: usize = 5;
/// Spreadsheets write a capital `E`, and by default round to three digits or more.
const EXACT_DIGITS_WITH_CAPITAL_E: usize = 2;
/// Spreadsheets write a number of more digits with an exponent of their own accord, and round it as they must.
const LONGEST_WITH_CAPITAL_E: usize = 11;
/// A float holds no more digits.
const LONGEST_FLOAT: usize = 15;

/// Why a cell is no whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    /// It is a fraction, or no number.
    #[error("expected a whole number")]
    NotWhole,
    /// It could be in thousands, as `1.000` could.
    #[error("expected a whole number without thousands separators")]
    Thousands,
    /// It has an exponent in place of its last digits.
    #[error("the number may have been rounded; export it with all its digits")]
    Rounded,
    /// It does not fit in an `i64`.
    #[error("the number is too large")]
    TooLarge,
}

/// Reads a cell such as `3`, `3.0`, `"3,0"` or `1e+05`.
#[inline]
pub fn whole_number(cell: &[u8]) -> Result<i64, NumberError> {
    let text = trim(cell, |byte| is_space(byte) || byte == b'"');
    let (sign, unsigned) = match text {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] | rest => (1, rest),
    };
    let (integer, rest) = split_digits(unsigned);
    match rest {
        [] | b".0" if !integer.is_empty() => Ok(sign * value(integer.iter())?),
        _ if text.is_ascii() => Ok(sign * with_fraction_or_exponent(integer, rest)?),
        _ => {
            let mut normal = Vec::new();
            normalize(text, &mut normal);
            if normal.is_ascii() { whole_number(&normal) } else { Err(NumberError::NotWhole) }
        }
    }
}

fn with_fraction_or_exponent(integer: &[u8], rest: &[u8]) -> Result<i64, NumberError> {
    let (fraction, rest) = match rest {
        [b'.' | b',', rest @ ..] => split_digits(rest),
        _ => (&[][..], rest),
    };
    let could_be_thousands =
        matches!(integer, [b'1'..=b'9', ..]) && integer.len() <= GROUP && fraction.len() == GROUP;
    let (exponent, exact_digits) = match rest {
        _ if integer.is_empty() => return Err(NumberError::NotWhole),
        [] | [b'.' | b',', ..] if could_be_thousands => return Err(NumberError::Thousands),
        [] => (0, 0),
        [b'e', exponent @ ..] => (parse_exponent(exponent)?, EXACT_DIGITS_WITH_SMALL_E),
        [b'E', exponent @ ..] => (parse_exponent(exponent)?, EXACT_DIGITS_WITH_CAPITAL_E),
        _ => return Err(NumberError::NotWhole),
    };
    let digits = integer.iter().chain(fraction);
    let written = integer.len() + fraction.len();
    let before_point = integer.len().saturating_add_signed(exponent.into());
    if digits.clone().skip(before_point).any(|&digit| digit != b'0') {
        return Err(NumberError::NotWhole);
    }
    let number = value(digits.chain(std::iter::repeat(&b'0')).take(before_point))?;
    let is_too_long = if rest.starts_with(b"E") {
        before_point > LONGEST_WITH_CAPITAL_E
    } else {
        before_point > LONGEST_FLOAT && written > 1
    };
    let has_made_up_zeros = number != 0 && before_point > written && (written > exact_digits || is_too_long);
    if has_made_up_zeros { Err(NumberError::Rounded) } else { Ok(number) }
}

fn parse_exponent(text: &[u8]) -> Result<i16, NumberError> {
    str::from_utf8(text).ok().and_then(|text| text.parse().ok()).ok_or(NumberError::NotWhole)
}

#[inline]
fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

#[inline]
fn value<'a>(mut digits: impl Iterator<Item = &'a u8>) -> Result<i64, NumberError> {
    let append = |value: i64, digit: &u8| value.checked_mul(10)?.checked_add((digit - b'0').into());
    digits.try_fold(0, append).ok_or(NumberError::TooLarge)
}

#[cfg(test)]
mod tests {
    use super::NumberError::*;
    use super::*;

    #[test]
    fn exports_are_read_exactly() {
        let exact = [
            ("3", 3),
            (" \"-3,0\" ", -3),
            ("+3.00", 3),
            ("3.", 3),
            ("0.000", 0),
            ("1000.000", 1000),
            ("1e+05", 100_000),
            ("1.5E+03", 1500),
            ("0.00E+00", 0),
            ("300e-2", 3),
            ("3.100000000000000000e+01", 31),
            ("1e+18", 1_000_000_000_000_000_000),
            ("9007199254740993.0", 9_007_199_254_740_993),
            ("１２", 12),
        ];
        for (cell, number) in exact {
            assert_eq!(whole_number(cell.as_bytes()), Ok(number), "{cell}");
        }
    }

    #[test]
    fn doubtful_numbers_are_refused() {
        let doubtful = [
            (NotWhole, &["", "-", "3.5", "NaN", "inf", "1e-1", "1e", ".0", "1 000", "e5", "3é"][..]),
            (Thousands, &["1.000", "\"1,000\"", "12.345", "1.000.000", "1,000.00"]),
            (Rounded, &["1.23457E+17", "1.23457e+17", "1.23E+05", "1.00E+05", "1.2E+17", "1E+12", "1.2e+17"]),
            (TooLarge, &["1e+19", "99999999999999999999", "1e+9999"]),
        ];
        for (error, cells) in doubtful {
            for cell in cells {
                assert_eq!(whole_number(cell.as_bytes()), Err(error), "{cell}");
            }
        }
    }
}
