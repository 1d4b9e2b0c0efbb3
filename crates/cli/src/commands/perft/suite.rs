//! `perft --suite`: every count of a file, held against ours.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};
use knightmoves_position::{Position, Variant};
use knightmoves_records::lines;
use knightmoves_records::table::{Roles, preamble};
use knightmoves_records::{Batch, Cause, Error, Overflow, Pace, Plan, Worker};
use serde_json::json;

use super::counts::{CountReader, Entry};
use super::meter::Counter;
use super::{Args, CountFormat};
use crate::options::Machine;
use crate::stream::{self, Inputs, Sink, Status};

const EXAMPLE: &str = "FEN ;D1 20 ;D2 400";

/// What is done with each entry of a suite.
pub trait Examiner: Send + 'static {
    fn examine(&mut self, entry: Entry, file: &str, batch: &mut Batch) -> Result<(), Cause>;

    /// Whether the rest of the file is of no interest.
    fn is_done(&self) -> bool {
        false
    }
}

/// One examiner sees every line in turn, since a line may lean on the one above it.
struct Reader<E> {
    name: String,
    counts: CountReader,
    examiner: Arc<Mutex<Option<E>>>,
}

impl<E> Clone for Reader<E> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), counts: self.counts.clone(), examiner: Arc::clone(&self.examiner) }
    }
}

impl<E> Reader<E> {
    fn examiner(&self) -> MutexGuard<'_, Option<E>> {
        self.examiner.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<E: Examiner> Worker for Reader<E> {
    type Item = ();

    fn work(&mut self, chunk: &[u8], batch: &mut Batch, _: Overflow) {
        lines::answer_rows(self.counts.shape(), chunk, batch, |line, batch| {
            let entry = self.counts.read(line)?;
            if let (Some(entry), Some(examiner)) = (entry, &mut *self.examiner()) {
                examiner.examine(entry, &self.name, batch)?;
                if examiner.is_done() {
                    batch.is_final = true;
                }
            }
            Ok(())
        });
    }
}

/// How a suite is read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    variant: Variant,
    keep_going: bool,
}

impl From<&Args> for Reading {
    fn from(args: &Args) -> Self {
        Self { variant: args.position.variant(), keep_going: args.keep_going }
    }
}

/// Gives back the examiner and the sink, with the name of the file.
pub fn read<E: Examiner>(
    path: &Path,
    Reading { variant, keep_going }: Reading,
    examiner: E,
    sink: Sink,
    machine: Machine,
) -> Result<(E, Sink, String)> {
    let inputs = Inputs { keep_going, ..Inputs::single(path, machine.threads, "positions", EXAMPLE) };
    inputs.check(&sink)?;
    let counts = CountReader::new(variant);
    let mut reader = Reader { name: String::new(), counts, examiner: Arc::new(Mutex::new(Some(examiner))) };
    let sink = stream::each_file(&inputs, sink, |chunker, _, _| {
        chunker.source().name().clone_into(&mut reader.name);
        if let Some(header) = preamble::typed_header(chunker, &Roles::default(), &[])? {
            reader.counts.take_header(&header, chunker).map_err(Error::Unfit)?;
        }
        Ok(Plan::of_lines(reader.clone(), Pace::SERIAL))
    })?;
    let examiner = reader.examiner().take().expect("it is taken once");
    Ok((examiner, sink, reader.name))
}

fn no_counts() -> Cause {
    Cause::new(format_args!("expected a FEN and counts, as in '{EXAMPLE}'"))
}

/// Holds a file's counts against ours.
pub struct Checker {
    deepest: u32,
    counter: Counter,
    format: CountFormat,
    passed: u64,
    failed: u64,
    too_deep: u64,
    nodes: u128,
}

/// Checks the counts up to a depth.
pub fn check(
    args: &Args,
    path: &Path,
    deepest: u32,
    counter: &Counter,
    sink: Sink,
    machine: Machine,
) -> Result<()> {
    let checker = Checker::new(deepest, counter, args.format);
    let (Checker { passed, failed, too_deep, nodes, .. }, mut sink, name) =
        read(path, args.into(), checker, sink, machine)?;
    if (passed + failed, too_deep) == (0, 0) && !Status::Failed.is_worst() {
        bail!("{name} has no counts; expected lines such as '{EXAMPLE}'");
    }
    let summary = match args.format {
        CountFormat::Json => json!({ "passed": passed, "failed": failed }).to_string(),
        _ => format!("{passed} passed, {failed} failed"),
    };
    sink.send((summary + "\n").as_bytes())?;
    if passed + failed == 0 && too_deep > 0 {
        bail!("{name} has no count of depth {deepest} or less, so nothing is checked");
    }
    sink.commit()?;
    counter.report_speed(nodes);
    Ok(())
}

impl Examiner for Checker {
    fn examine(&mut self, entry: Entry, file: &str, batch: &mut Batch) -> Result<(), Cause> {
        let Entry { position, counts, is_heading, .. } = entry;
        if counts.is_empty() && !is_heading {
            return Err(no_counts());
        }
        for (depth, expected) in counts {
            if depth > self.deepest {
                self.too_deep += 1;
                continue;
            }
            let nodes = self.counter.perft.count(&position, depth)?;
            self.nodes = self.nodes.saturating_add(nodes);
            batch.records += 1;
            if nodes == expected {
                self.passed += 1;
            } else {
                self.failed += 1;
                self.report(Failure { file, position, depth, nodes, expected }, batch);
            }
        }
        Ok(())
    }
}

struct Failure<'a> {
    file: &'a str,
    position: Position,
    depth: u32,
    nodes: u128,
    expected: u128,
}

impl Checker {
    pub(super) fn new(deepest: u32, counter: &Counter, format: CountFormat) -> Self {
        Self { deepest, counter: counter.clone(), format, passed: 0, failed: 0, too_deep: 0, nodes: 0 }
    }

    fn report(&self, failure: Failure, batch: &mut Batch) {
        let Failure { file, position, depth, nodes, expected } = failure;
        // The line's number is known only when the batch is written.
        let (before, after) = if self.format == CountFormat::Json {
            let object = json!({
                "fen": position.to_string(),
                "depth": depth,
                "nodes": nodes.to_string(),
                "expected": expected.to_string(),
            });
            (format!("{},\"line\":", object.to_string().trim_end_matches('}')), "}\n".to_owned())
        } else {
            (
                format!("{file}, line "),
                format!(": depth {depth} has {nodes} nodes, not {expected}: {position}\n"),
            )
        };
        batch.is_unproven = true;
        batch.push(before.as_bytes());
        batch.push_line_number(batch.lines);
        batch.push(after.as_bytes());
    }
}
