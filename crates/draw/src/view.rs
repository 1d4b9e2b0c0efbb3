//! The part of a board that a picture shows, and which way up.

use knightmoves_search::{Board, Point};

/// Larger boards are cut down to the part where something happens.
pub const LARGEST_WHOLE_SIDE: u64 = 64;
/// Squares that are shown round that part.
const MARGIN: i64 = 2;

/// The rectangle that is drawn.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The least file and rank.
    pub corner: Point,
    pub files: u64,
    pub ranks: u64,
    /// Whether that corner is at the top right, and not at the bottom left.
    pub is_flipped: bool,
}

impl View {
    /// All of a finite board.
    pub fn whole(board: &Board) -> Self {
        let (files, ranks) = board.size().unwrap_or((8, 8));
        Self { corner: Point::default(), files, ranks, is_flipped: false }
    }

    /// The whole board if it is small, else the points with a margin.
    pub fn around<'a>(board: &Board, points: impl Iterator<Item = &'a Point> + Clone) -> Self {
        let (all_files, all_ranks) = board.size().unzip();
        let (file, files) = span(points.clone().map(|point| point.file), all_files);
        let (rank, ranks) = span(points.map(|point| point.rank), all_ranks);
        Self { corner: Point::new(file, rank), files, ranks, is_flipped: false }
    }

    /// The greatest file and rank.
    pub fn far_corner(self) -> Point {
        Point::new(self.corner.file + self.files as i64 - 1, self.corner.rank + self.ranks as i64 - 1)
    }

    pub fn longer_side(self) -> u64 {
        self.files.max(self.ranks)
    }

    /// A square's column and row, counted from the top left.
    pub fn place(self, point: Point) -> (i64, i64) {
        let top_left = self.top_left();
        ((point.file - top_left.file) * self.direction(), (top_left.rank - point.rank) * self.direction())
    }

    pub fn top_left(self) -> Point {
        if self.is_flipped {
            Point::new(self.far_corner().file, self.corner.rank)
        } else {
            Point::new(self.corner.file, self.far_corner().rank)
        }
    }

    /// From the left.
    pub fn files(self) -> impl Iterator<Item = i64> + Clone {
        (0..self.files as i64).map(move |column| self.top_left().file + column * self.direction())
    }

    /// From the top.
    pub fn ranks(self) -> impl Iterator<Item = i64> + Clone {
        (0..self.ranks as i64).map(move |row| self.top_left().rank - row * self.direction())
    }

    const fn direction(self) -> i64 {
        if self.is_flipped { -1 } else { 1 }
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
