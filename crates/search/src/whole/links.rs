//! A tour as the moves that meet on each square, in which form a splice changes only four squares.

use crate::movement::KNIGHT_JUMPS;
use crate::{Error, Point, memory};

pub(super) struct Links {
    files: i64,
    /// Rank by rank, a bit for each of [`KNIGHT_JUMPS`] that the tour makes or takes back from there.
    jumps: Vec<u8>,
}

/// The jumps are in ascending order, so each has its reverse at the other end of the list.
const fn reverse(jump: usize) -> usize {
    KNIGHT_JUMPS.len() - 1 - jump
}

impl Links {
    pub(super) fn new((files, ranks): (i64, i64)) -> Result<Self, Error> {
        Ok(Self { files, jumps: memory::zeros((files * ranks) as usize)? })
    }

    fn index(&self, point: Point) -> usize {
        (point.rank * self.files + point.file) as usize
    }

    /// Adds each move of a path, or takes it out if it is there.
    #[inline]
    pub(super) fn toggle(&mut self, mut path: impl Iterator<Item = Point>) {
        let Some(mut from) = path.next() else { return };
        for to in path {
            let ranks = to.rank - from.rank;
            // Two jumps for each of the ranks -2, -1, 1 and 2, the left one first.
            let jump = 2 * (ranks + 2 - i64::from(ranks > 0)) as usize + usize::from(to.file > from.file);
            debug_assert_eq!(from.offset(KNIGHT_JUMPS[jump]), to);
            let [here, there] = [from, to].map(|point| self.index(point));
            self.jumps[here] ^= 1 << jump;
            self.jumps[there] ^= 1 << reverse(jump);
            from = to;
        }
    }

    /// The landings of so many moves, with the start, each as `spelled` gives it.
    pub(super) fn walk(
        &self,
        start: Point,
        moves: usize,
        spelled: impl Fn(Point) -> Point,
    ) -> Result<Vec<Point>, Error> {
        let mut route = Vec::new();
        memory::reserve(&mut route, moves + 1)?;
        route.push(spelled(start));
        let mut at = start;
        let mut way_back = 0;
        route.extend((0..moves).map(|_| {
            let jump = (self.jumps[self.index(at)] & !way_back).trailing_zeros() as usize;
            way_back = 1 << reverse(jump);
            at = at.offset(KNIGHT_JUMPS[jump]);
            spelled(at)
        }));
        Ok(route)
    }
}
