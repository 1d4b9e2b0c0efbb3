//! Makes the positions one ply above the leaves, and hands them to a [`ChildVisitor`] a vector at a time.
//!
//! ```text
//! for child in parent.children() {
//!     visitor.one(child);
//! }
//! ```
//!
//! [`Children::expand`] is this loop, with a child in each lane:
//!
//! 1. A parent's moves are sorted into plain ones, which are made a vector at a time, and the few others.
//! 2. The children wait in columns, across all parents that have White's king on one square, so that few vectors
//!    are counted half empty.
//!
//! Parents have Black to move and children White, which halves the code.

use knightmoves_bitboard::lanes::Word;
use knightmoves_bitboard::{Bitboard, Color, Role, Square, kernels};

use crate::generate::Visitor;
use crate::lanes::{self, SETS, SharedKing, WIDEST};
use crate::moves::{Kind, MOST_MOVES};
use crate::{Move, MoveList, Position};

/// Whether two parents have White's king on one square, as all their children then do.
#[inline(always)]
pub(super) fn are_one_family(a: &Position, b: &Position) -> bool {
    a.pieces(Color::White, Role::King) == b.pieces(Color::White, Role::King)
}

/// White's king in all children of one family.
#[inline(always)]
pub(super) fn shared_king<W: Word>(zero: W, family: &[Position]) -> SharedKing<W> {
    let rooks = family.iter().fold(Bitboard::EMPTY, |all, parent| all | parent.0.castling_rooks);
    let home = Bitboard::rank(Color::White.back_rank());
    SharedKing::new(zero, family[0].king(Color::White), (rooks & home).bits())
}

/// Children that wait before they are counted.
const BATCH: usize = 192;
/// Room for a parent's children on top of an unfinished batch, and for a last vector's spare lanes.
const ROOM: usize = BATCH + MOST_MOVES.next_multiple_of(WIDEST) + WIDEST;
/// A power of two past the most moves, so that a mask can stand in for a bounds check.
const PATHS: usize = (MOST_MOVES + WIDEST).next_power_of_two();

/// What is done with the children.
pub(super) trait ChildVisitor<W: Word> {
    /// Children in the order of their making, without their captures en passant. A spare lane has no moves.
    fn vector(&mut self, children: [W; SETS], king: &SharedKing<W>);

    /// The captures en passant of a child that also comes in a vector.
    fn en_passant(&mut self, child: &Position, square: Square);
}

/// Takes moves out of those that are to be made.
pub(super) trait Sieve {
    /// The targets of one piece that are left.
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) -> Bitboard;

    /// The targets that are left, of pawns that stand `back` squares further on.
    fn pawns(&mut self, targets: Bitboard, back: u32) -> Bitboard;
}

/// The sieve that leaves every move.
pub(super) struct Every;

impl Sieve for Every {
    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) -> Bitboard {
        targets
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, _: u32) -> Bitboard {
        targets
    }
}

/// Positions with White to move that wait for their vector to fill.
#[repr(C, align(64))]
pub(super) struct Queue {
    columns: [[u64; ROOM]; SETS],
    len: usize,
}

impl Queue {
    pub(super) const EMPTY: Self = Self { columns: [[0; ROOM]; SETS], len: 0 };

    #[inline(always)]
    pub(super) fn push(&mut self, sets: [u64; SETS]) {
        for (column, set) in self.columns.iter_mut().zip(sets) {
            column[self.len] = set;
        }
        self.len += 1;
    }

    /// Hands over the full vectors, once there are enough. Then there is room for all moves of a position.
    #[inline(always)]
    pub(super) fn relieve<W: Word>(&mut self, zero: W, take: impl FnMut([W; SETS])) {
        if self.len >= if W::LANES == 1 { 1 } else { BATCH } {
            self.hand_over(zero, take);
        }
    }

    /// Hands over all. A spare lane has no king, and White on every square, so that nothing can move.
    #[inline(always)]
    pub(super) fn drain<W: Word>(&mut self, zero: W, take: impl FnMut([W; SETS])) {
        for column in &mut self.columns {
            zero.store(&mut column[self.len..]);
        }
        let [white, ..] = &mut self.columns;
        (!zero).store(&mut white[self.len..]);
        self.len = self.len.next_multiple_of(W::LANES);
        self.hand_over(zero, take);
    }

    #[inline(always)]
    fn hand_over<W: Word>(&mut self, zero: W, mut take: impl FnMut([W; SETS])) {
        let whole = self.len - self.len % W::LANES;
        for lane in (0..whole).step_by(W::LANES) {
            take(lanes::load(zero, &self.columns, lane));
        }
        // Those that fill no vector move to the front.
        for column in &mut self.columns {
            zero.load(&column[whole..]).store(column);
        }
        self.len -= whole;
    }
}

/// Buffers that one thread reuses.
#[repr(C, align(64))]
pub(super) struct Children {
    queue: Queue,
    /// A parent's plain moves, each as the set of its two squares.
    paths: [u64; PATHS],
    specials: MoveList,
}

impl Children {
    pub(super) fn new() -> Self {
        Self { queue: Queue::EMPTY, paths: [0; PATHS], specials: MoveList::default() }
    }

    /// Makes the children that the sieve leaves, and gives the number of those that go into vectors. The `king`
    /// must be that of all children until [`Children::finish`].
    #[inline(always)]
    pub(super) fn expand<W: Word>(
        &mut self,
        zero: W,
        parent: &Position,
        king: &SharedKing<W>,
        sieve: &mut impl Sieve,
        visitor: &mut impl ChildVisitor<W>,
    ) -> usize {
        let Self { queue, paths, specials } = self;
        specials.0.clear();
        let white_pawns = parent.pieces(Color::White, Role::Pawn).bits();
        let beside_pawns = kernels::forward(kernels::pawns(white_pawns, Color::White), Color::Black);
        let beside_pawns = Bitboard::from_bits(beside_pawns);
        let mut sorter = Sorter { paths, len: 0, specials, beside_pawns, sieve };
        parent.generate(Color::Black, Bitboard::FULL, Bitboard::FULL, &mut sorter);
        let plain = sorter.len;

        let mut sets = [zero; SETS];
        for (word, set) in sets.iter_mut().zip(parent.sets()) {
            *word = zero.splat(set);
        }
        let waiting = queue.len;
        for first in (0..plain).step_by(W::LANES) {
            let children = make(sets, zero.load(&paths[first..]));
            // A word of one lane is always full, and need not wait.
            if W::LANES == 1 {
                visitor.vector(children, king);
                continue;
            }
            for (column, set) in queue.columns.iter_mut().zip(children) {
                set.store(&mut column[waiting + first..]);
            }
            queue.len = waiting + plain;
        }
        for &special in &*specials {
            let child = parent.after_special(Color::Black, special);
            if let Some(square) = child.en_passant() {
                visitor.en_passant(&child, square);
            }
            queue.push(child.sets());
        }
        queue.relieve(
            zero,
            #[inline(always)]
            |children| visitor.vector(children, king),
        );
        plain + specials.len()
    }

    /// Hands over the children that still wait.
    #[inline(always)]
    pub(super) fn finish<W: Word>(
        &mut self,
        zero: W,
        king: &SharedKing<W>,
        visitor: &mut impl ChildVisitor<W>,
    ) {
        self.queue.drain(
            zero,
            #[inline(always)]
            |children| visitor.vector(children, king),
        );
    }
}

/// The position after a plain move of Black's in each lane, given as its two squares.
#[inline(always)]
pub(super) fn make<W: Word>(parent: [W; SETS], path: W) -> [W; SETS] {
    let [white, black, .., castling_rooks] = parent;
    let from = path & black;
    let to = path ^ from;
    let mut child = parent;
    for set in &mut child {
        *set = !path & *set | to.where_any(from & *set);
    }
    // No black piece is among White's pieces or castling rooks.
    let [white_after, black_after, .., castling_rooks_after] = &mut child;
    *white_after = !path & white;
    *black_after = path ^ black;
    *castling_rooks_after = !path & castling_rooks;
    child
}

/// Sorts Black's moves into plain ones, which vectors can make, and the rest.
struct Sorter<'a, S> {
    paths: &'a mut [u64; PATHS],
    len: usize,
    specials: &'a mut MoveList,
    /// Where a double step might allow a capture en passant.
    beside_pawns: Bitboard,
    sieve: &'a mut S,
}

impl<S> Sorter<'_, S> {
    #[inline(always)]
    fn push_each(&mut self, targets: Bitboard, path: impl Fn(u64) -> u64) {
        let mut rest = targets.bits();
        while rest != 0 {
            let lowest = rest & rest.wrapping_neg();
            self.paths[self.len % PATHS] = path(lowest);
            self.len += 1;
            rest &= rest - 1;
        }
    }
}

impl<S: Sieve> Visitor for Sorter<'_, S> {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        let left = self.sieve.piece(role, from, targets);
        self.push_each(left, |to| to | 1 << from.index());
    }

    #[inline(always)]
    fn pawns(&mut self, kind: Kind, targets: Bitboard, offset: i32) {
        let special = match kind {
            Kind::PLAIN_PAWN => Bitboard::EMPTY,
            Kind::DOUBLE_STEP => targets & self.beside_pawns,
            _ => targets,
        };
        let back = offset.unsigned_abs();
        let left = self.sieve.pawns(targets - special, back);
        self.push_each(left, |to| to | to << back);
        for to in special {
            self.single(Move::with_offset(kind, to, offset));
        }
    }

    #[inline(always)]
    fn single(&mut self, special: Move) {
        self.specials.0.push(special);
    }
}
