//! The shape of a board and its blocked squares.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use knightmoves_bitboard::Bitboard;

use crate::marks::{MOST_MARKED, Marks};
use crate::point::MAX_SIDE;
use crate::tiles::Walls;
use crate::{Error, Limit, Point, Unsupported, memory};

/// The most squares that a search or a map may cover.
pub(crate) const MAX_SQUARES: u64 = 1 << 30;

/// A rectangle, perhaps with blocked squares, or the infinite plane. The default is the empty 8x8 board.
///
/// It is read from `N`, `WxH` or `infinite`; [`Board::from_grid`] reads a drawing. Clones share their
/// blocked squares until one changes.
///
/// ```
/// use knightmoves_search::{Board, Point};
///
/// let mut board: Board = "300x200".parse()?;
/// board.block(Point::new(7, 7))?;
/// assert_eq!(board.size(), Some((300, 200)));
/// assert!(!board.is_free(Point::new(7, 7)) && !board.contains(Point::new(0, 200)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Board {
    size: Option<(u64, u64)>,
    /// `None` while nothing is blocked.
    walls: Option<Arc<Walls>>,
    /// `None` unless it was drawn with letters.
    marks: Option<Arc<Marks>>,
}

impl Board {
    /// The empty plane, with signed coordinates up to 10^18.
    pub const INFINITE: Self = Self { size: None, walls: None, marks: None };

    /// An empty rectangle.
    ///
    /// # Errors
    ///
    /// If a side is 0 or past 10^18.
    pub fn new(files: u64, ranks: u64) -> Result<Self, Error> {
        if files.min(ranks) == 0 || files.max(ranks) > MAX_SIDE {
            return Err(Limit::Side.into());
        }
        Ok(Self { size: Some((files, ranks)), walls: None, marks: None })
    }

    pub(crate) fn with_walls(self, walls: Walls) -> Self {
        Self { walls: Some(Arc::new(walls)), ..self }
    }

    pub(crate) fn with_marks(self, marks: Marks) -> Self {
        Self { marks: (!marks.by_sign.is_empty()).then(|| Arc::new(marks)), ..self }
    }

    /// The files and ranks; `None` for the infinite board.
    #[inline]
    pub const fn size(&self) -> Option<(u64, u64)> {
        self.size
    }

    /// Whether the square is on the board, blocked or not.
    #[inline]
    pub const fn contains(&self, point: Point) -> bool {
        match self.size {
            Some((files, ranks)) => (point.file as u64) < files && (point.rank as u64) < ranks,
            // One to spare, for the last square of coordinates that start at 1.
            None => point.file.unsigned_abs() <= MAX_SIDE + 1 && point.rank.unsigned_abs() <= MAX_SIDE + 1,
        }
    }

    /// Whether the square is on the board and not blocked.
    #[inline]
    pub fn is_free(&self, point: Point) -> bool {
        self.contains(point) && self.walls.as_ref().is_none_or(|walls| !walls.contains(point))
    }

    /// Blocks a square: it can no longer be landed on or slid through.
    ///
    /// # Errors
    ///
    /// If the square is off the board, or the board is infinite or has more than 2^30 squares.
    pub fn block(&mut self, point: Point) -> Result<(), Error> {
        if self.size.is_none() {
            return Err(Unsupported::BlockOnInfiniteBoard.into());
        }
        self.check(point)?;
        let walls = match &mut self.walls {
            Some(walls) => walls,
            None => self.walls.insert(self.walls()?),
        };
        // `make_mut` would abort if there were no memory for the copy.
        if Arc::get_mut(walls).is_none() {
            *walls = Arc::new(walls.try_clone()?);
        }
        Arc::get_mut(walls).expect("a fresh copy is not shared").insert(point);
        Ok(())
    }

    /// Like [`Board::contains`], for callers that report the fault.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    #[inline]
    pub fn check(&self, point: Point) -> Result<(), Error> {
        match self.size {
            _ if self.contains(point) => Ok(()),
            Some(size) => Err(Error::OffBoard { point, size }),
            None => Err(Limit::Coordinate.into()),
        }
    }

    /// Whether any square is blocked.
    pub const fn has_blocked_squares(&self) -> bool {
        self.walls.is_some()
    }

    /// The free squares that have this letter or other sign in the board's drawing, in ascending order. Case
    /// matters, and `.` marks nothing.
    ///
    /// ```
    /// use knightmoves_search::{Board, Point};
    ///
    /// assert_eq!(Board::from_grid("E.E\nS#.")?.marked('E')?, [Point::new(0, 1), Point::new(2, 1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is none, or there are more than 2^20.
    pub fn marked(&self, letter: char) -> Result<Vec<Point>, Error> {
        let squares =
            self.marks.as_ref().and_then(|marks| marks.squares(letter)).ok_or(Error::NoMark(letter))?;
        if squares.len() > MOST_MARKED {
            return Err(Limit::MarkedSquares.into());
        }
        let mut points = memory::collect(squares.filter(|&point| self.is_free(point)))?;
        points.sort_unstable();
        if points.is_empty() { Err(Error::NoMark(letter)) } else { Ok(points) }
    }

    /// Whether the board's drawing has this letter or other sign, even if only on squares that were blocked since.
    pub fn has_mark(&self, letter: char) -> bool {
        self.marks.as_ref().is_some_and(|marks| marks.squares(letter).is_some())
    }

    /// The size, if it is small enough to search.
    pub(crate) fn searchable_size(&self) -> Result<(u64, u64), Limit> {
        self.size.filter(|&(files, ranks)| files.saturating_mul(ranks) <= MAX_SQUARES).ok_or(Limit::Squares)
    }

    /// The board as tiles.
    pub(crate) fn walls(&self) -> Result<Arc<Walls>, Error> {
        match &self.walls {
            Some(walls) => Ok(Arc::clone(walls)),
            None => Walls::around(self.searchable_size()?).map(Arc::new),
        }
    }

    /// The free squares, if the board fits in one word.
    #[inline]
    pub(crate) fn free_squares(&self) -> Option<Bitboard> {
        let (files, ranks) = self.size.filter(|&(files, ranks)| files <= 8 && ranks <= 8)?;
        let blocked = self.walls.as_ref().map_or(0, |walls| walls.tiles[0]);
        Some(Bitboard::rectangle(files as u8, ranks as u8) - Bitboard::from_bits(blocked))
    }
}

impl Default for Board {
    fn default() -> Self {
        Self { size: Some((8, 8)), walls: None, marks: None }
    }
}

/// Boards are equal if they have the same size and the same blocked squares.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|board| board.walls.as_ref().map(|walls| &walls.tiles));
        self.size == other.size && ours == theirs
    }
}

impl Eq for Board {}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board").field("size", &self.size).finish_non_exhaustive()
    }
}

impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("infinite") {
            return Ok(Self::INFINITE);
        }
        let (files, ranks) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |digits: &str| digits.trim().parse().map_err(|_| ParseBoardError);
        Self::new(side(files)?, side(ranks)?).map_err(|_| ParseBoardError)
    }
}

/// The text does not give the size of a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected N, WxH or infinite, with sides from 1 to 10^18")]
#[non_exhaustive]
pub struct ParseBoardError;
