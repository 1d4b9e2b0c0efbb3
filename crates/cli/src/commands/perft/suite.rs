//! `perft --suite`: every count of a file, held against ours.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};
use knightmoves_position::{Perft, Variant};

use super::counts::{Check, CountReader};
use crate::options::Machine;
use crate::stream::lines::{self, Lines};
use crate::stream::{self, Batch, Cause, Inputs, Pace, Plan, Sink, Worker, message};

const EXAMPLE: &str = "FEN ;D1 20 ;D2 400";

#[derive(Clone, Copy, Debug, Default)]
struct Totals {
    passed: u64,
    failed: u64,
    too_deep: u64,
    nodes: u128,
}

#[derive(Clone)]
struct Checker {
    name: String,
    reader: CountReader,
    deepest: u32,
    perft: Arc<Perft>,
    totals: Arc<Mutex<Totals>>,
}

/// Checks the counts up to a depth, and gives the number of nodes in them.
pub fn check(
    path: &Path,
    variant: Variant,
    deepest: u32,
    perft: Arc<Perft>,
    sink: Sink,
    machine: Machine,
) -> Result<u128> {
    let inputs = Inputs::single(path, machine.threads, "positions", EXAMPLE);
    inputs.check(&sink)?;
    let reader = CountReader::new(variant);
    let mut checker = Checker { name: String::new(), reader, deepest, perft, totals: Arc::default() };
    let mut sink = stream::each_file(&inputs, sink, |chunker, _| {
        checker.name.clone_from(&chunker.source.name);
        // A line may lean on the one above it, and each count uses all threads itself.
        Ok(Plan { framing: Box::new(Lines), worker: checker.clone(), pace: Pace::SERIAL, announced: None })
    })?;

    let Totals { passed, failed, too_deep, nodes } = *checker.totals();
    let name = &checker.name;
    match (passed + failed, too_deep) {
        (0, 0) => bail!("{name} has no counts; expected lines such as '{EXAMPLE}'"),
        (0, _) => message::warning(format_args!(
            "{name} has no count of depth {deepest} or less, so nothing is checked"
        )),
        _ => {}
    }
    sink.send(format!("{passed} passed, {failed} failed\n").as_bytes())?;
    sink.commit()?;
    Ok(nodes)
}

impl Checker {
    fn totals(&self) -> MutexGuard<'_, Totals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn check(&self, Check { position, depth, expected }: Check, batch: &mut Batch) -> Result<(), Cause> {
        let mut totals = self.totals();
        if depth > self.deepest {
            totals.too_deep += 1;
            return Ok(());
        }
        let count = self.perft.count(&position, depth)?;
        totals.nodes = totals.nodes.saturating_add(count);
        batch.records += 1;
        if count == expected {
            totals.passed += 1;
            return Ok(());
        }
        totals.failed += 1;
        batch.leave_unproven();
        batch.push(format!("{}, line ", self.name).as_bytes());
        batch.push_line_number(batch.lines);
        batch.push(format!(": depth {depth} has {count} nodes, not {expected}: {position}\n").as_bytes());
        Ok(())
    }
}

impl Worker for Checker {
    fn work(&mut self, chunk: &[u8], batch: &mut Batch) {
        lines::answer_each(chunk, batch, |line, batch| {
            self.reader.read(line)?.into_iter().try_for_each(|check| self.check(check, batch))
        });
    }
}
