//! Short tours without proof: greedy edges, Lin-Kernighan chains, and random kicks.

use fastrand::Rng;

use super::graph::{Cycle, Graph};

/// The cost of an edge that does not exist, above that of any tour.
const MISSING: i64 = 1 << 48;
/// The cost of an edge that every cycle has: so low that no chain gives it up for edges that exist.
const FORCED: i64 = -(1 << 40);
/// A chain joins a node only to its nearest, since short tours seldom have other edges.
const NEIGHBOURS: usize = 10;
/// How many choices a chain tries at its first steps; after those, only the best.
const BREADTH: [usize; 2] = [5, 3];
/// Longer chains seldom gain, and the kicks make up for them.
const LONGEST_CHAIN: usize = 8;

pub(super) struct Improver {
    nodes: usize,
    costs: Vec<i64>,
    neighbours: Vec<Vec<u8>>,
    /// Seeded, so that every run gives the same tour.
    rng: Rng,
}

impl Improver {
    pub(super) fn new(graph: &Graph) -> Self {
        let nodes = graph.nodes;
        let cost = |a, b| {
            if graph.is_forced(a, b) { FORCED } else { graph.cost(a, b).map_or(MISSING, |cost| cost as i64) }
        };
        let costs: Vec<_> = (0..nodes * nodes).map(|pair| cost(pair / nodes, pair % nodes)).collect();
        let nearest = |node: usize| {
            let mut others: Vec<_> = (0..nodes as u8).filter(|&other| usize::from(other) != node).collect();
            others.sort_by_key(|&other| costs[node * nodes + usize::from(other)]);
            others.truncate(NEIGHBOURS);
            others
        };
        Self { nodes, neighbours: (0..nodes).map(nearest).collect(), costs, rng: Rng::with_seed(0) }
    }

    fn cost(&self, a: u8, b: u8) -> i64 {
        self.costs[usize::from(a) * self.nodes + usize::from(b)]
    }

    pub(super) fn length(&self, cycle: &[u8]) -> i64 {
        cycle.windows(2).map(|ends| self.cost(ends[0], ends[1])).sum::<i64>()
            + self.cost(cycle[0], cycle[self.nodes - 1])
    }

    /// A cycle of as many of the edges as fit, in their order, joined by nearest ends and then improved.
    pub(super) fn build(&self, edges: impl Iterator<Item = (u8, u8)>) -> Cycle {
        let mut paths: Vec<Cycle> = (0..self.nodes as u8).map(|node| vec![node]).collect();
        for (a, b) in edges {
            join(&mut paths, a, b);
        }
        while paths.len() > 1 {
            let end = paths[0][paths[0].len() - 1];
            let others = paths[1..].iter().flat_map(|path| [path[0], path[path.len() - 1]]);
            let nearest = others.min_by_key(|&other| self.cost(end, other)).unwrap_or(end);
            join(&mut paths, end, nearest);
        }
        let mut cycle = paths.swap_remove(0);
        self.descend(&mut cycle, (1 << self.nodes) - 1);
        cycle
    }

    /// Swaps two random stretches and improves the result, keeping it unless it is longer.
    pub(super) fn kick(&mut self, cycle: &mut Cycle) {
        let mut kicked = cycle.clone();
        kicked.rotate_left(self.rng.usize(..self.nodes));
        let longest = (self.nodes - 1) / 2;
        let first = self.rng.usize(1..=longest);
        let second = self.rng.usize(1..=longest);
        let seams = [0, first - 1, first, first + second - 1, first + second, self.nodes - 1];
        let active = seams.into_iter().fold(0, |active, at| active | 1 << kicked[at]);
        kicked[..first + second].rotate_left(first);
        self.descend(&mut kicked, active);
        if self.length(&kicked) <= self.length(cycle) {
            *cycle = kicked;
        }
    }

    /// Applies chains that start at the `active` nodes, and at all that these touch, until none gains.
    fn descend(&self, cycle: &mut [u8], mut active: u128) {
        while active != 0 {
            let node = active.trailing_zeros() as u8;
            active &= active - 1;
            cycle.rotate_left(place(cycle, node));
            // Each of the node's two edges is broken in turn.
            for _ in 0..2 {
                let gain = self.cost(node, cycle[self.nodes - 1]);
                if let Some(touched) = self.chain(cycle, gain, 0, 1 << node) {
                    active |= touched | 1 << cycle[self.nodes - 1];
                    break;
                }
                cycle[1..].reverse();
            }
        }
    }

    /// Treats the cycle as a path that is `gain` shorter, and turns its start round again and again until
    /// closing it still gains. Gives the nodes touched, or leaves the path as it was.
    fn chain(&self, path: &mut [u8], gain: i64, depth: usize, touched: u128) -> Option<u128> {
        let mut choices = arrayvec::ArrayVec::<(i64, usize), NEIGHBOURS>::new();
        for &next in &self.neighbours[usize::from(path[0])] {
            let added = self.cost(path[0], next);
            if added >= gain {
                break;
            }
            if touched >> next & 1 == 0 && next != path[1] {
                let at = place(path, next);
                let removed = self.cost(next, path[at - 1]);
                choices.push((added - removed, at));
            }
        }
        choices.sort_unstable();
        for &(loss, at) in choices.iter().take(BREADTH.get(depth).copied().unwrap_or(1)) {
            let touched = touched | 1 << path[at] | 1 << path[at - 1];
            path[..at].reverse();
            if gain - loss > self.cost(path[0], path[self.nodes - 1]) {
                return Some(touched);
            }
            if depth < LONGEST_CHAIN
                && let Some(touched) = self.chain(path, gain - loss, depth + 1, touched)
            {
                return Some(touched);
            }
            path[..at].reverse();
        }
        None
    }
}

/// Joins two paths by an edge, if one ends in `a` and another in `b`.
fn join(paths: &mut Vec<Cycle>, a: u8, b: u8) {
    let ending_in = |node| paths.iter().position(|path| path[0] == node || path.last() == Some(&node));
    let Some(first) = ending_in(a) else { return };
    let Some(second) = ending_in(b).filter(|&second| second != first) else { return };
    let mut tail = std::mem::take(&mut paths[second]);
    if paths[first][0] == a {
        paths[first].reverse();
    }
    if tail[0] != b {
        tail.reverse();
    }
    paths[first].append(&mut tail);
    paths.remove(second);
}

fn place(cycle: &[u8], node: u8) -> usize {
    memchr::memchr(node, cycle).unwrap_or(0)
}
