//! Routes, maps and tours under one set of rules.

use std::sync::Arc;

use knightmoves_draw::Picture;
use knightmoves_search::{
    self as search, Board, Ending, Error, GridError, Notation, Origin, Point, RuleParts, RulesError, Safety,
    TourOptions, Visits,
};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

use crate::arrays::Places;
use crate::lists::{self, List};
use crate::number::{self, Whole};
use crate::square::{self, Spelling};
use crate::{
    SearchLimitError, arrays, bad_value, interrupt, out_of_memory, search_error, title, value_error,
};

type Object<'py> = Bound<'py, PyAny>;
type Numbers<'py> = PyReadonlyArray1<'py, i64>;

#[pyclass(frozen, module = "knightmoves._native")]
#[derive(Debug)]
pub struct Router {
    router: Arc<search::Router>,
    origin: Origin,
}

fn parse<T: std::str::FromStr<Err: std::fmt::Display>>(what: &str, value: &Object<'_>) -> PyResult<T> {
    value.extract::<&str>()?.trim().parse().map_err(|cause| bad_value(what, value, cause))
}

fn read_grid(text: &str) -> PyResult<Board> {
    const MOST_SQUARES: usize = 1 << 30;
    Board::from_grid(text).map_err(|cause| match cause {
        // The text is too short to pass the limit, so it was memory that ran out.
        GridError::TooLarge if text.len() <= MOST_SQUARES => out_of_memory(),
        _ => value_error(format_args!("grid: {cause}")),
    })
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
            Ok(Whole(0)) => Origin::Zero,
            Ok(Whole(1)) => Origin::One,
            _ => return Err(bad_value("origin", &origin, "expected 0 or 1")),
        };
        let parts = RuleParts {
            size: board.map(|board| parse("board", &board)).transpose()?,
            grid: grid.map(read_grid).transpose()?,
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
        let py = start.py();
        let (count, _) = self.ask(start, target, self.is_large(), search::Router::count_routes)?;
        py.get_type::<PyInt>().call_method1("from_bytes", (PyBytes::new(py, &count.to_bytes_le()), "little"))
    }

    fn distance_map<'py>(&self, start: &Object<'py>) -> PyResult<List<'py>> {
        let (map, _) =
            self.ask(start, start, self.is_large(), |router, from, _| router.distance_map(from))?;
        lists::rows(start.py(), &map)
    }

    #[getter]
    fn has_square_numbers(&self) -> bool {
        !self.is_large()
    }

    fn distances<'py>(
        &self,
        starts: Numbers<'py>,
        targets: Numbers<'py>,
        places: Option<Numbers<'py>>,
    ) -> PyResult<Bound<'py, PyArray1<i8>>> {
        if self.is_large() {
            return Err(value_error("square numbers need a board of at most 8x8"));
        }
        let py = starts.py();
        let places = Places(places.as_ref().map(Numbers::as_slice).transpose()?);
        let moves = arrays::by_number(py, &self.router, starts.as_slice()?, targets.as_slice()?, places)?;
        Ok(moves.into_pyarray(py))
    }

    /// Each array holds a file and a rank for each pair in turn.
    fn coordinate_distances<'py>(
        &self,
        starts: Numbers<'py>,
        targets: Numbers<'py>,
        places: Option<Numbers<'py>>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let py = starts.py();
        let pairs = arrays::Coordinates {
            starts: starts.as_slice()?.as_chunks().0,
            targets: targets.as_slice()?.as_chunks().0,
            origin: self.origin,
            places: Places(places.as_ref().map(Numbers::as_slice).transpose()?),
        };
        Ok(pairs.distances(py, &self.router)?.into_pyarray(py))
    }

    fn tour<'py>(
        &self,
        py: Python<'py>,
        squares: Object<'_>,
        open: bool,
        revisit: bool,
        time_limit: Option<Object<'_>>,
    ) -> PyResult<Option<(List<'py>, u64)>> {
        let (stops, spelling) = self.read_all(&squares)?;
        let mut options = TourOptions::default();
        options.ending = if open { Ending::Open } else { Ending::Closed };
        options.visits = if revisit { Visits::Repeated } else { Visits::Once };
        options.time_limit = time_limit.as_ref().map(number::time_limit).transpose()?.flatten();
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
        let (route, spelling) = self.read_all(&route)?;
        let (marked, _) = self.read_all(&marked)?;
        // The list is the user's, who may have changed it.
        if route.is_empty()
            || !route.iter().chain(&marked).all(|&point| self.router.rules().board.contains(point))
        {
            return Ok(None);
        }
        // A picture copies its route, so one that is too long to draw is not made.
        if Picture::check_moves(route.len() - 1).is_err() {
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
        !square::has_square_numbers(&self.router.rules().board)
    }

    /// The squares of a list, and how answers about them are spelled.
    fn read_all(&self, squares: &Object<'_>) -> PyResult<(Vec<Point>, Spelling)> {
        let squares = square::read_list(squares, &self.router.rules().board, self.origin)?;
        let first = squares.first().map_or(Spelling::Index, |&(_, spelling)| spelling);
        let points = lists::collect(squares.into_iter().map(|(point, _)| Ok(point)))?;
        Ok((points, self.spelling(first)))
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

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<List<'py>>> {
        self.routes.next_route().map(|route| self.spelling.write(py, route)).transpose()
    }
}
