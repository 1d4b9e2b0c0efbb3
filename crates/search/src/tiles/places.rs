//! Some squares of the board, to be looked up for every tile of a layer.

use super::Walls;
use super::walls::Spot;
use crate::{Error, Point, memory};

/// Entries of the filter for each square, which leaves few false alarms.
const FILTER_RATIO: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Places {
    /// With their places in the list that they came from.
    sorted: Vec<(Spot, usize)>,
    /// By the low bits of a tile's number, whether it may hold one of them.
    filter: Vec<bool>,
}

impl Places {
    pub(super) fn new(walls: &Walls, points: &[Point]) -> Result<Self, Error> {
        if points.is_empty() {
            return Ok(Self::default());
        }
        let mut sorted = memory::collect(points.iter().map(|&point| walls.locate(point)).zip(0..))?;
        sorted.sort_unstable();
        let len = walls.tiles.len().min(FILTER_RATIO * points.len()).next_power_of_two();
        let mut filter = memory::zeros(len)?;
        for (spot, _) in &sorted {
            filter[spot.tile % len] = true;
        }
        Ok(Self { sorted, filter })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sorted.is_empty()
    }

    #[inline(always)]
    fn in_tile(&self, tile: usize) -> impl Iterator<Item = &(Spot, usize)> {
        let may_have_any = self.filter.get(tile & self.filter.len().wrapping_sub(1)) == Some(&true);
        let from_tile = if may_have_any {
            &self.sorted[self.sorted.partition_point(|(spot, _)| spot.tile < tile)..]
        } else {
            &[]
        };
        from_tile.iter().take_while(move |(spot, _)| spot.tile == tile)
    }

    #[inline(always)]
    pub(super) fn squares(&self, tile: usize) -> u64 {
        self.in_tile(tile).fold(0, |set, (spot, _)| set | spot.bit)
    }

    #[inline]
    pub(super) fn contains(&self, spot: Spot) -> bool {
        self.squares(spot.tile) & spot.bit != 0
    }

    /// The places in the list of those that are in a set.
    #[inline(always)]
    pub(super) fn among(&self, tile: usize, set: u64) -> impl Iterator<Item = usize> {
        self.in_tile(tile).filter(move |(spot, _)| spot.bit & set != 0).map(|&(_, index)| index)
    }
}
