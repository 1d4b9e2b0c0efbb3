//! The ends of a route on a board that was drawn, where a letter or other sign stands for the squares that it marks.

use super::scanner::Scanner;
use super::{is_filler, is_space, square, trim};
use crate::grid::tidied;
use crate::{Board, Error, Notation, Numbering, ParsePointError, Point};

/// The letter or other sign, if the text is nothing else.
pub fn mark(text: &[u8]) -> Option<char> {
    let text = trim(text, |byte| is_space(byte) || byte == b'"');
    // No character takes more, with the selector that follows an emoji.
    let sign = tidied(str::from_utf8(text).ok().filter(|text| text.len() <= 2 * char::MAX.len_utf8())?);
    sign.parse().ok().filter(|sign: &char| !sign.is_control())
}

/// One end of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// A square, and how it was spelled.
    Square(Point, Notation),
    /// See [`mark`].
    Mark(char),
}

impl End {
    /// Reads text that holds a square or a mark.
    ///
    /// # Errors
    ///
    /// As [`square`].
    pub fn read(text: &[u8], numbering: Numbering) -> Result<Self, ParsePointError> {
        match mark(text) {
            Some(letter) => Ok(Self::Mark(letter)),
            None => square(text, numbering).map(|(point, notation)| Self::Square(point, notation)),
        }
    }

    /// Reads a line of ASCII that holds two ends and nothing else.
    pub fn read_pair(line: &[u8], numbering: Numbering) -> Option<[Self; 2]> {
        let line = trim(line, is_filler);
        // Two digits would else be taken for one square.
        if let [from, ref between @ .., to] = *line
            && from.is_ascii_digit()
            && to.is_ascii_digit()
            && !between.is_empty()
            && between.iter().copied().all(is_filler)
        {
            return Some([from, to].map(|digit| Self::Mark(digit.into())));
        }
        let mut scanner = Scanner::new(line, numbering);
        let from = scanner.end().ok()?;
        scanner.separator();
        let ends = [from, scanner.end().ok()?];
        // Three numbers are a query that was cut short.
        let has = |test: fn(&Self) -> bool| ends.iter().any(test);
        let are_three_numbers = has(|end| matches!(end, Self::Mark('0'..='9')))
            && has(|end| matches!(end, Self::Square(_, notation) if *notation != Notation::Algebraic));
        (scanner.rest().is_empty() && !are_three_numbers).then_some(ends)
    }

    /// The squares that it stands for, which are at least one.
    ///
    /// # Errors
    ///
    /// As [`Board::marked`].
    pub fn squares(self, board: &Board) -> Result<Vec<Point>, Error> {
        match self {
            Self::Square(point, _) => Ok(vec![point]),
            Self::Mark(letter) => board.marked(letter),
        }
    }

    /// A mark has none of its own.
    pub const fn notation(self) -> Option<Notation> {
        match self {
            Self::Square(_, notation) => Some(notation),
            Self::Mark(_) => None,
        }
    }
}
