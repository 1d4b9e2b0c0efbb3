//! Plain versions that several tests hold the fast ones against.

use std::io::Write;

use knightmoves_position::{InstructionSet, Position};

pub fn plain_perft(position: &Position, depth: u32) -> u128 {
    match depth {
        1 => position.legal_moves().len() as u128,
        _ => position
            .legal_moves()
            .iter()
            .map(|&next| plain_perft(&position.play_unchecked(next), depth - 1))
            .sum(),
    }
}

/// The sets that this CPU has. Any other is named on the real standard error, which no test harness captures.
pub fn testable_instruction_sets(test: &str) -> impl Iterator<Item = InstructionSet> {
    for set in [InstructionSet::Avx2, InstructionSet::Avx512] {
        if set.usable() != set {
            let notice = format!("SKIPPED: {test} on {set}, which this CPU lacks\n");
            std::io::stderr().write_all(notice.as_bytes()).unwrap();
        }
    }
    InstructionSet::available()
}
