//! Long calls, which leave the GIL to others and stop on Ctrl-C.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// As a number of threads.
pub const EVERY_CORE: usize = 0;
const SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// Tells work whether anybody still waits for it.
pub struct Wanted(Arc<AtomicBool>);

impl Wanted {
    pub fn check(&self) -> ControlFlow<()> {
        if self.0.load(Ordering::Relaxed) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// Runs work on so many threads, while this one watches for signals.
///
/// After an exception, work that never checks runs to its end in the background. The pool is the call's
/// own, since a shared one would hang in a forked child.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Wanted) -> T + Send + 'static,
) -> PyResult<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?;
    let is_wanted = Arc::new(AtomicBool::new(true));
    let wanted = Wanted(Arc::clone(&is_wanted));
    let (sender, receiver) = mpsc::channel();
    pool.spawn(move || {
        let outcome = catch_unwind(AssertUnwindSafe(|| work(&wanted)));
        // Nobody listens after an exception.
        _ = sender.send(outcome);
    });
    // What `detach` borrows must be `Sync`, and a receiver is not.
    let receiver = Mutex::new(receiver);
    let wait = || receiver.lock().map_err(|_| RecvTimeoutError::Disconnected)?.recv_timeout(SIGNAL_CHECKS);
    loop {
        match py.detach(wait) {
            Ok(outcome) => return Ok(outcome.unwrap_or_else(|panic| resume_unwind(panic))),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the search ended with no result"));
            }
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| is_wanted.store(false, Ordering::Relaxed))?
            }
        }
    }
}
