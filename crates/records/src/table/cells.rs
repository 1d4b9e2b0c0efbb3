//! The cells of a row.

use std::borrow::Cow;
use std::ops::Range;

use knightmoves_base::text::{is_space, trim, trim_start};
use memchr::memchr;

use super::guard::unguarded;
use super::{json_lines, packed};
use crate::{Cause, lines};

/// Cells are tried so many places to the left at most, which keeps the work on a row in bounds.
const MOST_SHIFTED: usize = 32;

/// Why a row cannot be cut into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SplitError {
    /// A cell opens with a quote that nothing closes.
    #[error("a quoted cell is not closed")]
    OpenQuote,
    /// A line of JSON Lines has a fault at this byte, from 1.
    #[error("expected one JSON object with each key once; the fault is at byte {0}")]
    NoObject(usize),
    /// An object has a key that the first ones lack, and that would have been read.
    #[error("it has a key such as fen, which is read only if the first rows have it or --column names it")]
    LateRole,
}

/// A row has other cells than its header leads to expect. Each kind has the number of headings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WidthError {
    /// It stops before a column that is read.
    #[error("expected {0} cells, as in the header")]
    TooFew(usize),
    /// It has extra cells that could belong to more than one column.
    #[error(
        "expected at most {0} cells, as in the header; put quotes around a cell that has the delimiter in it"
    )]
    TooMany(usize),
}

/// Which columns of a table matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// The last that the command reads.
    pub last_read: usize,
    /// The last that the output repeats.
    pub last_copied: Option<usize>,
}

/// How the rows under a header are cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// A space means any run of white space.
    pub delimiter: u8,
    /// The number of headings.
    pub width: usize,
    /// Whether the last column takes the rest of the row, for a value with spaces in a spaced table.
    pub last_takes_rest: bool,
    /// Whether spaces after a delimiter belong to it, as they do under the header `id, from, to`.
    pub is_padded: bool,
}

/// A row that has been cut up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cells<'a> {
    row: &'a [u8],
    places: &'a [Range<usize>],
    /// The number of headings.
    width: usize,
    delimiter: u8,
}

impl Shape {
    /// For a line with no header above it.
    pub fn of_line(delimiter: u8) -> Self {
        Self { delimiter, width: 0, last_takes_rest: false, is_padded: false }
    }

    /// Whether white space parts the cells.
    pub fn is_spaced(self) -> bool {
        self.delimiter == b' '
    }

    /// Whether the rows are those of Parquet or JSON Lines, which have no padding and no quotes.
    #[inline]
    pub fn is_packed(self) -> bool {
        self.delimiter == packed::CELL
    }

    /// Says first in a cause which row it is about.
    #[cold]
    pub fn blame(self, row: &[u8], cause: Cause) -> Cause {
        if self.is_packed() { cause.quoting(packed::shown(row)) } else { cause.quoting(row) }
    }

    /// Gives the cells before an open quote too. `places` is room that the caller keeps from row to row.
    #[inline]
    pub fn split<'a>(
        self,
        row: &'a [u8],
        places: &'a mut Vec<Range<usize>>,
    ) -> (Cells<'a>, Result<(), SplitError>) {
        places.clear();
        let outcome = self.find_places(row, places);
        (Cells { row, places, width: self.width, delimiter: self.delimiter }, outcome)
    }

    #[inline]
    fn find_places(self, row: &[u8], places: &mut Vec<Range<usize>>) -> Result<(), SplitError> {
        if self.is_packed() {
            packed::check(row)?;
            let mut start = 0;
            for end in memchr::memchr_iter(packed::CELL, row).chain([row.len()]) {
                places.push(start..end);
                start = end + 1;
            }
            return Ok(());
        }
        let is_gap = |byte| self.is_spaced() && is_space(byte);
        let mut start = 0;
        while start <= row.len() {
            let text = trim_start(&row[start..], |byte| byte == b' ' || is_gap(byte));
            if self.is_spaced() && text.is_empty() {
                break;
            }
            if self.is_spaced() || self.is_padded {
                start = row.len() - text.len();
            }
            let takes_rest = self.last_takes_rest && places.len() + 1 == self.width;
            let ends_cell = |byte| byte == self.delimiter || is_gap(byte);
            let end = if takes_rest { row.len() } else { start + first_cell(&row[start..], ends_cell)?.len };
            places.push(start..end);
            start = end + 1;
        }
        Ok(())
    }
}

impl<'a> Cells<'a> {
    /// The number of cells.
    #[expect(clippy::len_without_is_empty, reason = "a row has at least one")]
    pub fn len(self) -> usize {
        self.places.len()
    }

    /// A cell as it stands, with any quotes; empty if the row is too short.
    #[inline]
    pub fn raw(self, column: usize) -> &'a [u8] {
        let cell = self.whole(column);
        if self.is_packed() { packed::bare(cell) } else { cell }
    }

    #[inline]
    fn whole(self, column: usize) -> &'a [u8] {
        self.places.get(column).map_or(&[], |place| &self.row[place.clone()])
    }

    #[inline]
    fn is_packed(self) -> bool {
        self.delimiter == packed::CELL
    }

    /// Whether a cell's value is JSON: that of a typed table, and no text.
    #[inline]
    pub(super) fn is_json(self, column: usize) -> bool {
        self.is_packed() && packed::is_json(self.whole(column))
    }

    /// The members of a row of JSON Lines that have no column, each with its value as [`Cells::value`] gives it.
    pub fn other_values(self) -> Vec<(Vec<u8>, Vec<u8>)> {
        let Some(object) = self.other_members().filter(|_| self.is_packed()) else { return Vec::new() };
        let text =
            |json: &str| serde_json::from_str::<Option<String>>(json).unwrap_or_else(|_| Some(json.into()));
        let members = json_lines::members(&object).unwrap_or_default().into_iter();
        members
            .filter_map(|(name, value)| Some((name.as_bytes().into(), text(value.get())?.into())))
            .collect()
    }

    /// The members of a JSON object that have no column, as an object.
    pub(super) fn other_members(self) -> Option<Cow<'a, [u8]>> {
        self.value(self.width)
    }

    /// What a cell says; `None` for a null, or if the row is too short. The last column has any cells past it too.
    #[inline]
    pub fn value(self, column: usize) -> Option<Cow<'a, [u8]>> {
        let mut place = self.places.get(column)?.clone();
        if self.is_packed() {
            return packed::value(&self.row[place]);
        }
        if column + 1 == self.width {
            place.end = self.places[column + self.extra()].end;
        }
        let text = unquote(&self.row[place]);
        // The row may be of our own CSV, whose guards are no part of its text.
        Some(if self.delimiter == b',' { unguarded(text) } else { text })
    }

    /// The number of cells past the headings, up to the last that holds something.
    #[inline]
    fn extra(self) -> usize {
        (self.width..self.len())
            .rposition(|column| !trim(self.raw(column), is_space).is_empty())
            .map_or(0, |last| last + 1)
    }

    /// Extra cells are taken for the rest of a last column of free text, unless they could have come from
    /// another. `reads_shifted` tells whether the row would make sense if it lacked some cells before a column:
    /// it gets that column, and the cells that would be left.
    #[inline]
    pub fn check_width(
        self,
        usage: Usage,
        reads_shifted: impl Fn(usize, Cells) -> bool,
    ) -> Result<(), WidthError> {
        if self.len() <= usage.last_read {
            Err(WidthError::TooFew(self.width))
        } else if self.len() > self.width && !self.is_packed() && self.is_in_doubt(usage, &reads_shifted) {
            Err(WidthError::TooMany(self.width))
        } else {
            Ok(())
        }
    }

    #[cold]
    fn is_in_doubt(self, usage: Usage, reads_shifted: &dyn Fn(usize, Cells) -> bool) -> bool {
        let Usage { last_read, last_copied } = usage;
        let extra = self.extra();
        let is_ambiguous = match self.width - (last_read + 1) {
            0 => true,
            1 => false,
            _ => last_copied > Some(last_read),
        };
        let mut places = Vec::new();
        let mut is_shifted = |column: usize, shift: usize| {
            places.clear();
            places.extend_from_slice(&self.places[..column]);
            places.extend_from_slice(&self.places[column + shift..=last_read + shift]);
            reads_shifted(column, Cells { places: &places, ..self })
        };
        let shifts = 1..=extra.min(MOST_SHIFTED);
        extra > 0
            && (is_ambiguous
                || (0..=last_read).any(|column| shifts.clone().any(|shift| is_shifted(column, shift))))
    }
}

/// The cell that a text starts with.
pub(super) struct Cell<'a> {
    /// If it opens with a quote: what is inside the quotes, and what follows them in the cell.
    pub(super) quoted: Option<(&'a [u8], &'a [u8])>,
    /// Up to the delimiter or line end after it.
    pub(super) len: usize,
}

/// The one grammar of a cell. Spaces may stand before its quote, and a quote inside is doubled.
#[inline]
pub(super) fn first_cell(text: &[u8], is_delimiter: impl Fn(u8) -> bool) -> Result<Cell<'_>, SplitError> {
    let bare_len =
        |text: &[u8]| text.iter().take_while(|&&byte| !is_delimiter(byte) && !lines::is_end(byte)).count();
    let Some(rest) = trim_start(text, |byte| byte == b' ').strip_prefix(b"\"") else {
        return Ok(Cell { quoted: None, len: bare_len(text) });
    };
    let mut end = memchr(b'"', rest).ok_or(SplitError::OpenQuote)?;
    while rest.get(end + 1) == Some(&b'"') {
        end += 2 + memchr(b'"', &rest[end + 2..]).ok_or(SplitError::OpenQuote)?;
    }
    let after = &rest[end + 1..];
    let tail = &after[..bare_len(after)];
    Ok(Cell { quoted: Some((&rest[..end], tail)), len: text.len() - after.len() + tail.len() })
}

/// Quotes count only if they enclose the whole cell: those of `"Best" move` are text.
#[inline]
fn unquote(cell: &[u8]) -> Cow<'_, [u8]> {
    let opens = trim_start(cell, |byte| byte == b' ').starts_with(b"\"");
    let quoted = opens.then(|| first_cell(cell, |_| false).ok()?.quoted).flatten();
    match quoted.filter(|(_, after)| after.iter().copied().all(is_space)) {
        None => cell.into(),
        Some((inside, _)) if !inside.contains(&b'"') => inside.into(),
        // Its quotes come in pairs, so every other piece is the nothing between two of them.
        Some((inside, _)) => Vec::from_iter(inside.split(|&byte| byte == b'"').step_by(2)).join(&b'"').into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(delimiter: u8, row: &str) -> Vec<String> {
        let mut places = Vec::new();
        let (cells, outcome) = Shape::of_line(delimiter).split(row.as_bytes(), &mut places);
        assert_eq!(outcome, Ok(()));
        (0..cells.len())
            .map(|column| String::from_utf8(cells.value(column).unwrap().into()).unwrap())
            .collect()
    }

    #[test]
    fn cells_say_what_was_written() {
        assert_eq!(values(b',', r#" a ,, "b,""c""" ,"#), [" a ", "", r#"b,"c""#, ""]);
        assert_eq!(values(b'\t', "\"Best\" move\t5\" disk\t\"\"\"\""), ["\"Best\" move", "5\" disk", "\""]);
        assert_eq!(values(b' ', "  a \t \"b c\"  d "), ["a", "b c", "d"]);
    }
}
