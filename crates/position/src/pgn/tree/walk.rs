//! The moves of a tree in the order of PGN.

use alloc::vec;

use super::{NodeId, Tree};

/// What [`Tree::walk`] comes to next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The move of this node.
    Move(NodeId),
    /// The moves up to the matching end replace the last one of the line.
    VariationStart,
    /// The line from before the matching start goes on.
    VariationEnd,
}

impl Step {
    /// The node, if it is a move.
    pub const fn node(self) -> Option<NodeId> {
        if let Self::Move(node) = self { Some(node) } else { None }
    }
}

enum Task {
    Give(Step),
    WalkAfter(NodeId),
}

impl Tree {
    /// Every move, in the order in which PGN writes them.
    ///
    /// ```
    /// use knightmoves_position::pgn::{Step, Tree};
    ///
    /// let tree = Tree::read(b"1. e4 (1. d4 d5) e5", Default::default())?;
    /// let targets = tree.walk().filter_map(|step| Some(tree.origin(step.node()?)?.1.to().to_string()));
    /// assert_eq!(Vec::from_iter(targets), ["e4", "d4", "d5", "e5"]);
    /// # Ok::<(), knightmoves_position::pgn::Error>(())
    /// ```
    pub fn walk(&self) -> impl Iterator<Item = Step> {
        // The next task is the last.
        let mut tasks = vec![Task::WalkAfter(NodeId::ROOT)];
        core::iter::from_fn(move || {
            loop {
                let node = match tasks.pop()? {
                    Task::Give(step) => return Some(step),
                    Task::WalkAfter(node) => node,
                };
                let Some((&first, others)) = self.children(node).split_first() else { continue };
                tasks.push(Task::WalkAfter(first));
                for &other in others.iter().rev() {
                    tasks.push(Task::Give(Step::VariationEnd));
                    tasks.push(Task::WalkAfter(other));
                    tasks.push(Task::Give(Step::Move(other)));
                    tasks.push(Task::Give(Step::VariationStart));
                }
                return Some(Step::Move(first));
            }
        })
    }
}
