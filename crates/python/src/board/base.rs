//! The native part of `BaseBoard`: what stands where.

use knightmoves_position::{Bitboard, Color, Piece, Placement, Role, Square};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};

use super::fen;
use super::state::State;
use crate::square_set::{SquareSet, descending, diagram};
use crate::values::{Mask, PieceType, Side, SquareNumber, role_number};

/// The base of `BaseBoard`.
#[pyclass(subclass, module = "knightmoves._native")]
#[derive(Debug)]
pub struct BaseBoardCore(pub State);

/// The one `Piece` of each kind. They are Python's, whose attributes are read three times as fast as ours.
#[inline]
fn shared_piece(py: Python<'_>, piece: Piece) -> PyResult<Bound<'_, PyAny>> {
    static PIECES: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
    let all =
        PIECES.get_or_try_init(py, || py.import("knightmoves._pieces")?.getattr("_PIECES")?.extract())?;
    Ok(all[piece.color as usize * Role::ALL.len() + piece.role as usize].bind(py).clone())
}

impl BaseBoardCore {
    pub fn of_class(class: &Bound<'_, PyType>) -> PyResult<Self> {
        Ok(Self(State::new(class.getattr(intern!(class.py(), "_is_strict"))?.is_truthy()?)))
    }

    #[inline]
    fn placement(&self) -> &Placement {
        &self.0.setup().placement
    }

    #[inline]
    fn attacked_squares(&self, square: SquareNumber) -> Bitboard {
        self.placement().attacks_from(square.0)
    }

    #[inline]
    fn attacking_pieces(
        &self,
        Side(color): Side,
        SquareNumber(square): SquareNumber,
        occupied: Option<Mask>,
    ) -> Bitboard {
        let placement = self.placement();
        let Some(Mask(occupied)) = occupied else { return placement.attackers(color, square) };
        // A piece attacks the squares from which one of its kind and of the other color attacks it.
        let of_role = |role| {
            square.attacks(Piece::new(!color, role), occupied) & placement.by_piece(Piece::new(color, role))
        };
        Role::ALL.into_iter().fold(Bitboard::EMPTY, |all, role| all | of_role(role))
    }

    fn only_king(&self, color: Color) -> Option<Square> {
        let kings = self.placement().by_piece(Piece::new(color, Role::King));
        kings.first().filter(|_| kings.len() == 1)
    }

    fn pin_line(&self, color: Side, square: SquareNumber) -> Bitboard {
        self.only_king(color.0)
            .and_then(|_| self.placement().pin(color.0, square.0))
            .unwrap_or(Bitboard::FULL)
    }

    /// Whatever moves pieces by hand clears the stack.
    fn set_placement(&mut self, py: Python<'_>, placement: Placement, promoted: Bitboard) -> PyResult<()> {
        self.0.edit(|setup| setup.placement = placement);
        self.0.promoted = promoted & placement.occupied();
        self.0.clear_stack(py)
    }
}

#[pymethods]
impl BaseBoardCore {
    /// The arguments are for `__init__`, which a subclass may have changed.
    #[new]
    #[classmethod]
    #[pyo3(signature = (*_args, **_keywords), text_signature = "(*args, **keywords)")]
    fn new(
        class: &Bound<'_, PyType>,
        _args: &Bound<'_, PyTuple>,
        _keywords: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        Self::of_class(class)
    }

    #[classattr]
    fn _is_strict() -> bool {
        false
    }

    /// Becomes a copy of another board, with at most so many of its last moves.
    fn _copy_from(&mut self, other: PyRef<'_, Self>, plies: usize) {
        self.0 = other.0.with_last_moves(plies);
    }

    fn _set_square(
        &mut self,
        py: Python<'_>,
        square: SquareNumber,
        piece: Option<(PieceType, Side)>,
        promoted: bool,
    ) -> PyResult<()> {
        let mut placement = *self.placement();
        match piece {
            Some((role, color)) => placement.put(square.0, Piece::new(color.0, role.0)),
            None => placement.clear(square.0),
        }
        let others = self.0.promoted - square.0;
        self.set_placement(py, placement, if promoted { others | square.0 } else { others })
    }

    /// Sets the pieces from the first field of a FEN.
    fn set_board_fen(&mut self, fen: &Bound<'_, PyString>) -> PyResult<()> {
        let (placement, promoted) = fen::read_placement(fen)?;
        self.set_placement(fen.py(), placement, promoted)
    }

    /// Sets the pieces from the masks of White's pawns to king, and then Black's.
    fn _set_masks(&mut self, py: Python<'_>, masks: Vec<Mask>, promoted: Mask) -> PyResult<()> {
        let pieces = Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| Piece::new(color, role)));
        let mut placement = Placement::EMPTY;
        for (piece, Mask(squares)) in pieces.zip(masks) {
            squares.iter().for_each(|square| placement.put(square, piece));
        }
        self.set_placement(py, placement, promoted.0)
    }

    /// Turns the board over and swaps the colors.
    fn apply_mirror(&mut self, py: Python<'_>) -> PyResult<()> {
        self.0.edit(|setup| *setup = setup.mirrored());
        self.0.promoted = self.0.promoted.flip_ranks();
        self.0.clear_stack(py)
    }

    fn _has_pieces_of(&self, other: PyRef<'_, Self>) -> bool {
        self.placement() == other.placement()
    }

    fn _board_fen(&self) -> String {
        self.placement().to_string()
    }

    /// The mask of the pawns of both sides.
    #[getter]
    fn pawns(&self) -> u64 {
        self.placement().by_role(Role::Pawn).bits()
    }

    /// The mask of the knights of both sides.
    #[getter]
    fn knights(&self) -> u64 {
        self.placement().by_role(Role::Knight).bits()
    }

    /// The mask of the bishops of both sides.
    #[getter]
    fn bishops(&self) -> u64 {
        self.placement().by_role(Role::Bishop).bits()
    }

    /// The mask of the rooks of both sides.
    #[getter]
    fn rooks(&self) -> u64 {
        self.placement().by_role(Role::Rook).bits()
    }

    /// The mask of the queens of both sides.
    #[getter]
    fn queens(&self) -> u64 {
        self.placement().by_role(Role::Queen).bits()
    }

    /// The mask of the kings of both sides.
    #[getter]
    fn kings(&self) -> u64 {
        self.placement().by_role(Role::King).bits()
    }

    /// The mask of all pieces.
    #[getter]
    fn occupied(&self) -> u64 {
        self.placement().occupied().bits()
    }

    /// The masks of Black's pieces and of White's, so that a color is an index.
    #[getter]
    fn occupied_co(&self) -> (u64, u64) {
        (self.placement().by_color(Color::Black).bits(), self.placement().by_color(Color::White).bits())
    }

    /// The mask of the pieces that were pawns.
    #[getter]
    fn promoted(&self) -> u64 {
        self.0.promoted.bits()
    }

    #[setter]
    fn set_promoted(&mut self, mask: Mask) {
        self.0.promoted = mask.0;
    }

    /// The number of pieces.
    fn piece_count(&self) -> usize {
        self.placement().occupied().len()
    }

    /// The piece on a square, or None.
    fn piece_at<'py>(&self, py: Python<'py>, square: SquareNumber) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.placement().piece_at(square.0).map(|piece| shared_piece(py, piece)).transpose()
    }

    /// The type of the piece on a square, or None.
    fn piece_type_at(&self, square: SquareNumber) -> Option<u8> {
        self.placement().piece_at(square.0).map(|piece| role_number(piece.role))
    }

    /// The color of the piece on a square, or None.
    fn color_at(&self, square: SquareNumber) -> Option<bool> {
        let placement = self.placement();
        placement.occupied().contains(square.0).then(|| placement.by_color(Color::White).contains(square.0))
    }

    /// Each piece by its square, from h8 down.
    #[pyo3(signature = (*, mask=Mask::FULL))]
    fn piece_map<'py>(&self, py: Python<'py>, mask: Mask) -> PyResult<Bound<'py, PyDict>> {
        let pieces = PyDict::new(py);
        for square in descending(self.placement().occupied() & mask.0) {
            pieces.set_item(square.index(), self.piece_at(py, SquareNumber(square))?)?;
        }
        Ok(pieces)
    }

    /// The mask of one side's pieces of one type.
    fn pieces_mask(&self, piece_type: PieceType, color: Side) -> u64 {
        self.placement().by_piece(Piece::new(color.0, piece_type.0)).bits()
    }

    /// The squares of one side's pieces of one type.
    fn pieces(&self, piece_type: PieceType, color: Side) -> SquareSet {
        self.placement().by_piece(Piece::new(color.0, piece_type.0)).into()
    }

    /// The square of one side's king; None unless it has just one.
    fn king(&self, color: Side) -> Option<usize> {
        self.only_king(color.0).map(Square::index)
    }

    /// The mask of `attacks`.
    fn attacks_mask(&self, square: SquareNumber) -> u64 {
        self.attacked_squares(square).bits()
    }

    /// The squares that the piece on a square attacks.
    fn attacks(&self, square: SquareNumber) -> SquareSet {
        self.attacked_squares(square).into()
    }

    /// The mask of `attackers`.
    #[pyo3(signature = (color, square, occupied=None))]
    fn attackers_mask(&self, color: Side, square: SquareNumber, occupied: Option<Mask>) -> u64 {
        self.attacking_pieces(color, square, occupied).bits()
    }

    /// One side's pieces that attack a square, pinned or not. If it is given, only `occupied` stops sliders.
    #[pyo3(signature = (color, square, occupied=None))]
    fn attackers(&self, color: Side, square: SquareNumber, occupied: Option<Mask>) -> SquareSet {
        self.attacking_pieces(color, square, occupied).into()
    }

    /// Whether a square has `attackers`.
    #[pyo3(signature = (color, square, occupied=None))]
    fn is_attacked_by(&self, color: Side, square: SquareNumber, occupied: Option<Mask>) -> bool {
        !self.attacking_pieces(color, square, occupied).is_empty()
    }

    /// The mask of `pin`.
    fn pin_mask(&self, color: Side, square: SquareNumber) -> u64 {
        self.pin_line(color, square).bits()
    }

    /// The line that a square is pinned to one side's king along, or all squares if there is none.
    fn pin(&self, color: Side, square: SquareNumber) -> SquareSet {
        self.pin_line(color, square).into()
    }

    /// Whether a square is pinned to one side's king.
    fn is_pinned(&self, color: Side, square: SquareNumber) -> bool {
        self.pin_line(color, square) != Bitboard::FULL
    }

    fn __str__(&self) -> String {
        diagram(|square| self.placement().piece_at(square).map_or('.', Piece::letter))
    }
}
