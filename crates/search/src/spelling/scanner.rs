//! Takes squares, one at a time, from the front of ASCII text.

use knightmoves_bitboard::Square;

use super::{End, is_filler, is_space, mark, trim_start};
use crate::{Notation, Numbering, Origin, ParsePointError, Point};

/// Any number of so many digits fits in a `u64`.
const MOST_DIGITS: usize = 19;
/// The digits between two thousands separators.
const GROUP: usize = 3;

pub(super) struct Scanner<'a> {
    text: &'a [u8],
    /// The part of the text that has not been read.
    rest: &'a [u8],
    numbering: Numbering,
}

impl<'a> Scanner<'a> {
    #[inline]
    pub(super) fn new(text: &'a [u8], numbering: Numbering) -> Self {
        Self { text, rest: text, numbering }
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.rest.first() == Some(&byte);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    /// Tells how many bytes it skipped.
    #[inline]
    pub(super) fn skip(&mut self, unwanted: impl Fn(u8) -> bool) -> usize {
        let before = self.rest.len();
        self.rest = trim_start(self.rest, unwanted);
        before - self.rest.len()
    }

    #[inline]
    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let start = self.rest;
        &start[..self.skip(wanted)]
    }

    /// Fillers with at most one `-` or `->` among them. A dash between a filler and a digit is a sign.
    #[inline]
    pub(super) fn separator(&mut self) {
        let after_filler = self.skip(is_filler) > 0;
        let is_sign = after_filler && self.rest.get(1).is_some_and(u8::is_ascii_digit);
        if !is_sign && self.eat(b'-') {
            self.eat(b'>');
            self.skip(is_filler);
        }
    }

    #[inline(always)]
    pub(super) fn square(&mut self) -> Result<(Point, Notation), ParsePointError> {
        // Most squares are of the 8x8 board.
        if let Some((name, rest)) = self.rest.split_first_chunk::<2>()
            && let Ok(square) = Square::from_ascii(name)
            && !rest.first().is_some_and(u8::is_ascii_digit)
        {
            self.rest = rest;
            return Ok((square.into(), Notation::Algebraic));
        }
        let letters = self.take(|byte| byte.is_ascii_alphabetic());
        if !letters.is_empty() {
            let point = Point::from_numbers(file_number(letters), self.natural()?, Origin::One)?;
            return Ok((point, Notation::Algebraic));
        }
        let bracket = [*b"()", *b"[]"].into_iter().find(|&[opening, _]| self.eat(opening));
        self.skip(is_space);
        let x = self.integer()?;
        // `1,000` must not pass for the square (1,0). `1,234` has to, since that is how squares are written.
        if matches!(self.rest, [b',', b'0', b'0'..=b'9', b'0'..=b'9', ..])
            && bracket.is_none()
            && parts_thousands(self.text, self.rest)
        {
            return Err(ParsePointError::Thousands);
        }
        if self.skip(is_filler) == 0 {
            return Err(ParsePointError::Syntax);
        }
        let y = self.integer()?;
        if let Some([_, closing]) = bracket {
            self.skip(is_space);
            if !self.eat(closing) {
                return Err(ParsePointError::Syntax);
            }
        }
        Ok((self.numbering.point(x, y)?, self.numbering.notation()))
    }

    /// A square, or else a mark.
    pub(super) fn end(&mut self) -> Result<End, ParsePointError> {
        let start = self.rest;
        self.square().map(|(point, notation)| End::Square(point, notation)).or_else(|error| {
            let len = 1 + start.iter().skip(1).take_while(|&&byte| !is_filler(byte) && byte != b'-').count();
            let (word, rest) = start.split_at_checked(len).ok_or(error)?;
            self.rest = rest;
            mark(word).map(End::Mark).ok_or(error)
        })
    }

    #[inline]
    fn integer(&mut self) -> Result<i64, ParsePointError> {
        let negative = self.eat(b'-');
        if !negative {
            self.eat(b'+');
        }
        let value = self.natural()?;
        Ok(if negative { -value } else { value })
    }

    #[inline]
    fn natural(&mut self) -> Result<i64, ParsePointError> {
        let mut value = 0u64;
        let mut len = 0;
        while let Some(digit @ 0..=9) = self.rest.get(len).map(|byte| byte.wrapping_sub(b'0')) {
            value = value.wrapping_mul(10).wrapping_add(digit.into());
            len += 1;
        }
        let (digits, rest) = self.rest.split_at(len);
        self.rest = rest;
        if digits.is_empty() {
            return Err(ParsePointError::Syntax);
        }
        if len > MOST_DIGITS && significant(digits) > MOST_DIGITS {
            return Err(ParsePointError::TooFar);
        }
        i64::try_from(value).map_err(|_| ParsePointError::TooFar)
    }
}

/// The number of digits after any leading zeros.
#[cold]
fn significant(digits: &[u8]) -> usize {
    trim_start(digits, |digit| digit == b'0').len()
}

/// 1 for `a`, 27 for `aa`. It saturates, so that a file past the limit stays past it.
#[inline]
fn file_number(letters: &[u8]) -> i64 {
    letters.iter().fold(0, |file: i64, letter| {
        let place = letter.to_ascii_lowercase() - b'a' + 1;
        file.saturating_mul(26).saturating_add(place.into())
    })
}

/// Whether the comma that starts `rest`, which ends `text`, could be a thousands separator.
/// In `001,002` and `1,0002` it cannot, and the zeros are padding.
#[cold]
fn parts_thousands(text: &[u8], rest: &[u8]) -> bool {
    let is_digit = |byte: &&u8| byte.is_ascii_digit();
    let before = &text[..text.len() - rest.len()];
    let left = before.iter().rev().take_while(is_digit).count();
    let right = rest[1..].iter().take_while(is_digit).count();
    let (earlier, digits) = before.split_at(before.len() - left);
    let is_first_group = left <= GROUP && !digits.starts_with(b"0");
    let is_later_group = left == GROUP && continues_number(earlier);
    right == GROUP && (is_first_group || is_later_group)
}

/// Whether the text ends in groups such as `1,234,`, which more digits would continue.
fn continues_number(text: &[u8]) -> bool {
    let len = text.iter().rev().take_while(|&&byte| byte.is_ascii_digit() || byte == b',').count();
    matches!(text[text.len() - len..], [b'1'..=b'9', .., b','])
}
