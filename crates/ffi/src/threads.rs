//! Threads that last for one call.

use knightmoves_base::Pool;

use crate::status::{Failure, KM_LIMIT, KM_OUT_OF_RESOURCES, fail};

const MOST_THREADS: u32 = 1024;

/// A caller's number of threads, where 0 means every core.
pub(crate) struct ThreadCount(Option<usize>);

impl ThreadCount {
    pub(crate) fn new(threads: u32) -> Result<Self, Failure> {
        if threads > MOST_THREADS {
            return Err(fail(KM_LIMIT, format!("a call is limited to {MOST_THREADS} threads")));
        }
        Ok(Self((threads > 0).then_some(threads as usize)))
    }

    /// Runs the work, in a pool of its own if it will use one.
    pub(crate) fn run<T: Send>(self, uses_pool: bool, work: impl FnOnce() -> T + Send) -> Result<T, Failure> {
        if !uses_pool {
            return Ok(work());
        }
        let pool = Pool::new(self.0).map_err(|error| fail(KM_OUT_OF_RESOURCES, error))?;
        Ok(pool.install(work))
    }
}
