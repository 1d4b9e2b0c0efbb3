//! Many independent searches at once, one in each vector lane.

use knightmoves_bitboard::lanes::{Kernel, Word, dispatch};
use knightmoves_bitboard::{Bitboard, Color, InstructionSet, Mover, Role, Square};

use crate::Area;
use crate::area::spread;

/// One question for [`batch_distances`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    /// Squares to land on: the free ones, and the target if it can be taken.
    open: Bitboard,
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
        let (open, free, mover) = ((area.landing & (area.free | to)) - from, area.free, area.mover);
        Self { open, free, mover, role: mover.role().map_or(LEAPERS, |role| role as u8), from, to }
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
    dispatch(instruction_set, Batch { queries, answers });
}

/// The roles have a group each, then Black's pawns.
const BLACK_PAWNS: u8 = 6;
/// All other leapers take turns in the last.
const LEAPERS: u8 = 7;
/// Queries that are searched together.
const GROUP: usize = 32;
/// Knights that are laid out before any is searched: a vector load stalls on stores that are still under way.
const RUN: usize = 4 * GROUP;
/// Vectors in flight: one layer's shifts depend on each other, so a single vector leaves the CPU idle.
const VECTORS: usize = 4;

struct Batch<'a> {
    queries: &'a [Query],
    answers: &'a mut [Option<u8>],
}

impl Kernel for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Word>(self, zero: W) {
        let Self { queries, answers } = self;
        if W::LANES == 1 || queries.len() < 8 {
            for (query, answer) in queries.iter().zip(answers) {
                let area = Area { mover: query.mover, free: query.free, landing: query.open };
                *answer = area.distance(query.from, query.to);
            }
            return;
        }
        // Lanes share their instructions, so queries wait for others with the same piece.
        let mut groups = [Group::EMPTY; 8];
        let mut knights = [Group::EMPTY; RUN / GROUP];
        for (run, first) in queries.chunks(RUN).zip((0..).step_by(RUN)) {
            // A whole run of knights, the usual case, needs no sorting.
            if run.len() == RUN
                && run.iter().fold(true, |all, query| all & (query.role == Role::Knight as u8))
            {
                for (group, queries) in knights.iter_mut().zip(run.as_chunks::<GROUP>().0) {
                    queries.iter().enumerate().for_each(|(lane, query)| group.set(lane, query));
                }
                for (group, answers) in knights.iter().zip(answers[first..].as_chunks_mut::<GROUP>().0) {
                    let found = group.search_all(zero, GROUP);
                    answers.iter_mut().zip(found).for_each(|(answer, layers)| *answer = moves(layers));
                }
                continue;
            }
            for (query, index) in run.iter().zip(first..) {
                let is_black = matches!(query.mover, Mover::Pawn(Color::Black));
                let group = &mut groups[usize::from(query.role + BLACK_PAWNS * u8::from(is_black)) % 8];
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
    open: [u64; GROUP],
    free: [u64; GROUP],
    index: [usize; GROUP],
}

impl Group {
    const EMPTY: Self = Self {
        mover: Mover::Knight,
        len: 0,
        from: [0; GROUP],
        to: [0; GROUP],
        open: [0; GROUP],
        free: [0; GROUP],
        index: [0; GROUP],
    };

    #[inline(always)]
    fn set(&mut self, lane: usize, query: &Query) {
        self.from[lane] = Bitboard::from(query.from).bits();
        self.to[lane] = Bitboard::from(query.to).bits();
        self.open[lane] = query.open.bits();
        self.free[lane] = query.free.bits();
    }

    #[inline(always)]
    fn push(&mut self, query: &Query, index: usize) {
        let lane = self.len % GROUP;
        self.set(lane, query);
        (self.index[lane], self.mover) = (index, query.mover);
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
        let [mut layer, mut to, mut open, mut free, mut layers] = [[zero; VECTORS]; 5];
        for v in 0..VECTORS {
            let lane = first + v * W::LANES;
            layer[v] = zero.load(&self.from[lane..]);
            to[v] = zero.load(&self.to[lane..]);
            open[v] = zero.load(&self.open[lane..]);
            free[v] = zero.load(&self.free[lane..]);
        }
        for number in 1.. {
            let mut searching = zero;
            for v in 0..VECTORS {
                let hit = layer[v] & to[v];
                layers[v] = layers[v] | zero.splat(number).where_any(hit);
                layer[v] = (spread(mover, layer[v], free[v]) & open[v]).where_none(hit);
                open[v] = open[v] ^ layer[v];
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
