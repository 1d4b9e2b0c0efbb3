//! The methods that answer, the choice among them, and what front ends need to know of it.

use std::sync::{Arc, OnceLock};

use knightmoves_bitboard::{Bitboard, Mover};

use crate::formula::{self, Formula};
use crate::tiles::Tiled;
use crate::{Error, Router, Rules, Unsupported};

#[derive(Clone, Debug)]
pub(crate) enum Method {
    /// The knight on the empty 8x8 board.
    Table,
    /// A search on one word, with the map of each square that has been a source.
    Word(Box<[OnceLock<[Option<u8>; 64]>; 64]>),
    /// A king or knight on a larger board with nothing in the way.
    Formula(Formula),
    /// Any other leaper or larger board.
    Tiles(Arc<Tiled>),
}

impl Method {
    /// The one place that chooses.
    pub(super) fn choose(rules: &Rules) -> Result<Self, Error> {
        let board = &rules.board;
        let mover = rules.mover.unwrap_or(Mover::Knight);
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
        let jumps = formula::jumps(mover).ok_or(Unsupported::PieceOnLargeBoard)?;
        Ok(Self::Tiles(Arc::new(Tiled::new(board.walls()?, mover, jumps))))
    }
}

impl Router {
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
}

/// Whether a tour's stops could cut this empty board in two, so that its legs take searches, and those
/// could be large enough for threads.
fn is_long_strip((files, ranks): (u64, u64)) -> bool {
    const MOST_STOPS: u64 = 64;
    const MOST_SQUARES_FOR_ONE_THREAD: u64 = 1 << 14;
    files.min(ranks) <= MOST_STOPS && files.saturating_mul(ranks) > MOST_SQUARES_FOR_ONE_THREAD
}
