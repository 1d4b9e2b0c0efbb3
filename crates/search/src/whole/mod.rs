//! Tours that land on every free square.
//!
//! A knight's tour of an empty rectangle is built, in time linear in its area. A small core round the start
//! gets a tour by search ([`path`]). Blocks are then added outwards, each spliced into the tour so far
//! ([`plan`], [`links`]). There are finitely many cores and blocks, and the tests search them all, so the
//! construction cannot fail.

mod links;
mod path;
mod plan;

use knightmoves_bitboard::Mover;

use self::plan::Plan;
use crate::router::MAX_LISTED_MOVES;
use crate::tour::MOST_STOPS;
use crate::{Coverage, Ending, Error, Limit, Point, Router, Tour, TourOptions, Visits};

/// The one square that a tour of the whole board is given.
pub(crate) fn only_start(squares: &[Point]) -> Result<Point, Limit> {
    if let [start] = *squares { Ok(start) } else { Err(Limit::WholeBoardStart) }
}

impl Router {
    /// A shortest tour from `start` that lands on every free square: the knight's tour. It is short for
    /// [`Router::tour`] with [`Coverage::Whole`].
    ///
    /// For a knight on an empty rectangle it is built at once, or proved not to exist. Any other piece or
    /// board is searched. In a position, the free squares are the empty ones that the piece may land on.
    ///
    /// ```
    /// use knightmoves_search::{Board, Ending, Point, Router, Rules, TourOptions};
    ///
    /// let router = Router::new(Rules::new(Board::new(99, 99)?))?;
    /// let closed = TourOptions::default();
    /// assert_eq!(router.whole_tour(Point::new(0, 0), closed)?.moves(), None);
    /// assert_eq!(router.whole_tour(Point::new(0, 0), closed.with_ending(Ending::Open))?.moves(), Some(9800));
    /// # Ok::<(), knightmoves_search::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Router::tour`]; also past 10^6 squares for that knight, and otherwise past 64 free squares.
    pub fn whole_tour(&self, start: Point, options: TourOptions) -> Result<Tour, Error> {
        self.tour(&[start], options.with_coverage(Coverage::Whole))
    }

    /// The tour of the whole board, if it needs no search.
    pub(crate) fn built_tour(&self, start: Point, options: TourOptions) -> Result<Option<Tour>, Error> {
        let Some(size) = self.knights_rectangle(start)? else { return Ok(None) };
        let route = build(size, start, options.ending)?;
        // No tour is shorter than one that lands on each square once.
        Ok((route.is_some() || options.visits == Visits::Once).then_some(Tour::proved(route)))
    }

    pub(crate) fn check_whole_tour(&self, squares: &[Point]) -> Result<(), Error> {
        let start = only_start(squares)?;
        if self.knights_rectangle(start)?.is_none() {
            self.stops(&self.few_free_squares(start)?)?;
        }
        Ok(())
    }

    /// The size of the board, if tours of it are built.
    fn knights_rectangle(&self, start: Point) -> Result<Option<(i64, i64)>, Error> {
        let is_knight = matches!(self.mover(start)?, Mover::Knight | Mover::Horse);
        let rules = self.rules();
        if !is_knight || rules.position.is_some() || rules.board.has_blocked_squares() {
            return Ok(None);
        }
        let size =
            rules.board.size().filter(|&(files, ranks)| files.saturating_mul(ranks) <= MAX_LISTED_MOVES);
        let (files, ranks) = size.ok_or(Limit::WholeBoard)?;
        Ok(Some((files as i64, ranks as i64)))
    }

    /// The start, and then every free square.
    pub(crate) fn few_free_squares(&self, start: Point) -> Result<Vec<Point>, Error> {
        let board = &self.rules().board;
        let mut squares = vec![start];
        if board.free_squares().is_some() {
            squares.extend(self.touring_area(start)?.landings().iter().map(Point::from));
            return Ok(squares);
        }
        board.searchable_size().map_err(|_| Limit::WholeBoard)?;
        let walls = board.walls()?;
        let free = walls.tiles.iter().enumerate().flat_map(|(tile, &blocked)| walls.points(tile, !blocked));
        squares.extend(free.filter(|&square| square != start).take(MOST_STOPS));
        if squares.len() > MOST_STOPS { Err(Limit::WholeBoard.into()) } else { Ok(squares) }
    }
}

/// `None` if there is no such tour.
fn build((files, ranks): (i64, i64), start: Point, ending: Ending) -> Result<Option<Vec<Point>>, Error> {
    if files * ranks == 1 {
        return Ok(Some(vec![start]));
    }
    // The plan lays the board on its longer side.
    let is_upright = files < ranks;
    let turned = |point: Point| if is_upright { Point::new(point.rank, point.file) } else { point };
    let Some(plan) = Plan::new((files.max(ranks), files.min(ranks)), turned(start), ending) else {
        return Ok(None);
    };
    let Some(links) = plan.links()? else { return Ok(None) };
    let moves = files * ranks - i64::from(ending == Ending::Open);
    links.walk(turned(start), moves as usize, turned).map(Some)
}
