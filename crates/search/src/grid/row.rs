//! One line of a drawing, turned into a row of `#`, `.` and letters.

use super::GridError;
use super::ranks::too_large;
use crate::memory;

pub(super) const BLOCKED: u8 = b'#';
pub(super) const FREE: u8 = b'.';
/// Those of spreadsheets, between which a cell may be empty.
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// It ends old DOS files.
const CTRL_Z: u8 = 0x1a;

/// What the characters mean.
#[derive(Clone, Debug, Default)]
pub(super) struct Legend {
    /// With `None`, it is `#`, and only `.` and letters are free.
    pub(super) walls: Option<String>,
}

/// How the first row sets out its squares, and so how all do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// A character each, after so many blanks.
    Packed {
        indent: usize,
    },
    /// Between spaces.
    Spaced,
    Delimited(u8),
}

impl Legend {
    fn is_wall(&self, character: char) -> bool {
        self.walls.as_ref().map_or(character == '#', |walls| walls.contains(character))
    }

    fn is_blank(&self, byte: u8) -> bool {
        matches!(byte, b' ' | b'\t' | CTRL_Z) && !self.is_wall(byte.into())
    }

    /// The number of blanks that start a line, and the rest without those that end it.
    pub(super) fn trim<'a>(&self, text: &'a [u8]) -> (usize, &'a [u8]) {
        let end = text.iter().rposition(|&byte| !self.is_blank(byte)).map_or(0, |last| last + 1);
        let indent = text[..end].iter().take_while(|&&byte| self.is_blank(byte)).count();
        (indent, &text[indent..end])
    }

    pub(super) fn layout(&self, first_row: &[u8]) -> Layout {
        let (indent, row) = self.trim(first_row);
        let separates = |byte: &u8| row.contains(byte) && !self.is_wall((*byte).into());
        if let Some(delimiter) = DELIMITERS.into_iter().find(separates) {
            return Layout::Delimited(delimiter);
        }
        // A number of several digits is a cell too, and is refused rather than read as several squares.
        let is_cell = |word: &str| word.chars().count() == 1 || looks_like_number(word);
        if separates(&b' ') && String::from_utf8_lossy(row).split_ascii_whitespace().all(is_cell) {
            return Layout::Spaced;
        }
        Layout::Packed { indent }
    }

    /// Whether some cell is neither empty, nor a wall, nor a letter.
    pub(super) fn has_free_sign(&self, text: &[u8], delimiter: u8) -> bool {
        let is_other = |byte: u8| byte.is_ascii_alphabetic() || is_padding(byte, delimiter);
        String::from_utf8_lossy(text)
            .chars()
            .any(|sign| !self.is_wall(sign) && !u8::try_from(sign).is_ok_and(is_other))
    }

    /// The row of a line, in `text` itself or in `room`. Spaces at its end count only up to `files`.
    pub(super) fn row<'a>(
        &self,
        Line { text, number }: Line<'a>,
        layout: Layout,
        files: usize,
        room: &'a mut Vec<u8>,
    ) -> Result<&'a [u8], GridError> {
        let (blanks, trimmed) = self.trim(text);
        // A fold without an early exit compiles to vector instructions.
        let is_ready = || trimmed.iter().fold(0, |stray, &byte| stray | u8::from(!is_square(byte))) == 0;
        if self.walls.is_none() && matches!(layout, Layout::Packed { .. }) && is_ready() {
            return Ok(trimmed);
        }
        let line = String::from_utf8_lossy(text);
        let symbol = |cell: &str| self.symbol(cell, &line, number);
        room.clear();
        memory::reserve(room, text.len() + 1).map_err(too_large)?;
        let content =
            line.trim_end_matches(|character: char| character.is_ascii() && self.is_blank(character as u8));
        match layout {
            Layout::Packed { indent } => {
                // Where any character is a square, so is a space past the first row's indent.
                let start = if self.walls.is_some() { blanks.min(indent) } else { blanks };
                for (index, character) in content[start..].char_indices() {
                    room.push(symbol(&content[start + index..][..character.len_utf8()])?);
                }
                let spaces = line[content.len()..].bytes().take_while(|&byte| byte == b' ').count();
                room.resize(room.len().max(files.min(room.len() + spaces)), FREE);
            }
            Layout::Spaced => cells(content.split_ascii_whitespace(), symbol, number, room)?,
            Layout::Delimited(delimiter) => {
                let parts = line.split(char::from(delimiter));
                cells(
                    parts.map(|cell| cell.trim_matches([' ', '\t', '"', CTRL_Z.into()])),
                    symbol,
                    number,
                    room,
                )?;
            }
        }
        Ok(room)
    }

    /// For a part of the line that has one character, or none.
    #[inline]
    fn symbol(&self, cell: &str, text: &str, line: u64) -> Result<u8, GridError> {
        let found = cell.chars().next().unwrap_or(' ');
        let column = || text[..cell.as_ptr().addr() - text.as_ptr().addr()].chars().count() as u64 + 1;
        match found {
            _ if self.is_wall(found) => Ok(BLOCKED),
            'A'..='Z' | 'a'..='z' | '.' => Ok(found as u8),
            _ if cell.is_empty() => Ok(FREE),
            _ if self.walls.is_none() => Err(GridError::Symbol { line, column: column(), found }),
            _ if found.is_control() || found == char::REPLACEMENT_CHARACTER => {
                Err(GridError::NotText { line, column: column(), found })
            }
            _ => Ok(FREE),
        }
    }
}

/// Whether it stands between the cells of a delimited row.
pub(super) fn is_padding(byte: u8, delimiter: u8) -> bool {
    byte == delimiter || matches!(byte, b' ' | b'\t' | b'"' | CTRL_Z)
}

/// Whether no drawing has this byte.
pub(super) fn is_binary(byte: u8) -> bool {
    byte.is_ascii_control() && !matches!(byte, b'\t' | CTRL_Z)
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a [u8],
    pub(super) number: u64,
}

fn is_square(byte: u8) -> bool {
    (byte == BLOCKED) | (byte == FREE) | byte.is_ascii_alphabetic()
}

fn cells<'a>(
    cells: impl Iterator<Item = &'a str>,
    symbol: impl Fn(&str) -> Result<u8, GridError>,
    line: u64,
    row: &mut Vec<u8>,
) -> Result<(), GridError> {
    for (text, cell) in cells.zip(1..) {
        if text.chars().count() > 1 {
            return Err(GridError::LongCell { line, cell });
        }
        row.push(symbol(text)?);
    }
    Ok(())
}

/// By its characters alone: a parser of floats would add 15 kB to the download of the WebAssembly module.
fn looks_like_number(word: &str) -> bool {
    let has_digit = word.bytes().any(|byte| byte.is_ascii_digit());
    let is_named = ["nan", "inf", "-inf"].iter().any(|name| word.eq_ignore_ascii_case(name));
    is_named || has_digit && word.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte))
}
