//! The C library of knightmoves. `include/knightmoves.h` is its interface, and `examples/example.c` uses it.
//!
//! # Safety
//!
//! Every function has the same contract, which the header states once: a pointer is null, or valid for
//! what its type and count say; texts end in a NUL; and outputs do not overlap inputs.

#![allow(unsafe_code, reason = "this crate is the C boundary")]
#![allow(clippy::missing_safety_doc, reason = "one contract holds for every function; see above")]

mod boundary;
pub mod game;
pub mod grid;
pub mod pgn;
pub mod pieces;
pub mod position;
pub mod router;
pub mod search;
pub mod small;
pub mod status;
#[cfg(test)]
mod tests;
mod threads;
pub mod tour;
