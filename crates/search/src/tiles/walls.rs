//! A large board cut into 8x8 tiles, one word each.

use knightmoves_bitboard::Bitboard;

use crate::error::zeros;
use crate::{Error, Point};

/// Squares to the right of the board that count as blocked. A king or knight that leaves the board
/// on either side lands among them, so its moves need no check of the edge.
const MARGIN: u64 = 2;

/// Blocked squares are also kept in a list, while there are no more than this.
const MOST_LISTED: usize = 4096;

/// The squares that are blocked or off the board, tile by tile from a1.
#[derive(Clone, Debug)]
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
        let (files, ranks) = size;
        let (columns, rows) = ((files + MARGIN).div_ceil(8) as usize, ranks.div_ceil(8) as usize);
        let mut tiles = zeros(columns * rows)?;
        let within = |side: u64, tile: usize| side.saturating_sub(8 * tile as u64).min(8) as u8;
        for (row, tiles) in tiles.chunks_mut(columns).enumerate() {
            let whole_tiles = if row + 1 < rows { (files / 8) as usize } else { 0 };
            for (column, tile) in tiles.iter_mut().enumerate().skip(whole_tiles) {
                *tile = !Bitboard::rectangle(within(files, column), within(ranks, row)).bits();
            }
        }
        Ok(Self { size, columns, tiles, listed: Some(Vec::new()) })
    }

    pub(crate) fn is_on_board(&self, point: Point) -> bool {
        (point.file as u64) < self.size.0 && (point.rank as u64) < self.size.1
    }

    /// The tile and bit of a square on the board.
    #[inline]
    pub(crate) fn locate(&self, point: Point) -> (usize, u64) {
        let (file, rank) = (point.file as usize, point.rank as usize);
        (rank / 8 * self.columns + file / 8, 1 << (rank % 8 * 8 + file % 8))
    }

    /// The square at the bottom left of a tile.
    pub(crate) fn corner(&self, tile: usize) -> Point {
        Point::new((tile % self.columns * 8) as i64, (tile / self.columns * 8) as i64)
    }

    #[inline]
    pub(crate) fn contains(&self, point: Point) -> bool {
        let (tile, bit) = self.locate(point);
        self.tiles[tile] & bit != 0
    }

    /// The blocked squares, unless there are many.
    pub(crate) fn few_blocked_squares(&self) -> Option<&[Point]> {
        self.listed.as_deref()
    }

    pub(crate) fn insert(&mut self, point: Point) {
        let (tile, bit) = self.locate(point);
        self.tiles[tile] |= bit;
        self.list([point]);
    }

    /// Blocks squares of one rank, given as a bit for each file.
    pub(crate) fn insert_rank(&mut self, rank: usize, files: &[u8]) {
        let row_of_tiles = &mut self.tiles[rank / 8 * self.columns..];
        for (tile, &bits) in row_of_tiles.iter_mut().zip(files) {
            *tile |= u64::from(bits) << (rank % 8 * 8);
        }
        self.list(files.iter().zip(0..).flat_map(|(&bits, column)| {
            let squares = Bitboard::from_bits(bits.into()).iter();
            squares.map(move |square| Point::new(8 * column + i64::from(square.file()), rank as i64))
        }));
    }

    fn list(&mut self, points: impl IntoIterator<Item = Point>) {
        let Some(listed) = &mut self.listed else { return };
        listed.extend(points.into_iter().take(MOST_LISTED + 1));
        if listed.len() > MOST_LISTED {
            self.listed = None;
        }
    }
}
