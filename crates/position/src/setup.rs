//! An editable position, and the check that makes it a valid one.

use core::fmt;

use knightmoves_bitboard::{Bitboard, Color, Placement, Role, Square};

use crate::{CastlingSide, Position, Variant};

/// Everything that a position consists of, unchecked. The default is an empty board with White to move.
///
/// ```
/// use knightmoves_position::{Faults, Position, Setup, Square};
///
/// let mut setup = Setup::from(Position::default());
/// setup.placement.clear(Square::A1);
/// assert_eq!(Position::try_from(setup), Err(Faults::CASTLING_RIGHTS));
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
        /// No pawn can just have crossed the en passant square.
        const EN_PASSANT = 1 << 3;
        /// A castling right lacks its rook or king, or there are two on one side of a king.
        const CASTLING_RIGHTS = 1 << 4;
        /// A castling right would be sound in Chess960, but the variant is standard chess.
        const CHESS960_CASTLING = 1 << 5;
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let causes = [
            (Self::KINGS, "each side needs exactly one king"),
            (Self::PAWN_ON_BACK_RANK, "a pawn stands on a back rank"),
            (Self::OPPOSITE_CHECK, "the side not to move is in check"),
            (
                Self::EN_PASSANT,
                "the en passant square is on the wrong rank, or no pawn can just have crossed it",
            ),
            (
                Self::CASTLING_RIGHTS,
                "a castling right has no rook of its own on the back rank beside its king",
            ),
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
const CORNERS: Bitboard = Bitboard::from_bits(0x8100_0000_0000_0081);

impl Position {
    #[inline]
    fn faults(&self) -> Faults {
        let (Setup { placement, turn, .. }, mut faults) = (&self.0, Faults::empty());
        faults.set(Faults::PAWN_ON_BACK_RANK, placement.by_role(Role::Pawn).intersects(BACK_RANKS));
        faults.set(Faults::EN_PASSANT, self.0.en_passant.is_some_and(|square| !self.has_crossed(square)));
        if Color::ALL.iter().any(|&color| !self.pieces(color, Role::King).bits().is_power_of_two()) {
            return faults | Faults::KINGS;
        }
        faults.set(Faults::OPPOSITE_CHECK, !self.attackers(*turn, self.king(!*turn)).is_empty());
        if !self.0.castling_rooks.is_empty() {
            faults |= self.castling_faults(Color::White) | self.castling_faults(Color::Black);
            faults.set(
                Faults::CASTLING_RIGHTS,
                faults.contains(Faults::CASTLING_RIGHTS) || self.0.castling_rooks.intersects(!BACK_RANKS),
            );
        }
        faults
    }

    fn has_crossed(&self, square: Square) -> bool {
        let (rank, left, reached) = if self.turn() == Color::White { (5, 6, 4) } else { (2, 1, 3) };
        let on_file = |rank| Bitboard::file(square.file()) & Bitboard::rank(rank);
        square.rank() == rank
            && self.pieces(!self.turn(), Role::Pawn).intersects(on_file(reached))
            && !self.placement().occupied().intersects(on_file(left) | square)
    }

    #[inline]
    fn castling_faults(&self, color: Color) -> Faults {
        let (rooks, king) = (self.0.castling_rooks & Bitboard::rank(color.back_rank()), self.king(color));
        let [short, long] =
            CastlingSide::ALL.map(|side| rooks & side.wing(king) & self.pieces(color, Role::Rook));
        let is_crowded = |set: Bitboard| set.bits() & set.bits().wrapping_sub(1) != 0;
        if rooks != short | long || is_crowded(short) || is_crowded(long) {
            Faults::CASTLING_RIGHTS
        } else if self.variant() == Variant::Standard
            && !rooks.is_empty()
            && (king.file() != 4 || rooks.intersects(!CORNERS))
        {
            Faults::CHESS960_CASTLING
        } else {
            Faults::empty()
        }
    }
}
