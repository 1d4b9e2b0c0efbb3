//! Distances on empty boards, in constant time. The formula replaces the loop of [`crate::layers`]:
//!
//! ```text
//! while to is not in layer:
//!     layer = attacks(layer) & unvisited
//!     moves += 1
//! ```
//!
//! With nothing in the way, the layers have a known shape. A king's are the rims of squares. A knight's
//! are bands of an octagon, in alternate colours, apart from a few squares close to the start.

use knightmoves_bitboard::Mover;

use crate::descent::Slope;
use crate::{Board, Point};

/// A move in files and ranks.
pub(crate) type Jump = (i64, i64);

const KNIGHT_JUMPS: [Jump; 8] = [(-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2)];
const KING_JUMPS: [Jump; 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The distinct moves of a leaper, in the order of the points that they land on; `None` for other pieces.
pub(crate) fn jumps(mover: Mover) -> Option<Vec<Jump>> {
    let leap = match mover {
        Mover::Knight => return Some(KNIGHT_JUMPS.into()),
        Mover::King => return Some(KING_JUMPS.into()),
        Mover::Leaper(leap) => leap,
        _ => return None,
    };
    let m = i64::from(leap.short());
    let n = i64::from(leap.long());
    let mut jumps = vec![(-m, -n), (m, -n), (-n, -m), (n, -m), (-n, m), (n, m), (-m, n), (m, n)];
    jumps.sort_by_key(|&(files, ranks)| (ranks, files));
    jumps.dedup();
    Some(jumps)
}

/// The two sides of a leaper's largest move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub(crate) short: u64,
    pub(crate) long: u64,
}

impl Stride {
    pub(crate) fn of(mover: Mover) -> Self {
        match mover {
            Mover::King => Self { short: 1, long: 1 },
            Mover::Leaper(leap) => Self { short: leap.short().into(), long: leap.long().into() },
            _ => Self { short: 1, long: 2 },
        }
    }

    /// No route is shorter on any board: a move gains at most `long` along one side, and both its sides in all.
    #[inline]
    pub(crate) fn least_moves(self, from: Point, to: Point) -> u64 {
        let files = from.file.abs_diff(to.file);
        let ranks = from.rank.abs_diff(to.rank);
        let along_one_side = files.max(ranks).div_ceil(self.long);
        let along_both = (files + ranks).div_ceil(self.short + self.long);
        along_one_side.max(along_both)
    }
}

/// A king or a knight on an empty board where its distance has a closed form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Formula {
    knight: bool,
    size: Option<(u64, u64)>,
}

impl Formula {
    /// `None` wherever the closed form is wrong. A side under 5 forces a knight into detours.
    pub(crate) fn new(mover: Mover, board: &Board) -> Option<Self> {
        let size = board.size();
        let holds = match mover {
            Mover::King => true,
            Mover::Knight => size.is_none_or(|(files, ranks)| files.min(ranks) >= 5),
            _ => false,
        };
        (holds && !board.has_blocked_squares()).then_some(Self { knight: mover == Mover::Knight, size })
    }

    #[inline]
    pub(crate) fn distance(&self, from: Point, to: Point) -> u64 {
        let files = from.file.abs_diff(to.file);
        let ranks = from.rank.abs_diff(to.rank);
        let short = files.min(ranks);
        let long = files.max(ranks);
        if !self.knight {
            return long;
        }
        match (short, long) {
            // Too close for the direct way.
            (0, 1) => 3,
            (2, 2) => 4,
            // Both two-move routes would leave the board.
            (1, 1) if self.is_corner(from) || self.is_corner(to) => 4,
            _ => {
                // A move gains at most 2 along the long side and 3 along both.
                let least = long.div_ceil(2).max((long + short).div_ceil(3));
                // It also changes colour, so one more is needed if that many end on the wrong one.
                least + (least + long + short) % 2
            }
        }
    }

    fn is_corner(&self, point: Point) -> bool {
        let at_end = |coordinate: i64, side: u64| coordinate == 0 || coordinate as u64 == side - 1;
        self.size.is_some_and(|(files, ranks)| at_end(point.file, files) && at_end(point.rank, ranks))
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        self.size.is_none_or(|(files, ranks)| (point.file as u64) < files && (point.rank as u64) < ranks)
    }

    pub(crate) fn jumps(&self) -> [Jump; 8] {
        if self.knight { KNIGHT_JUMPS } else { KING_JUMPS }
    }

    /// The squares one move away, in ascending order.
    pub(crate) fn neighbours(&self, at: Point) -> impl Iterator<Item = Point> {
        self.jumps().into_iter().map(move |jump| at.offset(jump)).filter(|&point| self.contains(point))
    }
}

/// The shortest routes between two squares, by the formula.
#[derive(Clone, Debug)]
pub(crate) struct FormulaSlope {
    pub(crate) formula: Formula,
    pub(crate) from: Point,
    pub(crate) to: Point,
}

impl Slope for FormulaSlope {
    type Place = Point;

    fn top(&self) -> (Point, u64) {
        (self.from, self.formula.distance(self.from, self.to))
    }

    fn downhill(&self, at: Point, left: u64) -> impl Iterator<Item = Point> {
        self.formula.neighbours(at).filter(move |&next| self.formula.distance(next, self.to) < left)
    }
}
