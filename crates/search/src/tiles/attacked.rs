//! `attacks(layer)` for a whole layer: each tile's attacks, added to the tiles where they land.

use knightmoves_bitboard::Mover;
use knightmoves_bitboard::kernels::{Step, slide};

use super::attacks::{self, Neighbourhood, landing};
use super::walls::SIDE;
use super::{Tiled, Walls};
use crate::movement::{Blocking, Jump, Way};
use crate::watch::Watch;
use crate::{Error, memory};

/// A tile, and some of its squares.
pub(super) type Patch = (u32, u64);

/// One jump moves a tile's squares into at most so many tiles.
const TILES_PER_JUMP: usize = 4;

/// The squares that a layer attacks. It is empty between two turns of a flood, so floods can share it.
#[derive(Debug, Default)]
pub(super) struct Attacked {
    attacked: Vec<u64>,
    /// The first `len` are the tiles that have any.
    tiles: Vec<u32>,
    len: usize,
}

impl Attacked {
    /// Adds the attacks of a layer. Sliders stop at squares that are `visited`.
    pub(super) fn attack(
        &mut self,
        board: &Tiled,
        layer: &[Patch],
        way: Way,
        visited: &[u64],
        watch: &mut Watch,
    ) -> Result<(), Error> {
        let Tiled { walls, movement, .. } = board;
        let all_tiles = walls.tiles.len();
        if self.attacked.is_empty() {
            self.attacked = memory::zeros(all_tiles)?;
        }
        let most_tiles = match movement.blocking {
            Blocking::ByLine => all_tiles,
            _ => all_tiles.min(layer.len() * TILES_PER_JUMP * movement.steps.len()),
        };
        // `Pen::add` writes one place past the end of its list.
        if self.tiles.len() <= most_tiles {
            self.tiles = Vec::new();
            self.tiles = memory::zeros(all_tiles.min(2 * most_tiles) + 1)?;
        }
        let mut pen = Pen { attacked: &mut self.attacked, tiles: &mut self.tiles, len: 0, walls };
        let layer = layer.iter().map(|&(tile, set)| (tile as usize, set));
        match (movement.mover, way) {
            (Mover::Knight, _) => layer.for_each(|(tile, set)| pen.around(tile, attacks::knight(set))),
            (Mover::King, _) => layer.for_each(|(tile, set)| pen.around(tile, attacks::king(set))),
            (Mover::Horse, Way::Forwards) => {
                layer.for_each(|(tile, set)| pen.horse(tile, set, Way::Forwards))
            }
            (Mover::Horse, Way::Backwards) => {
                layer.for_each(|(tile, set)| pen.horse(tile, set, Way::Backwards))
            }
            (Mover::Leaper(_), _) => layer.for_each(|(tile, set)| pen.leaps(tile, set, &movement.steps)),
            (slider, _) => {
                for (tile, set) in layer {
                    watch.spend(pen.slides(tile, set, slider, visited))?;
                }
            }
        }
        self.len = pen.len;
        Ok(())
    }

    /// `& unvisited`: moves the attacked squares that are free and new into a layer.
    pub(super) fn take_unvisited(
        &mut self,
        walls: &[u64],
        visited: &[u64],
        layer: &mut Vec<Patch>,
    ) -> Result<(), Error> {
        memory::resize(layer, self.len)?;
        let patches = layer.as_mut_slice();
        let mut len = 0;
        for &tile in &self.tiles[..self.len] {
            let attacked = std::mem::take(&mut self.attacked[tile as usize]);
            let new = attacked & !(visited[tile as usize] | walls[tile as usize]);
            patches[len] = (tile, new);
            len += usize::from(new != 0);
        }
        layer.truncate(len);
        Ok(())
    }
}

/// Writes attacked, listing each tile once.
struct Pen<'a> {
    attacked: &'a mut [u64],
    tiles: &'a mut [u32],
    len: usize,
    walls: &'a Walls,
}

impl Pen<'_> {
    /// A tile above or below the board is dropped: an index below 0 wraps past the end.
    #[inline(always)]
    fn add(&mut self, tile: usize, set: u64) {
        if let Some(attacked) = self.attacked.get_mut(tile) {
            self.tiles[self.len] = tile as u32;
            self.len += usize::from((*attacked == 0) & (set != 0));
            *attacked |= set;
        }
    }

    #[inline(always)]
    fn around(&mut self, center: usize, attacks: Neighbourhood) {
        for (columns, [below, level, above]) in (-1..).zip(attacks) {
            self.add(self.walls.beside(center, (columns, -1)), below);
            self.add(self.walls.beside(center, (columns, 0)), level);
            self.add(self.walls.beside(center, (columns, 1)), above);
        }
    }

    #[inline(always)]
    fn horse(&mut self, tile: usize, set: u64, way: Way) {
        let free = |neighbour| self.walls.free_squares(self.walls.beside(tile, neighbour));
        self.around(tile, attacks::horse(set, way, free));
    }

    /// Any jump is some whole tiles, which may be many, and then a shift to the right and up.
    fn leaps(&mut self, tile: usize, set: u64, jumps: &[Jump]) {
        let side = SIDE as i64;
        let columns = self.walls.columns as i64;
        let column = tile as i64 % columns;
        let row = tile as i64 / columns;
        let index = |tile: i64| usize::try_from(tile).unwrap_or(usize::MAX);
        for &(files, ranks) in jumps {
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

    /// Returns the number of tiles that the rays crossed.
    #[inline(always)]
    fn slides(&mut self, tile: usize, set: u64, slider: Mover, visited: &[u64]) -> usize {
        let mut crossed = 0;
        if slider != Mover::Bishop {
            crossed += self.rays(tile, set, (1, 0), visited) + self.rays(tile, set, (-1, 0), visited);
            crossed += self.rays(tile, set, (0, 1), visited) + self.rays(tile, set, (0, -1), visited);
        }
        if slider != Mover::Rook {
            crossed += self.rays(tile, set, (1, 1), visited) + self.rays(tile, set, (-1, 1), visited);
            crossed += self.rays(tile, set, (1, -1), visited) + self.rays(tile, set, (-1, -1), visited);
        }
        crossed
    }

    /// Fills a tile in one direction, hands what falls off its edge to the next, and so on.
    ///
    /// A ray stops at a visited square, whose own rays cover the rest of its line. So a whole search
    /// crosses each square once in each direction.
    #[inline(always)]
    fn rays(&mut self, mut tile: usize, set: u64, step: Step, visited: &[u64]) -> usize {
        let (files, ranks) = step;
        let mut filled = self.fill(tile, set, 0, step, visited);
        let mut crossed = 0;
        while filled != 0 {
            let mut entering = landing(filled, step, step);
            if files != 0 && ranks != 0 {
                // Only the long diagonal goes from corner to corner. The others cross a tile on the way.
                for (first, second) in [((files, 0), (0, ranks)), ((0, ranks), (files, 0))] {
                    let between = self.walls.beside(tile, first);
                    let passing = self.fill(between, 0, landing(filled, step, first), step, visited);
                    entering |= landing(passing, step, second);
                }
            }
            tile = self.walls.beside(tile, step);
            filled = self.fill(tile, 0, entering, step, visited);
            crossed += 1;
        }
        crossed
    }

    /// Attacked and returns the squares of one tile that rays reach, from pieces on it or from outside.
    #[inline(always)]
    fn fill(&mut self, tile: usize, standing: u64, entering: u64, step: Step, visited: &[u64]) -> u64 {
        let open = self.walls.free_squares(tile) & !visited.get(tile).unwrap_or(&0);
        let sliders = standing | entering & open;
        let filled = sliders | slide(sliders, open, step) & open;
        self.add(tile, filled);
        filled
    }
}
