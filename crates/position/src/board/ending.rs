//! Whether the game on a board is over, by itself or on a claim.

use super::{Board, BoardState};
use crate::repetition::{FIFTY_MOVES, THREEFOLD, occurrences};
use crate::{Outcome, Status, Termination};

/// The half moves without a capture or a pawn move that end the game.
const SEVENTY_FIVE_MOVES: u32 = 150;
/// The times that a position has to stand to end the game.
const FIVEFOLD: usize = 5;

impl Board {
    /// How often the position has stood, this time included.
    pub fn repetitions(&self) -> usize {
        self.times_with(&self.state)
    }

    /// Whether the game goes on. A draw that can be claimed in the present position counts as its end.
    pub fn status(&self) -> Status {
        match self.state.count_legal_moves() {
            0 if self.state.is_check() => Status::Checkmate,
            0 => Status::Stalemate,
            count => self.state.position.status_given(count, self.repetitions()),
        }
    }

    /// Whether one way to end a game holds in the present position, whatever else does.
    ///
    /// ```
    /// use knightmoves_position::{Board, Position, Termination};
    ///
    /// let board = Board::from("4k3/8/8/8/8/8/8/4K3 w - - 100 80".parse::<Position>()?);
    /// assert!(board.has_reached(Termination::InsufficientMaterial));
    /// assert!(board.has_reached(Termination::FiftyMoves));
    /// # Ok::<(), knightmoves_position::ParsePositionError>(())
    /// ```
    pub fn has_reached(&self, termination: Termination) -> bool {
        let state = &self.state;
        match termination {
            Termination::Checkmate => state.is_check() && state.count_legal_moves() == 0,
            Termination::InsufficientMaterial => state.position.is_insufficient_material(),
            Termination::Stalemate => !state.is_check() && state.count_legal_moves() == 0,
            Termination::SeventyFiveMoves => has_run_for(state, SEVENTY_FIVE_MOVES),
            Termination::FivefoldRepetition => self.repetitions() >= FIVEFOLD,
            Termination::FiftyMoves => has_run_for(state, FIFTY_MOVES),
            Termination::ThreefoldRepetition => self.repetitions() >= THREEFOLD,
        }
    }

    /// How the game has ended with no claim by a player; `None` if it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let termination = Termination::WITH_NO_CLAIM.into_iter().find(|&reason| self.has_reached(reason))?;
        Some(Outcome::new(termination, self.state.setup().turn))
    }

    /// Like [`Board::outcome`], if the side to move claims any draw that it can.
    pub fn claimable_outcome(&self) -> Option<Outcome> {
        let fifty_moves = || self.can_claim_fifty_moves().then_some(Termination::FiftyMoves);
        let threefold = || self.can_claim_threefold_repetition().then_some(Termination::ThreefoldRepetition);
        let draw = |termination| Outcome::new(termination, self.state.setup().turn);
        self.outcome().or_else(|| fifty_moves().or_else(threefold).map(draw))
    }

    /// Whether each side has made fifty moves with no capture and no pawn move, or will have after some
    /// legal move. The claim comes before that move, so it holds even if the move would end the game.
    pub fn can_claim_fifty_moves(&self) -> bool {
        let is_due = |next: BoardState| next.setup().halfmove_clock >= FIFTY_MOVES;
        has_run_for(&self.state, FIFTY_MOVES)
            || self.state.setup().halfmove_clock == FIFTY_MOVES - 1 && self.successors().any(is_due)
    }

    /// Whether the position has stood three times, or some legal move makes one stand for the third time.
    pub fn can_claim_threefold_repetition(&self) -> bool {
        let is_third = |state: BoardState| self.times_with(&state) >= THREEFOLD;
        is_third(self.state) || self.successors().any(is_third)
    }

    /// How often the present state, or one that is a move away, has stood once it stands.
    fn times_with(&self, state: &BoardState) -> usize {
        // No position from before a capture or a pawn move comes again. The clock may have been edited.
        let earlier =
            self.history.iter().rev().take_while(|(before, played)| !before.position.is_zeroing(*played));
        1 + occurrences(&state.position, earlier.map(|(before, _)| &before.position))
    }

    fn successors(&self) -> impl Iterator<Item = BoardState> {
        self.state.legal_moves().into_iter().map(|legal_move| self.state.after_legal(legal_move))
    }
}

/// Whether so many half moves had no capture and no pawn move, and another can follow.
fn has_run_for(state: &BoardState, plies: u32) -> bool {
    state.setup().halfmove_clock >= plies && state.count_legal_moves() > 0
}
