//! `Board.legal_moves`.

use knightmoves_position::Position;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use crate::chess_move::{Move, Shared};

/// The legal moves of one position: iterate over them, count them, or test `move in` them.
#[pyclass(frozen, module = "knightmoves")]
#[derive(Debug)]
pub struct LegalMoves {
    pub(super) position: Position,
}

#[pymethods]
impl LegalMoves {
    /// The number of moves.
    fn count(&self) -> usize {
        self.position.count_legal_moves()
    }

    fn __len__(&self) -> usize {
        self.count()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let moves = self.position.legal_moves();
        PyList::new(py, moves.iter().map(|&legal| Shared(self.position.uci(legal))))?.try_iter()
    }

    fn __contains__(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        match Move::read(r#move) {
            Err(error) if error.is_instance_of::<PyTypeError>(r#move.py()) => Err(error),
            read => Ok(read.is_ok_and(|uci| self.position.find_move(uci).is_ok())),
        }
    }

    fn __repr__(&self) -> String {
        let names: Vec<_> = self
            .position
            .legal_moves()
            .iter()
            .flat_map(|&legal| self.position.san(legal))
            .map(|san| san.to_string())
            .collect();
        format!("<LegalMoves ({})>", names.join(", "))
    }
}
