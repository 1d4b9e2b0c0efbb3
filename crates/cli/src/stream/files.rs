//! The one loop of every command that reads records.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Result, bail};
use encoding_rs::Encoding;
use indicatif::HumanCount;

use super::lines::Lines;
use super::outlet::Outlet;
use super::progress::{Progress, Reading};
use super::{Chunker, Framing, Pace, Sink, Source, Status, Threads, Worker, message, pipeline};

/// Less than this on a pipe is a dialogue, not a long run.
const TRICKLE: u64 = 64 << 10;

/// What a run reads, and how.
#[derive(Debug)]
pub struct Inputs {
    /// `-` is standard input.
    pub paths: Vec<PathBuf>,
    pub encoding: Option<&'static Encoding>,
    /// Whether a bad record is only reported.
    pub keep_going: bool,
    pub threads: Threads,
    /// What the records are, in the plural.
    pub noun: &'static str,
    /// A record, for somebody who finds the command waiting on a terminal.
    pub example: &'static str,
}

/// How the records of one file are answered.
pub struct Plan<W> {
    pub framing: Box<dyn Framing>,
    pub worker: W,
    pub pace: Pace,
    /// The number of records that the file says it has.
    pub announced: Option<u64>,
    /// Whether the output has all that the file holds, and so may replace it.
    pub keeps_input: bool,
}

impl<W> Plan<W> {
    /// For plain lines, which the output does not repeat.
    pub fn of_lines(worker: W, pace: Pace) -> Self {
        Self { framing: Box::new(Lines), worker, pace, announced: None, keeps_input: false }
    }
}

impl Inputs {
    /// One file, in UTF-8 or marked UTF-16, in which a bad record ends the run.
    pub fn single(path: &Path, threads: Threads, noun: &'static str, example: &'static str) -> Self {
        Self { paths: vec![path.to_owned()], encoding: None, keep_going: false, threads, noun, example }
    }

    pub fn has_standard_input(&self) -> bool {
        self.paths.iter().any(|path| is_standard_input(path))
    }

    /// A mistake in the last file should stop the run before it has worked through the others.
    pub fn check(&self, sink: &Sink) -> Result<()> {
        for path in &self.paths {
            if path.is_dir() && !is_standard_input(path) {
                bail!("{} is a folder; expected a file of {}", message::path(path), self.noun);
            }
            // A named pipe must be opened only once, and when its turn has come.
            if is_standard_input(path) || path.is_file() || !path.exists() {
                sink.refuse_appending_to(&Source::open(path, None)?)?;
            }
        }
        Ok(())
    }

    fn greet(&self) {
        let Self { noun, example, .. } = self;
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        message::note(format_args!(
            "reading {noun} such as '{example}', one a line; {end} ends, and --help tells more"
        ));
    }
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Answers the records of each file, in order, and gives the sink back for the caller to commit.
///
/// `prepare` takes whatever stands before a file's first record, and may write a header.
pub fn each_file<W: Worker>(
    inputs: &Inputs,
    mut sink: Sink,
    mut prepare: impl FnMut(&mut Chunker, &mut Sink) -> Result<Plan<W>>,
) -> Result<Sink> {
    let mut earlier_records = 0;
    let mut replaced = None;
    for path in &inputs.paths {
        let mut chunker = Chunker::new(Source::open(path, inputs.encoding)?);
        sink.refuse_appending_to(&chunker.source)?;
        if chunker.source.is_terminal() {
            inputs.greet();
        }
        let Plan { framing, worker, pace, announced, keeps_input } = prepare(&mut chunker, &mut sink)?;
        if !keeps_input {
            sink.keep_apart_from(&chunker.source)?;
        }
        replaced = replaced.or(sink.replaces(&chunker.source).then(|| chunker.source.name.clone()));
        chunker.framing = framing;

        let name = chunker.source.name.clone();
        let mut outlet = Outlet::new(sink, name.clone(), chunker.skipped_lines, inputs.keep_going);
        outlet.earlier_records = earlier_records;
        let progress = watch(&chunker.source, &outlet);
        let outlet = pipeline::run(chunker, worker, outlet, pace, inputs.threads)?;
        drop(progress);

        let found = outlet.records.load(Ordering::Relaxed);
        if let Some(count) = announced.filter(|&count| count != found) {
            let fault =
                format!("{name}: the first line announces {count} {}, but {found} follow", inputs.noun);
            if !inputs.keep_going {
                bail!(fault);
            }
            message::error(fault);
        }
        earlier_records += found;
        sink = outlet.sink;
    }
    if let Some(name) = replaced.filter(|_| Status::Failed.is_worst()) {
        bail!("{name} is left as it was, since the input has bad records");
    }
    Ok(sink)
}

fn watch(source: &Source, outlet: &Outlet) -> Progress {
    let name = source.name.clone();
    let size = source.size;
    let consumed = Arc::clone(&source.consumed);
    let records = Arc::clone(&outlet.records);
    Progress::watch(move || {
        let consumed = consumed.load(Ordering::Relaxed);
        if size.is_none() && consumed < TRICKLE {
            return Reading::default();
        }
        Reading {
            // A small file is read long before it is answered.
            share: size.filter(|&size| size >= TRICKLE).map(|size| consumed as f64 / size as f64),
            text: format!("{name}: {} answered", HumanCount(records.load(Ordering::Relaxed))),
        }
    })
}
