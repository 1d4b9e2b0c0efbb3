//! Branch and cut: each edge is a variable, each node has two edges, and cuts are added as needed.
//!
//! The relaxation lets an edge be used in part, so its cost is a lower bound. The open branch with the
//! lowest bound is explored next, until none is below the best tour:
//!
//! 1. Solve the relaxation with the branch's choices. A bound that reaches the best tour closes the branch.
//! 2. Add cuts that the solution breaks, and solve again, for as long as that pays.
//! 3. Split the branch into the tours with an edge and those without ([`branch`]).
//!
//! The numbers in this module steer only the effort. No proof depends on them, but which of several
//! shortest tours is found does.

mod branch;

use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use self::branch::Branch;
use super::cuts::{self, Edge};
use super::graph::{Cycle, Graph};
use super::improve::Improver;
use super::simplex::{Interval, Outcome, Row, Simplex, select};
use super::{TourProgress, subsets};

/// Pivots in one solve, and rounds of cuts in one branch, past which it has surely stalled.
const MOST_PIVOTS: usize = 5000;
const MOST_ROUNDS: usize = 200;
/// Rounding cuts that are added at a time. They are dense, so each slows every later pivot.
const CUTS: usize = 12;
/// A round of rounding cuts that raises the bound by no more moves than this has stalled.
const STALLED_GAIN: f64 = 0.02;
/// More than the noise on the costs adds to any tour.
const NOISE_ALLOWANCE: f64 = 0.02;
/// An edge with a lower value says too little about the best tour to be followed.
const LIKED_VALUE: f64 = 0.1;
/// Dropping edges rebuilds every row, so it waits until less than this share would be left.
const KEPT_SHARE: f64 = 0.75;

/// A pivot's work is the square of the rows. Past so many for each node, every idle cut is dropped.
const CROWDED_ROWS_PER_NODE: usize = 3;
/// Below any slack.
const ANY_SLACK: f64 = -1.0;
/// A cut that is one edge from binding is kept for a new branch, but not from round to round.
const SLACK_OVER_ONE: f64 = 1.1;
const SLACK_OF_ONE: f64 = 0.9;

/// When to give up on rounding cuts: after so many rounds, or so many stalled ones in a row.
struct Patience {
    roundings: usize,
    stalls: usize,
}

/// The root gets more, since its bound serves every branch.
const ROOT_PATIENCE: Patience = Patience { roundings: 40, stalls: 4 };
const BRANCH_PATIENCE: Patience = Patience { roundings: 12, stalls: 2 };

/// What a search for the shortest cycle came to.
pub(super) struct Verdict {
    /// The best tour found, with its moves.
    pub(super) best: Option<(Cycle, u64)>,
    /// Present only if the search was ended before its proof.
    pub(super) lower_bound: Option<u64>,
}

/// Searches until the proof is done, or `goes_on` says no.
pub(super) fn solve(graph: &Graph, goes_on: &mut dyn FnMut(TourProgress) -> bool) -> Verdict {
    let with_moves = |cycle: Cycle| graph.length(&cycle).map(|moves| (cycle, moves));
    if let Some(cycle) = subsets::shortest_cycle(graph) {
        return Verdict { best: with_moves(cycle), lower_bound: None };
    }
    // Up to three nodes have only one cycle.
    if graph.nodes <= 3 {
        return Verdict { best: with_moves((0..graph.nodes as u8).collect()), lower_bound: None };
    }
    let mut prover = Prover::new(graph, goes_on);
    let lower_bound = prover.run();
    Verdict { best: with_moves(prover.best), lower_bound }
}

struct Prover<'a> {
    graph: &'a Graph,
    goes_on: &'a mut dyn FnMut(TourProgress) -> bool,
    improver: Improver,
    /// The best cycle so far. It may use edges that do not exist.
    best: Cycle,
    /// Its length; while it is no tour, more than any tour's.
    upper: u64,
    simplex: Simplex,
    /// The edge of each column, in ascending order.
    edges: Vec<Edge>,
    /// For each column, a bound on the tours that use it.
    floors: Vec<f64>,
    open: BinaryHeap<Branch>,
}

impl<'a> Prover<'a> {
    fn new(graph: &'a Graph, goes_on: &'a mut dyn FnMut(TourProgress) -> bool) -> Self {
        let nodes = graph.nodes as u8;
        let mut edges = Vec::new();
        let mut costs = Vec::new();
        let mut terms_of_nodes = vec![Vec::new(); graph.nodes];
        for a in 0..nodes {
            for b in a + 1..nodes {
                let Some(cost) = graph.cost(a.into(), b.into()) else { continue };
                let column = edges.len() as u16;
                terms_of_nodes[usize::from(a)].push((column, 1));
                terms_of_nodes[usize::from(b)].push((column, 1));
                edges.push((a, b));
                costs.push(cost);
            }
        }
        let mut simplex = Simplex::new(&costs);
        for terms in terms_of_nodes {
            simplex.add_row(Row { terms, limit: 2, is_equation: true });
        }
        let dearest = costs.into_iter().max().unwrap_or(0);
        Self {
            graph,
            goes_on,
            improver: Improver::new(graph),
            best: (0..nodes).collect(),
            upper: u64::from(nodes) * dearest + 1,
            simplex,
            floors: vec![0.0; edges.len()],
            edges,
            open: BinaryHeap::new(),
        }
    }

    /// Gives a lower bound if it is stopped short of the proof.
    fn run(&mut self) -> Option<u64> {
        self.open.push(match self.graph.link {
            Some(link) => Branch::root(vec![((0, link as u8), true)], None),
            // A closed tour ends on the colour that it starts on, so its length is even.
            None => Branch::root(Vec::new(), self.graph.colours().is_some().then_some(0)),
        });
        while let Some(mut branch) = self.open.pop()
            && !self.is_closed(&branch)
        {
            if self.explore(&mut branch).is_break() {
                let lower = self.lower(&branch);
                return (lower < self.upper).then_some(lower);
            }
        }
        None
    }

    /// Whether the branch is known to hold no better tour.
    fn is_closed(&self, branch: &Branch) -> bool {
        branch.bound() >= self.upper
    }

    /// The bound on all tours, while this branch is being explored.
    fn lower(&self, current: &Branch) -> u64 {
        let waiting = self.open.peek().map_or(u64::MAX, Branch::bound);
        waiting.min(current.bound()).min(self.upper)
    }

    /// Closes the branch or splits it, unless the search has to stop first.
    fn explore(&mut self, branch: &mut Branch) -> ControlFlow<()> {
        if self.restrict(branch) {
            let is_crowded = self.simplex.rows.len() > CROWDED_ROWS_PER_NODE * self.graph.nodes;
            self.simplex.drop_slack_rows(if is_crowded { ANY_SLACK } else { SLACK_OVER_ONE });
            self.cut(branch)?;
            if !self.is_closed(branch) {
                self.split(branch);
            }
        }
        ControlFlow::Continue(())
    }

    /// Raises the branch's bound by rounds of cuts, until it is closed or they no longer pay.
    fn cut(&mut self, branch: &mut Branch) -> ControlFlow<()> {
        let patience = if branch.is_root() { ROOT_PATIENCE } else { BRANCH_PATIENCE };
        let mut roundings = 0;
        let mut stalls = 0;
        let mut last_bound = 0.0;
        for round in 0.. {
            let outcome = self.simplex.solve(self.cutoff(branch), MOST_PIVOTS);
            let (bound, reduced) = self.simplex.bound();
            branch.raise_bound(bound);
            if branch.is_root() && round == 0 {
                self.follow_solution();
            }
            if self.is_closed(branch) {
                break;
            }
            self.report(branch)?;
            if outcome == Outcome::Stopped || round > MOST_ROUNDS {
                break;
            }
            if branch.is_root() {
                self.raise_floors(bound, &reduced);
                self.drop_hopeless_edges(branch);
            }
            let mut rows = cuts::subtours(self.graph.nodes, &self.edges, &self.simplex.values);
            if rows.is_empty() {
                // With no subtour left, the solution is near enough to a tour to suggest one.
                self.follow_solution();
                self.kick(branch, if branch.is_root() && roundings == 0 { self.graph.nodes } else { 1 });
                stalls = if bound > last_bound + STALLED_GAIN { 0 } else { stalls + 1 };
                roundings += 1;
                last_bound = bound;
                if self.is_closed(branch) || stalls >= patience.stalls || roundings >= patience.roundings {
                    break;
                }
                self.simplex.drop_slack_rows(SLACK_OF_ONE);
                rows = cuts::rounded(&self.simplex, CUTS);
            }
            if rows.is_empty() {
                break;
            }
            for row in rows {
                self.simplex.add_row(row);
            }
        }
        ControlFlow::Continue(())
    }

    fn report(&mut self, current: &Branch) -> ControlFlow<()> {
        let progress = TourProgress { lower_bound: self.lower(current), best: self.graph.length(&self.best) };
        if (self.goes_on)(progress) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// The objective past which the branch has no better tour.
    fn cutoff(&self, branch: &Branch) -> f64 {
        let least_saving = if branch.allows(self.upper - 1) { 1.0 } else { 2.0 };
        self.upper as f64 - least_saving + NOISE_ALLOWANCE
    }

    /// Sets the ranges of the columns. False if the branch needs an edge that no better tour has.
    fn restrict(&mut self, branch: &Branch) -> bool {
        let ranges = &mut self.simplex.ranges;
        for (range, &floor) in ranges.iter_mut().zip(&self.floors) {
            *range = if branch.round_up(floor) < self.upper { Interval::UNIT } else { Interval::fixed(0.0) };
        }
        for &(edge, is_used) in &branch.choices {
            let usable = self.edges.binary_search(&edge).ok().filter(|&column| ranges[column].high > 0.0);
            match usable {
                Some(column) => ranges[column] = Interval::fixed(is_used.into()),
                None if is_used => return false,
                None => {}
            }
        }
        true
    }

    /// A tour that uses an edge costs at least the root's bound and that edge's reduced cost.
    fn raise_floors(&mut self, bound: f64, reduced: &[f64]) {
        for (floor, cost) in self.floors.iter_mut().zip(reduced) {
            *floor = floor.max(bound + cost.max(0.0));
        }
    }

    fn drop_hopeless_edges(&mut self, root: &Branch) {
        let columns = self.floors.iter().zip(&self.simplex.values);
        let mut is_kept: Vec<_> =
            columns.map(|(&floor, &value)| root.round_up(floor) < self.upper || value > 0.0).collect();
        let kept = is_kept.iter().filter(|&&is_kept| is_kept).count();
        if (kept as f64) < KEPT_SHARE * is_kept.len() as f64 {
            self.simplex.keep_columns(&mut is_kept);
            self.edges = select(&self.edges, &is_kept);
            self.floors = select(&self.floors, &is_kept);
        }
    }

    /// Builds a tour from the edges that the relaxation likes best.
    fn follow_solution(&mut self) {
        let values = &self.simplex.values;
        let mut liked: Vec<_> =
            (0..self.edges.len()).filter(|&column| values[column] > LIKED_VALUE).collect();
        liked.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
        let cycle = self.improver.build(liked.into_iter().map(|column| self.edges[column]));
        if self.improver.length(&cycle) <= self.improver.length(&self.best) {
            self.best = cycle;
            self.note_best();
        }
    }

    fn kick(&mut self, branch: &Branch, kicks: usize) {
        for _ in 0..kicks {
            if self.is_closed(branch) {
                break;
            }
            self.improver.kick(&mut self.best);
            self.note_best();
        }
    }

    fn note_best(&mut self) {
        self.upper = self.graph.length(&self.best).unwrap_or(self.upper);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Ending;

    #[test]
    fn subsets_and_cuts_find_tours_of_one_length() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..300 {
            let mut row = |len| Vec::from_iter((0..len).map(|_| (rng.u8(..4) > 0).then(|| rng.u64(1..9))));
            let rows = Vec::from_iter((0..4 + round % 9).map(&mut row));
            let graph = Graph::new(&rows, if round % 2 == 0 { Ending::Open } else { Ending::Closed });
            let goes_on = &mut |_| true;
            let mut prover = Prover::new(&graph, goes_on);
            assert_eq!(prover.run(), None);
            assert_eq!(graph.length(&subsets::shortest_cycle(&graph).unwrap()), graph.length(&prover.best));
        }
    }
}
