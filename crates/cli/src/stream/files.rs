//! The one loop of every command that reads records.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail};
use indicatif::HumanCount;
use knightmoves_base::text::file_name;
use knightmoves_records::{self as records, Batch, Chunker, Encoding, Plan, Shard, Source, Worker};

use super::descriptor::duplicate;
use super::outlet::Outlet;
use super::progress::{Progress, Reading};
use super::{Sink, Status, Threads, message, send_head};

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
    pub shard: Option<Shard>,
    pub threads: Threads,
    /// What the records are, in the plural.
    pub noun: &'static str,
    /// A record, for somebody who finds the command waiting on a terminal.
    pub example: &'static str,
}

impl Inputs {
    /// One file, in UTF-8 or marked UTF-16, in which a bad record ends the run.
    pub fn single(path: &Path, threads: Threads, noun: &'static str, example: &'static str) -> Self {
        Self {
            paths: vec![path.to_owned()],
            encoding: None,
            keep_going: false,
            shard: None,
            threads,
            noun,
            example,
        }
    }

    pub fn has_standard_input(&self) -> bool {
        self.paths.iter().any(|path| is_standard_input(path))
    }

    /// A mistake in the last file should stop the run before it has worked through the others.
    pub fn check(&self, sink: &Sink) -> Result<()> {
        for path in &self.paths {
            if path.is_dir() && !is_standard_input(path) {
                bail!("{} is a folder; expected a file of {}", file_name(path), self.noun);
            }
            // A named pipe must be opened only once, and when its turn has come.
            if is_standard_input(path) || path.is_file() || !path.exists() {
                sink.refuse_appending_to(&open(path)?)?;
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

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Source> {
    if !is_standard_input(path) {
        return Ok(Source::open(path)?);
    }
    Ok(Source::from_file("standard input", duplicate(io::stdin()).context("cannot open standard input")?))
}

/// Whether standard input is a pipe or a file, and not a terminal or `/dev/null`.
pub fn is_standard_input_fed() -> bool {
    let Ok(input) = duplicate(io::stdin()).and_then(|input| input.metadata()) else { return false };
    #[cfg(unix)]
    return input.is_file() || std::os::unix::fs::FileTypeExt::is_fifo(&input.file_type());
    #[cfg(not(unix))]
    return input.is_file();
}

/// Answers the records of each file, in order, and gives the sink back for the caller to commit.
///
/// `prepare` takes whatever stands before a file's first record. It may put notes and a header in the batch, and is
/// told whether the output will take the file's place.
pub fn each_file<W: Worker<Item = ()>>(
    inputs: &Inputs,
    sink: Sink,
    prepare: impl FnMut(&mut Chunker, &mut Batch, bool) -> Result<Plan<W>>,
) -> Result<Sink> {
    gather(inputs, sink, (), prepare).map(|(sink, ())| sink)
}

/// [`each_file`] for workers that make items, which are added to something.
pub fn gather<W: Worker, G: Extend<W::Item> + Send + 'static>(
    inputs: &Inputs,
    sink: Sink,
    gathered: G,
    mut prepare: impl FnMut(&mut Chunker, &mut Batch, bool) -> Result<Plan<W>>,
) -> Result<(Sink, G)> {
    let keep_going = inputs.keep_going;
    let mut ranges = inputs.shard.map(|shard| shard.ranges(&inputs.paths)).transpose()?.into_iter().flatten();
    let mut outlet = Outlet {
        sink,
        gathered,
        place: String::new(),
        keep_going,
        earlier_records: 0,
        records: Arc::default(),
        filled: Vec::new(),
    };
    let mut replaced = None;
    let mut paths = inputs.paths.iter();
    for path in paths.by_ref() {
        let sink = &mut outlet.sink;
        let source =
            open(path)?.with_encoding(inputs.encoding).with_range(ranges.next().unwrap_or(0..u64::MAX));
        let name = source.name().to_owned();
        let is_partial = source.is_partial();
        sink.refuse_appending_to(&source)?;
        let is_replaced = sink.replaces(&source);
        replaced = replaced.or(is_replaced.then(|| name.clone()));
        if source.is_terminal() {
            inputs.greet();
        }
        let mut chunker = Chunker::new(source);
        let mut head = Batch::default();
        let plan = prepare(&mut chunker, &mut head, is_replaced);
        send_head(&mut head, sink)?;
        let plan = plan?;
        if !plan.keeps_input || inputs.shard.is_some_and(|shard| shard.count() > 1) {
            sink.keep_apart_from(chunker.source())?;
        }

        let announced = plan.announced.filter(|_| !is_partial);
        let progress = watch(chunker.source(), Arc::clone(&outlet.records));
        let counts;
        (outlet, counts) = records::run(chunker, plan, outlet, inputs.threads.most())?;
        drop(progress);
        match counts.check(announced, inputs.noun).map_err(|cause| cause.about(&name)) {
            Ok(()) => {}
            Err(fault) if keep_going => message::error(fault),
            Err(fault) => bail!("{fault}"),
        }
        outlet.earlier_records += counts.records;
        if counts.is_cut_short {
            break;
        }
    }
    for unread in paths.filter(|path| path.is_file()) {
        outlet.sink.keep_apart_from(&open(unread)?)?;
    }
    if let Some(name) = replaced.filter(|_| Status::Failed.is_worst()) {
        bail!("{name} is left as it was, since the input has bad records");
    }
    Ok((outlet.sink, outlet.gathered))
}

fn watch(source: &Source, records: Arc<AtomicU64>) -> Progress {
    let name = source.name().to_owned();
    let size = source.bytes_to_read();
    let consumed = source.consumed();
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
