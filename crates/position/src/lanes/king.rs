//! What is asked about White's king: worked out for each lane, or known beforehand where all lanes have it on one
//! square.

use knightmoves_bitboard::kernels::{self, Step, slide};
use knightmoves_bitboard::lanes::Word;
use knightmoves_bitboard::{Color, Square};

use super::SETS;
use crate::castling::{C_FILE, D_FILE, F_FILE, G_FILE};
use crate::tables::{Approaches, approaches, ray_from, reach};

/// White's king in each lane. Its zone is its own square and those that it may step to or castle across.
pub(crate) trait King<W: Word> {
    fn square(&self) -> W;

    fn neighbours(&self) -> W;

    /// Those of Black's knights and pawns that give check.
    fn leaping_checkers(&self, knights: W, pawns: W) -> W;

    /// False only if no slider could attack the zone by this step, in any lane.
    fn may_meet_sliders(&self, sliders: W, step: Step) -> bool;

    fn may_meet_knights(&self, knights: W) -> bool;

    fn may_meet_king(&self, other: W) -> bool;

    /// What it would attack as a slider in one direction.
    fn sight(&self, empty: W, step: Step) -> W;

    fn castlings(&self, rooks: W) -> [Castling<W>; 2];
}

/// A king that may stand anywhere.
pub(crate) struct AnyKing<W>(W);

impl<W: Word> AnyKing<W> {
    #[inline(always)]
    pub(crate) fn of([white, .., kings, _]: [W; SETS]) -> Self {
        Self(white & kings)
    }
}

impl<W: Word> King<W> for AnyKing<W> {
    #[inline(always)]
    fn square(&self) -> W {
        self.0
    }

    #[inline(always)]
    fn neighbours(&self) -> W {
        kernels::kings(self.0)
    }

    #[inline(always)]
    fn leaping_checkers(&self, knights: W, pawns: W) -> W {
        kernels::knights(self.0) & knights | kernels::pawns(self.0, Color::White) & pawns
    }

    #[inline(always)]
    fn may_meet_sliders(&self, sliders: W, _: Step) -> bool {
        sliders.any()
    }

    #[inline(always)]
    fn may_meet_knights(&self, _: W) -> bool {
        true
    }

    #[inline(always)]
    fn may_meet_king(&self, _: W) -> bool {
        true
    }

    #[inline(always)]
    fn sight(&self, empty: W, step: Step) -> W {
        slide(self.0, empty, step)
    }

    #[inline(always)]
    fn castlings(&self, rooks: W) -> [Castling<W>; 2] {
        castlings(self.0, rooks)
    }
}

/// A king with one square in all lanes, so that tables know its surroundings.
#[cfg(feature = "std")]
pub(crate) struct SharedKing<W> {
    zero: W,
    square: Square,
    approaches: &'static Approaches,
    castlings: [Castling<u64>; 2],
}

#[cfg(feature = "std")]
impl<W: Word> SharedKing<W> {
    /// For a king, and the rooks that it may castle with in any lane.
    #[inline(always)]
    pub(crate) fn new(zero: W, square: Square, rooks: u64) -> Self {
        Self {
            zero,
            square,
            approaches: approaches(square, rooks != 0),
            castlings: castlings(1 << square.index(), rooks),
        }
    }
}

#[cfg(feature = "std")]
impl<W: Word> King<W> for SharedKing<W> {
    #[inline(always)]
    fn square(&self) -> W {
        self.zero.splat(1 << self.square.index())
    }

    #[inline(always)]
    fn neighbours(&self) -> W {
        self.zero.splat(reach(self.square).king.bits())
    }

    #[inline(always)]
    fn leaping_checkers(&self, knights: W, pawns: W) -> W {
        knights & reach(self.square).knight.bits() | pawns & reach(self.square).pawn(Color::White).bits()
    }

    #[inline(always)]
    fn may_meet_sliders(&self, sliders: W, step: Step) -> bool {
        (sliders & self.approaches.sliders(step)).any()
    }

    #[inline(always)]
    fn may_meet_knights(&self, knights: W) -> bool {
        (knights & self.approaches.knights).any()
    }

    #[inline(always)]
    fn may_meet_king(&self, other: W) -> bool {
        (other & self.approaches.kings).any()
    }

    #[inline(always)]
    fn sight(&self, empty: W, step: Step) -> W {
        let (files, ranks) = step;
        let ray = self.zero.splat(ray_from(self.square, step));
        let blockers = ray & !empty;
        if 8 * ranks + files > 0 {
            // Taking 1 away changes the bits up to the lowest.
            return ray & (blockers ^ blockers.minus(ray.splat(1)));
        }
        let hidden = kernels::slip(blockers, step);
        let hidden = hidden | kernels::slip(hidden, step);
        let hidden = hidden | kernels::slip(hidden, (2 * files, 2 * ranks));
        ray & !(hidden | kernels::slip(hidden, (4 * files, 4 * ranks)))
    }

    #[inline(always)]
    fn castlings(&self, rooks: W) -> [Castling<W>; 2] {
        let [short, long] = self.castlings;
        [short.in_lanes(rooks), long.in_lanes(rooks)]
    }
}

/// The squares of a rank from one single square to another, both included.
#[inline(always)]
fn span<W: Word>(a: W, b: W) -> W {
    (a.minus(a.splat(1)) ^ b.minus(a.splat(1))) | a | b
}

/// What castling one way needs.
#[derive(Clone, Copy)]
pub(crate) struct Castling<W> {
    /// Empty where there is no right.
    pub(crate) rook: W,
    pub(crate) king_path: W,
    pub(crate) rook_path: W,
}

#[cfg(feature = "std")]
impl Castling<u64> {
    #[inline(always)]
    fn in_lanes<W: Word>(self, rooks: W) -> Castling<W> {
        Castling {
            rook: rooks & self.rook,
            king_path: rooks.splat(self.king_path),
            rook_path: rooks.splat(self.rook_path),
        }
    }
}

#[inline(always)]
pub(crate) fn castlings<W: Word>(king: W, rooks: W) -> [Castling<W>; 2] {
    #[inline(always)]
    fn castling<W: Word>(king: W, rook: W, king_file: u8, rook_file: u8) -> Castling<W> {
        let king_path = span(king, king.splat(1 << king_file));
        Castling { rook, king_path, rook_path: span(rook, king.splat(1 << rook_file)) }
    }
    let lower = king.minus(king.splat(1));
    [castling(king, rooks & !lower, G_FILE, F_FILE), castling(king, rooks & lower, C_FILE, D_FILE)]
}
