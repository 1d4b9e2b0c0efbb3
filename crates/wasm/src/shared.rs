//! The one board in the module's memory. Each `Board` of JavaScript lays its game here when it has a question,
//! so none needs `free`.

use knightmoves_draw::Style;
use knightmoves_position::pgn::MoveText;
use knightmoves_position::{
    Bitboard, Board, Color, Illegality, Move, MoveError, Perft, Position, Reuse, Role, Setup, Square, Status,
    Termination, Uci,
};
use wasm_bindgen::prelude::*;

use crate::game::read_fen;
use crate::{Result, exact, invalid, parse, record};

#[wasm_bindgen]
#[derive(Debug)]
pub struct SharedBoard {
    board: Board,
    /// The [`record`] of the last move.
    record: record::Room,
}

#[wasm_bindgen]
impl SharedBoard {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self { board: Board::default(), record: record::EMPTY }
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

    /// Starts from a FEN and plays some moves. Nothing changes if that fails.
    pub fn load(&mut self, fen: &str, chess960: bool, sans: &str) -> Result<()> {
        let mut board = Board::from(read_fen(fen, chess960)?);
        for san in sans.split_terminator(' ') {
            board.push_unchecked(MoveText::new(san.as_bytes()).find(board.state().position()?)?);
        }
        self.board = board;
        Ok(())
    }

    /// The number of moves that it knows of.
    pub fn plies(&self) -> usize {
        self.board.history().len()
    }

    /// Takes back a move, if it knows of one.
    pub fn pop(&mut self) -> bool {
        self.board.pop().is_some()
    }

    pub fn fen(&self) -> String {
        self.board.state().to_string()
    }

    /// Plays a move as PGN may write it, and gives the length of its record. With `strict`, only SAN as it should be written.
    pub fn play(&mut self, text: &str, strict: bool) -> Result<usize> {
        let before = *self.position()?;
        let word = MoveText::new(text.trim().as_bytes());
        let found = word.find(&before).map_err(|cause| match word.illegality(&before) {
            Some(reason) => invalid("move", text, reason),
            None => invalid("move", text, cause),
        })?;
        if strict {
            let san = before.san(found)?;
            if text.trim_end_matches(['+', '#', '!', '?']) != san.as_str().trim_end_matches(['+', '#']) {
                return Err(invalid("move", text, format_args!("strict SAN writes it {san}")));
            }
        }
        self.board.push_unchecked(found);
        Ok(record::write(&before, found, self.board.state().position()?, &mut self.record))
    }

    /// The UCI of a move between two squares. Boards on a page name a queen with every move, so the promotion
    /// counts only where one is due.
    pub fn uci(&self, from: &str, to: &str, promotion: Option<String>) -> Result<String> {
        let mut uci = Uci { from: parse("square", from)?, to: parse("square", to)?, promotion: None };
        match self.position()?.find_move(uci) {
            Err(MoveError::MissingPromotion) => {
                uci.promotion = promotion.as_deref().map(read_role).transpose()?
            }
            // A king that is dropped on its rook goes back, as with chess.js.
            Ok(found) if found.to() != uci.to && !self.setup().variant.is_chess960() => {
                return Err(invalid("move", &uci.to_string(), Illegality::OwnPiece(uci.to)));
            }
            _ => {}
        }
        Ok(uci.to_string())
    }

    /// Each legal move on a line, as SAN or as a [`record`].
    pub fn moves(&self, square: Option<String>, piece: Option<String>, verbose: bool) -> Result<String> {
        let origin = square.map(|square| parse::<Square>("square", &square)).transpose()?;
        let role = piece.as_deref().map(read_role).transpose()?;
        let position = *self.position()?;
        let origins = origin.map_or(Bitboard::FULL, Bitboard::from);
        let mut moves = position.legal_moves_between(origins, Bitboard::FULL);
        moves.retain(|legal| role.is_none_or(|role| legal.role() == role));
        if verbose {
            return Ok(record::lines(position, &moves, record::Sequence::EachAlone));
        }
        let mut text = String::new();
        for legal in moves {
            text += position.san_leading_to(legal, &position.play_unchecked(legal)).as_str();
            text.push('\n');
        }
        Ok(text)
    }

    /// Its letter in FEN. As in chess.js, a name that is no square has none.
    #[wasm_bindgen(js_name = pieceAt)]
    pub fn piece_at(&self, square: &str) -> Option<char> {
        self.setup().placement.piece_at(square.parse().ok()?).map(|piece| piece.letter())
    }

    /// Each on a line, in the order of chess.js: from a8 to h1.
    pub fn attackers(&self, square: &str, is_white: bool) -> Result<String> {
        let side = if is_white { Color::White } else { Color::Black };
        let attackers = self.setup().placement.attackers(side, parse("square", square)?);
        let from_the_top = Square::ALL.rchunks(8).flatten().filter(|&&square| attackers.contains(square));
        Ok(from_the_top.map(|square| format!("{square}\n")).collect())
    }

    #[wasm_bindgen(js_name = isWhiteToMove)]
    pub fn is_white_to_move(&self) -> bool {
        self.setup().turn == Color::White
    }

    #[wasm_bindgen(js_name = halfmoveClock)]
    pub fn halfmove_clock(&self) -> u32 {
        self.setup().halfmove_clock
    }

    #[wasm_bindgen(js_name = moveNumber)]
    pub fn move_number(&self) -> u32 {
        self.setup().fullmove_number
    }

    #[wasm_bindgen(js_name = isCheck)]
    pub fn is_check(&self) -> bool {
        self.board.state().is_check()
    }

    #[wasm_bindgen(js_name = isCheckmate)]
    pub fn is_checkmate(&self) -> bool {
        self.board.has_reached(Termination::Checkmate)
    }

    #[wasm_bindgen(js_name = isStalemate)]
    pub fn is_stalemate(&self) -> bool {
        self.board.has_reached(Termination::Stalemate)
    }

    #[wasm_bindgen(js_name = isInsufficientMaterial)]
    pub fn is_insufficient_material(&self) -> bool {
        self.board.has_reached(Termination::InsufficientMaterial)
    }

    #[wasm_bindgen(js_name = isThreefoldRepetition)]
    pub fn is_threefold_repetition(&self) -> bool {
        self.board.has_reached(Termination::ThreefoldRepetition)
    }

    #[wasm_bindgen(js_name = isGameOver)]
    pub fn is_game_over(&self) -> bool {
        self.board.status() != Status::Ongoing
    }

    pub fn perft(&self, depth: f64, reuse: bool) -> Result<f64> {
        let reuse = if reuse { Reuse::Siblings } else { Reuse::Never };
        exact(Perft::count_alone(self.position()?, depth as u32, reuse)?)
    }

    /// A picture with the last move marked.
    pub fn svg(&self, is_flipped: bool, legal_moves: bool) -> Result<String> {
        let shown = self.position()?;
        let ends = |legal: Move| [legal.from(), legal.to()];
        let last = self.board.history().last().map(|&(_, last)| last);
        let marks = last.filter(|&last| last != Move::NULL).map(ends);
        let origins = if legal_moves { Bitboard::FULL } else { Bitboard::EMPTY };
        let arrows = shown.legal_moves_between(origins, Bitboard::FULL);
        let style = Style { is_flipped, is_question: false };
        Ok(style.position(shown.placement(), shown.turn(), marks, arrows.into_iter().map(ends)))
    }
}

impl SharedBoard {
    fn position(&self) -> Result<&Position> {
        Ok(self.board.state().position()?)
    }

    fn setup(&self) -> &Setup {
        self.board.state().setup()
    }
}

fn read_role(text: &str) -> Result<Role> {
    let role = text.parse().ok().and_then(Role::from_letter);
    role.ok_or_else(|| invalid("piece", text, "expected p, n, b, r, q or k"))
}
