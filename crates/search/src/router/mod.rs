//! One way to ask, whichever method answers.

mod method;
mod pairs;
mod precheck;
mod routes;
mod sets;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use knightmoves_bitboard::{Mover, Square};

pub(crate) use self::method::{Method, SMALL_AREA};
pub use self::routes::Routes;
use crate::shortcut::Shortcut;
use crate::watch::Watch;
use crate::{Area, DistanceMap, Error, Point, Rules, knight_distance};

pub(crate) const MAX_LISTED_MOVES: u64 = 1_000_000;

/// Answers questions about routes under one set of [`Rules`], on any board.
///
/// It picks the method: a table, a search on one word, a formula, or a search over tiles. The
/// answers never depend on which. Keep one router for many questions, and share it among threads: it
/// reuses its buffers, and on a large board remembers enclosures and the squares that many routes end on.
///
/// Every question fails if a square is off the board, the first is blocked, or a position has no
/// fitting piece on it. A blocked target has no route, and a square is 0 moves from itself.
///
/// ```
/// use knightmoves_search::{Board, Point, Router, Rules};
///
/// let router = Router::new(Rules::new(Board::new(86, 86)?))?;
/// let from = Point::new(0, 0);
/// let to = Point::new(85, 85);
/// assert_eq!(router.distance(from, to)?, Some(58));
/// assert_eq!(router.count_routes(from, to)?.to_string(), "42262219681415275696");
/// assert_eq!(router.routes(from, to)?.take(3).count(), 3);
/// # Ok::<(), knightmoves_search::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Router {
    rules: Rules,
    pub(crate) method: Method,
    /// For distances on tiles, where nothing is blocked.
    shortcut: Option<Shortcut>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Router {
    /// A router for these rules.
    ///
    /// # Errors
    ///
    /// For a pawn past 8x8, a position on another board, a piece other than the knight, horse or
    /// king on the infinite board, or a board that needs a search and has more than 2^30 squares.
    pub fn new(rules: Rules) -> Result<Self, Error> {
        let method = Method::choose(&rules)?;
        let shortcut = match (&method, rules.board.size()) {
            (Method::Tiles(tiled), Some(size)) if !rules.board.has_blocked_squares() => {
                Shortcut::new(&tiled.movement, size)
            }
            _ => None,
        };
        Ok(Self { method, rules, shortcut, cancel: None })
    }

    /// A router whose long searches end with [`Error::Cancelled`] soon after the flag is set.
    ///
    /// ```
    /// use std::sync::{Arc, atomic::AtomicBool};
    /// use knightmoves_search::{Board, Error, Mover, Point, Router, Rules};
    ///
    /// let router = Router::new(Rules::new(Board::new(4000, 4000)?).with_mover(Mover::ZEBRA))?;
    /// let impatient = router.clone().cancelled_by(Arc::new(AtomicBool::new(true)));
    /// assert_eq!(impatient.distance_map(Point::new(0, 0)), Err(Error::Cancelled));
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn cancelled_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    #[inline]
    fn watched<T>(&self, search: impl FnOnce(&mut Watch) -> T) -> T {
        search(&mut Watch::new(&mut || !self.is_cancelled()))
    }

    /// Its rules.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The piece that moves from a square.
    ///
    /// # Errors
    ///
    /// If no route can start there; see [`Router`].
    #[inline]
    pub fn mover(&self, from: Point) -> Result<Mover, Error> {
        self.check(from, from)?;
        match self.rules.position {
            Some(_) => Ok(self.area(from)?.mover),
            None => Ok(self.rules.mover.unwrap_or(Mover::Knight)),
        }
    }

    /// The fewest moves; `None` if there is no route.
    ///
    /// # Errors
    ///
    /// See [`Router`].
    #[inline(always)]
    pub fn distance(&self, from: Point, to: Point) -> Result<Option<u64>, Error> {
        let board = &self.rules.board;
        match &self.method {
            // Inlined alone, for callers that ask millions of times.
            Method::Formula(formula) if board.contains(from) && board.contains(to) => {
                Ok(Some(formula.distance(from, to)))
            }
            _ => self.checked_distance(from, to),
        }
    }

    fn checked_distance(&self, from: Point, to: Point) -> Result<Option<u64>, Error> {
        self.check(from, to)?;
        Ok(match &self.method {
            Method::Table => Some(knight_distance(square(from), square(to)).into()),
            Method::Word(_) => self.word_distance(square(from), square(to), &self.area(from)?).map(u64::from),
            Method::Formula(formula) => Some(formula.distance(from, to)),
            Method::Tiles(tiled) => match self.known_distance(from, to) {
                Some(known) => known,
                None => self.watched(|watch| tiled.distance(from, to, &[], watch))?,
            },
        })
    }

    /// On a board that fits in one word, for the area of the piece on `from`.
    #[inline]
    pub(crate) fn word_distance(&self, from: Square, to: Square, area: &Area) -> Option<u8> {
        match &self.method {
            Method::Word(maps) => maps[from.index()].get_or_init(|| area.distance_map(from))[to.index()],
            _ => Some(knight_distance(from, to)),
        }
    }

    fn known_distance(&self, from: Point, to: Point) -> Option<Option<u64>> {
        self.shortcut.as_ref()?.distance(from, to)
    }

    /// The distance to every square.
    ///
    /// ```
    /// use knightmoves_search::{Board, Point, Router, Rules};
    ///
    /// let map = Router::new(Rules::new(Board::new(3, 3)?))?.distance_map(Point::new(0, 0))?;
    /// assert_eq!(Vec::from_iter(map.rows().nth(1).unwrap()), [Some(3), None, Some(1)]);
    /// # Ok::<(), knightmoves_search::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`Router`]; also if the board has more than 2^30 squares.
    pub fn distance_map(&self, from: Point) -> Result<DistanceMap, Error> {
        self.distance_map_from_any(&[from])
    }

    #[inline]
    pub(crate) fn check(&self, from: Point, to: Point) -> Result<(), Error> {
        let board = &self.rules.board;
        board.check(from)?;
        board.check(to)?;
        if board.is_free(from) { Ok(()) } else { Err(Error::Blocked(from)) }
    }

    /// For a checked square of a board that fits in one word.
    pub(crate) fn area(&self, from: Point) -> Result<Area, Error> {
        match &self.rules.position {
            Some(position) => self.rules.area_in(position, square(from)),
            None => {
                let free = self.rules.board.free_squares().unwrap_or_default();
                Ok(Area::new(self.rules.mover.unwrap_or(Mover::Knight), free))
            }
        }
    }
}

/// For a checked point of a board that fits in one word.
#[inline]
pub(crate) fn square(point: Point) -> Square {
    Square::from_index_wrapping((point.rank * 8 + point.file) as usize)
}
