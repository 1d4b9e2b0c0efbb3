//! Knight distances on the empty 8x8 board, searched at compile time.
//!
//! This is the loop of `layers.rs`, run from every square to its last layer. It is on bare words because
//! a `const fn` can use neither iterators nor the operators of a `Bitboard`.

use knightmoves_bitboard::{Bitboard, Square};

static KNIGHT_DISTANCES: [[u8; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut from = 0;
    while from < 64 {
        table[from] = distances_from(1 << from);
        from += 1;
    }
    table
};

const fn distances_from(start: u64) -> [u8; 64] {
    let mut distances = [0; 64];
    let mut layer = start;
    let mut unvisited = !start;
    let mut moves = 0;
    while layer != 0 {
        let mut rest = layer;
        while rest != 0 {
            distances[rest.trailing_zeros() as usize] = moves;
            rest &= rest - 1;
        }
        let next = attacks(layer) & unvisited;
        unvisited ^= next;
        layer = next;
        moves += 1;
    }
    distances
}

const fn attacks(knights: u64) -> u64 {
    Bitboard::from_bits(knights).knight_attacks().bits()
}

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
