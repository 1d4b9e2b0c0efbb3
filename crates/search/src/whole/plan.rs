//! Which rectangles have tours, and how one is cut into a core and blocks.
//!
//! A corner has just two moves inside its block, so a tour of the block has both unless it ends there. That
//! is a known move at each side, for the next block to splice into. Seen with the new block on the right:
//!
//! ```text
//!     b . | p . .      The move a-b gives way to a-p, a path over the whole
//!     . . | q . .      new block from p to q, and q-b.
//!     . a | . . .
//! ```

use std::ops::Range;

use super::links::Links;
use super::path;
use crate::movement::Jump;
use crate::{Ending, Error, Point};

/// The move that a splice takes out, from the corner of the new block: `a` and `b` above.
const SPLICED: [Point; 2] = [Point::new(-1, 0), Point::new(-2, 2)];

/// How boards of some width are cut.
struct Cut {
    /// Of each block, in the direction in which it is added.
    thickness: i64,
    /// It is at least two more, so that the start need not lie on a side that gets a block.
    least_core: i64,
    /// `p` and `q` above.
    ends: [Point; 2],
    /// On a board 4 wide, the squares fall into two sets, each the mirror image of the other, that a tour covers one
    /// after the other; see [`Plan::new`]. A block then has a path for each.
    is_halved: bool,
}

const WIDE: Cut =
    Cut { thickness: 6, least_core: 8, ends: [Point::new(0, 2), Point::new(0, 1)], is_halved: false };
// On narrow boards, shorter cores lack tours from some starts.
const THREE_WIDE: Cut = Cut { thickness: 4, least_core: 11, ..WIDE };
const FOUR_WIDE: Cut =
    Cut { thickness: 3, least_core: 6, ends: [Point::new(1, 1), Point::new(0, 3)], is_halved: true };

pub(super) struct Plan {
    size: (i64, i64),
    start: Point,
    /// An open tour is a closed one without its last move, wherever there is one.
    is_closed: bool,
    cut: &'static Cut,
}

impl Plan {
    /// For a board with no more ranks than files. `None` where a theorem says that it has no such tour.
    pub(super) fn new(size: (i64, i64), start: Point, ending: Ending) -> Option<Self> {
        let (files, ranks) = size;
        let is_odd = files * ranks % 2 == 1;
        // Schwenk's theorem.
        let is_closed = !is_odd && !matches!((ranks, files), (1 | 2 | 4, _) | (3, 4 | 6 | 8));
        // Each move changes colour, so with an odd number of squares a tour starts on the corners' colour.
        let is_wrong_colour = is_odd && (start.file + start.rank) % 2 == 1;
        // Four wide, every move from an outer line leads to an inner one. A tour from an inner line would have
        // to alternate between them, and so would meet outer squares of one colour only.
        let is_inner = ranks == 4 && matches!(start.rank, 1 | 2);
        // Two wide or less, a knight keeps to every second file.
        let may_be_open = ranks > 2 && !is_wrong_colour && !is_inner;
        let cut = match ranks {
            3 => &THREE_WIDE,
            4 => &FOUR_WIDE,
            _ => &WIDE,
        };
        (is_closed || ending == Ending::Open && may_be_open).then_some(Self { size, start, is_closed, cut })
    }

    /// `None` if the board is all core, and a complete search of it found no tour.
    pub(super) fn links(&self) -> Result<Option<Links>, Error> {
        let (files, ranks) = self.size;
        let columns = self.core(files, self.start.file);
        let rows = self.core(ranks, self.start.rank);
        let Some(core) = self.core_tour(&columns, &rows) else { return Ok(None) };
        let mut links = Links::new(self.size)?;
        links.toggle(core.into_iter());

        let thickness = self.cut.thickness;
        let mut blocks = Blocks { cut: self.cut, links, paths: Vec::new() };
        blocks.add_both_ways((1, 0), &columns, files, &rows);
        let outer_columns = (0..columns.start).step_by(thickness as usize);
        let outer_columns = outer_columns.chain((columns.end..files).step_by(thickness as usize));
        for strip in outer_columns.map(|file| file..file + thickness).chain([columns]) {
            blocks.add_both_ways((0, 1), &rows, ranks, &strip);
        }
        Ok(Some(blocks.links))
    }

    /// The stretch of a side that holds the start, and leaves room for whole blocks before and after it.
    fn core(&self, side: i64, start: i64) -> Range<i64> {
        let Cut { thickness, least_core, .. } = *self.cut;
        let len = if side < least_core { side } else { least_core + (side - least_core) % thickness };
        let first = ((start - 1).max(0) / thickness * thickness).min(side - len);
        first..first + len
    }

    fn core_tour(&self, columns: &Range<i64>, rows: &Range<i64>) -> Option<Vec<Point>> {
        let size = (columns.end - columns.start, rows.end - rows.start);
        let start = self.start.offset((-columns.start, -rows.start));
        let is_corner = |point: Point| point.file % (size.0 - 1) == 0 && point.rank % (size.1 - 1) == 0;
        let may_end = |point: Point| {
            if self.is_closed {
                point.file.abs_diff(start.file) * point.rank.abs_diff(start.rank) == 2
            } else {
                size == self.size || !is_corner(point)
            }
        };
        let mut tour = path::find(size, |_| true, start, may_end)?;
        tour.extend(self.is_closed.then_some(start));
        Some(tour.into_iter().map(|point| point.offset((columns.start, rows.start))).collect())
    }
}

/// Adds blocks to a tour.
struct Blocks {
    cut: &'static Cut,
    links: Links,
    /// For each width of block so far, the whole splice: from `b` to `a`, over the block, and back to `b`.
    paths: Vec<(i64, Vec<Point>)>,
}

impl Blocks {
    /// Along one axis, from the stretch that is covered to both ends of the side, in a strip of the other axis.
    fn add_both_ways(&mut self, axis: Jump, covered: &Range<i64>, side: i64, strip: &Range<i64>) {
        let step = self.cut.thickness as usize;
        let before = (0..covered.start).rev().step_by(step).map(|line| (line, -1));
        let after = (covered.end..side).step_by(step).map(|line| (line, 1));
        for (line, outwards) in before.chain(after) {
            let halves = [(strip.start, 1), (strip.end - 1, -1)];
            for (edge, inwards) in halves.into_iter().take(1 + usize::from(self.cut.is_halved)) {
                let place = |&Point { file, rank }: &Point| {
                    let along = line + outwards * file;
                    let across = edge + inwards * rank;
                    Point::new(along * axis.0 + across * axis.1, along * axis.1 + across * axis.0)
                };
                let splice = self.splice(strip.end - strip.start);
                self.links.toggle(self.paths[splice].1.iter().map(place));
            }
        }
    }

    /// Its place among the paths.
    fn splice(&mut self, width: i64) -> usize {
        if let Some(known) = self.paths.iter().position(|&(other, _)| other == width) {
            return known;
        }
        let Cut { thickness, ends: [first, last], is_halved, .. } = *self.cut;
        let is_in_half = |point: Point| matches!(point.rank, 1 | 2) == ((point.file + point.rank) % 2 == 0);
        let is_covered = |point| !is_halved || is_in_half(point);
        let path = path::find((thickness, width), is_covered, first, |point| point == last);
        let [a, b] = SPLICED;
        self.paths.push((width, [vec![b, a], path.expect("every block has such a path"), vec![b]].concat()));
        self.paths.len() - 1
    }
}
