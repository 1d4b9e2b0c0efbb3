//! Bytes in, bytes out in order: sources, framing, the parallel loop and the sink. It knows no table.
//!
//! [`each_file`] is the way in. A command gives it a [`Framing`], which says where records end, and a
//! [`Worker`], which answers them.

mod access;
mod batch;
mod blocks;
mod chunker;
mod compression;
mod compressor;
mod descriptor;
mod destination;
pub mod fast_path;
mod files;
mod framing;
mod interrupt;
pub mod lines;
pub mod message;
mod outlet;
mod pace;
mod pipeline;
pub mod progress;
mod replace;
mod sink;
mod source;
mod status;
mod threads;

pub use batch::{Batch, Cause};
pub use chunker::{Chunker, Cursor};
pub use compressor::content_extension;
pub use files::{Inputs, Plan, each_file};
pub use framing::{Framing, Record};
pub use interrupt::on_interrupt;
pub use pace::Pace;
pub use pipeline::{Overflow, Worker};
pub use sink::{ClosedPipe, Sink};
pub use source::Source;
pub use status::Status;
pub use threads::Threads;
