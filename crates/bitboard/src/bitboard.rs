//! A set of squares in one word.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign};

use crate::Square;
use crate::kernels::{FILE_A, knight_attacks};

/// A set of squares: bit `n` stands for the [`Square`] with index `n`.
///
/// `|`, `&`, `-`, `^` and `!` are union, intersection, difference, symmetric difference and
/// complement. Their right side may be a single square.
///
/// ```
/// use knightmoves_bitboard::{Bitboard, Square};
///
/// let corner = Bitboard::rectangle(2, 2) - Square::A1;
/// assert_eq!(corner.len(), 3);
/// assert!(corner.contains(Square::B2));
/// assert_eq!(corner.first(), Some(Square::B1));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
pub struct Bitboard(u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// All 64 squares.
    pub const FULL: Self = Self(!0);
    /// The squares of a1's colour.
    pub const DARK: Self = Self(0xaa55_aa55_aa55_aa55);

    /// The squares of h1's colour.
    pub const LIGHT: Self = Self(!Self::DARK.0);

    /// The set with these bits.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The set of one square.
    #[inline]
    pub const fn from_square(square: Square) -> Self {
        Self(1 << square.index())
    }

    /// A file, counted from 0; empty past 7.
    #[inline]
    pub const fn file(file: u8) -> Self {
        if file < 8 { Self(FILE_A << file) } else { Self::EMPTY }
    }

    /// A rank, counted from 0; empty past 7.
    #[inline]
    pub const fn rank(rank: u8) -> Self {
        if rank < 8 { Self(0xff << (8 * rank)) } else { Self::EMPTY }
    }

    /// The squares of a smaller board with its corner on a1. Sides past 8 count as 8.
    #[inline]
    pub const fn rectangle(files: u8, ranks: u8) -> Self {
        let row = if files < 8 { (1 << files) - 1 } else { 0xff };
        let rows = if ranks < 8 { (1 << (8 * ranks)) - 1 } else { !0 };
        Self((FILE_A * row) & rows)
    }

    /// The set as bits.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The number of squares.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the square is in the set.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// Whether the two sets share a square.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The square with the lowest index.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        Square::from_index(self.0.trailing_zeros() as usize)
    }

    /// The square with the highest index.
    #[inline]
    pub const fn last(self) -> Option<Square> {
        Square::from_index(63usize.wrapping_sub(self.0.leading_zeros() as usize))
    }

    /// The squares, from the lowest index up.
    #[inline]
    pub const fn iter(self) -> Squares {
        Squares(self)
    }

    /// The set as the other player sees it: rank 1 swaps with rank 8, and so on.
    #[inline]
    pub const fn flip_ranks(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// Every square that a knight on any square of the set attacks.
    #[inline]
    pub const fn knight_attacks(self) -> Self {
        Self(knight_attacks!(self.0))
    }
}

macro_rules! set_operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<Bitboard>> $op<T> for Bitboard {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                let $a = self.0;
                let $b = other.into().0;
                Self($bits)
            }
        }

        impl<T: Into<Bitboard>> $assign<T> for Bitboard {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl From<Square> for Bitboard {
    #[inline]
    fn from(square: Square) -> Self {
        Self::from_square(square)
    }
}

impl FromIterator<Square> for Bitboard {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

impl Extend<Square> for Bitboard {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        *self |= Self::from_iter(squares);
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        self.iter()
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl fmt::LowerHex for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::LowerHex::fmt(&self.0, f)
    }
}

/// The squares of a [`Bitboard`], from the lowest index up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let bits = self.0.0;
        if bits == 0 {
            return None;
        }
        self.0.0 = bits & (bits - 1);
        Some(Square::from_index_wrapping(bits.trailing_zeros() as usize))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}
