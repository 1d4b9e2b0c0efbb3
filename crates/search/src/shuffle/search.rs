//! Layers of arrangements, grown from the start and from the goal until they meet.

use std::array::from_fn;
use std::hash::BuildHasher;
use std::ops::{ControlFlow, Range};

use hashbrown::{DefaultHashBuilder, HashTable};
use knightmoves_bitboard::{Bitboard, Mover, Square};

use super::{ShuffleOptions, ShuffleProgress, Team};
use crate::Error;

/// 2 GiB, as [`ShuffleOptions`] promises.
const DEFAULT_MEMORY: usize = 2 << 30;
/// What a state takes in the hash table at the worst, which is while the table grows.
const TABLE_BYTES: usize = 18;
/// Often enough to stop at once, and too seldom to cost time.
pub(super) const STATES_BETWEEN_REPORTS: usize = 1024;

/// The two ends of the search. Each is also the place of its own state.
pub(super) const START: usize = 0;
pub(super) const GOAL: usize = 1;

/// Each square holds the number of its piece's team, from 1, with one bit in each plane.
type State<const PLANES: usize> = [u64; PLANES];

/// A move from one square to another.
pub(super) type Step = (Square, Square);

pub(super) struct Shuffler<const PLANES: usize> {
    /// For each team.
    movers: Vec<Mover>,
    pub(super) squares: Bitboard,
    /// The states of both ends, layer by layer.
    pub(super) states: Vec<State<PLANES>>,
    /// For each end, where its layers are among the states.
    layers: [Vec<Range<usize>>; 2],
    /// Places among the states.
    table: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<const PLANES: usize> Shuffler<PLANES> {
    pub(super) fn new(teams: &[Team], squares: Bitboard) -> Self {
        let mut states = vec![[0; PLANES]; 2];
        for (team, number) in teams.iter().zip(1..) {
            states[START] = toggle(states[START], filled_with(number), team.start);
            states[GOAL] = toggle(states[GOAL], filled_with(number), team.goal);
        }
        let hasher = DefaultHashBuilder::default();
        let hash_of = |&place: &u32| hasher.hash_one(states[place as usize]);
        let mut table = HashTable::new();
        for place in [START as u32, GOAL as u32] {
            table.insert_unique(hash_of(&place), place, hash_of);
        }
        let layers = [START, GOAL].map(|end| Vec::from_iter(std::iter::once(end..end + 1)));
        let movers = teams.iter().map(|team| team.mover).collect();
        Self { movers, squares, states, layers, table, hasher }
    }

    pub(super) fn max_states(options: ShuffleOptions) -> u64 {
        let fitting = DEFAULT_MEMORY / (size_of::<State<PLANES>>() + TABLE_BYTES);
        options.max_states.unwrap_or(fitting as u64).min(u32::MAX.into())
    }

    /// The squares of each team in turn, and then of teams that do not exist.
    pub(super) fn teams_of(state: State<PLANES>) -> impl Iterator<Item = Bitboard> {
        (1..).map(move |number| agreement(state, filled_with(number)))
    }

    /// For two arrangements that are known to be at least `least` moves apart.
    pub(super) fn run(
        mut self,
        least: u64,
        options: ShuffleOptions,
        watch: &mut dyn FnMut(ShuffleProgress) -> ControlFlow<()>,
    ) -> Result<Option<Vec<Step>>, Error> {
        let max_states = Self::max_states(options);
        let mut successors = Vec::new();
        for moves in 1..=options.max_moves.unwrap_or(u64::MAX) {
            let lower_bound = moves.max(least);
            let end = if self.frontier(GOAL).len() < self.frontier(START).len() { GOAL } else { START };
            let other_frontier = self.frontier(opposite(end));
            let first = self.states.len();
            for place in self.frontier(end) {
                let progress = ShuffleProgress { lower_bound, states: self.states.len() as u64, max_states };
                if place % STATES_BETWEEN_REPORTS == 0 && watch(progress).is_break() {
                    return Err(Error::Cancelled);
                }
                self.successors(place, &mut successors);
                for &(state, step) in &successors {
                    match self.find(&state) {
                        Some(met) if other_frontier.contains(&met) => {
                            return self.solution(end, place, step, met).map(Some);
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
            self.layers[end].try_reserve(1).map_err(|_| Error::OutOfMemory)?;
            self.layers[end].push(first..self.states.len());
        }
        Ok(None)
    }

    /// An end's last layer.
    fn frontier(&self, end: usize) -> Range<usize> {
        self.layers[end].last().expect("an end is its own first layer").clone()
    }

    pub(super) fn successors(&self, place: usize, found: &mut Vec<(State<PLANES>, Step)>) {
        let state = self.states[place];
        let empty = self.squares - Bitboard::from_bits(state.iter().fold(0, |all, plane| all | plane));
        found.clear();
        for (mover, number) in self.movers.iter().zip(1..) {
            let team = filled_with(number);
            for from in agreement(state, team) {
                for to in mover.attacks(from.into(), !empty) & empty {
                    found.push((toggle(state, team, Bitboard::from(from) | to), (from, to)));
                }
            }
        }
    }

    pub(super) fn find(&self, state: &State<PLANES>) -> Option<usize> {
        let is_same = |&place: &u32| self.states[place as usize] == *state;
        self.table.find(self.hasher.hash_one(state), is_same).map(|&place| place as usize)
    }

    pub(super) fn insert(&mut self, state: State<PLANES>, max_states: usize) -> Result<(), Error> {
        let Self { states, table, hasher, .. } = self;
        let place = states.len();
        if place == states.capacity() {
            // Doubling, but not past the limit.
            states.try_reserve_exact(place.min(max_states - place)).map_err(|_| Error::OutOfMemory)?;
        }
        states.push(state);
        let hash_of = |&place: &u32| hasher.hash_one(states[place as usize]);
        table.try_reserve(1, hash_of).map_err(|_| Error::OutOfMemory)?;
        table.insert_unique(hasher.hash_one(state), place as u32, hash_of);
        Ok(())
    }

    /// All the steps, given one from a state of an end's frontier to a state of the other's.
    fn solution(&self, end: usize, place: usize, step: Step, met: usize) -> Result<Vec<Step>, Error> {
        let mut steps = Vec::new();
        let moves = self.layers[START].len() + self.layers[GOAL].len() - 1;
        steps.try_reserve_exact(moves).map_err(|_| Error::OutOfMemory)?;
        self.walk_back(end, place, &mut steps);
        turn_round(&mut steps);
        steps.push(step);
        self.walk_back(opposite(end), met, &mut steps);
        if end == GOAL {
            turn_round(&mut steps);
        }
        Ok(steps)
    }

    /// Adds the steps from a state of an end's frontier to that end. Moves are reversible, so no state
    /// has to remember where it came from.
    fn walk_back(&self, end: usize, mut place: usize, steps: &mut Vec<Step>) {
        let mut successors = Vec::new();
        for layer in self.layers[end].iter().rev().skip(1) {
            self.successors(place, &mut successors);
            let mut known = successors.iter().filter_map(|(state, step)| Some((self.find(state)?, *step)));
            let (before, step) = known
                .find(|(found, _)| layer.contains(found))
                .expect("each state follows one of the layer before");
            steps.push(step);
            place = before;
        }
    }
}

const fn opposite(end: usize) -> usize {
    if end == START { GOAL } else { START }
}

/// The state with this team on every square.
fn filled_with<const PLANES: usize>(number: u64) -> State<PLANES> {
    from_fn(|plane| if number >> plane & 1 == 1 { !0 } else { 0 })
}

/// The squares on which two states have the same number.
fn agreement<const PLANES: usize>(a: State<PLANES>, b: State<PLANES>) -> Bitboard {
    !Bitboard::from_bits(a.iter().zip(b).fold(0, |differing, (a, b)| differing | (a ^ b)))
}

/// Lifts or drops a team's pieces on squares that hold one or nothing.
fn toggle<const PLANES: usize>(
    state: State<PLANES>,
    team: State<PLANES>,
    squares: Bitboard,
) -> State<PLANES> {
    from_fn(|plane| state[plane] ^ (team[plane] & squares.bits()))
}

/// Makes the steps lead the other way.
fn turn_round(steps: &mut [Step]) {
    steps.reverse();
    for (from, to) in steps {
        std::mem::swap(from, to);
    }
}
