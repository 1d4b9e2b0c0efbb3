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
//! 2. [`possible_checks`] marks the few moves that may give check, and only those are made.
//! 3. The checks wait for a vector of their own, where no reply means mate.

use alloc::boxed::Box;

use knightmoves_bitboard::lanes::{Kernel, Word, dispatch};
use knightmoves_bitboard::{Bitboard, Color, Role, Square};

use super::children::{ChildVisitor, Every, Queue};
use super::leaves::Leaves;
use super::possible_checks::{PossibleChecks, possible_checks};
use super::{PerftError, PerftStats};
use crate::generate::Visitor;
use crate::lanes::{self, LaneVisitor, SETS};
use crate::moves::Kind;
use crate::{Move, MoveList, Position};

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
        let mut statistics =
            ChildStatistics { zero, kinds, mates: zero, checks, others: PerftStats::default() };
        for parent in parents {
            children.expand(zero, parent, &mut Every, &mut statistics);
        }
        children.finish(zero, &mut statistics);
        let ChildStatistics { kinds, mut mates, checks, others, .. } = statistics;
        checks.drain(
            zero,
            #[inline(always)]
            |checked| mates = mates.plus(count_mates(checked)),
        );
        others.plus(PerftStats {
            nodes: lanes::sum(kinds.moves).into(),
            captures: lanes::sum(kinds.captures).into(),
            castles: lanes::sum(kinds.castles).into(),
            promotions: lanes::sum(kinds.promotions).into(),
            checkmates: lanes::sum(mates).into(),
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
    mates: W,
    /// Leaves in check, turned so that it is White who is.
    checks: &'a mut Queue,
    /// What is counted outside the lanes.
    others: PerftStats,
}

impl<W: Word> ChildVisitor<W> for ChildStatistics<'_, W> {
    #[inline(always)]
    fn vector(&mut self, children: [W; SETS]) {
        let [_, black, ..] = children;
        self.kinds.black = black;
        lanes::visit(children, &mut self.kinds);
        let PossibleChecks { origins, targets } = possible_checks(children);
        if !origins.any() {
            return;
        }
        let columns = children.map(lanes::spread);
        let origins = lanes::spread(origins);
        let targets = targets.map(lanes::spread);
        for lane in (0..W::LANES).filter(|&lane| origins[lane] != 0) {
            let child = Position::from_sets(core::array::from_fn(|set| columns[set][lane]));
            let targets = core::array::from_fn(|role| Bitboard::from_bits(targets[role][lane]));
            let mut listed = Listed { targets, moves: MoveList::default() };
            child.generate(Color::White, Bitboard::from_bits(origins[lane]), Bitboard::FULL, &mut listed);
            for &candidate in &listed.moves {
                self.examine(&child.after(Color::White, candidate));
            }
            self.checks.relieve(
                self.zero,
                #[inline(always)]
                |checked| self.mates = self.mates.plus(count_mates(checked)),
            );
        }
    }

    #[inline(always)]
    fn en_passant(&mut self, child: &Position, square: Square) {
        for from in child.en_passant_takers(Color::White, square) {
            let capture = PerftStats::of_move(child, Move::new(Kind::EN_PASSANT, from, square));
            self.others = self.others.plus(capture).expect("three plies have few leaves");
        }
    }

    #[inline(always)]
    fn one(&mut self, child: &Position) {
        let zero = self.zero;
        self.vector(child.sets().map(|set| zero.splat(set)));
        if let Some(square) = child.en_passant() {
            self.en_passant(child, square);
        }
    }
}

impl<W: Word> ChildStatistics<'_, W> {
    #[inline(always)]
    fn examine(&mut self, leaf: &Position) {
        let checkers =
            leaf.attackers_through(Color::White, leaf.king(Color::Black), leaf.placement().occupied());
        if checkers.is_empty() {
            return;
        }
        self.others.checks += 1;
        self.others.double_checks += u128::from(checkers.len() > 1);
        // A legal capture en passant is a reply.
        if leaf.en_passant().is_none() {
            self.checks.push(leaf.mirrored().sets());
        }
    }
}

/// 1 in each lane that has a position in check, rather than an empty board, and no move.
#[inline(always)]
fn count_mates<W: Word>(checked: [W; SETS]) -> W {
    let [white, ..] = checked;
    white.splat(1).where_any(white).where_none(lanes::count(checked))
}

/// Lists castling, and the moves to each role's targets.
struct Listed {
    targets: [Bitboard; Role::ALL.len()],
    moves: MoveList,
}

impl Visitor for Listed {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        self.moves.piece(role, from, targets & self.targets[role as usize]);
    }

    #[inline(always)]
    fn pawns(&mut self, kind: Kind, targets: Bitboard, offset: i32) {
        self.moves.pawns(kind, targets & self.targets[Role::Pawn as usize], offset);
    }

    #[inline(always)]
    fn single(&mut self, castling: Move) {
        self.moves.single(castling);
    }
}
