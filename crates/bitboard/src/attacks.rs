//! What a piece attacks from one square. For whole sets of pieces see [`Mover`](crate::Mover).

use crate::{Bitboard, Color, Piece, Role, Square};

/// The attacks from a square that no piece can block.
#[derive(Clone, Copy)]
struct Steps {
    knight: u64,
    king: u64,
    pawns: [u64; 2],
}

static STEPS: [Steps; 64] = {
    let mut all = [Steps { knight: 0, king: 0, pawns: [0; 2] }; 64];
    let mut nth = 0;
    while nth < 64 * 64 {
        let from = Square::ALL[nth / 64];
        let to = Square::ALL[nth % 64];
        let steps = &mut all[from.index()];
        let bit = Bitboard::from_square(to).bits();
        match (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank())) {
            (1, 2) | (2, 1) => steps.knight |= bit,
            (0, 1) | (1, 0) => steps.king |= bit,
            (1, 1) => {
                let color = if to.rank() > from.rank() { Color::White } else { Color::Black };
                steps.pawns[color as usize] |= bit;
                steps.king |= bit;
            }
            _ => {}
        }
        nth += 1;
    }
    all
};

/// The squares of a line from the nearest occupied one below `from` to the nearest above, with both.
///
/// The plain loop walks each way until it meets a piece. Here, subtracting the bit of the lower piece
/// from the pieces above borrows as far as the first of them, and so flips just the bits in between.
#[inline]
const fn slide_along(line: u64, from: Square, occupied: Bitboard) -> u64 {
    let blockers = line & occupied.bits();
    let above = blockers & u64::MAX << from.index();
    let below = blockers ^ above;
    let nearest_below = 1 << (below | 1).ilog2();
    line & (above ^ above.wrapping_sub(nearest_below))
}

impl Square {
    /// What a piece on this square attacks. A slider stops at the first `occupied` square, and attacks it.
    ///
    /// ```
    /// use knightmoves_bitboard::{Bitboard, Color, Piece, Role, Square};
    ///
    /// let queen = Piece::new(Color::White, Role::Queen);
    /// assert_eq!(Square::D4.attacks(queen, Bitboard::EMPTY).len(), 27);
    /// ```
    #[inline]
    pub const fn attacks(self, piece: Piece, occupied: Bitboard) -> Bitboard {
        match piece.role {
            Role::Pawn => self.pawn_attacks(piece.color),
            Role::Knight => self.knight_attacks(),
            Role::Bishop => self.bishop_attacks(occupied),
            Role::Rook => self.rook_attacks(occupied),
            Role::Queen => self.queen_attacks(occupied),
            Role::King => self.king_attacks(),
        }
    }

    /// The squares that a side's pawn on this square could take on.
    ///
    /// ```
    /// use knightmoves_bitboard::{Color, Square};
    ///
    /// assert_eq!(Square::A7.pawn_attacks(Color::Black), Square::B6.into());
    /// ```
    #[inline]
    pub const fn pawn_attacks(self, color: Color) -> Bitboard {
        Bitboard::from_bits(STEPS[self.index()].pawns[color as usize])
    }

    /// What a knight on this square attacks.
    ///
    /// ```
    /// use knightmoves_bitboard::Square;
    ///
    /// assert_eq!(Vec::from_iter(Square::A1.knight_attacks()), [Square::C2, Square::B3]);
    /// ```
    #[inline]
    pub const fn knight_attacks(self) -> Bitboard {
        Bitboard::from_bits(STEPS[self.index()].knight)
    }

    /// What a bishop on this square attacks, up to and with the first `occupied` square each way.
    ///
    /// ```
    /// use knightmoves_bitboard::Square;
    ///
    /// assert_eq!(Vec::from_iter(Square::A1.bishop_attacks(Square::C3.into())), [Square::B2, Square::C3]);
    /// ```
    #[inline]
    pub const fn bishop_attacks(self, occupied: Bitboard) -> Bitboard {
        let rising = slide_along(self.lines().rising, self, occupied);
        let falling = slide_along(self.lines().falling, self, occupied);
        Bitboard::from_bits(rising | falling)
    }

    /// What a rook on this square attacks, up to and with the first `occupied` square each way.
    ///
    /// ```
    /// use knightmoves_bitboard::{Bitboard, Square};
    ///
    /// assert_eq!(Square::A1.rook_attacks(Square::A2.into()), (Bitboard::rank(0) - Square::A1) | Square::A2);
    /// ```
    #[inline]
    pub const fn rook_attacks(self, occupied: Bitboard) -> Bitboard {
        let file = slide_along(self.lines().file, self, occupied);
        let rank = slide_along(self.lines().rank, self, occupied);
        Bitboard::from_bits(file | rank)
    }

    /// What a queen on this square attacks, up to and with the first `occupied` square each way.
    ///
    /// ```
    /// use knightmoves_bitboard::{Bitboard, Square};
    ///
    /// assert_eq!(Square::D4.queen_attacks(Bitboard::FULL), Square::D4.king_attacks());
    /// ```
    #[inline]
    pub const fn queen_attacks(self, occupied: Bitboard) -> Bitboard {
        Bitboard::from_bits(self.bishop_attacks(occupied).bits() | self.rook_attacks(occupied).bits())
    }

    /// What a king on this square attacks.
    ///
    /// ```
    /// use knightmoves_bitboard::Square;
    ///
    /// assert_eq!(Vec::from_iter(Square::A1.king_attacks()), [Square::B1, Square::A2, Square::B2]);
    /// ```
    #[inline]
    pub const fn king_attacks(self) -> Bitboard {
        Bitboard::from_bits(STEPS[self.index()].king)
    }
}
