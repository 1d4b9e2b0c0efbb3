//! One way to ask, whichever method answers.

mod foresight;
mod method;
mod pairs;
mod routes;

use knightmoves_bitboard::{Mover, Square};

pub(crate) use self::method::Method;
pub use self::routes::Routes;
use crate::map::Values;
use crate::tiles::Targets;
use crate::{Area, DistanceMap, Error, Notation, Origin, Point, Rules, Unsupported, knight_distance};

pub(crate) const MAX_LISTED_MOVES: u64 = 1_000_000;

/// Answers questions about routes under one set of [`Rules`], on any board.
///
/// It picks the method: a table, a search on one word, a formula, or a search over tiles. The
/// answers never depend on which. Share one router among threads; it reuses its buffers.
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
}

impl Router {
    /// A router for these rules.
    ///
    /// # Errors
    ///
    /// For a slider or pawn past 8x8, a position on another board, a piece other than the knight or
    /// king on the infinite board, or a board that needs a search and has more than 2^30 squares.
    pub fn new(rules: Rules) -> Result<Self, Error> {
        Ok(Self { method: Method::choose(&rules)?, rules })
    }

    /// Its rules.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How answers spell squares, if the first square was spelled so. The infinite board has squares
    /// with no letters, so there they are all numbers.
    #[doc(hidden)]
    #[inline]
    pub const fn notation(&self, first: Notation, origin: Origin) -> Notation {
        if self.rules.board.size().is_some() { first } else { Notation::Numeric(origin) }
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
            Method::Word(maps) => {
                let area = self.area(from)?;
                let map = maps[square(from).index()].get_or_init(|| area.distance_map(square(from)));
                map[square(to).index()].map(u64::from)
            }
            Method::Formula(formula) => Some(formula.distance(from, to)),
            Method::Tiles(tiled) => tiled.distances(from, &[to], Targets::Passable)?[0],
        })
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
        self.check(from, from)?;
        self.rules.board.size().ok_or(Unsupported::MapOfInfiniteBoard)?;
        let size = self.rules.board.searchable_size()?;
        let values = match &self.method {
            Method::Table | Method::Word(_) => {
                let map = self.area(from)?.distance_map(square(from));
                let (files, ranks) = size;
                let squares = map.chunks(8).take(ranks as usize).flat_map(|rank| &rank[..files as usize]);
                Values::Searched(squares.map(|moves| moves.map_or(0, |moves| u32::from(moves) + 1)).collect())
            }
            Method::Formula(formula) => Values::Formula(*formula),
            Method::Tiles(tiled) => Values::Searched(tiled.map(from)?),
        };
        Ok(DistanceMap { size, from, values })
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
