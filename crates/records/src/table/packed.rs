//! Packed rows: the form in which typed tables pass through the workers, which take and give only bytes.
//!
//! It is built on bytes that UTF-8 never has, so nothing is quoted.
//!
//! - Parquet and JSON Lines come in as a line for each row, with [`CELL`] between its cells. A cell is a text, or
//!   JSON for a value of any other type.
//! - Typed rows go out as cells that each end in [`CELL`], with numbers in digits. The first cell may tell which row
//!   of its chunk a row was made from, and is empty if that is simply the next.

use std::borrow::Cow;

use super::SplitError;

pub(crate) const CELL: u8 = 0xfe;
/// It ends each item of a list.
pub(crate) const ITEM: u8 = 0xfd;
/// A whole cell with no value.
pub(crate) const NULL: u8 = 0xfc;
/// It starts a cell that holds JSON.
const JSON: u8 = 0xfb;
/// A whole cell with an empty text, so that no row is a blank line.
const EMPTY: u8 = 0xfa;
/// It starts a line that could not be packed. The cause follows as a cell, and then the line itself.
const BROKEN: u8 = 0xf9;
/// What would end a line or open a quote, and the byte that stands for each.
const ESCAPES: [(u8, u8); 3] = [(b'\n', 0xf8), (b'\r', 0xf7), (b'"', 0xf6)];

#[inline]
pub(crate) fn push_text(text: &[u8], out: &mut Vec<u8>) {
    let escaped =
        |byte| ESCAPES.iter().fold(byte, |byte, &(plain, escape)| if byte == plain { escape } else { byte });
    match text {
        [] => out.push(EMPTY),
        _ => out.extend(text.iter().copied().map(escaped)),
    }
}

/// Appends the cell for a value in JSON.
pub(crate) fn push_json(json: &[u8], out: &mut Vec<u8>) -> serde_json::Result<()> {
    match json {
        b"null" => out.push(NULL),
        [b'"', inside @ .., b'"'] if !inside.contains(&b'\\') => push_text(inside, out),
        [b'"', ..] => push_text(serde_json::from_slice::<String>(json)?.as_bytes(), out),
        _ => {
            out.push(JSON);
            push_text(json, out);
        }
    }
    Ok(())
}

/// Appends what stands for a line that is no row.
pub(crate) fn push_broken(line: &[u8], cause: SplitError, out: &mut Vec<u8>) {
    out.push(BROKEN);
    if let SplitError::NoObject(column) = cause {
        out.extend_from_slice(itoa::Buffer::new().format(column).as_bytes());
    }
    out.push(CELL);
    push_text(line, out);
}

/// The cause that [`push_broken`] was given, if a row is of its making.
#[inline]
pub(crate) fn check(row: &[u8]) -> Result<(), SplitError> {
    let [BROKEN, rest @ ..] = row else { return Ok(()) };
    let column =
        rest.split(|&byte| byte == CELL).next().and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
    Err(column.map_or(SplitError::LateRole, SplitError::NoObject))
}

pub(crate) fn is_json(cell: &[u8]) -> bool {
    cell.first() == Some(&JSON)
}

/// A cell without its signs, but with its escapes.
#[inline]
pub(crate) fn bare(cell: &[u8]) -> &[u8] {
    if let [NULL | JSON | EMPTY, rest @ ..] = cell { rest } else { cell }
}

/// What a cell says.
#[inline]
pub(crate) fn value(cell: &[u8]) -> Option<Cow<'_, [u8]>> {
    let plain =
        |byte| ESCAPES.iter().fold(byte, |byte, &(plain, escape)| if byte == escape { plain } else { byte });
    let text = bare(cell);
    let has_escapes = text.iter().fold(false, |has, &byte| has | (plain(byte) != byte));
    (cell != [NULL])
        .then(|| if has_escapes { text.iter().copied().map(plain).collect() } else { text.into() })
}

/// A row as a message gives it: the cells that were read, or the line that is no row.
#[cold]
pub(crate) fn shown(row: &[u8]) -> Vec<u8> {
    let cells =
        row.split(|&byte| byte == CELL).skip(check(row).is_err().into()).filter(|cell| !cell.is_empty());
    Vec::from_iter(cells.map(|cell| value(cell).unwrap_or(b"null".into()))).join(&b", "[..])
}
