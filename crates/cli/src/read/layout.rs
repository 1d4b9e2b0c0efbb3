//! How the records of one file are laid out: as free lines, or in the columns that a header names.

use knightmoves_search::{Origin, ParsePointError};

use super::line::{self, LineError, Query, is_filler};
use super::record::{Cells, Framing, LONGEST_LINE};
use super::text::{is_space, normalize, trim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// `FROM TO [FEN]`, and `#` starts a comment.
    Free,
    /// The same under a header with just those columns, where `#` is data.
    Headed,
    Columns(Columns),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Columns {
    pub delimiter: u8,
    pub count: usize,
    pub from: usize,
    pub to: usize,
    fen: Option<usize>,
}

/// Names for the two ends, in order of preference.
const FROM: [&str; 3] = ["from", "start", "source"];
const TO: [&str; 3] = ["to", "end", "target"];

impl Layout {
    /// The layout that a line names, with its delimiter, if it could be a header. The line is normalized.
    pub fn from_header(line: &[u8]) -> Option<(Self, u8)> {
        b",;\t| ".iter().find_map(|&delimiter| Some((Self::from_cells(line, delimiter)?, delimiter)))
    }

    fn from_cells(line: &[u8], delimiter: u8) -> Option<Self> {
        let name = |cell| {
            String::from_utf8_lossy(trim(cell, |byte| is_filler(byte) || b"()[]<>".contains(&byte)))
                .to_ascii_lowercase()
        };
        let names: Vec<_> =
            Cells::new(line, delimiter).map(|cell| cell.map(name)).collect::<Result<_, _>>().ok()?;
        let mut names: Vec<&str> = names.iter().map(String::as_str).collect();
        let first = names.first_mut()?;
        *first = first.strip_prefix('#').unwrap_or(first);
        if names == ["x1", "y1", "x2", "y2"] {
            return Some(Self::Headed);
        }
        // A name that stands twice is no name: it could mean either column.
        let find = |wanted: &[&str]| {
            let name = wanted.iter().find(|name| names.contains(name))?;
            let first = names.iter().position(|other| other == name);
            Some(first.filter(|_| first == names.iter().rposition(|other| other == name)))
        };
        let (from, to, count) = (find(&FROM)??, find(&TO)??, names.len());
        let fen = find(&["fen"]).map_or(Some(None), |column| column.map(Some))?;
        let named = 2 + usize::from(fen.is_some());
        match (from, to, fen) {
            (0, 1, None | Some(2)) if count == named && delimiter != b'|' => Some(Self::Headed),
            _ => Some(Self::Columns(Columns { delimiter, count, from, to, fen })),
        }
    }

    /// Whether a line that starts with two squares and has nothing else means just that.
    pub fn starts_with_squares(self) -> bool {
        !matches!(self, Self::Columns(_))
    }

    pub fn framing(self) -> Framing {
        match self {
            Self::Columns(Columns { delimiter, .. }) if delimiter != b' ' => Framing::Quoted(delimiter),
            _ => Framing::Lines,
        }
    }

    /// Reads a record; `None` if it is blank or a comment. `normal` is room for a copy in ASCII.
    #[inline]
    pub fn query<'a>(
        self,
        record: &'a [u8],
        origin: Origin,
        normal: &'a mut Vec<u8>,
    ) -> Result<Option<Query<'a>>, LineError> {
        if record.len() > LONGEST_LINE {
            return Err(LineError::TooLong);
        }
        // As it stands first: a full-width comma in an ignored column is no delimiter.
        match self.read(record, origin) {
            Ok(query) if query.is_none_or(|query| query.fen.is_none_or(<[u8]>::is_ascii)) => Ok(query),
            Err(error) if record.is_ascii() => Err(error),
            _ => {
                normalize(record, normal);
                self.read(normal, origin)
            }
        }
    }

    #[inline]
    fn read(self, record: &[u8], origin: Origin) -> Result<Option<Query<'_>>, LineError> {
        match self {
            Self::Free => line::query(line::without_comment(record), origin),
            Self::Headed => line::query(record, origin),
            Self::Columns(columns) => columns.query(record, origin),
        }
    }
}

impl Columns {
    /// Whether the cells of the two squares are all that counts in a row, and single bytes part them.
    pub fn are_simple(self) -> bool {
        self.fen.is_none() && self.delimiter != b' '
    }

    fn query(self, record: &[u8], origin: Origin) -> Result<Option<Query<'_>>, LineError> {
        if record.iter().all(|&byte| is_filler(byte) || byte == self.delimiter) {
            return Ok(None);
        }
        let (mut from, mut to, mut fen): (&[u8], &[u8], &[u8]) = Default::default();
        let (mut cells, last) = (Cells::new(record, self.delimiter), self.count - 1);
        for column in 0.. {
            // A FEN has spaces of its own.
            let takes_rest = self.delimiter == b' ' && column == last && self.fen == Some(last);
            let cell = if takes_rest { cells.rest() } else { cells.next().transpose()? };
            let Some(cell) = cell else { break };
            match column {
                _ if column == self.from => from = cell,
                _ if column == self.to => to = cell,
                _ if Some(column) == self.fen => fen = trim(cell, is_filler),
                // Extra cells may be the rest of a last, unquoted note. Otherwise columns have slipped.
                _ if column > last
                    && (self.from == last || self.to == last)
                    && !trim(cell, is_space).is_empty() =>
                {
                    return Err(LineError::ExtraCells(self.count));
                }
                _ => {}
            }
        }
        let square = |cell, column: usize| match line::square(cell, origin) {
            Err(LineError::Square(ParsePointError::Syntax)) => Err(LineError::Column(column + 1)),
            square => square,
        };
        let ((from, notation), (to, _)) = (square(from, self.from)?, square(to, self.to)?);
        Ok(Some(Query { from, to, notation, fen: (!fen.is_empty()).then_some(fen) }))
    }
}
