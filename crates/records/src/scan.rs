//! A run whose caller pulls the items.

use std::collections::VecDeque;
use std::fmt;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use crate::parallel::{self, Running};
use crate::pipeline::Alone;
use crate::{Batch, Cause, Chunker, Consumer, Counts, Error, Mark, Plan, Worker};

/// Batches that may wait for the caller, besides those that wait for their turn.
const READY_BATCHES: usize = 2;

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

/// An iterator of the items that a [`Worker`] makes, in order. After an error it gives no more.
///
/// It reads only a little ahead of its caller, and starts threads only for a long input. Dropping it stops them,
/// and waits until each has finished the chunk or the read that it is at.
pub struct Scan<W: Worker> {
    ready: Items<W::Item>,
    state: State<W>,
    /// It comes after the items that are ready.
    failure: Option<Error>,
    announced: Option<u64>,
}

enum State<W: Worker> {
    Alone(Box<Alone<W>>),
    // The receiver is dropped first, which frees a worker that waits to send.
    Parallel(Receiver<Items<W::Item>>, Running<W::Item, Channel<W::Item>>),
    Ended,
}

struct Items<T>(VecDeque<Numbered<T>>);

/// It is dropped at the end of the run, which is how the receiver hears of that.
struct Channel<T>(Option<SyncSender<Items<T>>>);

impl<W: Worker> Scan<W> {
    /// A scan of the rest of a source, on so many threads or on every core.
    pub fn new(chunker: Chunker, plan: Plan<W>, threads: Option<usize>) -> Self {
        let announced = plan.announced;
        Self {
            ready: Items(VecDeque::new()),
            failure: None,
            state: State::Alone(Box::new(Alone::new(chunker, plan, threads))),
            announced,
        }
    }

    /// Gets the next batch, or ends the scan.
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
                if let Ok(items) = receiver.recv() {
                    self.ready = items;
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

impl<W: Worker> Iterator for Scan<W> {
    type Item = Result<Numbered<W::Item>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.0.is_empty() && !matches!(self.state, State::Ended) {
            self.failure = self.advance().err();
        }
        self.ready.0.pop_front().map(Ok).or_else(|| self.failure.take().map(Err))
    }
}

impl<W: Worker> fmt::Debug for Scan<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scan").finish_non_exhaustive()
    }
}

impl<T: Send + 'static> Consumer<T> for Items<T> {
    type Error = Error;

    fn take(&mut self, batch: &mut Batch<T>, before: Counts) -> Result<(), Error> {
        for mark in batch.take_marks() {
            match mark {
                Mark::Item { line, record, value } => {
                    self.0.push_back(Numbered {
                        number: before.records + record,
                        line: before.lines + line + 1,
                        value,
                    });
                }
                Mark::Fault { line, cause } => {
                    return Err(Error::Unfit(cause.about(format_args!("line {}", before.lines + line + 1))));
                }
                Mark::Abandoned(cause) => return Err(Error::Unfit(cause)),
                _ => {}
            }
        }
        Ok(())
    }
}

impl<T: Send + 'static> Consumer<T> for Channel<T> {
    type Error = Error;

    fn take(&mut self, batch: &mut Batch<T>, before: Counts) -> Result<(), Error> {
        let mut items = Items(VecDeque::with_capacity(batch.marks().len()));
        let taken = items.take(batch, before);
        let sent = self.0.as_ref().and_then(|sender| sender.send(items).ok());
        sent.map_or_else(|| Err(Error::Unfit(Cause::new("the scan was dropped"))), |()| taken)
    }

    fn finished(self) -> Self {
        Self(None)
    }
}
