//! Parquet and Arrow: one more source of records, and one more place for rows to go.
//!
//! Workers see neither. They are given [packed](crate::table::RowFormat::Packed) rows with the columns that they read,
//! and give packed rows back. A column that only passes through goes beside its chunk as an array of Arrow, so it
//! keeps its type and its values whatever those are.

mod assembler;
mod file;
mod input;
mod output;
mod packing;

pub use arrow_array::RecordBatch;
pub use arrow_schema::SchemaRef;
pub use assembler::Assembler;
pub(crate) use input::ParquetInput;
pub use output::ParquetOutput;

/// Columns that pass through as they are.
pub type Passed = RecordBatch;
