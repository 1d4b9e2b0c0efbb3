//! The native part of `Board`: its state, and the methods that must be quick or that hold a rule of chess.

mod checked;
mod legal;
mod perft;

use knightmoves_draw::Style;
use knightmoves_position::{
    Bitboard, Board, BoardState, CastlingSide, Color, Move, ParsePositionError, Piece, Position, Role, Setup,
    Termination, Variant,
};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

pub use self::legal::LegalMoves;
pub use self::perft::{Counter, Parts};
use crate::chess_move::{self, Shared};
use crate::number::Whole;
use crate::values::{PieceType, Side, SquareNumber, role_number};
use crate::{bad_value, value_error};

/// The base of `Board`.
#[pyclass(subclass, module = "knightmoves._native")]
#[derive(Debug, Default)]
pub struct BoardCore {
    pub board: Board,
}

impl BoardCore {
    fn setup(&self) -> &Setup {
        self.board.state().setup()
    }

    fn spelled(&self, found: Move) -> Shared {
        Shared(self.board.state().uci(found))
    }

    #[inline]
    fn pushed(&mut self, found: Move) -> Shared {
        let spelled = self.spelled(found);
        self.board.push_unchecked(found);
        spelled
    }

    fn ask<T>(&self, object: &Bound<'_, PyAny>, question: impl FnOnce(&Position, Move) -> T) -> PyResult<T> {
        Ok(question(self.position()?, self.find(object)?))
    }
}

/// The cause, with the argument that mends it.
pub fn explain_fen(error: ParsePositionError) -> String {
    let needs_flag = error.needs_chess960();
    format!("{error}{}", if needs_flag { "; for Chess960, pass chess960=True" } else { "" })
}

#[pymethods]
impl BoardCore {
    /// The arguments are for `__init__`, which a subclass may have changed.
    #[new]
    #[pyo3(signature = (*_args, **_keywords), text_signature = "(*args, **keywords)")]
    fn new(_args: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> Self {
        Self::default()
    }

    fn _start(&mut self, py: Python<'_>, fen: &str, chess960: bool) -> PyResult<()> {
        let position = Position::from_fen(fen, Variant::chess960_if(chess960));
        self.board =
            position.map_err(|error| bad_value("fen", &PyString::new(py, fen), explain_fen(error)))?.into();
        Ok(())
    }

    fn _start_chess960(&mut self, number: Whole) -> PyResult<()> {
        let position = number.0.try_into().ok().and_then(Position::chess960);
        self.board = position
            .ok_or_else(|| value_error("expected the number of a start position, from 0 to 959"))?
            .into();
        Ok(())
    }

    /// Takes any FEN that is well formed, and keeps the move stack.
    fn _edit_fen(&mut self, py: Python<'_>, fen: &str) -> PyResult<()> {
        let variant = Variant::chess960_if(self.chess960());
        let read = Setup::from_fen(fen.as_bytes(), variant)
            .map_err(|error| bad_value("fen", &PyString::new(py, fen), error))?;
        self.board.edit(|setup| *setup = read);
        Ok(())
    }

    fn _edit_square(&mut self, square: SquareNumber, piece: Option<(PieceType, Side)>) {
        self.board.edit(|setup| match piece {
            Some((role, color)) => setup.placement.put(square.0, Piece::new(color.0, role.0)),
            None => setup.placement.clear(square.0),
        });
    }

    fn _edit_placement(&mut self, py: Python<'_>, field: &str) -> PyResult<()> {
        let placement =
            field.trim().parse().map_err(|error| bad_value("board fen", &PyString::new(py, field), error))?;
        self.board.edit(|setup| setup.placement = placement);
        Ok(())
    }

    fn _edit_mirror(&mut self) {
        self.board.edit(|setup| *setup = setup.mirrored());
    }

    /// Becomes a copy of another board, with at most so many of its last moves.
    fn _copy_from(&mut self, other: PyRef<'_, Self>, plies: usize) {
        self.board = other.board.with_last_moves(plies);
    }

    /// Each move with the FEN that it was played in.
    fn _history(&self) -> Vec<(String, String)> {
        let spelled =
            |(before, played): &(BoardState, Move)| (before.to_string(), before.uci(*played).to_string());
        self.board.history().iter().map(spelled).collect()
    }

    /// 0 for an empty square, and else the piece's type, plus 6 for Black's.
    fn _code_at(&self, square: SquareNumber) -> u8 {
        let piece = self.setup().placement.piece_at(square.0);
        piece.map_or(0, |piece| role_number(piece.role) + Role::ALL.len() as u8 * piece.color as u8)
    }

    /// How the game has ended, and whether White won.
    fn _outcome(&self, claim_draw: bool) -> PyResult<Option<(String, Option<bool>)>> {
        let board = self.valid_board()?;
        let outcome = if claim_draw { board.claimable_outcome() } else { board.outcome() };
        Ok(outcome
            .map(|end| (end.termination().to_string(), end.winner().map(|winner| winner == Color::White))))
    }

    /// True for the king's side, False for the queen's, and None if the move does not castle.
    fn _castles_short(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Option<bool>> {
        Ok(self.find(r#move)?.castling().map(|side| side == CastlingSide::King))
    }

    /// As in python-chess, neither the moves that led to a position count, nor how its FEN was spelled.
    fn _is_like(&self, other: PyRef<'_, Self>) -> bool {
        let facts = |board: &Self| {
            let mut setup = *board.setup();
            setup.variant = Variant::chess960_if(board.chess960());
            setup
        };
        facts(self) == facts(&other)
    }

    /// The legal moves of the position as it is now. They stay the same while the board changes.
    #[getter]
    fn legal_moves(&self) -> PyResult<LegalMoves> {
        Ok(LegalMoves { position: *self.position()? })
    }

    /// True if White is to move.
    #[getter]
    fn turn(&self) -> bool {
        self.setup().turn == Color::White
    }

    #[setter]
    fn set_turn(&mut self, turn: Side) {
        self.board.edit(|setup| setup.turn = turn.0);
    }

    /// Whether castling follows Chess960.
    #[getter]
    fn chess960(&self) -> bool {
        self.setup().variant != Variant::Standard
    }

    #[setter]
    fn set_chess960(&mut self, is_chess960: bool) {
        self.board.edit(|setup| setup.variant = Variant::chess960_if(is_chess960));
    }

    /// Half moves since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.setup().halfmove_clock
    }

    #[setter]
    fn set_halfmove_clock(&mut self, plies: Whole) -> PyResult<()> {
        let plies = plies.count("halfmove_clock")?.try_into().unwrap_or(u32::MAX);
        self.board.edit(|setup| setup.halfmove_clock = plies);
        Ok(())
    }

    /// The number of the move, from 1.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.setup().fullmove_number
    }

    #[setter]
    fn set_fullmove_number(&mut self, number: Whole) -> PyResult<()> {
        let number = number.count("fullmove_number")?.try_into().unwrap_or(u32::MAX);
        self.board.edit(|setup| setup.fullmove_number = number);
        Ok(())
    }

    /// The square that a pawn can take on en passant, only where that capture is legal.
    #[getter]
    fn ep_square(&self) -> Option<usize> {
        self.setup().en_passant.map(|square| square.index())
    }

    #[setter]
    fn set_ep_square(&mut self, square: Option<SquareNumber>) {
        self.board.edit(|setup| setup.en_passant = square.map(|square| square.0));
    }

    /// The mask of the rooks that may still castle.
    #[getter]
    fn castling_rights(&self) -> u64 {
        self.setup().castling_rooks.bits()
    }

    #[setter]
    fn set_castling_rights(&mut self, rooks: u64) {
        self.board.edit(|setup| setup.castling_rooks = Bitboard::from_bits(rooks));
    }

    /// A list of the moves that were played.
    #[getter]
    fn move_stack(&self) -> Vec<Shared> {
        self.board.history().iter().map(|(before, played)| Shared(before.uci(*played))).collect()
    }

    /// The masks of Black's pieces and of White's, so that a color is an index.
    #[getter]
    fn occupied_co(&self) -> (u64, u64) {
        let placement = self.setup().placement;
        (placement.by_color(Color::Black).bits(), placement.by_color(Color::White).bits())
    }

    fn _type_mask(&self, piece_type: PieceType) -> u64 {
        self.setup().placement.by_role(piece_type.0).bits()
    }

    /// The mask of one side's pieces of one type.
    fn pieces_mask(&self, piece_type: PieceType, color: Side) -> u64 {
        self.setup().placement.by_piece(Piece::new(color.0, piece_type.0)).bits()
    }

    /// The mask of the squares that the piece on a square attacks.
    fn attacks_mask(&self, square: SquareNumber) -> u64 {
        self.setup().placement.attacks_from(square.0).bits()
    }

    /// The mask of one side's pieces that attack a square, pinned or not.
    fn attackers_mask(&self, color: Side, square: SquareNumber) -> u64 {
        self.setup().placement.attackers(color.0, square.0).bits()
    }

    /// The mask of the line that a square is pinned to one side's king along, or of all squares if there is none.
    fn pin_mask(&self, color: Side, square: SquareNumber) -> u64 {
        self.setup().placement.pin(color.0, square.0).unwrap_or(Bitboard::FULL).bits()
    }

    /// Whether moves can be asked for: one king a side, no pawn on a back rank, no check on the side that moved.
    fn is_valid(&self) -> bool {
        self.board.state().position().is_ok()
    }

    /// Forgets the moves that were played.
    fn clear_stack(&mut self) {
        self.board = self.board.with_last_moves(0);
    }

    /// Plays a move. Raises IllegalMoveError unless it is legal, or is the null move with no check.
    fn push(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        self.board.push_unchecked(self.find(r#move)?);
        Ok(())
    }

    /// Takes back the last move and returns it. Raises IndexError if there is none.
    fn pop(&mut self) -> PyResult<Shared> {
        let last = self.board.pop().ok_or_else(|| PyIndexError::new_err("there is no move to take back"))?;
        Ok(self.spelled(last))
    }

    /// The last move. Raises IndexError if there is none.
    fn peek(&self) -> PyResult<Shared> {
        let last = self.board.history().last();
        last.map(|(before, played)| Shared(before.uci(*played)))
            .ok_or_else(|| PyIndexError::new_err("no move was played"))
    }

    /// The legal move that SAN such as "Nf3" means.
    fn parse_san(&self, san: &str) -> PyResult<Shared> {
        Ok(self.spelled(self.parse(san, |position| position.parse_san(san))?))
    }

    /// The legal move that UCI such as "g1f3" means.
    fn parse_uci(&self, uci: &str) -> PyResult<Shared> {
        Ok(self.spelled(self.parse(uci, |position| position.parse_uci(uci))?))
    }

    /// Plays a move given in SAN, and returns it.
    fn push_san(&mut self, san: &str) -> PyResult<Shared> {
        Ok(self.pushed(self.parse(san, |position| position.parse_san(san))?))
    }

    /// Plays a move given in UCI, and returns it.
    fn push_uci(&mut self, uci: &str) -> PyResult<Shared> {
        Ok(self.pushed(self.parse(uci, |position| position.parse_uci(uci))?))
    }

    /// A legal move in SAN.
    fn san(&self, r#move: &Bound<'_, PyAny>) -> PyResult<String> {
        self.ask(r#move, Position::san)?.map(|san| san.to_string()).map_err(value_error)
    }

    /// A move in UCI, with castling spelled as this board spells it.
    fn uci(&self, r#move: &Bound<'_, PyAny>) -> PyResult<String> {
        let uci = chess_move::Move::read(r#move)?;
        let respelled = |position: &Position| position.find_move(uci).ok().map(|found| position.uci(found));
        Ok(self.position().ok().and_then(respelled).unwrap_or(uci).to_string())
    }

    /// Whether a legal move takes a piece.
    fn is_capture(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.ask(r#move, Position::is_capture)
    }

    /// Whether a legal move takes en passant.
    fn is_en_passant(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.find(r#move).map(Move::is_en_passant)
    }

    /// Whether a legal move is a capture or a pawn's.
    fn is_zeroing(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.ask(r#move, Position::is_zeroing)
    }

    /// Whether a legal move gives check.
    fn gives_check(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.ask(r#move, Position::gives_check)
    }

    fn _fen(&self) -> String {
        self.board.state().to_string()
    }

    /// The Zobrist hash of the position, which is not Polyglot's.
    fn zobrist_hash(&self) -> PyResult<u64> {
        self.position().map(Position::zobrist_hash)
    }

    /// Whether the side to move is in check and has no move.
    fn is_checkmate(&self) -> PyResult<bool> {
        self.position().map(Position::is_checkmate)
    }

    /// Whether the side to move is not in check and has no move.
    fn is_stalemate(&self) -> PyResult<bool> {
        self.position().map(Position::is_stalemate)
    }

    /// Whether there are bare kings, a lone knight, or only bishops, all on one colour.
    fn is_insufficient_material(&self) -> PyResult<bool> {
        self.position().map(Position::is_insufficient_material)
    }

    /// Whether one side could not mate, whatever the other played.
    fn has_insufficient_material(&self, color: Side) -> PyResult<bool> {
        Ok(self.position()?.has_insufficient_material(color.0))
    }

    /// Whether the position has stood at least so many times.
    #[pyo3(signature = (count=Whole(3)), text_signature = "($self, count=3)")]
    fn is_repetition(&self, count: Whole) -> PyResult<bool> {
        Ok(self.valid_board()?.repetitions() as i128 >= count.0)
    }

    /// Whether each side has made fifty moves with no capture and no pawn move, and can still move.
    fn is_fifty_moves(&self) -> PyResult<bool> {
        Ok(self.valid_board()?.has_reached(Termination::FiftyMoves))
    }

    /// The same for seventy-five moves, which end the game with no claim.
    fn is_seventyfive_moves(&self) -> PyResult<bool> {
        Ok(self.valid_board()?.has_reached(Termination::SeventyFiveMoves))
    }

    /// Whether the position has stood five times, which ends the game with no claim.
    fn is_fivefold_repetition(&self) -> PyResult<bool> {
        Ok(self.valid_board()?.has_reached(Termination::FivefoldRepetition))
    }

    /// Whether a draw by the fifty-move rule can be claimed, now or with the next move.
    fn can_claim_fifty_moves(&self) -> PyResult<bool> {
        self.valid_board().map(Board::can_claim_fifty_moves)
    }

    /// Whether a draw by repetition can be claimed, now or with the next move.
    fn can_claim_threefold_repetition(&self) -> PyResult<bool> {
        self.valid_board().map(Board::can_claim_threefold_repetition)
    }

    /// A picture of the board, with the last move marked. `flip` shows it from Black's side, and
    /// `legal_moves` draws each as an arrow.
    #[pyo3(signature = (*, flip=false, legal_moves=false))]
    fn svg(&self, flip: bool, legal_moves: bool) -> PyResult<String> {
        let setup = self.setup();
        let last = self.board.history().last().map(|&(_, last)| last).filter(|&last| last != Move::NULL);
        let ends = |played: Move| [played.from(), played.to()];
        let moves = if legal_moves { self.position()?.legal_moves() } else { Default::default() };
        let style = Style { is_flipped: flip, is_question: false };
        Ok(style.position(&setup.placement, setup.turn, last.map(ends), moves.into_iter().map(ends)))
    }
}
