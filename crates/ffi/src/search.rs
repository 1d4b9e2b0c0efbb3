//! What a search asks at each node. Each call does that one thing, and so is cheap.

use knightmoves_position::{Color, Game, Position, polyglot};

use crate::boundary::{input, output};
use crate::position::{KmMove, KmPosition, game_mut, list_moves};
use crate::status::{Failure, KmStatus, guard};

/// A bit of `KmPositionState.castling_rights`: `K` in a FEN.
pub const KM_WHITE_KING_SIDE: u8 = 1;
/// `Q`
pub const KM_WHITE_QUEEN_SIDE: u8 = 2;
/// `k`
pub const KM_BLACK_KING_SIDE: u8 = 4;
/// `q`
pub const KM_BLACK_QUEEN_SIDE: u8 = 8;
/// In place of a square, where there is none.
pub const KM_NO_SQUARE: u8 = 255;

/// What a FEN holds beside the pieces.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct KmPositionState {
    /// The half moves since the last capture or move of a pawn.
    pub halfmove_clock: u32,
    /// It starts at 1, and grows after each move of Black.
    pub fullmove_number: u32,
    /// The bits `KM_WHITE_KING_SIDE` to `KM_BLACK_QUEEN_SIDE`.
    pub castling_rights: u8,
    /// Where a legal capture en passant lands, or `KM_NO_SQUARE`.
    pub en_passant: u8,
    /// Whose turn it is.
    pub white_to_move: bool,
}

/// Writes one fact about a position.
#[inline]
unsafe fn tell<T>(
    position: *const KmPosition,
    answer: *mut T,
    fact: impl FnOnce(&Game) -> Result<T, Failure>,
) -> KmStatus {
    guard(|| {
        // SAFETY: the caller's contract.
        let KmPosition(game) = unsafe { input(position)? };
        // SAFETY: the caller's contract.
        unsafe { output(answer)? }.write(fact(game)?);
        Ok(())
    })
}

/// The Zobrist hash.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_hash(position: *const KmPosition, hash: *mut u64) -> KmStatus {
    // SAFETY: the crate's contract.
    unsafe { tell(position, hash, |game| Ok(game.position().zobrist_hash())) }
}

/// The key under which a Polyglot opening book has the position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_polyglot_key(position: *const KmPosition, key: *mut u64) -> KmStatus {
    // SAFETY: the crate's contract.
    unsafe { tell(position, key, |game| Ok(polyglot::key(game.board().state()))) }
}

/// Whether the side to move is in check.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_is_check(position: *const KmPosition, is_check: *mut bool) -> KmStatus {
    // SAFETY: the crate's contract.
    unsafe { tell(position, is_check, |game| Ok(game.position().is_check())) }
}

/// The clocks, the castling rights, the en passant square and the side to move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_state(
    position: *const KmPosition,
    state: *mut KmPositionState,
) -> KmStatus {
    let state_of = |game: &Game| {
        let position = game.position();
        Ok(KmPositionState {
            halfmove_clock: position.halfmove_clock(),
            fullmove_number: position.fullmove_number(),
            castling_rights: position.castling_rights().bits(),
            en_passant: position.en_passant().map_or(KM_NO_SQUARE, |square| square.index() as u8),
            white_to_move: position.turn() == Color::White,
        })
    };
    // SAFETY: the crate's contract.
    unsafe { tell(position, state, state_of) }
}

/// Whether a legal move takes a piece, en passant included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_is_capture(
    position: *const KmPosition,
    legal_move: KmMove,
    is_capture: *mut bool,
) -> KmStatus {
    let captures = |game: &Game| Ok(game.position().is_capture(legal_move.find(game.position())?));
    // SAFETY: the crate's contract.
    unsafe { tell(position, is_capture, captures) }
}

/// The legal moves that take a piece, en passant included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_legal_captures(
    position: *const KmPosition,
    moves: *mut KmMove,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    // SAFETY: the crate's contract.
    unsafe { list_moves(position, Position::legal_captures, moves, capacity, length) }
}

/// Plays a move that was just listed for this position, without checking it. After any other move, answers about
/// the position mean nothing until `km_position_pop` takes it back. Memory stays safe.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_push_unchecked(
    position: *mut KmPosition,
    legal_move: KmMove,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let game = unsafe { game_mut(position)? };
        game.push_unchecked(game.position().find_move_unchecked(legal_move.uci()?));
        Ok(())
    })
}
