//! The threads that a run may use.

use std::num::NonZero;
use std::sync::OnceLock;

/// At most so many, or one for each core.
#[derive(Clone, Copy, Debug)]
pub struct Threads(pub Option<u16>);

#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot start the threads: {0}")]
pub struct NoThreads(String);

impl Threads {
    /// Starts rayon's pool, once, and gives its size. Small jobs never call this.
    pub fn start(self) -> Result<usize, NoThreads> {
        static STARTED: OnceLock<Result<usize, NoThreads>> = OnceLock::new();
        let start = || {
            let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
            let threads = self.0.map_or_else(cores, usize::from);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
            let pool = if threads == 1 { pool.use_current_thread() } else { pool };
            pool.build_global().map(|()| threads).map_err(|error| NoThreads(error.to_string()))
        };
        STARTED.get_or_init(start).clone()
    }
}
