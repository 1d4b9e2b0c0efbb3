//! Squares, colours and kinds of piece by python-chess's numbers.

use knightmoves_position::{Color, Role, Square};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;

use crate::bad_value;

/// From a1 = 0 to h8 = 63.
#[derive(Clone, Copy, Debug)]
pub struct SquareNumber(pub Square);

/// True for White.
#[derive(Clone, Copy, Debug)]
pub struct Side(pub Color);

/// From 1 for a pawn to 6 for a king.
#[derive(Clone, Copy, Debug)]
pub struct PieceType(pub Role);

/// What a number stands for, if it is in range.
fn look_up<T>(
    what: &str,
    number: &Bound<'_, PyAny>,
    expected: &str,
    find: impl Fn(usize) -> Option<T>,
) -> PyResult<T> {
    let index = match number.extract::<usize>() {
        Err(error) if error.is_instance_of::<PyOverflowError>(number.py()) => None,
        index => Some(index?),
    };
    index.and_then(find).ok_or_else(|| bad_value(what, number, expected))
}

impl FromPyObject<'_, '_> for SquareNumber {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        look_up("square", &number, "expected a number from 0 to 63", Square::from_index).map(Self)
    }
}

impl FromPyObject<'_, '_> for Side {
    type Error = PyErr;

    fn extract(side: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let by_number = |number: usize| [Color::Black, Color::White].get(number).copied();
        match side.extract::<bool>() {
            Ok(is_white) => Ok(Self(if is_white { Color::White } else { Color::Black })),
            Err(_) => look_up("color", &side, "expected WHITE or BLACK", by_number).map(Self),
        }
    }
}

impl FromPyObject<'_, '_> for PieceType {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let by_number = |number: usize| Role::ALL.get(number.checked_sub(1)?).copied();
        look_up("piece type", &number, "expected 1 (pawn) to 6 (king)", by_number).map(Self)
    }
}

pub fn role_number(role: Role) -> u8 {
    role as u8 + 1
}
