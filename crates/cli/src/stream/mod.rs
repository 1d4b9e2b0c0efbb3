//! Bytes in, bytes out in order: sources, framing, the parallel loop and the sink. It knows no table.
//!
//! [`each_file`] is the way in. A command gives it a [`Framing`], which says where records end, and a
//! [`Worker`], which answers them.

mod batch;
mod blocks;
mod chunker;
mod descriptor;
pub mod fast_path;
mod files;
mod framing;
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
pub use files::{Inputs, Plan, each_file};
pub use framing::{Framing, Record};
pub use pace::Pace;
pub use pipeline::Worker;
pub use sink::{ClosedPipe, Sink};
pub use source::Source;
pub use status::Status;
pub use threads::Threads;
