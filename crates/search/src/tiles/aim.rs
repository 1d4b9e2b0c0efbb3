//! One distance, by floods from both ends that head for each other.
//!
//! A plain flood covers a disc whose radius is the distance. Shortest routes lie in a thin lens, and two
//! passes keep to that:
//!
//! 1. The floods stay in a narrow band round the straight line. That finds a route, short but not proved.
//! 2. They look for a shorter one, and drop each square that is too far from the other flood's layer to
//!    lie on one. Most often nothing is left after a few layers.
//!
//! Where no band gets through, and for sliders, which have no bound on a move, the floods go unmasked.

use super::flood::Flood;
use super::octagon::Octagon;
use super::places::Places;
use super::walls::SIDE;
use super::{Search, Tiled, Walls};
use crate::movement::{Stride, Way};
use crate::watch::Watch;
use crate::{Error, Point};

/// How far the first band reaches to either side of the line, in long steps.
const BAND_STEPS: u64 = 6;
/// A band that does not get through is tried again, so many times as wide.
const WIDENING: u64 = 8;
/// A band is tried only if the route's span and the board's shorter side are so many times its reach.
const LEAST_SAVING: u64 = 6;
/// The octagon round a layer is measured anew after so many more.
const LAYERS_TO_A_HULL: u64 = 8;

/// Two squares, and those that a route between them may not land on.
pub(super) struct Task<'a> {
    pub(super) from: Point,
    pub(super) to: Point,
    pub(super) avoided: &'a Places,
}

impl Tiled {
    /// The fewest moves of a route that lands on none of `avoid` between its ends.
    pub(crate) fn distance(
        &self,
        from: Point,
        to: Point,
        avoid: &[Point],
        watch: &mut Watch,
    ) -> Result<Option<u64>, Error> {
        if from == to {
            return Ok(Some(0));
        }
        if self.is_cut_off(from, to) {
            return Ok(None);
        }
        let task = Task { from, to, avoided: &Places::new(&self.walls, avoid)? };
        if let Some(steps) = self.direct_steps(&task, watch)? {
            return Ok(Some(steps.len() as u64));
        }
        self.search(|search| {
            if let Some((found, stride)) = self.some_route(search, &task, watch)? {
                let shorter = Shorter::new(found - self.movement.length_step(), stride, &task);
                return Ok(self.meet(search, &task, shorter, watch)?.or(Some(found)));
            }
            let moves = self.meet(search, &task, Anywhere, watch)?;
            if moves.is_none() && avoid.is_empty() {
                search.floods.iter().for_each(|flood| self.learn_from(flood));
            }
            Ok(moves)
        })
    }

    /// The length of a route that keeps near the straight line, if one is worth looking for and is found.
    pub(super) fn some_route(
        &self,
        search: &mut Search,
        task: &Task,
        watch: &mut Watch,
    ) -> Result<Option<(u64, Stride)>, Error> {
        let Some(stride) = self.movement.stride() else { return Ok(None) };
        let Task { from, to, .. } = *task;
        let (files, ranks) = self.walls.size;
        let span = from.file.abs_diff(to.file).max(from.rank.abs_diff(to.rank));
        let mut reach = (BAND_STEPS * stride.long).max(SIDE as u64);
        while LEAST_SAVING * reach <= span.min(files).min(ranks) {
            if let Some(moves) = self.meet(search, task, Band::new(from, to, reach as i64), watch)? {
                return Ok(Some((moves, stride)));
            }
            reach *= WIDENING;
        }
        Ok(None)
    }

    /// The fewest moves inside a fence, between two different squares.
    ///
    /// The smaller layer grows. So if one end is shut in, the search ends when that enclosure is full.
    fn meet(
        &self,
        search: &mut Search,
        task: &Task,
        mut fence: impl Fence,
        watch: &mut Watch,
    ) -> Result<Option<u64>, Error> {
        let Search { floods: [forwards, backwards], attacked, .. } = search;
        forwards.start(&self.walls, &[task.from], Way::Forwards)?;
        backwards.start(&self.walls, &[task.to], Way::Backwards)?;
        let mut near = forwards;
        let mut far = backwards;
        loop {
            if (far.layer.len(), far.moves) < (near.layer.len(), near.moves) {
                std::mem::swap(&mut near, &mut far);
            }
            if !fence.admits_a_layer(near, far, &self.walls) {
                return Ok(None);
            }
            let mut shared = 0;
            let goes_on = near.advance(self, attacked, watch, |tile, new| {
                shared |= new & far.visited[tile];
                new & fence.squares(tile, &self.walls) & !task.avoided.squares(tile)
            })?;
            if shared != 0 {
                return Ok(Some(near.moves + far.moves));
            }
            if !goes_on {
                return Ok(None);
            }
        }
    }
}

/// Where two floods may go.
trait Fence {
    /// Prepares for the next layer of `near`, and tells whether there may be one.
    fn admits_a_layer(&mut self, _near: &Flood, _far: &Flood, _walls: &Walls) -> bool {
        true
    }

    fn squares(&self, tile: usize, walls: &Walls) -> u64;
}

struct Anywhere;

impl Fence for Anywhere {
    #[inline(always)]
    fn squares(&self, _: usize, _: &Walls) -> u64 {
        u64::MAX
    }
}

/// The tiles whose middles are near the line between two squares, and not far behind either.
struct Band {
    /// A tile's corner that puts its middle halfway along the line.
    center: Point,
    files: i64,
    ranks: i64,
    reach: i64,
}

impl Band {
    fn new(from: Point, to: Point, reach: i64) -> Self {
        let middle = |a: i64, b: i64| (a + b - SIDE as i64) / 2;
        let center = Point::new(middle(from.file, to.file), middle(from.rank, to.rank));
        Self { center, files: to.file - from.file, ranks: to.rank - from.rank, reach }
    }
}

impl Fence for Band {
    #[inline(always)]
    fn squares(&self, tile: usize, walls: &Walls) -> u64 {
        let Self { center, files, ranks, reach } = *self;
        let corner = walls.corner(tile);
        let right = corner.file - center.file;
        let up = corner.rank - center.rank;
        // The cross product is the distance from the line, times the line's length.
        let is_beside = (right * ranks - up * files).abs() <= reach * files.abs().max(ranks.abs());
        let is_between = (right.abs() <= files.abs() / 2 + reach) & (up.abs() <= ranks.abs() / 2 + reach);
        u64::from(is_beside & is_between) * u64::MAX
    }
}

/// The squares that may lie on a route of at most so many moves. Such a route crosses each layer of the
/// other flood, so a square is of no use if that layer is farther away than the moves that are left.
struct Shorter {
    most_moves: u64,
    stride: Stride,
    /// For each way, the octagon round a recent layer, and that layer's moves.
    hulls: [(Octagon, u64); 2],
    /// For the layer being made.
    allowed: Octagon,
}

impl Shorter {
    fn new(most_moves: u64, stride: Stride, task: &Task) -> Self {
        let hulls = [task.from, task.to].map(|end| (Octagon::of(end), 0));
        Self { most_moves, stride, hulls, allowed: Octagon::of(task.from) }
    }
}

impl Fence for Shorter {
    #[inline]
    fn admits_a_layer(&mut self, near: &Flood, far: &Flood, walls: &Walls) -> bool {
        if near.moves + far.moves >= self.most_moves {
            return false;
        }
        let (hull, moves) = &mut self.hulls[far.way as usize];
        if far.moves >= *moves + LAYERS_TO_A_HULL {
            *hull = Octagon::around(&far.layer, walls);
            *moves = far.moves;
        }
        self.allowed = hull.grown(self.most_moves - *moves - (near.moves + 1), self.stride);
        true
    }

    #[inline(always)]
    fn squares(&self, tile: usize, walls: &Walls) -> u64 {
        self.allowed.squares(walls.corner(tile))
    }
}
