//! Counting the leaves of the move tree.

mod alone;
mod checks;
mod children;
mod leaves;
mod parts;
mod possible_checks;
mod reuse;
mod samples;
mod statistics;
mod stats;
mod table;
mod walk;

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::Mutex;

use knightmoves_bitboard::InstructionSet;

use self::leaves::Leaves;
pub use self::parts::{PerftParts, PerftRecordError};
pub use self::samples::TrickyPositions;
pub use self::stats::PerftStats;
use self::table::Table;
use crate::{Move, Position};

/// The share of the whole count, in which progress is kept.
const WHOLE: u64 = 1 << 62;

/// Counts the sequences of legal moves of a given length, by which move generators are tested and timed.
///
/// Draw rules play no part. By default, every position one ply above the leaves is made and its moves are
/// counted; nothing is cached or shared between siblings.
///
/// ```
/// use knightmoves_position::{Perft, Position, Threads};
///
/// let perft = Perft::default().with_threads(Threads::Pool).with_hash_table(16 << 20)?;
/// assert_eq!(perft.count(&Position::default(), 5)?, 4_865_609);
/// assert_eq!(perft.divide(&Position::default(), 2)?.len(), 20);
/// # Ok::<(), knightmoves_position::PerftError>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Perft {
    instruction_set: InstructionSet,
    threads: Threads,
    reuse: Reuse,
    table: Option<Table>,
    done: AtomicU64,
    counted: AtomicU64,
    cancelled: Arc<AtomicBool>,
    /// The buffers of finished counts, which were made for these settings.
    #[allow(clippy::vec_box, reason = "they are too large to move")]
    idle: Mutex<Vec<Box<Leaves>>>,
}

/// Where a count runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Threads {
    /// On the calling thread.
    #[default]
    Caller,
    /// On rayon's current pool.
    Pool,
}

/// Whether one count of moves may serve for several positions. The result is the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reuse {
    /// Every position is made and counted, which is what move generators are compared by.
    #[default]
    Never,
    /// Moves whose effect on the number of replies is known share one count, and are not made.
    Siblings,
}

/// Why there is no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PerftError {
    /// The depth is past [`Perft::MAX_DEPTH`].
    #[error("perft is limited to depth 64")]
    TooDeep,
    /// The count does not fit in a `u128`.
    #[error("the count passes the limit of 2^128 - 1")]
    Overflow,
    /// The system refused the memory for the hash table.
    #[error("there is not enough memory for the hash table")]
    OutOfMemory,
    /// See [`Perft::cancelled_by`].
    #[error("the count was cancelled")]
    Cancelled,
    /// See [`PerftParts::shard`].
    #[error("a shard's number is from 1 to the number of shards")]
    NoSuchShard,
}

impl Perft {
    /// The greatest depth.
    pub const MAX_DEPTH: u32 = 64;

    /// Caps the instruction set. The default is the best that the CPU has.
    pub fn with_instruction_set(self, instruction_set: InstructionSet) -> Self {
        Self { instruction_set, idle: Mutex::default(), ..self }
    }

    /// Chooses where counts run.
    pub fn with_threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// Chooses whether siblings share counts.
    pub fn with_reuse(self, reuse: Reuse) -> Self {
        Self { reuse, idle: Mutex::default(), ..self }
    }

    /// Once the flag is set, the running count and all later ones end with [`PerftError::Cancelled`].
    pub fn cancelled_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: flag, ..self }
    }

    /// Keeps the counts of subtrees in a table that grows to so many bytes, or in none for 0. It trusts hashes,
    /// of which 60 bits are compared beyond those that choose the place.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory.
    pub fn with_hash_table(self, bytes: usize) -> Result<Self, PerftError> {
        Ok(Self { table: (bytes > 0).then(|| Table::new(bytes)).transpose()?, ..self })
    }

    /// The number of leaves at a depth; 1 at depth 0.
    ///
    /// # Errors
    ///
    /// Past depth 64, past `u128::MAX` leaves, or once cancelled.
    pub fn count(&self, position: &Position, depth: u32) -> Result<u128, PerftError> {
        let root = self.root(position, depth)?;
        self.with_buffers(|leaves| self.below(root, leaves))
    }

    /// Each legal move with the leaves below it; none at depth 0. Their sum fits in a `u128`.
    ///
    /// # Errors
    ///
    /// As [`Perft::count`].
    pub fn divide(&self, position: &Position, depth: u32) -> Result<Vec<(Move, u128)>, PerftError> {
        let root = self.root(position, depth)?;
        let moves = if depth > 0 { position.legal_moves() } else { Default::default() };
        let counts = self.with_buffers(|leaves| self.branches(root, &moves, leaves))?;
        walk::sum(&counts)?;
        Ok(moves.into_iter().zip(counts).collect())
    }

    /// The leaves at a depth, by what their last move was. It uses neither the hash table nor reuse.
    ///
    /// ```
    /// use knightmoves_position::{Perft, Position};
    ///
    /// let stats = Perft::default().stats(&Position::default(), 4)?;
    /// assert_eq!((stats.nodes, stats.captures, stats.checks, stats.checkmates), (197_281, 1576, 469, 8));
    /// # Ok::<(), knightmoves_position::PerftError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Perft::count`].
    pub fn stats(&self, position: &Position, depth: u32) -> Result<PerftStats, PerftError> {
        let root = self.root(position, depth)?;
        self.with_buffers(|leaves| self.below(root, leaves))
    }

    /// Roughly how many leaves all counts so far have found, modulo 2^64. For a progress bar.
    pub fn counted(&self) -> u64 {
        self.counted.load(Relaxed)
    }

    /// Roughly how much of the running count is done, from 0 to 1. For another thread to ask, while
    /// just one count runs.
    pub fn progress(&self) -> f64 {
        self.done.load(Relaxed) as f64 / WHOLE as f64
    }

    /// Sets the flag of [`Perft::cancelled_by`], or else one of its own.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }
}

impl fmt::Debug for Perft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Perft")
            .field("instruction_set", &self.instruction_set)
            .field("threads", &self.threads)
            .field("reuse", &self.reuse)
            .finish_non_exhaustive()
    }
}
