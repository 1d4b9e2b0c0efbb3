//! Any bytes as a file of perft counts.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| knightmoves_cli::fuzzing::suite(bytes));
