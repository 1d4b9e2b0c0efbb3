//! Making a move.

use knightmoves_bitboard::{Bitboard, Color, Piece, Role, Square};

use crate::moves::Kind;
use crate::tables::reach;
use crate::{Move, MoveError, Position};

impl Position {
    /// The position after a move.
    ///
    /// # Errors
    ///
    /// [`MoveError::Illegal`] unless the move is legal here.
    #[inline]
    pub fn play(&self, candidate: Move) -> Result<Self, MoveError> {
        if self.is_legal(candidate) { Ok(self.play_unchecked(candidate)) } else { Err(MoveError::Illegal) }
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
        let (from, to, role) = (legal_move.from(), legal_move.to(), legal_move.role());
        let (ends, mut next) = (Bitboard::from(from) | to, *self);
        let setup = &mut next.0;
        let resets_clock = (role == Role::Pawn) | setup.placement.by_color(!us).contains(to);
        setup.turn = !us;
        setup.en_passant = None;
        setup.halfmove_clock = if resets_clock { 0 } else { setup.halfmove_clock.saturating_add(1) };
        setup.fullmove_number = setup.fullmove_number.saturating_add(us as u32);
        setup.castling_rooks -= if role == Role::King { ends | Bitboard::rank(us.back_rank()) } else { ends };
        setup.placement.clear(ends);
        setup.placement.toggle(to.into(), Piece::new(us, role));

        match legal_move.kind() {
            Kind(..6) => {}
            Kind::DOUBLE_STEP => {
                let crossed = Square::from_index_wrapping(to.index() ^ 8);
                if reach(crossed).pawn(us).intersects(self.pieces(!us, Role::Pawn)) {
                    next.0.en_passant =
                        Some(crossed).filter(|&square| !next.en_passant_takers(!us, square).is_empty());
                }
            }
            Kind::EN_PASSANT => setup.placement.clear(Square::from_index_wrapping(to.index() ^ 8)),
            _ => {
                if let Some(role) = legal_move.promotion() {
                    setup.placement.put(to, Piece::new(us, role));
                } else if let Some((side, rook)) =
                    legal_move.castling().and_then(|side| Some((side, self.castling_rook(us, side)?)))
                {
                    // In Chess960 the king may have landed on the rook.
                    setup.placement.clear(Bitboard::from(rook) - to);
                    setup.placement.put(side.targets(us).1, Piece::new(us, Role::Rook));
                }
            }
        }
        next
    }
}
