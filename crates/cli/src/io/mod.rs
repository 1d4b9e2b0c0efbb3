//! Moving bytes: files in, whole lines to workers, and their answers out in order.

mod bulk;
mod chunker;
mod outlet;
pub mod pipeline;
mod sink;
mod slices;
mod source;

pub use chunker::Chunker;
pub use outlet::{Batch, ErrorRow, Outlet};
pub use sink::{ClosedPipe, Sink};
pub use source::Source;
