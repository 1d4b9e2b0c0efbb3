//! The streaming pipeline: workers each read a chunk, answer it in private, and leave the
//! batch to be written in order by whichever of them finds it due.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::bulk::Flow;
use super::slices::Slices;
use super::{Batch, Chunker, Outlet};
use crate::machine::Machine;

/// Turns whole records into answers.
pub trait Worker: Clone + Send + 'static {
    fn work(&mut self, chunk: &[u8], batch: &mut Batch);
}

/// How the work is cut up, which depends on what a line costs.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Bytes in a chunk; 0 for one record.
    chunk: usize,
    /// Bytes that the calling thread answers alone, so that small inputs start no threads.
    alone: usize,
    /// Batches that a worker may have waiting for their turn.
    backlog: usize,
    /// Whether a chunk is answered before anybody could miss it.
    is_quick: bool,
}

impl Pace {
    /// For lines that take nanoseconds. A chunk and its batch of sentences fit in a 1 MiB L2 cache.
    pub const QUICK: Self = Self { chunk: 72 << 10, alone: 128 << 10, backlog: 2, is_quick: true };
    /// For lines that may each take long, or give much output.
    pub const SLOW: Self = Self { chunk: 0, alone: 0, backlog: 16, is_quick: false };
    /// For a worker that wants many lines at once, and spreads them over the threads itself.
    pub const POOLED: Self = Self { chunk: 1 << 20, alone: usize::MAX, backlog: 1, is_quick: false };
}

/// Answers the rest of an input, and gives the outlet back unless the run has to stop.
pub fn run<W: Worker>(
    mut chunker: Chunker,
    mut worker: W,
    mut outlet: Outlet,
    mut pace: Pace,
    machine: Machine,
) -> Result<Outlet> {
    let (mut buffer, mut batch, mut answered) = (Vec::new(), Batch::default(), 0usize);
    let flow = if pace.is_quick && chunker.source.size.is_some() { Flow::Steady } else { Flow::MayStall };
    let threads = loop {
        if answered >= pace.alone {
            outlet.sink.begin_bulk(flow);
            match machine.start_threads()? {
                1 => (answered, pace.alone) = (0, usize::MAX),
                threads => break threads,
            }
        }
        let len = match chunker.next_chunk(&mut buffer, pace.chunk) {
            Ok(len @ 1..) => len,
            end => return outlet.finish(end.map(drop)).map(|()| outlet),
        };
        batch.clear();
        worker.work(&buffer[..len], &mut batch);
        outlet.deliver(&batch)?;
        answered = answered.wrapping_add(len);
    };

    // So that a few workers keep the writer busy while one of them wakes.
    let backlog = pace.backlog.max(8 / threads);
    let spare = (0..threads).map(|_| (0..backlog).map(|_| Batch::default()).collect()).collect();
    let queue =
        Queue { outlet: Some(outlet), waiting: BTreeMap::new(), due: 0, spare, ended: false, outcome: None };
    let shared = Arc::new(Shared {
        slices: chunker.slices(pace.chunk),
        intake: Mutex::new(Intake { chunker: Some(chunker), taken: 0 }),
        queue: Mutex::new(queue),
        batch_returned: (0..threads).map(|_| Condvar::new()).collect(),
        finished: Condvar::new(),
    });
    // Not scoped: after a bad line the run must end even while a worker waits on a silent pipe.
    let (for_workers, worker) = (Arc::clone(&shared), Mutex::new(worker));
    rayon::spawn_broadcast(move |thread| {
        let worker = lock(&worker).clone();
        for_workers.serve(thread.index(), worker, pace.chunk);
    });
    let mut queue = lock(&shared.queue);
    loop {
        match queue.outcome.take() {
            Some(outcome) => return outcome,
            None => queue = shared.finished.wait(queue).unwrap_or_else(PoisonError::into_inner),
        }
    }
}

struct Shared {
    /// Takes the place of the chunker where it can.
    slices: Option<Slices>,
    intake: Mutex<Intake>,
    queue: Mutex<Queue>,
    /// One for each worker.
    batch_returned: Vec<Condvar>,
    finished: Condvar,
}

struct Intake {
    /// `None` once the input has ended.
    chunker: Option<Chunker>,
    taken: u64,
}

struct Queue {
    /// `None` while a worker is writing.
    outlet: Option<Outlet>,
    waiting: BTreeMap<u64, Parcel>,
    due: u64,
    /// For each worker. Batches go back to their owner, in whose cache they are.
    spare: Vec<Vec<Batch>>,
    ended: bool,
    outcome: Option<Result<Outlet>>,
}

enum Parcel {
    Answers { owner: usize, batch: Batch },
    End(io::Result<()>),
}

impl Shared {
    fn serve(&self, owner: usize, mut worker: impl Worker, chunk: usize) {
        let mut buffer = Vec::new();
        while let Some(mut batch) = self.spare_batch(owner) {
            let Some((turn, read)) = self.read(&mut buffer, chunk) else { return };
            let parcel = match read {
                Ok(Some(records)) => {
                    batch.clear();
                    worker.work(&buffer[records], &mut batch);
                    Parcel::Answers { owner, batch }
                }
                end => Parcel::End(end.map(drop)),
            };
            let is_last = matches!(parcel, Parcel::End(_));
            self.hand_in(turn, parcel);
            if is_last {
                return;
            }
        }
    }

    fn spare_batch(&self, owner: usize) -> Option<Batch> {
        let starved = |queue: &mut Queue| !queue.ended && queue.spare[owner].is_empty();
        let queue = self.batch_returned[owner].wait_while(lock(&self.queue), starved);
        let mut queue = queue.unwrap_or_else(PoisonError::into_inner);
        if queue.ended { None } else { queue.spare[owner].pop() }
    }

    /// The next turn, and where its records are in the buffer; no records at the end of the input.
    fn read(&self, buffer: &mut Vec<u8>, chunk: usize) -> Option<(u64, io::Result<Option<Range<usize>>>)> {
        let mut intake = lock(&self.intake);
        let turn = intake.taken;
        intake.taken += 1;
        if let Some(slices) = &self.slices {
            drop(intake);
            return Some((turn, slices.read(turn, buffer)));
        }
        let read = intake.chunker.as_mut()?.next_chunk(buffer, chunk);
        if !matches!(read, Ok(1..)) {
            intake.chunker = None;
        }
        Some((turn, read.map(|len| (len > 0).then_some(0..len))))
    }

    /// Leaves the parcel, and writes all that are due unless another worker is already at it.
    fn hand_in(&self, turn: u64, parcel: Parcel) {
        let mut queue = lock(&self.queue);
        queue.waiting.insert(turn, parcel);
        let Some(mut outlet) = queue.outlet.take() else { return };
        let outcome = loop {
            let due = queue.due;
            match queue.waiting.remove(&due) {
                None => return queue.outlet = Some(outlet),
                Some(Parcel::End(end)) => break outlet.finish(end),
                Some(Parcel::Answers { owner, batch }) => {
                    drop(queue);
                    let delivered = outlet.deliver(&batch);
                    queue = lock(&self.queue);
                    if delivered.is_err() {
                        break delivered;
                    }
                    queue.due += 1;
                    queue.spare[owner].push(batch);
                    if queue.spare[owner].len() == 1 {
                        self.batch_returned[owner].notify_one();
                    }
                }
            }
        };
        (queue.ended, queue.outcome) = (true, Some(outcome.map(|()| outlet)));
        self.batch_returned.iter().chain([&self.finished]).for_each(Condvar::notify_one);
    }
}

/// Spins first: these locks are held for microseconds, and a sleep costs far more.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    for _ in 0..1000 {
        if let Ok(guard) = mutex.try_lock() {
            return guard;
        }
        std::hint::spin_loop();
    }
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
