//! Makes the moves of White's that may give check, a vector at a time, and counts the checks and mates.

use knightmoves_bitboard::lanes::Word;
use knightmoves_bitboard::{Bitboard, Color, Role, Square};

use super::PerftStats;
use super::children::{Queue, make};
use crate::generate::Visitor;
use crate::lanes::{self, AnyKing, Findings, LaneCounter, SETS};
use crate::moves::Kind;
use crate::tables::{bishop, reach, rook};
use crate::{Move, Position};

/// Legal moves that wait to be made.
pub(super) struct Candidates<'a> {
    /// Each has the two squares of its move in place of the castling rooks, which no reply to a check needs. A
    /// move that is not plain has been made already, and has no squares.
    pub(super) queue: &'a mut Queue,
    /// What is counted outside the lanes.
    pub(super) others: PerftStats,
}

impl Candidates<'_> {
    #[inline(always)]
    fn push(&mut self, mut sets: [u64; SETS], path: Bitboard) {
        sets[SETS - 1] = path.bits();
        self.queue.push(sets);
    }

    /// Adds the moves of knights and sliders that are not pinned, to the legal targets of their roles.
    #[inline(always)]
    pub(super) fn add_simple(
        &mut self,
        sets: &[u64; SETS],
        origins: Bitboard,
        targets: impl Fn(Role) -> Bitboard,
    ) {
        let [white, black, _, _, diagonal, straight, ..] = sets.map(Bitboard::from_bits);
        let occupied = white | black;
        for from in origins {
            let reached = match (diagonal.contains(from), straight.contains(from)) {
                (true, true) => (bishop(from, occupied) | rook(from, occupied)) & targets(Role::Queen),
                (true, false) => bishop(from, occupied) & targets(Role::Bishop),
                (false, true) => rook(from, occupied) & targets(Role::Rook),
                (false, false) => reach(from).knight & targets(Role::Knight),
            };
            reached.iter().for_each(|to| self.push(*sets, Bitboard::from(from) | to));
        }
    }

    /// Adds the legal moves of any pieces to the targets of their roles, and castling.
    #[inline(always)]
    pub(super) fn add_generated(
        &mut self,
        sets: &[u64; SETS],
        origins: Bitboard,
        targets: impl Fn(Role) -> Bitboard,
    ) {
        let position = Position::from_sets(*sets);
        let mut adder = Adder { candidates: self, position: &position, targets };
        position.generate(Color::White, origins, Bitboard::FULL, &mut adder);
    }

    #[inline(never)]
    fn add_special(&mut self, position: &Position, special: Move) {
        let leaf = position.after_special(Color::White, special);
        if leaf.en_passant().is_none() {
            return self.push(leaf.sets(), Bitboard::EMPTY);
        }
        // A legal capture en passant is a reply, so it is no mate.
        let checkers = leaf.checkers().len();
        self.others.checks += u128::from(checkers > 0);
        self.others.double_checks += u128::from(checkers > 1);
    }
}

struct Adder<'a, 'b, F> {
    candidates: &'a mut Candidates<'b>,
    position: &'a Position,
    targets: F,
}

impl<F: Fn(Role) -> Bitboard> Visitor for Adder<'_, '_, F> {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        for to in targets & (self.targets)(role) {
            self.candidates.push(self.position.sets(), Bitboard::from(from) | to);
        }
    }

    #[inline(always)]
    fn pawns(&mut self, kind: Kind, targets: Bitboard, offset: i32) {
        for to in targets & (self.targets)(Role::Pawn) {
            let candidate = Move::with_offset(kind, to, offset);
            match kind {
                Kind::PLAIN_PAWN => {
                    self.candidates.push(self.position.sets(), Bitboard::from(candidate.from()) | to)
                }
                _ => self.single(candidate),
            }
        }
    }

    #[inline(always)]
    fn single(&mut self, special: Move) {
        self.candidates.add_special(self.position, special);
    }
}

/// Running sums of what the candidates turn out to be.
pub(super) struct Outcomes<W> {
    pub(super) checks: W,
    pub(super) double_checks: W,
    pub(super) mates: W,
}

impl<W: Word> Outcomes<W> {
    #[inline(always)]
    pub(super) fn add(&mut self, mut waiting: [W; SETS]) {
        // Turned over, it is Black who moves and White who replies, as elsewhere.
        for set in &mut waiting {
            *set = set.flip_ranks();
        }
        let [white, black, pawns, knights, diagonal, straight, kings, path] = waiting;
        let zero = path.splat(0);
        let leaves = make([black, white, pawns, knights, diagonal, straight, kings, zero], path);
        let mut replies = LaneCounter(zero);
        let Findings { checkers, .. } = lanes::visit(leaves, &AnyKing::of(leaves), &mut replies);
        let one = zero.splat(1);
        self.checks = self.checks.plus(one.where_any(checkers));
        self.double_checks = self.double_checks.plus(one.where_any(checkers & checkers.minus(one)));
        self.mates = self.mates.plus(one.where_any(checkers).where_none(replies.0));
    }
}
