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
use crate::movement::{Jump, KING_JUMPS, KNIGHT_JUMPS};
use crate::{Board, Point};

/// A king or a knight on an empty board where its distance has a closed form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Formula {
    knight: bool,
    size: Option<(u64, u64)>,
}

impl Formula {
    /// `None` wherever the closed form is wrong.
    pub(crate) fn new(mover: Mover, board: &Board) -> Option<Self> {
        Self::on_empty(mover, board.size()).filter(|_| !board.has_blocked_squares())
    }

    /// A side under 5 forces a knight into detours. With nothing in its way, a horse is a knight.
    pub(crate) fn on_empty(mover: Mover, size: Option<(u64, u64)>) -> Option<Self> {
        let holds = match mover {
            Mover::King => true,
            Mover::Knight | Mover::Horse => size.is_none_or(|(files, ranks)| files.min(ranks) >= 5),
            _ => false,
        };
        holds.then_some(Self { knight: mover != Mover::King, size })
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
