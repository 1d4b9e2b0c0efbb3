//! All text input and output of the `knightmoves` command: arguments, readers, the parallel
//! pipeline and the formats. Programs that want the answers use the other crates.

mod args;
mod chess;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod io;
mod machine;
mod map;
mod message;
mod moves;
mod perft;
mod progress;
mod read;
mod report;
mod route;
mod rules;
mod shuffle;
mod solve;
mod tour;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;

use crate::args::Command;
use crate::io::{ClosedPipe, Sink};
use crate::machine::Machine;

/// How a command ended, when it has said all that there is to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Answered = 0,
    /// A check failed, or a limit ended a search before its proof.
    Unproven = 1,
    BadInput = 2,
}

/// Runs the command with the arguments and standard streams of this process.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     knightmoves_cli::main()
/// }
/// ```
pub fn main() -> ExitCode {
    let status = run().unwrap_or_else(|error| {
        if error.is::<ClosedPipe>() {
            return Status::Answered;
        }
        message::error(format_args!("{error:#}"));
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

fn run() -> Result<Status> {
    let instruction_set = machine::instruction_set()?;
    let (command, threads) = args::parse(instruction_set)?;
    let machine = Machine { instruction_set, threads };
    match command {
        Command::Solve(args) => solve::run(args, machine),
        Command::Route(args) => route::run(args),
        Command::Map(args) => map::run(args),
        Command::Tour(args) => tour::run(args, machine),
        Command::Shuffle(args) => shuffle::run(args),
        Command::Moves(args) => moves::run(args),
        Command::Perft(args) => perft::run(args, machine),
        Command::Completions { shell } => Sink::print(|out| {
            // The generator panics on a failed write, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::command(), "knightmoves", &mut script);
            out.write_all(&script)
        }),
        Command::Man => Sink::print(|out| args::write_manual(out)),
    }
}

/// Runs the Rust example of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct Manual;
