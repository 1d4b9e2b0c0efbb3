//! The real binary, end to end.

mod chess;
mod command;
mod input;
mod manual;
mod output;
mod puzzles;
mod routes;
mod solve;
