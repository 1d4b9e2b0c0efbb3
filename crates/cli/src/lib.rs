//! The `knightmoves` command: its arguments, formats, messages and output file, and the readers of `solve`.
//! Programs that want the answers use the other crates.
//!
//! Imports go one way: `commands`, `options`, `stream`.

mod commands;
mod options;
mod stream;

/// Ways into the readers for the fuzz targets.
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing {
    pub use crate::commands::perft::fuzz_suite as suite;
    pub use crate::commands::solve::fuzzing::queries;
}

use std::process::ExitCode;

use crate::stream::{ClosedPipe, Status, message};

/// Runs the command with the arguments and standard streams of this process.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     knightmoves_cli::main()
/// }
/// ```
pub fn main() -> ExitCode {
    Status::fail_on_abort();
    if let Err(error) = commands::run()
        && !error.is::<ClosedPipe>()
    {
        message::error(format_args!("{error:#}"));
    }
    Status::exit_code()
}
