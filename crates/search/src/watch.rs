//! The account of a search's work. It stops the search when asked to, and tells what a method has cost.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::{Error, memory};

/// About a millisecond. The unit of work is one visit to a tile.
const WORK_BETWEEN_LOOKS: u64 = 1 << 16;
const WAIT_BETWEEN_LOOKS: Duration = Duration::from_millis(5);
/// Where there are none, rayon is left out of the program.
const HAS_THREADS: bool = cfg!(any(not(target_family = "wasm"), target_feature = "atomics"));

pub(crate) struct Watch<'a> {
    goes_on: &'a mut dyn FnMut() -> bool,
    spent: u64,
    next_look: u64,
    /// See [`Watch::within`].
    limit: u64,
    is_stopped: bool,
}

impl<'a> Watch<'a> {
    /// Work goes on until the function first says no.
    pub(crate) fn new(goes_on: &'a mut dyn FnMut() -> bool) -> Self {
        Self { goes_on, spent: 0, next_look: WORK_BETWEEN_LOOKS, limit: u64::MAX, is_stopped: false }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    /// Notes some work. The error is [`Error::Cancelled`].
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Error> {
        self.spent += work as u64;
        if self.spent < self.next_look { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Error> {
        self.is_stopped = self.is_stopped || !(self.goes_on)();
        if self.is_stopped || self.spent >= self.limit {
            return Err(Error::Cancelled);
        }
        self.next_look = self.limit.min(self.spent + WORK_BETWEEN_LOOKS);
        Ok(())
    }

    /// The outcome of an attempt; `None` if it was given up for costing more than the budget.
    pub(crate) fn within<T>(
        &mut self,
        budget: u64,
        attempt: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.limit = self.spent.saturating_add(budget);
        self.next_look = self.next_look.min(self.limit);
        let outcome = attempt(self);
        self.limit = u64::MAX;
        match outcome {
            Err(Error::Cancelled) if !self.is_stopped => Ok(None),
            _ => outcome.map(Some),
        }
    }

    /// Does the jobs on this thread and rayon's. This one keeps looking, since its function cannot leave it.
    pub(crate) fn each<T: Send + Sync>(
        &mut self,
        jobs: usize,
        work: impl Fn(usize, &mut Watch) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let outcomes = memory::collect((0..jobs).map(|_| OnceLock::new()))?;
        let next_job = AtomicUsize::new(0);
        let is_stopped = AtomicBool::new(false);
        let take_jobs = |goes_on: &mut dyn FnMut() -> bool| {
            let mut watch = Watch::new(goes_on);
            let job = || Some(next_job.fetch_add(1, Relaxed)).filter(|&job| job < jobs);
            for job in std::iter::from_fn(job) {
                _ = outcomes[job].set(work(job, &mut watch));
            }
        };
        let mut lead = || {
            let goes_on = self.look().is_ok();
            is_stopped.store(!goes_on, Relaxed);
            goes_on
        };
        let threads = if HAS_THREADS && jobs > 1 { rayon::current_num_threads().min(jobs) } else { 1 };
        if threads == 1 {
            take_jobs(&mut lead);
        } else {
            rayon::in_place_scope(|scope| {
                // Nothing is sent. The channel closes when the last helper ends.
                let (at_work, helpers) = mpsc::sync_channel::<()>(0);
                for at_work in std::iter::repeat_n(at_work, threads - 1) {
                    scope.spawn(|_| {
                        take_jobs(&mut || !is_stopped.load(Relaxed));
                        drop(at_work);
                    });
                }
                take_jobs(&mut lead);
                // In a busy pool, a helper that nobody took is still in this thread's queue.
                while rayon::yield_local() == Some(rayon::Yield::Executed) {}
                while helpers.recv_timeout(WAIT_BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                    lead();
                }
            });
        }
        memory::collect(outcomes.into_iter().filter_map(OnceLock::into_inner))
    }
}
