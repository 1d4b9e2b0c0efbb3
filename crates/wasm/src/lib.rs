//! The engine as WebAssembly. It is private to the TypeScript in `js/`, which checks each argument's type.
//!
//! Squares and lists cross as text, since one long string costs less than many short ones.

mod arrays;
mod game;
mod pictures;
mod record;
mod router;
mod shared;
mod shuffle;

use std::fmt::Display;

use knightmoves_search::{Error, Notation};
use wasm_bindgen::prelude::*;

type Result<T, E = JsError> = std::result::Result<T, E>;

/// `Number.MAX_SAFE_INTEGER`.
const LARGEST_EXACT_NUMBER: u64 = (1 << f64::MANTISSA_DIGITS) - 1;

#[wasm_bindgen(raw_module = "../errors.js")]
extern "C" {
    #[derive(Debug)]
    type SearchLimitError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> SearchLimitError;
}

fn error(message: impl Display) -> JsError {
    JsError::new(&message.to_string())
}

/// Starts as the errors of chess.js do, since its users test for "Invalid move".
fn invalid(what: &str, text: &str, cause: impl Display) -> JsError {
    const LONGEST_QUOTE: usize = 100;
    let quote = String::from_iter(text.chars().take(LONGEST_QUOTE));
    let dots = if quote.len() < text.len() { "..." } else { "" };
    error(format_args!("Invalid {what} {quote:?}{dots}: {cause}"))
}

fn parse<T: std::str::FromStr<Err: Display>>(what: &str, text: &str) -> Result<T> {
    text.trim().parse().map_err(|cause| invalid(what, text, cause))
}

/// Words a refusal with squares spelled as the user's were.
fn refusal(notation: Notation) -> impl Fn(Error) -> JsError {
    move |cause| error(cause.display(notation))
}

/// Refuses an answer that JavaScript would round.
fn exact<T: TryInto<u64>>(number: T) -> Result<f64> {
    let small = number.try_into().ok().filter(|&number| number <= LARGEST_EXACT_NUMBER);
    small
        .map(|number| number as f64)
        .ok_or_else(|| error("the answer passes 2^53 - 1, the largest exact number"))
}
