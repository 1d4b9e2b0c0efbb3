//! The engine as WebAssembly. It is private to the TypeScript in `js/`, which checks each argument's type.
//!
//! Squares and lists cross as text, since one long string costs less than many short ones.

mod native_board;
mod order;
mod pgn;
mod record;
#[cfg(feature = "whole")]
mod whole;

use std::fmt::Display;

use wasm_bindgen::prelude::*;

type Result<T, E = JsError> = std::result::Result<T, E>;

/// `Number.MAX_SAFE_INTEGER`.
const LARGEST_EXACT_NUMBER: u64 = (1 << f64::MANTISSA_DIGITS) - 1;

fn error(message: impl Display) -> JsError {
    JsError::new(&message.to_string())
}

/// Refuses an answer that JavaScript would round.
fn exact<T: TryInto<u64>>(number: T) -> Result<f64> {
    let small = number.try_into().ok().filter(|&number| number <= LARGEST_EXACT_NUMBER);
    small
        .map(|number| number as f64)
        .ok_or_else(|| error("the answer passes 2^53 - 1, the largest exact number"))
}
