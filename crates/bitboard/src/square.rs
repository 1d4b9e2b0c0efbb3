//! One square of the 8x8 board.

use core::fmt;
use core::str::FromStr;

/// A square of the 8x8 board, numbered from a1 = 0, b1 = 1 to h8 = 63.
///
/// ```
/// use knightmoves_bitboard::Square;
///
/// let square: Square = "E4".parse()?;
/// assert_eq!((square.file(), square.rank(), square.index()), (4, 3, 28));
/// assert_eq!(square.to_string(), "e4");
/// # Ok::<(), knightmoves_bitboard::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

macro_rules! name_squares {
    ($($name:ident)*) => {
        enum Index { $($name),* }

        impl Square {
            $(
                #[doc = concat!("The square ", stringify!($name), ".")]
                pub const $name: Self = Self(Index::$name as u8);
            )*

            /// Every square, in order of index.
            pub const ALL: [Self; 64] = [$(Self::$name),*];
        }
    };
}

name_squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square on a file and a rank, both counted from 0; `None` if either is past 7.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 { Some(Self(rank * 8 + file)) } else { None }
    }

    /// The square with this index; `None` past 63.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// The square with this index modulo 64.
    #[inline]
    pub const fn from_index_wrapping(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// Reads a name such as `e4`, in either letter case.
    ///
    /// # Errors
    ///
    /// If the text is anything but a letter from a to h and a digit from 1 to 8.
    #[inline]
    pub fn from_ascii(name: &[u8]) -> Result<Self, ParseSquareError> {
        let &[file, rank] = name else { return Err(ParseSquareError) };
        Self::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
            .ok_or(ParseSquareError)
    }

    /// The index, from 0 to 63.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but spares every table lookup its bounds check.
        (self.0 & 63) as usize
    }

    /// The file, from 0 for a to 7 for h.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// The rank, from 0 for the first to 7 for the eighth.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 >> 3 & 7
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'a' + self.file(), b'1' + self.rank()];
        f.pad(str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::from_ascii(name.as_bytes())
    }
}

/// The text does not name a [`Square`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a square from a1 to h8")]
#[non_exhaustive]
pub struct ParseSquareError;
