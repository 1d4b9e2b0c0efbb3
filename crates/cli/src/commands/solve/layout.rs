//! How the records of one file are laid out: as free lines, in the columns that a header names, or as words.

use knightmoves_records::lines::Lines;
use knightmoves_records::table::{Header, Quoted, Roles, Shape};
use knightmoves_records::{Cause, Framing, Record, words};

use super::word_form::{BOARD, PIECE, WordForm};

/// What `--column` can name.
pub const ROLES: [&str; 9] = ["from", "to", "fen", "x1", "y1", "x2", "y2", "piece", "board"];
pub const COORDINATES: [&str; 4] = ["x1", "y1", "x2", "y2"];
/// Usual names for the two ends, in order of preference.
const FROM: [&str; 3] = ["from", "start", "source"];
const TO: [&str; 3] = ["to", "end", "target"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// `FROM TO [FEN]`, and `#` starts a comment. A `sep=` line may have declared one more separator.
    Free {
        separator: Option<u8>,
    },
    /// The same under a header with just those columns, where `#` is data.
    Headed(Columns),
    Columns(Columns),
    /// As `--layout` gives it, once for the whole process.
    Words(&'static WordForm),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Columns {
    pub shape: Shape,
    pub ends: EndColumns,
    pub fen: Option<usize>,
    pub piece: Option<usize>,
    pub board: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndColumns {
    Squares([usize; 2]),
    Coordinates([usize; 4]),
}

impl EndColumns {
    pub fn all(&self) -> &[usize] {
        match self {
            Self::Squares(columns) => columns,
            Self::Coordinates(columns) => columns,
        }
    }
}

impl Layout {
    pub const FREE: Self = Self::Free { separator: None };

    /// `None` if the header lacks a column for either end, or has one twice.
    pub fn new(header: &Header, roles: &Roles) -> Option<Self> {
        let column = |role, usual: &[&str]| roles.column(header, role, usual).ok();
        let squares = || Some(EndColumns::Squares([column("from", &FROM)??, column("to", &TO)??]));
        let coordinates = || {
            let [x1, y1, x2, y2] = COORDINATES.map(|role| column(role, &[role]).flatten());
            Some(EndColumns::Coordinates([x1?, y1?, x2?, y2?]))
        };
        let is_demanded = |role: &&str| roles.demands(role);
        let ends = match (["from", "to"].iter().any(is_demanded), COORDINATES.iter().any(is_demanded)) {
            (true, _) => squares()?,
            (false, true) => coordinates()?,
            (false, false) => squares().or_else(coordinates)?,
        };
        let fen = column("fen", &["fen"])?;
        let mut shape = header.shape();
        // A FEN has spaces of its own.
        shape.last_takes_rest = shape.is_spaced() && fen == Some(shape.width - 1);
        let columns = Columns {
            shape,
            ends,
            fen,
            piece: column("piece", &["piece"])?,
            board: column("board", &["board"])?,
        };

        let reads_like_a_free_line = match (ends, fen, shape.width) {
            (EndColumns::Squares([0, 1]), None, 2) | (EndColumns::Squares([0, 1]), Some(2), 3) => {
                b",;\t ".contains(&shape.delimiter)
            }
            (EndColumns::Coordinates([0, 1, 2, 3]), None, 4) => true,
            _ => false,
        };
        Some(if reads_like_a_free_line && !columns.have_rules() && !shape.is_packed() {
            Self::Headed(columns)
        } else {
            Self::Columns(columns)
        })
    }

    /// Those that the squares are read from.
    pub fn end_columns(&self) -> &[usize] {
        match self {
            Self::Free { .. } | Self::Words(_) => &[],
            Self::Headed(columns) | Self::Columns(columns) => columns.ends.all(),
        }
    }

    /// Says first in a cause which record it is about.
    pub fn blame(self, record: &[u8], cause: Cause) -> Cause {
        match self {
            Self::Columns(columns) => columns.shape.blame(record, cause),
            Self::Words(_) => cause.quoting(Vec::from_iter(words::split(record)).join(&b' ')),
            _ => cause.quoting(record),
        }
    }

    pub fn has_rules_in_rows(self) -> bool {
        match self {
            Self::Columns(columns) => columns.have_rules(),
            Self::Words(form) => form.has(PIECE) || form.has(BOARD),
            _ => false,
        }
    }

    pub fn has_boards_in_rows(self) -> bool {
        matches!(self, Self::Columns(Columns { board: Some(_), .. }))
            || matches!(self, Self::Words(form) if form.has(BOARD))
    }

    #[inline]
    fn quoted(self) -> Option<Quoted> {
        match self {
            Self::Columns(Columns { shape, .. }) if !shape.is_spaced() => Some(Quoted(shape.delimiter)),
            _ => None,
        }
    }

    pub fn framing(self) -> Box<dyn Framing> {
        if let Self::Words(form) = self {
            return Box::new(form.framing());
        }
        self.quoted().map_or(Box::new(Lines), |quoted| Box::new(quoted))
    }

    /// The first record of a chunk.
    #[inline]
    pub fn first_record(self, chunk: &[u8]) -> Option<Record> {
        if let Self::Words(form) = self {
            return form.framing().first_record(chunk, true);
        }
        self.quoted()
            .map_or_else(|| Lines.first_record(chunk, true), |quoted| quoted.first_record(chunk, true))
    }
}

impl Columns {
    /// All that a query is read from.
    #[inline]
    pub fn read(&self) -> impl Iterator<Item = usize> {
        self.ends.all().iter().chain(&self.fen).chain(&self.piece).chain(&self.board).copied()
    }

    /// Whether a row may name its own piece or board.
    pub fn have_rules(self) -> bool {
        self.piece.is_some() || self.board.is_some()
    }
}
