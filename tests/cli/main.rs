//! The real binary, end to end.

mod bench;
mod chess;
mod choosing;
mod command;
mod copying;
mod doubtful;
mod engines;
#[cfg(target_os = "linux")]
mod faults;
mod games;
mod input;
mod judges;
mod manual;
mod mazes;
mod output;
mod pictures;
mod puzzles;
mod routes;
mod solve;
mod tables;
mod typed;
mod workbench;
