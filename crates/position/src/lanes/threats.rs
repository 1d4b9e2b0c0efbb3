//! What Black's pieces mean for White's king, in each lane.

use knightmoves_bitboard::kernels::{self, Step, slide};
use knightmoves_bitboard::lanes::Word;
use knightmoves_bitboard::{Bitboard, Color, Square};

use super::king::King;
use super::{AXES, FALLING, FILE, RANK, RISING, SETS, only_lane};
use crate::tables::{approaches, between, ray_from, reach};

pub(super) struct Threats<W> {
    /// What Black attacks, at least within the king's zone.
    pub(super) danger: W,
    pub(super) checkers: W,
    /// The checkers, and the squares between them and the king.
    pub(super) check_lines: W,
    /// White's pieces that are pinned along each of the [`AXES`], among other squares.
    pub(super) pinned: [W; AXES.len()],
}

impl<W: Word> Threats<W> {
    #[inline(always)]
    pub(super) fn of(sets: [W; SETS], king: &impl King<W>) -> Self {
        let [white, black, pawns, knights, diagonal, straight, kings, _] = sets;
        let near = king.leaping_checkers(knights & black, pawns & black);
        let danger = kernels::pawns(pawns & black, Color::Black);
        let mut threats =
            Self { danger, checkers: near, check_lines: near, pinned: [white.splat(0); AXES.len()] };
        if king.may_meet_king(kings & black) {
            threats.danger = threats.danger | kernels::kings(kings & black);
        }
        if W::LANES == 1 {
            threats.add_by_tables(sets, king.square());
            return threats;
        }
        if king.may_meet_knights(knights & black) {
            threats.danger = threats.danger | kernels::knights(knights & black);
        }
        let empty = !(white | black);
        threats.pinned = [
            threats.add_axis(straight & black, king, empty, RANK),
            threats.add_axis(straight & black, king, empty, FILE),
            threats.add_axis(diagonal & black, king, empty, RISING),
            threats.add_axis(diagonal & black, king, empty, FALLING),
        ];
        threats
    }

    /// Adds the sliders that move along one axis, and gives what they pin.
    #[inline(always)]
    fn add_axis(&mut self, sliders: W, king: &impl King<W>, empty: W, (files, ranks): Step) -> W {
        self.add_direction(sliders, king, empty, (files, ranks))
            | self.add_direction(sliders, king, empty, (-files, -ranks))
    }

    #[inline(always)]
    fn add_direction(&mut self, sliders: W, king: &impl King<W>, empty: W, step: Step) -> W {
        if !king.may_meet_sliders(sliders, step) {
            return empty.splat(0);
        }
        let (files, ranks) = step;
        // The king hides no square from a check: it cannot step back along the line.
        let attacked = slide(sliders, empty | king.square(), step);
        let sight = king.sight(empty, (-files, -ranks));
        self.danger = self.danger | attacked;
        self.checkers = self.checkers | sight & sliders;
        self.check_lines = self.check_lines | sight.where_any(sight & sliders);
        attacked & sight
    }

    /// Adds the knights and the sliders where there is just one lane, which can look up tables.
    #[inline(always)]
    fn add_by_tables(&mut self, sets: [W; SETS], king: W) {
        let [white, black, _, knights, diagonal, straight, _, rooks] = sets.map(only_lane);
        let square = Square::from_index_wrapping(only_lane(king).bits().trailing_zeros() as usize);
        let others = (white | black) - square;
        let [knights, diagonal, straight] = [knights & black, diagonal & black, straight & black];
        let add = |word: &mut W, squares: Bitboard| *word = *word | king.splat(squares.bits());
        add(
            &mut self.danger,
            approaches(square, !rooks.is_empty()).attacks(knights, diagonal, straight, others),
        );
        for slider in reach(square).diagonals & diagonal | reach(square).straights & straight {
            let line = between(square, slider);
            let blockers = (line & others).bits();
            if blockers == 0 {
                add(&mut self.checkers, slider.into());
                add(&mut self.check_lines, line | slider);
            } else if blockers & (blockers - 1) == 0 {
                for (pinned, (files, ranks)) in self.pinned.iter_mut().zip(AXES) {
                    let axis = ray_from(square, (files, ranks)) | ray_from(square, (-files, -ranks));
                    add(pinned, line & Bitboard::from_bits(axis));
                }
            }
        }
    }
}
