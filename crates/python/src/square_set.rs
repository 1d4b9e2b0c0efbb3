//! A set of squares, as python-chess has it.

use std::sync::atomic::{AtomicU64, Ordering};

use knightmoves_position::{Bitboard, Square};
use pyo3::exceptions::PyKeyError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList, PyType};

use crate::values::{Mask, SquareNumber};

/// A set of squares, from a mask or from squares. It works as a `set` does, and as its mask.
///
/// >>> list(SquareSet([0, 9]) | 4), int(SquareSet([1]))
/// ([0, 2, 9], 2)
#[pyclass(frozen, subclass, module = "knightmoves")]
#[derive(Debug)]
pub struct SquareSet(AtomicU64);

impl From<Bitboard> for SquareSet {
    #[inline]
    fn from(squares: Bitboard) -> Self {
        Self(squares.bits().into())
    }
}

impl SquareSet {
    #[inline]
    pub fn squares(&self) -> Bitboard {
        Bitboard::from_bits(self.0.load(Ordering::Relaxed))
    }

    fn set(&self, squares: Bitboard) {
        self.0.store(squares.bits(), Ordering::Relaxed);
    }

    fn shifted(&self, shift: fn(u64, u32) -> Option<u64>, places: u32) -> Bitboard {
        Bitboard::from_bits(shift(self.mask(), places).unwrap_or(0))
    }
}

/// An iterator of the numbers of some squares.
pub fn iterate<'py>(
    py: Python<'py>,
    squares: impl ExactSizeIterator<Item = Square>,
) -> PyResult<Bound<'py, PyIterator>> {
    PyList::new(py, squares.map(Square::index))?.try_iter()
}

/// The squares of a set from h8 down.
#[inline]
pub fn descending(squares: Bitboard) -> impl ExactSizeIterator<Item = Square> {
    let mut rest = squares;
    (0..squares.len()).map(move |_| {
        let last = rest.last().unwrap_or(Square::A1);
        rest -= last;
        last
    })
}

/// Eight lines of eight cells, with rank 8 first.
pub fn diagram(cell: impl Fn(Square) -> char) -> String {
    const FILES: usize = 8;
    let mut text = String::with_capacity(2 * Square::ALL.len());
    for &square in Square::ALL.rchunks(FILES).flatten() {
        text.push(cell(square));
        text.push(if usize::from(square.file()) == FILES - 1 { '\n' } else { ' ' });
    }
    text.pop();
    text
}

/// The class's `__new__`, which the module sets. Pickles of version 2 in protocols 0 and 1 call `object.__new__`,
/// and Python refuses that for a class with a constructor of PyO3's making. Its zeroed memory is the empty set.
#[pyfunction]
#[pyo3(signature = (cls, squares=Mask::EMPTY), text_signature = "(cls, squares=0)")]
pub fn construct<'py>(cls: &Bound<'py, PyType>, squares: Mask) -> PyResult<Bound<'py, SquareSet>> {
    let py = cls.py();
    let made =
        py.get_type::<PyAny>().call_method1(intern!(py, "__new__"), (cls,))?.cast_into::<SquareSet>()?;
    made.get().set(squares.0);
    Ok(made)
}

#[pymethods]
impl SquareSet {
    /// The set of one square.
    #[staticmethod]
    fn from_square(square: SquareNumber) -> Self {
        Bitboard::from(square.0).into()
    }

    /// The whole line through two squares, if they share one.
    #[staticmethod]
    fn ray(a: SquareNumber, b: SquareNumber) -> Self {
        Bitboard::line(a.0, b.0).into()
    }

    /// The squares between two, if they share a line.
    #[staticmethod]
    fn between(a: SquareNumber, b: SquareNumber) -> Self {
        Bitboard::between(a.0, b.0).into()
    }

    /// A bit for each square, with a1 the lowest.
    #[getter]
    fn mask(&self) -> u64 {
        self.squares().bits()
    }

    #[setter]
    fn set_mask(&self, mask: Mask) {
        self.set(mask.0);
    }

    /// Adds a square.
    fn add(&self, square: SquareNumber) {
        self.set(self.squares() | square.0);
    }

    /// Takes a square out, if it is there.
    fn discard(&self, square: SquareNumber) {
        self.set(self.squares() - square.0);
    }

    /// Takes a square out. Raises KeyError if it is not there.
    fn remove(&self, square: SquareNumber) -> PyResult<()> {
        if !self.squares().contains(square.0) {
            return Err(PyKeyError::new_err(square.0.index()));
        }
        self.discard(square);
        Ok(())
    }

    /// Takes the lowest square out, and returns it. Raises KeyError if there is none.
    fn pop(&self) -> PyResult<usize> {
        let first =
            self.squares().first().ok_or_else(|| PyKeyError::new_err("the set of squares is empty"))?;
        self.set(self.squares() - first);
        Ok(first.index())
    }

    /// Takes all squares out.
    fn clear(&self) {
        self.set(Bitboard::EMPTY);
    }

    /// Another set of the same squares.
    fn copy(&self) -> Self {
        self.squares().into()
    }

    /// Whether no square is in both.
    fn isdisjoint(&self, other: Mask) -> bool {
        !self.squares().intersects(other.0)
    }

    /// Whether the other has all its squares.
    fn issubset(&self, other: Mask) -> bool {
        (self.squares() - other.0).is_empty()
    }

    /// Whether it has all the other's squares.
    fn issuperset(&self, other: Mask) -> bool {
        (other.0 - self.squares()).is_empty()
    }

    /// The squares of either.
    fn union(&self, other: Mask) -> Self {
        (self.squares() | other.0).into()
    }

    /// The squares of both.
    fn intersection(&self, other: Mask) -> Self {
        (self.squares() & other.0).into()
    }

    /// Its squares that the other lacks.
    fn difference(&self, other: Mask) -> Self {
        (self.squares() - other.0).into()
    }

    /// The squares of just one of the two.
    fn symmetric_difference(&self, other: Mask) -> Self {
        (self.squares() ^ other.0).into()
    }

    /// Adds the squares of some others.
    #[pyo3(signature = (*others))]
    fn update(&self, others: Vec<Mask>) {
        others.into_iter().for_each(|other| self.__ior__(other));
    }

    /// Keeps only the squares that all the others have.
    #[pyo3(signature = (*others))]
    fn intersection_update(&self, others: Vec<Mask>) {
        others.into_iter().for_each(|other| self.__iand__(other));
    }

    /// Takes the other's squares out.
    fn difference_update(&self, other: Mask) {
        self.set(self.squares() - other.0);
    }

    /// Keeps the squares of just one of the two.
    fn symmetric_difference_update(&self, other: Mask) {
        self.set(self.squares() ^ other.0);
    }

    /// The mask of each of its subsets, from the empty one up.
    fn carry_rippler(&self) -> Subsets {
        Subsets { whole: self.mask(), next: Some(0) }
    }

    /// The set with its ranks flipped.
    fn mirror(&self) -> Self {
        self.squares().flip_ranks().into()
    }

    /// For each of the 64 squares, whether it is in the set.
    fn tolist(&self) -> [bool; 64] {
        Square::ALL.map(|square| self.squares().contains(square))
    }

    fn __contains__(&self, square: SquareNumber) -> bool {
        self.squares().contains(square.0)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        iterate(py, self.squares().iter())
    }

    fn __reversed__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        iterate(py, descending(self.squares()))
    }

    fn __len__(&self) -> usize {
        self.squares().len()
    }

    fn __bool__(&self) -> bool {
        !self.squares().is_empty()
    }

    fn __eq__(&self, other: Mask) -> bool {
        self.squares() == other.0
    }

    fn __or__(&self, other: Mask) -> Self {
        self.union(other)
    }

    fn __and__(&self, other: Mask) -> Self {
        self.intersection(other)
    }

    fn __sub__(&self, other: Mask) -> Self {
        self.difference(other)
    }

    fn __xor__(&self, other: Mask) -> Self {
        self.symmetric_difference(other)
    }

    fn __ror__(&self, other: Mask) -> Self {
        self.union(other)
    }

    fn __rand__(&self, other: Mask) -> Self {
        self.intersection(other)
    }

    fn __rxor__(&self, other: Mask) -> Self {
        self.symmetric_difference(other)
    }

    fn __ior__(&self, other: Mask) {
        self.set(self.squares() | other.0);
    }

    fn __iand__(&self, other: Mask) {
        self.set(self.squares() & other.0);
    }

    fn __isub__(&self, other: Mask) {
        self.difference_update(other);
    }

    fn __ixor__(&self, other: Mask) {
        self.symmetric_difference_update(other);
    }

    fn __lshift__(&self, places: u32) -> Self {
        self.shifted(u64::checked_shl, places).into()
    }

    fn __rshift__(&self, places: u32) -> Self {
        self.shifted(u64::checked_shr, places).into()
    }

    fn __ilshift__(&self, places: u32) {
        self.set(self.shifted(u64::checked_shl, places));
    }

    fn __irshift__(&self, places: u32) {
        self.set(self.shifted(u64::checked_shr, places));
    }

    fn __invert__(&self) -> Self {
        (!self.squares()).into()
    }

    fn __int__(&self) -> u64 {
        self.mask()
    }

    fn __index__(&self) -> u64 {
        self.mask()
    }

    fn __str__(&self) -> String {
        diagram(|square| if self.squares().contains(square) { '1' } else { '.' })
    }

    fn __repr__(&self) -> String {
        let [a, b, c, d] = [48, 32, 16, 0].map(|shift| (self.mask() >> shift) as u16);
        format!("SquareSet(0x{a:04X}_{b:04X}_{c:04X}_{d:04X})")
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("knightmoves._borrowed")?.call_method1("squares_svg", (self.mask(),))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (u64,)) {
        (this.get_type(), (this.get().mask(),))
    }

    /// For pickles of version 2.
    fn __setstate__(&self, state: &Bound<'_, PyDict>) -> PyResult<()> {
        self.set_mask(state.as_any().get_item("mask")?.extract()?);
        Ok(())
    }
}

/// The masks of the subsets of a set of squares.
#[pyclass(module = "knightmoves._native")]
#[derive(Debug)]
pub struct Subsets {
    whole: u64,
    next: Option<u64>,
}

#[pymethods]
impl Subsets {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<u64> {
        let subset = self.next?;
        // The borrow runs through the bits outside the set, as a carry would in counting.
        self.next = (subset != self.whole).then(|| subset.wrapping_sub(self.whole) & self.whole);
        Some(subset)
    }
}
