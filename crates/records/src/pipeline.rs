//! From chunks to batches, in order: alone at first, and in parallel once the input has proved long.

use std::io;
use std::sync::Arc;

use knightmoves_base::Pool;

use crate::lines::Lines;
use crate::table::json_lines::JsonLines;
use crate::{Batch, Cause, Chunker, Error, Framing, Pace, Sieve, Source, parallel};

/// Delivers what a batch holds so far and empties it, for a chunk with more output than memory should hold. It
/// waits for the chunks before. `None` means that the run has ended.
pub type Overflow<'a, T = ()> = &'a mut dyn FnMut(&mut Batch<T>) -> Option<()>;

/// Turns whole records into answers. Each thread has its own copy.
pub trait Worker: Clone + Send + 'static {
    /// What it makes besides bytes.
    type Item: Send + 'static;

    /// Answers a chunk, and counts its lines and records in the batch.
    fn work(&mut self, chunk: &[u8], batch: &mut Batch<Self::Item>, overflow: Overflow<Self::Item>);

    /// A guess at the memory that a chunk's answers need, where that may be many times its size.
    fn weight(&mut self, _chunk: &[u8]) -> usize {
        0
    }
}

/// Takes the batches of a source in order, on whichever thread finds one due.
pub trait Consumer<T>: Sized + Send + 'static {
    /// What ends a run.
    type Error: From<Error> + Send + 'static;

    /// Takes the output of a batch, which may be only a part of its chunk's. `before` counts the earlier chunks.
    ///
    /// # Errors
    ///
    /// Any ends the run.
    fn take(&mut self, batch: &mut Batch<T>, before: Counts) -> Result<(), Self::Error>;

    /// Hears where the first batch comes from.
    fn begin(&mut self, _source: &Source) {}

    /// Hears that many large batches are to come.
    fn expect_bulk(&mut self) {}

    /// Hears that it has had the last batch of a run on threads.
    #[must_use]
    fn finished(self) -> Self {
        self
    }
}

/// How much of a source has been answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Lines, with those before its first record.
    pub lines: u64,
    /// Records, good or bad.
    pub records: u64,
    /// Whether the run ended before the source did, as it does at a limit.
    pub is_cut_short: bool,
}

impl Counts {
    pub(crate) fn add<T>(&mut self, batch: &Batch<T>) {
        self.lines += batch.lines;
        self.records += batch.records;
        self.is_cut_short |= batch.is_final;
    }

    /// Holds the records that were found against the number that the source announced.
    ///
    /// # Errors
    ///
    /// If they differ.
    pub fn check(self, announced: Option<u64>, noun: &str) -> Result<(), Cause> {
        let Some(count) = announced.filter(|&count| count != self.records && !self.is_cut_short) else {
            return Ok(());
        };
        Err(Cause::new(format_args!("the first line announces {count} {noun}, but {} follow", self.records)))
    }
}

/// How the records of one source are answered.
#[derive(Debug)]
pub struct Plan<W> {
    /// Where they end.
    pub framing: Box<dyn Framing>,
    /// What answers them.
    pub worker: W,
    /// How they are shared out.
    pub pace: Pace,
    /// The number of records that the source says it has.
    pub announced: Option<u64>,
    /// Whether the output has all that the source holds, and so may replace it.
    pub keeps_input: bool,
    /// What the rows go through before they are delivered.
    pub sieve: Option<Sieve>,
}

impl<W> Plan<W> {
    /// For plain lines, which the output does not repeat.
    pub fn of_lines(worker: W, pace: Pace) -> Self {
        Self { framing: Box::new(Lines), worker, pace, announced: None, keeps_input: false, sieve: None }
    }
}

/// Answers the rest of a source on so many threads, or on every core, and gives the consumer back.
///
/// Its threads have ended when it succeeds. When it fails or is cut short they are left to end by themselves,
/// since one may be waiting on a silent pipe.
///
/// # Errors
///
/// If reading fails, or the consumer does.
pub fn run<W: Worker, C: Consumer<W::Item>>(
    chunker: Chunker,
    plan: Plan<W>,
    mut consumer: C,
    threads: Option<usize>,
) -> Result<(C, Counts), C::Error> {
    let sieve = plan.sieve.clone();
    let mut alone = Alone::new(chunker, plan, threads);
    consumer.begin(alone.chunker.source());
    let mut consumer = Sifted { consumer, sieve };
    while !alone.is_worth_threads() {
        if !alone.answer(&mut consumer)? {
            return Ok((consumer.consumer, alone.counts));
        }
        if alone.is_bulk() {
            consumer.expect_bulk();
        }
    }
    consumer.expect_bulk();
    let running = parallel::start(alone, consumer)?;
    let outcome = running.wait();
    if outcome.as_ref().map_or(true, |(_, counts)| counts.is_cut_short) {
        running.detach();
    }
    outcome.map(|(sifted, counts)| (sifted.consumer, counts))
}

/// A consumer behind a sieve.
struct Sifted<C> {
    consumer: C,
    sieve: Option<Sieve>,
}

impl<T, C: Consumer<T>> Consumer<T> for Sifted<C> {
    type Error = C::Error;

    fn take(&mut self, batch: &mut Batch<T>, before: Counts) -> Result<(), C::Error> {
        if let Some(sieve) = &self.sieve {
            sieve.sift(batch, before);
        }
        self.consumer.take(batch, before)
    }

    fn expect_bulk(&mut self) {
        self.consumer.expect_bulk();
    }

    fn finished(self) -> Self {
        Self { consumer: self.consumer.finished(), ..self }
    }
}

/// A worker that is given JSON Lines as packed rows. Each thread packs its own chunks.
#[derive(Clone, Debug)]
pub(crate) struct Packing<W> {
    worker: W,
    json_lines: Option<Arc<JsonLines>>,
    packed: Vec<u8>,
}

impl<W: Worker> Worker for Packing<W> {
    type Item = W::Item;

    #[inline]
    fn work(&mut self, chunk: &[u8], batch: &mut Batch<W::Item>, overflow: Overflow<W::Item>) {
        let Some(json_lines) = &self.json_lines else { return self.worker.work(chunk, batch, overflow) };
        self.packed.clear();
        json_lines.pack(chunk, &mut self.packed);
        self.worker.work(&self.packed, batch, overflow);
    }

    fn weight(&mut self, chunk: &[u8]) -> usize {
        self.worker.weight(chunk)
    }
}

/// A run while it is on the calling thread.
#[derive(Debug)]
pub(crate) struct Alone<W: Worker> {
    pub(crate) chunker: Chunker,
    pub(crate) worker: Packing<W>,
    pub(crate) pace: Pace,
    pub(crate) threads: Option<usize>,
    pub(crate) counts: Counts,
    /// Bytes of input so far, before and after the last chunk.
    answered: std::ops::Range<usize>,
    buffer: Vec<u8>,
    batch: Batch<W::Item>,
}

impl<W: Worker> Alone<W> {
    pub(crate) fn new(mut chunker: Chunker, plan: Plan<W>, threads: Option<usize>) -> Self {
        let Plan { framing, worker, pace, sieve, .. } = plan;
        chunker.begin(framing, threads);
        sieve.iter().for_each(Sieve::begin_source);
        let counts = Counts { lines: chunker.skipped_lines, ..Counts::default() };
        let worker = Packing { worker, json_lines: chunker.json_lines.clone(), packed: Vec::new() };
        Self {
            chunker,
            worker,
            pace,
            threads,
            counts,
            answered: 0..0,
            buffer: Vec::new(),
            batch: Batch::default(),
        }
    }

    /// Whether the last chunk has shown the input to be long.
    fn is_bulk(&self) -> bool {
        self.answered.contains(&self.pace.alone)
    }

    pub(crate) fn is_worth_threads(&mut self) -> bool {
        self.answered.end >= self.pace.alone && *self.threads.insert(Pool::size(self.threads)) > 1
    }

    /// Answers one chunk, and tells whether more may follow.
    pub(crate) fn answer<C: Consumer<W::Item>>(&mut self, consumer: &mut C) -> Result<bool, C::Error> {
        let Self { chunker, worker, pace, counts, buffer, batch, .. } = self;
        let failure = |chunker: &Chunker, error: io::Error| {
            Error::reading(&chunker.source.place(), chunker.source.unit(), counts.lines, error)
        };
        let len = chunker.next_chunk(buffer, pace.chunk).map_err(|error| failure(chunker, error))?;
        if len == 0 {
            return Ok(false);
        }
        self.answered = self.answered.end..self.answered.end.saturating_add(len);
        batch.clear();
        batch.passed = chunker.passed();
        let mut taken = Ok(());
        let mut overflow = |batch: &mut Batch<W::Item>| {
            taken = consumer.take(batch, *counts);
            batch.clear_output();
            taken.as_ref().ok().copied()
        };
        pace.time(len, || worker.work(&buffer[..len], batch, &mut overflow));
        taken?;
        consumer.take(batch, *counts)?;
        counts.add(batch);
        Ok(!batch.is_final)
    }
}
