//! `Board.legal_moves`.

use knightmoves_position::{MoveList, Position};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use crate::chess_move::{Move, Shared};

/// The legal moves of one position: iterate over them, count them, or test `move in` them.
#[pyclass(frozen, module = "knightmoves")]
#[derive(Debug)]
pub struct LegalMoves(pub(super) Position);

#[pymethods]
impl LegalMoves {
    /// The number of moves.
    fn count(&self) -> usize {
        self.0.count_legal_moves()
    }

    fn __len__(&self) -> usize {
        self.count()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let mut moves = MoveList::default();
        self.0.legal_moves_into(&mut moves);
        PyList::new(py, moves.iter().map(|&legal| Shared(self.0.uci(legal))))?.try_iter()
    }

    fn __contains__(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        match Move::read(r#move) {
            Err(error) if error.is_instance_of::<PyTypeError>(r#move.py()) => Err(error),
            read => Ok(read.is_ok_and(|uci| self.0.find_move(uci).is_ok())),
        }
    }

    fn __repr__(&self) -> String {
        let names: Vec<_> = self
            .0
            .legal_moves()
            .iter()
            .flat_map(|&legal| self.0.san(legal))
            .map(|san| san.to_string())
            .collect();
        format!("<LegalMoves ({})>", names.join(", "))
    }
}
