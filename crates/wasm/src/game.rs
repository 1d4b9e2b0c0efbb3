//! Reading a game: its start, and its PGN.

use knightmoves_position::pgn::MainLine;
use knightmoves_position::{Position, Variant, pasted_fen};
use wasm_bindgen::prelude::*;

use crate::record::{self, Sequence};
use crate::{Result, error, invalid};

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

/// Text without a game gives the usual start.
#[wasm_bindgen(js_name = readPgn)]
pub fn read_pgn(text: &str, chess960: bool) -> Result<Pgn> {
    let text = text.as_bytes();
    let mut game = MainLine::default();
    game.read_alone(text, Position::start(Variant::chess960_if(chess960)))
        .map_err(|fault| error(format_args!("Invalid PGN: {}", fault.in_text(text))))?;
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ok(Pgn {
        tags: game.tags(text).flat_map(|tag| [string(tag.name()), string(&tag.value())]).collect(),
        result: game.result(text).as_deref().map(string),
        fen: game.start().to_string(),
        chess960: game.start().variant().is_chess960(),
        records: record::lines(*game.start(), game.moves(), Sequence::InTurn),
    })
}

pub fn read_fen(fen: &str, chess960: bool) -> Result<Position> {
    Position::from_fen(pasted_fen(fen), Variant::chess960_if(chess960))
        .map_err(|cause| invalid("FEN", fen, cause))
}
