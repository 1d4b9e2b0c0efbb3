//! Counting the leaves of the move tree.

mod leaves;
mod table;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU64};

use knightmoves_bitboard::InstructionSet;
use rayon::prelude::*;

use self::leaves::Leaves;
use self::table::Table;
use crate::{Move, Position};

/// The share of the whole count, in which progress is kept.
const WHOLE: u64 = 1 << 62;

/// Counts the sequences of legal moves of a given length, by which move generators are tested and timed.
///
/// Draw rules play no part. Without a hash table, every position one ply above the leaves is made and
/// its moves are counted; nothing is cached or shared between siblings.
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
    table: Option<Table>,
    done: AtomicU64,
    cancelled: AtomicBool,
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
    /// [`Perft::cancel`] was called.
    #[error("the count was cancelled")]
    Cancelled,
}

/// A node of the tree.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    depth: u32,
    ply: u32,
    /// Its share of [`WHOLE`].
    share: u64,
}

impl Perft {
    /// The greatest depth.
    pub const MAX_DEPTH: u32 = 64;

    /// Caps the instruction set. The default is the best that the CPU has.
    pub fn with_instruction_set(self, instruction_set: InstructionSet) -> Self {
        Self { instruction_set, ..self }
    }

    /// Chooses where counts run.
    pub fn with_threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// Keeps the counts of subtrees in a table of so many bytes, or in none for 0. It trusts 64-bit hashes.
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
        self.below(self.root(position, depth)?, &mut self.buffers())
    }

    /// Each legal move with the leaves below it; none at depth 0. Their sum fits in a `u128`.
    ///
    /// # Errors
    ///
    /// As [`Perft::count`].
    pub fn divide(&self, position: &Position, depth: u32) -> Result<Vec<(Move, u128)>, PerftError> {
        let root = self.root(position, depth)?;
        let moves = if depth > 0 { position.legal_moves() } else { Default::default() };
        let counts = self.branches(root, &moves, &mut self.buffers())?;
        sum(&counts)?;
        Ok(moves.into_iter().zip(counts).collect())
    }

    /// Roughly how much of the running count is done, from 0 to 1. For another thread to ask, while
    /// just one count runs.
    pub fn progress(&self) -> f64 {
        self.done.load(Relaxed) as f64 / WHOLE as f64
    }

    /// Ends the running count, and all later ones, with [`PerftError::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    fn root(&self, position: &Position, depth: u32) -> Result<Node, PerftError> {
        self.done.store(0, Relaxed);
        if depth > Self::MAX_DEPTH {
            Err(PerftError::TooDeep)
        } else {
            Ok(Node { position: *position, depth, ply: 0, share: WHOLE })
        }
    }

    fn buffers(&self) -> Box<Leaves> {
        Box::new(Leaves::new(self.instruction_set))
    }

    fn below(&self, node: Node, leaves: &mut Leaves) -> Result<u128, PerftError> {
        if self.cancelled.load(Relaxed) {
            return Err(PerftError::Cancelled);
        }
        let slot = self.table.as_ref().filter(|_| node.depth >= leaves::DEPTH);
        let slot = slot.map(|table| (table, Table::key(&node.position, node.depth)));
        let mut unreported = node.share;
        let count = match slot.and_then(|(table, key)| table.get(key)) {
            Some(count) => count,
            None => {
                let count = if node.depth <= leaves::DEPTH {
                    leaves.count(&node.position, node.depth).into()
                } else {
                    let moves = node.position.legal_moves();
                    unreported -= node.child_share(&moves) * moves.len() as u64;
                    sum(&self.branches(node, &moves, leaves)?)?
                };
                slot.inspect(|&(table, key)| table.insert(key, count));
                count
            }
        };
        if unreported > 0 {
            self.done.fetch_add(unreported, Relaxed);
        }
        Ok(count)
    }

    fn branches(&self, node: Node, moves: &[Move], leaves: &mut Leaves) -> Result<Vec<u128>, PerftError> {
        let share = node.child_share(moves);
        let child = |&legal_move| Node {
            position: node.position.play_unchecked(legal_move),
            depth: node.depth - 1,
            ply: node.ply + 1,
            share,
        };
        // The tree splits at every level down to tasks of depth 4, a fraction of a millisecond each,
        // and further only near the root of a shallow count.
        let is_worth_splitting = node.depth > leaves::DEPTH + u32::from(node.ply > 1);
        if self.threads == Threads::Pool && is_worth_splitting {
            moves
                .par_iter()
                .map_init(|| self.buffers(), |leaves, first| self.below(child(first), leaves))
                .collect()
        } else {
            moves.iter().map(|first| self.below(child(first), leaves)).collect()
        }
    }
}

impl Node {
    /// Nothing for the smallest subtrees, which would keep all threads writing one counter.
    fn child_share(&self, moves: &[Move]) -> u64 {
        if self.depth > leaves::DEPTH + 1 { self.share / moves.len().max(1) as u64 } else { 0 }
    }
}

fn sum(counts: &[u128]) -> Result<u128, PerftError> {
    counts.iter().try_fold(0u128, |sum, &count| sum.checked_add(count)).ok_or(PerftError::Overflow)
}

impl fmt::Debug for Perft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Perft")
            .field("instruction_set", &self.instruction_set)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
