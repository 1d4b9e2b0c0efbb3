//! `perft`: count and time move generation, for one position or a suite.

mod counts;
mod suite;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use knightmoves_position::{Perft, PerftError, Threads};

#[cfg(fuzzing)]
pub use self::counts::fuzz_suite;
use super::words::plural;
use crate::options::{Machine, OutputArgs, PositionArgs};
use crate::stream::message;
use crate::stream::progress::{Progress, Reading};

/// A count of this depth is over before threads would have started.
const SHALLOW: u32 = 4;
const MEGABYTE: usize = 1 << 20;

pub const EXAMPLES: &str = "\
Examples:
  knightmoves perft 6
  knightmoves perft 3 --divide --moves 'e4 c5'
  knightmoves perft 9 --hash 1024
  knightmoves perft 5 --suite perftsuite.epd";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum CountFormat {
    /// As Stockfish prints it
    #[default]
    Text,
    /// Without the colons and the words, as perftree reads it
    Plain,
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Half moves to look ahead, up to 64; with --suite, the deepest count to check
    #[arg(required_unless_present = "suite")]
    depth: Option<u64>,

    /// List the count below each legal move first
    #[arg(long)]
    divide: bool,

    /// Share a transposition table of this size; 0 for none
    #[arg(long, default_value_t = 0, value_name = "MB")]
    hash: usize,

    /// Check every count in a file of positions
    #[arg(long, value_name = "FILE", conflicts_with_all = ["divide", "fen", "moves"])]
    suite: Option<PathBuf>,

    /// How the answer is written
    #[arg(long, value_enum, default_value_t)]
    format: CountFormat,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: Args, machine: Machine) -> Result<()> {
    let depth = args.depth.unwrap_or(Perft::MAX_DEPTH.into());
    let depth =
        u32::try_from(depth).ok().filter(|&depth| depth <= Perft::MAX_DEPTH).ok_or(PerftError::TooDeep)?;
    let position = *args.position.resolve()?.position();
    let sink = args.output.open()?;
    let threads = if depth > SHALLOW || args.suite.is_some() { machine.threads.start()? } else { 1 };
    let perft = Perft::default()
        .with_instruction_set(machine.instruction_set)
        .with_threads(if threads > 1 { Threads::Pool } else { Threads::Caller })
        .with_hash_table(args.hash.saturating_mul(MEGABYTE))
        .with_context(|| format!("--hash {}", args.hash))?;
    let perft = Arc::new(perft);
    let start = Instant::now();
    let report_speed = |nodes: u128| {
        let seconds = start.elapsed().as_secs_f64();
        let rate = nodes as f64 / seconds / 1e6;
        let set = machine.instruction_set;
        let hash = if args.hash > 0 { ", hashed" } else { "" };
        message::note(format_args!(
            "{seconds:.3} s, {rate:.0} million nodes a second ({set}, {}{hash})",
            plural(threads, "thread")
        ));
    };
    if let Some(path) = &args.suite {
        let nodes = suite::check(path, args.position.variant(), depth, perft, sink, machine)?;
        report_speed(nodes);
        return Ok(());
    }

    let watched = Arc::clone(&perft);
    let progress =
        Progress::watch(move || Reading { share: Some(watched.progress()), text: format!("perft {depth}") });
    let branches = if args.divide { perft.divide(&position, depth)? } else { Vec::new() };
    let total = if args.divide && depth > 0 {
        branches.iter().map(|(_, count)| count).sum()
    } else {
        perft.count(&position, depth)?
    };
    drop(progress);
    report_speed(total);

    let mut branches: Vec<_> =
        branches.into_iter().map(|(first, count)| (position.uci(first).to_string(), count)).collect();
    branches.sort_unstable();
    let (colon, words) = if args.format == CountFormat::Text { (":", "Nodes searched: ") } else { ("", "") };
    sink.print(|out| {
        branches.iter().try_for_each(|(uci, count)| writeln!(out, "{uci}{colon} {count}"))?;
        writeln!(out, "{}{words}{total}", if args.divide { "\n" } else { "" })
    })
}
