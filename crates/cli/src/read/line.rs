//! The tolerant reader of squares and of lines that have no columns.

use anyhow::Context;
use knightmoves_search::{Notation, Origin, ParsePointError, Point, Square};

use super::text::{is_space, normalize, trim, trim_start};
use crate::message::quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query<'a> {
    pub from: Point,
    pub to: Point,
    /// How `from` was spelled.
    pub notation: Notation,
    pub fen: Option<&'a [u8]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    #[error("expected two squares, such as 'e2 e4', or four numbers")]
    NotAQuery,
    #[error("expected nothing after the two squares but a FEN")]
    Trailing,
    #[error(transparent)]
    Square(#[from] ParsePointError),
    #[error("expected numbers without thousands separators")]
    Thousands,
    #[error("expected squares between spaces or commas; there are no ranges")]
    Range,
    #[error("the line is longer than the limit of 64 KiB")]
    TooLong,
    #[error("a quoted cell is not closed")]
    OpenQuote,
    #[error("expected a square such as e4 in column {0}, as the header says")]
    Column(usize),
    #[error("expected at most {0} cells, as in the header")]
    ExtraCells(usize),
}

/// What may stand around squares and between them without meaning anything.
#[inline]
pub const fn is_filler(byte: u8) -> bool {
    is_space(byte) || matches!(byte, b',' | b';' | b'"' | b'\'')
}

/// Reads `FROM TO` or `FROM TO FEN`, in ASCII. `None` for a line of nothing but empty cells.
#[inline]
pub fn query(line: &[u8], origin: Origin) -> Result<Option<Query<'_>>, LineError> {
    let mut scanner = Scanner { rest: trim_start(line, is_filler), origin };
    if scanner.rest.is_empty() {
        return Ok(None);
    }
    let vague = |error| if error == ParsePointError::Syntax.into() { LineError::NotAQuery } else { error };
    let (from, notation) = scanner.square().map_err(vague)?;
    scanner.separator();
    let (to, _) = scanner.square().map_err(vague)?;
    let fen = match (scanner.rest.first(), trim(scanner.rest, is_filler)) {
        (_, []) => None,
        (Some(&gap), fen) if is_filler(gap) && has_slash(fen) => Some(fen),
        _ => return Err(LineError::Trailing),
    };
    Ok(Some(Query { from, to, notation, fen }))
}

/// A plain loop, since a FEN's first slash is near its start.
#[inline]
fn has_slash(text: &[u8]) -> bool {
    trim_start(text, |byte| byte != b'/').len() > 1
}

/// Reads text that holds one square.
#[inline]
pub fn square(text: &[u8], origin: Origin) -> Result<(Point, Notation), LineError> {
    with_ascii(text, |text| {
        let mut scanner = Scanner { rest: trim(text, |byte| is_space(byte) || byte == b'"'), origin };
        let square = scanner.square()?;
        if scanner.rest.is_empty() { Ok(square) } else { Err(ParsePointError::Syntax.into()) }
    })
}

/// Reads any number of squares, such as `c3,d4` or `2,2 3,3`.
pub fn squares(text: &[u8], origin: Origin) -> anyhow::Result<Vec<(Point, Notation)>> {
    with_ascii(text, |text| {
        let text: Vec<u8> =
            text.iter().map(|&byte| if byte.is_ascii_whitespace() { b' ' } else { byte }).collect();
        let (mut scanner, mut squares) = (Scanner { rest: trim_start(&text, is_filler), origin }, Vec::new());
        while let Some(word) =
            scanner.rest.split(|&byte| is_space(byte)).next().filter(|word| !word.is_empty())
        {
            squares.push(scanner.square().with_context(|| quote(word))?);
            // Not a dash, which would pass for a range.
            if scanner.skip(is_filler) == 0 && scanner.rest.starts_with(b"-") {
                return Err(LineError::Range).with_context(|| quote(word));
            }
        }
        Ok(squares)
    })
}

#[inline]
fn with_ascii<T>(text: &[u8], read: impl FnOnce(&[u8]) -> T) -> T {
    if text.is_ascii() {
        return read(text);
    }
    let mut normal = Vec::new();
    normalize(text, &mut normal);
    read(&normal)
}

/// The line up to its `#`, if it has one.
#[inline]
pub fn without_comment(line: &[u8]) -> &[u8] {
    &line[..memchr::memchr(b'#', line).unwrap_or(line.len())]
}

struct Scanner<'a> {
    rest: &'a [u8],
    origin: Origin,
}

impl Scanner<'_> {
    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.rest.first() == Some(&byte);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    #[inline]
    fn skip(&mut self, unwanted: impl Fn(u8) -> bool) -> usize {
        let before = self.rest.len();
        self.rest = trim_start(self.rest, unwanted);
        before - self.rest.len()
    }

    /// Fillers with at most one `-` or `->` among them. A dash between a filler and a digit is a sign.
    #[inline]
    fn separator(&mut self) {
        let after_filler = self.skip(is_filler) > 0;
        let is_sign = after_filler && self.rest.get(1).is_some_and(u8::is_ascii_digit);
        if !is_sign && self.eat(b'-') {
            self.eat(b'>');
            self.skip(is_filler);
        }
    }

    #[inline(always)]
    fn square(&mut self) -> Result<(Point, Notation), LineError> {
        let start = self.rest;
        if let Some((name, rest)) = start.split_first_chunk::<2>()
            && let Ok(square) = Square::from_ascii(name)
            && !rest.first().is_some_and(u8::is_ascii_digit)
        {
            self.rest = rest;
            return Ok((square.into(), Notation::Algebraic));
        }
        if self.skip(|byte| byte.is_ascii_alphabetic()) > 0 {
            self.skip(|byte| byte.is_ascii_digit());
            return Ok(Point::from_ascii(&start[..start.len() - self.rest.len()], self.origin)?);
        }
        let bracketed = self.eat(b'(');
        self.skip(is_space);
        let x = self.number()?;
        // `1,000` must not pass for the square (1,0).
        if matches!(self.rest, [b',', b'0', b'0'..=b'9', b'0'..=b'9', ..]) {
            return Err(LineError::Thousands);
        }
        if self.skip(is_filler) == 0 {
            return Err(ParsePointError::Syntax.into());
        }
        let y = self.number()?;
        if bracketed {
            self.skip(is_space);
            if !self.eat(b')') {
                return Err(ParsePointError::Syntax.into());
            }
        }
        Ok((Point::from_numbers(x, y, self.origin)?, Notation::Numeric(self.origin)))
    }

    #[inline]
    fn number(&mut self) -> Result<i64, ParsePointError> {
        let negative = self.eat(b'-');
        if !negative {
            self.eat(b'+');
        }
        let (mut value, mut digits) = (0u64, 0);
        while let Some(digit @ 0..=9) = self.rest.get(digits).map(|byte| byte.wrapping_sub(b'0')) {
            value = value.wrapping_mul(10).wrapping_add(digit.into());
            digits += 1;
        }
        self.rest = &self.rest[digits..];
        match (digits, i64::try_from(value)) {
            (0, _) => Err(ParsePointError::Syntax),
            // Nineteen digits cannot have wrapped.
            (..=19, Ok(value)) => Ok(if negative { -value } else { value }),
            _ => Err(ParsePointError::TooFar),
        }
    }
}
