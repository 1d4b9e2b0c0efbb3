//! One way to ask, whichever method answers.

use std::iter::FusedIterator;
use std::sync::{Arc, OnceLock};

use knightmoves_bitboard::{Bitboard, Mover, Square};
use rayon::prelude::*;

use crate::area::Corridor;
use crate::descent::{self, Descent, Slope};
use crate::formula::{self, Formula, FormulaSlope};
use crate::map::Values;
use crate::tiles::{Targets, Tiled, TiledSlope};
use crate::{
    Area, DistanceMap, Error, Limit, Notation, Origin, Point, RouteCount, Rules, Unsupported, knight_distance,
};

pub(crate) const MAX_LISTED_MOVES: u64 = 1_000_000;
/// Counting takes time cubic in the length, and a formula's board puts no other bound on that.
const MAX_COUNTED_MOVES: u64 = 5000;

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
/// let (from, to) = (Point::new(0, 0), Point::new(85, 85));
/// assert_eq!(router.distance(from, to)?, Some(58));
/// assert_eq!(router.count_routes(from, to)?.to_string(), "42262219681415275696");
/// assert_eq!(router.routes(from, to)?.take(3).count(), 3);
/// # Ok::<(), knightmoves_search::Error>(())
/// ```
#[derive(Debug)]
pub struct Router {
    rules: Rules,
    pub(crate) method: Method,
}

#[derive(Debug)]
pub(crate) enum Method {
    Table,
    /// With the map of each square that has been a source.
    Word(Box<[OnceLock<[Option<u8>; 64]>; 64]>),
    Formula(Formula),
    Tiles(Arc<Tiled>),
}

impl Method {
    /// The one place that chooses.
    fn choose(rules: &Rules) -> Result<Self, Error> {
        let (board, mover) = (&rules.board, rules.mover.unwrap_or(Mover::Knight));
        if rules.position.is_some() && board.size() != Some((8, 8)) {
            return Err(Unsupported::PositionOnOtherBoard.into());
        }
        if let Some(free) = board.free_squares() {
            let classic = free == Bitboard::FULL && mover == Mover::Knight && rules.position.is_none();
            return Ok(if classic {
                Self::Table
            } else {
                Self::Word(Box::new([const { OnceLock::new() }; 64]))
            });
        }
        if let Some(formula) = Formula::new(mover, board) {
            return Ok(Self::Formula(formula));
        }
        if board.size().is_none() {
            return Err(Unsupported::PieceOnInfiniteBoard.into());
        }
        let jumps = formula::jumps(mover);
        let jumps = jumps.ok_or(Unsupported::PieceOnLargeBoard)?;
        Ok(Self::Tiles(Arc::new(Tiled::new(board.walls()?, mover, jumps))))
    }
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

    /// Whether a distance costs nanoseconds, so that it may be tabulated and is not worth a thread.
    #[doc(hidden)]
    pub const fn answers_at_once(&self) -> bool {
        matches!(self.method, Method::Table | Method::Word(_) | Method::Formula(_))
    }

    /// Whether [`Router::distances`] beats a loop over [`Router::distance`].
    #[doc(hidden)]
    pub const fn shares_searches(&self) -> bool {
        matches!(self.method, Method::Tiles(_))
    }

    /// Whether [`Router::distances`] or [`Router::tour`] may run on rayon's pool.
    #[doc(hidden)]
    pub fn uses_threads(&self) -> bool {
        match self.method {
            Method::Table | Method::Word(_) => false,
            Method::Formula(_) => self.rules.board.size().is_some_and(is_long_strip),
            Method::Tiles(_) => true,
        }
    }

    /// The old name of [`Router::shares_searches`].
    #[doc(hidden)]
    pub const fn benefits_from_batches(&self) -> bool {
        self.shares_searches()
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

    /// [`Router::distance`] for each pair. Searches of a large board run in parallel, on rayon's
    /// threads, and pairs that share an end share a search.
    pub fn distances(&self, pairs: &[(Point, Point)]) -> Vec<Result<Option<u64>, Error>> {
        let Method::Tiles(tiled) = &self.method else {
            return pairs.iter().map(|&(from, to)| self.distance(from, to)).collect();
        };
        let mut answers: Vec<_> =
            pairs.iter().map(|&(from, to)| self.check(from, to).map(|()| None)).collect();
        let mut searches: Vec<_> = (pairs.iter().copied().zip(0..))
            .filter(|&((_, to), index)| answers[index].is_ok() && self.rules.board.is_free(to))
            .collect();
        start_from_busier_ends(&mut searches);
        searches.sort_unstable_by_key(|&((from, _), _)| from);
        let groups: Vec<_> = searches.chunk_by(|(a, _), (b, _)| a.0 == b.0).collect();
        let search = |group: &&[((Point, Point), usize)]| {
            let targets: Vec<_> = group.iter().map(|&((_, to), _)| to).collect();
            tiled.distances(group[0].0.0, &targets, Targets::Passable)
        };
        let found: Vec<_> = match groups.len() {
            1 => groups.iter().map(search).collect(),
            _ => groups.par_iter().map(search).collect(),
        };
        for (group, found) in groups.into_iter().zip(found) {
            for (nth, &(_, index)) in group.iter().enumerate() {
                answers[index] = found.as_ref().map(|found| found[nth]).map_err(|&error| error);
            }
        }
        answers
    }

    /// The first of [`Router::routes`]; `None` if there is none.
    ///
    /// # Errors
    ///
    /// As [`Router::routes`].
    pub fn route(&self, from: Point, to: Point) -> Result<Option<Vec<Point>>, Error> {
        Ok(self.routes(from, to)?.next())
    }

    /// Every shortest route, with both its ends, in ascending order of its points.
    ///
    /// # Errors
    ///
    /// See [`Router`]; also if the routes are longer than 10^6 moves.
    pub fn routes(&self, from: Point, to: Point) -> Result<Routes, Error> {
        self.check_route(from, to)?;
        let slope = self.slope(from, to)?;
        if slope.as_ref().is_some_and(|slope| slope.top().1 > MAX_LISTED_MOVES) {
            return Err(Limit::RouteLength.into());
        }
        Ok(Routes(Descent::new(slope)))
    }

    /// The number of shortest routes: 0 if there is none, and 1 from a square to itself.
    ///
    /// # Errors
    ///
    /// See [`Router`]; also past 5000 moves where a formula gives the distance.
    pub fn count_routes(&self, from: Point, to: Point) -> Result<RouteCount, Error> {
        match self.slope(from, to)? {
            None => Ok(RouteCount::default()),
            Some(AnySlope::Formula(slope)) if slope.top().1 > MAX_COUNTED_MOVES => {
                Err(Limit::CountedLength.into())
            }
            Some(slope) => Ok(RouteCount(descent::count(&slope))),
        }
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
                let rows = map.chunks(8).take(size.1 as usize).flat_map(|row| &row[..size.0 as usize]);
                Values::Searched(rows.map(|moves| moves.map_or(0, |moves| u32::from(moves) + 1)).collect())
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

    fn slope(&self, from: Point, to: Point) -> Result<Option<AnySlope>, Error> {
        self.check(from, to)?;
        Ok(match &self.method {
            Method::Table | Method::Word(_) => {
                self.area(from)?.corridor(square(from), square(to)).map(AnySlope::Word)
            }
            &Method::Formula(formula) => Some(AnySlope::Formula(FormulaSlope { formula, from, to })),
            Method::Tiles(tiled) => tiled.slope(from, to, &[])?.map(AnySlope::Tiles),
        })
    }
}

/// For a checked point of a board that fits in one word.
#[inline]
pub(crate) fn square(point: Point) -> Square {
    Square::from_index_wrapping((point.rank * 8 + point.file) as usize)
}

/// Whether a tour's stops could cut this empty board in two, so that its legs take searches, and those
/// could be large enough for threads.
fn is_long_strip((files, ranks): (u64, u64)) -> bool {
    const MOST_STOPS: u64 = 64;
    const MOST_SQUARES_FOR_ONE_THREAD: u64 = 1 << 14;
    files.min(ranks) <= MOST_STOPS && files.saturating_mul(ranks) > MOST_SQUARES_FOR_ONE_THREAD
}

/// Turns round each pair whose target is in more pairs than its source. Leaps are reversible.
fn start_from_busier_ends(pairs: &mut [((Point, Point), usize)]) {
    let mut uses = hashbrown::HashMap::<Point, u32>::new();
    for &mut ((from, to), _) in &mut *pairs {
        *uses.entry(from).or_default() += 1;
        *uses.entry(to).or_default() += 1;
    }
    for ((from, to), _) in pairs {
        if uses[to] > uses[from] {
            std::mem::swap(from, to);
        }
    }
}

#[derive(Debug)]
enum AnySlope {
    Word(Corridor),
    Formula(FormulaSlope),
    Tiles(TiledSlope),
}

impl Slope for AnySlope {
    type Place = Point;

    fn top(&self) -> (Point, u64) {
        match self {
            Self::Word(slope) => (slope.top().0.into(), slope.top().1),
            Self::Formula(slope) => slope.top(),
            Self::Tiles(slope) => slope.top(),
        }
    }

    fn downhill(&self, at: Point, left: u64) -> impl Iterator<Item = Point> {
        // A queen has at most 27 moves.
        let mut places = arrayvec::ArrayVec::<Point, 27>::new();
        match self {
            Self::Word(slope) => places.extend(slope.downhill(square(at), left).map(Point::from)),
            Self::Formula(slope) => places.extend(slope.downhill(at, left)),
            Self::Tiles(slope) => places.extend(slope.downhill(at, left)),
        }
        places.into_iter()
    }
}

/// Every shortest route between two squares, found one at a time; see [`Router::routes`].
#[derive(Debug)]
#[must_use]
pub struct Routes(Descent<AnySlope>);

impl Iterator for Routes {
    type Item = Vec<Point>;

    fn next(&mut self) -> Option<Vec<Point>> {
        self.0.next()
    }
}

impl FusedIterator for Routes {}
