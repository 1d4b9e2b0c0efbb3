//! The fewest moves between two arrangements of pieces: breadth-first search from both ends.

mod diagram;
mod search;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use knightmoves_bitboard::{Bitboard, Color, Mover, Piece, Role, Square};

pub use self::diagram::{Diagram, ParseDiagramError};
use self::search::Shuffler;
use crate::{Area, Error};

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
    // A state has a plane for each bit of the highest team's number.
    match teams.len() {
        ..2 => Shuffler::<1>::new(&teams, start.squares).run(options, &mut watch),
        2..4 => Shuffler::<2>::new(&teams, start.squares).run(options, &mut watch),
        4..8 => Shuffler::<3>::new(&teams, start.squares).run(options, &mut watch),
        _ => Shuffler::<4>::new(&teams, start.squares).run(options, &mut watch),
    }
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
