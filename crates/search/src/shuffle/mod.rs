//! The fewest moves between two arrangements of pieces: [`guided`] by a bound where there is room, and else by
//! breadth-first [`search`] from both ends.

mod diagram;
mod guided;
mod search;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use knightmoves_bitboard::{Bitboard, Color, Mover, Piece, Role, Square};

pub use self::diagram::{Diagram, ParseDiagramError};
use self::search::Shuffler;
use crate::{Area, Error};

/// With fewer squares for each piece, they are so much in each other's way that no bound helps.
const ROOM_FOR_A_PIECE: usize = 4;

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
/// If the diagrams differ in shape, [`Error::StateLimit`] at the limit on states, or
/// [`Error::OutOfMemory`] if the system refuses the memory before that.
pub fn shuffle(
    start: &Diagram,
    goal: &Diagram,
    options: ShuffleOptions,
) -> Result<Option<Vec<(Square, Square)>>, Error> {
    shuffle_watched(start, goal, options, |_| ControlFlow::Continue(()))
}

/// Like [`shuffle`], but ends soon after the flag is set.
///
/// # Errors
///
/// As [`shuffle`], or [`Error::Cancelled`].
pub fn shuffle_cancelled_by(
    start: &Diagram,
    goal: &Diagram,
    options: ShuffleOptions,
    flag: &AtomicBool,
) -> Result<Option<Vec<(Square, Square)>>, Error> {
    let watch =
        |_| if flag.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    shuffle_watched(start, goal, options, watch)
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
    let teams = teams(start, goal);
    if !teams.iter().all(|team| team.could_arrive(start.squares)) {
        return Ok(None);
    }
    if teams.iter().all(|team| team.start == team.goal) {
        return Ok(Some(Vec::new()));
    }
    // A state has a plane for each bit of the highest team's number.
    match teams.len() {
        ..2 => solve::<1>(&teams, start.squares, options, &mut watch),
        2..4 => solve::<2>(&teams, start.squares, options, &mut watch),
        4..8 => solve::<3>(&teams, start.squares, options, &mut watch),
        _ => solve::<4>(&teams, start.squares, options, &mut watch),
    }
}

fn solve<const PLANES: usize>(
    teams: &[Team],
    squares: Bitboard,
    options: ShuffleOptions,
    watch: &mut dyn FnMut(ShuffleProgress) -> ControlFlow<()>,
) -> Result<Option<Vec<(Square, Square)>>, Error> {
    let pieces: usize = teams.iter().map(|team| team.start.len()).sum();
    let mut least = 1;
    if pieces * ROOM_FOR_A_PIECE <= squares.len() {
        match Shuffler::<PLANES>::new(teams, squares).run_guided(teams, options, watch)? {
            ControlFlow::Break(answer) => return Ok(answer),
            ControlFlow::Continue(lower_bound) => least = lower_bound,
        }
    }
    Shuffler::<PLANES>::new(teams, squares).run(least, options, watch)
}

/// The pieces of one colour and role, which can stand in for each other.
struct Team {
    mover: Mover,
    start: Bitboard,
    goal: Bitboard,
}

fn teams(start: &Diagram, goal: &Diagram) -> Vec<Team> {
    let pieces = Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| Piece::new(color, role)));
    let team = |piece: Piece| Team {
        mover: piece.into(),
        start: start.placement().by_piece(piece),
        goal: goal.placement().by_piece(piece),
    };
    pieces.map(team).filter(|team| !(team.start | team.goal).is_empty()).collect()
}

impl Team {
    /// No piece leaves the part of the board that it can reach, as a bishop keeps to its colour. So each
    /// part must hold as many at the start as at the goal.
    fn could_arrive(&self, squares: Bitboard) -> bool {
        let area = Area::new(self.mover, squares);
        (self.start | self.goal).iter().all(|square| {
            let part = area.layers(square).fold(Bitboard::EMPTY, |all, layer| all | layer);
            (self.start & part).len() == (self.goal & part).len()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bound_finds_as_few_moves_as_the_plain_search() {
        let mut rng = fastrand::Rng::with_seed(1);
        let watch = &mut |_| ControlFlow::Continue(());
        for round in 0..150 {
            let (files, ranks) = [(3, 3), (4, 3), (2, 7), (4, 4), (8, 1)][round % 5];
            let is_inside = |square: &Square| square.file() < files && square.rank() < ranks;
            let mut inside = Vec::from_iter(Square::ALL.into_iter().filter(is_inside));
            let squares = Bitboard::from_iter(inside.iter().copied());
            let [start, goal] = [(); 2].map(|()| {
                rng.shuffle(&mut inside);
                [Bitboard::from_iter([inside[0], inside[1]]), inside[2].into(), inside[3].into()]
            });
            let movers = [Mover::Knight, Mover::King, Mover::Rook, Mover::Bishop, Mover::Queen];
            let team = |nth: usize| Team {
                mover: movers[rng.usize(..movers.len())],
                start: start[nth],
                goal: goal[nth],
            };
            let teams = [0, 1, 2].map(team);
            if start == goal || !teams.iter().all(|team| team.could_arrive(squares)) {
                continue;
            }
            let options = ShuffleOptions::default();
            let plain = Shuffler::<2>::new(&teams, squares).run(1, options, watch).unwrap();
            let guided = Shuffler::<2>::new(&teams, squares).run_guided(&teams, options, watch).unwrap();
            assert_eq!(
                guided.break_value().unwrap().map(|steps| steps.len()),
                plain.map(|steps| steps.len())
            );
        }
    }
}
