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

use crate::formula::Formula;
use crate::movement::Jump;
use crate::watch::Watch;
use crate::{Error, Point};

/// A route that needs more straight runs than this is left to the search.
const MOST_RUNS: usize = 12;
/// A* may take `radius * (16 * radius + distance / 4)` squares: about a ball as large as the one round
/// the target, and a strip along the way. Both grow with the radius, until they are enough.
const BUDGET_PER_RADIUS: u64 = 16;
const MOVES_PER_BUDGET: u64 = 4;
/// What a square of a search costs, in the units of a [`Watch`].
const WORK_FOR_A_SQUARE: usize = 32;

pub(super) struct Detours<'a> {
    pub(super) formula: Formula,
    pub(super) avoided: &'a [Point],
}

/// Each jump, and how often it is made in a row.
type Runs = ArrayVec<(Jump, i64), MOST_RUNS>;

/// The squares that a search has reached.
type Tree = HashMap<Point, Reached>;

#[derive(Clone, Copy)]
struct Reached {
    moves: u64,
    /// The square before it; for the root, itself.
    before: Point,
}

/// A route as single steps, then runs, then single steps again.
pub(super) struct Path {
    /// From the first square on.
    head: Vec<Point>,
    runs: Runs,
    tail: Vec<Point>,
}

impl Path {
    fn moves(&self) -> u64 {
        let in_runs: i64 = self.runs.iter().map(|&(_, count)| count).sum();
        (self.head.len() - 1 + self.tail.len()) as u64 + in_runs as u64
    }

    /// Adds its landings to a route that has room for them.
    pub(super) fn walk(self, route: &mut Vec<Point>) {
        route.extend(&self.head[1..]);
        let mut at = self.head[self.head.len() - 1];
        for (jump, count) in self.runs {
            for _ in 0..count {
                at = at.offset(jump);
                route.push(at);
            }
        }
        route.extend(self.tail);
    }
}

/// A square that waits in A*. The least estimate comes first, and among equals the deepest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    estimate: Reverse<u64>,
    moves: u64,
    at: Point,
    /// The nearest square of the rim.
    end: Point,
}

/// How A* to the rim came out.
#[expect(clippy::large_enum_variant, reason = "it is only returned, never stored")]
enum Attempt {
    Arrived { head: Vec<Point>, runs: Runs, end: Point },
    NoWay,
    OverBudget,
}

impl Detours<'_> {
    pub(super) fn distance(&self, from: Point, to: Point, watch: &mut Watch) -> Result<Option<u64>, Error> {
        if self.avoided.is_empty() || self.runs(from, to).is_some() {
            return Ok(Some(self.formula.distance(from, to)));
        }
        Ok(self.search(from, to, 0, watch)?.map(|path| path.moves()))
    }

    /// A route of the length that [`Detours::distance`] gave.
    pub(super) fn path(
        &self,
        from: Point,
        to: Point,
        moves: u64,
        watch: &mut Watch,
    ) -> Result<Option<Path>, Error> {
        match self.runs(from, to) {
            Some(runs) => Ok(Some(Path { head: vec![from], runs, tail: Vec::new() })),
            None => self.search(from, to, moves, watch),
        }
    }

    /// Greedy runs that are as short as on the empty board, if they get through.
    fn runs(&self, mut at: Point, to: Point) -> Option<Runs> {
        let mut runs = Runs::new();
        while at != to {
            let mut jumps = self.formula.jumps();
            // Those that point most nearly at the target come first.
            jumps.sort_by_key(|&(files, ranks)| files * (at.file - to.file) + ranks * (at.rank - to.rank));
            let (jump, count) = jumps
                .into_iter()
                .map(|jump| (jump, self.longest_run(at, jump, to)))
                .find(|&(_, count)| count > 0)?;
            runs.try_push((jump, count)).ok()?;
            let (files, ranks) = jump;
            at = at.offset((files * count, ranks * count));
        }
        Some(runs)
    }

    /// How often a jump can be repeated on a shortest route, short of any stop.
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
            let across = stop.file - from.file;
            let up = stop.rank - from.rank;
            let is_in_line = across * ranks == up * files && *stop != to;
            is_in_line.then(|| (across * files + up * ranks) / (files * files + ranks * ranks))
        };
        let stops_ahead = self.avoided.iter().filter_map(steps_to).filter(|&steps| steps > 0);
        let mut too_many = stops_ahead.fold(left + 1, i64::min);
        let mut possible = 0;
        while too_many - possible > 1 {
            let middle = (possible + too_many) / 2;
            if gains(middle) {
                possible = middle;
            } else {
                too_many = middle;
            }
        }
        possible
    }

    /// Where one jump, repeated, is the only shortest route and a stop is in its way, the next best is a
    /// step aside. Searching would have to walk the whole line to learn that.
    fn sidestep(&self, from: Point, to: Point) -> Option<Path> {
        let moves = self.formula.distance(from, to);
        let leads_there = |&(files, ranks): &Jump| {
            files * ranks != 0 && from.offset((files * moves as i64, ranks * moves as i64)) == to
        };
        let jump = self.formula.jumps().into_iter().find(leads_there)?;
        if self.longest_run(from, jump, to) >= moves as i64 {
            return None;
        }
        // A king loses one move. A knight loses two, as its routes between two squares are all even or all odd.
        let (files, ranks) = jump;
        let next_best = moves + files.abs().max(ranks.abs()) as u64;
        let is_aside = |aside: &Point| {
            !self.avoided.contains(aside) && self.formula.distance(*aside, to) + 1 == next_best
        };
        let path =
            |aside| Some(Path { head: vec![from, aside], runs: self.runs(aside, to)?, tail: Vec::new() });
        self.formula.neighbours(from).filter(is_aside).find_map(path)
    }

    /// `least_moves` only spares it from trying runs that would be too short to be true.
    fn search(
        &self,
        from: Point,
        to: Point,
        least_moves: u64,
        watch: &mut Watch,
    ) -> Result<Option<Path>, Error> {
        if let Some(path) = self.sidestep(from, to) {
            return Ok(Some(path));
        }
        let mut ball = tree_from(to);
        let mut rim = vec![to];
        for radius in 1u64.. {
            watch.spend(rim.len() * WORK_FOR_A_SQUARE)?;
            rim = self.grow(&mut ball, &rim, radius, from)?;
            if ball.contains_key(&from) {
                return Ok(Some(Path { head: vec![from], runs: Runs::new(), tail: ancestors(&ball, from)? }));
            }
            if rim.is_empty() {
                break;
            }
            if radius.is_power_of_two() {
                let budget = radius
                    * (BUDGET_PER_RADIUS * radius + self.formula.distance(from, to) / MOVES_PER_BUDGET);
                match self.reach_rim(from, &rim, budget, least_moves.saturating_sub(radius), watch)? {
                    Attempt::Arrived { head, runs, end } => {
                        return Ok(Some(Path { head, runs, tail: ancestors(&ball, end)? }));
                    }
                    Attempt::NoWay => break,
                    Attempt::OverBudget => {}
                }
            }
        }
        Ok(None)
    }

    /// Adds a layer to the search from the target, and gives it. The only stop that it lands on is `from`.
    fn grow(&self, ball: &mut Tree, rim: &[Point], moves: u64, from: Point) -> Result<Vec<Point>, Error> {
        let mut layer = Vec::new();
        for &before in rim {
            for next in self.formula.neighbours(before) {
                if (next == from || !self.avoided.contains(&next)) && !ball.contains_key(&next) {
                    ball.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
                    layer.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
                    ball.insert(next, Reached { moves, before });
                    layer.push(next);
                }
            }
        }
        Ok(layer)
    }

    /// A* to the nearest square of the rim, which takes at most `budget` squares.
    fn reach_rim(
        &self,
        from: Point,
        rim: &[Point],
        budget: u64,
        least_moves: u64,
        watch: &mut Watch,
    ) -> Result<Attempt, Error> {
        let candidate = |at: Point, moves: u64| {
            let ends = rim.iter().map(|&end| (self.formula.distance(at, end), end));
            let (left, end) = ends.min().unwrap_or_default();
            Candidate { estimate: Reverse(moves + left), moves, at, end }
        };
        let mut tree = tree_from(from);
        let mut open = BinaryHeap::from([candidate(from, 0)]);
        for _ in 0..budget {
            watch.spend(WORK_FOR_A_SQUARE + rim.len())?;
            let Some(Candidate { estimate, moves, at, end }) = open.pop() else { return Ok(Attempt::NoWay) };
            if moves > tree[&at].moves {
                continue;
            }
            if estimate.0 >= least_moves
                && let Some(runs) = self.runs(at, end)
            {
                let mut head = ancestors(&tree, at)?;
                head.reverse();
                head.try_reserve_exact(1).map_err(|_| Error::OutOfMemory)?;
                head.push(at);
                return Ok(Attempt::Arrived { head, runs, end });
            }
            for next in self.formula.neighbours(at).filter(|next| !self.avoided.contains(next)) {
                if tree.get(&next).is_none_or(|known| moves + 1 < known.moves) {
                    tree.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
                    open.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
                    tree.insert(next, Reached { moves: moves + 1, before: at });
                    open.push(candidate(next, moves + 1));
                }
            }
        }
        Ok(Attempt::OverBudget)
    }
}

fn tree_from(root: Point) -> Tree {
    Tree::from_iter([(root, Reached { moves: 0, before: root })])
}

/// The squares before one, back to the root.
fn ancestors(tree: &Tree, mut at: Point) -> Result<Vec<Point>, Error> {
    let mut squares = Vec::new();
    squares.try_reserve_exact(tree[&at].moves as usize).map_err(|_| Error::OutOfMemory)?;
    while tree[&at].before != at {
        at = tree[&at].before;
        squares.push(at);
    }
    Ok(squares)
}
