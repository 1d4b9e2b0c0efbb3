//! What a move would do, asked before it is played.

use knightmoves_bitboard::Role;

use crate::{Move, Position};

impl Position {
    /// Whether a legal move takes a piece, en passant included. Castling and [`Move::NULL`] take none.
    ///
    /// ```
    /// let position: knightmoves_position::Position = "4k3/8/8/3pP3/8/8/8/4K3 w - d6".parse()?;
    /// assert!(position.is_capture(position.parse_uci("e5d6")?));
    /// assert!(!position.is_capture(position.parse_uci("e5e6")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_capture(&self, legal_move: Move) -> bool {
        let lands_on_enemy = self.placement().by_color(!self.turn()).contains(legal_move.to());
        legal_move != Move::NULL && (lands_on_enemy || legal_move.is_en_passant())
    }

    /// Whether a legal move resets the halfmove clock, as captures and pawn moves do. [`Move::NULL`] does not.
    ///
    /// ```
    /// let start = knightmoves_position::Position::default();
    /// assert!(start.is_zeroing(start.parse_san("e4")?));
    /// assert!(!start.is_zeroing(start.parse_san("Nf3")?));
    /// # Ok::<(), knightmoves_position::MoveError>(())
    /// ```
    #[inline]
    pub fn is_zeroing(&self, legal_move: Move) -> bool {
        legal_move != Move::NULL && legal_move.role() == Role::Pawn || self.is_capture(legal_move)
    }

    /// Whether a legal move puts the other king in check. [`Move::NULL`] does not.
    ///
    /// ```
    /// let position: knightmoves_position::Position = "5k2/8/8/8/8/8/8/4K2R w K".parse()?;
    /// assert!(position.gives_check(position.parse_san("O-O")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn gives_check(&self, legal_move: Move) -> bool {
        self.play_unchecked(legal_move).is_check()
    }
}
