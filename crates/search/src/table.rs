//! Knight distances on the empty 8x8 board, searched at compile time.

use knightmoves_bitboard::{Bitboard, Square};

static KNIGHT_DISTANCES: [[u8; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut from = 0;
    while from < 64 {
        let (mut layer, mut unvisited, mut moves) = (1u64 << from, !0u64, 0);
        while layer != 0 {
            let mut rest = layer;
            while rest != 0 {
                table[from][rest.trailing_zeros() as usize] = moves;
                rest &= rest - 1;
            }
            unvisited &= !layer;
            layer = Bitboard::from_bits(layer).knight_attacks().bits() & unvisited;
            moves += 1;
        }
        from += 1;
    }
    table
};

/// The fewest knight moves between two squares of the empty 8x8 board: one table lookup.
///
/// ```
/// use knightmoves_search::{Square, knight_distance};
///
/// assert_eq!(knight_distance(Square::E2, Square::E4), 2);
/// assert_eq!(knight_distance(Square::A1, Square::B2), 4);
/// ```
#[inline]
pub const fn knight_distance(from: Square, to: Square) -> u8 {
    KNIGHT_DISTANCES[from.index()][to.index()]
}
