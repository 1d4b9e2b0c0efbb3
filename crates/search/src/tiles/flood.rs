//! The layer-by-layer search over tiles. Only tiles at the frontier are touched.

use knightmoves_bitboard::Mover;
use knightmoves_bitboard::kernels::{landing_files, shift};

use super::{Tiled, Walls};
use crate::error::zeros;
use crate::{Error, Point};

const VISITED: usize = 0;
const ATTACKED: usize = 1;

/// One search at a time over a board, with buffers that the next can reuse.
#[derive(Debug, Default)]
pub(super) struct Flood {
    /// For each tile: its visited squares, and those that the current layer attacks.
    cells: Vec<[u64; 2]>,
    /// The tiles with a visited square, which are all that the next search has to clear.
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
        Ok(Self { cells: zeros(walls.tiles.len())?, ..Self::default() })
    }

    /// The tiles that the search has reached.
    pub(super) fn touched(&self) -> impl Iterator<Item = usize> {
        self.touched.iter().map(|&tile| tile as usize)
    }

    /// Forgets the last search and makes `from` the first layer.
    pub(super) fn start(&mut self, walls: &Walls, from: Point) {
        for tile in self.touched.drain(..) {
            self.cells[tile as usize][VISITED] = 0;
        }
        let (tile, bit) = walls.locate(from);
        self.visit((tile, bit));
        self.layer.clear();
        self.layer.push((tile as u32, bit));
        self.moves = 0;
    }

    /// Keeps a square out of all later layers.
    pub(super) fn visit(&mut self, (tile, bit): (usize, u64)) {
        self.cells[tile][VISITED] |= bit;
        self.touched.push(tile as u32);
    }

    pub(super) fn has_visited(&self, (tile, bit): (usize, u64)) -> bool {
        self.cells[tile][VISITED] & bit != 0
    }

    /// Replaces the layer with the next. Returns whether that has any square.
    pub(super) fn advance(&mut self, board: &Tiled) -> bool {
        let room = (self.layer.len() * 4 * board.jumps.len()).min(self.cells.len()) + 1;
        if self.attacked.len() < room {
            self.attacked.resize(room, 0);
        }
        let mut marks = Marks { cells: &mut self.cells, tiles: &mut self.attacked, len: 0 };
        let (layer, columns) = (self.layer.iter(), board.walls.columns);
        match board.mover {
            Mover::Knight => layer.for_each(|&(tile, set)| marks.around(tile, columns, knight_attacks(set))),
            Mover::King => layer.for_each(|&(tile, set)| marks.around(tile, columns, king_attacks(set))),
            _ => layer.for_each(|&(tile, set)| marks.leaps(board, tile, set)),
        }
        let len = marks.len;
        self.keep_new_squares(&board.walls.tiles, len);
        self.moves += 1;
        !self.layer.is_empty()
    }

    /// Makes a layer of the attacked squares that are free and unvisited.
    fn keep_new_squares(&mut self, walls: &[u64], attacked: usize) {
        // Each tile is written to both lists and kept by moving their ends: a branch would mispredict.
        let (mut kept, mut touched) = (0, self.touched.len());
        self.layer.resize(attacked, (0, 0));
        self.touched.resize(touched + attacked, 0);
        for &tile in &self.attacked[..attacked] {
            let cell = &mut self.cells[tile as usize];
            let new = cell[ATTACKED] & !(cell[VISITED] | walls[tile as usize]);
            self.layer[kept] = (tile, new);
            kept += usize::from(new != 0);
            self.touched[touched] = tile;
            touched += usize::from((new != 0) & (cell[VISITED] == 0));
            *cell = [cell[VISITED] | new, 0];
        }
        self.layer.truncate(kept);
        self.touched.truncate(touched);
    }
}

/// Collects the attacks of a layer, listing each tile once.
struct Marks<'a> {
    cells: &'a mut [[u64; 2]],
    tiles: &'a mut [u32],
    len: usize,
}

impl Marks<'_> {
    /// A tile above or below the board has no cell, and is dropped.
    #[inline(always)]
    fn add(&mut self, tile: usize, set: u64) {
        if let Some(cell) = self.cells.get_mut(tile) {
            self.tiles[self.len] = tile as u32;
            self.len += usize::from((cell[ATTACKED] == 0) & (set != 0));
            cell[ATTACKED] |= set;
        }
    }

    #[inline(always)]
    fn around(&mut self, tile: u32, columns: usize, attacks: Neighbourhood) {
        for (column, [below, level, above]) in attacks.into_iter().enumerate() {
            let tile = (tile as usize + column).wrapping_sub(1);
            self.add(tile.wrapping_sub(columns), below);
            self.add(tile, level);
            self.add(tile.wrapping_add(columns), above);
        }
    }

    /// Any leap moves a tile's squares into at most four tiles, which may be far away.
    fn leaps(&mut self, board: &Tiled, tile: u32, set: u64) {
        let columns = board.walls.columns as i64;
        let (column, row) = (i64::from(tile) % columns, i64::from(tile) / columns);
        for &(files, ranks) in &board.jumps {
            let (right, up) = ((files & 7) as i32, (ranks & 7) as u32);
            let spilled = if right > 0 { shift(set, (right - 8, 0)) } else { 0 };
            for (column, part) in (column + (files >> 3)..).zip([shift(set, (right, 0)), spilled]) {
                if part != 0 && (0..columns).contains(&column) {
                    let target = (row + (ranks >> 3)) * columns + column;
                    let index = |tile| usize::try_from(tile).unwrap_or(usize::MAX);
                    self.add(index(target), part << (8 * up));
                    self.add(index(target + columns), part.unbounded_shr(64 - 8 * up));
                }
            }
        }
    }
}

/// Squares of a tile and its eight neighbours: columns from the left, each from the bottom.
type Neighbourhood = [[u64; 3]; 3];

/// The squares so many files to either side, in the left tile, this one and the right one.
#[inline(always)]
fn sideways(set: u64, files: i32) -> [u64; 3] {
    [
        set << (8 - files) & landing_files(8 - files),
        shift(set, (files, 0)) | shift(set, (-files, 0)),
        set >> (8 - files) & landing_files(files - 8),
    ]
}

#[inline(always)]
fn knight_attacks(set: u64) -> Neighbourhood {
    let (one, two) = (sideways(set, 1), sideways(set, 2));
    let column = |one: u64, two: u64| {
        [one << 48 | two << 56, one << 16 | one >> 16 | two << 8 | two >> 8, one >> 48 | two >> 56]
    };
    [column(one[0], two[0]), column(one[1], two[1]), column(one[2], two[2])]
}

#[inline(always)]
fn king_attacks(set: u64) -> Neighbourhood {
    let [left, middle, right] = sideways(set, 1);
    let column = |row: u64| [row << 56, row << 8 | row | row >> 8, row >> 56];
    [column(left), column(middle | set), column(right)]
}
