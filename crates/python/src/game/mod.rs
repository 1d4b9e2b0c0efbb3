//! The native part of games: their nodes, and reading and writing PGN as python-chess does.

mod export;
mod framing;
mod movetext;
mod node;
mod time;
mod visitors;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyString};

pub use self::export::export_movetext;
pub use self::framing::next_game_text;
pub use self::movetext::GameText;
pub use self::node::{LineIterator, Node};
pub use self::time::read_time;
use crate::value_error;

/// Lets the halves of characters through that Python makes of bytes which it could not decode.
const LOSSLESS: &std::ffi::CStr = c"surrogatepass";

/// Appends a `str` in UTF-8, or `bytes` as they are.
#[inline]
fn append_text(text: &Bound<'_, PyAny>, out: &mut Vec<u8>) -> PyResult<()> {
    match text.cast::<PyString>().map(|text| text.to_str()) {
        Ok(Ok(plain)) => out.extend_from_slice(plain.as_bytes()),
        Ok(Err(_)) => {
            out.extend(&*text.call_method1("encode", ("utf-8", LOSSLESS))?.extract::<PyBackedBytes>()?)
        }
        Err(_) => out.extend(&*text.extract::<PyBackedBytes>()?),
    }
    Ok(())
}

/// The reverse of [`append_text`].
#[inline]
pub fn as_string<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyString>> {
    if let Ok(plain) = str::from_utf8(bytes) {
        return Ok(PyString::new(py, plain));
    }
    PyString::from_encoded_object(&PyBytes::new(py, bytes), Some(c"utf-8"), Some(LOSSLESS)).map_err(|_| {
        value_error(
            "the game has text that is not UTF-8; name the file's encoding, as in encoding=\"cp1252\"",
        )
    })
}
