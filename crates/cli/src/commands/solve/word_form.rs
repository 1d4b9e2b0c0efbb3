//! `--layout`: queries as words that take their roles in turn, whatever the lines.

use std::str::FromStr;

use knightmoves_base::text::quote;
use knightmoves_records::Cause;
use knightmoves_records::table::whole_number;
use knightmoves_records::words::{self, Words};
use knightmoves_search::spelling::{self, End};
use knightmoves_search::{Numbering, ParsePointError};

use super::answer::numbering_on;
use super::request::{Ends, Request, RequestError};

/// What a word can be. The constants below are places in this list.
pub const ROLES: [&str; 8] = ["x1", "y1", "x2", "y2", "board", "piece", "from", "to"];
pub const COORDINATES: [usize; 4] = [0, 1, 2, 3];
pub const BOARD: usize = 4;
pub const PIECE: usize = 5;
pub const SQUARES: [usize; 2] = [6, 7];
const SKIPPED: &str = "_";

#[derive(Debug, Default, PartialEq, Eq)]
pub struct WordForm {
    /// Whether the first word of a file is the number of its queries.
    pub has_count: bool,
    /// The role of each word of a query; `None` for one that is skipped.
    pub words: Vec<Option<usize>>,
    /// By role, the value that every query has; empty if there is none.
    pub fixed: [String; ROLES.len()],
    pub has_squares: bool,
}

impl FromStr for WordForm {
    type Err = Cause;

    fn from_str(text: &str) -> Result<Self, Cause> {
        let counted = text.trim_start().strip_prefix("count:");
        let mut form = Self { has_count: counted.is_some(), ..Self::default() };
        for item in counted.unwrap_or(text).split_whitespace() {
            form.add(item)?;
        }
        form.has_squares = SQUARES.iter().any(|&role| form.has(role));
        if form.has_squares && COORDINATES.iter().any(|&role| form.has(role)) {
            return Err(Cause::new("the squares are either from and to, or x1, y1, x2 and y2"));
        }
        let needed = if form.has_squares { &SQUARES[..] } else { &COORDINATES[..] };
        if let Some(&missing) = needed.iter().find(|&&role| !form.has(role)) {
            return Err(Cause::new(format_args!("{} is missing", ROLES[missing])));
        }
        if form.words.is_empty() {
            return Err(Cause::new("every name has a value, so a query would take no word"));
        }
        Ok(form)
    }
}

impl WordForm {
    fn add(&mut self, item: &str) -> Result<(), Cause> {
        if item == SKIPPED {
            self.words.push(None);
            return Ok(());
        }
        let (name, value) = item.split_once('=').map_or((item, None), |(name, value)| (name, Some(value)));
        let Some(role) = ROLES.iter().position(|&role| role == name) else {
            let names = ROLES.join(", ");
            return Err(Cause::new(format_args!(
                "{} is none of {names} and _, with spaces between",
                quote(name)
            )));
        };
        if self.has(role) {
            return Err(Cause::new(format_args!("{name} stands twice")));
        }
        match value {
            None => self.words.push(Some(role)),
            Some("") => return Err(Cause::new(format_args!("{name}= has no value"))),
            Some(value) => self.fixed[role] = value.to_owned(),
        }
        if let Some(value) = value.filter(|_| COORDINATES.contains(&role)) {
            whole_number(value.as_bytes()).map_err(|error| Cause::from(error).quoting(item))?;
        }
        Ok(())
    }

    pub fn has(&self, role: usize) -> bool {
        self.words.contains(&Some(role)) || !self.fixed[role].is_empty()
    }

    pub fn framing(&self) -> Words {
        Words(self.words.len())
    }

    /// `None` for a blank record.
    pub fn read<'a>(
        &'a self,
        record: &'a [u8],
        numbering: Numbering,
        takes_marks: bool,
    ) -> Result<Option<Request<'a>>, RequestError> {
        let mut texts = self.fixed.each_ref().map(|value| value.as_bytes());
        let mut words = words::split(record);
        for (nth, &role) in self.words.iter().enumerate() {
            match (words.next(), role) {
                (None, _) if nth == 0 => return Ok(None),
                (None, _) => return Err(RequestError::CutShort(role.map_or(SKIPPED, |role| ROLES[role]))),
                (Some(word), Some(role)) => texts[role] = word,
                (Some(_), None) => {}
            }
        }
        let numbering = numbering_on(numbering, texts[BOARD]);
        let end = |role: usize| match spelling::square(texts[role], numbering) {
            Ok((point, notation)) => Ok(End::Square(point, notation)),
            Err(ParsePointError::Syntax) => {
                (spelling::mark(texts[role]).filter(|_| takes_marks).map(End::Mark))
                    .ok_or(RequestError::NoSquareAs(ROLES[role]))
            }
            Err(error) => Err(error.into()),
        };
        let request = if self.has_squares {
            Request::between_marks([end(SQUARES[0])?, end(SQUARES[1])?])
        } else {
            let [x1, y1, x2, y2] = COORDINATES.map(|role| {
                whole_number(texts[role]).map_err(|error| RequestError::NoNumberAs(ROLES[role], error))
            });
            let from = numbering.point(x1?, y1?)?;
            Request::between(Ends { from, to: numbering.point(x2?, y2?)?, notation: numbering.notation() })
        };
        Ok(Some(Request { piece: texts[PIECE], board: texts[BOARD], ..request }))
    }
}

/// Whether a line that is no query holds nothing but numbers and squares, as part of one would.
pub fn looks_like_words(line: &[u8]) -> bool {
    let is_value = |word| whole_number(word).is_ok() || spelling::square(word, Numbering::default()).is_ok();
    words::split(line).all(is_value)
}
