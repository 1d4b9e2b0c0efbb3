//! Shortest routes round a few squares of an empty board that is too large to search.
//!
//! Mostly a few straight runs are as short as the formula allows, and that proves them shortest. If not,
//! A* looks for a square from which they are. What stands near the target would make A* flood all
//! that lies between, so its estimate is taken to the rim of a search from the target, which grows
//! until A* gets through. The squares must be too few to cut the board into two large parts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use arrayvec::ArrayVec;
use hashbrown::HashMap;

use crate::Point;
use crate::formula::{Formula, Jump};

pub(super) struct Detours<'a> {
    pub(super) formula: Formula,
    pub(super) avoided: &'a [Point],
}

/// Each jump, and how often it is made in a row.
type Runs = ArrayVec<(Jump, i64), 12>;

/// For each square that a search has reached: its distance, and the square before it.
type Tree = HashMap<Point, (u64, Point)>;

/// A route as single steps, then runs, then single steps again.
struct Path {
    head: Vec<Point>,
    runs: Runs,
    tail: Vec<Point>,
}

impl Detours<'_> {
    pub(super) fn distance(&self, from: Point, to: Point) -> Option<u64> {
        if self.avoided.is_empty() || self.runs(from, to).is_some() {
            return Some(self.formula.distance(from, to));
        }
        let Path { head, runs, tail } = self.search(from, to)?;
        Some((head.len() - 1 + tail.len()) as u64 + runs.iter().map(|&(_, count)| count as u64).sum::<u64>())
    }

    pub(super) fn route(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let direct = self.runs(from, to).map(|runs| Path { head: vec![from], runs, tail: Vec::new() });
        let Path { head: mut route, runs, tail } = direct.or_else(|| self.search(from, to))?;
        for jump in runs.into_iter().flat_map(|(jump, count)| (0..count).map(move |_| jump)) {
            route.push(route.last()?.offset(jump));
        }
        route.extend(tail);
        Some(route)
    }

    /// Greedy runs that are as short as on the empty board, if they get through.
    fn runs(&self, mut at: Point, to: Point) -> Option<Runs> {
        let mut runs = Runs::new();
        while at != to {
            let mut jumps = self.formula.jumps();
            jumps.sort_by_key(|&(files, ranks)| files * (at.file - to.file) + ranks * (at.rank - to.rank));
            let (jump, count) = jumps
                .into_iter()
                .map(|jump| (jump, self.longest_run(at, jump, to)))
                .find(|&(_, count)| count > 0)?;
            runs.try_push((jump, count)).ok()?;
            at = at.offset((jump.0 * count, jump.1 * count));
        }
        Some(runs)
    }

    fn longest_run(&self, from: Point, (files, ranks): Jump, to: Point) -> i64 {
        let left = self.formula.distance(from, to) as i64;
        // A part of a shortest route is one itself, so bisection applies.
        let gains = |count: i64| {
            let end = from.offset((files * count, ranks * count));
            self.formula.contains(end) && self.formula.distance(end, to) as i64 == left - count
        };
        if !gains(1) {
            return 0;
        }
        let steps_to = |stop: &Point| {
            let (dx, dy) = (stop.file - from.file, stop.rank - from.rank);
            (dx * ranks == dy * files && *stop != to)
                .then(|| (dx * files + dy * ranks) / (files * files + ranks * ranks))
        };
        let (mut low, mut high) =
            (0, self.avoided.iter().filter_map(steps_to).filter(|&steps| steps > 0).fold(left + 1, i64::min));
        while high - low > 1 {
            let middle = (low + high) / 2;
            *if gains(middle) { &mut low } else { &mut high } = middle;
        }
        low
    }

    /// Where one jump, repeated, is the only shortest route and a stop is in its way, the next best is a
    /// step aside. Searching would have to walk the whole line to learn that.
    fn sidestep(&self, from: Point, to: Point) -> Option<Path> {
        let moves = self.formula.distance(from, to);
        let leads_there = |&(files, ranks): &Jump| {
            files * ranks != 0 && from.offset((files * moves as i64, ranks * moves as i64)) == to
        };
        let jump = self.formula.jumps().into_iter().find(leads_there)?;
        // A knight's routes between two squares are all even or all odd.
        let next_best = moves + jump.0.abs().max(jump.1.abs()) as u64;
        let is_blocked = self.longest_run(from, jump, to) < moves as i64;
        let is_aside = |aside: &Point| {
            is_blocked && !self.avoided.contains(aside) && self.formula.distance(*aside, to) + 1 == next_best
        };
        let path =
            |aside| Some(Path { head: vec![from, aside], runs: self.runs(aside, to)?, tail: Vec::new() });
        self.formula.neighbours(from).filter(is_aside).find_map(path)
    }

    fn search(&self, from: Point, to: Point) -> Option<Path> {
        if let Some(path) = self.sidestep(from, to) {
            return Some(path);
        }
        let (mut ball, mut rim) = (Tree::from_iter([(to, (0, to))]), vec![to]);
        for radius in 1u64.. {
            for at in std::mem::take(&mut rim) {
                for next in
                    self.formula.neighbours(at).filter(|next| *next == from || !self.avoided.contains(next))
                {
                    if ball.try_insert(next, (radius, at)).is_ok() {
                        rim.push(next);
                    }
                }
            }
            if ball.contains_key(&from) {
                return Some(Path {
                    head: vec![from],
                    runs: Runs::new(),
                    tail: to_root(&ball, from).split_off(1),
                });
            }
            if rim.is_empty() {
                break;
            }
            if radius.is_power_of_two() {
                let budget = radius * (16 * radius + self.formula.distance(from, to) / 4);
                if let Some(outcome) = self.reach_rim(from, &rim, budget) {
                    return outcome.map(|(head, runs, end)| Path {
                        head,
                        runs,
                        tail: to_root(&ball, end).split_off(1),
                    });
                }
            }
        }
        None
    }

    /// A* to the nearest square of the rim. `None` if the budget runs out; `Some(None)` if there is no way.
    fn reach_rim(
        &self,
        from: Point,
        rim: &[Point],
        budget: u64,
    ) -> Option<Option<(Vec<Point>, Runs, Point)>> {
        let nearest = |at: Point| {
            rim.iter().map(|&end| (self.formula.distance(at, end), end)).min().unwrap_or_default()
        };
        let mut tree = Tree::from_iter([(from, (0, from))]);
        // Among equals the deepest comes first.
        let mut open = BinaryHeap::from([(Reverse(nearest(from).0), 0, from, nearest(from).1)]);
        for _ in 0..budget {
            let Some((_, moves, at, end)) = open.pop() else { return Some(None) };
            if moves > tree[&at].0 {
                continue;
            }
            if let Some(runs) = self.runs(at, end) {
                let mut head = to_root(&tree, at);
                head.reverse();
                return Some(Some((head, runs, end)));
            }
            for next in self.formula.neighbours(at).filter(|next| !self.avoided.contains(next)) {
                if tree.get(&next).is_none_or(|&(known, _)| moves + 1 < known) {
                    let (left, end) = nearest(next);
                    tree.insert(next, (moves + 1, at));
                    open.push((Reverse(moves + 1 + left), moves + 1, next, end));
                }
            }
        }
        None
    }
}

fn to_root(tree: &Tree, from: Point) -> Vec<Point> {
    std::iter::successors(Some(from), |at| Some(tree[at].1).filter(|before| before != at)).collect()
}
