//! A worker outside the pipeline, for tests and fuzzing.

use std::path::Path;

use anyhow::Result;
use clap::{Args as _, FromArgMatches};
use knightmoves_records::{Batch, Chunker, Source, Worker};
use knightmoves_search::InstructionSet;

use super::worker::QueryWorker;
use super::{Args, Run};
use crate::options::Machine;
use crate::stream::{Sink, Threads};

/// The worker for a file under these options, with all its quick readers ready, and the rest of the file.
pub fn prepare(path: &Path, options: &[&str], set: Option<InstructionSet>) -> Result<(QueryWorker, Chunker)> {
    let command = Args::augment_args(clap::Command::new("solve").no_binary_name(true));
    let args = Args::from_arg_matches(&command.try_get_matches_from([options, &["--keep-going"]].concat())?)?;
    let machine =
        Machine { instruction_set: set.unwrap_or_else(InstructionSet::detect), threads: Threads(Some(1)) };
    let sink = Sink::open(None)?;
    let mut run = Run::new(&args, &args.records.inputs(&[], machine, "", "")?, machine, &sink)?;
    let mut chunker = Chunker::new(Source::open(path)?);
    let plan = run.plan(&mut chunker, &mut Batch::default(), false)?;
    chunker.begin(plan.framing, Some(1));
    plan.worker.quick.prepare(usize::MAX / 2);
    Ok((plan.worker, chunker))
}

/// The answers to the rest of a file, in chunks of so many bytes; `None` if it cannot be read.
pub fn answer(mut worker: QueryWorker, mut chunker: Chunker, bytes: usize) -> Option<Batch> {
    let mut buffer = Vec::new();
    let mut batch = Batch::default();
    while let len @ 1.. = chunker.next_chunk(&mut buffer, bytes).ok()? {
        worker.work(&buffer[..len], &mut batch, &mut |_| None);
    }
    Some(batch)
}
