//! Threads that last for one job. Rayon's global ones would hang a forked child, and outlive a library that is
//! unloaded.

use std::fmt;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

/// How long the system may take to strike a joined thread from its list.
const TIME_TO_VANISH: Duration = Duration::from_millis(100);

/// A pool of rayon whose threads have ended by the time that it is dropped.
///
/// ```
/// let pool = knightmoves_base::Pool::new(Some(2))?;
/// assert_eq!(pool.install(rayon::current_num_threads), 2);
/// # Ok::<(), knightmoves_base::NoThreads>(())
/// ```
#[derive(Debug)]
pub struct Pool {
    // Fields are dropped in order, and the end of the pool is what tells its threads to stop.
    pool: ThreadPool,
    threads: Threads,
}

/// The system refused a thread.
#[derive(Clone, Debug)]
pub struct NoThreads(String);

impl fmt::Display for NoThreads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot start the threads: {}", self.0)
    }
}

impl std::error::Error for NoThreads {}

impl Pool {
    /// Starts so many threads, or one for each core.
    ///
    /// # Errors
    ///
    /// If the system refuses one.
    pub fn new(size: Option<usize>) -> Result<Self, NoThreads> {
        let mut threads = Threads(Vec::new());
        let spawn = |worker: ThreadBuilder| {
            threads.0.push(thread::Builder::new().spawn(|| {
                worker.run();
                own_listing()
            })?);
            Ok(())
        };
        let pool = ThreadPoolBuilder::new().num_threads(Self::size(size)).spawn_handler(spawn).build();
        Ok(Self { pool: pool.map_err(|error| NoThreads(error.to_string()))?, threads })
    }

    /// The number of threads that [`Pool::new`] would start.
    pub fn size(size: Option<usize>) -> usize {
        size.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from)).max(1)
    }

    /// Does not wait for the threads, which end when their work does.
    pub fn detach(mut self) {
        self.threads.0.clear();
    }
}

impl Deref for Pool {
    type Target = ThreadPool;

    fn deref(&self) -> &ThreadPool {
        &self.pool
    }
}

/// Each ends by telling where the system lists it. A scope would only wait for their closures, and leave them
/// running their destructors.
#[derive(Debug)]
struct Threads(Vec<JoinHandle<Option<PathBuf>>>);

impl Drop for Threads {
    fn drop(&mut self) {
        let listings = Vec::from_iter(self.0.drain(..).filter_map(|thread| thread.join().ok().flatten()));
        // Linux counts a thread for a moment after it is joined, and Python's `os.fork` warns by that count.
        let joined = Instant::now();
        while listings.iter().any(|listing| listing.exists()) && joined.elapsed() < TIME_TO_VANISH {
            thread::yield_now();
        }
    }
}

fn own_listing() -> Option<PathBuf> {
    let link = cfg!(target_os = "linux").then_some(Path::new("/proc/thread-self"))?;
    Some(link.parent()?.join(link.read_link().ok()?))
}

#[test]
fn threads_have_ended_when_the_pool_is_dropped_even_by_a_panic() {
    use std::sync::atomic::{AtomicUsize, Ordering};

    const THREADS: usize = 3;
    static ENDED: AtomicUsize = AtomicUsize::new(0);
    struct SlowToEnd;
    impl Drop for SlowToEnd {
        fn drop(&mut self) {
            thread::sleep(Duration::from_millis(50));
            ENDED.fetch_add(1, Ordering::SeqCst);
        }
    }
    thread_local!(static LOCAL: SlowToEnd = const { SlowToEnd });

    for panics in [false, true] {
        let work = || {
            rayon::broadcast(|_| LOCAL.with(|_| ()));
            assert!(!panics, "on purpose");
        };
        let outcome = std::panic::catch_unwind(|| Pool::new(Some(THREADS)).unwrap().install(work));
        assert_eq!(outcome.is_err(), panics);
        assert_eq!(ENDED.swap(0, Ordering::SeqCst), THREADS);
    }
}
