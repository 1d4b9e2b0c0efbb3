//! Values written as a row of CSV, JSON, plain text or packed cells, in which the input's text stays text.

use std::borrow::Cow;
use std::io::Write;
use std::time::Duration;

use knightmoves_base::text::quote;

use super::guard::guarded;
use super::packed::{CELL, ITEM, NULL};
use super::{BadValue, Cells, Column, Type, as_text, json_lines};
use crate::{Batch, Savepoint};

/// What stands in a column of numbers for one that is not known.
const UNKNOWN: [&str; 3] = ["", "?", "-"];

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    /// Under a header.
    Csv,
    /// One object a line.
    Json,
    /// Values between tabs.
    Plain,
    /// Typed cells, to be turned into columns of Arrow or Parquet.
    Packed,
}

/// How the rows for one source are written.
#[derive(Clone, Copy, Debug)]
pub struct RowStyle {
    /// The format.
    pub format: RowFormat,
    /// Whether CSV goes without the guard against formulas.
    pub is_verbatim: bool,
    /// Whether a U+FFFD stands for bytes that could not be decoded.
    pub is_transcoded: bool,
}

impl RowFormat {
    /// What stands before the value of a column.
    pub(super) fn lead(self, name: &str, is_first: bool) -> Vec<u8> {
        match (self, is_first) {
            (Self::Json, true) => format!("{{{}:", serde_json::json!(name)).into(),
            (Self::Json, false) => format!(",{}:", serde_json::json!(name)).into(),
            (Self::Packed, _) => vec![CELL],
            (_, true) => Vec::new(),
            (Self::Csv, false) => b",".into(),
            (Self::Plain, false) => b"\t".into(),
        }
    }
}

/// Appends one row to a batch.
#[derive(Debug)]
pub struct RowWriter<'a> {
    batch: &'a mut Batch,
    style: RowStyle,
    start: Savepoint,
    has_members: bool,
}

impl<'a> RowWriter<'a> {
    /// Begins a row.
    #[inline]
    pub fn new(batch: &'a mut Batch, style: RowStyle) -> Self {
        let start = batch.savepoint();
        Self { batch, style, start, has_members: false }
    }

    /// Bytes that need no care in any format.
    #[inline]
    pub fn bare(&mut self, bytes: &[u8]) {
        match *bytes {
            [] => {}
            [byte] => self.batch.text().push(byte),
            _ => self.batch.text().extend_from_slice(bytes),
        }
    }

    /// Like [`RowWriter::word`], but it may have commas.
    #[inline]
    pub fn word_with_commas(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.batch.text().len();
        self.word(write);
        let out = self.batch.text();
        if self.style.format == RowFormat::Csv && out[start..].contains(&b',') {
            out.insert(start, b'"');
            out.push(b'"');
        }
    }

    /// Before the first column, tells which line of its chunk the row is made from. A worker that gives just one
    /// row for each line need not.
    #[inline]
    pub fn origin(&mut self, line: u64) {
        if self.style.format == RowFormat::Packed && self.batch.passed.is_some() {
            self.number(line);
        }
    }

    /// Ends the row.
    #[inline]
    pub fn end(mut self) {
        let now = self.batch.savepoint();
        let is_blank = (now.len, now.marks) == (self.start.len, self.start.marks);
        match self.style.format {
            RowFormat::Json if is_blank => self.bare(b"{}\n"),
            RowFormat::Json => {
                if self.has_members {
                    // They may have been the first column: each after a comma, or none at all.
                    self.batch.text()[self.start.len] = b'{';
                }
                self.bare(b"}\n");
            }
            // Readers of CSV skip blank lines.
            RowFormat::Csv if is_blank => self.bare(b"\"\"\n"),
            RowFormat::Csv | RowFormat::Plain => self.bare(b"\n"),
            RowFormat::Packed => self.bare(&[CELL]),
        }
    }

    /// Takes the row back.
    #[cold]
    pub fn cancel(self) {
        self.batch.roll_back(self.start);
    }

    /// No value.
    #[inline]
    pub fn nothing(&mut self) {
        match self.style.format {
            RowFormat::Json => self.bare(b"null"),
            RowFormat::Packed => self.bare(&[NULL]),
            RowFormat::Csv | RowFormat::Plain => {}
        }
    }

    /// True or false.
    #[inline]
    pub fn boolean(&mut self, value: bool) {
        self.bare(if value { b"true" } else { b"false" });
    }

    /// A whole number.
    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) {
        self.bare(itoa::Buffer::new().format(number).as_bytes());
    }

    /// A time, in seconds.
    #[inline]
    pub fn seconds(&mut self, time: Duration) {
        self.number(time.as_secs());
        if time.subsec_nanos() > 0 {
            self.bare(format!(".{:09}", time.subsec_nanos()).trim_end_matches('0').as_bytes());
        }
    }

    /// Text of the program's own, in ASCII with no commas, quotes or control characters.
    #[inline]
    pub fn word(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        let out = self.batch.text();
        let quote = (self.style.format == RowFormat::Json).then_some(b'"');
        out.extend(quote);
        write(out);
        out.extend(quote);
    }

    /// Words, which may have commas: an array in JSON, and joined by spaces in other text.
    #[inline]
    pub fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(T, &mut Vec<u8>)) {
        if matches!(self.style.format, RowFormat::Json | RowFormat::Packed) {
            return self.items(items, |row, item| row.word(|out| write(item, out)));
        }
        self.word_with_commas(|out| {
            for (index, item) in items.into_iter().enumerate() {
                out.extend((index > 0).then_some(b' '));
                write(item, out);
            }
        });
    }

    /// A list of whole numbers.
    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = impl itoa::Integer>) {
        self.items(numbers, |row, number| row.number(number));
    }

    #[inline]
    fn items<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        let (opening, between, after, closing): (&[u8], &[u8], &[u8], &[u8]) = match self.style.format {
            RowFormat::Json => (b"[", b",", b"", b"]"),
            RowFormat::Packed => (b"", b"", &[ITEM], b""),
            RowFormat::Csv | RowFormat::Plain => (b"", b" ", b"", b""),
        };
        self.bare(opening);
        for (index, item) in items.into_iter().enumerate() {
            self.bare(if index > 0 { between } else { b"" });
            write(self, item);
            self.bare(after);
        }
        self.bare(closing);
    }

    /// Any text.
    #[inline]
    pub fn text(&mut self, text: &str) {
        match self.style.format {
            RowFormat::Csv => {
                let text = if self.style.is_verbatim { text.into() } else { guarded(text) };
                self.batch.guarded_cells += u64::from(matches!(text, Cow::Owned(_)));
                write_csv(&text, self.batch.text());
            }
            RowFormat::Json => {
                serde_json::to_writer(self.batch.text(), text).expect("a vector takes every write")
            }
            RowFormat::Plain => write_plain(text, self.batch.text()),
            RowFormat::Packed => self.bare(text.as_bytes()),
        }
    }

    /// Names and values that the columns do not fix. Only JSON has them.
    pub fn members<'m>(&mut self, members: impl Iterator<Item = (&'m str, &'m str)>) {
        self.has_members = true;
        for (name, value) in members {
            self.key(name);
            self.text(value);
        }
    }

    fn key(&mut self, name: &str) {
        self.bare(b",");
        self.text(name);
        self.bare(b":");
    }

    /// The number of the line that has `line` lines of the chunk before it.
    #[inline]
    pub fn line_number(&mut self, line: u64) {
        self.batch.push_line_number(line);
    }

    /// The number of the record that was counted last.
    #[inline]
    pub fn record_number(&mut self) {
        self.batch.push_record_number();
    }
}

/// The input's own values. Nothing stands for one that fails, as for one that is missing.
impl RowWriter<'_> {
    /// A text, such as a tag's value.
    ///
    /// # Errors
    ///
    /// If it is no text, or a typed column cannot hold it.
    #[inline]
    pub fn input<F>(&mut self, column: &Column<F>, value: Option<&[u8]>) -> Result<(), BadValue> {
        let written = value.map(|value| {
            let text = as_text(value, self.style.is_transcoded)?;
            if self.style.format != RowFormat::Packed || column.value_type == Type::Text {
                self.text(text);
                return Ok(());
            }
            let unfit =
                || BadValue::OtherType(Box::new((quote(&column.name), column.value_type, quote(text))));
            self.typed(text.trim(), column.value_type).ok_or_else(unfit)
        });
        if !matches!(written, Some(Ok(()))) {
            self.nothing();
        }
        written.unwrap_or(Ok(()))
    }

    fn typed(&mut self, text: &str, value_type: Type) -> Option<()> {
        match value_type {
            _ if UNKNOWN.contains(&text) => self.nothing(),
            Type::Boolean => self.boolean(text.parse().ok()?),
            Type::Integer => self.number(super::whole_number(text.as_bytes()).ok()?),
            Type::Float if !is_exact_as_float(text) => return None,
            Type::Float | Type::Text => self.text(text),
            Type::List => {
                self.items(serde_json::from_str::<Vec<String>>(text).ok()?, |row, item| row.text(&item))
            }
            Type::Integers => self.numbers(serde_json::from_str::<Vec<i64>>(text).ok()?),
        }
        Some(())
    }

    /// A cell of a row, which in JSON keeps its type.
    ///
    /// # Errors
    ///
    /// As [`RowWriter::input`].
    #[inline]
    pub fn cell<F>(&mut self, column: &Column<F>, cells: Cells, cell: usize) -> Result<(), BadValue> {
        match cells.value(cell) {
            Some(json) if self.style.format == RowFormat::Json && cells.is_json(cell) => self.bare(&json),
            value => self.input(column, value.as_deref())?,
        }
        Ok(())
    }

    /// Like [`RowWriter::cell`], for one that has been read and is known to be no formula.
    ///
    /// # Errors
    ///
    /// As [`RowWriter::input`].
    #[inline]
    pub fn harmless_cell<F>(
        &mut self,
        column: &Column<F>,
        cells: Cells,
        cell: usize,
    ) -> Result<(), BadValue> {
        let was_verbatim = std::mem::replace(&mut self.style.is_verbatim, true);
        let written = self.cell(column, cells, cell);
        self.style.is_verbatim = was_verbatim;
        written
    }

    /// The members of a row of JSON Lines that have no column. One with the name of a column gets `.1`.
    ///
    /// # Errors
    ///
    /// If it has any, and the format is not JSON.
    pub fn other_members<F>(&mut self, columns: &[Column<F>], cells: Cells) -> Result<(), BadValue> {
        let Some(object) = cells.other_members() else { return Ok(()) };
        let members = json_lines::members(&object).ok().filter(|_| self.style.format == RowFormat::Json);
        for (name, value) in members.ok_or(BadValue::OtherMembers)? {
            let is_taken = columns.iter().any(|column| column.name == name);
            self.key(&if is_taken { format!("{name}.1").into() } else { name });
            self.bare(value.get().as_bytes());
        }
        Ok(())
    }
}

#[inline]
fn write_csv(text: &str, out: &mut Vec<u8>) {
    if !text.bytes().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r')) {
        return out.extend_from_slice(text.as_bytes());
    }
    out.push(b'"');
    let start = out.len();
    out.resize(start + 2 * text.len(), 0);
    let (_, _, written) = csv_core::quote(text.as_bytes(), &mut out[start..], b'"', b'"', true);
    out.truncate(start + written);
    out.push(b'"');
}

/// A backslash is doubled, so that it is never taken for the start of an escape.
fn write_plain(mut text: &str, out: &mut Vec<u8>) {
    while let Some((at, special)) =
        text.char_indices().find(|&(_, symbol)| symbol.is_control() || symbol == '\\')
    {
        write!(out, "{}{}", &text[..at], special.escape_debug()).expect("a vector takes every write");
        text = &text[at + special.len_utf8()..];
    }
    out.extend_from_slice(text.as_bytes());
}
/// A long whole number would lose its last digits.
fn is_exact_as_float(text: &str) -> bool {
    text.parse::<f64>()
        .is_ok_and(|float| text.parse::<i128>().ok().is_none_or(|whole| float as i128 == whole))
}
