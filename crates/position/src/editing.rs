//! What a board editor needs of a [`Setup`] that may not be valid.

use knightmoves_bitboard::{Bitboard, Color, Piece, Role};

use crate::castling::E_FILE;
use crate::setup::CORNERS;
use crate::{CastlingSide, Faults, Position, Setup};

impl Setup {
    /// Without the castling rights and the en passant square that its pieces do not bear out.
    #[doc(hidden)]
    #[must_use]
    pub fn cleaned(&self) -> Self {
        let castling_rooks = Color::ALL.into_iter().flat_map(|color| self.sound_rights(color)).collect();
        let cleaned = Self { castling_rooks, ..*self };
        let unfit = Faults::EN_PASSANT_RANK | Faults::EN_PASSANT_PAWN;
        let is_unfit = Position::try_from(cleaned).is_err_and(|faults| faults.intersects(unfit));
        Self { en_passant: self.en_passant.filter(|_| !is_unfit), ..cleaned }
    }

    fn sound_rights(&self, color: Color) -> Bitboard {
        let home = Bitboard::rank(color.back_rank());
        let kings = self.placement.by_piece(Piece::new(color, Role::King));
        let mut rooks = self.castling_rooks & home & self.placement.by_piece(Piece::new(color, Role::Rook));
        let Some(king) = (kings & home).first().filter(|_| kings.len() == 1) else { return Bitboard::EMPTY };
        if !self.variant.is_chess960() {
            rooks &= if king.file() == E_FILE { CORNERS } else { Bitboard::EMPTY };
        }
        CastlingSide::ALL.into_iter().filter_map(|side| side.outermost(rooks, king)).collect()
    }

    /// Its FEN, once it is [cleaned](Setup::cleaned).
    #[doc(hidden)]
    pub fn fen(&self) -> impl core::fmt::Display + use<> {
        let cleaned = self.cleaned();
        Position::try_from(cleaned).unwrap_or(Position(cleaned)).fen_text()
    }
}
