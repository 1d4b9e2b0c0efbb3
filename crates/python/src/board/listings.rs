//! The fast path of `push`. A search pushes the moves of `legal_moves` in their order, so the next of those
//! is known to be legal, and need not be found again.

use knightmoves_position::{Move, MoveList, Position, Uci};

/// A search is seldom deeper. If it is, its first plies only lose their listings.
const PLIES: usize = 16;

#[derive(Debug, Default)]
struct Listing {
    position: Position,
    moves: MoveList,
    pushed: usize,
}

/// The moves that were last listed at each ply.
#[derive(Debug, Default)]
pub struct Listings([Option<Box<Listing>>; PLIES]);

impl Listings {
    pub fn list(&mut self, ply: usize, position: &Position) -> &MoveList {
        let listing = self.0[ply % PLIES].get_or_insert_default();
        listing.position = *position;
        listing.pushed = 0;
        position.legal_moves_into(&mut listing.moves);
        &listing.moves
    }

    /// The next move of this position's listing, if that is the one meant.
    #[inline]
    pub fn take(&mut self, ply: usize, position: &Position, uci: Uci) -> Option<Move> {
        let listing = self.0[ply % PLIES].as_mut()?;
        let next = *listing.moves.get(listing.pushed)?;
        listing.pushed += 1;
        (position.uci(next) == uci && listing.position == *position).then_some(next)
    }
}
