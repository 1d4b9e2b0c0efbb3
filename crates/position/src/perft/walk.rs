//! The plies above the last three: the hash table, the threads and the progress.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::sync::atomic::Ordering::Relaxed;

use std::sync::PoisonError;

use rayon::prelude::*;

use super::leaves::{self, Leaves};
use super::table::{Key, Table};
use super::{Perft, PerftError, PerftStats, Threads, WHOLE};
use crate::{Move, Position};

/// What a walk adds up.
pub(super) trait Total: Copy + Default + Send {
    /// For a depth of at most [`leaves::DEPTH`].
    fn of_leaves(node: &Node, leaves: &mut Leaves, table: Option<&Table>) -> Result<Self, PerftError>;
    /// The total, if its number of leaves is all that there is to it.
    fn from_nodes(nodes: u128) -> Option<Self>;
    fn nodes(self) -> u128;
    fn plus(self, other: Self) -> Result<Self, PerftError>;
}

impl Total for u128 {
    fn of_leaves(node: &Node, leaves: &mut Leaves, table: Option<&Table>) -> Result<Self, PerftError> {
        Ok(leaves.count(&node.position, node.depth, table).into())
    }

    fn from_nodes(nodes: u128) -> Option<Self> {
        Some(nodes)
    }

    fn nodes(self) -> u128 {
        self
    }

    fn plus(self, other: Self) -> Result<Self, PerftError> {
        self.checked_add(other).ok_or(PerftError::Overflow)
    }
}

impl Total for PerftStats {
    fn of_leaves(node: &Node, leaves: &mut Leaves, _: Option<&Table>) -> Result<Self, PerftError> {
        leaves.stats(&node.position, node.depth)
    }

    fn from_nodes(_: u128) -> Option<Self> {
        None
    }

    fn nodes(self) -> u128 {
        self.nodes
    }

    fn plus(self, other: Self) -> Result<Self, PerftError> {
        self.plus(other)
    }
}

/// A node of the tree.
#[derive(Clone, Copy)]
pub(super) struct Node {
    position: Position,
    depth: u32,
    ply: u32,
    /// Its share of [`WHOLE`].
    share: u64,
}

impl Node {
    /// Nothing for the smallest subtrees, which would keep all threads writing one counter.
    fn child_share(&self, moves: &[Move]) -> u64 {
        if self.depth > leaves::DEPTH + 1 { self.share / moves.len().max(1) as u64 } else { 0 }
    }
}

impl Perft {
    pub(super) fn root(&self, position: &Position, depth: u32) -> Result<Node, PerftError> {
        self.done.store(0, Relaxed);
        if depth > Self::MAX_DEPTH {
            Err(PerftError::TooDeep)
        } else {
            Ok(Node { position: *position, depth, ply: 0, share: WHOLE })
        }
    }

    /// They are built on the stack. Inlined, they would take that room in every frame of rayon's recursion.
    #[inline(never)]
    fn buffers(&self) -> Box<Leaves> {
        Box::new(Leaves::new(self.instruction_set, self.reuse))
    }

    /// Lends buffers from an earlier count, since making them takes longer than a shallow count does.
    pub(super) fn with_buffers<T>(&self, count: impl FnOnce(&mut Leaves) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut leaves = spare.unwrap_or_else(|| self.buffers());
        let counted = count(&mut leaves);
        idle().push(leaves);
        counted
    }

    /// The table, if it can hold such totals.
    fn table_for<T: Total>(&self) -> Option<&Table> {
        self.table.as_ref().filter(|_| T::from_nodes(0).is_some())
    }

    pub(super) fn below<T: Total>(&self, node: Node, leaves: &mut Leaves) -> Result<T, PerftError> {
        if self.cancelled.load(Relaxed) {
            return Err(PerftError::Cancelled);
        }
        let table = self.table_for::<T>();
        let slot = table.filter(|_| node.depth >= leaves::DEPTH);
        let slot = slot.map(|table| (table, Key::new(&node.position, node.depth)));
        let mut reported_below = 0;
        let total = match slot.and_then(|(table, key)| table.get(key)).and_then(T::from_nodes) {
            Some(total) => total,
            None => {
                let total = if node.depth <= leaves::DEPTH {
                    T::of_leaves(&node, leaves, table)?
                } else {
                    let moves = node.position.legal_moves();
                    reported_below = node.child_share(&moves) * moves.len() as u64;
                    sum(&self.branches(node, &moves, leaves)?)?
                };
                slot.inspect(|&(table, key)| table.insert(key, total.nodes()));
                total
            }
        };
        if node.share > 0 {
            self.done.fetch_add(node.share - reported_below, Relaxed);
            if reported_below == 0 {
                self.counted.fetch_add(total.nodes() as u64, Relaxed);
            }
        }
        Ok(total)
    }

    pub(super) fn branches<T: Total>(
        &self,
        node: Node,
        moves: &[Move],
        leaves: &mut Leaves,
    ) -> Result<Vec<T>, PerftError> {
        let share = node.child_share(moves);
        let child = |&legal_move| Node {
            position: node.position.play_unchecked(legal_move),
            depth: node.depth - 1,
            ply: node.ply + 1,
            share,
        };
        let children: Vec<_> = moves.iter().map(child).collect();
        if let Some(table) = self.table_for::<T>() {
            leaves.keys.clear();
            leaves.keys.extend(children.iter().map(|child| Key::new(&child.position, child.depth)));
            table.fetch(&leaves.keys);
        }
        // The tree splits at every level down to tasks of depth 4, a fraction of a millisecond each,
        // and further only near the root of a shallow count.
        let is_worth_splitting = node.depth > leaves::DEPTH + u32::from(node.ply > 1);
        if self.threads == Threads::Pool && is_worth_splitting {
            children
                .par_iter()
                .map_init(|| self.buffers(), |leaves, &child| self.below(child, leaves))
                .collect()
        } else {
            children.iter().map(|&child| self.below(child, leaves)).collect()
        }
    }
}

pub(super) fn sum<T: Total>(totals: &[T]) -> Result<T, PerftError> {
    totals.iter().copied().try_fold(T::default(), T::plus)
}
