//! Long calls, which leave the GIL to others, stop on Ctrl-C, and join their threads.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use knightmoves_search::Router;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

/// As a number of threads.
pub const EVERY_CORE: usize = 0;
const SIGNAL_CHECKS: Duration = Duration::from_millis(50);
/// How long Ctrl-C waits for work to stop.
const TIME_TO_STOP: Duration = Duration::from_secs(1);
/// How long the system may take to strike a joined thread from its list.
const TIME_TO_VANISH: Duration = Duration::from_millis(100);

/// Tells work whether anybody still waits for it.
pub struct Wanted {
    is_abandoned: Arc<AtomicBool>,
}

impl Wanted {
    pub fn check(&self) -> ControlFlow<()> {
        if self.is_abandoned.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// Runs work on so many threads, while this one watches for signals.
///
/// The threads are joined, with one exception: work that has not stopped [`TIME_TO_STOP`] after a
/// signal's exception runs to its end in the background, so that Ctrl-C is never ignored.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Wanted) -> T + Send + 'static,
) -> PyResult<T> {
    run_or_cancel(py, threads, work, || ())
}

/// [`run`] for searches, which stop by themselves.
pub fn search<T: Send + 'static>(
    py: Python<'_>,
    threads: usize,
    router: &Router,
    question: impl FnOnce(&Router) -> T + Send + 'static,
) -> PyResult<T> {
    let router = router.clone();
    run(py, threads, |wanted| question(&router.cancelled_by(Arc::clone(&wanted.is_abandoned))))
}

/// [`run`] for work that is stopped by a call to `cancel` rather than by asking [`Wanted`].
pub fn run_or_cancel<T: Send + 'static>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Wanted) -> T + Send + 'static,
    cancel: impl FnOnce(),
) -> PyResult<T> {
    let crew = Crew::start(threads)?;
    let is_abandoned = Arc::new(AtomicBool::new(false));
    let wanted = Wanted { is_abandoned: Arc::clone(&is_abandoned) };
    let (sender, receiver) = mpsc::channel();
    crew.pool.spawn(move || {
        let outcome = catch_unwind(AssertUnwindSafe(|| work(&wanted)));
        // Nobody listens to work that was left behind.
        _ = sender.send(outcome);
    });
    // What `detach` borrows must be `Sync`, and a receiver is not.
    let receiver = Mutex::new(receiver);
    let wait =
        |time| py.detach(|| receiver.lock().or(Err(RecvTimeoutError::Disconnected))?.recv_timeout(time));
    let outcome = loop {
        match wait(SIGNAL_CHECKS) {
            Ok(outcome) => break Ok(outcome),
            Err(RecvTimeoutError::Disconnected) => {
                break Err(PyRuntimeError::new_err("the search ended with no result"));
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Err(signal) = py.check_signals() {
            is_abandoned.store(true, Ordering::Relaxed);
            cancel();
            if matches!(wait(TIME_TO_STOP), Err(RecvTimeoutError::Timeout)) {
                return Err(signal);
            }
            break Err(signal);
        }
    };
    py.detach(|| crew.join());
    Ok(outcome?.unwrap_or_else(|panic| resume_unwind(panic)))
}

/// Lends a pool to work that borrows its data, and so cannot be left behind. The work itself releases
/// the GIL and looks for signals.
pub fn with_pool<T>(py: Python<'_>, work: impl FnOnce(&ThreadPool) -> PyResult<T>) -> PyResult<T> {
    let crew = Crew::start(EVERY_CORE)?;
    let outcome = work(&crew.pool);
    py.detach(|| crew.join());
    outcome
}

/// A thread, which ends by telling where the system lists it.
type Worker = JoinHandle<Option<PathBuf>>;

/// The threads of one call. A shared pool would hang in a forked child.
struct Crew {
    pool: ThreadPool,
    workers: Vec<Worker>,
}

impl Crew {
    fn start(threads: usize) -> PyResult<Self> {
        let mut workers = Vec::new();
        let spawn = |worker: ThreadBuilder| {
            workers.push(thread::Builder::new().spawn(|| {
                worker.run();
                own_listing()
            })?);
            Ok(())
        };
        match ThreadPoolBuilder::new().num_threads(threads).spawn_handler(spawn).build() {
            Ok(pool) => Ok(Self { pool, workers }),
            Err(error) => {
                join_all(workers);
                Err(PyRuntimeError::new_err(format!("cannot start threads: {error}")))
            }
        }
    }

    fn join(self) {
        // This tells the threads to end, but does not wait for them.
        drop(self.pool);
        join_all(self.workers);
    }
}

fn own_listing() -> Option<PathBuf> {
    let link = cfg!(target_os = "linux").then_some(Path::new("/proc/thread-self"))?;
    Some(link.parent()?.join(link.read_link().ok()?))
}

fn join_all(workers: Vec<Worker>) {
    let listings = Vec::from_iter(workers.into_iter().filter_map(|worker| worker.join().ok().flatten()));
    // Linux counts a thread for a moment after it is joined, and `os.fork` warns by that count.
    let joined = Instant::now();
    for listing in listings {
        while listing.exists() && joined.elapsed() < TIME_TO_VANISH {
            thread::yield_now();
        }
    }
}
