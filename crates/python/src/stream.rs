//! A Python file as a source of records.

use std::io::{self, Cursor, Read};

use knightmoves_records::{Encoding, Source, decompressed};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// What messages call a source with no path.
pub const NAME: &str = "the file";
/// Bytes that are decoded at a time.
const PIECE: u64 = 64 << 10;
/// The byte order mark of UTF-32, which starts as that of UTF-16 does.
const UTF_32: &[u8] = b"\xff\xfe\0\0";

/// Reads the pieces that a function gives, up to an empty one.
struct Pieces<F> {
    next: F,
    unread: Cursor<Vec<u8>>,
}

fn pieces(next: impl FnMut() -> io::Result<Vec<u8>> + Send) -> impl Read + Send {
    Pieces { next, unread: Cursor::default() }
}

impl<F: FnMut() -> io::Result<Vec<u8>>> Read for Pieces<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            self.unread = Cursor::new((self.next)()?);
        }
        self.unread.read(buffer)
    }
}

/// Calls a Python function that gives bytes.
fn call(function: impl for<'py> FnOnce(Python<'py>) -> PyResult<Bound<'py, PyAny>>) -> io::Result<Vec<u8>> {
    let bytes = Python::try_attach(|py| {
        py.check_signals()?;
        Ok::<_, PyErr>(function(py)?.cast::<PyBytes>()?.as_bytes().to_vec())
    });
    // As `other`, so that no reader takes an InterruptedError for a reason to try again.
    bytes.ok_or_else(|| io::Error::other("Python has ended"))?.map_err(io::Error::other)
}

/// `read` gives the file's next bytes. `to_utf8` takes bytes and whether they are the last; a byte order mark
/// overrides it.
pub fn source(read: Py<PyAny>, to_utf8: Option<Py<PyAny>>) -> io::Result<Source> {
    let file = pieces(move || call(|py| read.bind(py).call1((PIECE,))));
    let Some(to_utf8) = to_utf8 else { return Ok(Source::from_reader(NAME, file)) };
    let mut plain = decompressed(file)?;
    let mut head = Vec::new();
    plain.by_ref().take(UTF_32.len() as u64).read_to_end(&mut head)?;
    let is_marked = Encoding::for_bom(&head).is_some() && head != UTF_32;
    let mut plain = Cursor::new(head).chain(plain);
    if is_marked {
        return Ok(Source::from_reader(NAME, plain));
    }
    let decode_piece = move || {
        let mut piece = Vec::new();
        let is_last = plain.by_ref().take(PIECE).read_to_end(&mut piece)? < PIECE as usize;
        call(|py| to_utf8.bind(py).call1((PyBytes::new(py, &piece), is_last)))
    };
    Ok(Source::from_reader(NAME, pieces(decode_piece)))
}
