//! Squares, colours and kinds of piece by python-chess's numbers.

use knightmoves_position::{Bitboard, Color, Role, Square};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::bad_value;
use crate::square_set::SquareSet;

/// From a1 = 0 to h8 = 63.
#[derive(Clone, Copy, Debug)]
pub struct SquareNumber(pub Square);

/// True for White.
#[derive(Clone, Copy, Debug)]
pub struct Side(pub Color);

/// From 1 for a pawn to 6 for a king.
#[derive(Clone, Copy, Debug)]
pub struct PieceType(pub Role);

/// Squares, from a mask or as any iterable of them.
#[derive(Clone, Copy, Debug)]
pub struct Mask(pub Bitboard);

/// One mask. An array of them must not pass for a list of squares.
#[derive(Clone, Copy, Debug)]
pub struct Bits(pub Bitboard);

impl FromPyObject<'_, '_> for Bits {
    type Error = PyErr;

    fn extract(mask: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        // Python's `~mask` is negative.
        let bits = mask.extract().or_else(|_| mask.call_method0("__index__")?.bitand(u64::MAX)?.extract())?;
        Ok(Self(Bitboard::from_bits(bits)))
    }
}

impl Mask {
    pub const EMPTY: Self = Self(Bitboard::EMPTY);
    pub const FULL: Self = Self(Bitboard::FULL);
}

pyo3::import_exception!(knightmoves._pieces, RangeError);

/// What a number stands for, if it is in range.
#[inline]
fn look_up<T>(
    what: &str,
    number: &Bound<'_, PyAny>,
    expected: &str,
    find: impl Fn(usize) -> Option<T>,
) -> PyResult<T> {
    match number.extract::<std::ffi::c_long>() {
        Ok(index) => find(index as usize).ok_or_else(|| out_of_range(what, number, expected)),
        Err(error) if error.is_instance_of::<PyOverflowError>(number.py()) => {
            Err(out_of_range(what, number, expected))
        }
        Err(error) => Err(error),
    }
}

#[cold]
fn out_of_range(what: &str, number: &Bound<'_, PyAny>, expected: &str) -> PyErr {
    RangeError::new_err(bad_value(what, number, expected).value(number.py()).to_string())
}

impl FromPyObject<'_, '_> for Mask {
    type Error = PyErr;

    #[inline]
    fn extract(squares: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(set) = squares.cast::<SquareSet>() {
            return Ok(Self(set.get().squares()));
        }
        if !squares.is_instance_of::<PyInt>()
            && let Ok(items) = squares.try_iter()
        {
            return items
                .map(|item| Ok(item?.extract::<SquareNumber>()?.0))
                .collect::<PyResult<_>>()
                .map(Self);
        }
        squares.extract().map(|Bits(squares)| Self(squares))
    }
}

impl FromPyObject<'_, '_> for SquareNumber {
    type Error = PyErr;

    #[inline]
    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        look_up("square", &number, "expected a number from 0 to 63", Square::from_index).map(Self)
    }
}

impl FromPyObject<'_, '_> for Side {
    type Error = PyErr;

    #[inline]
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
