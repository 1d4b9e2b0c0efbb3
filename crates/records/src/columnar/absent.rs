//! What stands for Parquet in a build without the feature `parquet`: types that refuse to be made.

use std::fs::File;
use std::io;
use std::sync::Arc;

use crate::table::{Header, TypedColumns};
use crate::{Batch, Error, Source};

const ABSENT: &str = "this program was built without the feature parquet";

/// Columns that pass through as they are.
#[derive(Clone, Debug)]
pub enum Passed {}

#[derive(Debug)]
pub(crate) enum ParquetInput {}

impl ParquetInput {
    pub(crate) fn open(_: Arc<File>, _: &Source) -> io::Result<Self> {
        Err(io::Error::other(format!("it is Parquet, and {ABSENT}")))
    }

    pub(crate) fn header(&self) -> Header {
        match *self {}
    }

    pub(crate) fn rows_before(&self) -> u64 {
        match *self {}
    }

    pub(crate) fn read_columns(&mut self, _: impl IntoIterator<Item = usize>) {}

    pub(crate) fn pass_columns(&mut self, _: Vec<usize>) -> Option<Passed> {
        None
    }

    pub(crate) fn passed(&self) -> Option<Passed> {
        None
    }

    pub(crate) fn set_threads(&mut self, _: Option<usize>) {}

    pub(crate) fn next_chunk(&mut self, _: &mut [u8], _: usize) -> io::Result<usize> {
        match *self {}
    }
}

/// Turns packed rows into the bytes of a Parquet file.
#[derive(Debug)]
pub enum ParquetOutput {}

#[expect(missing_docs, reason = "none of these can be called but the first, which fails")]
impl ParquetOutput {
    pub fn new() -> Result<Self, Error> {
        Err(Error::unfit(ABSENT))
    }

    pub fn begin(&mut self, _: Arc<TypedColumns>) -> Result<(), Error> {
        match *self {}
    }

    pub fn write<T>(&mut self, _: &[u8], _: &Batch<T>) -> Result<Vec<u8>, Error> {
        match *self {}
    }

    pub fn finish(self) -> Result<Vec<u8>, Error> {
        match self {}
    }
}
