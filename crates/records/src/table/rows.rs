//! Values written as a row of CSV, JSON or plain text, in which the input's text stays text.

use std::borrow::Cow;
use std::io::Write;
use std::time::Duration;

use super::guard::guarded;
use super::{NotText, Sink};
use crate::{Batch, Savepoint};

/// How rows are written as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    /// Under a header.
    Csv,
    /// One object a line.
    Json,
    /// Values between tabs.
    Plain,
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

    /// Like [`Sink::word`], but it may have commas.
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

    /// Like [`Sink::input`], for a value that has been read and is known to be no formula.
    ///
    /// # Errors
    ///
    /// As [`Sink::input`].
    #[inline]
    pub fn harmless_input(&mut self, value: Option<&[u8]>) -> Result<(), NotText> {
        let was_verbatim = std::mem::replace(&mut self.style.is_verbatim, true);
        let written = self.input(value);
        self.style.is_verbatim = was_verbatim;
        written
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
        }
    }

    /// Takes the row back.
    #[cold]
    pub fn cancel(self) {
        self.batch.roll_back(self.start);
    }
}

impl Sink for RowWriter<'_> {
    #[inline]
    fn is_transcoded(&self) -> bool {
        self.style.is_transcoded
    }

    #[inline]
    fn begin(&mut self, lead: &[u8]) {
        self.bare(lead);
    }

    #[inline]
    fn nothing(&mut self) {
        if self.style.format == RowFormat::Json {
            self.bare(b"null");
        }
    }

    #[inline]
    fn boolean(&mut self, value: bool) {
        self.bare(if value { b"true" } else { b"false" });
    }

    #[inline]
    fn number(&mut self, number: u64) {
        self.bare(itoa::Buffer::new().format(number).as_bytes());
    }

    #[inline]
    fn seconds(&mut self, time: Duration) {
        self.number(time.as_secs());
        if time.subsec_nanos() > 0 {
            self.bare(format!(".{:09}", time.subsec_nanos()).trim_end_matches('0').as_bytes());
        }
    }

    #[inline]
    fn word(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        let out = self.batch.text();
        let quote = (self.style.format == RowFormat::Json).then_some(b'"');
        out.extend(quote);
        write(out);
        out.extend(quote);
    }

    /// An array in JSON, and joined by spaces elsewhere.
    #[inline]
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(T, &mut Vec<u8>)) {
        let items = items.into_iter().enumerate();
        if self.style.format != RowFormat::Json {
            return self.word_with_commas(|out| {
                for (index, item) in items {
                    out.extend((index > 0).then_some(b' '));
                    write(item, out);
                }
            });
        }
        self.bare(b"[");
        for (index, item) in items {
            self.batch.text().extend((index > 0).then_some(b','));
            self.word(|out| write(item, out));
        }
        self.bare(b"]");
    }

    #[inline]
    fn text(&mut self, text: &str) {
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
        }
    }

    /// Only JSON has them.
    fn members<'a>(&mut self, members: impl Iterator<Item = (&'a str, &'a str)>) {
        self.has_members = true;
        for (name, value) in members {
            self.bare(b",");
            self.text(name);
            self.bare(b":");
            self.text(value);
        }
    }

    #[inline]
    fn line_number(&mut self, line: u64) {
        self.batch.push_line_number(line);
    }

    #[inline]
    fn record_number(&mut self) {
        self.batch.push_record_number();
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
