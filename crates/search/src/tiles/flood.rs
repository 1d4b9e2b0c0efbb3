//! The loop of [`crate::layers`] on a board of many words. Written plainly, one turn of it is:
//!
//! ```text
//! for tile in every tile:
//!     attacked = the attacks of layer[other] that land in tile, for each other tile
//!     next[tile] = attacked & !walls[tile] & !visited[tile]
//!     visited[tile] |= next[tile]
//! ```
//!
//! That sweeps the whole board for a layer that is only a thin ring. This is the same loop, with four changes:
//!
//! 1. A layer is a list of the tiles that have a square in it.
//! 2. Each of those adds its attacks to the tiles where they land ([`Attacked`]), and only they are masked.
//! 3. The caller masks them once more, to keep the flood to where it is wanted.
//! 4. The tiles ever visited are listed too, so that the next search clears only those.

use super::attacked::{Attacked, Patch};
use super::walls::Spot;
use super::{Tiled, Walls};
use crate::movement::Way;
use crate::watch::Watch;
use crate::{Error, Point, memory};

/// What a layer costs besides its tiles.
const WORK_FOR_A_LAYER: usize = 2;

/// One search at a time over a board, with buffers that the next can reuse unless this one fails.
#[derive(Debug, Default)]
pub(super) struct Flood {
    pub(super) visited: Vec<u64>,
    /// The tiles with a visited square.
    pub(super) touched: Vec<u32>,
    pub(super) layer: Vec<Patch>,
    /// The moves that it takes to reach the current layer.
    pub(super) moves: u64,
    pub(super) way: Way,
}

impl Flood {
    /// Forgets the last search and makes these squares the first layer.
    pub(super) fn start(&mut self, walls: &Walls, from: &[Point], way: Way) -> Result<(), Error> {
        if self.visited.is_empty() {
            self.visited = memory::zeros(walls.tiles.len())?;
        }
        for tile in self.touched.drain(..) {
            self.visited[tile as usize] = 0;
        }
        for &point in from {
            let Spot { tile, bit } = walls.locate(point);
            if self.visited[tile] == 0 {
                memory::push(&mut self.touched, tile as u32)?;
            }
            self.visited[tile] |= bit;
        }
        self.layer.clear();
        memory::reserve(&mut self.layer, self.touched.len())?;
        self.layer.extend(self.touched.iter().map(|&tile| (tile, self.visited[tile as usize])));
        self.moves = 0;
        self.way = way;
        Ok(())
    }

    /// Replaces the layer with the next, and returns whether that has any square.
    ///
    /// `keep` is shown the new squares of each tile, and returns those that belong in the layer. The rest
    /// stay unvisited, so sliders still cross them.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        board: &Tiled,
        attacked: &mut Attacked,
        watch: &mut Watch,
        keep: impl FnMut(usize, u64) -> u64,
    ) -> Result<bool, Error> {
        watch.spend(self.layer.len() + WORK_FOR_A_LAYER)?;
        attacked.attack(board, &self.layer, self.way, &self.visited, watch)?;
        attacked.take_unvisited(&board.walls.tiles, &self.visited, &mut self.layer)?;
        self.visit(keep)?;
        self.moves += 1;
        Ok(!self.layer.is_empty())
    }

    #[inline(always)]
    fn visit(&mut self, mut keep: impl FnMut(usize, u64) -> u64) -> Result<(), Error> {
        let mut layer_len = 0;
        let mut touched_len = self.touched.len();
        memory::resize(&mut self.touched, touched_len + self.layer.len())?;
        let layer = self.layer.as_mut_slice();
        let touched = self.touched.as_mut_slice();
        for index in 0..layer.len() {
            let (tile, new) = layer[index];
            let kept = keep(tile as usize, new);
            let visited = &mut self.visited[tile as usize];
            // Each tile is written to both lists and kept by moving their ends: a branch would mispredict.
            layer[layer_len] = (tile, kept);
            layer_len += usize::from(kept != 0);
            touched[touched_len] = tile;
            touched_len += usize::from((kept != 0) & (*visited == 0));
            *visited |= kept;
        }
        self.layer.truncate(layer_len);
        self.touched.truncate(touched_len);
        Ok(())
    }
}
