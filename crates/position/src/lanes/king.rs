//! What is asked about White's king, and the answers for one that may stand elsewhere in each lane.

use knightmoves_bitboard::Color;
use knightmoves_bitboard::kernels::{self, Step, slide};
use knightmoves_bitboard::lanes::Word;

use super::SETS;
use crate::castling::{C_FILE, D_FILE, F_FILE, G_FILE};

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
