//! The threads that a run may use.

use std::sync::OnceLock;

use knightmoves_base::Pool;

/// At most so many, or one for each core.
#[derive(Clone, Copy, Debug)]
pub struct Threads(pub Option<u16>);

#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot start the threads: {0}")]
pub struct NoThreads(String);

impl Threads {
    pub fn most(self) -> Option<usize> {
        self.0.map(usize::from)
    }

    /// Starts the pool that searches and perft share their work on, once, and gives its size. It lasts as long as
    /// the process, so it is rayon's global one. Small jobs never call this.
    pub fn start(self) -> Result<usize, NoThreads> {
        static STARTED: OnceLock<Result<usize, NoThreads>> = OnceLock::new();
        let start = || {
            let threads = Pool::size(self.most());
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
            let pool = if threads == 1 { pool.use_current_thread() } else { pool };
            pool.build_global().map(|()| threads).map_err(|error| NoThreads(error.to_string()))
        };
        STARTED.get_or_init(start).clone()
    }
}
