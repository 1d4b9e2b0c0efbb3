//! The parallel loop: workers each read a chunk, answer it in private, and leave the batch to be written in
//! order by whichever of them finds it due.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::outlet::Outlet;
use super::{Batch, Chunker, Pace, Threads};

/// Bytes that answers may hold while they are made and wait to be written. The one that is due is always made.
const BUDGET: usize = 64 << 20;
/// A batch that has grown past this gives its memory back once it is written.
const LARGEST_SPARE: usize = 4 << 20;
/// Batches for all workers together, so that a few of them keep the writer busy while one wakes.
const FEWEST_BATCHES: usize = 8;
/// Tries at a lock before sleeping on it. The locks are held for microseconds, and a sleep costs far more.
const SPINS: usize = 1000;

/// Writes what a batch holds so far and empties it, for a chunk with more output than memory should hold. It waits
/// for the chunks before. `None` means that the run has ended.
pub type Overflow<'a> = &'a mut dyn FnMut(&mut Batch) -> Option<()>;

/// Turns whole records into answers. Each thread has its own copy.
pub trait Worker: Clone + Send + 'static {
    fn work(&mut self, chunk: &[u8], batch: &mut Batch, overflow: Overflow);

    /// A guess at the memory that a chunk's answers need, where that may be many times its size.
    fn weight(&mut self, _chunk: &[u8]) -> usize {
        0
    }
}

/// Answers the rest of an input, and gives the outlet back unless the run has to stop.
pub fn run(
    mut chunker: Chunker,
    mut worker: impl Worker,
    mut outlet: Outlet,
    mut pace: Pace,
    threads: Threads,
) -> Result<Outlet> {
    let mut buffer = Vec::new();
    let mut batch = Batch::default();
    let mut answered = 0usize;
    loop {
        if answered >= pace.alone {
            outlet.begin_bulk(pace.is_quick() && chunker.source.size.is_some());
            match threads.start()? {
                1 => pace.alone = usize::MAX,
                threads => return run_in_parallel(chunker, worker, outlet, pace, threads),
            }
            answered = 0;
        }
        let len = match chunker.next_chunk(&mut buffer, pace.chunk) {
            Ok(len @ 1..) => len,
            end => return outlet.finish(end.map(drop)).map(|()| outlet),
        };
        answered = answered.wrapping_add(len);
        batch.clear();
        let mut written = Ok(());
        let mut overflow = |batch: &mut Batch| {
            written = outlet.write(batch);
            batch.clear_output();
            written.as_ref().ok().copied()
        };
        pace.time(len, || worker.work(&buffer[..len], &mut batch, &mut overflow));
        written?;
        outlet.deliver(&batch)?;
        if batch.is_final {
            return outlet.finish(Ok(())).map(|()| outlet);
        }
    }
}

fn run_in_parallel(
    chunker: Chunker,
    worker: impl Worker,
    outlet: Outlet,
    pace: Pace,
    threads: usize,
) -> Result<Outlet> {
    let backlog = pace.backlog.max(FEWEST_BATCHES / threads);
    let spare = (0..threads).map(|_| (0..backlog).map(|_| Batch::default()).collect()).collect();
    let shared = Arc::new(Shared {
        intake: Mutex::new(Intake { chunker: Some(chunker), taken: 0 }),
        queue: Mutex::new(Queue { outlet: Some(outlet), spare, ..Queue::default() }),
        batch_returned: (0..threads).map(|_| Condvar::new()).collect(),
        load_fell: Condvar::new(),
        finished: Condvar::new(),
    });
    // Not scoped: after a bad line the run must end even while a worker waits on a silent pipe.
    let for_workers = Arc::clone(&shared);
    let worker = Mutex::new(worker);
    rayon::spawn_broadcast(move |thread| {
        let worker = lock(&worker).clone();
        for_workers.serve(thread.index(), worker, pace);
    });
    let mut queue = shared.wait(&shared.finished, lock(&shared.queue), |_| true);
    queue.outcome.take().expect("the run has ended")
}

struct Shared {
    intake: Mutex<Intake>,
    queue: Mutex<Queue>,
    /// One for each worker.
    batch_returned: Vec<Condvar>,
    load_fell: Condvar,
    finished: Condvar,
}

struct Intake {
    /// `None` once the input has ended.
    chunker: Option<Chunker>,
    taken: u64,
}

#[derive(Default)]
struct Queue {
    /// `None` while a worker is writing.
    outlet: Option<Outlet>,
    waiting: BTreeMap<u64, Parcel>,
    due: u64,
    /// The weight of the chunks being answered, and the output that waits.
    load: usize,
    /// Workers that wait for the load to fall.
    held_back: usize,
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
    /// Gives `None` once there is nothing left to do.
    fn serve(&self, owner: usize, mut worker: impl Worker, mut pace: Pace) -> Option<()> {
        let mut buffer = Vec::new();
        loop {
            let mut batch = self.spare_batch(owner)?;
            let (turn, read) = self.read(&mut buffer, pace.chunk)?;
            let Ok(len @ 1..) = read else {
                self.hand_in(turn, 0, Parcel::End(read.map(drop)));
                return None;
            };
            let records = &buffer[..len];
            let weight = worker.weight(records);
            self.admit(turn, weight)?;
            batch.clear();
            pace.time(len, || worker.work(records, &mut batch, &mut |batch| self.write_early(turn, batch)));
            self.hand_in(turn, weight, Parcel::Answers { owner, batch });
        }
    }

    /// Waits while the condition holds and the run goes on.
    fn wait<'a>(
        &self,
        signal: &Condvar,
        queue: MutexGuard<'a, Queue>,
        condition: impl Fn(&Queue) -> bool,
    ) -> MutexGuard<'a, Queue> {
        let waited = signal.wait_while(queue, |queue| !queue.ended && condition(queue));
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    fn spare_batch(&self, owner: usize) -> Option<Batch> {
        let is_starved = |queue: &Queue| queue.spare[owner].is_empty();
        let mut queue = self.wait(&self.batch_returned[owner], lock(&self.queue), is_starved);
        if queue.ended { None } else { queue.spare[owner].pop() }
    }

    /// The next turn, and the length of its chunk.
    fn read(&self, buffer: &mut Vec<u8>, bytes: usize) -> Option<(u64, io::Result<usize>)> {
        let mut intake = lock(&self.intake);
        let read = intake.chunker.as_mut()?.next_chunk(buffer, bytes);
        if !matches!(read, Ok(1..)) {
            intake.chunker = None;
        }
        let turn = intake.taken;
        intake.taken += 1;
        Some((turn, read))
    }

    /// Waits until the budget has room for a chunk, or its turn is due.
    fn admit(&self, turn: u64, weight: usize) -> Option<()> {
        let mut queue = lock(&self.queue);
        queue.held_back += 1;
        queue = self.wait(&self.load_fell, queue, |queue| queue.due != turn && queue.load + weight > BUDGET);
        queue.held_back -= 1;
        queue.load += weight;
        (!queue.ended).then_some(())
    }

    /// Waits until a batch is due, and writes the part that is made.
    fn write_early(&self, turn: u64, batch: &mut Batch) -> Option<()> {
        let mut queue = lock(&self.queue);
        queue.held_back += 1;
        queue = self.wait(&self.load_fell, queue, |queue| queue.due != turn);
        queue.held_back -= 1;
        let mut outlet = queue.outlet.take()?;
        drop(queue);
        let written = outlet.write(batch);
        batch.clear_output();
        queue = lock(&self.queue);
        match written {
            Ok(()) => queue.outlet = Some(outlet),
            Err(error) => self.end(&mut queue, Err(error)),
        }
        (!queue.ended).then_some(())
    }

    /// Leaves the parcel, and writes all that are due unless another worker is already at it.
    fn hand_in(&self, turn: u64, weight: usize, parcel: Parcel) {
        let mut queue = lock(&self.queue);
        if let Parcel::Answers { batch, .. } = &parcel {
            queue.load = queue.load - weight + batch.output().len();
        }
        queue.waiting.insert(turn, parcel);
        let Some(mut outlet) = queue.outlet.take() else { return };
        let outcome = loop {
            let due = queue.due;
            let (owner, mut batch) = match queue.waiting.remove(&due) {
                None => return queue.outlet = Some(outlet),
                Some(Parcel::End(end)) => break outlet.finish(end),
                Some(Parcel::Answers { owner, batch }) => (owner, batch),
            };
            drop(queue);
            let delivered = outlet.deliver(&batch);
            let written = batch.output().len();
            if batch.footprint() > LARGEST_SPARE {
                batch = Batch::default();
            }
            queue = lock(&self.queue);
            if delivered.is_err() {
                break delivered;
            }
            queue.due += 1;
            queue.load -= written;
            queue.spare[owner].push(batch);
            if queue.spare[owner].len() == 1 {
                self.batch_returned[owner].notify_one();
            }
            if queue.held_back > 0 {
                self.load_fell.notify_all();
            }
        };
        self.end(&mut queue, outcome.map(|()| outlet));
    }

    fn end(&self, queue: &mut Queue, outcome: Result<Outlet>) {
        queue.ended = true;
        queue.outcome = Some(outcome);
        self.batch_returned.iter().chain([&self.load_fell, &self.finished]).for_each(Condvar::notify_all);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    for _ in 0..SPINS {
        if let Ok(guard) = mutex.try_lock() {
            return guard;
        }
        std::hint::spin_loop();
    }
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
