//! Routes on a tiled board, from two bits for each square in place of its distance.

use std::sync::Arc;

use super::{Buffers, Tiled};
use crate::descent::Slope;
use crate::{Error, Point, memory};

/// What is kept of a distance: 1, 2 or 3, leaving 0 for a square not reached. The distances of
/// neighbours differ by at most one, so this tells the nearer ones from the rest.
fn phase(moves: u64) -> u64 {
    moves % 3 + 1
}

impl Tiled {
    /// The shortest routes that land on none of `avoid` between their ends, if there are any.
    pub(crate) fn slope(
        self: &Arc<Self>,
        from: Point,
        to: Point,
        avoid: &[Point],
    ) -> Result<Option<TiledSlope>, Error> {
        if self.walls.contains(to) {
            return Ok(None);
        }
        let mut buffers = self.borrow()?;
        let Buffers { flood, phases, .. } = &mut buffers;
        if phases.is_empty() {
            *phases = memory::zeros(self.walls.tiles.len())?;
        }
        // Leaps are reversible, so the search starts at the target and routes then run forwards.
        flood.start(&self.walls, to)?;
        for &point in avoid.iter().filter(|&&point| point != from) {
            flood.visit(self.walls.locate(point))?;
        }
        let start = self.walls.locate(from);
        let is_reached = loop {
            let phase = phase(flood.moves);
            for &(tile, set) in &flood.layer {
                let [low, high] = &mut phases[tile as usize];
                *low |= set * (phase & 1);
                *high |= set * (phase >> 1);
            }
            if flood.has_visited(start) {
                break true;
            }
            if !flood.advance(self)? {
                break false;
            }
        };
        // Made even if there is no route, since dropping it cleans the buffers and gives them back.
        let slope = TiledSlope { board: Arc::clone(self), buffers, from };
        Ok(is_reached.then_some(slope))
    }
}

/// The shortest routes between two squares. It holds a search's buffers until it is dropped.
#[derive(Debug)]
pub(crate) struct TiledSlope {
    board: Arc<Tiled>,
    buffers: Buffers,
    from: Point,
}

impl TiledSlope {
    fn phase_at(&self, point: Point) -> u64 {
        let spot = self.board.walls.locate(point);
        let [low, high] = self.buffers.phases[spot.tile].map(|plane| u64::from(plane & spot.bit != 0));
        low | high << 1
    }
}

impl Slope for TiledSlope {
    type Place = Point;

    fn top(&self) -> (Point, u64) {
        (self.from, self.buffers.flood.moves)
    }

    fn downhill(&self, at: Point, left: u64) -> impl Iterator<Item = Point> {
        let nearer = phase(left - 1);
        let neighbours = self.board.jumps.iter().map(move |&jump| at.offset(jump));
        neighbours.filter(move |&point| self.board.walls.is_on_board(point) && self.phase_at(point) == nearer)
    }
}

impl Drop for TiledSlope {
    fn drop(&mut self) {
        let mut buffers = std::mem::take(&mut self.buffers);
        for tile in buffers.flood.touched() {
            buffers.phases[tile] = [0; 2];
        }
        self.board.give_back(buffers);
    }
}
