//! Branch and cut: each edge is a variable, each node has two edges, and cuts are added as needed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::TourProgress;
use super::cuts::{self, Edge};
use super::graph::{Cycle, Graph};
use super::improve::Improver;
use super::simplex::{Outcome, Row, Simplex, select};

/// Pivots in one solve, past which it has surely stalled.
const MOST_PIVOTS: usize = 5000;
/// Edges that are tried before each branching, and the pivots that each try gets.
const CANDIDATES: usize = 4;
const TRIAL_PIVOTS: usize = 12;
/// Rounding cuts that are added at a time.
const CUTS: usize = 12;

/// The best cycle with its length, and a lower bound if `goes_on` ended the search before its proof.
pub(super) fn solve(
    graph: &Graph,
    goes_on: &mut dyn FnMut(TourProgress) -> bool,
) -> (Option<(Cycle, u64)>, Option<u64>) {
    if graph.nodes <= 3 {
        let cycle: Cycle = (0..graph.nodes as u8).collect();
        return (graph.length(&cycle).map(|moves| (cycle, moves)), None);
    }
    let mut search = Search::new(graph, goes_on);
    let lower_bound = search.run();
    (graph.length(&search.best).map(|moves| (search.best, moves)), lower_bound)
}

/// The tours that have some edges and lack others. The lowest bound comes first, then the deepest.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    bound: Reverse<u64>,
    depth: usize,
    choices: Vec<(Edge, bool)>,
    /// That of all its tours' lengths, where that is known.
    parity: Option<u64>,
}

impl Branch {
    /// The least length at or above a bound that one of its tours could have.
    fn round_up(&self, bound: f64) -> u64 {
        let least = (bound.ceil().min(1e18) as u64).max(self.bound.0);
        least + self.parity.map_or(0, |parity| (least + parity) % 2)
    }

    fn with(&self, choices: impl IntoIterator<Item = (Edge, bool)>, bound: f64) -> Self {
        let choices = self.choices.iter().copied().chain(choices).collect();
        Self { bound: Reverse(self.round_up(bound)), depth: self.depth + 1, choices, parity: self.parity }
    }
}

struct Search<'a> {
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

impl<'a> Search<'a> {
    fn new(graph: &'a Graph, goes_on: &'a mut dyn FnMut(TourProgress) -> bool) -> Self {
        let nodes = graph.nodes as u8;
        let pairs = (0..nodes).flat_map(|a| (a + 1..nodes).map(move |b| (a, b)));
        let (edges, costs): (Vec<Edge>, Vec<u64>) =
            pairs.filter_map(|(a, b)| Some(((a, b), graph.cost(a.into(), b.into())?))).unzip();
        let (mut simplex, mut terms) = (Simplex::new(&costs), vec![Vec::new(); graph.nodes]);
        for (&(a, b), column) in edges.iter().zip(0..) {
            [a, b].into_iter().for_each(|node| terms[usize::from(node)].push((column, 1)));
        }
        terms.into_iter().for_each(|terms| simplex.add_row(Row { terms, limit: 2, is_equation: true }));
        let upper = 1 + u64::from(nodes) * costs.iter().max().unwrap_or(&0);
        let (improver, floors) = (Improver::new(graph), vec![0.0; edges.len()]);
        Self {
            graph,
            goes_on,
            improver,
            best: (0..nodes).collect(),
            upper,
            simplex,
            edges,
            floors,
            open: BinaryHeap::new(),
        }
    }

    fn run(&mut self) -> Option<u64> {
        let parity = self.graph.colours().filter(|_| self.graph.link.is_none()).map(|_| 0);
        let choices = self.graph.link.map(|link| ((0, link as u8), true)).into_iter().collect();
        self.open.push(Branch { choices, parity, ..Branch::default() });
        while let Some(mut branch) = self.open.pop().filter(|branch| branch.bound.0 < self.upper) {
            if !self.explore(&mut branch) {
                return Some(self.lower(&branch)).filter(|&lower| lower < self.upper);
            }
        }
        None
    }

    fn lower(&self, current: &Branch) -> u64 {
        self.open.peek().map_or(u64::MAX, |next| next.bound.0).min(current.bound.0).min(self.upper)
    }

    /// Closes the branch or splits it. False if the search has to stop first.
    fn explore(&mut self, branch: &mut Branch) -> bool {
        if !self.restrict(branch) {
            return true;
        }
        self.simplex.drop_slack_rows(if self.simplex.rows.len() > 3 * self.graph.nodes { -1.0 } else { 1.1 });
        let is_root = branch.depth == 0;
        let (most_roundings, most_stalls) = if is_root { (40, 4) } else { (12, 2) };
        let (mut roundings, mut last_bound, mut stalls) = (0, 0.0, 0);
        for round in 0.. {
            let outcome = self.simplex.solve(self.cutoff(branch), MOST_PIVOTS);
            let (bound, reduced) = self.simplex.bound();
            branch.bound.0 = branch.round_up(bound);
            if is_root && round == 0 {
                self.follow_solution();
            }
            if branch.bound.0 >= self.upper {
                return true;
            }
            let bounds =
                TourProgress { lower_bound: self.lower(branch), best: self.graph.length(&self.best) };
            if !(self.goes_on)(bounds) {
                return false;
            }
            if outcome == Outcome::Stopped || round > 200 {
                break;
            }
            if is_root {
                self.floors
                    .iter_mut()
                    .zip(reduced)
                    .for_each(|(floor, cost)| *floor = floor.max(bound + cost.max(0.0)));
                self.drop_hopeless_edges(branch);
            }
            let mut rows = cuts::subtours(self.graph.nodes, &self.edges, &self.simplex.values);
            if rows.is_empty() {
                self.follow_solution();
                self.kick(branch, if is_root && roundings == 0 { self.graph.nodes } else { 1 });
                stalls = if bound > last_bound + 0.02 { 0 } else { stalls + 1 };
                (roundings, last_bound) = (roundings + 1, bound);
                if branch.bound.0 >= self.upper {
                    return true;
                }
                if stalls < most_stalls && roundings < most_roundings {
                    self.simplex.drop_slack_rows(0.9);
                    rows = cuts::rounded(&self.simplex, CUTS);
                }
            }
            if rows.is_empty() {
                break;
            }
            rows.into_iter().for_each(|row| self.simplex.add_row(row));
        }
        self.split(branch);
        true
    }

    /// The objective past which the branch has no better tour, with room for the noise on the costs.
    fn cutoff(&self, branch: &Branch) -> f64 {
        let step = 1 + branch.parity.map_or(0, |parity| (self.upper + parity + 1) % 2);
        self.upper as f64 - step as f64 + 0.02
    }

    /// Sets the ranges of the columns. False if the branch needs an edge that no better tour has.
    fn restrict(&mut self, branch: &Branch) -> bool {
        for (range, &floor) in self.simplex.ranges.iter_mut().zip(&self.floors) {
            *range = (0.0, f64::from(branch.round_up(floor) < self.upper));
        }
        for &(edge, is_used) in &branch.choices {
            match self.edges.binary_search(&edge).map(|column| &mut self.simplex.ranges[column]) {
                Ok(range) if !is_used || range.1 > 0.0 => *range = (f64::from(is_used), f64::from(is_used)),
                _ if is_used => return false,
                _ => {}
            }
        }
        true
    }

    fn drop_hopeless_edges(&mut self, root: &Branch) {
        let mut is_kept: Vec<_> =
            self.floors.iter().map(|&floor| root.round_up(floor) < self.upper).collect();
        is_kept.iter_mut().zip(&self.simplex.values).for_each(|(is_kept, &value)| *is_kept |= value > 0.0);
        if 4 * is_kept.iter().filter(|&&is_kept| is_kept).count() < 3 * is_kept.len() {
            self.simplex.keep_columns(&mut is_kept);
            (self.edges, self.floors) = (select(&self.edges, &is_kept), select(&self.floors, &is_kept));
        }
    }

    /// Builds a tour from the edges that the relaxation likes best.
    fn follow_solution(&mut self) {
        let mut liked: Vec<_> =
            self.edges.iter().zip(&self.simplex.values).filter(|&(_, &value)| value > 0.1).collect();
        liked.sort_by(|a, b| b.1.total_cmp(a.1));
        let cycle = self.improver.build(liked.into_iter().map(|(&edge, _)| edge));
        if self.improver.length(&cycle) <= self.improver.length(&self.best) {
            self.best = cycle;
            self.note_best();
        }
    }

    fn kick(&mut self, branch: &Branch, kicks: usize) {
        for _ in 0..kicks {
            if self.upper > branch.bound.0 {
                self.improver.kick(&mut self.best);
                self.note_best();
            }
        }
    }

    fn note_best(&mut self) {
        self.upper = self.graph.length(&self.best).unwrap_or(self.upper);
    }

    fn split(&mut self, branch: &Branch) {
        // An open tour's parity follows from the colour that it ends on, so that is settled first.
        if let (0, Some(link), Some(colours)) = (branch.depth, self.graph.link, self.graph.colours()) {
            for parity in 0..2 {
                let others = (1..link)
                    .filter(|&stop| colours[stop] != parity)
                    .map(|stop| ((stop as u8, link as u8), false));
                self.open.push(Branch { parity: Some(parity), ..branch.clone() }.with(others, 0.0));
            }
            return;
        }
        let is_free = |&column: &usize| self.simplex.ranges[column].0 < self.simplex.ranges[column].1;
        let doubt = |column: usize| (self.simplex.values[column] - 0.5).abs();
        let mut columns: Vec<_> = (0..self.edges.len()).filter(is_free).collect();
        columns.sort_by(|&a, &b| doubt(a).total_cmp(&doubt(b)));
        columns.truncate(columns.partition_point(|&column| doubt(column) < 0.499).clamp(1, CANDIDATES));
        if columns.is_empty() {
            // Every edge is settled, so the branch holds one tour at the most.
            self.simplex
                .values
                .iter_mut()
                .zip(&self.simplex.ranges)
                .for_each(|(value, range)| *value = range.0);
            return self.follow_solution();
        }

        let (base, cutoff) = (self.simplex.bound().0, self.cutoff(branch));
        let mut best: Option<(f64, usize, [f64; 2])> = None;
        for column in columns {
            let bounds = [0.0, 1.0].map(|value| {
                let mut trial = self.simplex.clone();
                trial.ranges[column] = (value, value);
                trial.solve(cutoff, TRIAL_PIVOTS);
                trial.bound().0
            });
            let score: f64 = bounds.iter().map(|bound| (bound.min(cutoff) - base).max(0.0) + 1e-3).product();
            if best.is_none_or(|(best_score, ..)| score > best_score) {
                best = Some((score, column, bounds));
            }
            if bounds.iter().all(|&bound| branch.round_up(bound) >= self.upper) {
                return;
            }
        }
        if let Some((_, column, bounds)) = best {
            self.open.extend(
                [false, true].map(|is_used| {
                    branch.with([(self.edges[column], is_used)], bounds[usize::from(is_used)])
                }),
            );
        }
    }
}
