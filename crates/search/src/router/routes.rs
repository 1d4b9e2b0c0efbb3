//! Listing and counting routes, whichever method finds the distances.

use std::iter::FusedIterator;
use std::sync::Arc;

use either::Either;

use super::{MAX_LISTED_MOVES, Method, square};
use crate::area::Corridor;
use crate::descent::{self, Descent, Slope};
use crate::formula::FormulaSlope;
use crate::tiles::TiledSlope;
use crate::{Error, Limit, Point, RouteCount, Router};

/// Counting takes time cubic in the length, and a formula's board puts no other bound on that.
const MAX_COUNTED_MOVES: u64 = 5000;

impl Router {
    /// The first of [`Router::routes`]; `None` if there is none.
    ///
    /// # Errors
    ///
    /// As [`Router::routes`].
    pub fn route(&self, from: Point, to: Point) -> Result<Option<Vec<Point>>, Error> {
        let Method::Tiles(tiled) = &self.method else {
            let Routes(descent) = self.routes(from, to)?;
            return Ok(descent.into_next());
        };
        self.check_route(from, to)?;
        let mut route = vec![from];
        Ok(self.watched(|watch| tiled.walk(from, to, &[], &mut route, watch))?.then_some(route))
    }

    /// Every shortest route, with both its ends, in ascending order of its points.
    ///
    /// # Errors
    ///
    /// See [`Router`]; also if the routes are longer than 10^6 moves.
    pub fn routes(&self, from: Point, to: Point) -> Result<Routes, Error> {
        self.check_route(from, to)?;
        let slope = self.slope(from, to)?;
        if slope.as_ref().is_some_and(|slope| slope.moves() > MAX_LISTED_MOVES) {
            return Err(Limit::RouteLength.into());
        }
        Ok(Routes(Descent::reserved(slope)?))
    }

    /// The number of shortest routes: 0 if there is none, and 1 from a square to itself.
    ///
    /// # Errors
    ///
    /// See [`Router`]; also past 5000 moves where a formula gives the distance.
    pub fn count_routes(&self, from: Point, to: Point) -> Result<RouteCount, Error> {
        match self.slope(from, to)? {
            None => Ok(RouteCount::default()),
            Some(AnySlope::Word(slope)) => Ok(RouteCount::of(descent::count(&slope))),
            Some(AnySlope::Formula(slope)) if slope.moves() > MAX_COUNTED_MOVES => {
                Err(Limit::CountedLength.into())
            }
            Some(AnySlope::Formula(slope)) => self.watched(|watch| RouteCount::down(&slope, watch)),
            Some(AnySlope::Tiles(slope)) => self.watched(|watch| slope.count(watch)),
        }
    }

    fn slope(&self, from: Point, to: Point) -> Result<Option<AnySlope>, Error> {
        self.check(from, to)?;
        Ok(match &self.method {
            Method::Table | Method::Word(_) => {
                self.area(from)?.corridor(square(from), square(to)).map(AnySlope::Word)
            }
            &Method::Formula(formula) => Some(AnySlope::Formula(FormulaSlope { formula, from, to })),
            Method::Tiles(tiled) => {
                self.watched(|watch| tiled.slope(from, to, &[], watch))?.map(Arc::new).map(AnySlope::Tiles)
            }
        })
    }
}

#[derive(Clone, Debug)]
enum AnySlope {
    Word(Corridor),
    Formula(FormulaSlope),
    /// Shared by clones, since it can be as large as the board.
    Tiles(Arc<TiledSlope>),
}

impl Slope for AnySlope {
    type Place = Point;

    fn top(&self) -> (Point, u64) {
        match self {
            Self::Word(slope) => {
                let (start, moves) = slope.top();
                (start.into(), moves)
            }
            Self::Formula(slope) => slope.top(),
            Self::Tiles(slope) => slope.top(),
        }
    }

    fn downhill(&self, at: Point, left: u64) -> impl Iterator<Item = Point> {
        match self {
            Self::Word(slope) => Either::Left(slope.downhill(square(at), left).map(Point::from)),
            Self::Formula(slope) => Either::Right(Either::Left(slope.downhill(at, left))),
            Self::Tiles(slope) => Either::Right(Either::Right(slope.downhill(at, left))),
        }
    }
}

/// Every shortest route between two squares, found one at a time; see [`Router::routes`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Routes(Descent<AnySlope>);

impl Routes {
    /// Lends the next route. It allocates nothing, where `next` makes a copy that can run out of memory.
    pub fn next_route(&mut self) -> Option<&[Point]> {
        self.0.advance()
    }
}

impl Iterator for Routes {
    type Item = Vec<Point>;

    fn next(&mut self) -> Option<Vec<Point>> {
        self.0.next()
    }
}

impl FusedIterator for Routes {}
