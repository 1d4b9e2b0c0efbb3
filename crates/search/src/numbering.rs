//! Which square a pair of numbers names.

use crate::point::MAX_SIDE;
use crate::{Notation, ParsePointError, Point};

/// What the first file and rank are called in numeric coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Origin {
    /// a1 is `0,0`.
    #[default]
    Zero,
    /// a1 is `1,1`.
    One,
}

/// How pairs of numbers name squares. An [`Origin`] alone gives the file and then the rank, from the bottom left.
///
/// ```
/// use knightmoves_search::{Numbering, Origin, Point};
///
/// let b8 = Point::new(1, 7);
/// assert_eq!(Numbering::from(Origin::One).numbers(b8), [2, 8]);
/// assert_eq!(Numbering::matrix(Origin::One, 8).numbers(b8), [1, 2]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Numbering {
    origin: Origin,
    /// The rows of a matrix; 0 for files and ranks.
    rows: i64,
}

impl Numbering {
    /// The row and then the column, from the top left of a board with so many rows.
    pub fn matrix(origin: Origin, rows: u64) -> Self {
        Self { origin, rows: rows.clamp(1, MAX_SIDE) as i64 }
    }

    /// The same numbering on a board with so many rows, which only a matrix depends on.
    #[must_use]
    pub fn with_rows(self, rows: u64) -> Self {
        if self.is_matrix() { Self::matrix(self.origin, rows) } else { self }
    }

    /// Whether the numbers are a row and a column.
    #[inline]
    pub const fn is_matrix(self) -> bool {
        self.rows > 0
    }

    /// The square that two numbers name.
    ///
    /// # Errors
    ///
    /// If either is past 10^18, either way.
    #[inline]
    pub const fn point(self, first: i64, second: i64) -> Result<Point, ParsePointError> {
        match Point::from_numbers(first, second, self.origin) {
            Ok(Point { file: row, rank: column }) if self.is_matrix() => {
                Ok(Point::new(column, self.rows - 1 - row))
            }
            point => point,
        }
    }

    /// The two numbers of a square.
    #[inline]
    pub const fn numbers(self, Point { file, rank }: Point) -> [i64; 2] {
        let [first, second] =
            if self.is_matrix() { [(self.rows - 1).saturating_sub(rank), file] } else { [file, rank] };
        [first.saturating_add(self.origin as i64), second.saturating_add(self.origin as i64)]
    }

    /// The notation that spells squares by these numbers.
    #[inline]
    pub const fn notation(self) -> Notation {
        if self.is_matrix() { Notation::Matrix(self) } else { Notation::Numeric(self.origin) }
    }
}

impl From<Origin> for Numbering {
    #[inline]
    fn from(origin: Origin) -> Self {
        Self { origin, rows: 0 }
    }
}
