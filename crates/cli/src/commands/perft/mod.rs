//! `perft`: count and time move generation, and hold other generators against it.

mod count;
mod counts;
mod engine;
mod meter;
mod parts;
mod suite;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use knightmoves_position::{Perft, PerftError, Reuse, Threads};

pub use self::count::sorted_moves;
pub use self::counts::Entry;
#[cfg(fuzzing)]
pub use self::counts::fuzz_suite;
pub use self::engine::{Engine, Root, USUAL_REQUEST};
use self::meter::Counter;
pub use self::suite::{Examiner, read as read_suite};
use super::words::plural;
use crate::options::{Machine, OutputArgs, PositionArgs};
use crate::stream::message;

/// A count of this depth is over before threads would have started.
const SHALLOW: u32 = 4;
const MEGABYTE: usize = 1 << 20;

pub const EXAMPLES: &str = "\
Examples:
  knightmoves perft 6
  knightmoves perft 3 --divide --moves 'e4 c5'
  knightmoves perft 9 --hash 1024 --reuse
  knightmoves perft 5 --suite perftsuite.epd
  knightmoves perft 3 --engine ./my-engine --random 1000
  knightmoves perft 10 --hash 1024 --checkpoint parts.txt";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum CountFormat {
    /// As Stockfish prints it
    #[default]
    Text,
    /// Without the colons and the words
    Plain,
    /// One object on one line, with counts as strings
    Json,
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Half moves to look ahead, up to 64; with --suite, the deepest count to check
    #[arg(required_unless_present = "suite")]
    depth: Option<u64>,

    /// List the count below each legal move first
    #[arg(long)]
    divide: bool,

    /// Also count the captures, castles, promotions, checks and mates among the last moves
    #[arg(long, conflicts_with = "suite")]
    stats: bool,

    /// Let one count serve for sibling positions where that is provably right
    #[arg(long)]
    reuse: bool,

    /// Share a transposition table of this size; 0 for none
    #[arg(long, default_value_t = 0, value_name = "MB")]
    hash: usize,

    /// Check every count in a file of positions
    #[arg(long, value_name = "FILE", conflicts_with_all = ["divide", "fen", "moves"])]
    suite: Option<PathBuf>,

    /// Report each bad line of the suite and check the rest, instead of stopping
    #[arg(long, requires = "suite")]
    keep_going: bool,

    /// How the answer is written [default: text]
    #[arg(long = "format", value_name = "FORMAT", value_enum)]
    given_format: Option<CountFormat>,

    /// As it is given, or as the output's name chooses.
    #[arg(skip)]
    format: CountFormat,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    engine: engine::EngineArgs,

    #[command(flatten)]
    parts: parts::PartArgs,
}

pub fn run(mut args: Args, machine: Machine) -> Result<()> {
    args.format = args.output.format(args.given_format)?.unwrap_or_default();
    let depth = checked_depth(args.depth.unwrap_or(Perft::MAX_DEPTH.into()))?;
    let position = *args.position.resolve()?.position();
    if args.engine.is_given() && depth == 0 {
        bail!("--engine needs a depth of 1 or more");
    }
    let sink = args.output.open()?;
    let counter = args.counter(depth, machine)?;
    if args.engine.is_given() {
        engine::run(&args, position, depth, counter, sink, machine)
    } else if let Some(path) = &args.suite {
        suite::check(&args, path, depth, &counter, sink, machine)
    } else if args.parts.is_given() {
        parts::run(&args, &position, depth, &counter, sink)
    } else {
        count::run(&args, &position, depth, &counter, sink)
    }
}

pub fn checked_depth(depth: u64) -> Result<u32, PerftError> {
    u32::try_from(depth).ok().filter(|&depth| depth <= Perft::MAX_DEPTH).ok_or(PerftError::TooDeep)
}

impl Args {
    fn counter(&self, depth: u32, machine: Machine) -> Result<Counter> {
        if self.stats && (self.reuse || self.hash > 0) {
            message::note("--stats looks at every position, so --reuse and --hash play no part");
        }
        let reuses = self.reuse && !self.stats;
        let megabytes = if self.stats { 0 } else { self.hash };
        let is_long = depth > SHALLOW || self.suite.is_some();
        let threads = if is_long { machine.threads.start()? } else { 1 };
        let perft = Perft::default()
            .with_instruction_set(machine.instruction_set)
            .with_threads(if threads > 1 { Threads::Pool } else { Threads::Caller })
            .with_reuse(if reuses { Reuse::Siblings } else { Reuse::Never })
            .with_hash_table(megabytes.saturating_mul(MEGABYTE))
            .with_context(|| format!("--hash {megabytes}"))?;
        let shortcuts = [
            (megabytes > 0, "hashed"),
            (reuses, "counts reused"),
            (self.parts.is_given(), "equal positions merged"),
        ];
        let shortcuts: Vec<_> =
            shortcuts.into_iter().filter_map(|(is_on, name)| is_on.then_some(name)).collect();
        let mode =
            if shortcuts.is_empty() { "every position counted".to_owned() } else { shortcuts.join(", ") };
        Ok(Counter::new(perft, format!("{}, {}, {mode}", machine.instruction_set, plural(threads, "thread"))))
    }
}
