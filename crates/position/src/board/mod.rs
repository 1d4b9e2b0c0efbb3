//! A board that can be edited, with the moves that were played on it.

mod ending;
mod pseudo_legal;
mod state;

use alloc::vec::Vec;

pub use self::state::BoardState;
use crate::{Move, MoveError, Position, Setup};

/// A board as an editor or a lesson has one: it keeps its history, and need not be valid. While it is, it is as
/// fast as a [`Position`]. The default has the start position.
///
/// For a game that is never edited, [`Game`](crate::Game) is simpler.
///
/// ```
/// use knightmoves_position::{Board, Faults, Square};
///
/// let mut board = Board::default();
/// board.edit(|setup| setup.placement.clear(Square::E8));
/// assert_eq!(board.state().position(), Err(Faults::KINGS));
/// let first = board.state().legal_moves()[0];
/// board.push(first)?;
/// assert_eq!(board.pop(), Some(first));
/// # Ok::<(), knightmoves_position::MoveError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    state: BoardState,
    history: Vec<(BoardState, Move)>,
}

impl Board {
    /// A board with no history.
    pub const fn new(state: BoardState) -> Self {
        Self { state, history: Vec::new() }
    }

    /// A board on which moves that are known to be legal, or null, have been played.
    pub fn replaying(start: Position, legal_moves: &[Move]) -> Self {
        let mut board = Self { state: start.into(), history: Vec::with_capacity(legal_moves.len()) };
        legal_moves.iter().for_each(|&played| board.push_unchecked(played));
        board
    }

    /// What stands on it now.
    #[inline]
    pub const fn state(&self) -> &BoardState {
        &self.state
    }

    /// Each move so far, with the state that it was played in.
    #[inline]
    pub fn history(&self) -> &[(BoardState, Move)] {
        &self.history
    }

    /// Changes the setup as it is [written](BoardState::written). The history stays.
    pub fn edit(&mut self, change: impl FnOnce(&mut Setup)) {
        let mut setup = self.state.written();
        change(&mut setup);
        self.state = setup.into();
    }

    /// Plays a legal move, or [`Move::NULL`] if there is no check. A draw does not stop the game.
    ///
    /// # Errors
    ///
    /// [`MoveError::Illegal`] for any other move; the board is then unchanged.
    #[inline]
    pub fn push(&mut self, candidate: Move) -> Result<(), MoveError> {
        let may_pass = || candidate == Move::NULL && !self.state.is_check();
        if !self.state.is_legal(candidate) && !may_pass() {
            return Err(MoveError::Illegal);
        }
        self.push_unchecked(candidate);
        Ok(())
    }

    /// Plays a move that [`Board::push`] is known to take; see [`Position::play_unchecked`].
    #[inline]
    pub fn push_unchecked(&mut self, legal_move: Move) {
        self.history.push((self.state, legal_move));
        self.state = self.state.after_legal(legal_move);
    }

    /// Plays a pseudo-legal or null move. If it leaves a king in check, the board becomes invalid.
    ///
    /// # Errors
    ///
    /// [`MoveError::Illegal`] for any other move; the board is then unchanged.
    pub fn push_pseudo_legal(&mut self, candidate: Move) -> Result<(), MoveError> {
        if candidate != Move::NULL && !self.state.pseudo_legal_moves().contains(&candidate) {
            return Err(MoveError::Illegal);
        }
        self.history.push((self.state, candidate));
        self.state = self.state.after_pseudo_legal(candidate);
        Ok(())
    }

    /// Takes back the last move, with any edits since, and gives it; `None` at the start.
    #[inline]
    pub fn pop(&mut self) -> Option<Move> {
        let (before, last) = self.history.pop()?;
        self.state = before;
        Some(last)
    }

    /// Forgets the moves so far.
    pub fn clear_history(&mut self) {
        self.history.clear();
    }

    /// A copy that remembers at most so many of the last moves.
    #[must_use]
    pub fn with_last_moves(&self, plies: usize) -> Self {
        let first = self.history.len().saturating_sub(plies);
        Self { state: self.state, history: self.history[first..].to_vec() }
    }
}

impl From<Position> for Board {
    fn from(position: Position) -> Self {
        Self::new(position.into())
    }
}
