//! FEN as Python's boards read it, with `~` after a piece that was a pawn.

use knightmoves_position::{
    Bitboard, BoardState, ParsePositionError, Placement, Position, Setup, Square, Variant,
};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::bad_value;

const PROMOTED: char = '~';

/// The first argument of `Board`.
#[derive(Debug)]
pub enum Start<'py> {
    Usual,
    Empty,
    Fen(Bound<'py, PyString>),
}

impl<'py> Start<'py> {
    /// As python-chess starts a board, so that a subclass's own methods are called.
    pub fn set_by_methods(self, board: &Bound<'py, PyAny>) -> PyResult<()> {
        match self {
            Self::Empty => board.call_method0("clear"),
            Self::Fen(fen) if fen.as_any().ne(board.getattr("starting_fen")?)? => {
                board.call_method1("set_fen", (fen,))
            }
            _ => board.call_method0("reset"),
        }
        .map(drop)
    }
}

impl<'py> FromPyObject<'_, 'py> for Start<'py> {
    type Error = PyErr;

    #[inline]
    fn extract(fen: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(if fen.is_none() { Self::Empty } else { Self::Fen(fen.cast::<PyString>()?.to_owned()) })
    }
}

/// The cause, with the argument that mends it.
pub fn explain_fen(error: ParsePositionError) -> String {
    format!("{error}{}", if error.needs_chess960() { "; for Chess960, pass chess960=True" } else { "" })
}

/// Reads a valid position.
pub fn read_valid(text: &Bound<'_, PyString>, variant: Variant) -> PyResult<(BoardState, Bitboard)> {
    let (position, promoted) =
        read("fen", text, |fen| Position::from_fen(fen, variant).map_err(explain_fen))?;
    Ok((position.into(), promoted))
}

/// Reads any FEN that is well formed. File letters among its rights make the variant Chess960.
pub fn read_any(text: &Bound<'_, PyString>, variant: Variant) -> PyResult<(Setup, Bitboard)> {
    read("fen", text, |fen| Setup::from_fen(fen, variant))
}

pub fn read_placement(text: &Bound<'_, PyString>) -> PyResult<(Placement, Bitboard)> {
    read("board fen", text, |field| field.trim().parse::<Placement>())
}

#[inline]
fn read<T, E: std::fmt::Display>(
    what: &str,
    text: &Bound<'_, PyString>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> PyResult<(T, Bitboard)> {
    let fen = text.to_str()?;
    let read =
        parse(fen).map(|plain| (plain, Bitboard::EMPTY)).or_else(|error| match promoted_squares(fen) {
            Some(promoted) if !promoted.is_empty() => Ok((parse(&fen.replace(PROMOTED, ""))?, promoted)),
            _ => Err(error),
        });
    read.map_err(|error| bad_value(what, text, error))
}

/// `None` if a mark follows no piece.
fn promoted_squares(fen: &str) -> Option<Bitboard> {
    let mut promoted = Bitboard::EMPTY;
    let (field, rest) = fen.trim_start().split_once(char::is_whitespace).unwrap_or((fen, ""));
    for (row, rank) in field.split('/').zip((0..8).rev()) {
        let mut file = 0u8;
        let mut last_piece = None;
        for symbol in row.chars() {
            if symbol == PROMOTED {
                promoted |= last_piece.take()?;
                continue;
            }
            last_piece = Square::new(file, rank).filter(|_| symbol.is_ascii_alphabetic());
            file = file.checked_add(symbol.to_digit(10).unwrap_or(1) as u8)?;
        }
    }
    (!rest.contains(PROMOTED)).then_some(promoted)
}
