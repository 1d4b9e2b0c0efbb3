//! The types of columns, and why a value of the input's may not fit one.

use std::fmt;

/// What the values of a column are, where it has any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// True or false.
    Boolean,
    /// A whole number of 64 bits.
    Integer,
    /// A number with a fraction.
    Float,
    /// Text.
    Text,
    /// A list of texts.
    List,
    /// A list of whole numbers.
    Integers,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Boolean => "true or false",
            Self::Integer => "a whole number",
            Self::Float => "a number",
            Self::Text => "text",
            Self::List => "a list of texts",
            Self::Integers => "a list of whole numbers",
        })
    }
}

/// Why a value of the input's cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadValue {
    /// It is not text in the encoding that it was read in.
    #[error("a value is not valid text; name the file's encoding with --encoding, such as latin1 or gbk")]
    NotText,
    /// Its typed column cannot hold it. The column's name and the value are quoted.
    #[error("the column {} needs {}, not {}", .0.0, .0.1, .0.2)]
    OtherType(Box<(String, Type, String)>),
    /// The output has no column for a member of a JSON object.
    #[error("the row has a key that the first rows lack; list the --fields, or use --format json")]
    OtherMembers,
}

/// A value of the input's as text. If the input was transcoded, a U+FFFD stands for bytes that could not be.
///
/// # Errors
///
/// If it is not valid.
#[inline]
pub fn as_text(bytes: &[u8], is_transcoded: bool) -> Result<&str, BadValue> {
    match str::from_utf8(bytes) {
        Ok(text) if !is_transcoded || !text.contains(char::REPLACEMENT_CHARACTER) => Ok(text),
        _ => Err(BadValue::NotText),
    }
}
