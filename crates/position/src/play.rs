//! Making a move.

use core::hint::select_unpredictable;

use knightmoves_bitboard::{Bitboard, Color, Piece, Role, Square};

use crate::generate::en_passant_partner;
use crate::moves::Kind;
use crate::tables::reach;
use crate::{Move, MoveError, Position, Setup};

impl Position {
    /// The position after a move.
    ///
    /// # Errors
    ///
    /// [`MoveError::Illegal`] unless the move is legal here, or is [`Move::NULL`] with no check.
    #[inline]
    pub fn play(&self, candidate: Move) -> Result<Self, MoveError> {
        let may_pass = || candidate == Move::NULL && !self.is_check();
        if self.is_legal(candidate) || may_pass() {
            Ok(self.play_unchecked(candidate))
        } else {
            Err(MoveError::Illegal)
        }
    }

    /// The position after a move that is known to be legal here, such as one from
    /// [`Position::legal_moves`].
    ///
    /// Any other move gives a meaningless position, whose methods may panic. Memory stays safe.
    ///
    /// ```
    /// use knightmoves_position::Position;
    ///
    /// let start = Position::default();
    /// let replies = start.legal_moves().into_iter().map(|first| start.play_unchecked(first).count_legal_moves());
    /// assert_eq!(replies.sum::<usize>(), 400);
    /// ```
    #[must_use]
    #[inline]
    pub fn play_unchecked(&self, legal_move: Move) -> Self {
        self.after(self.turn(), legal_move)
    }

    /// `us` is the side to move.
    #[inline(always)]
    pub(crate) fn after(&self, us: Color, legal_move: Move) -> Self {
        match legal_move.kind() {
            kind if kind.is_plain() => self.after_landing(us, legal_move, legal_move.role()),
            Kind::DOUBLE_STEP if !self.has_pawn_beside(!us, legal_move.to()) => {
                self.after_landing(us, legal_move, Role::Pawn)
            }
            _ => self.after_special_out_of_line(us, legal_move),
        }
    }

    #[inline(always)]
    fn has_pawn_beside(&self, side: Color, square: Square) -> bool {
        (reach(square).king & Bitboard::rank(square.rank())).intersects(self.pieces(side, Role::Pawn))
    }

    /// What all moves have in common: a piece leaves, and a piece of this role lands.
    #[inline(always)]
    fn after_landing(&self, us: Color, legal_move: Move, role: Role) -> Self {
        let from = legal_move.from();
        let to = legal_move.to();
        let mut placement = self.0.placement;
        let resets_clock =
            placement.by_role(Role::Pawn).contains(from) | (placement.occupied() - from).contains(to);
        let home = select_unpredictable(role == Role::King, Bitboard::rank(us.back_rank()), Bitboard::EMPTY);
        placement.clear(from);
        placement.put(to, Piece::new(us, role));
        Self(Setup {
            placement,
            turn: !us,
            castling_rooks: self.0.castling_rooks - (home | from | to),
            en_passant: None,
            halfmove_clock: select_unpredictable(resets_clock, 0, self.0.halfmove_clock.saturating_add(1)),
            fullmove_number: self.0.fullmove_number.saturating_add(us as u32),
            variant: self.0.variant,
        })
    }

    #[inline(never)]
    fn after_special_out_of_line(&self, us: Color, legal_move: Move) -> Self {
        if legal_move != Move::NULL {
            return self.after_special(us, legal_move);
        }
        Self(Setup {
            turn: !us,
            en_passant: None,
            halfmove_clock: self.0.halfmove_clock.saturating_add(1),
            fullmove_number: self.0.fullmove_number.saturating_add(us as u32),
            ..self.0
        })
    }

    #[inline(always)]
    pub(crate) fn after_special(&self, us: Color, legal_move: Move) -> Self {
        let mut next =
            self.after_landing(us, legal_move, legal_move.promotion().unwrap_or(legal_move.role()));
        let behind = en_passant_partner(legal_move.to());
        if legal_move.is_en_passant() {
            next.0.placement.clear(behind);
        } else if legal_move.kind() == Kind::DOUBLE_STEP && !next.en_passant_takers(!us, behind).is_empty() {
            next.0.en_passant = Some(behind);
        } else if let Some(side) = legal_move.castling() {
            // In Chess960 the king may have landed on the rook, which is no capture.
            next.0.placement.clear(Bitboard::from_iter(self.castling_rook(us, side)) - legal_move.to());
            next.0.placement.put(side.rook_target(us), Piece::new(us, Role::Rook));
            next.0.halfmove_clock = self.0.halfmove_clock.saturating_add(1);
        }
        next
    }
}
