//! The moves that may give check, for a position in each lane. Captures en passant are left out.

use knightmoves_bitboard::kernels::{self, Step, slide_both_ways};
use knightmoves_bitboard::lanes::Word;
use knightmoves_bitboard::{Color, Role};

use crate::castling::{D_FILE, F_FILE};
use crate::lanes::{FALLING, FILE, RANK, RISING, SETS};

/// Every move of White's that gives check starts at one of the origins, and castles or ends on one of its role's
/// targets.
pub(super) struct PossibleChecks<W> {
    pub(super) origins: W,
    pub(super) targets: [W; Role::ALL.len()],
}

/// What Black's king sees in some directions, and White's pieces there that hide a slider.
#[derive(Clone, Copy)]
struct Sight<W> {
    squares: W,
    discoverers: W,
}

impl<W: Word> Sight<W> {
    #[inline(always)]
    fn along(axes: [Step; 2], king: W, sliders: W, empty: W) -> Self {
        let mut sight = Self { squares: king.splat(0), discoverers: king.splat(0) };
        let [first, second] = axes;
        sight.add(first, king, sliders, empty);
        sight.add(second, king, sliders, empty);
        sight
    }

    #[inline(always)]
    fn add(&mut self, axis: Step, king: W, sliders: W, empty: W) {
        let [ahead, back] = slide_both_ways(king, empty, axis);
        self.squares = self.squares | ahead | back;
        if sliders.any() {
            let [sliders_ahead, sliders_back] = slide_both_ways(sliders, empty, axis);
            self.discoverers = self.discoverers | ahead & sliders_back | back & sliders_ahead;
        }
    }
}

#[inline(always)]
pub(super) fn possible_checks<W: Word>(sets: [W; SETS]) -> PossibleChecks<W> {
    const FIRST_RANK: u64 = 0xff;
    const LAST_RANK: u64 = 0xff << 56;
    const CASTLED_ROOKS: u64 = 1 << D_FILE | 1 << F_FILE;
    let [white, black, pawns, knights, diagonal, straight, kings, castling_rooks] = sets;
    let all = !white.splat(0);
    let empty = !(white | black);
    let king = kings & black;
    let diagonals = Sight::along([RISING, FALLING], king, diagonal & white, empty);
    let straights = Sight::along([RANK, FILE], king, straight & white, empty);
    let discoverers = (diagonals.discoverers | straights.discoverers) & white;

    // Where each role gives check, and then the pieces that get there.
    let by_knight = kernels::knights(king) & !white;
    let by_bishop = diagonals.squares & !white;
    let by_rook = straights.squares & !white;
    let by_queen = by_bishop | by_rook;
    // A pawn that promotes may check through the square that it has left.
    let behind = kernels::kings(pawns & white & (diagonals.squares | straights.squares));
    let by_pawn = kernels::pawns(king, Color::Black) | (by_queen | by_knight | behind) & LAST_RANK;
    let pushed = kernels::forward(by_pawn & empty, Color::Black);
    let pushed_twice = kernels::forward(pushed & empty & kernels::crossed_rank(Color::White), Color::Black);
    let checking_pawns = pawns & (pushed | pushed_twice | kernels::pawns(by_pawn & black, Color::Black));
    let queens = diagonal & straight;
    let may_castle_with_check =
        all.where_any(castling_rooks) & (straights.squares & CASTLED_ROOKS | king & FIRST_RANK);
    let mut origins = checking_pawns
        | knights & kernels::knights(by_knight)
        | straight & kernels::rooks(by_rook, empty)
        | kings.where_any(may_castle_with_check);
    if (diagonal & white).any() {
        origins = origins
            | diagonal & kernels::bishops(by_bishop, empty)
            | queens & (kernels::bishops(by_rook, empty) | kernels::rooks(by_bishop, empty));
    }

    // Any move of a discoverer may be a check.
    PossibleChecks {
        origins: origins & white | discoverers,
        targets: [
            by_pawn | all.where_any(discoverers & pawns),
            by_knight | all.where_any(discoverers & knights),
            by_bishop | all.where_any(discoverers & diagonal),
            by_rook | all.where_any(discoverers & straight),
            by_queen | all.where_any(discoverers & queens),
            all.where_any(discoverers & kings),
        ],
    }
}
