//! Distances for arrays of square numbers, on a board of up to 8x8.

use knightmoves_search::{Router, Square};
use pyo3::prelude::*;

use crate::{lists, value_error};

const SQUARES: usize = 64;
const PAIRS: usize = SQUARES * SQUARES;
const NO_ROUTE: i8 = -1;
/// Stands for a refused pair until the loop is over, so that the loop has no exit.
const FAULT: i8 = -2;

/// The fewest moves for each pair, or an error that names the first bad one.
pub fn distances(py: Python<'_>, router: &Router, starts: &[i64], targets: &[i64]) -> PyResult<Vec<i8>> {
    let mut moves = Vec::new();
    lists::reserve(&mut moves, starts.len())?;
    py.detach(|| {
        // A table pays once there are more questions than it has answers.
        let tabulated = if starts.len() > PAIRS { PAIRS } else { 0 };
        let table = Vec::from_iter((0..tabulated).map(|pair| answer(router, pair)));
        let look_up = |(&from, &to): (&i64, &i64)| match pair_number(from, to) {
            Some(pair) => table.get(pair).copied().unwrap_or_else(|| answer(router, pair)),
            None => FAULT,
        };
        moves.extend(starts.iter().zip(targets).map(look_up));
    });
    // Unlike a search for the fault, `min` is vectorized.
    if moves.iter().min() != Some(&FAULT) {
        return Ok(moves);
    }
    let index = moves.iter().position(|&moves| moves == FAULT).unwrap_or_default();
    let from = starts[index];
    let to = targets[index];
    let cause = match pair_number(from, to).map(|pair| ask(router, pair)) {
        Some(Err(error)) => error.to_string(),
        _ => "expected squares from 0 to 63".to_owned(),
    };
    Err(value_error(format_args!("pair {index}, from {from} to {to}: {cause}")))
}

/// `None` unless both are squares.
fn pair_number(from: i64, to: i64) -> Option<usize> {
    let are_squares = (from | to).cast_unsigned() < SQUARES as u64;
    are_squares.then(|| from as usize * SQUARES + to as usize)
}

fn ask(router: &Router, pair: usize) -> Result<Option<u64>, knightmoves_search::Error> {
    router.distance(Square::ALL[pair / SQUARES].into(), Square::ALL[pair % SQUARES].into())
}

fn answer(router: &Router, pair: usize) -> i8 {
    match ask(router, pair) {
        Ok(Some(moves)) => moves as i8,
        Ok(None) => NO_ROUTE,
        Err(_) => FAULT,
    }
}
