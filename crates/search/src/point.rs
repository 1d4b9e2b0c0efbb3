//! Squares of boards of any size, and how they are spelled.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use knightmoves_bitboard::Square;

use crate::{Numbering, Origin, spelling};

/// The longest side of a board, and the largest coordinate.
pub(crate) const MAX_SIDE: u64 = 10u64.pow(18);

/// A square of a board of any size. a1 is (0, 0).
///
/// Points are ordered like [`Square`]s: by rank, then by file. They are read as `e4` (files go on
/// `z`, `aa`, `ab`...) or as `4,3`, and display as `e4` where they can.
///
/// ```
/// use knightmoves_search::{Notation, Origin, Point};
///
/// let point: Point = "AB10".parse()?;
/// assert_eq!(point, Point::new(27, 9));
/// assert_eq!(point.display(Notation::Numeric(Origin::One)).to_string(), "28,10");
/// # Ok::<(), knightmoves_search::ParsePointError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Squares to the right of a1.
    pub file: i64,
    /// Squares above a1.
    pub rank: i64,
}

/// How a [`Point`] is spelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// As `e4`.
    #[default]
    Algebraic,
    /// As `4,3`.
    Numeric(Origin),
    /// As the row and the column that [`Numbering::matrix`] gives.
    Matrix(Numbering),
}

impl Notation {
    /// `None` for letters.
    #[inline]
    pub fn numbering(self) -> Option<Numbering> {
        match self {
            Self::Algebraic => None,
            Self::Numeric(origin) => Some(origin.into()),
            Self::Matrix(numbering) => Some(numbering),
        }
    }
}

impl Point {
    /// The point on a file and a rank, both counted from 0.
    #[inline]
    pub const fn new(file: i64, rank: i64) -> Self {
        Self { file, rank }
    }

    /// The point with these numeric coordinates.
    ///
    /// # Errors
    ///
    /// If either is past 10^18, either way.
    #[inline]
    pub const fn from_numbers(x: i64, y: i64, origin: Origin) -> Result<Self, ParsePointError> {
        if x.unsigned_abs() > MAX_SIDE || y.unsigned_abs() > MAX_SIDE {
            return Err(ParsePointError::TooFar);
        }
        Ok(Self::new(x - origin as i64, y - origin as i64))
    }

    /// Reads `e4`, `4,3` or `(4,3)`, and tells which notation it was.
    ///
    /// As in the command, spaces and quotes may stand around it, spaces or `;` may part the numbers, and
    /// full-width forms are read.
    ///
    /// # Errors
    ///
    /// If the text is none of these, a coordinate is past 10^18, or it is one number such as `1,000`.
    pub fn from_ascii(text: &[u8], origin: Origin) -> Result<(Self, Notation), ParsePointError> {
        spelling::square(text, origin)
    }

    /// The same square of the 8x8 board, if it is on it.
    #[inline]
    pub const fn square(self) -> Option<Square> {
        match (self.file, self.rank) {
            (0..8, 0..8) => Square::new(self.file as u8, self.rank as u8),
            _ => None,
        }
    }

    /// The point as text. One left of the a-file has no letters, so it is always numeric.
    pub fn display(self, notation: Notation) -> impl fmt::Display {
        SpelledPoint(self, notation)
    }

    /// Appends the text of [`Point::display`], without the cost of formatting.
    #[inline]
    pub fn write_ascii(self, notation: Notation, text: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        if notation == Notation::Algebraic && self.file >= 0 && self.rank >= -1 {
            write_letters(self.file as u64, text);
            return text.extend_from_slice(digits.format(self.rank.wrapping_add(1) as u64).as_bytes());
        }
        let [first, second] = notation.numbering().unwrap_or_default().numbers(self);
        text.extend_from_slice(digits.format(first).as_bytes());
        text.push(b',');
        text.extend_from_slice(digits.format(second).as_bytes());
    }

    #[inline]
    pub(crate) const fn offset(self, (files, ranks): (i64, i64)) -> Self {
        Self::new(self.file + files, self.rank + ranks)
    }
}

#[inline]
fn write_letters(file: u64, text: &mut Vec<u8>) {
    const LETTERS: u64 = 26;
    if file >= LETTERS {
        write_letters(file / LETTERS - 1, text);
    }
    text.push(b'a' + (file % LETTERS) as u8);
}

struct SpelledPoint(Point, Notation);

impl fmt::Display for SpelledPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(point, notation) = *self;
        let mut text = Vec::new();
        point.write_ascii(notation, &mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notation = if self.rank < 0 { Notation::Numeric(Origin::Zero) } else { Notation::Algebraic };
        self.display(notation).fmt(f)
    }
}

impl FromStr for Point {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self::from_ascii(text.as_bytes(), Origin::Zero)?.0)
    }
}

impl From<Square> for Point {
    #[inline]
    fn from(square: Square) -> Self {
        Self::new(square.file().into(), square.rank().into())
    }
}

impl Ord for Point {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.rank, self.file).cmp(&(other.rank, other.file))
    }
}

impl PartialOrd for Point {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The text does not name a [`Point`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePointError {
    /// It is neither letters and a number nor two numbers.
    #[error("expected a square such as e4 or 4,3")]
    Syntax,
    /// A coordinate is past the limit.
    #[error("coordinates are limited to 10^18")]
    TooFar,
    /// It looks like one number with a thousands separator, such as `1,000`.
    #[error("expected numbers without thousands separators")]
    Thousands,
    /// A dash joins two squares of a list, as if they were the ends of a range.
    #[error("expected squares between spaces or commas; there are no ranges")]
    Range,
}
