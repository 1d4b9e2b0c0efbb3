//! The Traveling Knight Problem: the shortest route that lands on each of some squares.
//!
//! Searches give the distance between each two stops ([`legs`]). Their order is then a travelling
//! salesman problem: [`improve`] finds short tours, and [`prove`] shows that none is shorter. For a few
//! stops, [`subsets`] does both.

mod clock;
mod cuts;
mod detour;
mod graph;
mod improve;
mod legs;
mod limit;
mod options;
mod prove;
mod simplex;
mod subsets;

use std::ops::ControlFlow;

use knightmoves_bitboard::Mover;

use self::clock::{Clock, Stage};
use self::graph::Graph;
use self::legs::{Legs, Row};
pub use self::options::{Coverage, Ending, TourOptions, TourSwitches, Visits};
use self::prove::Verdict;
use crate::router::{MAX_LISTED_MOVES, square};
use crate::watch::Watch;
use crate::whole::only_start;
use crate::{Area, Error, Limit, Point, Router, Unsupported};

/// Every square of a chessboard. Nodes are bytes, and sets of them are `u128`s.
pub(crate) const MOST_STOPS: usize = 64;

/// Why a tour cannot land on one of its squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The board blocks it.
    Blocked,
    /// A piece that cannot be taken stands there.
    Occupied,
    /// The other side attacks it, and the rules avoid attacks.
    Attacked,
}

/// What a search for a tour knows so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TourProgress {
    /// No tour has fewer moves.
    pub lower_bound: u64,
    /// The moves of the best tour found.
    pub best: Option<u64>,
}

/// The outcome of [`Router::tour`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tour {
    route: Option<Vec<Point>>,
    /// Present only if the search was cut short.
    lower_bound: Option<u64>,
}

impl Tour {
    /// It is proved that there is none.
    const NONE: Self = Self::proved(None);

    pub(crate) const fn proved(route: Option<Vec<Point>>) -> Self {
        Self { route, lower_bound: None }
    }

    /// Every landing, from the first square on; `None` if no tour was found.
    pub fn route(&self) -> Option<&[Point]> {
        self.route.as_deref()
    }

    /// The number of moves; `None` if no tour was found.
    pub fn moves(&self) -> Option<u64> {
        Some(self.route.as_ref()?.len() as u64 - 1)
    }

    /// Whether it is proved that no tour is shorter, or that there is none.
    pub const fn is_optimal(&self) -> bool {
        self.lower_bound.is_none()
    }

    /// No tour has fewer moves than this; `None` if it is proved that there is no tour.
    pub fn lower_bound(&self) -> Option<u64> {
        self.lower_bound.or(self.moves())
    }
}

impl Router {
    /// A shortest route that starts on the first square and lands on each of the others, or with
    /// [`Coverage::Whole`] on every free square.
    ///
    /// A square listed twice counts once, and one square alone is 0 moves. A blocked square other
    /// than the first means that there is no tour. In a position the piece tours empty squares, and takes
    /// nothing. Searches of a large board run on rayon's threads.
    ///
    /// ```
    /// use knightmoves_search::{Router, Rules, Square, TourOptions};
    ///
    /// let every_square = Square::ALL.map(Into::into);
    /// let tour = Router::new(Rules::default())?.tour(&every_square, TourOptions::default())?;
    /// assert_eq!((tour.moves(), tour.is_optimal()), (Some(64), true));
    /// # Ok::<(), knightmoves_search::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`Router`]; also for no squares or more than 64, a square with an enemy to take, a pawn, a horse
    /// among blockers, or a tour of more than 10^6 moves.
    pub fn tour(&self, squares: &[Point], options: TourOptions) -> Result<Tour, Error> {
        self.tour_watched(squares, options, |_| ControlFlow::Continue(()))
    }

    /// Like [`Router::tour`], but reports to `watch` all along. A `Break` acts as the time limit does.
    ///
    /// # Errors
    ///
    /// As [`Router::tour`].
    pub fn tour_watched(
        &self,
        squares: &[Point],
        options: TourOptions,
        mut watch: impl FnMut(TourProgress) -> ControlFlow<()>,
    ) -> Result<Tour, Error> {
        let stops = match options.coverage {
            Coverage::Listed => self.checked_stops(squares, options.ending)?,
            Coverage::Whole => {
                let start = only_start(squares)?;
                if let Some(built) = self.built_tour(start, options)? {
                    return Ok(built);
                }
                self.stops(&self.few_free_squares(start)?)?
            }
        };
        let tour = self.solve_tour(stops, options, Clock::start(self, options.time_limit, &mut watch))?;
        if !tour.is_optimal() && self.is_cancelled() { Err(Error::Cancelled) } else { Ok(tour) }
    }

    fn solve_tour(&self, stops: Vec<Point>, options: TourOptions, mut clock: Clock) -> Result<Tour, Error> {
        if self.barred_among(&stops, options.ending)?.is_some() {
            return Ok(Tour::NONE);
        }
        limit::check(self, &stops, options)?;
        let legs = Legs::new(self, &stops, options.visits)?;
        // On one word, the legs themselves are known as soon as any bound could be.
        let mut floor = if self.fits_a_word() {
            stops.len() as u64 - 1
        } else {
            limit::lower_bound(self, &stops, options.ending)
        };
        let cut_short = |lower_bound| Ok(Tour { route: None, lower_bound: Some(lower_bound) });

        let progress = TourProgress { lower_bound: floor, best: None };
        let rows = legs.rows(&mut Watch::new(&mut || clock.allows(Stage::Measuring, progress)))?;
        floor = floor.max(longest_way(&rows, options));
        let rows: Vec<Row> = match rows.into_iter().collect() {
            Err(Error::Cancelled) => return cut_short(floor),
            rows => rows?,
        };

        let graph = Graph::new(&rows, options.ending);
        let Verdict { best, lower_bound } =
            prove::solve(&graph, &mut |TourProgress { lower_bound, best }| {
                let progress = TourProgress { lower_bound: lower_bound.max(floor), best };
                clock.allows(Stage::Proving, progress) && lower_bound <= MAX_LISTED_MOVES
            });
        let moves = best.as_ref().map(|&(_, moves)| moves);
        if lower_bound.max(moves).is_some_and(|moves| moves > MAX_LISTED_MOVES) {
            return Err(Limit::RouteLength.into());
        }
        let lower_bound = lower_bound.map(|bound| bound.max(floor)).filter(|&bound| Some(bound) != moves);
        let Some((cycle, moves)) = best else { return lower_bound.map_or(Ok(Tour::NONE), cut_short) };

        let progress = TourProgress { lower_bound: lower_bound.unwrap_or(moves), best: Some(moves) };
        let mut goes_on = || clock.allows(Stage::Joining, progress);
        match legs.route(&graph.order(&cycle), &rows, moves, &mut Watch::new(&mut goes_on)) {
            Err(Error::Cancelled) => cut_short(progress.lower_bound),
            route => Ok(Tour { route: Some(route?), lower_bound }),
        }
    }

    /// For a board that fits in one word: what the piece on `from` may use when it takes nothing.
    pub(crate) fn touring_area(&self, from: Point) -> Result<Area, Error> {
        let area = self.area(from)?;
        Ok(area.avoiding(!area.free))
    }

    /// The first of a tour's squares that the piece may not land on, and why. With one, there is no tour.
    ///
    /// ```
    /// use knightmoves_search::{Ending, Obstacle, Router, Rules};
    ///
    /// let router = Router::new(Rules::default().with_position("8/8/8/8/8/2P5/8/R7".parse()?))?;
    /// let stops = ["a1".parse()?, "c3".parse()?];
    /// assert_eq!(router.barred_stop(&stops, Ending::Open)?, Some((stops[1], Obstacle::Occupied)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Router::tour`].
    pub fn barred_stop(&self, squares: &[Point], ending: Ending) -> Result<Option<(Point, Obstacle)>, Error> {
        self.barred_among(&self.stops(squares)?, ending)
    }

    fn barred_among(&self, stops: &[Point], ending: Ending) -> Result<Option<(Point, Obstacle)>, Error> {
        if let Some(&stop) = stops.iter().find(|&&stop| !self.rules().board.is_free(stop)) {
            return Ok(Some((stop, Obstacle::Blocked)));
        }
        if self.rules().position.is_none() {
            return Ok(None);
        }
        // The piece may stand on an attacked square at first, but not come back to it.
        let comes_back = ending == Ending::Closed && stops.len() > 1;
        let area = self.touring_area(stops[0])?;
        let barred =
            stops[usize::from(!comes_back)..].iter().find(|&&stop| !area.landings().contains(square(stop)));
        let obstacle =
            |stop| if area.free.contains(square(stop)) { Obstacle::Attacked } else { Obstacle::Occupied };
        Ok(barred.map(|&stop| (stop, obstacle(stop))))
    }

    /// Refuses pieces whose moves cannot all be taken back.
    fn check_tourist(&self, mover: Option<Mover>) -> Result<(), Unsupported> {
        let has_blockers = self.rules().position.is_some() || self.rules().board.has_blocked_squares();
        match mover {
            Some(Mover::Pawn(_)) => Err(Unsupported::TourOfPawnOrPosition),
            Some(Mover::Horse) if has_blockers => Err(Unsupported::TourOfHorse),
            _ => Ok(()),
        }
    }

    /// The distinct squares, checked.
    pub(crate) fn stops(&self, squares: &[Point]) -> Result<Vec<Point>, Error> {
        self.check_tourist(self.rules().mover)?;
        let first = *squares.first().ok_or(Limit::Stops)?;
        let mut stops = Vec::with_capacity(squares.len().min(MOST_STOPS));
        for &square in squares {
            self.check(first, square)?;
            if !stops.contains(&square) {
                stops.push(square);
            }
            if stops.len() > MOST_STOPS {
                return Err(Limit::Stops.into());
            }
        }
        self.check_tourist(Some(self.mover(first)?))?;
        if self.rules().position.is_some() {
            let area = self.area(first)?;
            let prey = stops.iter().find(|&&stop| (area.landings() - area.free).contains(square(stop)));
            prey.map_or(Ok(()), |&stop| Err(Error::Capture(stop)))?;
        }
        Ok(stops)
    }
}

/// What the longest of the legs that are known adds to any tour. One that keeps off other stops says
/// nothing, since a tour can go by way of those.
fn longest_way(rows: &[Result<Row, Error>], options: TourOptions) -> u64 {
    let legs = rows.iter().flatten().flatten().flatten().filter(|_| options.visits == Visits::Repeated);
    legs.max().map_or(0, |&longest| if options.ending == Ending::Closed { 2 * longest } else { longest })
}
