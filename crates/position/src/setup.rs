//! An editable position, and the check that makes it a valid one.

use core::fmt;

use knightmoves_bitboard::{Bitboard, Color, Piece, Placement, Role, Square};

use crate::castling::E_FILE;
use crate::{CastlingSide, Position, Variant};

/// Everything that a position consists of, unchecked. The default is an empty board with White to move.
///
/// ```
/// use knightmoves_position::{Faults, Position, Setup, Square};
///
/// let mut setup = Setup::from(Position::default());
/// setup.placement.clear(Square::A1);
/// assert_eq!(Position::try_from(setup), Err(Faults::CASTLING_ROOK));
/// setup.castling_rooks -= Square::A1;
/// assert!(Position::try_from(setup).is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The pieces.
    pub placement: Placement,
    /// The side to move.
    pub turn: Color,
    /// The rooks that have not lost the right to castle.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just crossed. A position drops it unless the capture is legal.
    pub en_passant: Option<Square>,
    /// Half moves since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move. A position reads 0 as 1.
    pub fullmove_number: u32,
    /// The rules of castling.
    pub variant: Variant,
}

impl Setup {
    /// The same with the sides exchanged and the ranks flipped. The clocks stay as they are.
    ///
    /// ```
    /// use knightmoves_position::{Position, Setup};
    ///
    /// let position: Position = "4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 9".parse()?;
    /// let mirrored = Position::try_from(Setup::from(position).mirrored())?;
    /// assert_eq!(mirrored.to_string(), "4k2r/8/8/8/3Pp3/8/8/4K3 b k d3 0 9");
    /// # Ok::<(), knightmoves_position::ParsePositionError>(())
    /// ```
    #[must_use]
    #[inline]
    pub fn mirrored(&self) -> Self {
        Self {
            placement: self.placement.mirrored(),
            turn: !self.turn,
            castling_rooks: self.castling_rooks.flip_ranks(),
            en_passant: self.en_passant.map(Square::flip_rank),
            ..*self
        }
    }

    /// The same without the castling rights that its pieces and its variant rule out. Editors often write
    /// `KQkq` whatever stands on the board.
    ///
    /// ```
    /// use knightmoves_position::{Position, Setup, Square};
    ///
    /// let mut setup = Setup::from(Position::default());
    /// setup.placement.clear(Square::A1);
    /// let position = Position::try_from(setup.without_stale_rights())?;
    /// assert_eq!(position.to_string(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1");
    /// # Ok::<(), knightmoves_position::Faults>(())
    /// ```
    #[must_use]
    pub fn without_stale_rights(&self) -> Self {
        let (kings, rooks) = if self.variant.is_chess960() {
            (BACK_RANKS, BACK_RANKS)
        } else {
            (Bitboard::file(E_FILE), CORNERS)
        };
        let mut fit = Bitboard::EMPTY;
        for color in Color::ALL {
            let at_home =
                |role| self.placement.by_piece(Piece::new(color, role)) & Bitboard::rank(color.back_rank());
            if at_home(Role::King).intersects(kings) {
                fit |= at_home(Role::Rook) & rooks;
            }
        }
        Self { castling_rooks: self.castling_rooks & fit, ..*self }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            placement: Placement::EMPTY,
            turn: Color::White,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
            variant: Variant::Standard,
        }
    }
}

bitflags::bitflags! {
    /// Everything that keeps a [`Setup`] from being a [`Position`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Faults: u32 {
        /// A side has no king, or several.
        const KINGS = 1;
        /// A pawn stands on the first or last rank.
        const PAWN_ON_BACK_RANK = 1 << 1;
        /// The side not to move is in check.
        const OPPOSITE_CHECK = 1 << 2;
        /// The en passant square is not on the rank that the last double step would have crossed.
        const EN_PASSANT_RANK = 1 << 3;
        /// No pawn stands before the en passant square, or a piece stands where it would have come through.
        const EN_PASSANT_PAWN = 1 << 4;
        /// A castling right has no rook on the back rank.
        const CASTLING_ROOK = 1 << 5;
        /// A side with a castling right has its king off the back rank.
        const CASTLING_KING = 1 << 6;
        /// A king has two castling rights on one side.
        const CASTLING_TWICE = 1 << 7;
        /// A castling right would be sound in Chess960, but the variant is standard chess.
        const CHESS960_CASTLING = 1 << 8;
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let causes = [
            (Self::KINGS, "each side needs exactly one king"),
            (Self::PAWN_ON_BACK_RANK, "a pawn stands on a back rank"),
            (Self::OPPOSITE_CHECK, "the side not to move is in check"),
            (Self::EN_PASSANT_RANK, "the en passant square is on the wrong rank for the side to move"),
            (Self::EN_PASSANT_PAWN, "no pawn can just have crossed the en passant square"),
            (Self::CASTLING_ROOK, "a castling right has no rook on the back rank"),
            (Self::CASTLING_KING, "a king with a castling right is off its back rank"),
            (Self::CASTLING_TWICE, "a king has two castling rights on one side"),
            (Self::CHESS960_CASTLING, "a castling right's king or rook is off its standard square"),
        ];
        for (index, (_, cause)) in causes.iter().filter(|(fault, _)| self.contains(*fault)).enumerate() {
            write!(f, "{}{cause}", if index > 0 { "; " } else { "" })?;
        }
        Ok(())
    }
}

impl core::error::Error for Faults {}

impl From<Position> for Setup {
    fn from(position: Position) -> Self {
        position.0
    }
}

impl TryFrom<Setup> for Position {
    type Error = Faults;

    #[inline]
    fn try_from(setup: Setup) -> Result<Self, Faults> {
        let mut position = Self(setup);
        let faults = position.faults();
        if !faults.is_empty() {
            return Err(faults);
        }
        position.0.fullmove_number = setup.fullmove_number.max(1);
        position.0.en_passant =
            setup.en_passant.filter(|&square| !position.en_passant_takers(setup.turn, square).is_empty());
        Ok(position)
    }
}

const BACK_RANKS: Bitboard = Bitboard::from_bits(0xff00_0000_0000_00ff);
pub(crate) const CORNERS: Bitboard = Bitboard::from_bits(0x8100_0000_0000_0081);

impl Position {
    #[inline]
    pub(crate) fn faults(&self) -> Faults {
        let Setup { placement, turn, castling_rooks, en_passant, .. } = &self.0;
        let mut faults = en_passant.map_or(Faults::empty(), |square| self.en_passant_faults(square));
        faults.set(Faults::PAWN_ON_BACK_RANK, placement.by_role(Role::Pawn).intersects(BACK_RANKS));
        if Color::ALL.iter().any(|&color| !self.pieces(color, Role::King).bits().is_power_of_two()) {
            return faults | Faults::KINGS;
        }
        faults.set(Faults::OPPOSITE_CHECK, !self.attackers(*turn, self.king(!*turn)).is_empty());
        faults.set(Faults::CASTLING_ROOK, castling_rooks.intersects(!BACK_RANKS));
        faults | self.castling_faults(Color::White) | self.castling_faults(Color::Black)
    }

    pub(crate) fn en_passant_faults(&self, square: Square) -> Faults {
        let (crossed, left, reached) = if self.turn() == Color::White { (5, 6, 4) } else { (2, 1, 3) };
        let on_file = |rank| Bitboard::file(square.file()) & Bitboard::rank(rank);
        let has_pawn = self.pieces(!self.turn(), Role::Pawn).intersects(on_file(reached));
        if square.rank() != crossed {
            Faults::EN_PASSANT_RANK
        } else if !has_pawn || self.placement().occupied().intersects(on_file(left) | square) {
            Faults::EN_PASSANT_PAWN
        } else {
            Faults::empty()
        }
    }

    #[inline]
    fn castling_faults(&self, color: Color) -> Faults {
        let rooks = self.0.castling_rooks & Bitboard::rank(color.back_rank());
        let king = self.king(color);
        let is_crowded = |side: CastlingSide| (rooks & side.wing(king)).iter().nth(1).is_some();
        if rooks.is_empty() {
            Faults::empty()
        } else if rooks.intersects(!self.pieces(color, Role::Rook)) {
            Faults::CASTLING_ROOK
        } else if king.rank() != color.back_rank() {
            Faults::CASTLING_KING
        } else if CastlingSide::ALL.into_iter().any(is_crowded) {
            Faults::CASTLING_TWICE
        } else if !self.variant().is_chess960() && (king.file() != E_FILE || rooks.intersects(!CORNERS)) {
            Faults::CHESS960_CASTLING
        } else {
            Faults::empty()
        }
    }
}
