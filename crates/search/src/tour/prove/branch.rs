//! A branch of the proof, and how one is split.

use std::cmp::Reverse;

use super::Prover;
use crate::tour::cuts::Edge;
use crate::tour::simplex::Interval;

/// Edges that are tried before each branching, and the pivots that each try gets. More of either would
/// choose better, but each try copies the whole relaxation.
const CANDIDATES: usize = 4;
const TRIAL_PIVOTS: usize = 12;
/// A value at least this far from one half is 0 or 1, but for rounding.
const SETTLED: f64 = 0.499;
/// Added to each side's gain, so that a side that gains nothing does not hide the other in their product.
const LEAST_GAIN: f64 = 1e-3;
/// Above any tour's length, and low enough to add to without overflow.
const HIGHEST_BOUND: f64 = 1e18;

/// The tours that have some edges and lack others. The lowest bound comes first, then the deepest.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Branch {
    bound: Reverse<u64>,
    depth: usize,
    /// Edges, each with whether the tours use it.
    pub(super) choices: Vec<(Edge, bool)>,
    /// That of all its tours' lengths, where that is known.
    parity: Option<u64>,
}

impl Branch {
    pub(super) fn root(choices: Vec<(Edge, bool)>, parity: Option<u64>) -> Self {
        Self { choices, parity, ..Self::default() }
    }

    pub(super) const fn is_root(&self) -> bool {
        self.depth == 0
    }

    /// None of its tours is shorter.
    pub(super) const fn bound(&self) -> u64 {
        self.bound.0
    }

    pub(super) fn raise_bound(&mut self, bound: f64) {
        self.bound = Reverse(self.round_up(bound));
    }

    /// Whether the parity allows a tour of this length.
    pub(super) fn allows(&self, length: u64) -> bool {
        self.parity.is_none_or(|parity| length % 2 == parity)
    }

    /// The least length at or above a bound that one of its tours could have.
    pub(super) fn round_up(&self, bound: f64) -> u64 {
        let least = (bound.ceil().min(HIGHEST_BOUND) as u64).max(self.bound());
        if self.allows(least) { least } else { least + 1 }
    }

    fn child(&self, choices: impl IntoIterator<Item = (Edge, bool)>, bound: f64) -> Self {
        let choices = self.choices.iter().copied().chain(choices).collect();
        Self { bound: Reverse(self.round_up(bound)), depth: self.depth + 1, choices, parity: self.parity }
    }
}

/// What branching on a column would give.
struct Trial {
    column: usize,
    /// Without its edge, and with it.
    bounds: [f64; 2],
    score: f64,
}

impl Prover<'_> {
    /// Opens the two halves of a branch whose relaxation has just been solved.
    pub(super) fn split(&mut self, branch: &Branch) {
        if branch.is_root()
            && let Some(link) = self.graph.link
            && let Some(colours) = self.graph.colours()
        {
            return self.split_by_last_colour(branch, link, &colours);
        }
        let columns = self.candidates();
        if columns.is_empty() {
            // Every edge is settled, so the branch holds one tour at the most.
            for (value, range) in self.simplex.values.iter_mut().zip(&self.simplex.ranges) {
                *value = range.low;
            }
            return self.follow_solution();
        }
        if let Some(Trial { column, bounds: [without, with], .. }) = self.best_trial(branch, columns) {
            let edge = self.edges[column];
            self.open.extend([branch.child([(edge, false)], without), branch.child([(edge, true)], with)]);
        }
    }

    /// An open tour's parity follows from the colour that it ends on, so that is settled first.
    fn split_by_last_colour(&mut self, root: &Branch, link: usize, colours: &[u64]) {
        for parity in 0..2 {
            let other_stops = (1..link).filter(|&stop| colours[stop] != parity);
            let unused = other_stops.map(|stop| ((stop as u8, link as u8), false));
            let half = Branch { parity: Some(parity), ..root.clone() };
            self.open.push(half.child(unused, 0.0));
        }
    }

    /// The free columns whose values are nearest one half; one at least, if any is free.
    fn candidates(&self) -> Vec<usize> {
        let is_free = |&column: &usize| !self.simplex.ranges[column].is_fixed();
        let certainty = |column: usize| (self.simplex.values[column] - 0.5).abs();
        let mut columns: Vec<_> = (0..self.edges.len()).filter(is_free).collect();
        columns.sort_by(|&a, &b| certainty(a).total_cmp(&certainty(b)));
        let fractional = columns.partition_point(|&column| certainty(column) < SETTLED);
        columns.truncate(fractional.clamp(1, CANDIDATES));
        columns
    }

    /// Strong branching: the column that raises the bound most on both its sides. `None` if one closes both.
    fn best_trial(&self, branch: &Branch, columns: Vec<usize>) -> Option<Trial> {
        let (base, _) = self.simplex.bound();
        let cutoff = self.cutoff(branch);
        let gain = |bound: f64| (bound.min(cutoff) - base).max(0.0) + LEAST_GAIN;
        let mut best: Option<Trial> = None;
        for column in columns {
            let bounds = [0.0, 1.0].map(|value| {
                let mut simplex = self.simplex.clone();
                simplex.ranges[column] = Interval::fixed(value);
                simplex.solve(cutoff, TRIAL_PIVOTS);
                let (bound, _) = simplex.bound();
                bound
            });
            if bounds.iter().all(|&bound| branch.round_up(bound) >= self.upper) {
                return None;
            }
            let score = gain(bounds[0]) * gain(bounds[1]);
            if best.as_ref().is_none_or(|best| score > best.score) {
                best = Some(Trial { column, bounds, score });
            }
        }
        best
    }
}
