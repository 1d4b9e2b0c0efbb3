//! `Board.perft`.

use std::sync::Arc;

use knightmoves_position::{Perft, PerftError, Position, Threads};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::number::Whole;
use crate::{interrupt, value_error};

const MOST_THREADS: i128 = 1024;
const MIB: u64 = 1 << 20;
/// A shallower perft ends before threads could start.
const LEAST_PARALLEL_DEPTH: u32 = 4;

pub fn count(
    py: Python<'_>,
    position: Position,
    depth: Whole,
    threads: Option<Whole>,
    hash_mb: Whole,
) -> PyResult<u128> {
    let threads = threads.map(|threads| threads.0);
    let explain = |error: PerftError| {
        if error == PerftError::OutOfMemory {
            PyMemoryError::new_err(error.to_string())
        } else {
            value_error(error)
        }
    };
    if threads.is_some_and(|threads| !(1..=MOST_THREADS).contains(&threads)) {
        return Err(value_error(format_args!("threads: expected a number from 1 to {MOST_THREADS}")));
    }
    let depth = depth.count("depth")?.try_into().unwrap_or(u32::MAX);
    let bytes = hash_mb.count("hash_mb")?.saturating_mul(MIB).try_into().unwrap_or(usize::MAX);
    let perft = Perft::default().with_hash_table(bytes).map_err(explain)?;
    if depth < LEAST_PARALLEL_DEPTH {
        return perft.count(&position, depth).map_err(explain);
    }
    let perft = Arc::new(perft.with_threads(Threads::Pool));
    let counting = Arc::clone(&perft);
    let threads = threads.map_or(interrupt::EVERY_CORE, |threads| threads as usize);
    interrupt::run_or_cancel(py, threads, move |_| counting.count(&position, depth), || perft.cancel())?
        .map_err(explain)
}
