//! The files and ranks of the 8x8 board, as types.

use core::fmt;

use crate::{Bitboard, Square};

macro_rules! lines {
    ($(#[$doc:meta])* $line:ident, $number:ident, $first:literal, $($name:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $line {
            $(#[doc = concat!("The ", stringify!($number), " `", stringify!($name), "`.")] $name,)*
        }

        impl $line {
            /// All eight, in order of index.
            pub const ALL: [Self; 8] = [$(Self::$name),*];

            /// The one with this index; `None` past 7.
            #[inline]
            pub const fn from_index(index: u8) -> Option<Self> {
                if index < 8 { Some(Self::ALL[index as usize]) } else { None }
            }

            /// The one that a square is on.
            #[inline]
            pub const fn of(square: Square) -> Self {
                Self::ALL[square.$number() as usize]
            }

            /// The index, from 0 to 7.
            #[inline]
            pub const fn index(self) -> u8 {
                self as u8
            }
        }

        impl From<$line> for Bitboard {
            #[inline]
            fn from(line: $line) -> Self {
                Self::$number(line.index())
            }
        }

        impl fmt::Display for $line {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                char::from($first + self.index()).fmt(f)
            }
        }
    };
}

lines! {
    /// A column of squares. It displays as its letter.
    ///
    /// ```
    /// use knightmoves_bitboard::{Bitboard, File, Rank, Square};
    ///
    /// assert_eq!(File::of(Square::E4), File::E);
    /// assert_eq!(Square::at(File::E, Rank::Fourth), Square::E4);
    /// assert!(Bitboard::from(File::E).contains(Square::E8));
    /// ```
    File, file, b'a', A B C D E F G H
}

lines! {
    /// A row of squares, counted from White's side. It displays as its digit.
    ///
    /// ```
    /// use knightmoves_bitboard::{Rank, Square};
    ///
    /// assert_eq!(Rank::of(Square::E4).to_string(), "4");
    /// ```
    Rank, rank, b'1', First Second Third Fourth Fifth Sixth Seventh Eighth
}

impl Square {
    /// The square where a file and a rank cross.
    #[inline]
    pub const fn at(file: File, rank: Rank) -> Self {
        Self::from_index_wrapping(rank as usize * 8 + file as usize)
    }
}
