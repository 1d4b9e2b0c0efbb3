//! The start positions of Chess960.

use knightmoves_bitboard::{Bitboard, Color, Piece, Placement, Role};

#[cfg(feature = "std")]
use crate::CastlingSide;
use crate::{Position, Setup, Variant};

const STARTS: u32 = 960;

/// Which of the five squares that the bishops and the queen leave go to the knights.
const KNIGHT_PLACES: [[usize; 2]; 10] =
    [[0, 1], [0, 2], [0, 3], [0, 4], [1, 2], [1, 3], [1, 4], [2, 3], [2, 4], [3, 4]];

#[cfg(feature = "std")]
impl Setup {
    /// Whether White is to move in one of the starts of Chess960, other than the usual one.
    pub(crate) fn is_shuffled_start(&self) -> bool {
        let Self { placement, turn, .. } = self;
        let home = Bitboard::rank(Color::White.back_rank());
        let pieces = |role| placement.by_role(role) & home;
        let is_like_usual = |role| pieces(role).len() == (Placement::START.by_role(role) & home).len();
        let has_rook = |side: CastlingSide| {
            pieces(Role::King).first().is_some_and(|king| pieces(Role::Rook).intersects(side.wing(king)))
        };
        placement.by_role(Role::Pawn) == Placement::START.by_role(Role::Pawn)
            && placement.by_color(Color::White) == Placement::START.by_color(Color::White)
            && *placement == placement.mirrored()
            && *placement != Placement::START
            && *turn == Color::White
            && Role::ALL.into_iter().all(is_like_usual)
            && (pieces(Role::Bishop) & Bitboard::LIGHT).len() == 1
            && CastlingSide::ALL.into_iter().all(has_rook)
    }
}

impl Position {
    /// The usual start position, under these rules of castling.
    ///
    /// ```
    /// use knightmoves_position::{Position, Variant};
    ///
    /// assert_eq!(Position::start(Variant::Standard), Position::default());
    /// ```
    pub fn start(variant: Variant) -> Self {
        Self(Setup { variant, ..Self::default().0 })
    }

    /// The start position of [`Variant::Chess960`] with this Scharnagl number; `None` past 959.
    ///
    /// ```
    /// use knightmoves_position::{Placement, Position};
    ///
    /// let first = Position::chess960(0).expect("the number is below 960");
    /// assert_eq!(first.to_string(), "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1");
    /// assert_eq!(Position::chess960(518).map(|start| *start.placement()), Some(Placement::START));
    /// ```
    pub fn chess960(number: u32) -> Option<Self> {
        if number >= STARTS {
            return None;
        }
        let home = Bitboard::rank(Color::White.back_rank());
        let mut placement = Placement::START;
        placement.clear(home | home.flip_ranks());
        // Gives a role to the nth of the squares that are still free, and to the one facing it.
        let mut place = |role, squares: Bitboard, nth| {
            let square = (squares - placement.occupied()).iter().nth(nth)?;
            placement.put(square, Piece::new(Color::White, role));
            placement.put(square.flip_rank(), Piece::new(Color::Black, role));
            Some(())
        };

        // Each digit of the number, in a mixed base, makes one choice.
        let mut rest = number as usize;
        let mut choose = |choices| {
            let digit = rest % choices;
            rest /= choices;
            digit
        };
        for shade in [Bitboard::LIGHT, Bitboard::DARK] {
            place(Role::Bishop, home & shade, choose((home & shade).len()))?;
        }
        place(Role::Queen, home, choose(home.len() - 2))?;
        // The later knight goes first, so as not to renumber the other's square.
        for nth in KNIGHT_PLACES[choose(KNIGHT_PLACES.len())].into_iter().rev() {
            place(Role::Knight, home, nth)?;
        }
        for role in [Role::Rook, Role::King, Role::Rook] {
            place(role, home, 0)?;
        }

        let castling_rooks = placement.by_role(Role::Rook);
        Some(Self(Setup { placement, castling_rooks, variant: Variant::Chess960, ..Setup::default() }))
    }
}
