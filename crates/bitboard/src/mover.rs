//! The ways in which a piece can move.

use core::fmt;
use core::str::FromStr;

use crate::{Bitboard, Color, Piece, Role, kernels};

/// A way of moving: that of a chess piece, of any leaper, or of xiangqi's horse.
///
/// It is read from and written as `knight`, `king`, `bishop`, `rook`, `queen`, `pawn` (read as
/// White's), `camel`, `zebra`, `giraffe`, `horse` or `M,N`. It is also read from a chess piece's letter,
/// and from `wazir` and `ferz`, which are written `0,1` and `1,1`.
///
/// ```
/// use knightmoves_bitboard::{Bitboard, Mover, Square};
///
/// let occupied = Bitboard::from_iter([Square::A3, Square::B1]);
/// let attacked = Mover::Rook.attacks(Square::A1.into(), occupied);
/// assert_eq!(Vec::from_iter(attacked), [Square::B1, Square::A2, Square::A3]);
/// assert_eq!("3,1".parse(), Ok(Mover::CAMEL));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mover {
    /// Leaps one square one way and two the other.
    Knight,
    /// Steps to any adjacent square.
    King,
    /// Slides along diagonals.
    Bishop,
    /// Slides along ranks and files.
    Rook,
    /// Slides along ranks, files and diagonals.
    Queen,
    /// Steps forward, or twice from its home rank, and takes diagonally.
    Pawn(Color),
    /// Any leaper but the knight; made by [`Mover::leaper`].
    Leaper(Leap),
    /// A knight that cannot leap when the square beside it, in the longer direction, is occupied.
    Horse,
}

/// The two sides of a leap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leap {
    short: u32,
    long: u32,
}

impl Leap {
    /// The shorter side, which may be 0.
    #[inline]
    pub const fn short(self) -> u32 {
        self.short
    }

    /// The longer side, at least 1.
    #[inline]
    pub const fn long(self) -> u32 {
        self.long
    }
}

const NAMED_LEAPERS: [(Mover, &str); 4] =
    [(Mover::CAMEL, "camel"), (Mover::ZEBRA, "zebra"), (Mover::GIRAFFE, "giraffe"), (Mover::Horse, "horse")];
/// These are only read. Programs rely on the numbers that answers give for them.
const ALIASES: [(Mover, &str); 2] = [(Mover::WAZIR, "wazir"), (Mover::FERZ, "ferz")];

impl Mover {
    /// The (0,1)-leaper.
    pub const WAZIR: Self = Self::Leaper(Leap { short: 0, long: 1 });
    /// The (1,1)-leaper.
    pub const FERZ: Self = Self::Leaper(Leap { short: 1, long: 1 });
    /// The (1,3)-leaper.
    pub const CAMEL: Self = Self::Leaper(Leap { short: 1, long: 3 });
    /// The (2,3)-leaper.
    pub const ZEBRA: Self = Self::Leaper(Leap { short: 2, long: 3 });
    /// The (1,4)-leaper.
    pub const GIRAFFE: Self = Self::Leaper(Leap { short: 1, long: 4 });

    /// The piece that leaps `m` squares one way and `n` the other; `None` if both are 0.
    pub const fn leaper(m: u32, n: u32) -> Option<Self> {
        match if m < n { (m, n) } else { (n, m) } {
            (0, 0) => None,
            (1, 2) => Some(Self::Knight),
            (short, long) => Some(Self::Leaper(Leap { short, long })),
        }
    }

    /// The chess piece that moves this way, if there is one.
    #[inline]
    pub const fn role(self) -> Option<Role> {
        use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
        // By its place in a table, since a `match` on roles compiles to a jump that mispredicts.
        const ROLES: [Option<Role>; 8] =
            [Some(Knight), Some(King), Some(Bishop), Some(Rook), Some(Queen), Some(Pawn), None, None];
        ROLES[match self {
            Self::Knight => 0,
            Self::King => 1,
            Self::Bishop => 2,
            Self::Rook => 3,
            Self::Queen => 4,
            Self::Pawn(_) => 5,
            Self::Leaper(_) => 6,
            Self::Horse => 7,
        }]
    }

    /// Its name; `None` for a leaper known only by its two numbers.
    #[inline]
    pub fn name(self) -> Option<&'static str> {
        match self.role() {
            Some(role) => Some(role.name()),
            None => NAMED_LEAPERS.into_iter().find(|&(mover, _)| mover == self).map(|(_, name)| name),
        }
    }

    /// Every square that such a piece attacks from any square of `from`.
    ///
    /// A slider stops at the first `occupied` square, and attacks it.
    #[inline]
    pub fn attacks(self, from: Bitboard, occupied: Bitboard) -> Bitboard {
        Bitboard::from_bits(kernels::attacks(self, from.bits(), !occupied.bits()))
    }
}

impl From<Piece> for Mover {
    #[inline]
    fn from(piece: Piece) -> Self {
        // A table, since a `match` would mispredict on mixed pieces.
        const fn side(color: Color) -> [Mover; 6] {
            [Mover::Pawn(color), Mover::Knight, Mover::Bishop, Mover::Rook, Mover::Queen, Mover::King]
        }
        static MOVERS: [[Mover; 6]; 2] = [side(Color::White), side(Color::Black)];
        MOVERS[piece.color as usize][piece.role as usize]
    }
}

impl fmt::Display for Mover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name(), self) {
            (None, Self::Leaper(leap)) => write!(f, "{},{}", leap.short, leap.long),
            (name, _) => f.pad(name.unwrap_or_default()),
        }
    }
}

impl FromStr for Mover {
    type Err = ParseMoverError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((m, n)) = text.split_once(',') {
            let side = |digits: &str| digits.trim().parse().map_err(|_| ParseMoverError);
            return Self::leaper(side(m)?, side(n)?).ok_or(ParseMoverError);
        }
        let of_role = |role| Piece::new(Color::White, role).into();
        if let Some(role) = text.parse().ok().and_then(Role::from_letter) {
            return Ok(of_role(role));
        }
        let chess = Role::ALL.map(|role| (of_role(role), role.name()));
        let mut named = chess.into_iter().chain(NAMED_LEAPERS).chain(ALIASES);
        named.find(|(_, name)| name.eq_ignore_ascii_case(text)).map(|(mover, _)| mover).ok_or(ParseMoverError)
    }
}

/// The text does not name a [`Mover`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected knight, king, bishop, rook, queen, pawn or its letter, camel, zebra, giraffe, horse, wazir, ferz, \
     or a leaper as M,N (below 2^32, and not 0,0)"
)]
#[non_exhaustive]
pub struct ParseMoverError;
