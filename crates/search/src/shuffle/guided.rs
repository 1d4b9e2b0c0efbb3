//! A* search, for boards with room to move. There the pieces seldom hinder each other, so the cheapest matching of
//! each team to its goals is a bound that is nearly exact.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use knightmoves_bitboard::{Bitboard, Square};

use super::search::{GOAL, START, STATES_BETWEEN_REPORTS, Shuffler, Step};
use super::{ShuffleOptions, ShuffleProgress, Team};
use crate::{Area, Error, memory};

/// Past so many states the bound is a poor one, and the search from both ends takes over.
const MOST_STATES: u64 = 2_000_000;
/// The work of a matching doubles with each piece. Larger teams each go to their nearest goal.
const MOST_MATCHED: usize = 6;
/// More than all the moves of a team that can arrive.
const OUT_OF_REACH: u32 = 1 << 12;

/// The fewest moves that one team needs if it has the board to itself.
struct Bound {
    /// For each goal, the distance from each square.
    distances: Vec<[Option<u8>; 64]>,
    known: HashMap<Bitboard, u32>,
}

impl Bound {
    fn new(team: &Team, squares: Bitboard) -> Self {
        let area = Area::new(team.mover, squares);
        Self {
            distances: team.goal.iter().map(|goal| area.distance_map(goal)).collect(),
            known: HashMap::new(),
        }
    }

    fn of(&mut self, pieces: Bitboard) -> u32 {
        *self.known.entry(pieces).or_insert_with(|| matching(&self.distances, pieces))
    }
}

fn matching(goals: &[[Option<u8>; 64]], pieces: Bitboard) -> u32 {
    let cost = |goal: usize, piece: Square| goals[goal][piece.index()].map_or(OUT_OF_REACH, u32::from);
    if goals.len() > MOST_MATCHED {
        return pieces.iter().filter_map(|piece| (0..goals.len()).map(|goal| cost(goal, piece)).min()).sum();
    }
    // For each set of goals, the least that it costs to fill them with as many of the first pieces.
    let mut least = [0; 1 << MOST_MATCHED];
    let all = (1usize << goals.len()) - 1;
    for filled in 1..=all {
        let piece = pieces.iter().nth(filled.count_ones() as usize - 1).expect("each goal has a piece");
        let choices = (0..goals.len()).filter(|goal| filled >> goal & 1 == 1);
        least[filled] = choices.map(|goal| least[filled ^ 1 << goal] + cost(goal, piece)).min().unwrap_or(0);
    }
    least[all]
}

/// The shortest way to a state that is known so far.
#[derive(Clone, Copy)]
struct Arrival {
    moves: u32,
    before: u32,
    step: Step,
}

impl<const PLANES: usize> Shuffler<PLANES> {
    /// Breaks with the answer. If it runs out of states, it continues with the moves that are needed at least.
    pub(super) fn run_guided(
        mut self,
        teams: &[Team],
        options: ShuffleOptions,
        watch: &mut dyn FnMut(ShuffleProgress) -> ControlFlow<()>,
    ) -> Result<ControlFlow<Option<Vec<Step>>, u64>, Error> {
        let max_states = Self::max_states(options);
        let most_kept = max_states.min(MOST_STATES);
        let mut bounds = Vec::from_iter(teams.iter().map(|team| Bound::new(team, self.squares)));
        let mut bound = |state| -> u32 {
            Self::teams_of(state).zip(&mut bounds).map(|(pieces, bound)| bound.of(pieces)).sum()
        };
        let unreached = Arrival { moves: u32::MAX, before: 0, step: (Square::A1, Square::A1) };
        let mut arrivals = vec![Arrival { moves: 0, ..unreached }, unreached];
        // A move changes the bound by at most 1, so a state's moves and bound together grow by 0, 1 or 2.
        // The last state of a list is taken first, which is the one nearest to the goal.
        let mut open = [vec![(START as u32, 0)], Vec::new(), Vec::new()];
        let mut total = bound(self.states[START]);
        let mut successors = Vec::new();
        let mut expanded = 0;
        while open.iter().any(|list| !list.is_empty())
            && u64::from(total) <= options.max_moves.unwrap_or(u64::MAX)
        {
            let Some((place, moves)) = open[0].pop() else {
                open.rotate_left(1);
                total += 1;
                continue;
            };
            if place as usize == GOAL {
                return Ok(ControlFlow::Break(Some(steps_to_goal(&arrivals))));
            }
            if arrivals[place as usize].moves < moves {
                continue;
            }
            let progress =
                ShuffleProgress { lower_bound: total.into(), states: arrivals.len() as u64, max_states };
            if expanded % STATES_BETWEEN_REPORTS == 0 && watch(progress).is_break() {
                return Err(Error::Cancelled);
            }
            expanded += 1;
            self.successors(place as usize, &mut successors);
            for &(state, step) in &successors {
                let next = match self.find(&state) {
                    Some(known) if arrivals[known].moves <= moves + 1 => continue,
                    Some(known) => known,
                    None if arrivals.len() as u64 >= most_kept => {
                        return Ok(ControlFlow::Continue(total.into()));
                    }
                    None => {
                        self.insert(state, most_kept as usize)?;
                        memory::push(&mut arrivals, unreached)?;
                        arrivals.len() - 1
                    }
                };
                arrivals[next] = Arrival { moves: moves + 1, before: place, step };
                memory::push(
                    &mut open[(moves + 1 + bound(state) - total) as usize],
                    (next as u32, moves + 1),
                )?;
            }
        }
        Ok(ControlFlow::Break(None))
    }
}

fn steps_to_goal(arrivals: &[Arrival]) -> Vec<Step> {
    let back = std::iter::successors(Some(arrivals[GOAL]), |last| Some(arrivals[last.before as usize]));
    let mut steps = Vec::from_iter(back.take_while(|arrival| arrival.moves > 0).map(|arrival| arrival.step));
    steps.reverse();
    steps
}
