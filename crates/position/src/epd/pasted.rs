//! A FEN as it is copied from a page or its address.

use alloc::borrow::ToOwned;
use alloc::string::String;

/// What people paste, as a line of FEN or EPD: a FEN with `_` for its spaces, or a web address that ends in one.
///
/// ```
/// let pasted = knightmoves_position::pasted_fen("https://example.org/editor/8/8/8/8/8/8/8/K6k_w_-_-_0_1");
/// assert_eq!(pasted, "8/8/8/8/8/8/8/K6k w - - 0 1");
/// ```
pub fn pasted_fen(text: &str) -> String {
    const RANKS: usize = 8;
    let mut text = text.trim().trim_matches('\'');
    if text.starts_with("http") {
        text = text.split_once("fen=").map_or(text, |(_, fen)| fen);
        text = text.split(['?', '#', '&']).next().unwrap_or_default();
    }
    let mut fen = text.to_owned();
    if !text.contains(' ') {
        fen = fen.replace(['_', '+'], " ").replace("%20", " ").replace("%2F", "/");
    }
    match fen.rmatch_indices('/').nth(RANKS - 1) {
        Some((slash, _)) if fen.starts_with("http") => fen.split_off(slash + 1),
        _ => fen,
    }
}
