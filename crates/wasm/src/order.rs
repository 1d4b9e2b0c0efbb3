//! The order in which chess.js lists squares and moves.

use knightmoves_position::{CastlingSide, Move, Role, Square};

const SIDE: u8 = 8;

/// A square's place among `SQUARES`, which run from a8 to h1.
pub fn number(square: Square) -> u8 {
    (SIDE - 1 - square.rank()) * SIDE + square.file()
}

pub fn square(number: u8) -> Square {
    Square::from_index_wrapping(number.into()).flip_rank()
}

/// Moves go by their origin, then their direction, then their length, and then their promotion. Castling is last.
pub fn key(listed: Move) -> u32 {
    if let Some(side) = listed.castling() {
        return u32::MAX - u32::from(side == CastlingSide::King);
    }
    let right = listed.to().file() as i8 - listed.from().file() as i8;
    let up = listed.to().rank() as i8 - listed.from().rank() as i8;
    let direction = match listed.role() {
        // Straight ahead, and then to the pawn's own left and right.
        Role::Pawn => [1, 0, 2][(right * up.signum() + 1) as usize],
        _ => clockwise(right, up),
    };
    let length = right.unsigned_abs().max(up.unsigned_abs());
    let promotion = listed.promotion().map_or(0, |role| role as u8);
    u32::from_be_bytes([number(listed.from()), direction, length, promotion])
}

/// Numbers the directions of lines and of knights clockwise, so that straight left is the last.
fn clockwise(right: i8, up: i8) -> u8 {
    const NUMBERS: [[u8; 5]; 5] =
        [[1, 2, 3, 4, 5], [0, 1, 3, 5, 6], [15, 15, 0, 7, 7], [14, 13, 11, 9, 8], [13, 12, 11, 10, 9]];
    NUMBERS[(2 - up.clamp(-2, 2)) as usize][(2 + right.clamp(-2, 2)) as usize]
}
