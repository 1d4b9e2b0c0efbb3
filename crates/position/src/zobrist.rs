//! A 64-bit hash of a position.

use knightmoves_bitboard::{Color, Role};

use crate::Position;
use crate::tables::table;

/// 2^64 over the golden ratio, which is the step of SplitMix64.
pub(crate) const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// The nth number of the SplitMix64 sequence from seed 0.
pub(crate) const fn key(nth: usize) -> u64 {
    mix((nth as u64 + 1).wrapping_mul(GOLDEN_RATIO))
}

/// Advances a state of SplitMix64, and gives its number. Stored hashes depend on it, so it never changes.
#[inline]
pub const fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(GOLDEN_RATIO);
    mix(*state)
}

/// The number that SplitMix64 gives for a state.
pub(crate) const fn mix(state: u64) -> u64 {
    let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// The rows of [`KEYS`]: White's six roles, Black's, and these two.
const CASTLING_ROOK: usize = 12;
const EN_PASSANT: usize = 13;
const ROWS: usize = 14;

/// A key for each square in each row.
static KEYS: [[u64; 64]; ROWS] = table!(row < ROWS => table!(square < 64 => key(64 * row + square)));
const BLACK_TO_MOVE: u64 = key(64 * ROWS);
/// The first key that the hash does not use.
#[cfg(feature = "std")]
pub(crate) const SPARE_KEYS: usize = 64 * ROWS + 1;

impl Position {
    /// The Zobrist hash of the pieces, the side to move, the castling rights and a legal en passant
    /// capture. It is the same on every platform and in every release, but is not Polyglot's.
    ///
    /// It is worked out on each call, so that playing a move does not pay for it.
    pub fn zobrist_hash(&self) -> u64 {
        let mut hash = if self.turn() == Color::Black { BLACK_TO_MOVE } else { 0 };
        for role in Role::ALL {
            for square in self.placement().by_role(role) {
                let is_black = self.placement().by_color(Color::Black).contains(square);
                hash ^= KEYS[Role::ALL.len() * usize::from(is_black) + role as usize][square.index()];
            }
        }
        for rook in self.0.castling_rooks {
            hash ^= KEYS[CASTLING_ROOK][rook.index()];
        }
        if let Some(square) = self.en_passant() {
            hash ^= KEYS[EN_PASSANT][square.index()];
        }
        hash
    }
}
