//! White's legal moves in each lane, as sets of targets.

use knightmoves_bitboard::kernels::{self, Step, shift, slide_both_ways};
use knightmoves_bitboard::lanes::Word;
use knightmoves_bitboard::{Bitboard, Color};

use super::king::{Castling, King};
use super::threats::Threats;
use super::{AXES, FALLING, FILE, RANK, RISING, SETS, only_lane};
use crate::tables::{bishop, reach, rook};

const LAST_RANK_SHIFT: u32 = 56;
const LAST_RANK: u64 = 0xff << LAST_RANK_SHIFT;

#[inline(always)]
fn slider_moves<W: Word>(sliders: W, empty: W, allowed: W, axis: Step, visitor: &mut impl LaneVisitor<W>) {
    let [ahead, back] = slide_both_ways(sliders, empty, axis);
    if axis == RANK {
        visitor.moves(ahead & allowed);
        visitor.moves(back & allowed);
    } else {
        seldom_overlapping(ahead & allowed, back & allowed, visitor);
    }
}

#[inline(always)]
fn knight_moves<W: Word>(mut knights: W, allowed: W, visitor: &mut impl LaneVisitor<W>) {
    // Knights on squares of two colours share no target, so one of each is counted at a time.
    while knights.any() {
        let light = knights & Bitboard::LIGHT.bits();
        let dark = knights ^ light;
        let others = light & light.minus(light.splat(1)) | dark & dark.minus(dark.splat(1));
        visitor.moves(kernels::knights(knights ^ others) & allowed);
        knights = others;
    }
}

/// Visits two sets as one, and then any squares that both have. With no instruction for it, counting
/// bits costs more than that test.
#[inline(always)]
fn seldom_overlapping<W: Word>(first: W, second: W, visitor: &mut impl LaneVisitor<W>) {
    if W::HAS_POPCOUNT {
        visitor.moves(first);
        visitor.moves(second);
        return;
    }
    visitor.moves(first | second);
    if (first & second).any() {
        visitor.moves(first & second);
    }
}

/// Takes the moves of each lane as sets of targets.
pub(crate) trait LaneVisitor<W> {
    /// One move onto each target.
    fn moves(&mut self, targets: W);

    /// Two sets that came as moves, of which those on the last rank are four moves each.
    fn promotions(&mut self, first: W, second: W);

    /// 1 where castling one way is legal.
    fn castling(&mut self, moves: W);
}

/// The squares of two sets on the last rank, counted side by side in one word.
#[inline(always)]
pub(crate) fn on_last_rank<W: Word>(first: W, second: W) -> W {
    (first >> LAST_RANK_SHIFT | second >> LAST_RANK_SHIFT << 8).popcount()
}

#[inline(always)]
pub(crate) fn thrice<W: Word>(number: W) -> W {
    number.plus(number << 1)
}

/// Adds up the moves.
pub(crate) struct LaneCounter<W>(pub(crate) W);

impl<W: Word> LaneVisitor<W> for LaneCounter<W> {
    #[inline(always)]
    fn moves(&mut self, targets: W) {
        self.0 = self.0.plus(targets.popcount());
    }

    #[inline(always)]
    fn promotions(&mut self, first: W, second: W) {
        self.0 = self.0.plus(thrice(on_last_rank(first, second)));
    }

    #[inline(always)]
    fn castling(&mut self, moves: W) {
        self.0 = self.0.plus(moves);
    }
}

/// What checks and pins leave to White's pieces other than the king.
struct Freedom<W> {
    /// Anywhere, the line of one check, or nowhere.
    targets: W,
    /// Those that are not pinned.
    pieces: W,
    /// Those that may move along each of the [`AXES`].
    along: [W; AXES.len()],
}

/// Keeps the compiler from turning the branch that leads here into a choice between two values.
#[inline(always)]
fn seldom<T>(value: T) -> T {
    core::hint::black_box(());
    value
}

/// What a visit has found out on its way.
#[cfg_attr(not(feature = "std"), allow(dead_code, reason = "only perft's statistics ask"))]
pub(crate) struct Findings<W> {
    pub(crate) checkers: W,
    /// White's pieces that are not pinned.
    pub(crate) free: W,
    /// Where those other than the king may go.
    pub(crate) allowed: W,
}

/// The number of White's legal moves in each lane.
#[inline(always)]
pub(crate) fn count<W: Word>(sets: [W; SETS], king: &impl King<W>) -> W {
    let mut counter = LaneCounter(sets[0].splat(0));
    visit(sets, king, &mut counter);
    counter.0
}

/// Visits White's legal moves in each lane. Work is skipped only where no lane needs it.
#[inline(always)]
pub(crate) fn visit<W: Word>(
    sets: [W; SETS],
    king: &impl King<W>,
    visitor: &mut impl LaneVisitor<W>,
) -> Findings<W> {
    let [white, black, pawns, knights, diagonal, straight, _, castling_rooks] = sets;
    let one = white.splat(1);
    let empty = !(white | black);
    let Threats { danger, checkers, check_lines, pinned: pins } = Threats::of(sets, king);
    let pinned = pins[0] | pins[1] | pins[2] | pins[3];
    visitor.moves(king.neighbours() & !(white | danger));
    if castling_rooks.any() {
        for Castling { rook, king_path, rook_path } in king.castlings(castling_rooks & !pinned) {
            let obstacles = (king_path | rook_path) & !(empty | king.square() | rook) | king_path & danger;
            visitor.castling(one.where_any(rook).where_none(obstacles));
        }
    }

    let mut freedom = Freedom { targets: !white, pieces: white, along: [white; AXES.len()] };
    // In a vector, some lane is hindered too often for a branch to be predicted.
    if W::LANES > 1 || (checkers | pinned & white).any() {
        let second_checkers = checkers & checkers.minus(one);
        let meets_check = (check_lines | white.splat(!0).where_none(checkers)).where_none(second_checkers);
        freedom.targets = meets_check & !white;
        freedom.pieces = white & !pinned;
        for (pieces, on_axis) in freedom.along.iter_mut().zip(pins) {
            *pieces = freedom.pieces | white & on_axis;
        }
    }
    let Freedom { targets: allowed, pieces: free, along } = freedom;

    let has_pinned_slider = (pinned & white & (diagonal | straight)).any();
    if W::LANES == 1 && !has_pinned_slider {
        moves_by_tables(sets, free, allowed, visitor);
    } else {
        // This branch is well predicted, so the fills need not wait for the pins.
        let [by_rank, by_file, by_rising, by_falling] =
            if has_pinned_slider { seldom(along) } else { [white; AXES.len()] };
        if (straight & white).any() {
            slider_moves(straight & by_rank, empty, allowed, RANK, visitor);
            slider_moves(straight & by_file, empty, allowed, FILE, visitor);
        }
        if (diagonal & white).any() {
            slider_moves(diagonal & by_rising, empty, allowed, RISING, visitor);
            slider_moves(diagonal & by_falling, empty, allowed, FALLING, visitor);
        }
        knight_moves(knights & free, allowed, visitor);
    }

    let [_, by_file, by_rising, by_falling] = along;
    // Pushes land on empty squares and captures do not, so one count serves for both.
    let pushes = kernels::pawn_pushes(pawns & by_file, empty, Color::White);
    let first = (pushes | shift(pawns & by_rising, RISING) & black) & allowed;
    let second = shift(pawns & by_falling, FALLING) & black & allowed;
    seldom_overlapping(first, second, visitor);
    if ((first | second) & LAST_RANK).any() {
        visitor.promotions(first, second);
    }
    Findings { checkers, free, allowed }
}

/// The moves of the `free` knights and sliders where there is just one lane, which can look up tables.
#[inline(always)]
fn moves_by_tables<W: Word>(sets: [W; SETS], free: W, allowed: W, visitor: &mut impl LaneVisitor<W>) {
    let [white, black, _, knights, diagonal, straight, ..] = sets;
    let occupied = only_lane(white | black);
    for from in only_lane(knights & free) {
        visitor.moves(allowed & reach(from).knight.bits());
    }
    for from in only_lane(diagonal & free) {
        visitor.moves(allowed & bishop(from, occupied).bits());
    }
    for from in only_lane(straight & free) {
        visitor.moves(allowed & rook(from, occupied).bits());
    }
}
