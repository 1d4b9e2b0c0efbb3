//! Squares and sets of them that need no board.

use knightmoves_position::{Bitboard, Piece, Position, Square, polyglot};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyString};

use crate::bad_value;
use crate::number::Whole;
use crate::square_set::{descending, iterate};
use crate::values::{Bits, PieceType, Side, SquareNumber};

const SIDE: i64 = 8;

/// The mask of the squares between two, if they share a line.
#[pyfunction]
pub fn between(a: SquareNumber, b: SquareNumber) -> u64 {
    Bitboard::between(a.0, b.0).bits()
}

/// The mask of the whole line through two squares, if they share one.
#[pyfunction]
pub fn ray(a: SquareNumber, b: SquareNumber) -> u64 {
    Bitboard::line(a.0, b.0).bits()
}

/// The mask of what a piece attacks on an empty board.
#[pyfunction]
pub fn piece_attacks(piece_type: PieceType, color: Side, square: SquareNumber) -> u64 {
    square.0.attacks(Piece::new(color.0, piece_type.0), Bitboard::EMPTY).bits()
}

/// The king's moves, the steps along files and ranks, and the knight's moves from one square to another.
#[pyfunction]
pub fn square_distances(a: SquareNumber, b: SquareNumber) -> (u8, u8, u8) {
    (a.0.distance(b.0), a.0.manhattan_distance(b.0), a.0.knight_distance(b.0))
}

/// The file of a square, from 0 for a; or of each in an array.
#[pyfunction]
pub fn square_file<'py>(square: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    square.bitand(SIDE - 1)
}

/// The rank of a square, from 0 for the first; or of each in an array.
#[pyfunction]
pub fn square_rank<'py>(square: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    square.rshift(SIDE.ilog2())
}

/// The square with a name such as "e4". Raises ValueError for any other text.
#[pyfunction]
pub fn parse_square(name: &Bound<'_, PyAny>) -> PyResult<usize> {
    let square = match name.cast::<PyString>().ok().and_then(|name| name.to_str().ok()).map(str::as_bytes) {
        Some(&[file, rank]) => Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1')),
        _ => None,
    };
    square.map(Square::index).ok_or_else(|| bad_value("square", name, "expected a name from a1 to h8"))
}

/// The mask with its ranks flipped.
#[pyfunction]
pub fn flip_vertical(bb: Bits) -> u64 {
    bb.0.flip_ranks().bits()
}

/// The mask with its files flipped.
#[pyfunction]
pub fn flip_horizontal(bb: Bits) -> u64 {
    bb.0.flip_ranks().bits().reverse_bits()
}

/// The mask's image in the diagonal from a1 to h8.
#[pyfunction]
pub fn flip_diagonal(bb: Bits) -> u64 {
    Bitboard::from_iter(bb.0.iter().filter_map(|square| Square::new(square.rank(), square.file()))).bits()
}

/// The squares of a mask, from a1 up.
#[pyfunction]
pub fn scan_forward(py: Python<'_>, bb: Bits) -> PyResult<Bound<'_, PyIterator>> {
    iterate(py, bb.0.iter())
}

/// The squares of a mask, from h8 down.
#[pyfunction]
pub fn scan_reversed(py: Python<'_>, bb: Bits) -> PyResult<Bound<'_, PyIterator>> {
    iterate(py, descending(bb.0))
}

/// The pieces of a start position of Chess960, as the first field of a FEN.
#[pyfunction]
pub fn chess960_board_fen(scharnagl: &Bound<'_, PyAny>) -> PyResult<String> {
    let start = u32::try_from(scharnagl.extract::<Whole>()?.0).ok().and_then(Position::chess960);
    let start =
        start.ok_or_else(|| bad_value("chess960 position", scharnagl, "expected a number from 0 to 959"))?;
    Ok(start.placement().to_string())
}

/// The numbers that Polyglot's keys are made of.
#[pyfunction]
pub fn polyglot_numbers() -> &'static [u64] {
    &polyglot::NUMBERS
}
