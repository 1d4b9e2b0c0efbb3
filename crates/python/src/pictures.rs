//! Pictures of answers. Each is `None` if it would be too large, or if its list was changed and fits no more.

use knightmoves_draw::Picture;
use knightmoves_search::{Ending, Point, Square, TourSwitches};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::router::Router;
use crate::search_error;
use crate::shuffle::diagram;

type Object<'py> = Bound<'py, PyAny>;

#[derive(Clone, Copy, Debug, FromPyObject)]
pub struct Style {
    flip: bool,
    question: bool,
}

impl Style {
    fn drawn(self) -> knightmoves_draw::Style {
        knightmoves_draw::Style { is_flipped: self.flip, is_question: self.question }
    }

    fn draw_route(self, router: &Router, question: Picture, route: &[Point]) -> Option<String> {
        let board = &router.0.router.rules().board;
        let fits = !route.is_empty() && route.iter().all(|&point| board.contains(point));
        fits.then(|| self.drawn().route(question, route).ok())?
    }
}

#[pyfunction]
pub fn route_svg(
    router: &Router,
    ends: Object<'_>,
    route: Object<'_>,
    style: Style,
) -> PyResult<Option<String>> {
    let (route, spelling) = router.read_all(&route)?;
    let [from, to] = router.read_all(&ends)?.0[..] else { return Ok(None) };
    Ok(style.draw_route(
        router,
        Picture::route(router.0.router.rules(), from, to, spelling.notation()),
        &route,
    ))
}

/// `task` is what [`Router::tour`] was asked.
#[pyfunction]
pub fn tour_svg(
    router: &Router,
    task: (Object<'_>, bool, bool, bool),
    route: Object<'_>,
    style: Style,
) -> PyResult<Option<String>> {
    let (stops, whole, open, revisit) = task;
    let (route, spelling) = router.read_all(&route)?;
    let (stops, _) = router.read_all(&stops)?;
    if stops.is_empty() {
        return Ok(None);
    }
    let options = TourSwitches { whole, open, revisit }.into();
    let question = Picture::tour(router.0.router.rules(), &stops, options, spelling.notation());
    Ok(style.draw_route(router, question, &route))
}

#[pyfunction]
pub fn map_svg(router: &Router, starts: Object<'_>, style: Style) -> PyResult<Option<String>> {
    let (starts, spelling) = router.read_all(&starts)?;
    let notation = spelling.notation();
    let router = &router.0.router;
    if starts.is_empty() {
        return Ok(None);
    }
    let question = Picture::map(router.rules(), &starts, notation);
    if question.check_answer(router, Ending::Open).is_err() {
        return Ok(None);
    }
    let map = router.distance_map_from_any(&starts).map_err(|error| search_error(error, notation))?;
    Ok(style.drawn().map(question, &map).ok())
}

#[pyfunction]
pub fn shuffle_svg(
    start: &Bound<'_, PyString>,
    goal: &Bound<'_, PyString>,
    steps: Vec<(String, String)>,
    style: Style,
) -> PyResult<Option<String>> {
    let start = diagram(start)?;
    let goal = diagram(goal)?;
    let squares = |(from, to): &(String, String)| from.parse::<Square>().ok().zip(to.parse().ok());
    let steps = if style.question { Some(Vec::new()) } else { steps.iter().map(squares).collect() };
    Ok(steps.and_then(|steps| style.drawn().shuffle(&start, &goal, &steps).ok()))
}
