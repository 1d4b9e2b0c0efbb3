//! What the entry `knightmoves/chess` leaves out: routes, pictures, and the checks and messages of `Board`.

mod arrays;
mod board;
mod pictures;
mod router;
mod shuffle;

use std::fmt::Display;

use knightmoves_search::{Error, Notation};
use wasm_bindgen::prelude::*;

use crate::{LARGEST_EXACT_NUMBER, Result, error, exact};

#[wasm_bindgen(raw_module = "../errors.js")]
extern "C" {
    #[derive(Debug)]
    type SearchLimitError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> SearchLimitError;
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
