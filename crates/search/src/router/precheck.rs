//! Refusals that the question alone decides, made before any search of the board.

use super::{MAX_LISTED_MOVES, Method};
use crate::{Coverage, Ending, Error, Limit, Point, Router, TourOptions};

/// Pairs of squares are compared, so longer lists are left to the tour's own limit.
const MOST_COMPARED_SQUARES: usize = 1 << 10;

impl Router {
    /// The errors of [`Router::routes`] that need no search. It makes this check itself.
    ///
    /// # Errors
    ///
    /// See [`Router`]; also if there is sure to be a route, and it must pass 10^6 moves.
    pub fn check_route(&self, from: Point, to: Point) -> Result<(), Error> {
        self.check(from, to)?;
        if self.is_sure_to_exceed(MAX_LISTED_MOVES, &[from, to], Ending::Open) {
            return Err(Limit::RouteLength.into());
        }
        Ok(())
    }

    /// The errors of [`Router::tour`] that need no search of the board. It makes this check itself.
    ///
    /// # Errors
    ///
    /// For squares that no tour takes; also if routes join them, and any tour must pass 10^6 moves.
    pub fn check_tour(&self, squares: &[Point], options: TourOptions) -> Result<(), Error> {
        match options.coverage {
            Coverage::Listed => self.checked_stops(squares, options.ending).map(drop),
            Coverage::Whole => self.check_whole_tour(squares),
        }
    }

    pub(crate) fn checked_stops(&self, squares: &[Point], ending: Ending) -> Result<Vec<Point>, Error> {
        let stops = self.stops(squares)?;
        if self.is_sure_to_exceed(MAX_LISTED_MOVES, &stops, ending) {
            return Err(Limit::RouteLength.into());
        }
        Ok(stops)
    }

    /// Whether routes join these squares, and one that lands on them all takes more than so many moves.
    /// It is `false` wherever only a search could tell.
    #[inline]
    pub fn is_sure_to_exceed(&self, moves: u64, squares: &[Point], ending: Ending) -> bool {
        if squares.len() > MOST_COMPARED_SQUARES {
            return false;
        }
        // A closed route covers the way between its farthest squares twice.
        let one_way = if ending == Ending::Closed { moves / 2 } else { moves };
        let all_free = || squares.iter().all(|&square| self.rules().board.is_free(square));
        match &self.method {
            Method::Table | Method::Word(_) => false,
            Method::Formula(formula) => {
                all_free() && pairs(squares).any(|(from, to)| formula.distance(from, to) > one_way)
            }
            Method::Tiles(tiled) => {
                let Some(stride) = tiled.movement.stride() else { return false };
                all_free()
                    && pairs(squares).any(|(from, to)| stride.least_moves(from, to) > one_way)
                    && tiled.joins(squares) == Some(true)
            }
        }
    }
}

fn pairs(squares: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    let with_earlier = |(index, &to)| squares[..index].iter().map(move |&from| (from, to));
    squares.iter().enumerate().flat_map(with_earlier)
}
