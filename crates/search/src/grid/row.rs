//! One line of a drawing, turned into a row of codes.

use super::GridError;
use super::legend::{BLANK, CTRL_Z, DOT, HASH, Legend};
use super::ranks::too_large;
use crate::memory;

/// Those of spreadsheets, between which a cell may be empty.
const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// What may stand around a cell between delimiters.
const PADDING: [char; 4] = [' ', '\t', '"', CTRL_Z];

/// How the first row sets out its squares, and so how all do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// A character each, after so many blanks.
    Packed {
        indent: usize,
    },
    /// Between spaces.
    Spaced,
    Delimited(char),
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) number: u64,
}

impl Legend {
    /// The number of blanks that start a line, and the rest without those that end it.
    pub(super) fn trim<'a>(&self, text: &'a str) -> (usize, &'a str) {
        let start = text.trim_end_matches(|character| self.is_blank(character));
        let content = start.trim_start_matches(|character| self.is_blank(character));
        (start.len() - content.len(), content)
    }

    pub(super) fn layout(&self, first_row: &str) -> Layout {
        let (indent, row) = self.trim(first_row);
        let separates = |&character: &char| row.contains(character) && self.is_spare(character);
        if let Some(delimiter) = DELIMITERS.into_iter().find(separates) {
            return Layout::Delimited(delimiter);
        }
        // A number of several digits is a cell too, and is refused rather than read as several squares.
        let is_cell = |word: &str| word.chars().count() == 1 || looks_like_number(word);
        if separates(&' ') && row.split_ascii_whitespace().all(is_cell) {
            return Layout::Spaced;
        }
        Layout::Packed { indent }
    }

    /// Whether some cell is neither empty, nor a wall, nor a letter.
    pub(super) fn has_free_sign(&self, text: &str, delimiter: char) -> bool {
        let walls = self.walls.as_deref().unwrap_or("#");
        text.chars()
            .any(|sign| !walls.contains(sign) && !sign.is_ascii_alphabetic() && !is_padding(sign, delimiter))
    }

    /// The row of a line, in its text itself or in `room`. Spaces at its end count only up to `files`.
    pub(super) fn row<'a>(
        &mut self,
        line: Line<'a>,
        layout: Layout,
        files: usize,
        room: &'a mut Vec<u8>,
    ) -> Result<&'a [u8], GridError> {
        let text = line.text;
        let (blanks, trimmed) = self.trim(text);
        // A fold without an early exit compiles to vector instructions.
        let is_ready = || trimmed.bytes().fold(0, |stray, byte| stray | u8::from(!is_usual(byte))) == 0;
        if self.walls.is_none() && matches!(layout, Layout::Packed { .. }) && is_ready() {
            return Ok(trimmed.as_bytes());
        }
        room.clear();
        memory::reserve(room, text.len() + 1).map_err(too_large)?;
        match layout {
            Layout::Packed { indent } => {
                // Where any character is a square, so is a space past the first row's indent.
                let start = if self.walls.is_some() { blanks.min(indent) } else { blanks };
                let end = blanks + trimmed.len();
                for (at, character) in text[start..end].char_indices() {
                    room.push(self.square(character, start + at, line)?);
                }
                let spaces = text[end..].bytes().take_while(|&byte| byte == b' ').count();
                room.resize(room.len().max(files.min(room.len() + spaces)), BLANK);
            }
            Layout::Spaced => self.cells(trimmed.split_ascii_whitespace(), line, room)?,
            Layout::Delimited(delimiter) => {
                self.cells(text.split(delimiter).map(|cell| cell.trim_matches(PADDING)), line, room)?;
            }
        }
        Ok(room)
    }

    /// For cells that are parts of the line's text.
    fn cells<'a>(
        &mut self,
        cells: impl Iterator<Item = &'a str>,
        line: Line,
        row: &mut Vec<u8>,
    ) -> Result<(), GridError> {
        for (text, cell) in cells.zip(1..) {
            let mut characters = text.chars();
            let at = text.as_ptr().addr() - line.text.as_ptr().addr();
            let code = characters.next().map_or(Ok(BLANK), |character| self.square(character, at, line))?;
            if characters.next().is_some() {
                return Err(GridError::LongCell { line: line.number, cell });
            }
            row.push(code);
        }
        Ok(())
    }

    /// The code of the character that starts at a byte of the line.
    #[inline]
    fn square(&mut self, found: char, at: usize, line: Line) -> Result<u8, GridError> {
        let column = || line.text[..at].chars().count() as u64 + 1;
        if self.is_frame(found) {
            return Err(GridError::Frame { line: line.number, column: column(), found });
        }
        self.code(found, line.number, column)
    }
}

/// Whether it stands between the cells of a delimited row.
pub(super) fn is_padding(character: char, delimiter: char) -> bool {
    character == delimiter || PADDING.contains(&character)
}

/// Whether no drawing has this byte.
pub(super) fn is_binary(byte: u8) -> bool {
    byte.is_ascii_control() && !char::from(byte).is_whitespace() && char::from(byte) != CTRL_Z
}

fn is_usual(byte: u8) -> bool {
    (byte == HASH) | (byte == DOT) | byte.is_ascii_alphabetic()
}

/// By its characters alone: a parser of floats would add 15 kB to the download of the WebAssembly module.
fn looks_like_number(word: &str) -> bool {
    let has_digit = word.bytes().any(|byte| byte.is_ascii_digit());
    let is_named = ["nan", "inf", "-inf"].iter().any(|name| word.eq_ignore_ascii_case(name));
    is_named || has_digit && word.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte))
}
