//! Any bytes as a line of EPD. What is accepted is written, and reads back.

#![no_main]

use knightmoves_position::{Epd, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(epd) = Epd::from_ascii(bytes, Variant::Chess960) else { return };
    let again = Epd::from_ascii(epd.to_string().as_bytes(), Variant::Chess960).unwrap();
    assert_eq!(again.position(), epd.position());
    assert!(again.operations().take(epd.operations().len()).eq(epd.operations()));
});
