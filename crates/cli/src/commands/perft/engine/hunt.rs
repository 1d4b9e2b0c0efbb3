//! Following a wrong count down to its cause.

use std::collections::BTreeSet;

use anyhow::Result;
use knightmoves_position::{Perft, PerftError, Position};

use super::dialogue::{Division, Engine};
use super::root::Root;
use crate::commands::perft::sorted_moves;

/// The deepest place at which the engine is wrong.
#[derive(Debug)]
pub struct Difference {
    pub root: Root,
    /// The moves from the root, in UCI.
    pub path: Vec<String>,
    pub position: Position,
    /// The depth of the count at that place.
    pub depth: u32,
    /// Whether the engine lists its moves, and not just its total.
    pub is_listed: bool,
    pub missing: Vec<String>,
    /// Illegal moves, and repeats of legal ones.
    pub extra: Vec<String>,
    /// Legal moves with the engine's count below them, and ours.
    pub counts: Vec<(String, u128, u128)>,
    /// The engine's total, and ours.
    pub totals: (u128, u128),
}

/// What the counts that agreed have come to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Agreement {
    pub positions: u64,
    pub nodes: u128,
}

impl Difference {
    /// Compares one count, and notes it if it agrees.
    pub fn find(
        engine: &mut Engine,
        perft: &Perft,
        root: Root,
        depth: u32,
        agreement: &mut Agreement,
    ) -> Result<Option<Self>> {
        let theirs = engine.divide(root, &[], depth)?;
        let mut place = Self::at(perft, root, Vec::new(), root.position, depth, theirs)?;
        if place.agrees() {
            agreement.positions += 1;
            agreement.nodes = agreement.nodes.saturating_add(place.totals.1);
            return Ok(None);
        }
        while let Some(deeper) = place.deeper(engine, perft)? {
            place = deeper;
        }
        Ok(Some(place))
    }

    fn at(
        perft: &Perft,
        root: Root,
        path: Vec<String>,
        position: Position,
        depth: u32,
        theirs: Division,
    ) -> Result<Self, PerftError> {
        let ours = perft.divide(&position, depth)?;
        let ours: Vec<_> =
            ours.into_iter().map(|(first, nodes)| (position.uci(first).to_string(), nodes)).collect();
        let totals = (theirs.total, ours.iter().map(|(_, nodes)| nodes).sum());
        let is_listed = theirs.moves.is_some();
        let mut unlisted: BTreeSet<_> =
            ours.iter().filter(|_| is_listed).map(|(uci, _)| uci.clone()).collect();
        let mut extra = Vec::new();
        let mut counts = Vec::new();
        for (uci, their_nodes) in theirs.moves.unwrap_or_default() {
            match ours.iter().find(|(legal, _)| *legal == uci).filter(|_| unlisted.remove(&uci)) {
                None => extra.push(uci),
                Some(&(_, nodes)) if nodes != their_nodes => counts.push((uci, their_nodes, nodes)),
                Some(_) => {}
            }
        }
        extra.sort_unstable();
        counts.sort_unstable();
        Ok(Self {
            root,
            path,
            position,
            depth,
            is_listed,
            missing: unlisted.into_iter().collect(),
            extra,
            counts,
            totals,
        })
    }

    pub fn lists_differ(&self) -> bool {
        !(self.missing.is_empty() && self.extra.is_empty())
    }

    pub fn has_wrong_moves(&self) -> bool {
        self.lists_differ() || !self.is_listed && self.depth == 1
    }

    fn agrees(&self) -> bool {
        !self.lists_differ() && self.counts.is_empty() && self.totals.0 == self.totals.1
    }

    /// The first child that is wrong too. There is none where the fault shows only inside the engine's own count.
    fn deeper(&self, engine: &mut Engine, perft: &Perft) -> Result<Option<Self>> {
        if self.lists_differ() || self.depth == 1 {
            return Ok(None);
        }
        // Without a list, a wrong move here shows only as a wrong number of them.
        if !self.is_listed {
            let theirs = engine.divide(self.root, &self.path, 1)?;
            let shallow = Self::at(perft, self.root, self.path.clone(), self.position, 1, theirs)?;
            if !shallow.agrees() {
                return Ok(Some(shallow));
            }
        }
        let is_wrong =
            |(uci, _): &(String, _)| !self.is_listed || self.counts.iter().any(|(wrong, ..)| wrong == uci);
        for (uci, wrong) in sorted_moves(&self.position).into_iter().filter(is_wrong) {
            let path = [&self.path[..], &[uci]].concat();
            let theirs = engine.divide(self.root, &path, self.depth - 1)?;
            let child = Self::at(
                perft,
                self.root,
                path,
                self.position.play_unchecked(wrong),
                self.depth - 1,
                theirs,
            )?;
            if !child.agrees() {
                return Ok(Some(child));
            }
        }
        Ok(None)
    }

    /// Whether the engine has the right moves once it is given the position itself, rather than the way there.
    pub fn lies_in_making_moves(&self, engine: &mut Engine, perft: &Perft) -> bool {
        let mut is_right = || -> Result<bool> {
            let theirs = engine.divide(self.position.into(), &[], 1)?;
            Ok(Self::at(perft, self.position.into(), Vec::new(), self.position, 1, theirs)?.agrees())
        };
        self.has_wrong_moves() && !self.path.is_empty() && is_right().unwrap_or(false)
    }
}
