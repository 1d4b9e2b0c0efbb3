//! `perft`: count and time move generation, for one position or a suite.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use knightmoves_position::{Perft, PerftError, Threads, Variant};

use crate::chess::PositionArgs;
use crate::io::{Sink, Source};
use crate::machine::Machine;
use crate::progress::{Progress, Reading};
use crate::read::suite;
use crate::report::plural;
use crate::{Status, message};

pub const EXAMPLES: &str = "\
Examples:
  knightmoves perft 6
  knightmoves perft 3 --divide --moves 'e4 c5'
  knightmoves perft 9 --hash 1024
  knightmoves perft 5 --suite perftsuite.epd";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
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
    format: Format,

    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: Args, machine: Machine) -> Result<Status> {
    let depth = args.depth.unwrap_or(Perft::MAX_DEPTH.into());
    let depth =
        u32::try_from(depth).ok().filter(|&depth| depth <= Perft::MAX_DEPTH).ok_or(PerftError::TooDeep)?;
    let position = *args.position.resolve()?.position();
    // A shallow count is over before threads would have started.
    let threads = if depth > 4 || args.suite.is_some() { machine.start_threads()? } else { 1 };
    let perft = Perft::default()
        .with_instruction_set(machine.instruction_set)
        .with_threads(if threads > 1 { Threads::Pool } else { Threads::Caller })
        .with_hash_table(args.hash.saturating_mul(1 << 20))
        .with_context(|| format!("--hash {}", args.hash))?;
    let (perft, start) = (Arc::new(perft), Instant::now());
    let report_speed = |nodes: u128| {
        let seconds = start.elapsed().as_secs_f64();
        let (rate, set) = (nodes as f64 / seconds / 1e6, machine.instruction_set);
        let hash = if args.hash > 0 { ", hashed" } else { "" };
        message::note(format_args!(
            "{seconds:.3} s, {rate:.0} million nodes a second ({set}, {}{hash})",
            plural(threads, "thread")
        ));
    };
    if let Some(path) = &args.suite {
        let (status, nodes) = check_suite(path, args.position.variant(), depth, &perft)?;
        report_speed(nodes);
        return Ok(status);
    }

    let watched = Arc::clone(&perft);
    let progress = Progress::watch(move || {
        Some(Reading {
            share: Some(((watched.progress() * 1e4) as u64, 10_000)),
            text: format!("perft {depth}"),
        })
    });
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
    let (colon, words) = if args.format == Format::Text { (":", "Nodes searched: ") } else { ("", "") };
    Sink::print(|out| {
        branches.iter().try_for_each(|(uci, count)| writeln!(out, "{uci}{colon} {count}"))?;
        writeln!(out, "{}{words}{total}", if args.divide { "\n" } else { "" })
    })
}

/// Gives the number of nodes too.
fn check_suite(path: &Path, variant: Variant, deepest: u32, perft: &Perft) -> Result<(Status, u128)> {
    let source = Source::open(path)?;
    let name = source.name.clone();
    let mut checks = suite::read(source, variant)?;
    if checks.is_empty() {
        bail!("{name} has no counts; expected lines such as 'FEN ;D1 20 ;D2 400'");
    }
    checks.retain(|check| check.depth <= deepest);
    if checks.is_empty() {
        message::warning(format_args!(
            "{name} has no count of depth {deepest} or less, so nothing is checked"
        ));
    }

    let (done, total, mut sink) = (Arc::new(AtomicU64::new(0)), checks.len() as u64, Sink::open(None)?);
    let watched = Arc::clone(&done);
    let progress = Progress::watch(move || {
        let done = watched.load(Ordering::Relaxed);
        Some(Reading { share: Some((done, total)), text: format!("{done} of {total} counts") })
    });
    let (mut failed, mut nodes) = (0, 0u128);
    for suite::Check { line, position, depth, expected } in checks {
        let count = perft.count(&position, depth).with_context(|| format!("{name}, line {line}"))?;
        if count != expected {
            sink.send(
                format!("{name}, line {line}: depth {depth} has {count} nodes, not {expected}: {position}\n")
                    .as_bytes(),
            )?;
            failed += 1;
        }
        nodes = nodes.saturating_add(count);
        done.fetch_add(1, Ordering::Relaxed);
    }
    drop(progress);
    sink.send(format!("{} passed, {failed} failed\n", total - failed).as_bytes())?;
    Ok((if failed > 0 { Status::Unproven } else { Status::Answered }, nodes))
}
