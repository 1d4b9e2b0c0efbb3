//! Squares as Python spells them: `"e4"`, `"4,3"`, `(4, 3)`, or 28 as in python-chess.

use knightmoves_search::{Board, Notation, Numbering, ParsePointError, Point, Square, spelling};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyInt, PyList, PyMapping, PyString, PyTuple};

use crate::bad_value;
use crate::lists::{self, List};
use crate::number::{Whole, refuse_masked};

#[derive(Clone, Copy, Debug)]
pub enum Spelling {
    Text(Notation),
    Pair(Numbering),
    Index,
}

/// The longest side of a board whose squares have numbers.
const NUMBERED_SIDE: u64 = 8;

pub fn has_square_numbers(board: &Board) -> bool {
    board.size().is_some_and(|(files, ranks)| files.max(ranks) <= NUMBERED_SIDE)
}

/// Reads a list of squares, or one text such as `"c3,d4"`.
pub fn read_list(
    squares: &Bound<'_, PyAny>,
    board: &Board,
    numbering: Numbering,
) -> PyResult<Vec<(Point, Spelling)>> {
    let Ok(text) = squares.cast::<PyString>() else {
        return lists::collect(squares.try_iter()?.map(|square| read(&square?, board, numbering)));
    };
    let found = spelling::squares(text.to_string_lossy().as_bytes(), numbering).map_err(|error| {
        let word = PyString::new(squares.py(), &String::from_utf8_lossy(&error.word));
        bad_value("square", &word, error.cause)
    })?;
    Ok(found.into_iter().map(|(point, notation)| (point, Spelling::Text(notation))).collect())
}

/// Reads one square, and tells how it was spelled.
pub fn read(square: &Bound<'_, PyAny>, board: &Board, numbering: Numbering) -> PyResult<(Point, Spelling)> {
    let bad = |cause: ParsePointError| bad_value("square", square, cause);
    if let Ok(text) = square.cast::<PyString>() {
        let (point, notation) =
            spelling::square(text.to_string_lossy().as_bytes(), numbering).map_err(bad)?;
        return Ok((point, Spelling::Text(notation)));
    }
    let wrong_type = || {
        let name = square.get_type().name()?;
        Err(PyTypeError::new_err(format!("a square is a str, an int or a pair, not {name}")))
    };
    // These would pass for a number, or for a pair of character codes.
    if square.is_instance_of::<PyBool>()
        || square.is_instance_of::<PyBytes>()
        || square.is_instance_of::<PyByteArray>()
    {
        return wrong_type();
    }
    let is_tuple = square.is_exact_instance_of::<PyTuple>();
    let is_int = square.is_exact_instance_of::<PyInt>();
    if !is_tuple && !is_int {
        refuse_masked(square)?;
    }
    if is_int || square.len().is_err() {
        if !is_int && !square.hasattr(intern!(square.py(), "__index__"))? {
            return wrong_type();
        }
        let found = square.extract().ok().and_then(Square::from_index).filter(|_| has_square_numbers(board));
        let found = found.ok_or_else(|| {
            bad_value("square", square, "a number is a square from 0 to 63, of a board up to 8x8")
        })?;
        return Ok((found.into(), Spelling::Index));
    }
    if !is_tuple {
        check_order(square, numbering)?;
    }
    let [x, y] =
        two_numbers(square).ok_or_else(|| bad_value("square", square, "expected two whole numbers"))?;
    Ok((numbering.point(x, y).map_err(bad)?, Spelling::Pair(numbering)))
}

/// Refuses a collection whose first item need not be the first coordinate.
fn check_order(pair: &Bound<'_, PyAny>, numbering: Numbering) -> PyResult<()> {
    let py = pair.py();
    let refuse = |cause| Err(bad_value("square", pair, cause));
    if pair.cast::<PyMapping>().is_ok() || !pair.hasattr(intern!(py, "__getitem__"))? {
        return refuse("expected two whole numbers in order, which a set or a mapping does not give");
    }
    if pair.hasattr(intern!(py, "columns"))? {
        return refuse("expected two whole numbers, not a table");
    }
    if pair.hasattr(intern!(py, "keys"))? {
        let labels = pair.call_method0(intern!(py, "keys"))?;
        py.import("knightmoves._arrays")?
            .call_method1("check_order", (labels, "square", numbering.is_matrix()))?;
    }
    Ok(())
}

/// By iteration, because `pair[0]` of a pandas Series is the item labelled 0, wherever it stands.
fn two_numbers(pair: &Bound<'_, PyAny>) -> Option<[i64; 2]> {
    let mut items = pair.try_iter().ok()?;
    let mut next = || {
        let Whole(number) = items.next()?.ok()?.extract().ok()?;
        Some(number.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    };
    let numbers = [next()?, next()?];
    items.next().is_none().then_some(numbers)
}

impl Spelling {
    pub fn notation(self) -> Notation {
        match self {
            Self::Text(notation) => notation,
            Self::Pair(numbering) => numbering.notation(),
            Self::Index => Notation::Algebraic,
        }
    }

    pub fn write<'py>(self, py: Python<'py>, points: &[Point]) -> PyResult<List<'py>> {
        match self {
            Self::Text(notation) => lists::names(py, points, notation),
            Self::Pair(numbering) => lists::pairs(py, points, numbering),
            Self::Index => {
                PyList::new(py, points.iter().map(|point| point.rank * NUMBERED_SIDE as i64 + point.file))
            }
        }
    }
}
