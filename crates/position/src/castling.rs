//! The geometry of castling, which is all that sets Chess960 apart.

use knightmoves_bitboard::{Bitboard, Color, Square};

pub(crate) const A_FILE: u8 = 0;
pub(crate) const C_FILE: u8 = 2;
pub(crate) const D_FILE: u8 = 3;
pub(crate) const E_FILE: u8 = 4;
pub(crate) const F_FILE: u8 = 5;
pub(crate) const G_FILE: u8 = 6;
pub(crate) const H_FILE: u8 = 7;

/// Which rules of castling hold, and how castling is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Variant {
    /// The king castles from the e-file with a rook in the corner. UCI has it as `e1g1`.
    #[default]
    Standard,
    /// They castle from any files. UCI has it as king takes rook, and rights are written as X-FEN.
    Chess960,
    /// Chess960 with its rights written as files (Shredder-FEN), which read back without a flag.
    Chess960Shredder,
}

impl Variant {
    /// [`Variant::Chess960`] if a switch says so, and else [`Variant::Standard`].
    pub const fn chess960_if(is_chess960: bool) -> Self {
        if is_chess960 { Self::Chess960 } else { Self::Standard }
    }

    /// Whether castling follows Chess960, however its rights are written.
    pub const fn is_chess960(self) -> bool {
        !matches!(self, Self::Standard)
    }
}

/// The two ways to castle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// `O-O`, which puts the king on the g-file.
    King,
    /// `O-O-O`, which puts the king on the c-file.
    Queen,
}

impl CastlingSide {
    /// Both, the king's side first.
    pub const ALL: [Self; 2] = [Self::King, Self::Queen];

    /// Where the king ends up.
    #[inline(always)]
    pub(crate) fn king_target(self, color: Color) -> Square {
        on_back_rank(color, if self == Self::King { G_FILE } else { C_FILE })
    }

    /// Where the rook ends up.
    #[inline(always)]
    pub(crate) fn rook_target(self, color: Color) -> Square {
        on_back_rank(color, if self == Self::King { F_FILE } else { D_FILE })
    }

    /// The squares of the king's rank on this side of it.
    #[inline(always)]
    pub(crate) fn wing(self, king: Square) -> Bitboard {
        let lower = Bitboard::from_bits((1 << king.index()) - 1);
        Bitboard::rank(king.rank()) & if self == Self::King { !lower - king } else { lower }
    }

    /// The rook nearest this side's edge, which is the one that `K` and `Q` mean in a FEN.
    pub(crate) fn outermost(self, rooks: Bitboard, king: Square) -> Option<Square> {
        let rooks = rooks & self.wing(king);
        if self == Self::King { rooks.last() } else { rooks.first() }
    }
}

#[inline(always)]
fn on_back_rank(color: Color, file: u8) -> Square {
    Square::from_index_wrapping(usize::from(color.back_rank() * 8 + file))
}

bitflags::bitflags! {
    /// Who has not yet lost the right to castle, and which way.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct CastlingRights: u8 {
        /// `K`
        const WHITE_KING_SIDE = 1;
        /// `Q`
        const WHITE_QUEEN_SIDE = 2;
        /// `k`
        const BLACK_KING_SIDE = 4;
        /// `q`
        const BLACK_QUEEN_SIDE = 8;
    }
}

impl CastlingRights {
    /// The one right of a player to castle one way.
    pub const fn single(color: Color, side: CastlingSide) -> Self {
        Self::from_bits_truncate(1 << (2 * color as u8 + side as u8))
    }
}
