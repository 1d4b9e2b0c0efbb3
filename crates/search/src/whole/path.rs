//! A knight's path over all squares of a small block, by backtracking.
//!
//! Warnsdorff's rule goes first to the square with the fewest ways on. It nearly always gets through, but can
//! dig itself in, so the search starts again with other ties and more patience. A try that runs out of moves
//! before patience has seen every path, and proves that there is none.

use arrayvec::ArrayVec;

use crate::Point;
use crate::movement::KNIGHT_JUMPS;

/// The steps of the first tries, for each square. They double after so many tries.
const FIRST_PATIENCE: u64 = 2;
const TRIES_TO_DOUBLE: u32 = 4;
/// 2^32 divided by the golden ratio, whose multiples are well mixed.
const MIXER: u32 = 0x9e37_79b9;

struct Square {
    point: Point,
    neighbours: ArrayVec<u8, { KNIGHT_JUMPS.len() }>,
    may_end: bool,
    /// Its neighbours that are not on the path, and one more if the path may end here.
    ways: u8,
    is_on_path: bool,
}

struct Search {
    squares: Vec<Square>,
    path: Vec<u8>,
    wanted: usize,
    /// The squares that the path may end on, and that it has not used.
    ends: usize,
    salt: u32,
    patience: u64,
}

/// A path from `start` over the squares that are `covered`, of a block of at most 256.
pub(super) fn find(
    (files, ranks): (i64, i64),
    is_covered: impl Fn(Point) -> bool,
    start: Point,
    may_end: impl Fn(Point) -> bool,
) -> Option<Vec<Point>> {
    let index = |point: Point| (point.rank * files + point.file) as u8;
    let is_inside = |point: &Point| {
        (0..files).contains(&point.file) && (0..ranks).contains(&point.rank) && is_covered(*point)
    };
    let square = |point: Point| {
        let neighbours = KNIGHT_JUMPS.into_iter().map(|jump| point.offset(jump)).filter(is_inside);
        let neighbours = ArrayVec::from_iter(neighbours.map(index));
        let may_end = may_end(point);
        Square {
            point,
            ways: neighbours.len() as u8 + u8::from(may_end),
            neighbours,
            may_end,
            is_on_path: false,
        }
    };
    let squares = Vec::from_iter((0..files * ranks).map(|nth| square(Point::new(nth % files, nth / files))));
    let wanted = squares.iter().filter(|square| is_covered(square.point)).count();
    let ends = squares.iter().filter(|square| square.may_end).count();
    let mut search = Search { squares, path: Vec::with_capacity(wanted), wanted, ends, salt: 0, patience: 0 };
    while search.patience == 0 {
        search.patience = (FIRST_PATIENCE * wanted as u64) << (search.salt / TRIES_TO_DOUBLE);
        search.salt += 1;
        if search.extend(index(start)) {
            return Some(
                search.path.iter().map(|&square| search.squares[usize::from(square)].point).collect(),
            );
        }
    }
    None
}

impl Search {
    /// Steps onto a square and tries to finish the path. If that fails, all is left as it was.
    fn extend(&mut self, at: u8) -> bool {
        if self.patience == 0 {
            return false;
        }
        self.patience -= 1;
        self.path.push(at);
        if self.path.len() == self.wanted && self.squares[usize::from(at)].may_end {
            return true;
        }
        self.set_on_path(at, true);
        if self.ends > 0 && self.choices(at).into_iter().any(|(_, _, next)| self.extend(next)) {
            return true;
        }
        self.set_on_path(at, false);
        self.path.pop();
        false
    }

    fn set_on_path(&mut self, at: u8, is_on_path: bool) {
        let change = if is_on_path { -1 } else { 1 };
        let square = &mut self.squares[usize::from(at)];
        square.is_on_path = is_on_path;
        self.ends = self.ends.wrapping_add_signed(isize::from(change) * isize::from(square.may_end));
        for neighbour in square.neighbours.clone() {
            let ways = &mut self.squares[usize::from(neighbour)].ways;
            *ways = ways.wrapping_add_signed(change);
        }
    }

    /// The squares to try next, best first, each after its ways and its place among ties.
    fn choices(&self, at: u8) -> ArrayVec<(u8, u32, u8), { KNIGHT_JUMPS.len() }> {
        let tie = |next: u8| {
            let mixed = (self.salt << u8::BITS | u32::from(next)).wrapping_mul(MIXER);
            (mixed ^ mixed >> u16::BITS).wrapping_mul(MIXER)
        };
        let mut choices = ArrayVec::new();
        for &next in &self.squares[usize::from(at)].neighbours {
            let Square { ways, is_on_path, .. } = self.squares[usize::from(next)];
            if !is_on_path {
                choices.push((ways, tie(next), next));
            }
        }
        choices.sort_unstable();
        // A square needs a way in and a way out. One that has fewer left must be entered now.
        match choices.iter().take_while(|&&(ways, ..)| ways < 2).count() {
            0 => {}
            1 => choices.truncate(1),
            _ => choices.clear(),
        }
        choices
    }
}
