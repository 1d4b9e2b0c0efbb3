//! Games of PGN, for `knightmoves.pgn`.

use std::collections::VecDeque;
use std::io;

use encoding_rs::Encoding;
use knightmoves_position::pgn::{self, ErrorKind, Reader, parts};
use knightmoves_position::{Game, MoveError};
use pyo3::prelude::*;

use crate::board::{BoardCore, variant};
use crate::chess_move::{Shared, error_of_kind};
use crate::positions::{Entry, PositionList};
use crate::stream::{self, Stream};
use crate::value_error;

/// A game as it was read, with what kept it from being read to its end.
#[pyclass(frozen, module = "knightmoves._native")]
#[derive(Debug)]
pub struct GameRecord {
    game: Option<pgn::Game>,
    /// The message, and for a bad move its kind.
    fault: Option<(String, Option<MoveError>)>,
    /// False if the tags that give the start could not be followed.
    has_start: bool,
}

impl GameRecord {
    /// Only a failure to read is raised.
    fn new(read: Result<pgn::Game, pgn::Error>) -> io::Result<Self> {
        let error = match read {
            Ok(game) => return Ok(Self { game: Some(game), fault: None, has_start: true }),
            Err(error) => error,
        };
        let message = error.to_string();
        let (kind, game) = error.into_parts();
        let (move_error, has_start) = match kind {
            ErrorKind::Io(error) => return Err(error),
            ErrorKind::Move { error, .. } => (Some(error), true),
            ErrorKind::Fen(_) | ErrorKind::Variant(_) | ErrorKind::Tag | ErrorKind::TooLong => (None, false),
            _ => (None, true),
        };
        Ok(Self { game, fault: Some((message, move_error)), has_start })
    }
}

fn text(bytes: &[u8], game: &pgn::Game) -> PyResult<String> {
    let advice = "has text that is not UTF-8; name the file's encoding, as in encoding=\"latin1\"";
    String::from_utf8(bytes.to_vec())
        .map_err(|_| value_error(format_args!("the game in line {} {advice}", game.line())))
}

#[pymethods]
impl GameRecord {
    fn error(&self) -> Option<PyErr> {
        let (message, move_error) = self.fault.clone()?;
        Some(move_error.map_or_else(|| value_error(&message), |kind| error_of_kind(kind, message.clone())))
    }

    fn tags(&self) -> PyResult<Vec<(String, String)>> {
        let Some(game) = &self.game else { return Ok(Vec::new()) };
        game.tags().map(|tag| Ok((text(tag.name(), game)?, text(&tag.value(), game)?))).collect()
    }

    fn result(&self) -> Option<&'static str> {
        self.game.as_ref()?.result()
    }

    fn moves(&self) -> Vec<Shared> {
        let Some(game) = &self.game else { return Vec::new() };
        if game.start().variant().is_chess960() {
            return game.history().map(|(before, played)| Shared(before.uci(played))).collect();
        }
        // Elsewhere any position spells a move alike, so the game need not be replayed.
        game.moves().iter().map(|&played| Shared(game.start().uci(played))).collect()
    }

    fn comment(&self, plies: usize) -> PyResult<Option<String>> {
        self.game.as_ref().and_then(|game| Some(text(&game.comment(plies)?, game))).transpose()
    }

    fn clock(&self, plies: usize) -> Option<f64> {
        Some(self.game.as_ref()?.clock(plies)?.as_secs_f64())
    }

    fn text(&self) -> PyResult<String> {
        self.game.as_ref().map_or(Ok(String::new()), |game| text(game.text().trim_ascii(), game))
    }

    /// Sets a board to the position after so many moves, with those as its stack.
    fn replay(&self, mut board: PyRefMut<'_, BoardCore>, plies: usize) -> PyResult<()> {
        let Some(game) = self.game.as_ref().filter(|_| self.has_start) else {
            return self.error().map_or(Ok(()), Err);
        };
        let mut played = Game::new(*game.start());
        game.moves().iter().take(plies).for_each(|&next| played.push_unchecked(next));
        board.set_game(played);
        Ok(())
    }
}

/// The first game of a text if there is one, and the length of all up to its end. None if more must be read.
#[pyfunction]
pub fn first_game(text: &[u8], is_last: bool) -> PyResult<Option<(Option<GameRecord>, usize)>> {
    let is_cut = text.len() > parts::LONGEST_SEARCH;
    let Some(len) = parts::first_game(text, is_last).or(is_cut.then_some(text.len())) else {
        return Ok(None);
    };
    Ok(Some((Reader::new(&text[..len]).next().map(GameRecord::new).transpose()?, len)))
}

/// The games, or the positions, of a stream.
#[pyclass(module = "knightmoves._native")]
#[expect(missing_debug_implementations, reason = "its stream has no `Debug`")]
pub struct GameReader {
    reader: Reader<Stream>,
    games: i64,
    /// The positions that the last batch had no room for.
    waiting: VecDeque<Entry>,
    /// Raised once the positions before it are out.
    failure: Option<PyErr>,
}

impl GameReader {
    /// Reads on until so many positions wait, or there are no more.
    fn gather(&mut self, wanted: usize, skips_errors: bool) -> PyResult<()> {
        while self.waiting.len() < wanted
            && let Some(read) = self.reader.next()
        {
            let record = GameRecord::new(read)?;
            match (&record.game, record.error()) {
                (Some(game), None) => self.waiting.extend(Entry::all_of(game, self.games)),
                (_, Some(error)) if !skips_errors => return Err(error),
                _ => {}
            }
            self.games += 1;
        }
        Ok(())
    }
}

#[pymethods]
impl GameReader {
    #[new]
    fn new(read: Py<PyAny>, encoding: Option<&str>, chess960: bool) -> PyResult<Self> {
        let find = |label: &str| {
            let found = Encoding::for_label_no_replacement(label.as_bytes());
            found.ok_or_else(|| {
                value_error(format_args!("encoding {label:?}: open the file as text to read it"))
            })
        };
        let input = stream::open(read, encoding.map(find).transpose()?)?;
        let reader = Reader::new(input).with_variant(variant(chess960));
        Ok(Self { reader, games: 0, waiting: VecDeque::new(), failure: None })
    }

    fn next_game(&mut self) -> PyResult<Option<GameRecord>> {
        Ok(self.reader.next().map(GameRecord::new).transpose()?)
    }

    fn next_positions(
        &mut self,
        py: Python<'_>,
        count: usize,
        skips_errors: bool,
    ) -> PyResult<Option<PositionList>> {
        if self.failure.is_none() {
            self.failure = py.detach(|| self.gather(count, skips_errors)).err();
        }
        match self.waiting.len().min(count) {
            0 => self.failure.take().map_or(Ok(None), Err),
            len => Ok(Some(PositionList(self.waiting.drain(..len).collect()))),
        }
    }
}
