//! `perft --engine`: somebody's UCI engine, held against our counts.

mod dialogue;
mod hunt;
mod line;
mod process;
mod root;
mod verdict;

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use knightmoves_base::text::quote;
use knightmoves_position::{Position, TrickyPositions};
use knightmoves_records::{Batch, Cause};

use self::dialogue::DEPTH_PLACE;
pub use self::dialogue::{Engine, USUAL_REQUEST};
use self::hunt::{Agreement, Difference};
pub use self::root::Root;
use super::counts::Entry;
use super::meter::Counter;
use super::suite::{self, Checker, Examiner};
use super::{Args, CountFormat};
use crate::commands::report::Pictures;
use crate::options::Machine;
use crate::stream::message;
use crate::stream::progress::{self, Progress, Reading};
use crate::stream::{Sink, Status};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Testing an engine")]
#[group(multiple = true, requires = "engine")]
pub struct EngineArgs {
    /// Hold this UCI engine against our counts, and follow a wrong one down to its position and move
    #[arg(long, value_name = "CMD", conflicts_with_all = ["divide", "stats"])]
    engine: Option<String>,

    /// What makes the engine count, with {depth} for the depth [default: go perft {depth}]
    #[arg(long, value_name = "TEXT", value_parser = parse_request)]
    engine_command: Option<String>,

    /// How long each answer may take [default: 10 for the first ones, then no limit]
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout)]
    timeout: Option<Duration>,

    /// Try N random positions, rich in castling, en passant, promotion, pins and checks
    #[arg(long, value_name = "N", conflicts_with_all = ["suite", "fen", "moves"], value_parser = clap::value_parser!(u64).range(1..))]
    random: Option<u64>,

    /// Which random positions [default: 0]
    #[arg(long, requires = "random")]
    seed: Option<u64>,
}

impl EngineArgs {
    pub fn is_given(&self) -> bool {
        self.engine.is_some()
    }
}

fn parse_request(text: &str) -> Result<String, &'static str> {
    text.contains(DEPTH_PLACE).then(|| text.to_owned()).ok_or("expected {depth} in it, as in 'perft {depth}'")
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0).ok_or("expected seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// Compares position after position, up to the first difference or failure.
struct Referee {
    engine: Engine,
    counter: Counter,
    /// The depth that was asked for, if any.
    depth: Option<u32>,
    /// For a suite's own counts.
    checker: Checker,
    last_tried: Option<(Root, u32)>,
    agreement: Agreement,
    outcome: Result<Option<Difference>>,
}

impl Referee {
    fn compare(&mut self, root: Root, depth: u32) {
        let is_first = self.last_tried.replace((root, depth)).is_none();
        let tried_out = if is_first { self.engine.try_out(root) } else { Ok(()) };
        progress::detail(format_args!("position {}, depth {depth}", self.agreement.positions + 1));
        self.outcome = tried_out.and_then(|()| {
            Difference::find(&mut self.engine, &self.counter.perft, root, depth, &mut self.agreement)
        });
    }
}

impl Examiner for Referee {
    fn examine(&mut self, entry: Entry, file: &str, batch: &mut Batch) -> Result<(), Cause> {
        let root = Root { position: entry.position, en_passant: entry.en_passant };
        let deepest_listed = entry.counts.iter().map(|&(depth, _)| depth.max(1)).max();
        match self.depth.or(deepest_listed) {
            Some(depth) if self.last_tried != Some((root, depth)) => self.compare(root, depth),
            None if !entry.is_heading => {
                return Err(Cause::new("the line has no count, so a DEPTH is needed"));
            }
            _ => {}
        }
        if entry.counts.is_empty() || self.is_done() {
            Ok(())
        } else {
            self.checker.examine(entry, file, batch)
        }
    }

    fn is_done(&self) -> bool {
        !matches!(self.outcome, Ok(None))
    }
}

pub fn run(
    args: &Args,
    position: Position,
    depth: u32,
    counter: Counter,
    mut sink: Sink,
    machine: Machine,
) -> Result<()> {
    let EngineArgs { engine, engine_command, timeout, random, seed } = &args.engine;
    let command = engine.as_deref().unwrap_or_default();
    let subject = format!("--engine {}", quote(command));
    let request = engine_command.as_deref().unwrap_or(USUAL_REQUEST);
    let mut referee = Referee {
        engine: Engine::start(command, request, *timeout).context(subject.clone())?,
        checker: Checker::new(depth, &counter, args.format),
        counter,
        depth: args.depth.map(|_| depth),
        last_tried: None,
        agreement: Agreement::default(),
        outcome: Ok(None),
    };
    if let Some(path) = &args.suite {
        let name;
        (referee, sink, name) = suite::read(path, args.into(), referee, sink, machine)?;
        if referee.last_tried.is_none() {
            bail!("{name} has no positions");
        }
    } else {
        let _progress = Progress::watch(Reading::default);
        match *random {
            None => referee.compare(Root { position, en_passant: args.position.written_en_passant() }, depth),
            Some(count) => {
                let mut positions =
                    TrickyPositions::new(seed.unwrap_or_default(), args.position.variant()).zip(0..count);
                while let Some((position, _)) = positions.next().filter(|_| !referee.is_done()) {
                    referee.compare(position.into(), depth);
                }
            }
        }
    }

    let Referee { mut engine, counter, agreement, outcome, .. } = referee;
    let name = engine.name.clone().unwrap_or_else(|| "The engine".to_owned());
    let Some(difference) = outcome.context(subject)? else {
        return sink.print(|out| match args.format {
            CountFormat::Json => writeln!(out, "{}", agreement.json()),
            _ => agreement.write(out, &name),
        });
    };
    Status::Unproven.raise();
    if agreement.positions > 0 {
        message::note(format_args!("the first difference is in position {}", agreement.positions + 1));
    }
    let pictures = Pictures::new(&sink);
    sink.print(|out| match args.format {
        CountFormat::Json => writeln!(out, "{}", difference.json()),
        _ => difference.write(
            out,
            &name,
            pictures,
            difference.lies_in_making_moves(&mut engine, &counter.perft),
        ),
    })
}
