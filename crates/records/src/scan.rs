//! A run whose caller pulls the batches, or their items.

use std::collections::VecDeque;
use std::fmt;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use crate::parallel::{self, Running};
use crate::pipeline::Alone;
use crate::{Batch, Cause, Chunker, Consumer, Counts, Error, Mark, Plan, Sieve, Worker};

/// Batches that may wait for the caller, besides those that wait for their turn.
const READY_BATCHES: usize = 2;

/// A batch, and the counts of the chunks before its own.
type Delivery<T> = (Batch<T>, Counts);

/// An iterator of the batches that a [`Worker`] makes, in order, each with the counts before it. After an error it
/// gives no more.
///
/// It reads only a little ahead of its caller, and starts threads only for a long input. Dropping it stops them,
/// and waits until each has finished the chunk or the read that it is at.
pub struct Batches<W: Worker> {
    ready: Ready<W::Item>,
    state: State<W>,
    sieve: Option<Sieve>,
    /// It comes after the batches that are ready.
    failure: Option<Error>,
    announced: Option<u64>,
    place: String,
    unit: &'static str,
}

enum State<W: Worker> {
    Alone(Box<Alone<W>>),
    // The receiver is dropped first, which frees a worker that waits to send.
    Parallel(Receiver<Delivery<W::Item>>, Running<W::Item, Channel<W::Item>>),
    Ended,
}

struct Ready<T>(VecDeque<Delivery<T>>);

/// It is dropped at the end of the run, which is how the receiver hears of that.
struct Channel<T>(Option<SyncSender<Delivery<T>>>);

impl<W: Worker> Batches<W> {
    /// The rest of a source, on so many threads or on every core.
    pub fn new(chunker: Chunker, plan: Plan<W>, threads: Option<usize>) -> Self {
        let announced = plan.announced.filter(|_| !chunker.source().is_partial());
        let sieve = plan.sieve.clone();
        let alone = Alone::new(chunker, plan, threads);
        Self {
            ready: Ready(VecDeque::new()),
            failure: None,
            place: alone.chunker.source().place(),
            unit: alone.chunker.source().unit(),
            state: State::Alone(Box::new(alone)),
            sieve,
            announced,
        }
    }

    /// The error for a [`Mark::Fault`] of a batch.
    pub fn fault(&self, before: Counts, line: u64, cause: Cause) -> Error {
        Error::Unfit(cause.about(format_args!("{}, {} {}", self.place, self.unit, before.lines + line + 1)))
    }

    /// Gets the next batch, or ends the run.
    fn advance(&mut self) -> Result<(), Error> {
        let counts = match std::mem::replace(&mut self.state, State::Ended) {
            State::Alone(mut alone) => {
                if alone.is_worth_threads() {
                    let (sender, receiver) = sync_channel(READY_BATCHES);
                    self.state = State::Parallel(receiver, parallel::start(*alone, Channel(Some(sender)))?);
                    return Ok(());
                }
                if alone.answer(&mut self.ready)? {
                    self.state = State::Alone(alone);
                    return Ok(());
                }
                alone.counts
            }
            State::Parallel(receiver, running) => {
                if let Ok(delivery) = receiver.recv() {
                    self.ready.0.push_back(delivery);
                    self.state = State::Parallel(receiver, running);
                    return Ok(());
                }
                running.wait()?.1
            }
            State::Ended => return Ok(()),
        };
        counts.check(self.announced, "records").map_err(Error::Unfit)
    }
}

impl<W: Worker> Iterator for Batches<W> {
    type Item = Result<Delivery<W::Item>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.0.is_empty() && !matches!(self.state, State::Ended) {
            self.failure = self.advance().err();
        }
        let Some((mut batch, before)) = self.ready.0.pop_front() else { return self.failure.take().map(Err) };
        if let Some(sieve) = &self.sieve {
            sieve.sift(&mut batch, before);
        }
        if batch.is_final {
            self.ready.0.clear();
            self.state = State::Ended;
        }
        Some(Ok((batch, before)))
    }
}

impl<W: Worker> fmt::Debug for Batches<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batches").field("place", &self.place).finish_non_exhaustive()
    }
}

impl<T: Send + 'static> Consumer<T> for Ready<T> {
    type Error = Error;

    fn take(&mut self, batch: &mut Batch<T>, before: Counts) -> Result<(), Error> {
        self.0.push_back((batch.split_off_output(), before));
        Ok(())
    }
}

impl<T: Send + 'static> Consumer<T> for Channel<T> {
    type Error = Error;

    fn take(&mut self, batch: &mut Batch<T>, before: Counts) -> Result<(), Error> {
        let sent = self.0.as_ref().and_then(|sender| sender.send((batch.split_off_output(), before)).ok());
        sent.ok_or_else(|| Error::Unfit(Cause::new("the scan was dropped")))
    }

    fn finished(self) -> Self {
        Self(None)
    }
}

/// What was made of a record, with its place in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbered<T> {
    /// Which record it is, from 1.
    pub number: u64,
    /// The line that the record starts in, from 1.
    pub line: u64,
    /// What was made of it.
    pub value: T,
}

/// An iterator of the items of [`Batches`]. After an error it gives no more.
#[derive(Debug)]
pub struct Scan<W: Worker> {
    batches: Option<Batches<W>>,
    marks: std::vec::IntoIter<Mark<W::Item>>,
    before: Counts,
}

impl<W: Worker> Scan<W> {
    /// A scan of the rest of a source, on so many threads or on every core.
    pub fn new(chunker: Chunker, plan: Plan<W>, threads: Option<usize>) -> Self {
        let batches = Some(Batches::new(chunker, plan, threads));
        Self { batches, marks: Vec::new().into_iter(), before: Counts::default() }
    }

    /// The next item, or `None` for each chunk that comes, so that a caller who keeps few records is never
    /// kept waiting for long.
    pub fn step(&mut self) -> Option<Result<Option<Numbered<W::Item>>, Error>> {
        let batches = self.batches.as_mut()?;
        let failure = match self.marks.next() {
            Some(Mark::Item { line, record, value }) => {
                let number = self.before.records + record;
                return Some(Ok(Some(Numbered { number, line: self.before.lines + line + 1, value })));
            }
            Some(Mark::Fault { line, cause }) => batches.fault(self.before, line, cause),
            Some(Mark::Abandoned(cause)) => Error::Unfit(cause),
            Some(_) => return Some(Ok(None)),
            None => match batches.next()? {
                Ok((mut batch, before)) => {
                    self.marks = Vec::from_iter(batch.take_marks()).into_iter();
                    self.before = before;
                    return Some(Ok(None));
                }
                Err(failure) => failure,
            },
        };
        self.batches = None;
        Some(Err(failure))
    }
}

impl<W: Worker> Iterator for Scan<W> {
    type Item = Result<Numbered<W::Item>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| self.step()).find_map(Result::transpose)
    }
}
