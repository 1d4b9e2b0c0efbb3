//! `Board.legal_moves`.

use knightmoves_position::Bitboard;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyType};
use pyo3::{PyTraverseError, PyVisit, intern};

use super::order::{self, Legality, Masks};
use super::state::State;
use super::{BaseBoardCore, BoardCore, is_subclassed};
use crate::chess_move::Fields;

/// The legal moves of a board: iterate over them, count them, or test `move in` them.
#[pyclass(frozen, subclass, module = "knightmoves")]
#[derive(Debug)]
pub struct LegalMoves {
    /// The board that they are asked of.
    #[pyo3(get)]
    board: Py<PyAny>,
    source: Source,
}

#[derive(Debug)]
enum Source {
    /// The board as it is at each question.
    Live,
    /// The position as it was, which is what `knightmoves.Board` gives.
    Snapshot(Box<State>),
    /// The board's own methods, since a class of the user's may have rules of its own.
    Methods,
}

impl LegalMoves {
    #[inline]
    pub fn of(board: Bound<'_, BoardCore>) -> PyResult<Self> {
        let state = &board.as_super().try_borrow()?.0;
        state.playable()?;
        let source = match state.is_strict {
            true => Source::Snapshot(Box::new(state.with_last_moves(0))),
            false if is_subclassed(&board)? => Source::Methods,
            false => Source::Live,
        };
        Ok(Self { board: board.into_any().unbind(), source })
    }

    #[inline]
    fn ask<T>(&self, py: Python<'_>, question: impl FnOnce(&State) -> T) -> PyResult<T> {
        match &self.source {
            Source::Snapshot(snapshot) => Ok(question(snapshot)),
            _ => Ok(question(&self.board.bind(py).cast::<BaseBoardCore>()?.try_borrow()?.0)),
        }
    }
}

/// An iterator of some moves, in python-chess's order.
#[inline]
pub fn generate<'py>(
    py: Python<'py>,
    state: &State,
    legality: Legality,
    masks: Masks,
) -> PyResult<Bound<'py, PyIterator>> {
    PyList::new(py, order::list(state.playable()?.state(), legality, masks))?.try_iter()
}

/// The captures on some squares, and then those en passant.
pub fn captures<'py>(
    py: Python<'py>,
    state: &State,
    legality: Legality,
    masks: Masks,
) -> PyResult<Bound<'py, PyIterator>> {
    let now = state.playable()?.state();
    let setup = now.setup();
    let enemies = setup.placement.by_color(!setup.turn);
    let mut moves = order::list(now, legality, Masks { to: masks.to & enemies, ..masks });
    if now.pseudo_legal_en_passant().is_some() {
        moves.extend(en_passant(state, legality, masks));
    }
    PyList::new(py, moves)?.try_iter()
}

pub fn en_passant(state: &State, legality: Legality, masks: Masks) -> Vec<Fields> {
    let square = Bitboard::from_iter(state.now().pseudo_legal_en_passant());
    let mut moves = order::list(state.now(), legality, Masks { to: masks.to & square, ..masks });
    moves.retain(|&listed| state.look_up(listed).is_some_and(|found| found.played.is_en_passant()));
    moves
}

/// Whether an object is among the legal moves. None is not.
#[inline]
pub fn is_legal(state: &State, object: &Bound<'_, PyAny>) -> PyResult<bool> {
    state.playable()?;
    Ok(read_candidate(object)?
        .and_then(|fields| state.look_up_listed(fields))
        .is_some_and(|found| found.is_legal))
}

#[inline]
pub fn read_candidate(object: &Bound<'_, PyAny>) -> PyResult<Option<Fields>> {
    (!object.is_none()).then(|| Fields::read(object)).transpose()
}

#[pymethods]
impl LegalMoves {
    #[new]
    fn new(board: Bound<'_, PyAny>) -> PyResult<Self> {
        match board.cast_into::<BoardCore>() {
            Ok(ours) => Self::of(ours),
            Err(other) => Ok(Self { board: other.into_inner().unbind(), source: Source::Methods }),
        }
    }

    /// The number of moves.
    fn count(&self, py: Python<'_>) -> PyResult<usize> {
        match self.source {
            Source::Methods => Ok(self.__iter__(py)?.collect::<PyResult<Vec<_>>>()?.len()),
            _ => self.ask(py, |state| state.now().count_legal_moves()),
        }
    }

    fn __bool__(&self, py: Python<'_>) -> PyResult<bool> {
        Ok(self.count(py)? > 0)
    }

    /// `list` asks for it, and would make a subclass generate its moves twice.
    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        match self.source {
            Source::Methods => {
                Err(PyTypeError::new_err("the legal moves of a subclass have no len; use count()"))
            }
            _ => self.count(py),
        }
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        match self.source {
            Source::Methods => {
                self.board.bind(py).call_method0(intern!(py, "generate_legal_moves"))?.try_iter()
            }
            _ => self.ask(py, |state| generate(py, state, Legality::Legal, Masks::ALL))?,
        }
    }

    fn __contains__(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        let py = r#move.py();
        match self.source {
            Source::Methods => {
                self.board.bind(py).call_method1(intern!(py, "is_legal"), (r#move,))?.is_truthy()
            }
            _ => self.ask(py, |state| is_legal(state, r#move))?,
        }
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyType>, (Py<PyAny>,))> {
        match this.get().source {
            Source::Snapshot(_) => {
                Err(PyTypeError::new_err("a snapshot of moves cannot be copied; keep a list of them"))
            }
            _ => Ok((this.get_type(), (this.get().board.clone_ref(this.py()),))),
        }
    }

    /// A subclass may keep its legal moves on the board, which makes a cycle.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.board)
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let names = this.get().ask(this.py(), |state| {
            let moves = order::list(state.now(), Legality::Legal, Masks::ALL).into_iter();
            Vec::from_iter(
                moves.filter_map(|listed| Some(state.now().san(state.look_up(listed)?.played).to_string())),
            )
        })?;
        Ok(format!("<LegalMoveGenerator at {:p} ({})>", this.as_ptr(), names.join(", ")))
    }
}
