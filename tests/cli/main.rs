//! The real binary, end to end.

mod chess;
mod command;
mod input;
mod output;
mod puzzles;
mod routes;
mod solve;
