//! The process's side of reading and writing: standard streams, the output file, messages, progress and the exit
//! status.
//!
//! [`each_file`] is the way in for a command that reads records.

mod access;
mod compressor;
mod descriptor;
mod destination;
mod files;
mod interrupt;
pub mod message;
mod outlet;
pub mod progress;
mod replace;
mod sink;
mod status;
mod threads;

pub use compressor::content_extension;
pub use files::{Inputs, each_file, gather, is_standard_input_fed, open};
pub use interrupt::on_interrupt;
pub use outlet::send_head;
pub use sink::{ClosedPipe, Sink};
pub use status::Status;
pub use threads::Threads;
