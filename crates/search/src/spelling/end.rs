//! The ends of a route on a board that was drawn, where a letter stands for the squares that it marks.

use super::scanner::Scanner;
use super::{is_filler, is_space, square, trim};
use crate::{Board, Error, Notation, Origin, ParsePointError, Point};

/// The letter, if the text is nothing else.
pub fn mark(text: &[u8]) -> Option<char> {
    match *trim(text, |byte| is_space(byte) || byte == b'"') {
        [letter] if letter.is_ascii_alphabetic() => Some(letter.into()),
        _ => None,
    }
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
    pub fn read(text: &[u8], origin: Origin) -> Result<Self, ParsePointError> {
        match mark(text) {
            Some(letter) => Ok(Self::Mark(letter)),
            None => square(text, origin).map(|(point, notation)| Self::Square(point, notation)),
        }
    }

    /// Reads a line of ASCII that holds two ends and nothing else.
    pub fn read_pair(line: &[u8], origin: Origin) -> Option<[Self; 2]> {
        let mut scanner = Scanner::new(trim(line, is_filler), origin);
        let from = scanner.end().ok()?;
        scanner.separator();
        let to = scanner.end().ok()?;
        scanner.rest().is_empty().then_some([from, to])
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
