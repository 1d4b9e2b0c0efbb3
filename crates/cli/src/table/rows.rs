//! Values written as a row of CSV, JSON or plain text, in which the input's text stays text.

use std::borrow::Cow;
use std::io::Write;
use std::sync::LazyLock;

use super::guard::guarded;
use crate::stream::Batch;

static CSV: LazyLock<csv_core::Writer> = LazyLock::new(csv_core::Writer::new);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    Csv,
    /// One object a line.
    Json,
    /// Values between tabs.
    Plain,
}

/// How the rows for one file are written.
#[derive(Clone, Copy, Debug)]
pub struct RowStyle {
    pub format: RowFormat,
    /// Whether CSV goes without the guard against formulas.
    pub is_verbatim: bool,
    /// Whether a U+FFFD stands for bytes that could not be decoded.
    pub is_transcoded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a value is not valid text; name the file's encoding with --encoding, such as latin1 or gbk")]
pub struct NotText;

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

/// Appends one row to a batch. Each value follows its column's lead.
pub struct RowWriter<'a> {
    batch: &'a mut Batch,
    format: RowFormat,
    is_verbatim: bool,
    is_transcoded: bool,
    start: usize,
    /// Whether it has a number that is filled in later.
    has_number_to_come: bool,
}

impl<'a> RowWriter<'a> {
    #[inline]
    pub fn new(batch: &'a mut Batch, style: RowStyle) -> Self {
        let RowStyle { format, is_verbatim, is_transcoded } = style;
        let start = batch.text().len();
        Self { batch, format, is_verbatim, is_transcoded, start, has_number_to_come: false }
    }

    pub fn format(&self) -> RowFormat {
        self.format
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

    #[inline]
    pub fn nothing(&mut self) {
        if self.format == RowFormat::Json {
            self.bare(b"null");
        }
    }

    #[inline]
    pub fn number(&mut self, number: u64) {
        self.bare(itoa::Buffer::new().format(number).as_bytes());
    }

    /// The number of the line that has `line` lines of the chunk before it.
    #[inline]
    pub fn line_number(&mut self, line: u64) {
        self.has_number_to_come = true;
        self.batch.push_line_number(line);
    }

    /// The number of the record that the batch has counted last.
    #[inline]
    pub fn record_number(&mut self) {
        self.has_number_to_come = true;
        self.batch.push_record_number();
    }

    /// A key of JSON that the columns do not fix, with a value of the input's.
    pub fn member(&mut self, key: &[u8], value: &[u8]) -> Result<(), NotText> {
        let key = as_text(key, self.is_transcoded)?;
        self.bare(b",");
        self.text(key);
        self.bare(b":");
        self.input(Some(value))
    }

    /// For an object whose first column may have had no members: whatever came first opens it.
    pub fn open_object(&mut self) {
        if let Some(comma) = self.batch.text().get_mut(self.start) {
            *comma = b'{';
        }
    }

    /// A string of the command's own, which has no commas, quotes or control characters.
    #[inline]
    pub fn plain_word(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        let out = self.batch.text();
        let quote = (self.format == RowFormat::Json).then_some(b'"');
        out.extend(quote);
        write(out);
        out.extend(quote);
    }

    /// Like [`RowWriter::plain_word`], but it may have commas.
    #[inline]
    pub fn word(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.batch.text().len();
        self.plain_word(write);
        let out = self.batch.text();
        if self.format == RowFormat::Csv && out[start..].contains(&b',') {
            out.insert(start, b'"');
            out.push(b'"');
        }
    }

    /// Words, as an array in JSON and joined by spaces elsewhere.
    #[inline]
    pub fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(T, &mut Vec<u8>)) {
        let items = items.into_iter().enumerate();
        if self.format != RowFormat::Json {
            return self.word(|out| {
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

    /// A value of the input's. Nothing stands for one that is missing or no text.
    #[inline]
    pub fn input(&mut self, value: Option<&[u8]>) -> Result<(), NotText> {
        match value.map(|value| as_text(value, self.is_transcoded)).transpose() {
            Ok(Some(text)) => self.text(text),
            other => {
                self.nothing();
                other?;
            }
        }
        Ok(())
    }

    /// Like [`RowWriter::input`], for a value that has been read and is known to be no formula.
    #[inline]
    pub fn harmless_input(&mut self, value: Option<&[u8]>) -> Result<(), NotText> {
        let was_verbatim = std::mem::replace(&mut self.is_verbatim, true);
        let written = self.input(value);
        self.is_verbatim = was_verbatim;
        written
    }

    /// Any text.
    #[inline]
    pub fn text(&mut self, text: &str) {
        let text =
            if self.format == RowFormat::Csv && !self.is_verbatim { guarded(text) } else { text.into() };
        self.batch.guarded_cells += u64::from(matches!(text, Cow::Owned(_)));
        let text = &*text;
        let out = self.batch.text();
        match self.format {
            RowFormat::Csv => write_csv(text, out),
            RowFormat::Json => serde_json::to_writer(out, text).expect("a vector takes every write"),
            RowFormat::Plain => write_plain(text, out),
        }
    }

    #[inline]
    pub fn end(mut self) {
        let is_blank = self.batch.output().len() == self.start && !self.has_number_to_come;
        self.bare(match self.format {
            RowFormat::Json if is_blank => b"{}\n",
            RowFormat::Json => b"}\n",
            // Readers of CSV skip blank lines.
            RowFormat::Csv if is_blank => b"\"\"\n",
            RowFormat::Csv | RowFormat::Plain => b"\n",
        });
    }

    /// Takes the row back.
    #[cold]
    pub fn cancel(self) {
        self.batch.truncate(self.start);
    }
}

#[inline]
pub fn as_text(bytes: &[u8], is_transcoded: bool) -> Result<&str, NotText> {
    let text = str::from_utf8(bytes).map_err(|_| NotText)?;
    if is_transcoded && text.contains(char::REPLACEMENT_CHARACTER) { Err(NotText) } else { Ok(text) }
}

#[inline]
fn write_csv(text: &str, out: &mut Vec<u8>) {
    if !CSV.should_quote(text.as_bytes()) {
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
