//! How large an SVG may be, and refusals that come before the search for what it would show.

use knightmoves_search::{Ending, Router};

use crate::{Kind, Picture};

/// The most squares a side where each may need a shape of its own: blocked squares and heat maps.
const LARGEST_DETAILED_SIDE: u64 = 512;
const LARGEST_TOURED_SIDE: u64 = 1000;
const LARGEST_SIDE: u64 = 1_000_000;
const MOST_MOVES: usize = 20_000;

/// The picture would be too large to be of use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a picture is limited to 20000 moves and 10^6 squares a side, to 512 squares a side for a map \
     or with blocked squares, and to 1000 a side for a tour of the whole board"
)]
#[non_exhaustive]
pub struct TooLarge;

impl Picture<'_> {
    /// Refuses a question whose answer is sure to be too large to draw, before the search for it. One that
    /// passes may still prove so.
    ///
    /// # Errors
    ///
    /// As [`Picture::svg`].
    pub fn check_answer(&self, router: &Router, ending: Ending) -> Result<(), TooLarge> {
        self.check_size()?;
        allow(!router.is_sure_to_exceed(MOST_MOVES as u64, &self.marked, ending))
    }

    pub(super) fn check_size(&self) -> Result<(), TooLarge> {
        let largest_side = match self.kind {
            _ if self.board.has_blocked_squares() => LARGEST_DETAILED_SIDE,
            Kind::Map => self.board.size().map_or(0, |_| LARGEST_DETAILED_SIDE),
            Kind::WholeTour => LARGEST_TOURED_SIDE,
            _ => LARGEST_SIDE,
        };
        allow(self.view.longer_side() <= largest_side)?;
        if self.kind == Kind::WholeTour { Ok(()) } else { check_moves(self.route_moves()) }
    }
}

pub(super) fn check_moves(moves: usize) -> Result<(), TooLarge> {
    allow(moves <= MOST_MOVES)
}

fn allow(fits: bool) -> Result<(), TooLarge> {
    if fits { Ok(()) } else { Err(TooLarge) }
}
