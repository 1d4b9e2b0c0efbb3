//! Sets of squares that need no board.

use knightmoves_position::{Bitboard, Piece};
use pyo3::prelude::*;

use crate::values::{PieceType, Side, SquareNumber};

/// The mask of the squares between two, if they share a line.
#[pyfunction]
pub fn between(a: SquareNumber, b: SquareNumber) -> u64 {
    Bitboard::between(a.0, b.0).bits()
}

/// The mask of the whole line through two squares, if they share one.
#[pyfunction]
pub fn ray(a: SquareNumber, b: SquareNumber) -> u64 {
    Bitboard::line(a.0, b.0).bits()
}

/// The mask of what a piece attacks on an empty board.
#[pyfunction]
pub fn piece_attacks(piece_type: PieceType, color: Side, square: SquareNumber) -> u64 {
    square.0.attacks(Piece::new(color.0, piece_type.0), Bitboard::EMPTY).bits()
}

/// The king's moves, the steps along files and ranks, and the knight's moves from one square to another.
#[pyfunction]
pub fn square_distances(a: SquareNumber, b: SquareNumber) -> (u8, u8, u8) {
    (a.0.distance(b.0), a.0.manhattan_distance(b.0), a.0.knight_distance(b.0))
}
