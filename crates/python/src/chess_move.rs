//! A move that needs no board, as python-chess has it.

use knightmoves_position::{MoveError, Role, Square, Uci};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use crate::number::Whole;
use crate::value_error;

pyo3::create_exception!(
    knightmoves,
    InvalidMoveError,
    PyValueError,
    "The text is not a move in any position."
);
pyo3::create_exception!(knightmoves, IllegalMoveError, PyValueError, "No legal move fits.");
pyo3::create_exception!(knightmoves, AmbiguousMoveError, PyValueError, "Several legal moves fit.");

pub fn move_error(error: MoveError, text: &str, place: impl std::fmt::Display) -> PyErr {
    const MOST_QUOTED: usize = 40;
    let message = format!("{:?}{place}: {error}", String::from_iter(text.chars().take(MOST_QUOTED)));
    match error {
        MoveError::Invalid => InvalidMoveError::new_err(message),
        MoveError::Ambiguous => AmbiguousMoveError::new_err(message),
        _ => IllegalMoveError::new_err(message),
    }
}

/// A move between two squares (a1 = 0, h8 = 63), with a promotion from 2 (knight) to 5 (queen).
#[pyclass(frozen, eq, hash, module = "knightmoves")]
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Move(Uci);

impl Move {
    /// Moves never change, so one object serves for each, and a walk of the tree allocates none.
    pub fn shared(py: Python<'_>, uci: Uci) -> PyResult<Py<Self>> {
        const SQUARES: usize = 64;
        static PLAIN: [PyOnceLock<Py<Move>>; SQUARES * SQUARES] =
            [const { PyOnceLock::new() }; SQUARES * SQUARES];
        let make = || Py::new(py, Self(uci));
        if uci.promotion.is_some() {
            return make();
        }
        Ok(PLAIN[uci.from.index() * SQUARES + uci.to.index()].get_or_try_init(py, make)?.clone_ref(py))
    }

    /// Reads one of ours, or any object with the same three attributes, such as python-chess's.
    pub fn read(object: &Bound<'_, PyAny>) -> PyResult<Uci> {
        if let Ok(ours) = object.cast_exact::<Self>() {
            return Ok(ours.get().0);
        }
        let field = |name| {
            object
                .getattr(name)
                .map_err(|_| PyTypeError::new_err("expected a Move; push_san and push_uci take text"))
        };
        let from = field("from_square")?.extract()?;
        let to = field("to_square")?.extract()?;
        let promotion = field("promotion")?.extract()?;
        let Self(uci) = Self::new(from, to, promotion)?;
        Ok(uci)
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion=None))]
    fn new(from_square: Whole, to_square: Whole, promotion: Option<Whole>) -> PyResult<Self> {
        let square = |Whole(index)| {
            let square = index.try_into().ok().and_then(Square::from_index);
            square.ok_or_else(|| value_error(format_args!("square {index}: expected a number from 0 to 63")))
        };
        let promotion = match promotion {
            None => None,
            Some(Whole(number @ 2..=5)) => Some(Role::ALL[number as usize - 1]),
            Some(Whole(number)) => {
                return Err(value_error(format_args!(
                    "promotion {number}: expected 2 (knight) to 5 (queen)"
                )));
            }
        };
        Ok(Self(Uci { from: square(from_square)?, to: square(to_square)?, promotion }))
    }

    /// Reads text such as "g1f3" or "b7b8q".
    #[classmethod]
    fn from_uci(_class: &Bound<'_, PyType>, uci: &str) -> PyResult<Self> {
        uci.parse().map(Self).map_err(|error| move_error(error, uci, ""))
    }

    /// The square that the piece leaves.
    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.0.from.index()
    }

    /// The square that it goes to; for castling in Chess960, the rook's.
    #[getter(to_square)]
    fn target(&self) -> usize {
        self.0.to.index()
    }

    /// What a pawn becomes, or None.
    #[getter]
    fn promotion(&self) -> Option<u8> {
        self.0.promotion.map(|role| role as u8 + 1)
    }

    /// The move as text, such as "g1f3".
    fn uci(&self) -> String {
        self.0.to_string()
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.0)
    }

    fn __getnewargs__(&self) -> (usize, usize, Option<u8>) {
        (self.origin(), self.target(), self.promotion())
    }
}
