//! A game of chess under python-chess's names.

use std::sync::Arc;

use knightmoves_draw::Picture;
use knightmoves_position::{
    Color, Faults, Game, MoveError, ParsePositionError, Perft, PerftError, Position, Setup, Threads, Variant,
};
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyString};

use crate::chess_move::{Move, move_error};
use crate::number::Whole;
use crate::{bad_value, interrupt, value_error};

/// A valid position of chess or Chess960, with the moves that were played on it.
///
/// >>> board = Board()
/// >>> board.push_san("e4")
/// Move.from_uci('e2e4')
/// >>> board.legal_moves.count(), board.perft(3)
/// (20, 13160)
#[pyclass(eq, module = "knightmoves")]
#[derive(Clone, Debug)]
pub struct Board(Game);

/// As in python-chess, neither the moves that led to a position count, nor how its FEN was spelled.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let facts = |board: &Self| {
            let mut setup = Setup::from(*board.0.position());
            setup.variant = Variant::Standard;
            (setup, board.chess960())
        };
        facts(self) == facts(other)
    }
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const FIFTY_MOVES_IN_PLIES: u32 = 100;
const MOST_THREADS: i128 = 1024;
const MIB: u64 = 1 << 20;
/// A shallower perft ends before threads could start.
const LEAST_PARALLEL_DEPTH: u32 = 4;

/// A FEN, the `chess960` flag, and moves in UCI.
type Replay = (String, bool, Vec<String>);
type Found = Result<knightmoves_position::Move, MoveError>;

impl Board {
    fn explain(&self, error: MoveError, text: &str) -> PyErr {
        move_error(error, text, format_args!(" in {}", self.0.position()))
    }

    fn find(&self, object: &Bound<'_, PyAny>) -> PyResult<knightmoves_position::Move> {
        let uci = Move::read(object)?;
        self.0.position().find_move(uci).map_err(|error| self.explain(error, &uci.to_string()))
    }

    fn parsed(&self, py: Python<'_>, found: Found, text: &str) -> PyResult<Py<Move>> {
        Move::shared(py, self.0.position().uci(found.map_err(|error| self.explain(error, text))?))
    }

    fn pushed(&mut self, py: Python<'_>, parsed: Py<Move>) -> PyResult<Py<Move>> {
        self.push(parsed.bind(py)).map(|()| parsed)
    }

    fn picture(&self) -> Picture<'static> {
        Picture::position(&Default::default(), self.0.position().placement())
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (fen=START, *, chess960=false))]
    fn new(py: Python<'_>, fen: &str, chess960: bool) -> PyResult<Self> {
        let variant = if chess960 { Variant::Chess960 } else { Variant::Standard };
        let position = Position::from_fen(fen, variant).map_err(|error| {
            let needs_flag = error == ParsePositionError::Illegal(Faults::CHESS960_CASTLING);
            let hint = if needs_flag { "; for Chess960, pass chess960=True" } else { "" };
            bad_value("fen", &PyString::new(py, fen), format_args!("{error}{hint}"))
        });
        Ok(Self(position?.into()))
    }

    /// The legal moves of the position as it is now. They stay the same while the board changes.
    #[getter]
    fn legal_moves(&self) -> LegalMoves {
        LegalMoves(*self.0.position())
    }

    /// True if White is to move.
    #[getter]
    fn turn(&self) -> bool {
        self.0.position().turn() == Color::White
    }

    /// Whether castling follows Chess960.
    #[getter]
    fn chess960(&self) -> bool {
        self.0.position().variant().is_chess960()
    }

    /// A list of the moves that were played.
    #[getter]
    fn move_stack(&self, py: Python<'_>) -> PyResult<Vec<Py<Move>>> {
        self.0.history().map(|(before, played)| Move::shared(py, before.uci(played))).collect()
    }

    /// Plays a move. Raises IllegalMoveError unless it is legal.
    fn push(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        self.0.push(self.find(r#move)?).map_err(value_error)
    }

    /// Takes back the last move and returns it. Raises IndexError if there is none.
    fn pop(&mut self, py: Python<'_>) -> PyResult<Py<Move>> {
        let last = self.0.pop().ok_or_else(|| PyIndexError::new_err("there is no move to take back"))?;
        Move::shared(py, self.0.position().uci(last))
    }

    /// The legal move that SAN such as "Nf3" means.
    fn parse_san(&self, py: Python<'_>, san: &str) -> PyResult<Py<Move>> {
        self.parsed(py, self.0.position().parse_san(san), san)
    }

    /// The legal move that UCI such as "g1f3" means.
    fn parse_uci(&self, py: Python<'_>, uci: &str) -> PyResult<Py<Move>> {
        self.parsed(py, self.0.position().parse_uci(uci), uci)
    }

    /// Plays a move given in SAN, and returns it.
    fn push_san(&mut self, py: Python<'_>, san: &str) -> PyResult<Py<Move>> {
        self.pushed(py, self.parse_san(py, san)?)
    }

    /// Plays a move given in UCI, and returns it.
    fn push_uci(&mut self, py: Python<'_>, uci: &str) -> PyResult<Py<Move>> {
        self.pushed(py, self.parse_uci(py, uci)?)
    }

    /// A legal move in SAN.
    fn san(&self, r#move: &Bound<'_, PyAny>) -> PyResult<String> {
        Ok(self.0.position().san(self.find(r#move)?).map_err(value_error)?.to_string())
    }

    /// The position as FEN.
    fn fen(&self) -> String {
        self.0.position().to_string()
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.0.position().is_check()
    }

    /// Whether the side to move is in check and has no move.
    fn is_checkmate(&self) -> bool {
        self.0.position().is_checkmate()
    }

    /// Whether the side to move is not in check and has no move.
    fn is_stalemate(&self) -> bool {
        self.0.position().is_stalemate()
    }

    /// Whether there are bare kings, a lone knight, or only bishops, all on one colour.
    fn is_insufficient_material(&self) -> bool {
        self.0.position().is_insufficient_material()
    }

    /// Whether the position has stood at least so many times.
    #[pyo3(signature = (count=Whole(3)), text_signature = "($self, count=3)")]
    fn is_repetition(&self, count: Whole) -> bool {
        self.0.repetitions() as i128 >= count.0
    }

    /// Whether each side has made fifty moves with no capture and no pawn move, and can still move.
    fn is_fifty_moves(&self) -> bool {
        self.0.position().halfmove_clock() >= FIFTY_MOVES_IN_PLIES
            && self.0.position().count_legal_moves() > 0
    }

    /// The number of sequences of `depth` legal moves, on `threads` threads (default: every core), with
    /// a transposition table of `hash_mb` MiB.
    #[pyo3(signature = (depth, *, threads=None, hash_mb=Whole(0)), text_signature = "($self, depth, *, threads=None, hash_mb=0)")]
    fn perft(this: &Bound<'_, Self>, depth: Whole, threads: Option<Whole>, hash_mb: Whole) -> PyResult<u128> {
        // Not borrowed for the whole count, during which other threads may move on the board.
        let position = *this.borrow().0.position();
        let threads = threads.map(|threads| threads.0);
        let explain = |error: PerftError| {
            if error == PerftError::OutOfMemory {
                PyMemoryError::new_err(error.to_string())
            } else {
                value_error(error)
            }
        };
        if threads.is_some_and(|threads| !(1..=MOST_THREADS).contains(&threads)) {
            return Err(value_error(format_args!("threads: expected a number from 1 to {MOST_THREADS}")));
        }
        let depth = depth.count("depth")?.try_into().unwrap_or(u32::MAX);
        let bytes = hash_mb.count("hash_mb")?.saturating_mul(MIB).try_into().unwrap_or(usize::MAX);
        let perft = Perft::default().with_hash_table(bytes).map_err(explain)?;
        if depth < LEAST_PARALLEL_DEPTH {
            return perft.count(&position, depth).map_err(explain);
        }
        let perft = Arc::new(perft.with_threads(Threads::Pool));
        let counting = Arc::clone(&perft);
        let threads = threads.map_or(interrupt::EVERY_CORE, |threads| threads as usize);
        let counted = interrupt::run(this.py(), threads, move |_| counting.count(&position, depth));
        counted.inspect_err(|_| perft.cancel())?.map_err(explain)
    }

    /// A copy, with the moves that were played.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    /// Pickles as the first position and the moves in UCI.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Replay)> {
        let first = self.0.history().next().map_or(*self.0.position(), |(first, _)| first);
        // Shredder-FEN marks itself as Chess960, for as long as it has a castling right.
        let is_marked = first.variant() == Variant::Chess960Shredder && !first.castling_rights().is_empty();
        let moves = self.0.history().map(|(before, played)| before.uci(played).to_string()).collect();
        let replay = (first.to_string(), self.chess960() && !is_marked, moves);
        Ok((py.import("knightmoves")?.getattr("_replay")?, replay))
    }

    fn __repr__(&self) -> String {
        format!("Board('{}'{})", self.fen(), if self.chess960() { ", chess960=True" } else { "" })
    }

    fn _repr_svg_(&self) -> Option<String> {
        let last = self.0.history().next_back().map(|(_, last)| [last.from().into(), last.to().into()]);
        self.picture()
            .marking(last.as_ref().map_or(&[], |ends| ends))
            .svg(&format!("{} to move", self.0.position().turn()))
            .ok()
    }
}

/// The legal moves of one position: iterate over them, count them, or test `move in` them.
#[pyclass(frozen, module = "knightmoves")]
#[derive(Debug)]
pub struct LegalMoves(Position);

#[pymethods]
impl LegalMoves {
    /// The number of moves.
    fn count(&self) -> usize {
        self.0.count_legal_moves()
    }

    fn __len__(&self) -> usize {
        self.count()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let moves = self
            .0
            .legal_moves()
            .iter()
            .map(|&legal| Move::shared(py, self.0.uci(legal)))
            .collect::<PyResult<Vec<_>>>()?;
        PyList::new(py, moves)?.try_iter()
    }

    fn __contains__(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        match Move::read(r#move) {
            Err(error) if error.is_instance_of::<PyTypeError>(r#move.py()) => Err(error),
            read => Ok(read.is_ok_and(|uci| self.0.find_move(uci).is_ok())),
        }
    }

    fn __repr__(&self) -> String {
        let names: Vec<_> = self
            .0
            .legal_moves()
            .iter()
            .flat_map(|&legal| self.0.san(legal))
            .map(|san| san.to_string())
            .collect();
        format!("<LegalMoves ({})>", names.join(", "))
    }
}
