//! What is kept of a flood, so that routes can walk down its layers.

use super::Tiled;
use super::attacked::Patch;
use super::flood::Flood;
use super::walls::Spot;
use crate::{Error, Point, memory};

const PHASES: u64 = 3;

/// Where moves are reversible, the distances of neighbours differ by at most one. So a distance modulo 3,
/// its phase, tells the nearer ones from the rest, in two bits for each square. A horse can step to a square
/// that is far from any way back, so its layers are kept whole.
#[derive(Debug, Default)]
pub(super) struct Trace {
    /// For each tile, the low and the high bits of its squares' phases plus one, leaving 0 for the unreached.
    phases: Vec<[u64; 2]>,
    /// The tiles that have any.
    touched: Vec<u32>,
    /// Each layer in turn, sorted by tile.
    patches: Vec<Patch>,
    /// Where each layer ends.
    ends: Vec<usize>,
}

impl Trace {
    /// Adds a flood's layer. The first replaces the last flood's.
    pub(super) fn record(&mut self, board: &Tiled, flood: &Flood) -> Result<(), Error> {
        if flood.moves == 0 {
            self.clear();
        }
        if !board.movement.is_reversible() {
            let start = self.patches.len();
            memory::append(&mut self.patches, &flood.layer)?;
            self.patches[start..].sort_unstable_by_key(|&(tile, _)| tile);
            return memory::push(&mut self.ends, self.patches.len());
        }
        if self.phases.is_empty() {
            self.phases = memory::zeros(board.walls.tiles.len())?;
        }
        let code = flood.moves % PHASES + 1;
        for &(tile, set) in &flood.layer {
            let [low, high] = &mut self.phases[tile as usize];
            *low |= set * (code & 1);
            *high |= set * (code >> 1);
        }
        let recorded = self.touched.len();
        memory::append(&mut self.touched, &flood.touched[recorded..])
    }

    fn clear(&mut self) {
        for tile in self.touched.drain(..) {
            self.phases[tile as usize] = [0; 2];
        }
        self.patches.clear();
        self.ends.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.phases[..]) + size_of_val(&self.patches[..]) + size_of_val(&self.ends[..])
    }

    /// A tile's squares in the layer of so many moves. It is exact for those next to the layer after that.
    #[inline]
    pub(super) fn layer(&self, tile: usize, moves: u64) -> u64 {
        if let Some(&[low, high]) = self.phases.get(tile) {
            return [low & !high, high & !low, low & high][(moves % PHASES) as usize];
        }
        let moves = moves as usize;
        let start = moves.checked_sub(1).map_or(0, |before| self.ends[before]);
        let layer = &self.patches[start..self.ends[moves]];
        layer.binary_search_by_key(&tile, |&(tile, _)| tile as usize).map_or(0, |index| layer[index].1)
    }

    /// See [`Trace::layer`].
    #[inline]
    pub(super) fn has(&self, spot: Spot, moves: u64) -> bool {
        self.layer(spot.tile, moves) & spot.bit != 0
    }

    /// The moves between a square and the one that the flood started on.
    pub(super) fn distance(&self, board: &Tiled, source: Point, mut at: Point) -> Option<u64> {
        let has = |point: Point, moves: u64| self.has(board.walls.locate(point), moves);
        if !board.movement.is_reversible() {
            return (0..self.ends.len() as u64).find(|&moves| has(at, moves));
        }
        let mut phase = (0..PHASES).find(|&phase| has(at, phase))?;
        let mut moves = 0;
        while at != source {
            phase = (phase + PHASES - 1) % PHASES;
            at = board.moves(at).find(|&next| has(next, phase))?;
            moves += 1;
        }
        Some(moves)
    }
}
