//! Games of PGN, for `knightmoves.pgn`.

use std::collections::VecDeque;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use knightmoves_games::{Error, Game, Numbered, Reader, Scan, Source};
use knightmoves_position::pgn::{ErrorKind, split};
use knightmoves_position::{MoveError, Variant};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::board::{BoardCore, state_mut};
use crate::chess_move::{Fields, error_of_kind, spelled};
use crate::game::{GameText, as_string};
use crate::positions::{Entry, PositionList};
use crate::{stream, value_error};

/// Games that are read between two looks for Ctrl-C.
const GAMES_AT_A_TIME: usize = 4096;

/// A game as it was read, with what kept it from being read to its end.
#[pyclass(frozen, module = "knightmoves._native")]
#[derive(Debug)]
pub struct GameRecord {
    game: Game<'static>,
    /// Which game of its file it is, from 1.
    number: u64,
    /// The message, and for a bad move its kind.
    fault: Option<(String, Option<MoveError>)>,
    /// False if the tags that give the start could not be followed.
    #[pyo3(get)]
    has_start: bool,
}

impl GameRecord {
    /// Only a failure to read is raised.
    fn new(read: Result<Numbered<Game<'static>>, Error>) -> PyResult<Self> {
        let bad = match read {
            Ok(Numbered { number, value, .. }) => {
                return Ok(Self { game: value, number, fault: None, has_start: true });
            }
            Err(Error::Game(bad)) => bad,
            Err(error) => return Err(failure(error)),
        };
        let (move_error, has_start) = match bad.kind() {
            Some(ErrorKind::Move { error, .. }) => (Some(*error), true),
            Some(ErrorKind::Fen(_) | ErrorKind::Variant(_) | ErrorKind::Tag | ErrorKind::TooLong) => {
                (None, false)
            }
            _ => (None, true),
        };
        let fault = Some((bad.to_string(), move_error));
        Ok(Self { number: bad.number(), fault, has_start, game: bad.into_game() })
    }
}

/// An OSError, or the exception that a Python file raised.
fn failure(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::Source(knightmoves_records::Error::Io { source, .. }) => source.into(),
        other => value_error(other),
    }
}

#[pymethods]
impl GameRecord {
    fn error(&self) -> Option<PyErr> {
        let (message, move_error) = self.fault.clone()?;
        Some(move_error.map_or_else(|| value_error(&message), |kind| error_of_kind(kind, message.clone())))
    }

    fn result<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyString>>> {
        self.game.result().map(|result| as_string(py, &result)).transpose()
    }

    fn moves(&self) -> Vec<Fields> {
        spelled(self.game.start(), self.game.moves())
    }

    fn text(&self) -> GameText {
        GameText::framed(self.game.text().to_vec(), false)
    }

    /// Sets a board to the game's start.
    fn set_up(&self, mut board: PyRefMut<'_, BoardCore>) -> PyResult<()> {
        if !self.has_start {
            return self.error().map_or(Ok(()), Err);
        }
        let py = board.py();
        state_mut(&mut board).set(py, (*self.game.start()).into(), Default::default())
    }
}

/// The first game of a text if there is one, and the length of all up to its end. None if more must be read.
#[pyfunction]
pub fn first_game(text: &[u8], is_last: bool) -> PyResult<Option<(Option<GameRecord>, usize)>> {
    let is_cut = text.len() > split::LONGEST_SEARCH;
    let Some(len) = split::first_game(text, is_last).or(is_cut.then_some(text.len())) else {
        return Ok(None);
    };
    let source = Source::from_reader(stream::NAME, Cursor::new(text[..len].to_vec()));
    let mut games = Reader::new().only_pgn().with_threads(1).games(source).map_err(failure)?;
    Ok(Some((games.next().map(GameRecord::new).transpose()?, len)))
}

/// The games, or the positions, of a file.
#[pyclass(module = "knightmoves._native")]
#[derive(Debug)]
pub struct GameReader {
    /// Never locked: a Python class must be `Sync`. `None` once it is closed.
    scan: Mutex<Option<Scan<Game<'static>>>>,
    /// The process that has the scan's threads, if it may have any.
    process: Option<u32>,
    /// The positions that the last batch had no room for.
    waiting: VecDeque<Entry>,
    /// Raised once the positions before it are out.
    failure: Option<PyErr>,
}

impl GameReader {
    fn start(reader: Reader, source: Source, chess960: bool, process: Option<u32>) -> PyResult<Self> {
        let scan =
            reader.only_pgn().with_variant(Variant::chess960_if(chess960)).games(source).map_err(failure)?;
        Ok(Self { scan: Mutex::new(Some(scan)), process, waiting: VecDeque::new(), failure: None })
    }

    fn scan(&mut self) -> &mut Option<Scan<Game<'static>>> {
        self.scan.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// A forked child has none of its parent's threads, and would wait for them for ever.
    fn is_forked(&self) -> bool {
        self.process.is_some_and(|process| process != std::process::id())
    }

    /// Reads on towards so many waiting positions, and tells whether it should be called again.
    fn gather(&mut self, wanted: usize, skips_errors: bool) -> PyResult<bool> {
        for _ in 0..GAMES_AT_A_TIME {
            if self.waiting.len() >= wanted {
                return Ok(false);
            }
            let Some(record) = self.next_game()? else { return Ok(false) };
            match record.error() {
                None => self.waiting.extend(Entry::all_of(&record.game, record.number as i64 - 1)),
                Some(error) if !skips_errors => return Err(error),
                Some(_) => {}
            }
        }
        Ok(true)
    }
}

#[pymethods]
impl GameReader {
    /// See [`stream::source`]. A Python file is read on the caller's thread alone.
    #[new]
    fn new(read: Py<PyAny>, to_utf8: Option<Py<PyAny>>, chess960: bool) -> PyResult<Self> {
        Self::start(Reader::new().with_threads(1), stream::source(read, to_utf8)?, chess960, None)
    }

    /// For a plain file, which is read on every core.
    #[staticmethod]
    fn of_path(path: PathBuf, chess960: bool) -> PyResult<Self> {
        Self::start(Reader::new(), Source::open(path).map_err(failure)?, chess960, Some(std::process::id()))
    }

    /// Ends any threads.
    fn close(&mut self) {
        let scan = self.scan().take();
        if self.is_forked() {
            std::mem::forget(scan);
        }
    }

    fn next_game(&mut self) -> PyResult<Option<GameRecord>> {
        if self.is_forked() {
            return Err(PyRuntimeError::new_err("games must be read in the process that began to read them"));
        }
        self.scan().as_mut().and_then(Iterator::next).map(GameRecord::new).transpose()
    }

    fn next_positions(
        &mut self,
        py: Python<'_>,
        count: usize,
        skips_errors: bool,
    ) -> PyResult<Option<PositionList>> {
        while self.failure.is_none() {
            match py.detach(|| self.gather(count, skips_errors)) {
                Ok(true) => py.check_signals()?,
                Ok(false) => break,
                Err(failure) => self.failure = Some(failure),
            }
        }
        match self.waiting.len().min(count) {
            0 => self.failure.take().map_or(Ok(None), Err),
            len => Ok(Some(PositionList(self.waiting.drain(..len).collect()))),
        }
    }
}
