//! Whether squares of a very long board are joined by routes, told on a short copy of it.
//!
//! A leaper that can step `k` lines along a strip can return to its own lane `2k` lines on. So what it
//! can reach in an empty stretch repeats, and cutting whole repeats out of that joins and parts nothing.

use std::sync::Arc;

use super::{Tiled, Walls};
use crate::Point;
use crate::movement::{Stride, Way};
use crate::watch::Watch;

/// How much of each empty stretch is kept, in long steps: ample room for a leaper to change lanes.
const KEPT_STEPS: u64 = 8;

impl Tiled {
    /// Whether routes lead from the first of these free squares to all; `None` if that would take a search of the whole board.
    pub(crate) fn joins(&self, squares: &[Point]) -> Option<bool> {
        let blocked = self.walls.few_blocked_squares()?;
        let (files, ranks) = self.walls.size;
        // A leaper's moves are the same in a mirror, so the copy can always stand upright.
        let upright = |point: &Point| if files > ranks { Point::new(point.rank, point.file) } else { *point };
        let last_rank = files.max(ranks) as i64 - 1;

        let landmarks = blocked.iter().chain(squares).map(|point| upright(point).rank);
        let shortening = Shortening::new(landmarks.chain([0, last_rank]).collect(), self.movement.stride()?);
        let moved = |point: &Point| {
            let Point { file, rank } = upright(point);
            Point::new(file, shortening.new_rank(rank))
        };

        let mut walls = Walls::around((files.min(ranks), shortening.new_rank(last_rank) as u64 + 1)).ok()?;
        for point in blocked {
            walls.insert(moved(point));
        }
        let copy = Self::new(Arc::new(walls), self.movement.clone());
        let squares: Vec<_> = squares.iter().map(moved).collect();
        let distances = copy
            .distances(*squares.first()?, Way::Forwards, &squares, &[], &mut Watch::new(&mut || true))
            .ok()?;
        Some(distances.iter().all(Option::is_some))
    }
}

/// Where the ranks that matter go when the stretches between them are cut down.
struct Shortening {
    /// Ascending, from rank 0.
    old_ranks: Vec<i64>,
    new_ranks: Vec<i64>,
}

impl Shortening {
    fn new(mut old_ranks: Vec<i64>, stride: Stride) -> Self {
        old_ranks.sort_unstable();
        let kept = (KEPT_STEPS * stride.long) as i64;
        let repeat = (2 * stride.short.max(1) as i64).saturating_mul(stride.long as i64);
        let mut new_ranks = vec![0];
        let mut rank = 0;
        for ends in old_ranks.windows(2) {
            let gap = ends[1] - ends[0];
            rank += if gap > kept { kept + (gap - kept) % repeat } else { gap };
            new_ranks.push(rank);
        }
        Self { old_ranks, new_ranks }
    }

    /// For one of the ranks that it was made from.
    fn new_rank(&self, old_rank: i64) -> i64 {
        self.new_ranks[self.old_ranks.partition_point(|&rank| rank < old_rank)]
    }
}
