//! Perft: counts, statistics and parts.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use knightmoves_position::{Perft, PerftError, PerftParts, Position, Reuse, Threads};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use super::{BoardCore, state};
use crate::interrupt::Flag;
use crate::number::Whole;
use crate::{interrupt, value_error};

const MOST_THREADS: i128 = 1024;
const MIB: u64 = 1 << 20;
/// A shallower perft ends before threads could start.
const LEAST_PARALLEL_DEPTH: u32 = 4;

/// A way to count a position to a depth.
#[pyclass(frozen, module = "knightmoves._native")]
#[derive(Debug)]
pub struct Counter {
    position: Position,
    depth: u32,
    perft: Arc<Perft>,
    /// `None` for every core.
    threads: Option<usize>,
    cancelled: Flag,
}

#[pymethods]
impl Counter {
    #[new]
    fn new(
        board: PyRef<'_, BoardCore>,
        depth: Whole,
        threads: Option<Whole>,
        hash_mb: Whole,
        reuse: bool,
    ) -> PyResult<Self> {
        let threads = threads.map(|threads| threads.0);
        if threads.is_some_and(|threads| !(1..=MOST_THREADS).contains(&threads)) {
            return Err(value_error(format_args!("threads: expected a number from 1 to {MOST_THREADS}")));
        }
        let depth = depth.count("depth")?.try_into().unwrap_or(u32::MAX);
        let bytes = hash_mb.count("hash_mb")?.saturating_mul(MIB).try_into().unwrap_or(usize::MAX);
        let cancelled = Flag::default();
        let perft = Perft::default()
            .cancelled_by(Arc::clone(&cancelled))
            .with_threads(if depth < LEAST_PARALLEL_DEPTH { Threads::Caller } else { Threads::Pool })
            .with_reuse(if reuse { Reuse::Siblings } else { Reuse::Never })
            .with_hash_table(bytes)
            .map_err(explain)?;
        let threads = threads.map(|threads| threads as usize);
        Ok(Self { position: *state(&board).position()?, depth, perft: Arc::new(perft), threads, cancelled })
    }

    fn count(&self, py: Python<'_>) -> PyResult<u128> {
        let Self { position, depth, .. } = *self;
        self.run(py, move |perft| perft.count(&position, depth))
    }

    /// Each move in UCI, with the count below it.
    fn divide(&self, py: Python<'_>) -> PyResult<Vec<(String, u128)>> {
        let Self { position, depth, .. } = *self;
        let branches = self.run(py, move |perft| perft.divide(&position, depth))?;
        Ok(branches.into_iter().map(|(first, nodes)| (position.uci(first).to_string(), nodes)).collect())
    }

    fn stats(&self, py: Python<'_>) -> PyResult<Vec<(&'static str, u128)>> {
        let Self { position, depth, .. } = *self;
        Ok(self.run(py, move |perft| perft.stats(&position, depth))?.named().collect())
    }

    fn split(&self, py: Python<'_>) -> PyResult<Parts> {
        let parts = py.detach(|| PerftParts::new(&self.position, self.depth)).map_err(explain)?;
        Ok(Parts(Arc::new(Mutex::new(parts))))
    }

    /// The record of a part that [`Parts::shard`] has given.
    fn count_part(&self, py: Python<'_>, parts: &Parts, part: usize) -> PyResult<String> {
        let parts = parts.clone();
        self.run(py, move |perft| parts.lock().count(part, perft))
    }
}

impl Counter {
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Perft) -> Result<T, PerftError> + Send + 'static,
    ) -> PyResult<T> {
        if self.depth < LEAST_PARALLEL_DEPTH {
            return work(&self.perft).map_err(explain);
        }
        let perft = Arc::clone(&self.perft);
        interrupt::run(py, self.threads, &self.cancelled, move || work(&perft))?.map_err(explain)
    }
}

/// The parts of a count, with those that are known.
#[pyclass(frozen, module = "knightmoves._native")]
#[derive(Clone, Debug)]
pub struct Parts(Arc<Mutex<PerftParts>>);

impl Parts {
    fn lock(&self) -> MutexGuard<'_, PerftParts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Parts {
    /// A worker's parts, each with whether it is known.
    fn shard(&self, nth: Whole, workers: Whole) -> PyResult<Vec<(usize, bool)>> {
        let [nth, workers] = [nth, workers].map(|number| usize::try_from(number.0).unwrap_or(0));
        let parts = self.lock();
        Ok(parts
            .shard(nth, workers)
            .map_err(explain)?
            .map(|part| (part, parts.nodes(part).is_some()))
            .collect())
    }

    /// The record of each part that is known.
    fn records(&self) -> PyResult<Vec<String>> {
        let mut parts = self.lock();
        let known = Vec::from_iter((0..parts.len()).filter(|&part| parts.nodes(part).is_some()));
        known.into_iter().map(|part| parts.count(part, &Perft::default()).map_err(explain)).collect()
    }

    /// Whether the line is believed.
    fn restore(&self, line: &[u8]) -> bool {
        self.lock().restore(line).is_ok()
    }

    fn total(&self) -> PyResult<Option<u128>> {
        self.lock().total().map_err(explain)
    }
}

fn explain(error: PerftError) -> PyErr {
    match error {
        PerftError::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        _ => value_error(error),
    }
}
