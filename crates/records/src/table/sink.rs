//! Where the values of a row go, so that a field is worked out once for text and for typed values.

use std::time::Duration;

/// A value of the input's is not text in the encoding that it was read in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a value is not valid text; name the file's encoding with --encoding, such as latin1 or gbk")]
pub struct NotText;

/// A value of the input's as text. If the input was transcoded, a U+FFFD stands for bytes that could not be.
///
/// # Errors
///
/// If it is not valid.
#[inline]
pub fn as_text(bytes: &[u8], is_transcoded: bool) -> Result<&str, NotText> {
    let text = str::from_utf8(bytes).map_err(|_| NotText)?;
    if is_transcoded && text.contains(char::REPLACEMENT_CHARACTER) { Err(NotText) } else { Ok(text) }
}

/// Takes the values of one row, each after its column has begun.
pub trait Sink {
    /// Whether a U+FFFD of the input's stands for bytes that could not be decoded.
    fn is_transcoded(&self) -> bool;

    /// Begins a column, given what stands before it in text.
    fn begin(&mut self, lead: &[u8]);

    /// No value.
    fn nothing(&mut self);

    /// True or false.
    fn boolean(&mut self, value: bool);

    /// A whole number.
    fn number(&mut self, number: u64);

    /// A time, in seconds.
    fn seconds(&mut self, time: Duration);

    /// Text of the program's own, in ASCII with no commas, quotes or control characters.
    fn word(&mut self, write: impl FnOnce(&mut Vec<u8>));

    /// Words, which may have commas.
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl FnMut(T, &mut Vec<u8>));

    /// Any text.
    fn text(&mut self, text: &str);

    /// Names and values that the columns do not fix. They are all the value of one column.
    fn members<'a>(&mut self, members: impl Iterator<Item = (&'a str, &'a str)>);

    /// The number of the line that has `line` lines of the chunk before it.
    fn line_number(&mut self, line: u64);

    /// The number of the record that was counted last.
    fn record_number(&mut self);

    /// A value of the input's.
    ///
    /// # Errors
    ///
    /// If it is no text. Nothing then stands for it, as for one that is missing.
    #[inline]
    fn input(&mut self, value: Option<&[u8]>) -> Result<(), NotText> {
        let text = value.map(|value| as_text(value, self.is_transcoded())).transpose();
        match text {
            Ok(Some(text)) => self.text(text),
            _ => self.nothing(),
        }
        text.map(drop)
    }
}

/// A value of a row.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// No value.
    Null,
    /// True or false.
    Boolean(bool),
    /// A whole number.
    Integer(u64),
    /// A number with a fraction.
    Float(f64),
    /// Text.
    Text(String),
    /// A list of words, such as moves.
    List(Vec<String>),
    /// Names, each with its value.
    Members(Vec<(String, String)>),
}

/// A row of typed values. It has none for the numbers of its line and record, which are known only on delivery.
#[derive(Clone, Debug, Default)]
pub struct TypedRow {
    /// One for each column.
    pub values: Vec<Value>,
    /// The memory that they take, more or less.
    pub bytes: usize,
    is_transcoded: bool,
}

impl TypedRow {
    /// A row with no values yet, for the input that a style is for.
    pub fn new(style: super::RowStyle, columns: usize) -> Self {
        Self { values: Vec::with_capacity(columns), bytes: 0, is_transcoded: style.is_transcoded }
    }

    fn string(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> String {
        let mut bytes = Vec::new();
        write(&mut bytes);
        self.bytes += size_of::<String>() + bytes.capacity();
        String::from_utf8(bytes).expect("a word is ASCII, and a text valid")
    }

    fn copy(&mut self, text: &str) -> String {
        self.string(|out| out.extend_from_slice(text.as_bytes()))
    }
}

impl Sink for TypedRow {
    fn is_transcoded(&self) -> bool {
        self.is_transcoded
    }

    fn begin(&mut self, _: &[u8]) {
        self.bytes += size_of::<Value>();
    }

    fn nothing(&mut self) {
        self.values.push(Value::Null);
    }

    fn boolean(&mut self, value: bool) {
        self.values.push(Value::Boolean(value));
    }

    fn number(&mut self, number: u64) {
        self.values.push(Value::Integer(number));
    }

    fn seconds(&mut self, time: Duration) {
        self.values.push(Value::Float(time.as_secs_f64()));
    }

    fn word(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        let word = self.string(write);
        self.values.push(Value::Text(word));
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(T, &mut Vec<u8>)) {
        let words = items.into_iter().map(|item| self.string(|out| write(item, out))).collect();
        self.values.push(Value::List(words));
    }

    fn text(&mut self, text: &str) {
        self.word(|out| out.extend_from_slice(text.as_bytes()));
    }

    fn members<'a>(&mut self, members: impl Iterator<Item = (&'a str, &'a str)>) {
        let members = members.map(|(name, value)| (self.copy(name), self.copy(value))).collect();
        self.values.push(Value::Members(members));
    }

    /// Whoever delivers the row knows the number.
    fn line_number(&mut self, _: u64) {
        self.nothing();
    }

    fn record_number(&mut self) {
        self.nothing();
    }
}
