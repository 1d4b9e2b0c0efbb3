//! White's king where all lanes have it on one square, as the children of one position do.

use knightmoves_bitboard::kernels::{self, Step};
use knightmoves_bitboard::lanes::Word;
use knightmoves_bitboard::{Color, Square};

use super::king::{Castling, King, castlings};
use crate::tables::{Approaches, approaches, ray_from, reach};

/// A king with one square in all lanes, so that tables know its surroundings.
pub(crate) struct SharedKing<W> {
    zero: W,
    square: Square,
    approaches: &'static Approaches,
    castlings: [Castling<u64>; 2],
}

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
