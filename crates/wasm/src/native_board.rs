//! Answers questions about one position. JavaScript keeps each game itself, and lays a position here when it has a
//! question, so no game needs `free`.

use knightmoves_position::pgn::MoveText;
use knightmoves_position::{
    Board, BoardState, Color, Faults, Move, MoveList, Perft, PerftError, Reuse, Setup, Termination, Uci,
    Variant, polyglot,
};
use wasm_bindgen::prelude::*;

use crate::{Result, exact, order, record};

#[wasm_bindgen]
#[derive(Debug)]
pub struct NativeBoard {
    pub(crate) state: BoardState,
    /// The [`record`] of the last move.
    record: record::Room,
}

#[wasm_bindgen]
impl NativeBoard {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self { state: BoardState::default(), record: record::EMPTY }
    }

    /// JavaScript reads the record in place: a string that is handed over makes a move a fifth slower.
    #[wasm_bindgen(js_name = recordAddress)]
    pub fn record_address(&self) -> usize {
        self.record.as_ptr().expose_provenance()
    }

    /// The memory that holds the record.
    pub fn memory() -> JsValue {
        wasm_bindgen::memory()
    }

    /// Takes any FEN that is well formed.
    pub fn load(&mut self, fen: &str, chess960: bool) -> Result<()> {
        self.state = Setup::from_fen(fen, Variant::chess960_if(chess960))?.into();
        Ok(())
    }

    /// With only the castling rights and the en passant square that can be used.
    pub fn fen(&self) -> String {
        self.state.to_string()
    }

    /// Plays a move as PGN may write it, and gives the length of its record; 0 if it is not legal.
    pub fn play(&mut self, text: &str) -> usize {
        let Some(found) = self.find(text) else { return 0 };
        let before = self.state;
        self.state = before.after_legal(found);
        record::write(&before, found, &self.state, &mut self.record)
    }

    /// The legal moves from a square, or from all if that is past 63: each on a line, as SAN or as a [`record`].
    pub fn moves(&self, from: u8, role: u8, verbose: bool) -> String {
        let mut moves = self.state.legal_moves();
        let is_from = |legal: Move| from >= u64::BITS as u8 || order::number(legal.from()) == from;
        moves.retain(|legal| is_from(legal) && (role == record::NO_ROLE || legal.role() as u8 == role));
        sort(&mut moves);
        if verbose {
            return record::lines(self.state, &moves, record::Sequence::EachAlone);
        }
        let mut text = String::with_capacity(moves.len() * record::SAN_ROOM);
        for legal in moves {
            text += record::san(&self.state, legal, &self.state.after_legal(legal)).as_str();
            text.push('\n');
        }
        text
    }

    /// Half of the set of attackers: a bit for each square from a8 to h5, or from a4 to h1.
    pub fn attackers(&self, square: u8, is_white: bool, is_lower_half: bool) -> i32 {
        let side = if is_white { Color::White } else { Color::Black };
        let attackers = self.state.setup().placement.attackers(side, order::square(square));
        (attackers.flip_ranks().bits() >> (u32::from(is_lower_half) * u32::BITS)) as i32
    }

    #[wasm_bindgen(js_name = isCheck)]
    pub fn is_check(&self) -> bool {
        self.state.is_check()
    }

    #[wasm_bindgen(js_name = hasMoves)]
    pub fn has_moves(&self) -> bool {
        self.state.count_legal_moves() > 0
    }

    #[wasm_bindgen(js_name = isInsufficientMaterial)]
    pub fn is_insufficient_material(&self) -> bool {
        // A lesson on a board with no kings is not over before it has begun.
        let has_kings = !self.state.position().is_err_and(|faults| faults.contains(Faults::KINGS));
        has_kings && Board::new(self.state).has_reached(Termination::InsufficientMaterial)
    }

    pub fn hash(&self) -> u64 {
        polyglot::key(&self.state)
    }

    pub fn perft(&self, depth: f64, reuse: bool) -> Result<f64> {
        exact(perft(&self.state, depth as u32, if reuse { Reuse::Siblings } else { Reuse::Never })?)
    }
}

impl NativeBoard {
    /// On a board that is not valid, only UCI and the null move are read.
    fn find(&self, text: &str) -> Option<Move> {
        match self.state.position() {
            Ok(position) => MoveText::new(text.as_bytes()).find(position).ok(),
            Err(_) if text == "--" => (!self.state.is_check()).then_some(Move::NULL),
            Err(_) => {
                let found = self.state.find_pseudo_legal(Uci::from_ascii(text.as_bytes()).ok()?)?;
                self.state.is_legal(found).then_some(found)
            }
        }
    }
}

/// Each key is made only once.
fn sort(moves: &mut MoveList) {
    let keyed = |&listed: &Move| (order::key(listed), listed);
    let mut pairs = Vec::from_iter(moves.iter().map(keyed));
    pairs.sort_unstable_by_key(|&(key, _)| key);
    moves.as_mut_slice().iter_mut().zip(pairs).for_each(|(slot, (_, listed))| *slot = listed);
}

/// A board that is not valid is walked move by move, until it is.
fn perft(state: &BoardState, depth: u32, reuse: Reuse) -> Result<u128> {
    match state.position() {
        Ok(position) => Ok(Perft::count_alone(position, depth, reuse)?),
        Err(_) if depth == 0 => Ok(1),
        Err(_) if depth > Perft::MAX_DEPTH => Err(PerftError::TooDeep.into()),
        Err(_) => {
            state.legal_moves().iter().map(|&legal| perft(&state.after_legal(legal), depth - 1, reuse)).sum()
        }
    }
}
