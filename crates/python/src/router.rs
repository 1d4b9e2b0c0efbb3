//! Routes, maps and tours under one set of rules.

use knightmoves_search::{
    self as search, Board, Error, GridError, GridParser, Notation, Origin, Point, ResolvedRules, RuleOptions,
    RulesError, Safety, TourOptions, TourSwitches,
};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyString};

use crate::arrays::Places;
use crate::lists::{self, List};
use crate::number::{self, Whole};
use crate::square::{self, Spelling};
use crate::{SearchLimitError, arrays, bad_value, interrupt, out_of_memory, search_error, value_error};

type Object<'py> = Bound<'py, PyAny>;
type Numbers<'py> = PyReadonlyArray1<'py, i64>;

#[pyclass(frozen, module = "knightmoves._native")]
#[derive(Debug)]
pub struct Router(pub(crate) ResolvedRules);

fn parse<T: std::str::FromStr<Err: std::fmt::Display>>(what: &str, value: &Object<'_>) -> PyResult<T> {
    value.extract::<&str>()?.trim().parse().map_err(|cause| bad_value(what, value, cause))
}

fn read_grid(text: &str, walls: Option<&str>) -> PyResult<Board> {
    const MOST_SQUARES: usize = 1 << 30;
    let parser = walls.map_or_else(GridParser::default, GridParser::with_walls);
    parser.parse(text).map_err(|cause| match cause {
        // The text is too short to pass the limit, so it was memory that ran out.
        GridError::TooLarge if text.len() <= MOST_SQUARES => out_of_memory(),
        _ if cause.concerns_walls() => {
            value_error(format_args!("grid: {cause}; name the blocked characters as walls"))
        }
        _ => value_error(format_args!("grid: {cause}")),
    })
}

/// The library's refusal, in terms of Python's keywords.
fn rules_error(error: RulesError) -> PyErr {
    match error {
        RulesError::GridSize { .. } => value_error("the grid is not of the size that board gives"),
        RulesError::SafetyWithoutPosition => value_error("safe needs a position; give one as fen"),
        RulesError::Block(error, notation) => search_error(error, notation),
        RulesError::Router(error) => search_error(error, Notation::Algebraic),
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
        grid: Option<(Object<'_>, Option<String>)>,
        fen: Option<Object<'_>>,
        safe: bool,
        numbering: (Object<'_>, bool),
    ) -> PyResult<Self> {
        let (origin, is_matrix) = numbering;
        let mut options = RuleOptions::default();
        options.origin = match origin.extract() {
            Ok(Whole(0)) => Origin::Zero,
            Ok(Whole(1)) => Origin::One,
            _ => return Err(bad_value("origin", &origin, "expected 0 or 1")),
        };
        options.is_matrix = is_matrix;
        options.size = board.map(|board| parse("board", &board)).transpose()?;
        options.grid = grid.map(|(text, walls)| read_grid(text.extract()?, walls.as_deref())).transpose()?;
        options.mover = piece.map(|piece| parse("piece", &piece)).transpose()?;
        options.position = fen.map(|fen| parse("fen", &fen)).transpose()?;
        options.safety = if safe { Safety::AvoidAttacks } else { Safety::Ignored };
        let blocked = square::read_list(&block, &options.board(), options.numbering().map_err(rules_error)?)?;
        options.blocked =
            lists::collect(blocked.into_iter().map(|(point, spelling)| Ok((point, spelling.notation()))))?;
        options.resolve().map(Self).map_err(rules_error)
    }

    fn distance(&self, start: &Object<'_>, target: &Object<'_>) -> PyResult<Option<u64>> {
        let may_take_long = !self.0.router.answers_at_once();
        let (moves, _) = self.ask(start, target, may_take_long, search::Router::distance)?;
        Ok(moves)
    }

    fn route<'py>(&self, start: &Object<'py>, target: &Object<'_>) -> PyResult<Option<List<'py>>> {
        let may_take_long = !self.0.router.answers_at_once();
        let (route, spelling) = self.ask(start, target, may_take_long, search::Router::route)?;
        route.map(|route| spelling.write(start.py(), &route)).transpose()
    }

    fn routes(&self, start: &Object<'_>, target: &Object<'_>) -> PyResult<Routes> {
        let may_take_long = !self.0.router.answers_at_once();
        let (routes, spelling) = self.ask(start, target, may_take_long, search::Router::routes)?;
        Ok(Routes { routes, spelling })
    }

    fn count_routes<'py>(&self, start: &Object<'py>, target: &Object<'_>) -> PyResult<Object<'py>> {
        let py = start.py();
        let (count, _) = self.ask(start, target, self.is_large(), search::Router::count_routes)?;
        py.get_type::<PyInt>().call_method1("from_bytes", (PyBytes::new(py, &count.to_bytes_le()), "little"))
    }

    fn distance_map<'py>(&self, starts: &Object<'py>) -> PyResult<List<'py>> {
        let py = starts.py();
        let (starts, spelling) = self.read_all(starts)?;
        let map =
            self.search(py, self.is_large(), spelling, move |router| router.distance_map_from_any(&starts))?;
        lists::rows(py, &map)
    }

    #[getter]
    fn is_matrix(&self) -> bool {
        self.0.numbering.is_matrix()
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
        let moves = arrays::by_number(py, &self.0.router, starts.as_slice()?, targets.as_slice()?, places)?;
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
            numbering: self.0.numbering,
            places: Places(places.as_ref().map(Numbers::as_slice).transpose()?),
        };
        Ok(pairs.distances(py, &self.0.router)?.into_pyarray(py))
    }

    /// With `whole`, the one square is the start.
    fn tour<'py>(
        &self,
        py: Python<'py>,
        squares: Object<'_>,
        whole: bool,
        open: bool,
        revisit: bool,
        time_limit: Option<Object<'_>>,
    ) -> PyResult<Option<(List<'py>, u64)>> {
        let (stops, spelling) = self.read_all(&squares)?;
        let mut options = TourOptions::from(TourSwitches { whole, open, revisit });
        options.time_limit = time_limit.as_ref().map(number::time_limit).transpose()?.flatten();
        let router = &self.0.router;
        let tour = if router.uses_threads() {
            interrupt::search(py, interrupt::EVERY_CORE, router, move |router| router.tour(&stops, options))?
        } else {
            interrupt::in_place(py, |goes_on| router.tour_watched(&stops, options, |_| goes_on()))?
        };
        let tour = tour.map_err(|error| search_error(error, spelling.notation()))?;
        match (tour.route(), tour.lower_bound()) {
            (Some(route), Some(bound)) => Ok(Some((spelling.write(py, route)?, bound))),
            (_, None) => Ok(None),
            (None, Some(bound)) => Err(SearchLimitError::new_err(format!(
                "no tour was found in time; none has under {bound} moves"
            ))),
        }
    }
}

impl Router {
    fn is_large(&self) -> bool {
        !square::has_square_numbers(self.0.board())
    }

    /// The squares of a list, and how answers about them are spelled.
    pub(crate) fn read_all(&self, squares: &Object<'_>) -> PyResult<(Vec<Point>, Spelling)> {
        if let Some(marked) = self.marked(squares)? {
            return Ok(marked);
        }
        if self.0.is_drawn && !squares.is_instance_of::<PyString>() {
            let ends = lists::collect(squares.try_iter()?.map(|end| self.read_end(&end?)))?;
            let first = ends.first().map_or(Spelling::Index, |&(_, spelling)| spelling);
            return Ok((lists::collect(ends.into_iter().flat_map(|(points, _)| points).map(Ok))?, first));
        }
        let squares = square::read_list(squares, self.0.board(), self.0.numbering)?;
        let first = squares.first().map_or(Spelling::Index, |&(_, spelling)| spelling);
        let points = lists::collect(squares.into_iter().map(|(point, _)| Ok(point)))?;
        Ok((points, self.spelling(first)))
    }

    /// One square, or all that have a mark.
    fn read_end(&self, end: &Object<'_>) -> PyResult<(Vec<Point>, Spelling)> {
        if let Some(marked) = self.marked(end)? {
            return Ok(marked);
        }
        let (point, spelling) = square::read(end, self.0.board(), self.0.numbering)?;
        Ok((vec![point], self.spelling(spelling)))
    }

    /// `None` unless it is a letter, and the board a grid.
    fn marked(&self, end: &Object<'_>) -> PyResult<Option<(Vec<Point>, Spelling)>> {
        let text = end.cast::<PyString>().ok().filter(|_| self.0.is_drawn);
        let Some(letter) = text.and_then(|text| self.0.mark(text.to_string_lossy().as_bytes())) else {
            return Ok(None);
        };
        let points =
            self.0.board().marked(letter).map_err(|error| search_error(error, Notation::Algebraic))?;
        Ok(Some((points, Spelling::Text(Notation::Algebraic))))
    }

    /// How answers are spelled, if the first square was spelled so.
    fn spelling(&self, first: Spelling) -> Spelling {
        match first {
            Spelling::Text(notation) => Spelling::Text(self.0.notation(notation)),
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
        let (starts, spelling) = self.read_end(start)?;
        let (targets, _) = self.read_end(target)?;
        let may_take_long = may_take_long || starts.len() > 1 || targets.len() > 1;
        let answer = self.search(start.py(), may_take_long, spelling, move |router| {
            let (from, to) = router.nearest_or_first(&starts, &targets)?;
            question(router, from, to)
        })?;
        Ok((answer, spelling))
    }

    fn search<T: Send + 'static>(
        &self,
        py: Python<'_>,
        may_take_long: bool,
        spelling: Spelling,
        question: impl FnOnce(&search::Router) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let answer = if may_take_long {
            interrupt::search(py, interrupt::ONE_THREAD, &self.0.router, question)?
        } else {
            question(&self.0.router)
        };
        answer.map_err(|error| search_error(error, spelling.notation()))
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
