//! Shuffles. Their steps cross as the two squares of each in turn.

use knightmoves_draw::Style;
use knightmoves_search::{Error, Notation, Point, ShuffleOptions, Square};
use wasm_bindgen::prelude::*;

use super::router::spell;
use super::{Result, SearchLimitError, error, parse};

#[wasm_bindgen]
pub fn shuffle(
    start: &str,
    goal: &str,
    max_moves: Option<f64>,
    max_states: Option<f64>,
) -> Result<Option<String>, JsValue> {
    let mut options = ShuffleOptions::default();
    options.max_moves = max_moves.map(|moves| moves as u64);
    options.max_states = max_states.map(|states| states as u64);
    let steps = knightmoves_search::shuffle(&parse("diagram", start)?, &parse("diagram", goal)?, options);
    let steps = steps.map_err(|cause| match cause {
        Error::StateLimit(_) => JsValue::from(SearchLimitError::new(&cause.to_string())),
        _ => error(cause).into(),
    })?;
    Ok(steps.map(|steps| {
        let squares = Vec::from_iter(steps.into_iter().flat_map(|(from, to)| [from, to]).map(Point::from));
        spell(&squares, Notation::Algebraic)
    }))
}

#[wasm_bindgen(js_name = shuffleSvg)]
pub fn shuffle_svg(
    start: &str,
    goal: &str,
    steps: &str,
    is_flipped: bool,
    is_question: bool,
) -> Result<String> {
    let squares: Vec<Square> =
        steps.split_terminator(' ').map(|name| parse("square", name)).collect::<Result<_>>()?;
    let steps = Vec::from_iter(squares.as_chunks().0.iter().map(|&[from, to]| (from, to)));
    Ok(Style { is_flipped, is_question }.shuffle(
        &parse("diagram", start)?,
        &parse("diagram", goal)?,
        &steps,
    )?)
}
