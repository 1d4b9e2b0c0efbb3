//! The last three plies of a count with statistics.
//!
//! ```text
//! for last in position.legal_moves() {
//!     stats = stats.plus(PerftStats::of_move(position, last));
//! }
//! ```
//!
//! [`ChildStatistics`] is this loop for a position in each lane:
//!
//! 1. Captures, promotions and castling are counted as sets, along with all the moves.
//! 2. [`possible_checks`] marks the few moves that may give check.
//! 3. Only those are made, once they fill a vector of their own. A check with no reply is mate.

use alloc::boxed::Box;

use knightmoves_bitboard::lanes::{Kernel, Word, dispatch};
use knightmoves_bitboard::{Bitboard, Color, Role, Square};

use super::checks::{Candidates, Outcomes};
use super::children::{ChildVisitor, Every, Queue, are_one_family, shared_king};
use super::leaves::Leaves;
use super::possible_checks::{PossibleChecks, possible_checks};
use super::{PerftError, PerftStats};
use crate::lanes::{self, Findings, LaneVisitor, SETS, SharedKing};
use crate::moves::Kind;
use crate::{Move, Position};

impl Leaves {
    /// The statistics at a depth of at most [`DEPTH`](super::leaves::DEPTH).
    #[inline(never)]
    pub(super) fn stats(&mut self, position: &Position, depth: u32) -> Result<PerftStats, PerftError> {
        match depth {
            0 => Ok(PerftStats { nodes: 1, ..PerftStats::default() }),
            1 => {
                let mut each =
                    position.legal_moves().into_iter().map(|last| PerftStats::of_move(position, last));
                each.try_fold(PerftStats::default(), PerftStats::plus)
            }
            _ => {
                self.make_parents(position, depth);
                dispatch(self.instruction_set, Statistics(self))
            }
        }
    }
}

struct Statistics<'a>(&'a mut Leaves);

impl Kernel for Statistics<'_> {
    type Output = Result<PerftStats, PerftError>;

    #[inline(always)]
    fn run<W: Word>(self, zero: W) -> Self::Output {
        let Leaves { children, parents, checks, .. } = self.0;
        let checks = checks.get_or_insert_with(|| Box::new(Queue::EMPTY));
        let kinds = Kinds { black: zero, moves: zero, captures: zero, castles: zero, promotions: zero };
        let outcomes = Outcomes { checks: zero, double_checks: zero, mates: zero };
        let candidates = Candidates { queue: checks, others: PerftStats::default() };
        let mut statistics = ChildStatistics { zero, kinds, outcomes, candidates };
        for family in parents.chunk_by(are_one_family) {
            let king = shared_king(zero, family);
            for parent in family {
                children.expand(zero, parent, &king, &mut Every, &mut statistics);
            }
            children.finish(zero, &king, &mut statistics);
        }
        let ChildStatistics { kinds, mut outcomes, candidates, .. } = statistics;
        candidates.queue.drain(
            zero,
            #[inline(always)]
            |waiting| outcomes.add(waiting),
        );
        candidates.others.plus(PerftStats {
            nodes: lanes::sum(kinds.moves).into(),
            captures: lanes::sum(kinds.captures).into(),
            castles: lanes::sum(kinds.castles).into(),
            promotions: lanes::sum(kinds.promotions).into(),
            checks: lanes::sum(outcomes.checks).into(),
            double_checks: lanes::sum(outcomes.double_checks).into(),
            checkmates: lanes::sum(outcomes.mates).into(),
            ..PerftStats::default()
        })
    }
}

/// Running sums of moves.
struct Kinds<W> {
    /// What can be taken in the present vector.
    black: W,
    moves: W,
    captures: W,
    castles: W,
    promotions: W,
}

impl<W: Word> LaneVisitor<W> for Kinds<W> {
    #[inline(always)]
    fn moves(&mut self, targets: W) {
        self.moves = self.moves.plus(targets.popcount());
        self.captures = self.captures.plus((targets & self.black).popcount());
    }

    #[inline(always)]
    fn promotions(&mut self, first: W, second: W) {
        let steps = lanes::on_last_rank(first, second);
        let captures = lanes::on_last_rank(first & self.black, second & self.black);
        self.promotions = self.promotions.plus(steps << 2);
        self.moves = self.moves.plus(lanes::thrice(steps));
        self.captures = self.captures.plus(lanes::thrice(captures));
    }

    #[inline(always)]
    fn castling(&mut self, moves: W) {
        self.moves = self.moves.plus(moves);
        self.castles = self.castles.plus(moves);
    }
}

struct ChildStatistics<'a, W> {
    zero: W,
    kinds: Kinds<W>,
    outcomes: Outcomes<W>,
    candidates: Candidates<'a>,
}

impl<W: Word> ChildVisitor<W> for ChildStatistics<'_, W> {
    #[inline(always)]
    fn vector(&mut self, children: [W; SETS], king: &SharedKing<W>) {
        let [_, black, _, knights, diagonal, straight, ..] = children;
        self.kinds.black = black;
        let Findings { free, allowed, .. } = lanes::visit(children, king, &mut self.kinds);
        let PossibleChecks { origins, targets } = possible_checks(children);
        if !origins.any() {
            return;
        }
        let columns = children.map(lanes::spread);
        let targets = targets.map(lanes::spread);
        let [origins, simple, allowed] =
            [origins, free & (knights | diagonal | straight), allowed].map(lanes::spread);
        // A bit for each lane that has any, since a branch on each could not be predicted.
        let marked = (0..W::LANES).fold(0, |marked, lane| marked | u64::from(origins[lane] != 0) << lane);
        for lane in Bitboard::from_bits(marked).iter().map(|bit| bit.index() % W::LANES) {
            let sets = core::array::from_fn(|set| columns[set][lane]);
            let targets = |role: Role| Bitboard::from_bits(targets[role as usize][lane]);
            let [origins, simple, allowed] =
                [origins[lane], simple[lane], allowed[lane]].map(Bitboard::from_bits);
            self.candidates.add_simple(&sets, origins & simple, |role| targets(role) & allowed);
            if !(origins - simple).is_empty() {
                self.candidates.add_generated(&sets, origins - simple, targets);
            }
            self.candidates.queue.relieve(
                self.zero,
                #[inline(always)]
                |waiting| self.outcomes.add(waiting),
            );
        }
    }

    #[inline(always)]
    fn en_passant(&mut self, child: &Position, square: Square) {
        for from in child.en_passant_takers(Color::White, square) {
            let capture = PerftStats::of_move(child, Move::new(Kind::EN_PASSANT, from, square));
            self.candidates.others =
                self.candidates.others.plus(capture).expect("three plies have few leaves");
        }
    }
}
