//! A FEN, then a move in SAN or UCI on each line. What is accepted is legal and reads back.

#![no_main]

use knightmoves_position::{Position, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    let mut position =
        lines.next().and_then(|fen| Position::from_fen(fen, Variant::Standard).ok()).unwrap_or_default();
    for text in lines {
        let Ok(found) = position.parse_move(text) else { continue };
        assert_eq!(position.parse_san(position.san(found).unwrap().as_str()), Ok(found));
        assert_eq!(position.parse_uci(position.uci(found).to_string()), Ok(found));
        position = position.play(found).unwrap();
    }
});
