//! Reading a game: its start, its PGN, and its repetitions.

use knightmoves_position::pgn::MoveText;
use knightmoves_position::pgn::parts::{MainLine, count_line_ends};
use knightmoves_position::{Game, Position, Setup, Variant, pasted_fen};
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
    let mut start = Setup::from(Position::default());
    start.variant = variant(chess960);
    let mut game = MainLine::default();
    game.read_alone(text, start.try_into()?).map_err(|fault| {
        error(format_args!("Invalid PGN: line {}: {}", 1 + count_line_ends(&text[..fault.at]), fault.kind))
    })?;
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ok(Pgn {
        tags: game.tags(text).flat_map(|tag| [string(tag.name()), string(&tag.value())]).collect(),
        result: game.result.map(str::to_owned),
        fen: game.start.to_string(),
        chess960: game.start.variant().is_chess960(),
        records: record::lines(game.start, &game.moves, Sequence::InTurn),
    })
}

/// How often the position after some moves has stood since `fen`.
#[wasm_bindgen]
pub fn repetitions(fen: &str, chess960: bool, sans: &str) -> Result<usize> {
    let mut game = Game::new(read_fen(fen, chess960)?);
    for san in sans.split_terminator(' ') {
        game.push_unchecked(MoveText::new(san.as_bytes()).find(game.position())?);
    }
    Ok(game.repetitions())
}

fn variant(chess960: bool) -> Variant {
    if chess960 { Variant::Chess960 } else { Variant::Standard }
}

pub fn read_fen(fen: &str, chess960: bool) -> Result<Position> {
    Position::from_fen(pasted_fen(fen), variant(chess960)).map_err(|cause| invalid("FEN", fen, cause))
}
