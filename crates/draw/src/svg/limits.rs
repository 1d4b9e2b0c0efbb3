//! How large an SVG may be, and refusals that come before the search for what it would show.

use knightmoves_search::{Board, Ending, Point, Router};

use crate::{Picture, View};

/// The most squares a side where each may need a shape of its own: blocked squares and heat maps.
const LARGEST_DETAILED_SIDE: u64 = 512;
const LARGEST_SIDE: u64 = 1_000_000;
const MOST_ARROWS: usize = 20_000;

/// The picture would be too large to be of use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a picture is limited to 20000 moves and 10^6 squares a side, and to 512 squares a side for a map \
     or with blocked squares"
)]
#[non_exhaustive]
pub struct TooLarge;

impl Picture<'_> {
    /// Tells whether a heat map of the board can be drawn, before the work of making one.
    ///
    /// # Errors
    ///
    /// As [`Picture::svg`].
    pub fn check_map(board: &Board) -> Result<(), TooLarge> {
        let (files, ranks) = board.size().ok_or(TooLarge)?;
        allow(files.max(ranks) <= LARGEST_DETAILED_SIDE)
    }

    /// Refuses a route whose ends alone make its picture too large. One that passes may still prove so.
    ///
    /// # Errors
    ///
    /// As [`Picture::svg`].
    #[doc(hidden)]
    pub fn check_route(router: &Router, from: Point, to: Point) -> Result<(), TooLarge> {
        Self::check_tour(router, &[from, to], Ending::Open)
    }

    /// Like [`Picture::check_route`], for the stops of a tour.
    ///
    /// # Errors
    ///
    /// As [`Picture::svg`].
    #[doc(hidden)]
    pub fn check_tour(router: &Router, stops: &[Point], ending: Ending) -> Result<(), TooLarge> {
        let board = &router.rules().board;
        // The search has the better message for a square off the board.
        if !stops.iter().all(|&stop| board.contains(stop)) {
            return Ok(());
        }
        allow(View::around(board, stops).longer_side() <= largest_side(board))?;
        allow(!router.must_pass(MOST_ARROWS as u64, stops, ending))
    }

    /// Refuses a route by its length alone.
    ///
    /// # Errors
    ///
    /// As [`Picture::svg`].
    #[doc(hidden)]
    pub fn check_moves(moves: usize) -> Result<(), TooLarge> {
        allow(moves <= MOST_ARROWS)
    }

    pub(super) fn check_size(&self) -> Result<(), TooLarge> {
        let largest = if self.heat.is_some() { LARGEST_DETAILED_SIDE } else { largest_side(&self.board) };
        allow(self.view.longer_side() <= largest)?;
        Self::check_moves(self.moves.len())
    }
}

fn largest_side(board: &Board) -> u64 {
    if board.has_blocked_squares() { LARGEST_DETAILED_SIDE } else { LARGEST_SIDE }
}

fn allow(fits: bool) -> Result<(), TooLarge> {
    if fits { Ok(()) } else { Err(TooLarge) }
}
