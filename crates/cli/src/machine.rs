//! The threads and instructions that a run may use.

use std::num::NonZero;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow};
use fearless_simd::Level;
use knightmoves_bitboard::InstructionSet;

use crate::message::quote;

#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub instruction_set: InstructionSet,
    /// `None` for every core.
    pub threads: Option<u16>,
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

    /// Starts rayon's pool, once, and gives its size. Small jobs never call this.
    pub fn start_threads(self) -> Result<usize> {
        static STARTED: OnceLock<Result<usize, String>> = OnceLock::new();
        let started = STARTED.get_or_init(|| {
            let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
            let threads = self.threads.map_or_else(cores, usize::from);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
            let pool = if threads == 1 { pool.use_current_thread() } else { pool };
            pool.build_global().map(|()| threads).map_err(|error| error.to_string())
        });
        started.clone().map_err(|error| anyhow!("cannot start the threads: {error}"))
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
