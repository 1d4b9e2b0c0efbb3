//! Distances, reflections and lines on the empty board.

use crate::{Bitboard, Square};

/// The bits of a square's index that hold its file, and those that hold its rank.
const FILE_BITS: usize = 0o07;
const RANK_BITS: usize = 0o70;

/// The four lines through a square, each without the square itself.
#[derive(Clone, Copy)]
pub(crate) struct Lines {
    pub(crate) file: u64,
    pub(crate) rank: u64,
    pub(crate) rising: u64,
    pub(crate) falling: u64,
}

static LINES: [Lines; 64] = {
    let mut all = [Lines { file: 0, rank: 0, rising: 0, falling: 0 }; 64];
    let mut nth = 0;
    while nth < 64 * 64 {
        let from = Square::ALL[nth / 64];
        let to = Square::ALL[nth % 64];
        let lines = &mut all[from.index()];
        let bit = Bitboard::from_square(to).bits();
        match (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8) {
            (0, 0) => {}
            (0, _) => lines.file |= bit,
            (_, 0) => lines.rank |= bit,
            (files, ranks) if files == ranks => lines.rising |= bit,
            (files, ranks) if files == -ranks => lines.falling |= bit,
            _ => {}
        }
        nth += 1;
    }
    all
};

impl Square {
    /// The fewest king moves to another square.
    ///
    /// ```
    /// use knightmoves_bitboard::Square;
    ///
    /// assert_eq!(Square::A1.distance(Square::C4), 3);
    /// ```
    #[inline]
    pub const fn distance(self, other: Self) -> u8 {
        let files = self.file().abs_diff(other.file());
        let ranks = self.rank().abs_diff(other.rank());
        if files > ranks { files } else { ranks }
    }

    /// The fewest steps along ranks and files to another square.
    ///
    /// ```
    /// use knightmoves_bitboard::Square;
    ///
    /// assert_eq!(Square::A1.manhattan_distance(Square::C4), 5);
    /// ```
    #[inline]
    pub const fn manhattan_distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()) + self.rank().abs_diff(other.rank())
    }

    /// The fewest knight moves to another square, on an empty board.
    ///
    /// ```
    /// use knightmoves_bitboard::Square;
    ///
    /// assert_eq!(Square::A1.knight_distance(Square::B2), 4);
    /// ```
    #[inline]
    pub const fn knight_distance(self, other: Self) -> u8 {
        let mut reached = Bitboard::from_square(self);
        let mut moves = 0;
        while !reached.contains(other) {
            reached = reached.knight_attacks();
            moves += 1;
        }
        moves
    }

    /// The square on the same file as the other player sees it: rank 1 swaps with rank 8, and so on.
    ///
    /// ```
    /// use knightmoves_bitboard::Square;
    ///
    /// assert_eq!(Square::B2.flip_rank(), Square::B7);
    /// ```
    #[must_use]
    #[inline]
    pub const fn flip_rank(self) -> Self {
        Self::from_index_wrapping(self.index() ^ RANK_BITS)
    }

    /// The square on the same rank of the other wing: the a-file swaps with the h-file, and so on.
    ///
    /// ```
    /// use knightmoves_bitboard::Square;
    ///
    /// assert_eq!(Square::B2.flip_file(), Square::G2);
    /// ```
    #[must_use]
    #[inline]
    pub const fn flip_file(self) -> Self {
        Self::from_index_wrapping(self.index() ^ FILE_BITS)
    }

    #[inline]
    pub(crate) const fn lines(self) -> &'static Lines {
        &LINES[self.index()]
    }
}

impl Bitboard {
    /// The whole rank, file or diagonal through two squares, from edge to edge. It is empty if they
    /// share none, or are the same square.
    ///
    /// ```
    /// use knightmoves_bitboard::{Bitboard, Square};
    ///
    /// assert_eq!(Bitboard::line(Square::C2, Square::C5), Bitboard::file(2));
    /// assert!(Bitboard::line(Square::A1, Square::B3).is_empty());
    /// ```
    #[inline]
    pub const fn line(a: Square, b: Square) -> Self {
        let &Lines { file, rank, rising, falling } = a.lines();
        let target = Self::from_square(b).bits();
        let others = match target {
            _ if file & target != 0 => file,
            _ if rank & target != 0 => rank,
            _ if rising & target != 0 => rising,
            _ if falling & target != 0 => falling,
            _ => return Self::EMPTY,
        };
        Self::from_bits(others | Self::from_square(a).bits())
    }

    /// The squares strictly between two on a rank, file or diagonal. It is empty if they share none.
    ///
    /// ```
    /// use knightmoves_bitboard::{Bitboard, Square};
    ///
    /// assert_eq!(Vec::from_iter(Bitboard::between(Square::D4, Square::A1)), [Square::B2, Square::C3]);
    /// ```
    #[inline]
    pub const fn between(a: Square, b: Square) -> Self {
        // From the lower square up to the higher, which is left out.
        let span = u64::MAX << a.index() ^ u64::MAX << b.index();
        Self::from_bits(Self::line(a, b).bits() & span & span << 1)
    }
}
