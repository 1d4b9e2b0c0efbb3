//! The distance to every square.

use crate::Point;
use crate::formula::Formula;

/// The distance from one square, or the nearest of several, to every square of a finite board; see
/// [`Router::distance_map`](crate::Router::distance_map).
#[derive(Clone, Debug)]
pub struct DistanceMap {
    pub(crate) size: (u64, u64),
    /// Not empty.
    pub(crate) starts: Vec<Point>,
    pub(crate) values: Values,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Values {
    /// Worked out when asked for, from a single start.
    Formula(Formula),
    /// Rank by rank from a1: the distance plus one, or 0 for no route.
    Searched(Vec<u32>),
}

impl DistanceMap {
    /// The board's files and ranks.
    pub const fn size(&self) -> (u64, u64) {
        self.size
    }

    /// The first of [`DistanceMap::starts`].
    pub const fn start(&self) -> Point {
        self.starts.as_slice()[0]
    }

    /// The squares that distances are measured from, as they were given.
    pub fn starts(&self) -> &[Point] {
        &self.starts
    }

    /// The distance to a square; `None` if there is no route, or it is off the board.
    #[inline]
    pub fn get(&self, to: Point) -> Option<u64> {
        let (files, ranks) = self.size;
        let file = to.file as u64;
        let rank = to.rank as u64;
        if file >= files || rank >= ranks {
            return None;
        }
        match &self.values {
            Values::Formula(formula) => Some(formula.distance(self.start(), to)),
            Values::Searched(values) => u64::from(values[(rank * files + file) as usize]).checked_sub(1),
        }
    }

    /// The distances as a diagram shows them: top rank first, each from the a-file.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Option<u64>>> {
        let (files, ranks) = self.size;
        let row = move |rank| (0..files as i64).map(move |file| self.get(Point::new(file, rank)));
        (0..ranks as i64).rev().map(row)
    }
}

/// Maps are equal if they have the same size, starts and distances, however those were found.
impl PartialEq for DistanceMap {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size
            && self.starts == other.starts
            && (self.values == other.values || self.rows().flatten().eq(other.rows().flatten()))
    }
}

impl Eq for DistanceMap {}
