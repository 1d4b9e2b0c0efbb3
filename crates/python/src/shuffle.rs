//! Shuffles.

use knightmoves_search::{Diagram, Notation, ShuffleOptions, shuffle_cancelled_by};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::number::Whole;
use crate::{bad_value, interrupt, search_error};

pub fn diagram(text: &Bound<'_, PyString>) -> PyResult<Diagram> {
    text.to_string_lossy().parse().map_err(|cause| bad_value("diagram", text, cause))
}

#[pyfunction]
pub fn shuffle(
    start: &Bound<'_, PyString>,
    goal: &Bound<'_, PyString>,
    max_moves: Option<Whole>,
    max_states: Option<Whole>,
) -> PyResult<Option<Vec<(String, String)>>> {
    let py = start.py();
    let start = diagram(start)?;
    let goal = diagram(goal)?;
    let mut options = ShuffleOptions::default();
    options.max_moves = max_moves.map(|moves| moves.count("max_moves")).transpose()?;
    options.max_states = max_states.map(|states| states.count("max_states")).transpose()?;
    let cancelled = interrupt::Flag::default();
    let flag = cancelled.clone();
    let search = move || shuffle_cancelled_by(&start, &goal, options, &flag);
    let steps = interrupt::run(py, interrupt::ONE_THREAD, &cancelled, search)?;
    let steps = steps.map_err(|error| search_error(error, Notation::Algebraic))?;
    Ok(steps.map(|steps| steps.iter().map(|(from, to)| (from.to_string(), to.to_string())).collect()))
}
