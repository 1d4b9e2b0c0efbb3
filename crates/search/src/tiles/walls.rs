//! A large board cut into 8x8 tiles, one word each.

use knightmoves_bitboard::Bitboard;
use knightmoves_bitboard::kernels::Step;

use crate::{Error, Point, memory};

/// The files and ranks of a tile.
pub(super) const SIDE: usize = 8;

/// Squares to the right of the board that count as blocked. A king, knight or slider that leaves the
/// board on either side lands among them, so its moves need no check of the edge.
const MARGIN: usize = 2;

/// Blocked squares are also kept in a list, while there are no more than this.
const MOST_LISTED: usize = 4096;

/// Where a square is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub(super) tile: usize,
    /// A word with only the square's bit set.
    pub(super) bit: u64,
}

/// The squares that are blocked or off the board, tile by tile from a1.
#[derive(Debug)]
pub(crate) struct Walls {
    pub(crate) size: (u64, u64),
    /// Tiles in a row.
    pub(crate) columns: usize,
    pub(crate) tiles: Vec<u64>,
    /// The blocked squares; `None` once there are many.
    listed: Option<Vec<Point>>,
}

impl Walls {
    /// The walls of an empty board of at most 2^30 squares.
    pub(crate) fn around(size: (u64, u64)) -> Result<Self, Error> {
        let files = size.0 as usize;
        let ranks = size.1 as usize;
        let columns = (files + MARGIN).div_ceil(SIDE);
        let rows = ranks.div_ceil(SIDE);
        let mut tiles = memory::zeros(columns * rows)?;
        let lines_on_board = |lines: usize, tile: usize| lines.saturating_sub(SIDE * tile).min(SIDE) as u8;
        for (row, tiles) in tiles.chunks_mut(columns).enumerate() {
            // These stay zero, so their pages are never touched.
            let whole_tiles = if row + 1 < rows { files / SIDE } else { 0 };
            for (column, tile) in tiles.iter_mut().enumerate().skip(whole_tiles) {
                let on_board = Bitboard::rectangle(lines_on_board(files, column), lines_on_board(ranks, row));
                *tile = !on_board.bits();
            }
        }
        Ok(Self { size, columns, tiles, listed: Some(Vec::new()) })
    }

    pub(crate) fn try_clone(&self) -> Result<Self, Error> {
        let tiles = memory::copy(&self.tiles)?;
        let listed = self.listed.as_deref().map(memory::copy).transpose()?;
        Ok(Self { tiles, listed, ..*self })
    }

    /// For any square, on the board or off it.
    #[inline]
    pub(crate) fn is_free(&self, point: Point) -> bool {
        (point.file as u64) < self.size.0 && (point.rank as u64) < self.size.1 && !self.contains(point)
    }

    /// The tile so many columns and rows away. Above or below the board it is past the last.
    #[inline(always)]
    pub(super) fn beside(&self, tile: usize, (columns, rows): Step) -> usize {
        tile.wrapping_add_signed(columns as isize + rows as isize * self.columns as isize)
    }

    /// None for a tile past the last.
    #[inline(always)]
    pub(super) fn free_squares(&self, tile: usize) -> u64 {
        self.tiles.get(tile).map_or(0, |walls| !walls)
    }

    /// The squares of a set, in ascending order.
    #[inline]
    pub(crate) fn points(&self, tile: usize, set: u64) -> impl Iterator<Item = Point> + use<> {
        let corner = self.corner(tile);
        Bitboard::from_bits(set)
            .iter()
            .map(move |square| corner.offset((square.file().into(), square.rank().into())))
    }

    /// For a square on the board.
    #[inline]
    pub(super) fn locate(&self, point: Point) -> Spot {
        let file = point.file as usize;
        let rank = point.rank as usize;
        let tile = rank / SIDE * self.columns + file / SIDE;
        let square = rank % SIDE * SIDE + file % SIDE;
        Spot { tile, bit: 1 << square }
    }

    /// The square at the bottom left of a tile.
    #[inline(always)]
    pub(super) fn corner(&self, tile: usize) -> Point {
        // A division of 32 bits is the faster one, and tiles are fewer than that.
        let row = (tile as u32 / self.columns as u32) as usize;
        Point::new(((tile - row * self.columns) * SIDE) as i64, (row * SIDE) as i64)
    }

    #[inline]
    pub(crate) fn contains(&self, point: Point) -> bool {
        let Spot { tile, bit } = self.locate(point);
        self.tiles[tile] & bit != 0
    }

    /// The blocked squares, unless there are many.
    pub(crate) fn few_blocked_squares(&self) -> Option<&[Point]> {
        self.listed.as_deref()
    }

    pub(crate) fn insert(&mut self, point: Point) {
        let Spot { tile, bit } = self.locate(point);
        self.tiles[tile] |= bit;
        self.list([point]);
    }

    /// Blocks squares of one rank, given as a bit for each file.
    pub(crate) fn insert_rank(&mut self, rank: usize, files: &[u8]) {
        let row_of_tiles = &mut self.tiles[rank / SIDE * self.columns..];
        for (tile, &bits) in row_of_tiles.iter_mut().zip(files) {
            *tile |= u64::from(bits) << (rank % SIDE * SIDE);
        }
        self.list(files.iter().zip((0..).step_by(SIDE)).flat_map(|(&bits, first_file)| {
            let squares = Bitboard::from_bits(bits.into()).iter();
            squares.map(move |square| Point::new(first_file + i64::from(square.file()), rank as i64))
        }));
    }

    fn list(&mut self, points: impl IntoIterator<Item = Point>) {
        let Some(listed) = &mut self.listed else { return };
        for point in points {
            // The list only makes some answers sooner, so it can go when memory is short.
            if listed.len() == MOST_LISTED || memory::push(listed, point).is_err() {
                self.listed = None;
                return;
            }
        }
    }
}
