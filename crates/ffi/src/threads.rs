//! Threads that last for one call. Rayon's global ones would hang a forked child and outlive `dlclose`.

use std::thread::{self, JoinHandle};

use crate::status::{Failure, KM_LIMIT, KM_OUT_OF_RESOURCES, fail};

const MOST_THREADS: u32 = 1024;

/// A caller's number of threads, where 0 means every core.
pub(crate) struct ThreadCount(usize);

impl ThreadCount {
    pub(crate) fn new(threads: u32) -> Result<Self, Failure> {
        if threads > MOST_THREADS {
            return Err(fail(KM_LIMIT, format!("a call is limited to {MOST_THREADS} threads")));
        }
        Ok(Self(threads as usize))
    }

    /// Runs the work, in a pool of its own if it will use one.
    pub(crate) fn run<T: Send>(self, uses_pool: bool, work: impl FnOnce() -> T + Send) -> Result<T, Failure> {
        if !uses_pool {
            return Ok(work());
        }
        // Dropped after the pool, whose end is what tells the threads to stop.
        let mut workers = Workers(Vec::new());
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.0)
            .spawn_handler(|worker| {
                workers.0.push(thread::Builder::new().spawn(|| worker.run())?);
                Ok(())
            })
            .build()
            .map_err(|error| fail(KM_OUT_OF_RESOURCES, error))?;
        Ok(pool.install(work))
    }
}

/// Joins its threads when it is dropped. A scope would only wait for their closures, and leave them running
/// their destructors.
struct Workers(Vec<JoinHandle<()>>);

impl Drop for Workers {
    fn drop(&mut self) {
        for worker in self.0.drain(..) {
            // A panic in the work reaches the caller through the pool.
            let _ = worker.join();
        }
    }
}

#[test]
fn threads_have_ended_when_a_call_returns_or_panics() {
    use std::sync::atomic::{AtomicU32, Ordering};

    const THREADS: u32 = 3;
    static ENDED: AtomicU32 = AtomicU32::new(0);
    struct SlowToEnd;
    impl Drop for SlowToEnd {
        fn drop(&mut self) {
            thread::sleep(std::time::Duration::from_millis(50));
            ENDED.fetch_add(1, Ordering::SeqCst);
        }
    }
    thread_local!(static LOCAL: SlowToEnd = const { SlowToEnd });

    for panics in [false, true] {
        let work = || {
            rayon::broadcast(|_| LOCAL.with(|_| ()));
            assert!(!panics, "on purpose");
        };
        let status = crate::status::guard(|| ThreadCount::new(THREADS)?.run(true, work));
        assert_eq!(status != crate::status::KM_OK, panics);
        assert_eq!(ENDED.swap(0, Ordering::SeqCst), THREADS);
    }
}
