//! What a board of Python holds, and the ways to change it.

use knightmoves_position::{Bitboard, Board, BoardState, Faults, Move, Position, Setup, Square};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::finding::Found;
use crate::chess_move::Fields;
use crate::value_error;

/// A state as it was set by hand, and the moves that followed: FEN, whether it is Chess960, the castling rights
/// and the en passant square as written, the promoted pieces, and UCI with spaces between.
pub type Stretch = (String, bool, u64, Option<usize>, u64, String);

#[derive(Debug, Default)]
pub struct State {
    board: Board,
    /// Set in `knightmoves.Board`, which has no moves while it is invalid and takes no move that is not legal.
    pub is_strict: bool,
    /// The pieces that were pawns.
    pub promoted: Bitboard,
    /// What that was before each move that changed it, with the number of moves before that one.
    earlier_promoted: Vec<(usize, Bitboard)>,
    /// `move_stack`, which is kept up to date from the first time that it is asked for.
    stack: Option<Py<PyList>>,
}

impl State {
    pub fn new(is_strict: bool) -> Self {
        Self { is_strict, ..Self::default() }
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    pub fn now(&self) -> &BoardState {
        self.board.state()
    }

    #[inline]
    pub fn setup(&self) -> &Setup {
        self.now().setup()
    }

    /// The setup as its attributes show it.
    #[inline]
    pub fn shown(&self) -> Setup {
        if self.is_strict { *self.setup() } else { self.now().written() }
    }

    #[inline]
    pub fn position(&self) -> PyResult<&Position> {
        self.now().position().map_err(|faults| self.invalid(faults))
    }

    /// The board, if moves may be asked of it.
    #[inline]
    pub fn playable(&self) -> PyResult<&Board> {
        if self.is_strict {
            self.position()?;
        }
        Ok(&self.board)
    }

    #[cold]
    fn invalid(&self, faults: Faults) -> PyErr {
        value_error(format_args!("the board {} is not valid: {faults}", self.now()))
    }

    /// Changes the setup, and keeps the moves so far.
    pub fn edit(&mut self, change: impl FnOnce(&mut Setup)) {
        self.board.edit(change);
    }

    /// Starts again from a state.
    pub fn set(&mut self, py: Python<'_>, state: BoardState, promoted: Bitboard) -> PyResult<()> {
        self.board = Board::new(state);
        self.promoted = promoted;
        self.clear_stack(py)
    }

    pub fn clear_stack(&mut self, py: Python<'_>) -> PyResult<()> {
        self.board.clear_history();
        self.earlier_promoted.clear();
        self.stack.as_ref().map_or(Ok(()), |stack| stack.bind(py).del_slice(0, usize::MAX))
    }

    /// A copy with at most so many of the last moves.
    #[inline]
    pub fn with_last_moves(&self, plies: usize) -> Self {
        let dropped = self.board.history().len().saturating_sub(plies);
        let kept = self
            .earlier_promoted
            .iter()
            .filter_map(|&(ply, before)| Some((ply.checked_sub(dropped)?, before)));
        Self {
            board: self.board.with_last_moves(plies),
            earlier_promoted: kept.collect(),
            stack: None,
            ..*self
        }
    }

    pub fn moves(&self) -> impl ExactSizeIterator<Item = Fields> + DoubleEndedIterator {
        self.board.history().iter().map(|(before, played)| before.uci(*played).into())
    }

    /// The whole history. Each edit between two moves starts a new stretch.
    pub fn stretches(&self) -> Vec<Stretch> {
        let steps = self.board.history().iter().map(|(before, played)| (before, Some(*played)));
        let mut stretches = Vec::new();
        let mut expected = None;
        for (ply, (state, played)) in steps.chain([(self.now(), None)]).enumerate() {
            if expected != Some(*state) {
                let Setup { variant, castling_rooks, en_passant, .. } = state.written();
                let change = self.earlier_promoted.iter().find(|(changed_at, _)| *changed_at >= ply);
                let promoted = change.map_or(self.promoted, |&(_, before)| before).bits();
                let en_passant = en_passant.map(Square::index);
                stretches.push((
                    state.to_string(),
                    variant.is_chess960(),
                    castling_rooks.bits(),
                    en_passant,
                    promoted,
                    String::new(),
                ));
            }
            if let (Some(played), Some((.., moves))) = (played, stretches.last_mut()) {
                *moves += &format!("{} ", state.uci(played));
            }
            expected = played.map(|played| state.after_pseudo_legal(played));
        }
        stretches
    }

    #[inline]
    pub fn move_stack<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if let Some(stack) = &self.stack {
            return Ok(stack.bind(py).clone());
        }
        let stack = PyList::new(py, self.moves())?;
        self.stack = (!self.is_strict).then(|| stack.clone().unbind());
        Ok(stack)
    }

    #[inline]
    pub fn spelled(&self, found: Found) -> Fields {
        self.now().uci(found.played).into()
    }

    /// The last move, as it was found.
    pub fn last_found(&self) -> Option<Found> {
        let &(before, played) = self.board.history().last()?;
        Some(Found { played, is_legal: self.now().checkers(before.setup().turn).is_empty() })
    }

    /// The state after a move that was found in the present position.
    #[inline]
    pub fn after(&self, found: Found) -> BoardState {
        if found.is_legal {
            self.now().after_legal(found.played)
        } else {
            self.now().after_pseudo_legal(found.played)
        }
    }

    /// For a move that was found in the present position.
    #[inline]
    pub fn push(&mut self, py: Python<'_>, found: Found) -> PyResult<()> {
        if let Some(stack) = &self.stack {
            stack.bind(py).append(self.spelled(found))?;
        }
        if !self.promoted.is_empty() || found.played.promotion().is_some() {
            self.move_promoted(found.played);
        }
        if found.is_legal {
            self.board.push_unchecked(found.played);
            return Ok(());
        }
        self.board.push_pseudo_legal(found.played).map_err(value_error)
    }

    fn move_promoted(&mut self, played: Move) {
        if played == Move::NULL || played.castling().is_some() {
            return;
        }
        let is_promoted = played.promotion().is_some() || self.promoted.contains(played.from());
        let landed: Option<Square> = is_promoted.then_some(played.to());
        let next = (self.promoted - played.from() - played.to()) | Bitboard::from_iter(landed);
        if next != self.promoted {
            self.earlier_promoted.push((self.board.history().len(), self.promoted));
            self.promoted = next;
        }
    }

    #[inline]
    pub fn pop(&mut self, py: Python<'_>) -> PyResult<Fields> {
        let variant = self.setup().variant;
        let last = self.board.pop().ok_or_else(|| PyIndexError::new_err("there is no move to take back"))?;
        let spelled = self.now().uci(last).into();
        // The rules are the board's, and not a part of the position.
        if self.setup().variant.is_chess960() != variant.is_chess960() {
            self.edit(|setup| setup.variant = variant);
        }
        let plies = self.board.history().len();
        if let Some((_, before)) = self.earlier_promoted.pop_if(|(ply, _)| *ply == plies) {
            self.promoted = before;
        }
        if let Some(stack) = &self.stack {
            stack.bind(py).del_slice(plies, usize::MAX)?;
        }
        Ok(spelled)
    }
}
