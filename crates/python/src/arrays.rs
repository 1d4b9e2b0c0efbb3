//! Distances for arrays of square numbers or of coordinates.

use knightmoves_search::{Error, Numbering, ParsePointError, Point, Router, Square};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::{interrupt, lists, out_of_memory, value_error};

const SQUARES: usize = 64;
const PAIRS: usize = SQUARES * SQUARES;
const NO_ROUTE: i8 = -1;
/// Stands for a refused pair until the loop is over, so that the loop has no exit.
const FAULT: i8 = -2;
/// Pairs that one thread answers by formula at a time. So few are not worth starting threads for.
const PAIRS_PER_TASK: usize = 1 << 15;
/// Pairs that are answered by formula between two looks for a signal.
const PAIRS_AT_ONCE: usize = 1 << 22;

type Pair = (Point, Point);

/// Where each pair stood in the user's arrays, if masked ones have been taken out.
#[derive(Clone, Copy, Debug)]
pub struct Places<'a>(pub Option<&'a [i64]>);

impl Places<'_> {
    fn of(self, index: usize) -> i64 {
        self.0.and_then(|places| places.get(index).copied()).unwrap_or(index as i64)
    }
}

/// The fewest moves for each pair of square numbers, or an error that names the first bad one.
pub fn by_number(
    py: Python<'_>,
    router: &Router,
    starts: &[i64],
    targets: &[i64],
    places: Places<'_>,
) -> PyResult<Vec<i8>> {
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
    Err(value_error(format_args!("pair {}, from {from} to {to}: {cause}", places.of(index))))
}

/// `None` unless both are squares.
fn pair_number(from: i64, to: i64) -> Option<usize> {
    let are_squares = (from | to).cast_unsigned() < SQUARES as u64;
    are_squares.then(|| from as usize * SQUARES + to as usize)
}

fn ask(router: &Router, pair: usize) -> Result<Option<u64>, Error> {
    router.distance(Square::ALL[pair / SQUARES].into(), Square::ALL[pair % SQUARES].into())
}

fn answer(router: &Router, pair: usize) -> i8 {
    match ask(router, pair) {
        Ok(Some(moves)) => moves as i8,
        Ok(None) => NO_ROUTE,
        Err(_) => FAULT,
    }
}

/// Pairs of squares as numeric coordinates.
#[derive(Debug)]
pub struct Coordinates<'a> {
    pub starts: &'a [[i64; 2]],
    pub targets: &'a [[i64; 2]],
    pub numbering: Numbering,
    pub places: Places<'a>,
}

impl Coordinates<'_> {
    /// The fewest moves for each pair, or an error that names the first bad one.
    pub fn distances(&self, py: Python<'_>, router: &Router) -> PyResult<Vec<i64>> {
        let moves =
            if router.shares_searches() { self.search(py, router)? } else { self.compute(py, router)? };
        match py.detach(|| moves.iter().position(|&moves| moves == i64::from(FAULT))) {
            Some(index) => Err(self.refusal(router, index)),
            None => Ok(moves),
        }
    }

    fn pair(&self, index: usize) -> Result<Pair, ParsePointError> {
        let point = |[x, y]: [i64; 2]| self.numbering.point(x, y);
        Ok((point(self.starts[index])?, point(self.targets[index])?))
    }

    fn refusal(&self, router: &Router, index: usize) -> PyErr {
        let cause = match self.pair(index).map(|(from, to)| router.distance(from, to)) {
            Err(error) => error.to_string(),
            Ok(Err(Error::OutOfMemory)) => return out_of_memory(),
            Ok(Err(error)) => error.display(self.numbering.notation()).to_string(),
            Ok(Ok(_)) => "the array was changed during the call".to_owned(),
        };
        let [from, to] = [self.starts[index], self.targets[index]].map(|[x, y]| format!("({x}, {y})"));
        value_error(format_args!("pair {}, from {from} to {to}: {cause}", self.places.of(index)))
    }

    /// For a board on which each answer takes nanoseconds.
    fn compute(&self, py: Python<'_>, router: &Router) -> PyResult<Vec<i64>> {
        let count = self.starts.len();
        let answer = |index| match self.pair(index).map(|(from, to)| router.distance(from, to)) {
            Ok(Ok(moves)) => as_number(moves),
            _ => FAULT.into(),
        };
        let mut moves = Vec::new();
        lists::reserve(&mut moves, count)?;
        if count <= PAIRS_PER_TASK {
            py.detach(|| moves.extend((0..count).map(answer)));
            return Ok(moves);
        }
        interrupt::with_pool(py, |pool| {
            while moves.len() < count {
                py.check_signals()?;
                let next = moves.len()..count.min(moves.len() + PAIRS_AT_ONCE);
                let answers = next.into_par_iter().with_min_len(PAIRS_PER_TASK / 2).map(answer);
                py.detach(|| pool.install(|| moves.par_extend(answers)));
            }
            Ok(())
        })?;
        Ok(moves)
    }

    /// For a board that must be searched. A bad pair is refused before any search starts.
    fn search(&self, py: Python<'_>, router: &Router) -> PyResult<Vec<i64>> {
        let board = &router.rules().board;
        let is_good = |&(from, to): &Pair| board.is_free(from) && board.contains(to);
        let checked =
            |index| self.pair(index).ok().filter(is_good).ok_or_else(|| self.refusal(router, index));
        let pairs = py.detach(|| lists::collect((0..self.starts.len()).map(checked)))?;
        interrupt::search(py, interrupt::EVERY_CORE, router, move |router| {
            let mut answers = lists::filled(pairs.len(), Ok(None))?;
            router.distances_into(&pairs, &mut answers);
            lists::collect(answers.into_iter().map(|answer| match answer {
                Err(Error::OutOfMemory) => Err(out_of_memory()),
                _ => Ok(answer.map_or(FAULT.into(), as_number)),
            }))
        })?
    }
}

fn as_number(moves: Option<u64>) -> i64 {
    moves.map_or(NO_ROUTE.into(), u64::cast_signed)
}
