//! A Polyglot book in a file, for `chess.polyglot`.

use std::fs::File;
use std::path::PathBuf;

use knightmoves_position::polyglot::{self, Entry};
use memmap2::Mmap;
use pyo3::exceptions::{PyIndexError, PyOSError};
use pyo3::prelude::*;

use crate::chess_move::Fields;
use crate::value_error;

/// The entries of a book. `None` once it is closed.
#[pyclass(module = "knightmoves._native")]
#[derive(Debug)]
pub struct Book(Option<polyglot::Book<Mmap>>);

impl Book {
    fn open(&self) -> PyResult<&polyglot::Book<Mmap>> {
        self.0.as_ref().ok_or_else(|| value_error("the book is closed"))
    }
}

#[pymethods]
impl Book {
    #[new]
    #[expect(
        unsafe_code,
        reason = "scripts open a book of many megabytes for each move, so it is mapped and not read"
    )]
    fn new(path: PathBuf) -> PyResult<Self> {
        let name = path.to_string_lossy().into_owned();
        let file = File::open(&path)
            .map_err(|error| PyOSError::new_err((error.raw_os_error(), error.to_string(), name)))?;
        // SAFETY: as with Python's own `mmap`, nobody may cut the file short while it is open. Any bytes are sound.
        let bytes = unsafe { Mmap::map(&file)? };
        let book = polyglot::Book::new(bytes)
            .map_err(|error| PyOSError::new_err(format!("{}: {error}", path.display())))?;
        Ok(Self(Some(book)))
    }

    fn close(&mut self) {
        self.0 = None;
    }

    fn __len__(&self) -> PyResult<usize> {
        Ok(self.open()?.entries().len())
    }

    /// The key, the bits of the move, the weight, what has been learnt, and the move.
    fn entry(&self, index: usize) -> PyResult<(u64, u16, u16, u32, Fields)> {
        let entry = self.open()?.get(index).ok_or_else(|| PyIndexError::new_err(index))?;
        let Entry { key, move_bits, weight, learn } = entry;
        let damaged =
            || value_error(format_args!("entry {index} of the book is damaged: {move_bits:#06x} is no move"));
        Ok((key, move_bits, weight, learn, polyglot::uci(move_bits).ok_or_else(damaged)?.into()))
    }

    fn first_index(&self, key: i128) -> PyResult<usize> {
        let book = self.open()?;
        Ok(u64::try_from(key.max(0)).map_or(book.entries().len(), |key| book.first_index(key)))
    }
}
