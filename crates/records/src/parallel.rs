//! The parallel loop: workers each read a chunk, answer it in private, and leave the batch to be delivered in
//! order by whichever of them finds it due.

use std::collections::BTreeMap;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use knightmoves_base::Pool;

use crate::pipeline::Alone;
use crate::{Batch, Chunker, Consumer, Counts, Error, Pace, Worker};

/// Bytes that answers may hold while they are made and wait to be written. The one that is due is always made.
const BUDGET: usize = 64 << 20;
/// A batch that has grown past this gives its memory back once it is written.
const LARGEST_SPARE: usize = 4 << 20;
/// Batches for all workers together, so that a few of them keep the writer busy while one wakes.
const FEWEST_BATCHES: usize = 8;
/// Tries at a lock before sleeping on it. The locks are held for microseconds, and a sleep costs far more.
const SPINS: usize = 1000;

type Outcome<T, C> = Result<(C, Counts), <C as Consumer<T>>::Error>;

/// A run on its threads. Dropping it ends the run, and waits for them.
pub(crate) struct Running<T, C: Consumer<T>> {
    shared: Arc<Shared<T, C>>,
    pool: Option<Pool>,
}

pub(crate) fn start<W: Worker, C: Consumer<W::Item>>(
    alone: Alone<W>,
    consumer: C,
) -> Result<Running<W::Item, C>, Error> {
    let Alone { chunker, worker, pace, threads, counts, .. } = alone;
    let pool = Pool::new(threads)?;
    let threads = pool.current_num_threads();
    let backlog = pace.backlog.max(FEWEST_BATCHES / threads);
    let queue = Queue {
        consumer: Some(consumer),
        counts,
        waiting: BTreeMap::new(),
        due: 0,
        load: 0,
        held_back: 0,
        spare: (0..threads).map(|_| (0..backlog).map(|_| Batch::default()).collect()).collect(),
        ended: false,
        outcome: None,
    };
    let shared = Arc::new(Shared {
        name: chunker.source.place(),
        unit: chunker.source.unit(),
        intake: Mutex::new(Intake { chunker: Some(chunker), taken: 0 }),
        queue: Mutex::new(queue),
        batch_returned: (0..threads).map(|_| Condvar::new()).collect(),
        load_fell: Condvar::new(),
        finished: Condvar::new(),
    });
    let for_workers = Arc::clone(&shared);
    let worker = Mutex::new(worker);
    pool.spawn_broadcast(move |thread| {
        let worker = lock(&worker).clone();
        let serve = || for_workers.serve(thread.index(), worker, pace);
        // A worker may run its caller's code, whose panic is the caller's to see.
        if let Err(panic) = catch_unwind(AssertUnwindSafe(serve)) {
            for_workers.end(&mut lock(&for_workers.queue), Some(Err(panic)));
        }
    });
    Ok(Running { shared, pool: Some(pool) })
}

impl<T, C: Consumer<T>> Running<T, C> {
    /// Waits for the end of the run, once.
    pub(crate) fn wait(&self) -> Outcome<T, C> {
        let shared = &self.shared;
        let outcome = shared.wait(&shared.finished, lock(&shared.queue), |_| true).outcome.take();
        outcome.expect("the run has ended").unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// Ends the run, and does not wait for its threads.
    pub(crate) fn detach(mut self) {
        self.pool.take().into_iter().for_each(Pool::detach);
    }
}

impl<T, C: Consumer<T>> Drop for Running<T, C> {
    fn drop(&mut self) {
        self.shared.end(&mut lock(&self.shared.queue), None);
    }
}

struct Shared<T, C: Consumer<T>> {
    /// Of the source.
    name: String,
    unit: &'static str,
    intake: Mutex<Intake>,
    queue: Mutex<Queue<T, C>>,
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

struct Queue<T, C: Consumer<T>> {
    /// `None` while a worker is delivering to it, and after the end.
    consumer: Option<C>,
    counts: Counts,
    waiting: BTreeMap<u64, Parcel<T>>,
    due: u64,
    /// The weight of the chunks being answered, and the output that waits.
    load: usize,
    /// Workers that wait for the load to fall, or for their turn.
    held_back: usize,
    /// For each worker. Batches go back to their owner, in whose cache they are.
    spare: Vec<Vec<Batch<T>>>,
    ended: bool,
    outcome: Option<std::thread::Result<Outcome<T, C>>>,
}

enum Parcel<T> {
    Answers { owner: usize, batch: Batch<T> },
    End(io::Result<()>),
}

impl<T, C: Consumer<T>> Shared<T, C> {
    /// Gives `None` once there is nothing left to do.
    fn serve(&self, owner: usize, mut worker: impl Worker<Item = T>, mut pace: Pace) -> Option<()> {
        let mut buffer = Vec::new();
        loop {
            let mut batch = self.spare_batch(owner)?;
            batch.clear();
            let (turn, read) = self.read(&mut buffer, pace.chunk, &mut batch)?;
            let Ok(len @ 1..) = read else {
                self.hand_in(turn, 0, Parcel::End(read.map(drop)));
                return None;
            };
            let records = &buffer[..len];
            let weight = worker.weight(records);
            self.admit(turn, weight)?;
            pace.time(len, || worker.work(records, &mut batch, &mut |batch| self.deliver_early(turn, batch)));
            self.hand_in(turn, weight, Parcel::Answers { owner, batch });
        }
    }

    /// Waits while the condition holds and the run goes on.
    fn wait<'a>(
        &self,
        signal: &Condvar,
        queue: MutexGuard<'a, Queue<T, C>>,
        condition: impl Fn(&Queue<T, C>) -> bool,
    ) -> MutexGuard<'a, Queue<T, C>> {
        let waited = signal.wait_while(queue, |queue| !queue.ended && condition(queue));
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until a turn is due, or the queue has room; `None` if the run has ended.
    fn hold_back(&self, turn: u64, has_room: impl Fn(usize) -> bool) -> Option<MutexGuard<'_, Queue<T, C>>> {
        let mut queue = lock(&self.queue);
        queue.held_back += 1;
        queue = self.wait(&self.load_fell, queue, |queue| queue.due != turn && !has_room(queue.load));
        queue.held_back -= 1;
        (!queue.ended).then_some(queue)
    }

    fn spare_batch(&self, owner: usize) -> Option<Batch<T>> {
        let is_starved = |queue: &Queue<T, C>| queue.spare[owner].is_empty();
        let mut queue = self.wait(&self.batch_returned[owner], lock(&self.queue), is_starved);
        if queue.ended { None } else { queue.spare[owner].pop() }
    }

    /// The next turn, and the length of its chunk.
    fn read(
        &self,
        buffer: &mut Vec<u8>,
        bytes: usize,
        batch: &mut Batch<T>,
    ) -> Option<(u64, io::Result<usize>)> {
        let mut intake = lock(&self.intake);
        let chunker = intake.chunker.as_mut()?;
        let read = chunker.next_chunk(buffer, bytes);
        batch.passed = chunker.passed();
        if !matches!(read, Ok(1..)) {
            intake.chunker = None;
        }
        let turn = intake.taken;
        intake.taken += 1;
        Some((turn, read))
    }

    /// Waits until the budget has room for a chunk, or its turn is due.
    fn admit(&self, turn: u64, weight: usize) -> Option<()> {
        self.hold_back(turn, |load| load + weight <= BUDGET).map(|mut queue| queue.load += weight)
    }

    /// Waits until a batch is due, and delivers the part that is made.
    fn deliver_early(&self, turn: u64, batch: &mut Batch<T>) -> Option<()> {
        let queue = self.deliver(self.hold_back(turn, |_| false)?, batch);
        batch.clear_output();
        queue.map(drop)
    }

    /// Lets go of the queue while the consumer takes a batch; `None` if the run has ended.
    fn deliver<'a>(
        &'a self,
        mut queue: MutexGuard<'a, Queue<T, C>>,
        batch: &mut Batch<T>,
    ) -> Option<MutexGuard<'a, Queue<T, C>>> {
        let mut consumer = queue.consumer.take()?;
        let before = queue.counts;
        drop(queue);
        let taken = consumer.take(batch, before);
        let mut queue = lock(&self.queue);
        if let Err(error) = taken {
            self.end(&mut queue, Some(Ok(Err(error))));
        }
        queue.consumer = (!queue.ended).then_some(consumer);
        (!queue.ended).then_some(queue)
    }

    /// Leaves the parcel, and delivers all that are due unless another worker is already at it.
    fn hand_in(&self, turn: u64, weight: usize, parcel: Parcel<T>) -> Option<()> {
        let mut queue = lock(&self.queue);
        if let Parcel::Answers { batch, .. } = &parcel {
            queue.load = queue.load - weight + batch.size();
        }
        queue.waiting.insert(turn, parcel);
        queue.consumer.as_ref()?;
        loop {
            let due = queue.due;
            let (owner, mut batch) = match queue.waiting.remove(&due)? {
                Parcel::Answers { owner, batch } => (owner, batch),
                Parcel::End(end) => return self.finish(&mut queue, end),
            };
            let size = batch.size();
            queue = self.deliver(queue, &mut batch)?;
            queue.counts.add(&batch);
            if batch.is_final {
                return self.finish(&mut queue, Ok(()));
            }
            queue.due += 1;
            queue.load -= size;
            queue.spare[owner].push(if batch.footprint() > LARGEST_SPARE { Batch::default() } else { batch });
            if queue.spare[owner].len() == 1 {
                self.batch_returned[owner].notify_one();
            }
            if queue.held_back > 0 {
                self.load_fell.notify_all();
            }
        }
    }

    /// Ends the run with all that was due delivered. It gives `None`.
    fn finish(&self, queue: &mut Queue<T, C>, end: io::Result<()>) -> Option<()> {
        let counts = queue.counts;
        let consumer = queue.consumer.take()?;
        let end = end.map_err(|error| Error::reading(&self.name, self.unit, counts.lines, error));
        self.end(queue, Some(Ok(end.map(|()| (consumer.finished(), counts)).map_err(Into::into))));
        None
    }

    /// Only the first end counts.
    fn end(&self, queue: &mut Queue<T, C>, outcome: Option<std::thread::Result<Outcome<T, C>>>) {
        if !std::mem::replace(&mut queue.ended, true) {
            queue.outcome = outcome;
            queue.consumer = None;
        }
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
