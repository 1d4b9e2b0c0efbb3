//! Any bytes as a file of perft counts.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    knightmoves_cli::fuzzing::suite(file.path());
});
