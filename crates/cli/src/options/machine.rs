//! The threads and instructions that a run may use.

use anyhow::{Context, Result};
use fearless_simd::Level;
use knightmoves_base::text::quote;
use knightmoves_bitboard::InstructionSet;

use crate::stream::Threads;

#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub instruction_set: InstructionSet,
    pub threads: Threads,
}

impl Machine {
    /// The instruction set, for code on bytes. Scalar keeps what every CPU of the kind has: SSE2 or NEON.
    #[inline]
    pub fn level(self) -> Level {
        match self.instruction_set {
            InstructionSet::Avx512 => Level::new(),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => Level::new().as_avx2().map_or(Level::baseline(), Level::Avx2),
            _ => Level::baseline(),
        }
    }
}

/// The best instruction set that the CPU has and `KNIGHTMOVES_SIMD` allows.
pub fn instruction_set() -> Result<InstructionSet> {
    let Some(cap) = std::env::var_os("KNIGHTMOVES_SIMD").filter(|cap| !cap.is_empty()) else {
        return Ok(InstructionSet::detect());
    };
    let parsed = cap.to_string_lossy().parse::<InstructionSet>();
    Ok(parsed.with_context(|| format!("KNIGHTMOVES_SIMD is {}", quote(cap.as_encoded_bytes())))?.usable())
}
