//! The count on one thread, with no table and no progress. WebAssembly needs no more, and it links half the code.

use alloc::boxed::Box;

use knightmoves_bitboard::{Bitboard, InstructionSet};

use super::leaves::{self, Leaves};
use super::{Perft, PerftError, Reuse};
use crate::Position;

impl Perft {
    /// Like [`Perft::count`] on the calling thread, with no table, progress or way to cancel. A program that
    /// counts only so links half as much code.
    ///
    /// # Errors
    ///
    /// Past depth 64.
    pub fn count_alone(position: &Position, depth: u32, reuse: Reuse) -> Result<u128, PerftError> {
        if depth > Self::MAX_DEPTH {
            return Err(PerftError::TooDeep);
        }
        // In WebAssembly two lanes gain only with reuse.
        let is_scalar_faster = cfg!(target_family = "wasm") && reuse == Reuse::Never;
        let instruction_set =
            if is_scalar_faster { InstructionSet::Scalar } else { InstructionSet::detect() };
        Ok(count(position, depth, &mut Box::new(Leaves::new(instruction_set, reuse))))
    }
}

/// Leaves that are counted a few at a time never reach 2^128.
fn count(position: &Position, depth: u32, leaves: &mut Leaves) -> u128 {
    if depth <= leaves::DEPTH {
        return leaves.count(position, depth, None).into();
    }
    // Not `legal_moves`, which is another copy of the generator.
    let moves = position.legal_moves_between(Bitboard::FULL, Bitboard::FULL);
    moves.into_iter().map(|legal| count(&position.play_unchecked(legal), depth - 1, leaves)).sum()
}
