//! Attacks on single squares, and pins. They need no valid position.

use super::Placement;
use crate::{Bitboard, Color, Piece, Role, Square};

impl Placement {
    /// What the piece on a square attacks or defends, pinned or not. It is empty if no piece is there.
    ///
    /// ```
    /// use knightmoves_bitboard::{Placement, Square};
    ///
    /// assert_eq!(Vec::from_iter(Placement::START.attacks_from(Square::A1)), [Square::B1, Square::A2]);
    /// assert!(Placement::START.attacks_from(Square::E4).is_empty());
    /// ```
    #[inline]
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        self.piece_at(square).map_or(Bitboard::EMPTY, |piece| square.attacks(piece, self.occupied()))
    }

    /// The pieces of a side that attack or defend a square, pinned or not.
    ///
    /// ```
    /// use knightmoves_bitboard::{Color, Placement, Square};
    ///
    /// let attackers = Placement::START.attackers(Color::White, Square::F3);
    /// assert_eq!(Vec::from_iter(attackers), [Square::G1, Square::E2, Square::G2]);
    /// ```
    #[inline]
    pub fn attackers(&self, side: Color, square: Square) -> Bitboard {
        let steppers = square.pawn_attacks(!side) & self.by_role(Role::Pawn)
            | square.knight_attacks() & self.by_role(Role::Knight)
            | square.king_attacks() & self.by_role(Role::King);
        (steppers | self.sliders_reaching(square, self.occupied())) & self.by_color(side)
    }

    /// The line, from edge to edge, along which a square is pinned to a side's king.
    ///
    /// A square is pinned if it lies between the king and an enemy slider that no other square blocks,
    /// whatever stands on it. A side with no king has no pins; of several kings, the one on the highest
    /// square counts.
    ///
    /// ```
    /// use knightmoves_bitboard::{Bitboard, Color, Placement, Square};
    ///
    /// let placement: Placement = "8/4r3/8/8/8/8/3PN3/4K3".parse()?;
    /// assert_eq!(placement.pin(Color::White, Square::E2), Some(Bitboard::file(4)));
    /// assert_eq!(placement.pin(Color::White, Square::D2), None);
    /// # Ok::<(), knightmoves_bitboard::FenError>(())
    /// ```
    pub fn pin(&self, side: Color, square: Square) -> Option<Bitboard> {
        let king = self.by_piece(Piece::new(side, Role::King)).last()?;
        let sliders = self.sliders_reaching(king, self.occupied() - square) & self.by_color(!side);
        let is_pinned = sliders.iter().any(|slider| Bitboard::between(king, slider).contains(square));
        is_pinned.then(|| Bitboard::line(king, square))
    }

    /// The sliders of both sides that attack a square, when the `occupied` squares stop them.
    #[inline]
    fn sliders_reaching(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let queens = self.by_role(Role::Queen);
        square.bishop_attacks(occupied) & (self.by_role(Role::Bishop) | queens)
            | square.rook_attacks(occupied) & (self.by_role(Role::Rook) | queens)
    }
}
