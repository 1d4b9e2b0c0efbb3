//! The fewest moves between two arrangements of pieces: breadth-first search from both ends.

mod diagram;

use std::hash::BuildHasher;
use std::ops::{ControlFlow, Range};

use hashbrown::{DefaultHashBuilder, HashTable};
use knightmoves_bitboard::{Bitboard, Color, Mover, Piece, Role, Square};

pub use self::diagram::{Diagram, ParseDiagramError};
use crate::{Area, Error};

const DEFAULT_MEMORY: usize = 2 << 30;
/// What a state takes in the hash table at the worst, which is while the table grows.
const TABLE_BYTES: usize = 18;

/// Limits for [`shuffle`]. By default only memory is limited, to about 2 GiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub struct ShuffleOptions {
    /// A puzzle that needs more moves counts as one that cannot be done.
    pub max_moves: Option<u64>,
    /// The most arrangements to keep, at up to 50 bytes each. No search keeps more than 2^32 - 1.
    pub max_states: Option<u64>,
}

impl ShuffleOptions {
    /// Sets [`ShuffleOptions::max_moves`].
    pub const fn with_max_moves(self, max_moves: u64) -> Self {
        Self { max_moves: Some(max_moves), ..self }
    }

    /// Sets [`ShuffleOptions::max_states`].
    pub const fn with_max_states(self, max_states: u64) -> Self {
        Self { max_states: Some(max_states), ..self }
    }
}

/// How far a search for a shuffle has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ShuffleProgress {
    /// No solution has fewer moves.
    pub lower_bound: u64,
    /// The arrangements that are kept.
    pub states: u64,
    /// The most that may be kept.
    pub max_states: u64,
}

/// The fewest moves, each from one square to another, that turn `start` into `goal`; `None` if none do.
///
/// Any piece moves, in any order, and nothing is taken.
///
/// ```
/// use knightmoves_search::{ShuffleOptions, shuffle};
///
/// // Guarini's puzzle.
/// let steps = shuffle(&"n1n/3/N1N".parse()?, &"N1N/3/n1n".parse()?, ShuffleOptions::default())?;
/// assert_eq!(steps.map(|steps| steps.len()), Some(16));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the diagrams differ in shape, or [`Error::StateLimit`] at the limit on states.
pub fn shuffle(
    start: &Diagram,
    goal: &Diagram,
    options: ShuffleOptions,
) -> Result<Option<Vec<(Square, Square)>>, Error> {
    shuffle_watched(start, goal, options, |_| ControlFlow::Continue(()))
}

/// Like [`shuffle`], but reports to `watch` all along.
///
/// # Errors
///
/// As [`shuffle`], or [`Error::Cancelled`] after a `Break`.
pub fn shuffle_watched(
    start: &Diagram,
    goal: &Diagram,
    options: ShuffleOptions,
    mut watch: impl FnMut(ShuffleProgress) -> ControlFlow<()>,
) -> Result<Option<Vec<(Square, Square)>>, Error> {
    if (start.size, start.squares) != (goal.size, goal.squares) {
        return Err(Error::DifferentShapes);
    }
    let pieces = Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| Piece::new(color, role)));
    let sets = |piece| [start, goal].map(|diagram| diagram.placement().by_piece(piece));
    let kinds: Vec<_> = pieces
        .map(|piece| (piece.into(), sets(piece)))
        .filter(|&(_, [from, to])| !(from | to).is_empty())
        .collect();
    // No piece leaves the part of the board that it can reach, as a bishop keeps to its colour.
    for &(mover, [from, to]) in &kinds {
        let region = |square| {
            Area::new(mover, start.squares).layers(square).fold(Bitboard::EMPTY, |all, layer| all | layer)
        };
        if (from | to).iter().map(region).any(|region| (from & region).len() != (to & region).len()) {
            return Ok(None);
        }
    }
    match kinds.len() {
        ..2 => Search::<1>::new(&kinds, start.squares).run(options, &mut watch),
        2..4 => Search::<2>::new(&kinds, start.squares).run(options, &mut watch),
        4..8 => Search::<3>::new(&kinds, start.squares).run(options, &mut watch),
        _ => Search::<4>::new(&kinds, start.squares).run(options, &mut watch),
    }
}

/// Each square holds the number of its piece's kind, from 1, with one bit in each plane.
type State<const PLANES: usize> = [u64; PLANES];

struct Search<const PLANES: usize> {
    movers: Vec<Mover>,
    squares: Bitboard,
    /// The states of both ends, layer by layer.
    states: Vec<State<PLANES>>,
    /// For each end, where its layers are among the states.
    layers: [Vec<Range<usize>>; 2],
    /// Places among the states.
    table: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<const PLANES: usize> Search<PLANES> {
    fn new(kinds: &[(Mover, [Bitboard; 2])], squares: Bitboard) -> Self {
        let state = |end: usize| {
            let numbered = || kinds.iter().zip(1u64..);
            std::array::from_fn(|plane| {
                numbered().map(|((_, sets), number)| sets[end].bits() * (number >> plane & 1)).sum()
            })
        };
        let (states, hasher, mut table) =
            (vec![state(0), state(1)], DefaultHashBuilder::default(), HashTable::with_capacity(2));
        for place in 0..2 {
            table.insert_unique(hasher.hash_one(states[place]), place as u32, |&other| {
                hasher.hash_one(states[other as usize])
            });
        }
        let layers = [0, 1].map(|end| Vec::from_iter(std::iter::once(end..end + 1)));
        Self {
            movers: kinds.iter().map(|&(mover, _)| mover).collect(),
            squares,
            states,
            layers,
            table,
            hasher,
        }
    }

    fn run(
        mut self,
        options: ShuffleOptions,
        watch: &mut dyn FnMut(ShuffleProgress) -> ControlFlow<()>,
    ) -> Result<Option<Vec<(Square, Square)>>, Error> {
        if self.states[0] == self.states[1] {
            return Ok(Some(Vec::new()));
        }
        let fitting = DEFAULT_MEMORY / (size_of::<State<PLANES>>() + TABLE_BYTES);
        let max_states = options.max_states.unwrap_or(fitting as u64).min(u32::MAX.into());
        let mut successors = Vec::new();
        for lower_bound in 1..=options.max_moves.unwrap_or(u64::MAX) {
            let frontiers = self.layers.each_ref().map(|layers| layers[layers.len() - 1].clone());
            let end = usize::from(frontiers[1].len() < frontiers[0].len());
            let first = self.states.len();
            for place in frontiers[end].clone() {
                let progress = ShuffleProgress { lower_bound, states: self.states.len() as u64, max_states };
                if place % 1024 == 0 && watch(progress).is_break() {
                    return Err(Error::Cancelled);
                }
                self.successors(place, &mut successors);
                for &(state, step) in &successors {
                    match self.find(&state) {
                        Some(met) if frontiers[1 - end].contains(&met) => {
                            return Ok(Some(self.steps(end, place, step, met)));
                        }
                        Some(_) => {}
                        None if self.states.len() as u64 >= max_states => {
                            return Err(Error::StateLimit(progress));
                        }
                        None => self.insert(state, max_states as usize)?,
                    }
                }
            }
            if first == self.states.len() {
                break;
            }
            self.layers[end].push(first..self.states.len());
        }
        Ok(None)
    }

    fn successors(&self, place: usize, found: &mut Vec<(State<PLANES>, (Square, Square))>) {
        let state = self.states[place];
        let empty = self.squares - Bitboard::from_bits(state.iter().fold(0, |all, plane| all | plane));
        found.clear();
        for (mover, number) in self.movers.iter().zip(1u64..) {
            let masks: State<PLANES> = std::array::from_fn(|plane| (number >> plane & 1).wrapping_neg());
            for from in Bitboard::from_bits(
                state.iter().zip(masks).fold(!0, |set, (plane, mask)| set & !(plane ^ mask)),
            ) {
                for to in mover.attacks(from.into(), !empty) & empty {
                    let path = (Bitboard::from(from) | to).bits();
                    found.push((std::array::from_fn(|plane| state[plane] ^ path & masks[plane]), (from, to)));
                }
            }
        }
    }

    fn find(&self, state: &State<PLANES>) -> Option<usize> {
        self.table
            .find(self.hasher.hash_one(state), |&place| self.states[place as usize] == *state)
            .map(|&place| place as usize)
    }

    fn insert(&mut self, state: State<PLANES>, max_states: usize) -> Result<(), Error> {
        let Self { states, table, hasher, .. } = self;
        if states.len() == states.capacity() {
            states
                .try_reserve_exact(states.len().min(max_states - states.len()))
                .map_err(|_| Error::OutOfMemory)?;
        }
        states.push(state);
        let hash_of = |&place: &u32| hasher.hash_one(states[place as usize]);
        table.try_reserve(1, hash_of).map_err(|_| Error::OutOfMemory)?;
        table.insert_unique(hasher.hash_one(state), states.len() as u32 - 1, hash_of);
        Ok(())
    }

    /// The whole solution, given a step from a state of one end's frontier to a state of the other's.
    fn steps(&self, end: usize, place: usize, step: (Square, Square), met: usize) -> Vec<(Square, Square)> {
        let reversed = |steps: Vec<(Square, Square)>| steps.into_iter().rev().map(|(from, to)| (to, from));
        let steps =
            reversed(self.way_back(end, place)).chain([step]).chain(self.way_back(1 - end, met)).collect();
        if end == 0 { steps } else { reversed(steps).collect() }
    }

    /// The steps from a state of an end's frontier to that end. Moves are reversible, so no state has
    /// to remember where it came from.
    fn way_back(&self, end: usize, mut place: usize) -> Vec<(Square, Square)> {
        let mut successors = Vec::new();
        let step_back = |layer: &Range<usize>| {
            self.successors(place, &mut successors);
            let in_layer = |(state, step): &(_, _)| {
                Some((self.find(state).filter(|found| layer.contains(found))?, *step))
            };
            let (before, step) =
                successors.iter().find_map(in_layer).expect("each state follows one of the layer before");
            place = before;
            step
        };
        self.layers[end].iter().rev().skip(1).map(step_back).collect()
    }
}
