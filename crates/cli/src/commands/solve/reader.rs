//! The tolerant reader, which takes any record that the quick ones decline.

use std::ops::Range;

use knightmoves_base::text::{is_filler, is_space, normalize, trim};
use knightmoves_records::lines::{check_length, without_comment};
use knightmoves_records::table::{Cells, Usage, whole_number};
use knightmoves_search::spelling::{self, End};
use knightmoves_search::{Numbering, ParsePointError};

use super::answer::numbering_on;
use super::layout::{Columns, EndColumns, Layout};
use super::request::{Ends, Request, RequestError, read_freely};

/// A record as it was understood.
pub struct Reading<'a> {
    /// `None` if it is blank or a comment.
    pub request: Result<Option<Request<'a>>, RequestError>,
    pub cells: Cells<'a>,
}

#[derive(Clone, Debug)]
pub struct Reader {
    grammar: Grammar,
    places: Vec<Range<usize>>,
    /// Room for a copy of the record in ASCII, and its cells.
    normal: Vec<u8>,
    normal_places: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Debug)]
struct Grammar {
    layout: Layout,
    numbering: Numbering,
    /// The last column that a query is read from.
    last_read: usize,
    /// The last that the output repeats. With one, cells are wanted even where the query is read without them.
    last_copied: Option<usize>,
    /// Whether a single character is an end.
    takes_marks: bool,
}

impl Reader {
    pub fn new(layout: Layout, numbering: Numbering, last_copied: Option<usize>) -> Self {
        let last_read = match layout {
            Layout::Free { .. } | Layout::Words(_) => 0,
            Layout::Headed(columns) | Layout::Columns(columns) => columns.read().max().unwrap_or(0),
        };
        let grammar = Grammar { layout, numbering, last_read, last_copied, takes_marks: false };
        Self { grammar, places: Vec::new(), normal: Vec::new(), normal_places: Vec::new() }
    }

    pub fn taking_marks(mut self, takes_marks: bool) -> Self {
        self.grammar.takes_marks = takes_marks;
        self
    }

    #[inline]
    pub fn read<'a>(&'a mut self, record: &'a [u8]) -> Reading<'a> {
        if let Err(error) = check_length(record) {
            return Reading { request: Err(error.into()), cells: Cells::default() };
        }
        // As it stands first: a full-width comma in an ignored column is no delimiter.
        let first = self.grammar.read(record, &mut self.places);
        let separator = if let Layout::Free { separator } = self.grammar.layout { separator } else { None };
        // Normalizing could change the number of words, which the framing has settled.
        let is_words = matches!(self.grammar.layout, Layout::Words(_));
        if first.request.is_ok() || is_words || record.is_ascii() && separator.is_none() {
            return first;
        }
        normalize(record, &mut self.normal);
        for byte in self.normal.iter_mut().filter(|byte| Some(**byte) == separator) {
            *byte = b' ';
        }
        let second = self.grammar.read(&self.normal, &mut self.normal_places);
        let is_cut_alike = first.cells.len() == second.cells.len();
        Reading { request: second.request, cells: if is_cut_alike { first.cells } else { second.cells } }
    }
}

impl Grammar {
    #[inline]
    fn read<'a>(self, record: &'a [u8], places: &'a mut Vec<Range<usize>>) -> Reading<'a> {
        let freely = |line, cells| {
            let request = read_freely(line, self.numbering)
                .or_else(|error| self.marked_line(line).map(Some).ok_or(error));
            Reading { request, cells }
        };
        match self.layout {
            Layout::Free { .. } => freely(without_comment(record), Cells::default()),
            Layout::Words(form) => Reading {
                request: form.read(record, self.numbering, self.takes_marks),
                cells: Cells::default(),
            },
            Layout::Headed(Columns { ends: EndColumns::Squares(_), shape, .. }) => freely(
                record,
                if self.last_copied.is_some() { shape.split(record, places).0 } else { Cells::default() },
            ),
            Layout::Headed(columns) => {
                let by_columns = self.read_columns(columns, record, places);
                let cells = by_columns.cells;
                let is_full = cells.len() == columns.shape.width;
                match by_columns.request {
                    Ok(_) => by_columns,
                    // Read freely, the numbers after the gap would move up.
                    Err(RequestError::Number(column, _)) if is_full && cells.raw(column - 1).is_empty() => {
                        by_columns
                    }
                    Err(_) => Some(freely(record, cells))
                        .filter(|free| free.request.is_ok() || !is_full)
                        .unwrap_or(by_columns),
                }
            }
            Layout::Columns(columns) => self.read_columns(columns, record, places),
        }
    }

    #[inline]
    fn read_columns<'a>(
        self,
        columns: Columns,
        record: &'a [u8],
        places: &'a mut Vec<Range<usize>>,
    ) -> Reading<'a> {
        let is_padding =
            |&byte: &u8| !columns.shape.is_packed() && (is_filler(byte) || byte == columns.shape.delimiter);
        if record.iter().all(is_padding) {
            return Reading { request: Ok(None), cells: Cells::default() };
        }
        let (cells, outcome) = columns.shape.split(record, places);
        let request = outcome.map_err(RequestError::from).and_then(|()| self.request(columns, cells));
        Reading { request: request.map(Some), cells }
    }

    #[inline]
    fn request(mut self, columns: Columns, cells: Cells<'_>) -> Result<Request<'_>, RequestError> {
        let usage = Usage { last_read: self.last_read, last_copied: self.last_copied };
        cells.check_width(usage, |column, shifted| {
            // Only a number comes apart into two that both read, at a decimal comma.
            let splits_square = matches!(columns.ends, EndColumns::Squares(ends) if ends.map(|end| end + 1).contains(&column));
            !splits_square && self.ends(columns.ends, shifted).is_ok()
                && columns.ends.all().iter().any(|&end| end >= column)
        })?;
        let text = |column: Option<usize>| column.map_or(&[][..], |column| cells.raw(column));
        let bare = |column| trim(text(column), |byte| is_space(byte) || byte == b'"');
        self.numbering = numbering_on(self.numbering, bare(columns.board));
        let ends = self.ends(columns.ends, cells).map(Request::between);
        Ok(Request {
            fen: trim(text(columns.fen), is_filler),
            piece: bare(columns.piece),
            board: bare(columns.board),
            ..ends.or_else(|error| self.marked_cells(columns.ends, cells).ok_or(error))?
        })
    }

    #[cold]
    fn marked_line(self, line: &[u8]) -> Option<Request<'static>> {
        End::read_pair(line, self.numbering).filter(|_| self.takes_marks).map(Request::between_marks)
    }

    #[cold]
    fn marked_cells(self, columns: EndColumns, cells: Cells) -> Option<Request<'static>> {
        let EndColumns::Squares(columns) = columns else { return None };
        let [from, to] = columns.map(|column| End::read(cells.raw(column), self.numbering).ok());
        self.takes_marks.then_some(Request::between_marks([from?, to?]))
    }

    #[inline]
    fn ends(self, columns: EndColumns, cells: Cells) -> Result<Ends, RequestError> {
        let square = |column: usize| {
            spelling::square(cells.raw(column), self.numbering).map_err(|error| match error {
                ParsePointError::Syntax => RequestError::NoSquare(column + 1),
                _ => error.into(),
            })
        };
        let number = |column: usize| {
            whole_number(cells.raw(column)).map_err(|error| RequestError::Number(column + 1, error))
        };
        let point = |x, y| Ok::<_, RequestError>(self.numbering.point(number(x)?, number(y)?)?);
        match columns {
            EndColumns::Squares([from, to]) => {
                let (from, notation) = square(from)?;
                Ok(Ends { from, to: square(to)?.0, notation })
            }
            EndColumns::Coordinates([x1, y1, x2, y2]) => {
                Ok(Ends { from: point(x1, y1)?, to: point(x2, y2)?, notation: self.numbering.notation() })
            }
        }
    }
}
