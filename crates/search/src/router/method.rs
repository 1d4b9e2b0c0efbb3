//! The methods that answer, the choice among them, and what front ends need to know of it.

use std::sync::{Arc, OnceLock};

use knightmoves_bitboard::{Bitboard, Mover};

use crate::formula::Formula;
use crate::movement::Movement;
use crate::tiles::Tiled;
use crate::{Error, Router, Rules, Unsupported};

/// So many squares are flooded in less time than it takes to share the work, or to think of better.
pub(crate) const SMALL_AREA: u64 = 1 << 14;

#[derive(Clone, Debug)]
pub(crate) enum Method {
    /// The knight on the empty 8x8 board.
    Table,
    /// A search on one word, with the map of each square that has been a source.
    Word(Box<[OnceLock<[Option<u8>; 64]>; 64]>),
    /// A king or knight on a larger board with nothing in the way.
    Formula(Formula),
    /// Any other larger board.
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
        tiles(rules).map(Self::Tiles)
    }
}

fn tiles(rules: &Rules) -> Result<Arc<Tiled>, Error> {
    let movement =
        Movement::of(rules.mover.unwrap_or(Mover::Knight)).ok_or(Unsupported::PieceOnLargeBoard)?;
    Ok(Arc::new(Tiled::new(rules.board.walls()?, movement)))
}

impl Router {
    /// The search on tiles, also where the formula would do for single squares.
    pub(super) fn tiled(&self) -> Result<Arc<Tiled>, Error> {
        match &self.method {
            Method::Tiles(tiled) => Ok(Arc::clone(tiled)),
            _ => tiles(&self.rules),
        }
    }

    /// Whether a distance costs nanoseconds, so that it may be tabulated and is not worth a thread.
    pub const fn answers_at_once(&self) -> bool {
        !self.shares_searches()
    }

    /// Whether [`Router::distances`] beats a loop over [`Router::distance`].
    pub const fn shares_searches(&self) -> bool {
        matches!(self.method, Method::Tiles(_))
            && !matches!(&self.shortcut, Some(shortcut) if shortcut.is_complete())
    }

    /// Whether [`Router::distances`] or [`Router::tour`] may run on rayon's pool.
    pub fn uses_threads(&self) -> bool {
        match self.method {
            Method::Table | Method::Word(_) => false,
            Method::Formula(_) => {
                self.rules.board.size().is_none_or(|(files, ranks)| files.saturating_mul(ranks) > SMALL_AREA)
            }
            Method::Tiles(_) => true,
        }
    }
}
