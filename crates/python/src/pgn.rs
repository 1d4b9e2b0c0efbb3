//! Games of PGN, for `knightmoves.pgn`.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use knightmoves_games::{Error, Game, Numbered, Reader, Scan, Source};
use knightmoves_position::MoveError;
use knightmoves_position::pgn::{ErrorKind, split};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::board::{BoardCore, state_mut};
use crate::chess_move::{Fields, error_of_kind, spelled};
use crate::game::{GameText, as_string};
use crate::positions::{Entry, PositionList};
use crate::reading::{Keywords, failure, warn};
use crate::{stream, value_error};

/// Steps of a scan between two looks for Ctrl-C, and those of them that may each wait for a whole chunk.
const STEPS_AT_A_TIME: usize = 1 << 16;
const IDLE_STEPS_AT_A_TIME: usize = 64;

/// A game as it was read, with what kept it from being read to its end.
#[pyclass(frozen, module = "knightmoves._native")]
#[derive(Debug)]
pub struct GameRecord {
    game: Game<'static>,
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
            Ok(Numbered { value, .. }) => {
                return Ok(Self { game: value, fault: None, has_start: true });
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
        Ok(Self { fault, has_start, game: bad.into_game() })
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

/// What a reader gives.
#[derive(Debug)]
enum Items {
    Games(Scan<Game<'static>>),
    Positions(Scan<Entry>),
    Closed,
}

/// The games, or the positions, of a file.
#[pyclass(module = "knightmoves._native")]
#[derive(Debug)]
pub struct GameReader {
    /// Never locked: a Python class must be `Sync`.
    items: Mutex<Items>,
    /// The process that has the scan's threads, if it may have any.
    process: Option<u32>,
    /// Raised once the positions before it are out.
    failure: Option<PyErr>,
}

impl GameReader {
    fn start(reader: Reader, source: Source, of_positions: bool, process: Option<u32>) -> PyResult<Self> {
        let reader = reader.only_pgn();
        let items = if of_positions {
            reader.map_positions(source, 0..=usize::MAX, Entry::in_game).map(Items::Positions)
        } else {
            reader.games(source).map(Items::Games)
        };
        Ok(Self { items: Mutex::new(items.map_err(failure)?), process, failure: None })
    }

    /// A forked child has none of its parent's threads, and would wait for them for ever.
    fn is_forked(&self) -> bool {
        self.process.is_some_and(|process| process != std::process::id())
    }

    fn items(&mut self) -> PyResult<&mut Items> {
        if self.is_forked() {
            return Err(PyRuntimeError::new_err("games must be read in the process that began to read them"));
        }
        Ok(self.items.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Reads on towards so many positions. It breaks at those, and at the end.
fn gather(
    scan: &mut Scan<Entry>,
    entries: &mut Vec<Entry>,
    wanted: usize,
    skips_errors: bool,
) -> PyResult<ControlFlow<()>> {
    let mut idle_steps = 0;
    for _ in 0..STEPS_AT_A_TIME {
        match (entries.len() < wanted).then(|| scan.step()).flatten() {
            None => return Ok(ControlFlow::Break(())),
            Some(Ok(Some(Numbered { number, value, .. }))) => entries.push(value.of_game(number as i64 - 1)),
            Some(Ok(None)) if idle_steps == IDLE_STEPS_AT_A_TIME => break,
            Some(Ok(None)) => idle_steps += 1,
            Some(Err(Error::Game(_))) if skips_errors => {}
            Some(Err(error)) => GameRecord::new(Err(error))?.error().map_or(Ok(()), Err)?,
        }
    }
    Ok(ControlFlow::Continue(()))
}

#[pymethods]
impl GameReader {
    /// See [`stream::source`]. A Python file is read on the caller's thread alone.
    #[new]
    fn new(
        read: Py<PyAny>,
        to_utf8: Option<Py<PyAny>>,
        keywords: Keywords,
        of_positions: bool,
    ) -> PyResult<Self> {
        Self::start(keywords.reader()?.with_threads(1), stream::source(read, to_utf8)?, of_positions, None)
    }

    /// For a plain file, which is read on every core.
    #[staticmethod]
    fn of_path(path: PathBuf, keywords: Keywords, of_positions: bool) -> PyResult<Self> {
        let source = keywords.sources(vec![path])?.next().expect("one for each path").map_err(failure)?;
        Self::start(keywords.reader()?, source, of_positions, Some(std::process::id()))
    }

    /// Ends any threads.
    fn close(&mut self) {
        let items = std::mem::replace(&mut self.items, Mutex::new(Items::Closed));
        if self.is_forked() {
            std::mem::forget(items);
        }
    }

    fn next_game(&mut self, py: Python<'_>) -> PyResult<Option<GameRecord>> {
        let Items::Games(scan) = self.items()? else { return Ok(None) };
        while let Some(step) = scan.step() {
            match step.transpose() {
                Some(read) => return GameRecord::new(read).map(Some),
                // A choice may keep nothing for long, so other threads and Ctrl-C get their turn.
                None => py.detach(|| Python::attach(|py| py.check_signals()))?,
            }
        }
        warn(py, scan.notes()).map(|()| None)
    }

    fn next_positions(
        &mut self,
        py: Python<'_>,
        count: usize,
        skips_errors: bool,
    ) -> PyResult<Option<PositionList>> {
        self.failure.take().map_or(Ok(()), Err)?;
        let Items::Positions(scan) = self.items()? else { return Ok(None) };
        let mut entries = Vec::new();
        let failure = loop {
            match py.detach(|| gather(scan, &mut entries, count, skips_errors)) {
                Ok(ControlFlow::Continue(())) => py.check_signals()?,
                ended => break ended.err(),
            }
        };
        if entries.is_empty() {
            return failure.map_or_else(|| warn(py, scan.notes()), Err).map(|()| None);
        }
        self.failure = failure;
        Ok(Some(PositionList(entries)))
    }
}
