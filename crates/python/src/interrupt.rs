//! Long calls, which leave the GIL to others, stop on Ctrl-C, and join their threads.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use knightmoves_base::Pool;
use knightmoves_search::Router;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// As a number of threads.
pub const EVERY_CORE: Option<usize> = None;
pub const ONE_THREAD: Option<usize> = Some(1);
const SIGNAL_CHECKS: Duration = Duration::from_millis(50);
/// How long Ctrl-C waits for work to stop.
const TIME_TO_STOP: Duration = Duration::from_secs(1);

/// What the libraries' long work is cancelled by.
pub type Flag = Arc<AtomicBool>;

/// [`run`] for a question to a router.
pub fn search<T: Send + 'static>(
    py: Python<'_>,
    threads: Option<usize>,
    router: &Router,
    question: impl FnOnce(&Router) -> T + Send + 'static,
) -> PyResult<T> {
    let cancelled = Flag::default();
    let router = router.clone().cancelled_by(Arc::clone(&cancelled));
    run(py, threads, &cancelled, move || question(&router))
}

/// Runs work on so many threads, while this one watches for signals. A signal's exception sets the flag.
///
/// The threads are joined, with one exception: work that has not stopped [`TIME_TO_STOP`] after that
/// runs to its end in the background, so that Ctrl-C is never ignored.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    threads: Option<usize>,
    cancelled: &Flag,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let pool = start(threads)?;
    let (sender, receiver) = mpsc::channel();
    pool.spawn(move || {
        let outcome = catch_unwind(AssertUnwindSafe(work));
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
            cancelled.store(true, Ordering::Relaxed);
            if matches!(wait(TIME_TO_STOP), Err(RecvTimeoutError::Timeout)) {
                pool.detach();
                return Err(signal);
            }
            break Err(signal);
        }
    };
    py.detach(|| drop(pool));
    Ok(outcome?.unwrap_or_else(|panic| resume_unwind(panic)))
}

/// Runs work on this thread, which saves starting another. The work calls its argument often, to learn
/// whether a signal has come.
pub fn in_place<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut dyn FnMut() -> ControlFlow<()>) -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        let mut signal = Ok(());
        let mut checked = Instant::now();
        let outcome = work(&mut || {
            if signal.is_ok() && checked.elapsed() > SIGNAL_CHECKS {
                signal = Python::attach(|py| py.check_signals());
                checked = Instant::now();
            }
            if signal.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        signal.map(|()| outcome)
    })
}

/// Lends a pool to work that borrows its data, and so cannot be left behind. The work itself releases
/// the GIL and looks for signals.
pub fn with_pool<T>(py: Python<'_>, work: impl FnOnce(&Pool) -> PyResult<T>) -> PyResult<T> {
    let pool = start(EVERY_CORE)?;
    let outcome = work(&pool);
    py.detach(|| drop(pool));
    outcome
}

fn start(threads: Option<usize>) -> PyResult<Pool> {
    Pool::new(threads).map_err(|error| PyRuntimeError::new_err(error.to_string()))
}
