//! Routes, maps and tours under one set of rules.

use std::sync::Arc;
use std::time::Duration;

use knightmoves_draw::Picture;
use knightmoves_search::{
    self as search, Board, Ending, Error, Notation, Origin, Point, RuleParts, RulesError, Safety, Square,
    TourOptions, Visits,
};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

use crate::square::{self, Spelling};
use crate::{SearchLimitError, bad_value, interrupt, search_error, title, value_error};

type Object<'py> = Bound<'py, PyAny>;
type Squares = Vec<Py<PyAny>>;

#[pyclass(frozen, module = "knightmoves._native")]
#[derive(Debug)]
pub struct Router {
    router: Arc<search::Router>,
    origin: Origin,
}

fn parse<T: std::str::FromStr<Err: std::fmt::Display>>(what: &str, value: &Object<'_>) -> PyResult<T> {
    value.extract::<&str>()?.trim().parse().map_err(|cause| bad_value(what, value, cause))
}

/// The library's refusal, in terms of Python's keywords.
fn rules_error(error: RulesError) -> PyErr {
    match error {
        RulesError::GridSize { .. } => value_error("the grid is not of the size that board gives"),
        RulesError::SafetyWithoutPosition => value_error("safe needs a position; give one as fen"),
        _ => value_error(error),
    }
}

#[pymethods]
impl Router {
    #[new]
    fn new(
        piece: Option<Object<'_>>,
        board: Option<Object<'_>>,
        block: Object<'_>,
        grid: Option<&str>,
        fen: Option<Object<'_>>,
        safe: bool,
        origin: Object<'_>,
    ) -> PyResult<Self> {
        let origin = match origin.extract() {
            Ok(0u8) => Origin::Zero,
            Ok(1) => Origin::One,
            _ => return Err(bad_value("origin", &origin, "expected 0 or 1")),
        };
        let bad_grid = |cause| value_error(format_args!("grid: {cause}"));
        let parts = RuleParts {
            size: board.map(|board| parse("board", &board)).transpose()?,
            grid: grid.map(Board::from_grid).transpose().map_err(bad_grid)?,
            mover: piece.map(|piece| parse("piece", &piece)).transpose()?,
            position: fen.map(|fen| parse("fen", &fen)).transpose()?,
            safety: if safe { Safety::AvoidAttacks } else { Safety::Ignored },
        };
        let mut rules = parts.assemble().map_err(rules_error)?;
        for (point, spelling) in square::read_list(&block, &rules.board, origin)? {
            rules.board.block(point).map_err(|error| search_error(error, spelling.notation()))?;
        }
        let router = search::Router::new(rules).map_err(|error| search_error(error, Notation::Algebraic))?;
        Ok(Self { router: Arc::new(router), origin })
    }

    fn distance(&self, start: &Object<'_>, target: &Object<'_>) -> PyResult<Option<u64>> {
        let may_take_long = !self.router.answers_at_once();
        let (moves, _) = self.ask(start, target, may_take_long, search::Router::distance)?;
        Ok(moves)
    }

    fn routes(&self, start: &Object<'_>, target: &Object<'_>) -> PyResult<Routes> {
        let may_take_long = !self.router.answers_at_once();
        let (routes, spelling) = self.ask(start, target, may_take_long, search::Router::routes)?;
        Ok(Routes { routes, spelling })
    }

    fn count_routes<'py>(&self, start: &Object<'py>, target: &Object<'_>) -> PyResult<Object<'py>> {
        let (py, (count, _)) =
            (start.py(), self.ask(start, target, self.is_large(), search::Router::count_routes)?);
        py.get_type::<PyInt>().call_method1("from_bytes", (PyBytes::new(py, &count.to_bytes_le()), "little"))
    }

    fn distance_map(&self, start: &Object<'_>) -> PyResult<Vec<Py<PyAny>>> {
        let (py, (map, _)) = (
            start.py(),
            self.ask(start, start, self.is_large(), |router, from, _| router.distance_map(from))?,
        );
        let row = |row| {
            py.check_signals().and_then(|()| pyo3::IntoPyObjectExt::into_py_any(Vec::from_iter(row), py))
        };
        map.rows().map(row).collect()
    }

    fn distances<'py>(
        &self,
        starts: PyReadonlyArray1<'py, i64>,
        targets: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Bound<'py, PyArray1<i8>>> {
        const FAULT: i8 = -2;
        if self.is_large() {
            return Err(value_error("distances takes square numbers, so it needs a board of at most 8x8"));
        }
        let (py, starts, targets) = (starts.py(), starts.as_slice()?, targets.as_slice()?);
        let ask =
            |from: usize, to: usize| self.router.distance(Square::ALL[from].into(), Square::ALL[to].into());
        let answer = |from, to| ask(from, to).map_or(FAULT, |moves| moves.map_or(-1, |moves| moves as i8));
        let moves: Vec<i8> = py.detach(|| {
            let table: Vec<i8> = if starts.len() > 4096 {
                (0..4096).map(|pair| answer(pair / 64, pair % 64)).collect()
            } else {
                Vec::new()
            };
            let look_up = |(&from, &to): (&i64, &i64)| match (from | to) & !63 {
                0 => table
                    .get((from * 64 + to) as usize)
                    .copied()
                    .unwrap_or_else(|| answer(from as usize, to as usize)),
                _ => FAULT,
            };
            starts.iter().zip(targets).map(look_up).collect()
        });
        if moves.iter().min() == Some(&FAULT) {
            let index = moves.iter().position(|&moves| moves == FAULT).unwrap_or_default();
            let (from, to) = (starts[index], targets[index]);
            let cause = ((from | to) & !63 == 0).then(|| ask(from as usize, to as usize).err()).flatten();
            let cause = cause.map_or("expected squares from 0 to 63".to_owned(), |error| error.to_string());
            return Err(value_error(format_args!("pair {index}, from {from} to {to}: {cause}")));
        }
        Ok(moves.into_pyarray(py))
    }

    fn tour(
        &self,
        py: Python<'_>,
        squares: Object<'_>,
        open: bool,
        revisit: bool,
        time_limit: Option<f64>,
    ) -> PyResult<Option<(Squares, u64)>> {
        let (stops, spelling) = self.read_all(&squares)?;
        let mut options = TourOptions::default();
        options.ending = if open { Ending::Open } else { Ending::Closed };
        options.visits = if revisit { Visits::Repeated } else { Visits::Once };
        if time_limit.is_some_and(|seconds| seconds.is_nan() || seconds < 0.0) {
            return Err(value_error("time_limit: expected seconds, 0 or more"));
        }
        options.time_limit = time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let router = Arc::clone(&self.router);
        let threads = if router.uses_threads() { interrupt::EVERY_CORE } else { 1 };
        let tour = interrupt::run(py, threads, move |wanted| {
            router.check_tour(&stops, options.ending)?;
            router.tour_watched(&stops, options, |_| wanted.check())
        })?;
        let tour = tour.map_err(|error| search_error(error, spelling.notation()))?;
        match (tour.route(), tour.lower_bound()) {
            (Some(route), Some(bound)) => Ok(Some((spelling.write(py, route)?, bound))),
            (_, None) => Ok(None),
            (None, Some(bound)) => Err(SearchLimitError::new_err(format!(
                "no tour was found in time; none has under {bound} moves"
            ))),
        }
    }

    fn route_svg(&self, route: Object<'_>, marked: Object<'_>) -> PyResult<Option<String>> {
        let ((route, spelling), (marked, _)) = (self.read_all(&route)?, self.read_all(&marked)?);
        // The list is the user's, who may have changed it.
        if route.is_empty()
            || !route.iter().chain(&marked).all(|&point| self.router.rules().board.contains(point))
        {
            return Ok(None);
        }
        let title = title(route.len() - 1);
        Ok(Picture::route(self.router.rules(), &route, spelling.notation()).marking(&marked).svg(&title).ok())
    }

    fn map_svg(&self, start: &Object<'_>) -> PyResult<Option<String>> {
        if Picture::check_map(&self.router.rules().board).is_err() {
            return Ok(None);
        }
        let (map, spelling) = self.ask(start, start, false, |router, from, _| router.distance_map(from))?;
        let title = format!("Fewest moves from {}", map.start().display(spelling.notation()));
        Ok(Picture::map(self.router.rules(), &map, spelling.notation()).svg(&title).ok())
    }
}

impl Router {
    fn is_large(&self) -> bool {
        self.router.rules().board.size().is_none_or(|(files, ranks)| files.max(ranks) > 8)
    }

    /// The squares of a list, and how answers about them are spelled.
    fn read_all(&self, squares: &Object<'_>) -> PyResult<(Vec<Point>, Spelling)> {
        let squares = square::read_list(squares, &self.router.rules().board, self.origin)?;
        let first = squares.first().map_or(Spelling::Index, |&(_, spelling)| spelling);
        Ok((squares.into_iter().map(|(point, _)| point).collect(), self.spelling(first)))
    }

    /// How answers are spelled, if the first square was spelled so.
    fn spelling(&self, first: Spelling) -> Spelling {
        match first {
            Spelling::Text(notation) => Spelling::Text(self.router.notation(notation, self.origin)),
            Spelling::Pair(_) | Spelling::Index => first,
        }
    }

    fn ask<T: Send + 'static>(
        &self,
        start: &Object<'_>,
        target: &Object<'_>,
        may_take_long: bool,
        question: fn(&search::Router, Point, Point) -> Result<T, Error>,
    ) -> PyResult<(T, Spelling)> {
        let board = &self.router.rules().board;
        let (from, first) = square::read(start, board, self.origin)?;
        let (to, _) = square::read(target, board, self.origin)?;
        let spelling = self.spelling(first);
        let router = Arc::clone(&self.router);
        let ask = move || question(&router, from, to);
        let answer = if may_take_long { interrupt::run(start.py(), 1, move |_| ask())? } else { ask() };
        Ok((answer.map_err(|error| search_error(error, spelling.notation()))?, spelling))
    }
}

#[pyclass(module = "knightmoves._native")]
#[derive(Debug)]
pub struct Routes {
    routes: search::Routes,
    spelling: Spelling,
}

#[pymethods]
impl Routes {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Squares>> {
        self.routes.next().map(|route| self.spelling.write(py, &route)).transpose()
    }
}
