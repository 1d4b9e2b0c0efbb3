//! The part of a board that a picture shows.

use knightmoves_search::{Board, Point};

/// Larger boards are cut down to the part where something happens.
pub const LARGEST_WHOLE_SIDE: u64 = 64;
/// Squares that are shown round that part.
const MARGIN: i64 = 2;

/// The rectangle that is drawn.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// At the bottom left.
    pub corner: Point,
    pub files: u64,
    pub ranks: u64,
}

impl View {
    /// The whole board if it is small, else the points with a margin.
    pub fn around(board: &Board, points: &[Point]) -> Self {
        let (all_files, all_ranks) = board.size().unzip();
        let (file, files) = span(points.iter().map(|point| point.file), all_files);
        let (rank, ranks) = span(points.iter().map(|point| point.rank), all_ranks);
        Self { corner: Point::new(file, rank), files, ranks }
    }

    /// At the top right.
    pub fn far_corner(self) -> Point {
        Point::new(self.corner.file + self.files as i64 - 1, self.corner.rank + self.ranks as i64 - 1)
    }

    pub fn longer_side(self) -> u64 {
        self.files.max(self.ranks)
    }

    pub fn files(self) -> impl Iterator<Item = i64> + Clone {
        self.corner.file..self.corner.file + self.files as i64
    }

    /// From the top down.
    pub fn ranks(self) -> impl Iterator<Item = i64> + Clone {
        (self.corner.rank..self.corner.rank + self.ranks as i64).rev()
    }
}

/// The start and the length of what is shown of one side, which has no length on the infinite board.
fn span(coordinates: impl Iterator<Item = i64> + Clone, side: Option<u64>) -> (i64, u64) {
    if let Some(side @ ..=LARGEST_WHOLE_SIDE) = side {
        return (0, side);
    }
    let mut low = coordinates.clone().min().unwrap_or(0) - MARGIN;
    let mut high = coordinates.max().unwrap_or(0) + MARGIN;
    if let Some(side) = side {
        low = low.max(0);
        high = high.min(side as i64 - 1);
    }
    (low, high.abs_diff(low) + 1)
}
