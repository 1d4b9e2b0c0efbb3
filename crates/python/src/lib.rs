//! The native half of the Python package. The public functions are in `python/knightmoves`.

mod arrays;
mod arrow;
mod board;
mod book;
mod chess_move;
mod game;
mod geometry;
mod interrupt;
mod lists;
mod number;
mod pgn;
mod pictures;
mod positions;
mod reading;
mod router;
mod scan;
mod shuffle;
mod square;
mod square_set;
mod stream;
mod values;

use std::fmt::Display;

use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    knightmoves,
    SearchLimitError,
    PyRuntimeError,
    "A limit on time or states ended a search with no answer."
);

/// The error for a value that could not be read, which it quotes as Python would.
fn bad_value(what: &str, value: &Bound<'_, PyAny>, cause: impl Display) -> PyErr {
    const MOST_QUOTED: usize = 120;
    let quoted: String =
        value.repr().map(|quoted| quoted.to_string().chars().take(MOST_QUOTED).collect()).unwrap_or_default();
    PyValueError::new_err(format!("{what} {quoted}: {cause}"))
}

fn search_error(error: knightmoves_search::Error, notation: knightmoves_search::Notation) -> PyErr {
    let message = error.display(notation).to_string();
    match error {
        knightmoves_search::Error::OutOfMemory => PyMemoryError::new_err(message),
        knightmoves_search::Error::StateLimit(_) => SearchLimitError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

fn out_of_memory() -> PyErr {
    PyMemoryError::new_err(knightmoves_search::Error::OutOfMemory.to_string())
}

fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::SearchLimitError;
    #[pymodule_export]
    use super::arrow::arrow_squares;
    #[pymodule_export]
    use super::board::{BaseBoardCore, BoardCore, Counter, LegalMoves, Parts};
    #[pymodule_export]
    use super::book::Book;
    #[pymodule_export]
    use super::chess_move::{AmbiguousMoveError, IllegalMoveError, InvalidMoveError, Move};
    #[pymodule_export]
    use super::game::{GameText, LineIterator, Node, export_movetext, next_game_text, read_time};
    #[pymodule_export]
    use super::geometry::{
        between, chess960_board_fen, flip_diagonal, flip_horizontal, flip_vertical, parse_square,
        piece_attacks, polyglot_numbers, ray, scan_forward, scan_reversed, square_distances, square_file,
        square_rank,
    };
    #[pymodule_export]
    use super::pgn::{GameReader, GameRecord, first_game};
    #[pymodule_export]
    use super::pictures::{map_svg, route_svg, shuffle_svg, tour_svg};
    #[pymodule_export]
    use super::positions::PositionList;
    #[pymodule_export]
    use super::router::{Router, Routes};
    #[pymodule_export]
    use super::scan::RowScan;
    #[pymodule_export]
    use super::shuffle::shuffle;
    #[pymodule_export]
    use super::square_set::{SquareSet, Subsets};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let construct = wrap_pyfunction!(super::square_set::construct, module)?;
        module.py().get_type::<SquareSet>().setattr("__new__", construct)
    }
}
