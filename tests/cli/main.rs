//! The real binary, end to end.

mod chess;
mod command;
mod input;
mod output;
mod routes;
mod solve;
