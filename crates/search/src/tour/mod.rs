//! The Traveling Knight Problem: the shortest route that lands on each of some squares.
//!
//! Searches give the distance between each two stops ([`legs`]). Their order is then a travelling
//! salesman problem: [`improve`] finds short tours, and [`prove`] shows that none is shorter.

mod cuts;
mod detour;
mod graph;
mod improve;
mod legs;
mod limit;
mod prove;
mod simplex;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use knightmoves_bitboard::Mover;

use self::graph::Graph;
use self::legs::Legs;
use self::prove::Verdict;
use crate::router::MAX_LISTED_MOVES;
use crate::{Error, Limit, Point, Router, Unsupported};

/// Every square of a chessboard. Nodes are bytes, and sets of them are `u128`s.
const MOST_STOPS: usize = 64;
/// Extra time for the distances between the stops, without which there is no tour to return.
const GRACE: Duration = Duration::from_secs(1);

/// Where a tour ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// On its first square.
    #[default]
    Closed,
    /// On any of its squares. Starting counts as the first square's landing.
    Open,
}

/// How often a tour may land on each of its squares. Other squares are free to use again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Visits {
    /// Exactly once.
    #[default]
    Once,
    /// At least once.
    Repeated,
}

/// Which tour is wanted. The default is closed, lands on each square once, and has no time limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub struct TourOptions {
    /// Where it ends.
    pub ending: Ending,
    /// How often it may land on each square.
    pub visits: Visits,
    /// When to settle for the best so far. Finding the distances between the squares may run a little over.
    pub time_limit: Option<Duration>,
}

impl TourOptions {
    /// Sets [`TourOptions::ending`].
    pub const fn with_ending(self, ending: Ending) -> Self {
        Self { ending, ..self }
    }

    /// Sets [`TourOptions::visits`].
    pub const fn with_visits(self, visits: Visits) -> Self {
        Self { visits, ..self }
    }

    /// Sets [`TourOptions::time_limit`].
    pub const fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit: Some(time_limit), ..self }
    }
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
    /// A shortest route that starts on the first square and lands on each of the others.
    ///
    /// A square listed twice counts once, and one square alone is 0 moves. A blocked square other
    /// than the first means that there is no tour. Searches of a large board run on rayon's threads.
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
    /// See [`Router`]; also for no squares or more than 64, a pawn, a position, or a tour of more
    /// than 10^6 moves.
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
        let deadline = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let stops = self.stops(squares)?;
        if !stops.iter().all(|&stop| self.rules().board.is_free(stop)) {
            return Ok(Tour { route: None, lower_bound: None });
        }
        limit::check(self, &stops, options)?;
        let legs = Legs::new(self, &stops, options.visits)?;
        let mut goes_on = |progress: TourProgress, grace: Duration| {
            let is_late = deadline
                .is_some_and(|deadline| Instant::now().checked_duration_since(deadline) >= Some(grace));
            watch(progress).is_continue() && !is_late && progress.lower_bound <= MAX_LISTED_MOVES
        };
        let mut distances: Vec<Vec<Option<u64>>> = Vec::new();
        while distances.len() < stops.len() {
            let longest = distances.iter().flatten().flatten().copied().max().unwrap_or(0);
            let lower_bound = longest.max(stops.len() as u64 - 1);
            if !distances.is_empty() && !goes_on(TourProgress { lower_bound, best: None }, GRACE) {
                return Ok(Tour { route: None, lower_bound: Some(lower_bound) });
            }
            distances.extend(legs.distances(distances.len())?);
        }
        let graph = Graph::new(&distances, options.ending);
        let Verdict { best, lower_bound } =
            prove::solve(&graph, &mut |progress| goes_on(progress, Duration::ZERO));
        if lower_bound.is_some_and(|moves| moves > MAX_LISTED_MOVES) {
            return Err(Limit::RouteLength.into());
        }
        let route = match best {
            Some((_, moves)) if moves > MAX_LISTED_MOVES => return Err(Limit::RouteLength.into()),
            Some((cycle, moves)) => Some(legs.route(&graph.order(&cycle), moves)?),
            None => None,
        };
        Ok(Tour { route, lower_bound })
    }

    /// The distinct squares, checked.
    fn stops(&self, squares: &[Point]) -> Result<Vec<Point>, Error> {
        if self.rules().position.is_some() || matches!(self.rules().mover, Some(Mover::Pawn(_))) {
            return Err(Unsupported::TourOfPawnOrPosition.into());
        }
        let first = *squares.first().ok_or(Limit::Stops)?;
        let mut stops = Vec::new();
        for &square in squares {
            self.check(first, square)?;
            if !stops.contains(&square) {
                stops.push(square);
            }
            if stops.len() > MOST_STOPS {
                return Err(Limit::Stops.into());
            }
        }
        Ok(stops)
    }
}
