//! Counting a slider's routes. The squares of a line between two walls are all one move apart, so their
//! numbers are summed once for the line, where a sum for each move would take time quadratic in its length.

use super::TiledSlope;
use crate::count::{self, LayerCounts};
use crate::descent::Slope;
use crate::movement::{Blocking, Jump};
use crate::watch::Watch;
use crate::{Error, Point, RouteCount, memory};

/// A square gets the sums of four lines, each of up to 2^30 squares.
const TERM_BITS: u32 = 32;

impl TiledSlope {
    pub(crate) fn count(&self, watch: &mut Watch) -> Result<RouteCount, Error> {
        let movement = &self.board.movement;
        if movement.blocking != Blocking::ByLine {
            return RouteCount::down(self, watch);
        }
        // The second half of the steps goes up or to the right, and has one for each line.
        let axes = &movement.steps[movement.steps.len() / 2..];
        RouteCount::by_layers(self.top(), TERM_BITS, |layer, left, next| {
            axes.iter().try_for_each(|&axis| self.sum_along(axis, layer, left, next, watch))
        })
    }

    fn sum_along(
        &self,
        (files, ranks): Jump,
        layer: &LayerCounts<Point>,
        left: u64,
        next: &mut LayerCounts<Point>,
        watch: &mut Watch,
    ) -> Result<(), Error> {
        let ray = |from: Point, step: Jump| {
            let squares = std::iter::successors(Some(from), move |at| Some(at.offset(step)));
            squares.take_while(|&point| self.board.walls.is_free(point))
        };
        let mut places = memory::collect(layer.counts())?;
        places.sort_unstable_by_key(|&(at, _)| (at.file * ranks - at.rank * files, at));
        let mut places = places.into_iter().peekable();
        let mut sum = Vec::new();
        memory::resize(&mut sum, next.width())?;
        while let Some(&(first, _)) = places.peek() {
            let start = ray(first, (-files, -ranks)).last().unwrap_or(first);
            sum.fill(0);
            for point in ray(first, (files, ranks)) {
                if let Some((_, ways)) = places.next_if(|&(at, _)| at == point) {
                    count::add_and_carry(&mut sum, ways);
                }
            }
            for point in ray(start, (files, ranks)) {
                watch.spend(1)?;
                if self.is_at(point, left - 1) {
                    next.add(point, &sum)?;
                }
            }
        }
        Ok(())
    }
}
