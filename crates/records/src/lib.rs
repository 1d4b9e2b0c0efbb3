//! Files of records: read in any compression and encoding, cut into chunks, answered in parallel, and delivered in
//! order. It knows no chess, and prints nothing.
//!
//! A [`Source`] gives bytes, and a [`Chunker`] cuts them where a [`Framing`] says that records end. A [`Worker`]
//! turns each chunk into a [`Batch`]. [`run`] pushes the batches to a [`Consumer`], and a [`Scan`] lets its caller
//! pull their items. [`table`] reads headers and cells, and writes rows. With the feature `parquet`,
//! [`columnar`] has the rows of Parquet come in, and typed rows go out as Arrow or Parquet.
//!
//! ```
//! use knightmoves_records::{Batch, Chunker, Overflow, Pace, Plan, Scan, Source, Worker, lines};
//!
//! #[derive(Clone)]
//! struct Lengths;
//!
//! impl Worker for Lengths {
//!     type Item = usize;
//!
//!     fn work(&mut self, chunk: &[u8], batch: &mut Batch<usize>, _: Overflow<usize>) {
//!         lines::answer_each(chunk, batch, |line, batch| Ok(batch.push_item(batch.lines, line.len(), 0)));
//!     }
//! }
//!
//! let chunker = Chunker::new(Source::from_reader("the text", &b"one\nthree\n"[..]));
//! let scan = Scan::new(chunker, Plan::of_lines(Lengths, Pace::QUICK), None);
//! assert_eq!(Vec::from_iter(scan.map(|item| item.unwrap().value)), [3, 5]);
//! ```

mod batch;
mod chunker;
#[cfg_attr(not(feature = "parquet"), path = "columnar/absent.rs")]
pub mod columnar;
mod compression;
mod error;
mod framing;
pub mod lines;
mod pace;
mod parallel;
mod pipeline;
mod scan;
mod shard;
mod sieve;
mod source;
pub mod table;
pub mod words;

pub use batch::{Batch, Mark, RowKey, Savepoint};
pub use chunker::Chunker;
pub use compression::decompressed;
pub use encoding_rs::Encoding;
pub use error::{Cause, Error};
pub use framing::{Framing, Record};
pub use pace::Pace;
pub use pipeline::{Consumer, Counts, Overflow, Plan, Worker, run};
pub use scan::{Batches, Numbered, Scan};
pub use shard::{BadShard, Shard};
pub use sieve::{NumberTest, Sieve};
pub use source::Source;
