//! How work is cut up, which depends on what a record costs.

use std::time::{Duration, Instant};

/// With its batch of sentences, this fits in a 1 MiB L2 cache.
const QUICK_CHUNK: usize = 72 << 10;
/// A chunk that takes this long repays its handling many times, and still leaves no thread idle for long.
const FAIR_SHARE: Duration = Duration::from_millis(5);

/// The size of chunks, and when threads start.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Bytes in the next chunk; 0 for one record.
    pub(crate) chunk: usize,
    /// Bytes that the calling thread answers alone, so that small inputs start no threads.
    pub(crate) alone: usize,
    /// Batches that a worker may have waiting for their turn.
    pub(crate) backlog: usize,
    /// Whether the size of chunks follows the time that they take.
    pub(crate) adapts: bool,
}

impl Pace {
    /// For records that take nanoseconds.
    pub const QUICK: Self = Self { chunk: QUICK_CHUNK, alone: 128 << 10, backlog: 2, adapts: false };
    /// For records that may each take long, or give much output.
    pub const SLOW: Self = Self { chunk: 0, alone: 0, backlog: 16, adapts: false };
    /// For records whose cost only shows in answering them.
    pub const UNEVEN: Self = Self { chunk: 0, alone: 0, backlog: 4, adapts: true };
    /// For a worker that wants many records at once, and spreads them over the threads itself.
    pub const POOLED: Self = Self { chunk: 1 << 20, alone: usize::MAX, backlog: 1, adapts: false };
    /// For one worker that sees every record in turn.
    pub const SERIAL: Self = Self { chunk: 0, alone: usize::MAX, backlog: 1, adapts: false };

    /// Does the work on a chunk of `len` bytes, and learns from it.
    #[inline]
    pub(crate) fn time(&mut self, len: usize, work: impl FnOnce()) {
        let start = self.adapts.then(Instant::now);
        work();
        if let Some(start) = start {
            let growth = FAIR_SHARE.div_duration_f64(start.elapsed()).min(2.0);
            self.chunk = QUICK_CHUNK.min((len as f64 * growth) as usize);
        }
    }
}
