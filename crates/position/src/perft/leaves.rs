//! The last three plies of a count.
//!
//! ```text
//! for parent in root.children() {
//!     for child in parent.children() {
//!         total += child.count_legal_moves();
//!     }
//! }
//! ```
//!
//! `children.rs` has the inner loop. Here is the outer one, which may leave out parents that the hash table
//! knows, and children for which one count serves.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::take;

use knightmoves_bitboard::lanes::{Kernel, Word, dispatch};
use knightmoves_bitboard::{Bitboard, Color, InstructionSet, Square};

use super::Reuse;
use super::children::{ChildVisitor, Children, Every, Queue, are_one_family, shared_king};
use super::reuse::{self, Foreseen, SURVEY};
use super::table::{Key, Table};
use crate::lanes::{self, AnyKing, SETS, SharedKing, WIDEST};
use crate::{MoveList, Position};

/// The deepest count that is made in one go.
pub(super) const DEPTH: u32 = 3;
/// The depth below a parent.
const PARENT_DEPTH: u32 = 2;
/// Parents that are surveyed together, well ahead of their use: a load stalls on stores that are under way.
const SURVEYED: usize = 8 * WIDEST;

/// Buffers that one thread reuses.
pub(super) struct Leaves {
    pub(super) children: Children,
    /// With Black to move.
    pub(super) parents: Vec<Position>,
    pub(super) keys: Vec<Key>,
    /// For statistics.
    pub(super) checks: Option<Box<Queue>>,
    ledger: Ledger,
    pub(super) instruction_set: InstructionSet,
    reuse: Reuse,
}

impl Leaves {
    pub(super) fn new(instruction_set: InstructionSet, reuse: Reuse) -> Self {
        Self {
            children: Children::new(),
            checks: None,
            parents: Vec::new(),
            keys: Vec::new(),
            ledger: Ledger::default(),
            instruction_set,
            reuse,
        }
    }

    /// Perft to at most [`DEPTH`]. Its large frame stays out of the recursion above.
    #[inline(never)]
    pub(super) fn count(&mut self, position: &Position, depth: u32, table: Option<&Table>) -> u64 {
        match depth {
            0 => 1,
            1 => position.count_legal_moves() as u64,
            _ => {
                self.make_parents(position, depth);
                match table {
                    Some(table) => self.count_with(table),
                    None => dispatch(self.instruction_set, CountTotal(self)),
                }
            }
        }
    }

    /// For a depth of 2 or 3.
    pub(super) fn make_parents(&mut self, position: &Position, depth: u32) {
        self.parents.clear();
        if depth == PARENT_DEPTH {
            self.parents.push(position.with_turn_of(Color::Black));
        } else {
            dispatch(self.instruction_set, Parents(&position.with_turn_of(Color::White), &mut self.parents));
        }
    }

    fn count_with(&mut self, table: &Table) -> u64 {
        self.keys.clear();
        self.keys.extend(self.parents.iter().map(|parent| Key::new(parent, PARENT_DEPTH)));
        table.fetch(&self.keys);
        let mut total = 0;
        let mut unknown = 0;
        for nth in 0..self.parents.len() {
            let found = table.get_narrow(self.keys[nth]);
            total += found.unwrap_or(0);
            // Whether it is known cannot be predicted, so there is no branch.
            self.parents[unknown] = self.parents[nth];
            self.keys[unknown] = self.keys[nth];
            unknown += usize::from(found.is_none());
        }
        self.parents.truncate(unknown);
        dispatch(self.instruction_set, CountPerParent(self));
        for (&key, count) in self.keys.iter().zip(self.ledger.counts()) {
            table.insert(key, count.into());
            total += count;
        }
        total
    }
}

/// Makes the children of a position with White to move.
struct Parents<'a>(&'a Position, &'a mut Vec<Position>);

impl Kernel for Parents<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Word>(self, _: W) {
        let Self(root, parents) = self;
        let mut moves = MoveList::default();
        root.generate(Color::White, Bitboard::FULL, Bitboard::FULL, &mut moves);
        for &first in &moves {
            parents.push(root.after(Color::White, first));
        }
    }
}

/// Where counts go: into one sum, or into one for each parent.
trait Account<W: Word> {
    /// The moves of the child in each lane.
    fn add_vector(&mut self, moves: W);

    /// Ends a parent, with the children that it has in vectors and its other leaves.
    fn close_parent(&mut self, in_vectors: usize, others: u64);

    /// Forgets the spare lanes of the last vector.
    fn close_family(&mut self) {}
}

/// Counts the moves of children.
struct Count<A> {
    account: A,
    /// The leaves of the present parent that are counted outside the vectors.
    others: u64,
}

impl<W: Word, A: Account<W>> ChildVisitor<W> for Count<A> {
    #[inline(always)]
    fn vector(&mut self, children: [W; SETS], king: &SharedKing<W>) {
        self.account.add_vector(lanes::count(children, king));
    }

    #[inline(always)]
    fn en_passant(&mut self, child: &Position, square: Square) {
        self.others += child.en_passant_takers(Color::White, square).len() as u64;
    }
}

#[inline(always)]
fn count_all<W: Word, A: Account<W>>(
    zero: W,
    parents: &[Position],
    children: &mut Children,
    reuse: Reuse,
    account: A,
) -> A {
    let mut count = Count { account, others: 0 };
    if reuse == Reuse::Never {
        for family in parents.chunk_by(are_one_family) {
            let king = shared_king(zero, family);
            for parent in family {
                let in_vectors = children.expand(zero, parent, &king, &mut Every, &mut count);
                count.account.close_parent(in_vectors, take(&mut count.others));
            }
            children.finish(zero, &king, &mut count);
            count.account.close_family();
        }
    } else {
        for parents in parents.chunks(SURVEYED) {
            count_reusing(zero, parents, children, &mut count);
        }
    }
    count.account
}

#[inline(always)]
fn count_reusing<W: Word>(
    zero: W,
    parents: &[Position],
    children: &mut Children,
    count: &mut Count<impl Account<W>>,
) {
    let mut columns = [[0; SURVEYED]; SETS];
    for (nth, parent) in parents.iter().enumerate() {
        for (column, set) in columns.iter_mut().zip(parent.sets()) {
            column[nth] = set;
        }
    }
    let mut replies = [0; SURVEYED];
    let mut surveys = [[0; SURVEYED]; SURVEY];
    for first in (0..parents.len()).step_by(W::LANES) {
        let sets = lanes::load(zero, &columns, first);
        lanes::count(sets, &AnyKing::of(sets)).store(&mut replies[first..]);
        for (column, squares) in surveys.iter_mut().zip(reuse::survey(sets)) {
            squares.store(&mut column[first..]);
        }
    }
    let mut nth = 0;
    for family in parents.chunk_by(are_one_family) {
        let king = shared_king(zero, family);
        for parent in family {
            let mut foreseen = Foreseen::new(core::array::from_fn(|column| surveys[column][nth]));
            let in_vectors = children.expand(zero, parent, &king, &mut foreseen, count);
            count.account.close_parent(in_vectors, take(&mut count.others) + foreseen.leaves(replies[nth]));
            nth += 1;
        }
        children.finish(zero, &king, count);
        count.account.close_family();
    }
}

/// Gives the leaves of all parents.
struct CountTotal<'a>(&'a mut Leaves);

struct Sum<W> {
    in_lanes: W,
    others: u64,
}

impl Kernel for CountTotal<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<W: Word>(self, zero: W) -> u64 {
        let Leaves { children, parents, reuse, .. } = self.0;
        let sum = count_all(zero, parents, children, *reuse, Sum { in_lanes: zero, others: 0 });
        sum.others + lanes::sum(sum.in_lanes)
    }
}

impl<W: Word> Account<W> for Sum<W> {
    #[inline(always)]
    fn add_vector(&mut self, moves: W) {
        self.in_lanes = self.in_lanes.plus(moves);
    }

    #[inline(always)]
    fn close_parent(&mut self, _: usize, others: u64) {
        self.others += others;
    }
}

/// Leaves the count of each parent in the ledger.
struct CountPerParent<'a>(&'a mut Leaves);

#[derive(Default)]
struct Ledger {
    /// The moves of each child that was counted in a vector.
    in_lanes: Vec<u64>,
    /// For each parent, how many of those are its own, and its other leaves.
    parents: Vec<(usize, u64)>,
    /// How many of them all parents own.
    owned: usize,
}

impl Kernel for CountPerParent<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Word>(self, zero: W) {
        let Leaves { children, parents, reuse, ledger, .. } = self.0;
        ledger.in_lanes.clear();
        ledger.parents.clear();
        ledger.owned = 0;
        count_all(zero, parents, children, *reuse, ledger);
    }
}

impl Ledger {
    fn counts(&self) -> impl Iterator<Item = u64> {
        let mut rest = self.in_lanes.as_slice();
        self.parents.iter().map(move |&(children, others)| {
            let (own, later) = rest.split_at(children);
            rest = later;
            others + own.iter().sum::<u64>()
        })
    }
}

impl<W: Word> Account<W> for &mut Ledger {
    #[inline(always)]
    fn add_vector(&mut self, moves: W) {
        self.in_lanes.extend_from_slice(&lanes::spread(moves)[..W::LANES]);
    }

    #[inline(always)]
    fn close_parent(&mut self, in_vectors: usize, others: u64) {
        self.parents.push((in_vectors, others));
        self.owned += in_vectors;
    }

    #[inline(always)]
    fn close_family(&mut self) {
        self.in_lanes.truncate(self.owned);
    }
}
