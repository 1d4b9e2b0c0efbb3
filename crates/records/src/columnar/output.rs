//! From packed rows to the bytes of a Parquet file.

use std::sync::Arc;

use parquet::arrow::ArrowWriter;
use parquet::basic::Compression;
use parquet::file::properties::{EnabledStatistics, WriterProperties};

use super::Assembler;
use crate::table::TypedColumns;
use crate::{Batch, Error};

/// A row group ends at either. It is held in memory until then.
const ROW_GROUP_ROWS: usize = 1 << 18;
const ROW_GROUP_BYTES: usize = 16 << 20;
/// Rows are encoded once they have so many bytes, while they are still in the cache.
const ENCODED_AT_ONCE: usize = 64 << 10;
/// A column whose distinct values pass so many bytes is written without a dictionary, which then costs more time
/// than it saves room.
const DICTIONARY_BYTES: usize = 128 << 10;

/// Turns packed rows into the bytes of a Parquet file, which its caller writes.
#[derive(Debug)]
pub struct ParquetOutput(Option<(Assembler, ArrowWriter<Vec<u8>>)>);

impl ParquetOutput {
    /// A file whose columns are not yet known.
    ///
    /// # Errors
    ///
    /// Only in a build without the feature `parquet`.
    pub fn new() -> Result<Self, Error> {
        Ok(Self(None))
    }

    /// Takes the columns of the next source.
    ///
    /// # Errors
    ///
    /// If their types are not those of the first source, or Parquet cannot hold one.
    pub fn begin(&mut self, columns: Arc<TypedColumns>) -> Result<(), Error> {
        if let Some((assembler, writer)) = &mut self.0 {
            writer.write(&assembler.take()?).map_err(Error::unfit)?;
            return assembler.next_source(columns);
        }
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_dictionary_page_size_limit(DICTIONARY_BYTES)
            .set_max_row_group_row_count(Some(ROW_GROUP_ROWS))
            .set_max_row_group_bytes(Some(ROW_GROUP_BYTES));
        let assembler = Assembler::new(columns);
        let writer = ArrowWriter::try_new(Vec::new(), assembler.schema(), Some(properties.build()));
        self.0 = Some((assembler, writer.map_err(Error::unfit)?));
        Ok(())
    }

    /// Takes rows as [`Assembler::push`] does, and gives the file's next bytes, if it has any yet.
    ///
    /// # Errors
    ///
    /// If they cannot be encoded.
    pub fn write<T>(&mut self, rows: &[u8], batch: &Batch<T>) -> Result<Vec<u8>, Error> {
        let Some((assembler, writer)) = &mut self.0 else { return Ok(Vec::new()) };
        assembler.push(rows, batch);
        if assembler.is_full(ENCODED_AT_ONCE) {
            writer.write(&assembler.take()?).map_err(Error::unfit)?;
        }
        Ok(std::mem::take(writer.inner_mut()))
    }

    /// The file's last bytes.
    ///
    /// # Errors
    ///
    /// As [`ParquetOutput::write`].
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        let Some((mut assembler, mut writer)) = self.0 else { return Ok(Vec::new()) };
        writer.write(&assembler.take()?).and_then(|()| writer.into_inner()).map_err(Error::unfit)
    }
}
