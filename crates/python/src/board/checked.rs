//! Questions for a board that raise if it is not valid, or if a move is not legal on it.

use knightmoves_position::{Board, Faults, Move, MoveError, Position};
use pyo3::prelude::*;

use super::BoardCore;
use crate::chess_move::{self, NULL_IN_UCI, move_error};
use crate::value_error;

impl BoardCore {
    #[inline]
    pub fn position(&self) -> PyResult<&Position> {
        self.board.state().position().map_err(|faults| self.invalid(faults))
    }

    pub(super) fn valid_board(&self) -> PyResult<&Board> {
        self.position().map(|_| &self.board)
    }

    #[cold]
    fn invalid(&self, faults: Faults) -> PyErr {
        value_error(format_args!("the board {} is not valid: {faults}", self.board.state()))
    }

    /// The move that an object means, which is legal or null.
    #[inline]
    pub(super) fn find(&self, object: &Bound<'_, PyAny>) -> PyResult<Move> {
        let uci = chess_move::Move::read(object)?;
        let position = self.position()?;
        position.find_move(uci).or_else(|error| null_or_refusal(position, &uci.to_string(), error))
    }

    /// Reads text with one of the position's readers.
    #[inline]
    pub(super) fn parse(
        &self,
        text: &str,
        read: impl FnOnce(&Position) -> Result<Move, MoveError>,
    ) -> PyResult<Move> {
        let position = self.position()?;
        read(position).or_else(|error| null_or_refusal(position, text, error))
    }
}

#[cold]
fn null_or_refusal(position: &Position, text: &str, mut error: MoveError) -> PyResult<Move> {
    let mut reason = position.why_illegal(text).map(|reason| reason.to_string());
    if [NULL_IN_UCI, "--", "Z0"].contains(&text) {
        let Err(refusal) = position.play(Move::NULL) else { return Ok(Move::NULL) };
        error = refusal;
        reason = Some("the king is in check".to_owned());
    }
    let reason = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
    Err(move_error(error, text, format_args!(" in {position}{reason}")))
}
