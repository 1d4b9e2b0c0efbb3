//! Questions that start or end on any of several squares.

use super::{Method, square};
use crate::map::Values;
use crate::{DistanceMap, Error, Point, Router, Unsupported, memory};

/// Up to so many pairs, trying each costs less than a flood.
const MOST_TRIED_PAIRS: usize = 1 << 16;

impl Router {
    /// The square of `from` and the square of `to` that the fewest moves join; `None` if no route joins any.
    /// Among equals it is the least of `from`, and then of `to`.
    ///
    /// ```
    /// use knightmoves_search::{Board, Mover, Router, Rules};
    ///
    /// let board = Board::from_grid("S#E\n..#\nE.S")?;
    /// let [starts, exits] = [board.marked('S')?, board.marked('E')?];
    /// let router = Router::new(Rules::new(board).with_mover(Mover::Rook))?;
    /// assert_eq!(router.nearest(&starts, &exits)?, Some(("c1".parse()?, "a1".parse()?)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`Router`]; also for more than 2^16 pairs on a board of more than 2^30 squares.
    pub fn nearest(&self, from: &[Point], to: &[Point]) -> Result<Option<(Point, Point)>, Error> {
        from.iter().try_for_each(|&start| self.check(start, start))?;
        to.iter().try_for_each(|&end| self.rules.board.check(end))?;
        let pairs = from.len().saturating_mul(to.len());
        if pairs <= 1 || self.answers_at_once() && pairs <= MOST_TRIED_PAIRS || self.fits_a_word() {
            let mut best = None;
            for &start in from {
                for &end in to {
                    let found = self.distance(start, end)?.map(|moves| (moves, start, end));
                    best = best.into_iter().chain(found).min();
                }
            }
            return Ok(best.map(|(_, start, end)| (start, end)));
        }
        let free = memory::collect(to.iter().copied().filter(|&end| self.rules.board.is_free(end)))?;
        self.watched(|watch| self.tiled()?.nearest(from, &free, watch))
    }

    /// The squares that an answer names: those of [`Router::nearest`], or with no route the first of each.
    ///
    /// # Errors
    ///
    /// As [`Router::nearest`].
    ///
    /// # Panics
    ///
    /// If a set is empty.
    pub fn nearest_or_first(&self, from: &[Point], to: &[Point]) -> Result<(Point, Point), Error> {
        let nearest = if from.len() > 1 || to.len() > 1 { self.nearest(from, to)? } else { None };
        Ok(nearest.unwrap_or((from[0], to[0])))
    }

    /// The distance to every square from the nearest of several. In a position, each has its own piece.
    ///
    /// ```
    /// use knightmoves_search::{Board, Point, Router, Rules};
    ///
    /// let corners = [Point::new(0, 0), Point::new(2, 2)];
    /// let map = Router::new(Rules::new(Board::new(3, 3)?))?.distance_map_from_any(&corners)?;
    /// assert_eq!(Vec::from_iter(map.rows().next().unwrap()), [Some(2), Some(1), Some(0)]);
    /// # Ok::<(), knightmoves_search::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Router::distance_map`]; also for no squares.
    pub fn distance_map_from_any(&self, from: &[Point]) -> Result<DistanceMap, Error> {
        if from.is_empty() {
            return Err(Unsupported::MapFromNowhere.into());
        }
        from.iter().try_for_each(|&start| self.check(start, start))?;
        self.rules.board.size().ok_or(Unsupported::MapOfInfiniteBoard)?;
        let size = self.rules.board.searchable_size()?;
        let values = match (&self.method, from) {
            (Method::Table | Method::Word(_), _) => Values::Searched(self.small_map(from, size)?),
            (&Method::Formula(formula), [_]) => Values::Formula(formula),
            _ => Values::Searched(self.watched(|watch| self.tiled()?.map(from, watch))?),
        };
        Ok(DistanceMap { size, starts: memory::copy(from)?, values })
    }

    pub(crate) fn fits_a_word(&self) -> bool {
        matches!(self.method, Method::Table | Method::Word(_))
    }

    fn small_map(&self, from: &[Point], (files, ranks): (u64, u64)) -> Result<Vec<u32>, Error> {
        let mut nearest = [None; 64];
        for &start in from {
            for (least, moves) in nearest.iter_mut().zip(self.area(start)?.distance_map(square(start))) {
                *least = least.iter().copied().chain(moves).min();
            }
        }
        let squares = nearest.chunks(8).take(ranks as usize).flat_map(|rank| &rank[..files as usize]);
        Ok(squares.map(|moves| moves.map_or(0, |moves| u32::from(moves) + 1)).collect())
    }
}
