//! The loop of [`crate::layers`] on a board of many words. Written plainly, one turn of it is:
//!
//! ```text
//! for tile in every tile:
//!     attacked = the attacks of layer[other] that land in tile, for each other tile
//!     next[tile] = attacked & !walls[tile] & !visited[tile]
//!     visited[tile] |= next[tile]
//! ```
//!
//! That sweeps the whole board for a layer that is only a thin ring. This is the same loop, with three changes:
//!
//! 1. A layer is a list of the tiles that have a square in it.
//! 2. Each of those adds its attacks to the tiles where they land ([`Marks`]), and only they are masked.
//! 3. The tiles ever visited are listed too, so that the next search clears only those.

use bytemuck::Zeroable;
use knightmoves_bitboard::Mover;

use super::attacks::{self, Neighbourhood};
use super::walls::{SIDE, Spot};
use super::{Tiled, Walls};
use crate::{Error, Point, memory};

/// One jump moves a tile's squares into at most so many tiles.
const TILES_PER_JUMP: usize = 4;

/// What a search knows of one tile.
#[derive(Clone, Copy, Debug, Zeroable)]
struct Cell {
    visited: u64,
    /// By the current layer. It is empty between calls of [`Flood::advance`].
    attacked: u64,
}

/// One search at a time over a board, with buffers that the next can reuse unless this one fails.
#[derive(Debug, Default)]
pub(super) struct Flood {
    cells: Vec<Cell>,
    /// The tiles with a visited square.
    touched: Vec<u32>,
    /// The tiles that the current layer attacks; only a prefix is in use.
    attacked: Vec<u32>,
    /// The current layer, as tiles with their squares.
    pub(super) layer: Vec<(u32, u64)>,
    /// The moves that it takes to reach the current layer.
    pub(super) moves: u64,
}

impl Flood {
    pub(super) fn new(walls: &Walls) -> Result<Self, Error> {
        Ok(Self { cells: memory::zeros(walls.tiles.len())?, ..Self::default() })
    }

    /// The tiles that the search has reached.
    pub(super) fn touched(&self) -> impl Iterator<Item = usize> {
        self.touched.iter().map(|&tile| tile as usize)
    }

    /// Forgets the last search and makes `from` the first layer.
    pub(super) fn start(&mut self, walls: &Walls, from: Point) -> Result<(), Error> {
        for tile in self.touched.drain(..) {
            self.cells[tile as usize].visited = 0;
        }
        let spot = walls.locate(from);
        self.moves = 0;
        self.layer.clear();
        memory::push(&mut self.layer, (spot.tile as u32, spot.bit))?;
        self.visit(spot)
    }

    /// Keeps a square out of all later layers.
    pub(super) fn visit(&mut self, spot: Spot) -> Result<(), Error> {
        self.cells[spot.tile].visited |= spot.bit;
        memory::push(&mut self.touched, spot.tile as u32)
    }

    pub(super) fn has_visited(&self, spot: Spot) -> bool {
        self.cells[spot.tile].visited & spot.bit != 0
    }

    /// Replaces the layer with the next. Returns whether that has any square.
    pub(super) fn advance(&mut self, board: &Tiled) -> Result<bool, Error> {
        let attacked_tiles = self.mark_attacks(board)?;
        self.keep_new_squares(&board.walls.tiles, attacked_tiles)?;
        self.moves += 1;
        Ok(!self.layer.is_empty())
    }

    /// `attacks(layer)`. Returns the number of tiles that it lists.
    #[inline(always)]
    fn mark_attacks(&mut self, board: &Tiled) -> Result<usize, Error> {
        let most_tiles = (self.layer.len() * TILES_PER_JUMP * board.jumps.len()).min(self.cells.len());
        // `Marks::add` writes one place past the end of its list.
        if self.attacked.len() <= most_tiles {
            memory::resize(&mut self.attacked, most_tiles + 1)?;
        }
        let mut marks = Marks { cells: &mut self.cells, tiles: &mut self.attacked, len: 0 };
        let layer = self.layer.iter();
        let columns = board.walls.columns;
        match board.mover {
            Mover::Knight => layer.for_each(|&(tile, set)| marks.around(tile, columns, attacks::knight(set))),
            Mover::King => layer.for_each(|&(tile, set)| marks.around(tile, columns, attacks::king(set))),
            _ => layer.for_each(|&(tile, set)| marks.leaps(board, tile, set)),
        }
        Ok(marks.len)
    }

    /// `& unvisited`: makes a layer of the attacked squares that are free and new.
    fn keep_new_squares(&mut self, walls: &[u64], attacked_tiles: usize) -> Result<(), Error> {
        let mut layer_len = 0;
        let mut touched_len = self.touched.len();
        memory::resize(&mut self.layer, attacked_tiles)?;
        memory::resize(&mut self.touched, touched_len + attacked_tiles)?;
        for &tile in &self.attacked[..attacked_tiles] {
            let Cell { visited, attacked } = self.cells[tile as usize];
            let next = attacked & !(visited | walls[tile as usize]);
            self.cells[tile as usize] = Cell { visited: visited | next, attacked: 0 };
            // Each tile is written to both lists and kept by moving their ends: a branch would mispredict.
            self.layer[layer_len] = (tile, next);
            layer_len += usize::from(next != 0);
            self.touched[touched_len] = tile;
            touched_len += usize::from((next != 0) & (visited == 0));
        }
        self.layer.truncate(layer_len);
        self.touched.truncate(touched_len);
        Ok(())
    }
}

/// Collects the attacks of a layer, listing each tile once.
struct Marks<'a> {
    cells: &'a mut [Cell],
    tiles: &'a mut [u32],
    len: usize,
}

impl Marks<'_> {
    /// A tile above or below the board has no cell, and is dropped: an index below 0 wraps past the end.
    #[inline(always)]
    fn add(&mut self, tile: usize, set: u64) {
        if let Some(cell) = self.cells.get_mut(tile) {
            self.tiles[self.len] = tile as u32;
            self.len += usize::from((cell.attacked == 0) & (set != 0));
            cell.attacked |= set;
        }
    }

    #[inline(always)]
    fn around(&mut self, center: u32, columns: usize, attacks: Neighbourhood) {
        let left = (center as usize).wrapping_sub(1);
        for (column, [below, level, above]) in attacks.into_iter().enumerate() {
            let tile = left.wrapping_add(column);
            self.add(tile.wrapping_sub(columns), below);
            self.add(tile, level);
            self.add(tile.wrapping_add(columns), above);
        }
    }

    /// Any jump is some whole tiles, which may be many, and then a shift to the right and up.
    fn leaps(&mut self, board: &Tiled, tile: u32, set: u64) {
        let side = SIDE as i64;
        let columns = board.walls.columns as i64;
        let column = i64::from(tile) % columns;
        let row = i64::from(tile) / columns;
        let index = |tile: i64| usize::try_from(tile).unwrap_or(usize::MAX);
        for &(files, ranks) in &board.jumps {
            let first_column = column + files.div_euclid(side);
            let lower_row = row + ranks.div_euclid(side);
            let parts = attacks::rightwards(set, files.rem_euclid(side) as i32);
            for (column, part) in (first_column..).zip(parts) {
                if part != 0 && (0..columns).contains(&column) {
                    let [lower, upper] = attacks::upwards(part, ranks.rem_euclid(side) as u32);
                    let target = lower_row * columns + column;
                    self.add(index(target), lower);
                    self.add(index(target + columns), upper);
                }
            }
        }
    }
}
