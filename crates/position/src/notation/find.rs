//! Finding the move that SAN means, without generating moves: look from its target for pieces of its kind,
//! and test only their moves.

use core::hint::select_unpredictable;

use knightmoves_bitboard::{Bitboard, Color, Role, Square};

use super::only;
use super::pattern::{Pattern, PlainPattern};
use crate::moves::Kind;
use crate::tables::{bishop, reach, rook};
use crate::{Move, MoveError, Position, Uci};

/// How far the index of a pawn's square moves in a double step.
const DOUBLE_STEP: usize = 16;

impl Position {
    pub(super) fn find_pattern(&self, pattern: Pattern) -> Result<Move, MoveError> {
        let step = match pattern {
            Pattern::Step(step) => step,
            Pattern::Castling(side) => {
                let moves = self.legal_moves_between(self.king(self.turn()), side.king_target(self.turn()));
                return only(moves.iter().filter(|candidate| candidate.castling() == Some(side)), None);
            }
        };
        if let Some(from) = step.bare_origin() {
            return self.find_move(Uci { from, to: step.to, promotion: step.promotion });
        }
        let plain = step.plain();
        if let (Some((found, _)), None) = (self.play_plain(plain), step.promotion) {
            return Ok(found);
        }
        // What is left is rare: a promotion, en passant, a twin that is pinned, or a mistake.
        let moves = self.legal_moves_between(plain.origins & self.placement().by_role(plain.role), plain.to);
        only(moves.iter().filter(|candidate| candidate.castling().is_none()), step.promotion)
    }

    /// The move and the position after it, if just one piece reaches the target, legally, and neither promotes
    /// nor takes en passant.
    #[inline(always)]
    pub(crate) fn play_plain(
        &self,
        PlainPattern { role, origins, to }: PlainPattern,
    ) -> Option<(Move, Self)> {
        let us = self.turn();
        let movers = self.reaching(role, to) & origins;
        let is_pawn = role == Role::Pawn;
        let promotes = is_pawn & (to.rank() == (!us).back_rank());
        if !movers.bits().is_power_of_two() | promotes {
            return None;
        }
        let from = Square::from_index_wrapping(movers.bits().trailing_zeros() as usize);
        let is_double = is_pawn & (from.index().abs_diff(to.index()) == DOUBLE_STEP);
        let found =
            Move::new(select_unpredictable(is_double, Kind::DOUBLE_STEP, Kind::plain(role)), from, to);
        let may_allow_en_passant = is_double & self.has_pawn_beside(!us, to);
        let next =
            if may_allow_en_passant { self.after(us, found) } else { self.after_landing(us, found, role) };
        next.attackers(!us, next.king(us)).is_empty().then_some((found, next))
    }

    /// The pieces of a kind that could go to a square if their king did not matter, en passant aside.
    ///
    /// The origins of every kind are worked out and one is picked, since a branch on the kind would mispredict.
    #[inline(always)]
    pub(super) fn reaching(&self, role: Role, to: Square) -> Bitboard {
        let us = self.turn();
        let placement = self.placement();
        let reach = reach(to);
        let diagonal = bishop(to, placement.occupied());
        let straight = rook(to, placement.occupied());

        let target = Bitboard::from(to).bits();
        let is_white = us == Color::White;
        let back = select_unpredictable(is_white, u64::BITS - 8, 8);
        let pawn_rank = select_unpredictable(is_white, Bitboard::rank(1), Bitboard::rank(6));
        let one_back = Bitboard::from_bits(target.rotate_left(back));
        let two_back = Bitboard::from_bits(target.rotate_left(2 * back)) & pawn_rank;
        let is_capture = placement.occupied().contains(to);
        let pawns = select_unpredictable(is_capture, reach.pawn(!us), (one_back | two_back) & straight);

        let by_role = [pawns, reach.knight, diagonal, straight, diagonal | straight, reach.king];
        let is_free = !placement.by_color(us).contains(to);
        select_unpredictable(is_free, by_role[role as usize] & self.pieces(us, role), Bitboard::EMPTY)
    }
}
