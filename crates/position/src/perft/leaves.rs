//! The last plies of perft. Every position one ply above the leaves is made, and its moves counted.
//!
//! ```text
//! for parent in root.children() {
//!     for child in parent.children() {
//!         total += child.count_legal_moves();
//!     }
//! }
//! ```
//!
//! [`Subtree`] is this loop, with a child in each lane of a vector:
//!
//! 1. A parent's moves are sorted into plain ones, which are made a vector at a time, and the few others.
//! 2. The children wait in columns, across parents, so that no vector is counted half empty.
//! 3. [`lanes::count`] counts their moves.

use knightmoves_bitboard::lanes::{Kernel, Word, dispatch};
use knightmoves_bitboard::{Bitboard, Color, InstructionSet, Role, Square, kernels};

use crate::generate::Visitor;
use crate::lanes::{self, SETS, WIDEST};
use crate::moves::{Kind, MOST_MOVES};
use crate::{Move, MoveList, Position};

/// The deepest count that is made in one go.
pub(super) const DEPTH: u32 = 3;
/// Children that wait before they are counted.
const BATCH: usize = 64;
/// Room for a parent's children on top of an unfinished batch, and for a last vector's spare lanes.
const ROOM: usize = BATCH + MOST_MOVES.next_multiple_of(WIDEST) + WIDEST;

/// Buffers that one thread reuses.
#[repr(C, align(64))]
pub(super) struct Leaves {
    /// Children with White to move, a column for each set, filled across parents.
    children: [[u64; ROOM]; SETS],
    /// A parent's plain moves, each as the set of its two squares.
    paths: [u64; PATHS],
    instruction_set: InstructionSet,
}

/// A power of two past the most moves, so that a mask can stand in for a bounds check.
const PATHS: usize = (MOST_MOVES + WIDEST).next_power_of_two();

impl Leaves {
    pub(super) fn new(instruction_set: InstructionSet) -> Self {
        Self { children: [[0; ROOM]; SETS], paths: [0; PATHS], instruction_set }
    }

    /// Perft to at most [`DEPTH`].
    pub(super) fn count(&mut self, position: &Position, depth: u32) -> u64 {
        // Turned so that the counted positions have White to move, which halves the code.
        let root = if (position.turn() == Color::White) == (depth % 2 == 1) {
            *position
        } else {
            position.mirrored()
        };
        match depth {
            0 => 1,
            1 => root.count_legal_moves() as u64,
            2 => dispatch(self.instruction_set, Subtree { leaves: self, root: &root, moves: None }),
            _ => dispatch(
                self.instruction_set,
                Subtree { leaves: self, root: &root, moves: Some(&root.legal_moves()) },
            ),
        }
    }
}

struct Subtree<'a> {
    leaves: &'a mut Leaves,
    root: &'a Position,
    /// The moves that lead to the parents; `None` if the root is the only parent.
    moves: Option<&'a [Move]>,
}

impl Kernel for Subtree<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<W: Word>(self, zero: W) -> u64 {
        let Self { leaves: Leaves { children, paths, .. }, root, moves } = self;
        // Moves that are counted one position at a time, and those that are counted in lanes.
        let mut total = 0;
        let mut totals = zero;
        let mut waiting = 0;
        let parents = moves.map_or(1, <[Move]>::len);
        let mut specials = MoveList::default();
        for nth in 0..parents {
            let parent = match moves {
                Some(moves) => root.after(Color::White, moves[nth]),
                None => *root,
            };
            specials.0.clear();
            let white_pawns = parent.pieces(Color::White, Role::Pawn).bits();
            let beside_pawns = kernels::forward(kernels::pawns(white_pawns, Color::White), Color::Black);
            let mut sorter = Sorter {
                paths,
                len: 0,
                specials: &mut specials,
                beside_pawns: Bitboard::from_bits(beside_pawns),
            };
            parent.generate(Color::Black, Bitboard::FULL, Bitboard::FULL, &mut sorter);
            let plain = sorter.len;

            if W::LANES == 1 {
                for &path in &paths[..plain] {
                    total += parent.after_plain_move(path).count_for_white();
                }
                for &special in &specials {
                    total += parent.after(Color::Black, special).count_for_white();
                }
                continue;
            }
            let sets = parent.sets();
            for first in (0..plain).step_by(W::LANES) {
                for (column, set) in children.iter_mut().zip(make(&sets, zero.load(&paths[first..]))) {
                    set.store(&mut column[waiting + first..]);
                }
            }
            waiting += plain;
            for &special in &specials {
                let child = parent.after_special(Color::Black, special);
                if let Some(square) = child.en_passant() {
                    total += child.en_passant_takers(Color::White, square).len();
                }
                for (column, set) in children.iter_mut().zip(child.sets()) {
                    column[waiting] = set;
                }
                waiting += 1;
            }

            if nth + 1 == parents {
                // An empty board has no moves.
                for column in &mut *children {
                    zero.store(&mut column[waiting..]);
                }
                waiting = waiting.next_multiple_of(W::LANES);
            } else if waiting < BATCH {
                continue;
            }
            let whole = waiting - waiting % W::LANES;
            for lane in (0..whole).step_by(W::LANES) {
                totals = totals.plus(lanes::count(lanes::load(zero, children, lane)));
            }
            // Those that fill no vector move to the front.
            for column in &mut *children {
                zero.load(&column[whole..]).store(column);
            }
            waiting -= whole;
        }
        let mut lanes = [0; WIDEST];
        totals.store(&mut lanes);
        total as u64 + lanes.iter().sum::<u64>()
    }
}

/// The children of one parent, from a plain move of Black's in each lane.
#[inline(always)]
fn make<W: Word>(parent: &[u64; SETS], path: W) -> [W; SETS] {
    let [white, black, .., castling_rooks] = *parent;
    let from = path & black;
    let to = path ^ from;
    let mut child = [path; SETS];
    for (child, &set) in child.iter_mut().zip(parent) {
        *child = !path & set | to.where_any(from & set);
    }
    // No black piece is among White's pieces or castling rooks.
    let [white_after, black_after, .., castling_rooks_after] = &mut child;
    *white_after = !path & white;
    *black_after = path ^ path.splat(black);
    *castling_rooks_after = !path & castling_rooks;
    child
}

impl Position {
    /// As [`make`], for the scalar generator. Clocks and Black's castling rights play no part in White's count.
    #[inline(always)]
    fn after_plain_move(&self, path: u64) -> Self {
        let mut child = *self;
        let path = Bitboard::from_bits(path);
        child.0.placement.move_piece(Color::Black, path);
        child.0.castling_rooks -= path;
        child.0.turn = Color::White;
        child.0.en_passant = None;
        child
    }
}

/// Sorts Black's moves into plain ones, which vectors can make, and the rest.
struct Sorter<'a> {
    paths: &'a mut [u64; PATHS],
    len: usize,
    specials: &'a mut MoveList,
    /// Where a double step might allow a capture en passant.
    beside_pawns: Bitboard,
}

impl Sorter<'_> {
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

impl Visitor for Sorter<'_> {
    #[inline(always)]
    fn piece(&mut self, _: Role, from: Square, targets: Bitboard) {
        self.push_each(targets, |to| to | 1 << from.index());
    }

    #[inline(always)]
    fn pawns(&mut self, kind: Kind, targets: Bitboard, offset: i32) {
        let special = match kind {
            Kind::PLAIN_PAWN => Bitboard::EMPTY,
            Kind::DOUBLE_STEP => targets & self.beside_pawns,
            _ => targets,
        };
        self.push_each(targets - special, |to| to | to << -offset);
        for to in special {
            self.single(Move::with_offset(kind, to, offset));
        }
    }

    #[inline(always)]
    fn single(&mut self, special: Move) {
        self.specials.0.push(special);
    }
}
