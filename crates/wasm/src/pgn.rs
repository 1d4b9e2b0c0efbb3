//! One game of PGN.

use knightmoves_position::pgn::Reader;
use wasm_bindgen::prelude::*;

use crate::desk::variant;
use crate::{Result, error, record};

#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct Pgn {
    /// Each name, and then its value.
    #[wasm_bindgen(readonly)]
    pub tags: Vec<String>,
    #[wasm_bindgen(readonly)]
    pub result: Option<String>,
    #[wasm_bindgen(readonly)]
    pub fen: String,
    #[wasm_bindgen(readonly)]
    pub chess960: bool,
    /// A [`record`] on each line.
    #[wasm_bindgen(readonly)]
    pub records: String,
}

/// `None` for text without a game.
#[wasm_bindgen(js_name = readPgn)]
pub fn read_pgn(text: &str, chess960: bool) -> Result<Option<Pgn>> {
    let mut games = Reader::new(text.as_bytes()).with_variant(variant(chess960));
    let Some(game) = games.next() else { return Ok(None) };
    let game = game.map_err(|cause| error(format_args!("Invalid PGN: {cause}")))?;
    if let Some(second) = games.next() {
        let line = second.map_or_else(|cause| cause.line(), |second| second.line());
        return Err(error(format_args!(
            "Invalid PGN: line {line}: expected one game, but more follows its end"
        )));
    }
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ok(Some(Pgn {
        tags: game.tags().flat_map(|tag| [string(tag.name()), string(&tag.value())]).collect(),
        result: game.result().map(str::to_owned),
        fen: game.start().to_string(),
        chess960: game.start().variant().is_chess960(),
        records: record::lines(game.history()),
    }))
}
