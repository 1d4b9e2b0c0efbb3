//! Many independent searches at once, one in each vector lane.
//!
//! The plain loop is `for query in queries { area.distance(from, to) }`, with the search of `layers.rs`
//! inside. That search stays as it is, on vectors in place of words, and three things change round it:
//!
//! 1. Lanes share their instructions, so queries are sorted into groups with the same piece.
//! 2. A lane cannot leave the loop alone. At its target it notes the number of the layer and empties
//!    the layer, and the loop ends when all are empty.
//! 3. Several vectors take turns, to keep the CPU busy.

use knightmoves_bitboard::lanes::{Kernel, Word, dispatch};
use knightmoves_bitboard::{Bitboard, Color, InstructionSet, Mover, Role, Square};

use crate::Area;
use crate::area::spread;

/// One question for [`batch_distances`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    /// Squares to land on: the free ones, and the target if it can be taken.
    unvisited: Bitboard,
    free: Bitboard,
    mover: Mover,
    /// Worked out ahead, so that sorting the queries takes no branch on the piece.
    role: u8,
    from: Square,
    to: Square,
}

impl Query {
    /// Asks for `area.distance(from, to)`.
    #[inline]
    pub fn new(area: &Area, from: Square, to: Square) -> Self {
        Self {
            unvisited: area.unvisited(from.into(), to.into()),
            free: area.free,
            mover: area.mover,
            role: area.mover.role().map_or(LEAPERS, |role| role as u8),
            from,
            to,
        }
    }
}

/// Answers each query as [`Area::distance`] would, but several at a time. The pieces may be mixed.
///
/// ```
/// use knightmoves_search::{Area, Bitboard, InstructionSet, Mover, Query, Square, batch_distances};
///
/// let walled_in = Area::new(Mover::Knight, Bitboard::FULL - Square::B3 - Square::C2);
/// let open = Area::new(Mover::King, Bitboard::FULL);
/// let queries = [walled_in, open].map(|area| Query::new(&area, Square::A1, Square::H8));
/// let mut answers = [None; 2];
/// batch_distances(&queries, &mut answers, InstructionSet::detect());
/// assert_eq!(answers, [None, Some(7)]);
/// ```
///
/// # Panics
///
/// If the slices differ in length.
pub fn batch_distances(queries: &[Query], answers: &mut [Option<u8>], instruction_set: InstructionSet) {
    assert_eq!(queries.len(), answers.len(), "each query needs one answer");
    dispatch(instruction_set, DistanceKernel { queries, answers });
}

/// The roles have a group each, then Black's pawns.
const BLACK_PAWNS: u8 = 6;
/// All other leapers take turns in the last.
const LEAPERS: u8 = 7;
const GROUPS: usize = LEAPERS as usize + 1;
/// Fewer queries would not fill the widest vector, and are searched one by one.
const FEWEST_QUERIES: usize = 8;
/// Queries that are searched together.
const GROUP: usize = 32;
/// Knights that are laid out before any is searched: a vector load stalls on stores that are still under way.
const RUN: usize = 4 * GROUP;
/// Vectors in flight: one layer's shifts depend on each other, so a single vector leaves the CPU idle.
const VECTORS: usize = 4;

struct DistanceKernel<'a> {
    queries: &'a [Query],
    answers: &'a mut [Option<u8>],
}

impl Kernel for DistanceKernel<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Word>(self, zero: W) {
        let Self { queries, answers } = self;
        if W::LANES == 1 || queries.len() < FEWEST_QUERIES {
            for (query, answer) in queries.iter().zip(answers) {
                let area = Area { mover: query.mover, free: query.free, landing: query.unvisited };
                *answer = area.distance(query.from, query.to);
            }
            return;
        }
        let mut groups = [Group::EMPTY; GROUPS];
        let mut knights = [Group::EMPTY; RUN / GROUP];
        for (run, first) in queries.chunks(RUN).zip((0..).step_by(RUN)) {
            // A whole run of knights, the usual case, needs no sorting.
            if run.len() == RUN && are_knights(run) {
                let (run, _) = run.as_chunks::<GROUP>();
                let (answers, _) = answers[first..].as_chunks_mut::<GROUP>();
                for (group, queries) in knights.iter_mut().zip(run) {
                    queries.iter().enumerate().for_each(|(lane, query)| group.set(lane, query));
                }
                for (group, answers) in knights.iter().zip(answers) {
                    let found = group.search_all(zero, GROUP);
                    answers.iter_mut().zip(found).for_each(|(answer, layers)| *answer = moves(layers));
                }
                continue;
            }
            for (query, index) in run.iter().zip(first..) {
                let group = &mut groups[group_of(query)];
                if group.len == GROUP || query.role == LEAPERS && group.mover != query.mover {
                    group.flush(zero, answers);
                }
                group.push(query, index);
            }
        }
        for group in &mut groups {
            group.flush(zero, answers);
        }
    }
}

/// Unlike `all`, this takes no branch for each query.
#[inline(always)]
fn are_knights(queries: &[Query]) -> bool {
    queries.iter().fold(true, |all, query| all & (query.role == Role::Knight as u8))
}

#[inline(always)]
fn group_of(query: &Query) -> usize {
    // A pawn's role is 0. The remainder changes nothing, but spares a bounds check.
    let is_black_pawn = matches!(query.mover, Mover::Pawn(Color::Black));
    usize::from(query.role + BLACK_PAWNS * u8::from(is_black_pawn)) % GROUPS
}

/// The distance to a target in the last of so many layers; no layers means no route.
#[inline(always)]
fn moves(layers: u64) -> Option<u8> {
    (layers as u8).checked_sub(1)
}

/// Queries about one piece, with an array for each field.
struct Group {
    mover: Mover,
    len: usize,
    from: [u64; GROUP],
    to: [u64; GROUP],
    unvisited: [u64; GROUP],
    free: [u64; GROUP],
    index: [usize; GROUP],
}

impl Group {
    const EMPTY: Self = Self {
        mover: Mover::Knight,
        len: 0,
        from: [0; GROUP],
        to: [0; GROUP],
        unvisited: [0; GROUP],
        free: [0; GROUP],
        index: [0; GROUP],
    };

    #[inline(always)]
    fn set(&mut self, lane: usize, query: &Query) {
        self.from[lane] = Bitboard::from(query.from).bits();
        self.to[lane] = Bitboard::from(query.to).bits();
        self.unvisited[lane] = query.unvisited.bits();
        self.free[lane] = query.free.bits();
    }

    #[inline(always)]
    fn push(&mut self, query: &Query, index: usize) {
        let lane = self.len % GROUP;
        self.set(lane, query);
        self.index[lane] = index;
        self.mover = query.mover;
        self.len += 1;
    }

    #[inline(always)]
    fn flush<W: Word>(&mut self, zero: W, answers: &mut [Option<u8>]) {
        let found = self.search_all(zero, self.len);
        for (&index, &layers) in self.index.iter().zip(&found).take(self.len) {
            answers[index] = moves(layers);
        }
        self.len = 0;
    }

    #[inline(always)]
    fn search_all<W: Word>(&self, zero: W, len: usize) -> [u64; GROUP] {
        let mut found = [0; GROUP];
        for first in (0..len).step_by(VECTORS * W::LANES) {
            match self.mover {
                // The constant gives the knight a loop of its own, which fits in registers.
                Mover::Knight => self.search(zero, Mover::Knight, first, &mut found),
                mover => self.search(zero, mover, first, &mut found),
            }
        }
        found
    }

    /// Stores the number of layers up to each target, or 0 for none. Unused lanes repeat old queries.
    #[inline(always)]
    fn search<W: Word>(&self, zero: W, mover: Mover, first: usize, found: &mut [u64; GROUP]) {
        let mut layer = [zero; VECTORS];
        let mut to = [zero; VECTORS];
        let mut unvisited = [zero; VECTORS];
        let mut free = [zero; VECTORS];
        let mut layers = [zero; VECTORS];
        for v in 0..VECTORS {
            let lane = first + v * W::LANES;
            layer[v] = zero.load(&self.from[lane..]);
            to[v] = zero.load(&self.to[lane..]);
            unvisited[v] = zero.load(&self.unvisited[lane..]);
            free[v] = zero.load(&self.free[lane..]);
        }
        for number in 1.. {
            let mut searching = zero;
            for v in 0..VECTORS {
                let hit = layer[v] & to[v];
                layers[v] = layers[v] | zero.splat(number).where_any(hit);
                let next = spread(mover, layer[v], free[v]) & unvisited[v];
                layer[v] = next.where_none(hit);
                unvisited[v] = unvisited[v] ^ layer[v];
                searching = searching | layer[v];
            }
            if !searching.any() {
                break;
            }
        }
        for (v, layers) in layers.into_iter().enumerate() {
            layers.store(&mut found[first + v * W::LANES..]);
        }
    }
}
