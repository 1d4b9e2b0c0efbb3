//! A game whose present position may be edited, even into one that is not valid.

use knightmoves_position::{Faults, Game, Move, MoveError, Position, Setup, Uci, Variant};
use pyo3::prelude::*;

use crate::chess_move::{self, NULL_IN_UCI, move_error};
use crate::value_error;

#[derive(Clone, Debug, Default)]
pub struct State {
    game: Game,
    /// Until the next move, the board as it was edited. So an en passant square comes back with the turn.
    edited: Option<Setup>,
    /// While there are any, the game's own position is out of date.
    faults: Option<Faults>,
}

impl From<Game> for State {
    fn from(game: Game) -> Self {
        Self { game, edited: None, faults: None }
    }
}

impl State {
    /// The board, valid or not, without the rights that its pieces do not bear out.
    #[inline]
    pub fn setup(&self) -> Setup {
        match (self.edited, self.faults) {
            (Some(edited), Some(_)) => edited.cleaned(),
            _ => (*self.game.position()).into(),
        }
    }

    pub fn is_valid(&self) -> bool {
        self.faults.is_none()
    }

    /// For its moves, which stay whatever is edited.
    pub fn history(&self) -> &Game {
        &self.game
    }

    #[inline]
    pub fn game(&self) -> PyResult<&Game> {
        self.faults.map_or(Ok(&self.game), |faults| Err(self.invalid(faults)))
    }

    #[cold]
    fn invalid(&self, faults: Faults) -> PyErr {
        value_error(format_args!("the board {} is not valid: {faults}", self.setup().fen()))
    }

    #[inline]
    pub fn position(&self) -> PyResult<&Position> {
        self.game().map(Game::position)
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Setup)) {
        let setup = self.edited.get_or_insert_with(|| (*self.game.position()).into());
        change(setup);
        self.faults =
            Position::try_from(setup.cleaned()).map(|valid| self.game.replace_position(valid)).err();
    }

    /// A copy with at most so many of its last moves.
    pub fn with_last_moves(&self, plies: usize) -> Self {
        let history = self.game.history();
        let Some(dropped @ 1..) = history.len().checked_sub(plies) else { return self.clone() };
        let mut game = Game::default();
        for (before, played) in history.skip(dropped) {
            game.replace_position(before);
            game.push_unchecked(played);
        }
        game.replace_position(*self.game.position());
        Self { game, ..*self }
    }

    pub fn clear_stack(&mut self) {
        self.game = Game::new(*self.game.position());
    }

    /// For a move that was found in the present position.
    #[inline]
    pub fn push(&mut self, found: Move) {
        self.edited = None;
        self.game.push_unchecked(found);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Move> {
        let last = self.game.pop()?;
        self.edited = None;
        self.faults = None;
        Some(last)
    }

    /// The move that an object means, which is legal or null.
    #[inline]
    pub fn find(&self, object: &Bound<'_, PyAny>) -> PyResult<Move> {
        self.find_uci(chess_move::Move::read(object)?)
    }

    pub fn find_uci(&self, uci: Uci) -> PyResult<Move> {
        self.position()?.find_move(uci).or_else(|error| self.null_or_refusal(&uci.to_string(), error))
    }

    /// Reads text with one of the position's readers.
    #[inline]
    pub fn parse(
        &self,
        text: &str,
        read: impl FnOnce(&Position) -> Result<Move, MoveError>,
    ) -> PyResult<Move> {
        read(self.position()?).or_else(|error| self.null_or_refusal(text, error))
    }

    #[cold]
    fn null_or_refusal(&self, text: &str, mut error: MoveError) -> PyResult<Move> {
        let position = self.game.position();
        let mut reason = position.why_illegal(text).map(|reason| reason.to_string());
        if [NULL_IN_UCI, "--", "Z0"].contains(&text) {
            let Err(refusal) = position.play(Move::NULL) else { return Ok(Move::NULL) };
            error = refusal;
            reason = Some("the king is in check".to_owned());
        }
        let reason = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
        Err(move_error(error, text, format_args!(" in {position}{reason}")))
    }
}

pub fn variant(is_chess960: bool) -> Variant {
    if is_chess960 { Variant::Chess960 } else { Variant::Standard }
}
