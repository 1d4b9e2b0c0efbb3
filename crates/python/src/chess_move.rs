//! A move that needs no board, as python-chess has it.

use knightmoves_position::{MoveError, Role, Uci};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use crate::number::Whole;
use crate::value_error;
use crate::values::{SquareNumber, role_number};

pyo3::create_exception!(
    knightmoves,
    InvalidMoveError,
    PyValueError,
    "The text is not a move in any position."
);
pyo3::create_exception!(knightmoves, IllegalMoveError, PyValueError, "No legal move fits.");
pyo3::create_exception!(knightmoves, AmbiguousMoveError, PyValueError, "Several legal moves fit.");

pub const NULL_IN_UCI: &str = "0000";

pub fn move_error(error: MoveError, text: &str, place: impl std::fmt::Display) -> PyErr {
    const MOST_QUOTED: usize = 40;
    let message = format!("{:?}{place}: {error}", String::from_iter(text.chars().take(MOST_QUOTED)));
    error_of_kind(error, message)
}

pub fn error_of_kind(error: MoveError, message: String) -> PyErr {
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

/// A move on its way to Python. Moves never change, so one object serves for each, and a walk of the tree
/// allocates none.
#[derive(Clone, Copy, Debug)]
pub struct Shared(pub Uci);

impl<'py> IntoPyObject<'py> for Shared {
    type Target = Move;
    type Output = Bound<'py, Move>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        const SQUARES: usize = 64;
        static PLAIN: [PyOnceLock<Py<Move>>; SQUARES * SQUARES] =
            [const { PyOnceLock::new() }; SQUARES * SQUARES];
        let Self(uci) = self;
        if uci.promotion.is_some() {
            return Bound::new(py, Move(uci));
        }
        let known = &PLAIN[uci.from.index() * SQUARES + uci.to.index()];
        Ok(known.get_or_try_init(py, || Py::new(py, Move(uci)))?.bind(py).clone())
    }
}

impl Move {
    /// Reads one of ours, or any object with the same three attributes, such as python-chess's.
    #[inline]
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
    fn new(from_square: SquareNumber, to_square: SquareNumber, promotion: Option<Whole>) -> PyResult<Self> {
        let promotion = match promotion {
            None => None,
            Some(Whole(number @ 2..=5)) => Some(Role::ALL[number as usize - 1]),
            Some(Whole(number)) => {
                return Err(value_error(format_args!(
                    "promotion {number}: expected 2 (knight) to 5 (queen)"
                )));
            }
        };
        let uci = Uci { from: from_square.0, to: to_square.0, promotion };
        let is_null = uci == Uci { promotion: None, ..Uci::NULL };
        Ok(Self(if is_null { Uci::NULL } else { uci }))
    }

    /// Reads text such as "g1f3" or "b7b8q".
    #[classmethod]
    fn from_uci(_class: &Bound<'_, PyType>, uci: &str) -> PyResult<Self> {
        if uci == NULL_IN_UCI {
            return Ok(Self(Uci::NULL));
        }
        uci.parse().map(Self).map_err(|error| move_error(error, uci, ""))
    }

    /// The move that passes the turn. It is false, and is written "0000".
    #[classmethod]
    fn null(_class: &Bound<'_, PyType>) -> Self {
        Self(Uci::NULL)
    }

    /// Always None, as in python-chess for any move of standard chess.
    #[getter(drop)]
    fn dropped_piece(&self) -> Option<u8> {
        None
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
        self.0.promotion.filter(|_| self.__bool__()).map(role_number)
    }

    /// The move as text, such as "g1f3".
    fn uci(&self) -> String {
        self.0.to_string()
    }

    fn __bool__(&self) -> bool {
        self.0 != Uci::NULL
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

    /// Pickle's protocols 0 and 1 do not know `__getnewargs__`.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (usize, usize, Option<u8>)) {
        (py.get_type::<Self>(), self.__getnewargs__())
    }
}
