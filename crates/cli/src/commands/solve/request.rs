//! What a record asks, and the tolerant reader of lines that have no columns.

use knightmoves_base::text::{is_filler, trim, trim_start};
use knightmoves_records::lines::TooLong;
use knightmoves_records::table::{NumberError, SplitError, WidthError};
use knightmoves_search::spelling::{self, End};
use knightmoves_search::{Notation, Numbering, ParsePointError, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ends {
    pub from: Point,
    pub to: Point,
    /// How `from` was spelled.
    pub notation: Notation,
}

/// The texts are empty where the record leaves the matter to the options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request<'a> {
    pub ends: Ends,
    /// The letters of the grid that stand for `from` and `to`, whose points are then a1.
    pub marks: [Option<char>; 2],
    pub fen: &'a [u8],
    pub piece: &'a [u8],
    pub board: &'a [u8],
}

impl Request<'_> {
    #[inline]
    pub fn between(ends: Ends) -> Self {
        Self { ends, marks: [None; 2], fen: &[], piece: &[], board: &[] }
    }

    #[inline]
    pub fn has_marks(&self) -> bool {
        self.marks != [None; 2]
    }

    pub fn between_marks(ends: [End; 2]) -> Self {
        let [from, to] =
            ends.map(|end| if let End::Square(point, _) = end { point } else { Point::default() });
        let marks = ends.map(|end| if let End::Mark(letter) = end { Some(letter) } else { None });
        let notation = ends.into_iter().find_map(End::notation).unwrap_or_default();
        Self { marks, ..Self::between(Ends { from, to, notation }) }
    }
}

/// Columns are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RequestError {
    #[error("expected two squares, such as 'e2 e4', or four numbers")]
    NotAQuery,
    #[error("expected nothing after the two squares but a FEN")]
    Trailing,
    #[error(transparent)]
    Square(#[from] ParsePointError),
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error(transparent)]
    Split(#[from] SplitError),
    #[error("expected a square such as e4 in column {0}, as the header says")]
    NoSquare(usize),
    #[error("column {0}: {1}")]
    Number(usize, NumberError),
    #[error("the input ends before {0}")]
    CutShort(&'static str),
    #[error("expected a square such as e4 as {0}")]
    NoSquareAs(&'static str),
    #[error("{0}: {1}")]
    NoNumberAs(&'static str, NumberError),
    #[error(transparent)]
    Width(#[from] WidthError),
}

/// Reads `FROM TO` or `FROM TO FEN`, in ASCII. `None` for a line of nothing but empty cells.
#[inline]
pub fn read_freely(line: &[u8], numbering: Numbering) -> Result<Option<Request<'_>>, RequestError> {
    let line = trim_start(line, is_filler);
    if line.is_empty() {
        return Ok(None);
    }
    let (from, to, notation, rest) = spelling::pair(line, numbering).map_err(|error| match error {
        ParsePointError::Syntax => RequestError::NotAQuery,
        _ => error.into(),
    })?;
    let fen = trim(rest, is_filler);
    if fen.is_empty() || is_filler(rest[0]) && has_slash(fen) {
        Ok(Some(Request { fen, ..Request::between(Ends { from, to, notation }) }))
    } else {
        Err(RequestError::Trailing)
    }
}

/// A plain loop, since a FEN's first slash is near its start.
#[inline]
fn has_slash(text: &[u8]) -> bool {
    trim_start(text, |byte| byte != b'/').len() > 1
}
