//! Finding the move that SAN means, without generating moves: look from its target for pieces of its kind,
//! and test only their moves. The magic tables stay out of it, for real games would miss the cache in them.

use core::hint::select_unpredictable;

use knightmoves_bitboard::{Bitboard, Role, Square};

use super::only;
use super::pattern::{Pattern, PlainPattern};
#[cfg(feature = "std")]
use crate::generate::en_passant_partner;
use crate::moves::Kind;
use crate::tables::{between, origins, reach};
use crate::{CastlingSide, Move, MoveError, Position, Uci};

/// How far the index of a pawn's square moves in a double step.
const DOUBLE_STEP: usize = 16;

impl Position {
    pub(super) fn find_pattern(&self, pattern: Pattern) -> Result<Move, MoveError> {
        let step = match pattern {
            Pattern::Step(step) => step,
            Pattern::Castling(side) => return self.find_castling(side).ok_or(MoveError::Illegal),
        };
        if let Some(from) = step.bare_origin() {
            return self.find_move(Uci { from, to: step.to, promotion: step.promotion });
        }
        let plain = step.plain();
        if let (Some(found), None) = (self.find_plain(plain), step.promotion) {
            return Ok(found);
        }
        // What is left is rare: a promotion, en passant, a twin that is pinned, or a mistake.
        let moves = self.legal_moves_between(plain.origins & self.placement().by_role(plain.role), plain.to);
        only(moves.iter().filter(|candidate| candidate.castling().is_none()), step.promotion)
    }

    /// The move, if just one piece reaches the target, legally, and neither promotes nor takes en passant.
    #[inline(always)]
    pub(crate) fn find_plain(&self, PlainPattern { role, origins, to }: PlainPattern) -> Option<Move> {
        let movers = self.reaching(role, origins, to);
        let is_pawn = role == Role::Pawn;
        let promotes = is_pawn & (to.rank() == (!self.turn()).back_rank());
        if !movers.bits().is_power_of_two() | promotes {
            return None;
        }
        let from = Square::from_index_wrapping(movers.bits().trailing_zeros() as usize);
        let is_double = is_pawn & (from.index().abs_diff(to.index()) == DOUBLE_STEP);
        let kind = select_unpredictable(is_double, Kind::DOUBLE_STEP, Kind::plain(role));
        let king = select_unpredictable(role == Role::King, to, self.king(self.turn()));
        self.is_safe(king, (self.placement().occupied() - from) | to, to.into())
            .then_some(Move::new(kind, from, to))
    }

    pub(crate) fn find_castling(&self, side: CastlingSide) -> Option<Move> {
        let us = self.turn();
        let king = self.king(us);
        let rook = self.castling_rook(us, side)?;
        let others = self.placement().occupied() - king - rook;
        let mut crossed = (between(king, side.king_target(us)) | king | side.king_target(us)).iter();
        let is_legal = !self.castling_path(side, rook).intersects(others)
            && crossed.all(|square| self.is_safe(square, others, Bitboard::EMPTY));
        is_legal.then(|| Move::new(Kind::CASTLING, king, side.king_target(us)))
    }

    /// The squares that the king and the rook cross or land on.
    pub(super) fn castling_path(&self, side: CastlingSide, rook: Square) -> Bitboard {
        let king_to = side.king_target(self.turn());
        let rook_to = side.rook_target(self.turn());
        between(self.king(self.turn()), king_to) | king_to | between(rook, rook_to) | rook_to
    }

    /// Plays a move that [`Position::find_plain`] gave, in place and with no branch on its kind.
    #[cfg(feature = "std")]
    #[inline(always)]
    pub(crate) fn play_plain(&mut self, role: Role, found: Move) {
        let us = self.turn();
        *self = self.after_landing(us, found, role);
        if (found.kind() == Kind::DOUBLE_STEP) & self.has_pawn_beside(!us, found.to()) {
            let crossed = en_passant_partner(found.to());
            self.0.en_passant = (!self.en_passant_takers(!us, crossed).is_empty()).then_some(crossed);
        }
    }

    /// The pieces of a kind, among some, that could go to a square if their king did not matter. En passant is
    /// left out.
    #[inline(always)]
    pub(super) fn reaching(&self, role: Role, among: Bitboard, to: Square) -> Bitboard {
        let us = self.turn();
        let occupied = self.placement().occupied();
        let is_free = !self.placement().by_color(us).contains(to);
        let pieces = select_unpredictable(is_free, self.pieces(us, role) & among, Bitboard::EMPTY);
        unblocked(pieces & origins(us, role, to, occupied.contains(to)), to, occupied)
    }

    /// Whether our king could stand on a square, if these were occupied and those taken.
    #[inline(always)]
    fn is_safe(&self, king: Square, occupied: Bitboard, taken: Bitboard) -> bool {
        let us = self.turn();
        let placement = self.placement();
        let reach = reach(king);
        let queens = placement.by_role(Role::Queen);
        let in_line = reach.pawn(us) & placement.by_role(Role::Pawn)
            | reach.knight & placement.by_role(Role::Knight)
            | reach.king & placement.by_role(Role::King)
            | reach.diagonals & (placement.by_role(Role::Bishop) | queens)
            | reach.straights & (placement.by_role(Role::Rook) | queens);
        let enemies = placement.by_color(!us) - taken;
        unblocked(in_line & enemies, king, occupied).is_empty()
    }
}

/// The pieces with nothing between them and a square. There are seldom more than two, so two are tested
/// whether or not they exist: a loop would mispredict.
#[inline(always)]
fn unblocked(pieces: Bitboard, square: Square, occupied: Bitboard) -> Bitboard {
    let mut rest = pieces.bits();
    let mut free = 0;
    loop {
        for _ in 0..2 {
            let piece = rest & rest.wrapping_neg();
            let from = Square::from_index_wrapping(rest.trailing_zeros() as usize);
            free |= select_unpredictable(between(square, from).intersects(occupied), 0, piece);
            rest ^= piece;
        }
        if rest == 0 {
            return Bitboard::from_bits(free);
        }
    }
}
