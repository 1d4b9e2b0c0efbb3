//! The text of one game, and the walk through its tokens.

use std::sync::atomic::{AtomicBool, Ordering};

use knightmoves_position::pgn::{ErrorKind, Fault, MainLine, MoveText, Token, tokens_of_game};
use knightmoves_position::{MoveError, Position, Variant};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::visitors::{Builder, Flow, Foreign, Visitor};
use super::{Node, as_string};
use crate::board::{BaseBoardCore, BoardCore, Found, State, state};
use crate::chess_move::{Fields, InvalidMoveError, quoted, spelled};
use crate::value_error;

/// The standard's seven tags, in their order.
const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];
/// The NAGs that python-chess also reads as signs, from `!` to `?!`.
const LAST_SUFFIX: u8 = 6;

/// A name and a value.
type Tag<'py> = (Bound<'py, PyString>, Bound<'py, PyString>);

/// The text of one game.
#[pyclass(frozen, module = "knightmoves._native")]
#[derive(Debug)]
pub struct GameText {
    text: Vec<u8>,
    /// Whether the tags of another game follow its moves, with no blank line between.
    #[pyo3(get)]
    hides_game: bool,
    /// Set once the library's reader has found no fault in it.
    is_sound: AtomicBool,
}

impl GameText {
    pub fn framed(text: Vec<u8>, hides_game: bool) -> Self {
        Self { text, hides_game, is_sound: false.into() }
    }

    /// To the library a result alone is no game, but to python-chess it is one.
    fn lone_result(&self) -> Option<&'static str> {
        ["1-0", "0-1", "1/2-1/2"].into_iter().find(|result| result.as_bytes() == self.text.trim_ascii())
    }

    fn error(&self, fault: Fault) -> PyErr {
        value_error(format_args!("in the game's {}", fault.in_text(&self.text)))
    }

    /// Calls a function with each tag that can be read, and gives the fault of the first that cannot.
    fn each_tag<'py>(
        &self,
        py: Python<'py>,
        mut take: impl FnMut(&[u8], Bound<'py, PyString>) -> PyResult<()>,
    ) -> PyResult<Option<PyErr>> {
        let mut error = None;
        for token in tokens_of_game(&self.text) {
            match token {
                Ok((Token::Tag(tag), _)) => take(tag.name(), as_string(py, &tag.value())?)?,
                Ok((Token::Comment(_), _)) => {}
                Err(fault) if matches!(fault.kind(), ErrorKind::Tag | ErrorKind::SecondGame) => {
                    error = error.or_else(|| Some(self.error(fault)));
                }
                _ => break,
            }
        }
        Ok(error)
    }
}

#[pymethods]
impl GameText {
    /// Each tag's name and value in the order written, and the error of the first that is malformed.
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<(Vec<Tag<'py>>, Option<PyErr>)> {
        let mut tags = Vec::new();
        let error = self.each_tag(py, |name, value| {
            tags.push((as_string(py, name)?, value));
            Ok(())
        })?;
        Ok((tags, error))
    }

    /// Puts the tags into a dict, with the standard's seven first. Gives the error as `tags` does.
    fn fill(&self, headers: &Bound<'_, PyDict>) -> PyResult<Option<PyErr>> {
        let py = headers.py();
        let mut roster = [const { None }; ROSTER.len()];
        let mut others = Vec::new();
        let error = self.each_tag(py, |name, value| {
            match ROSTER.iter().position(|required| required.as_bytes() == name) {
                Some(place) => roster[place] = Some(value),
                None => others.push((as_string(py, name)?, value)),
            }
            Ok(())
        })?;
        for (name, value) in ROSTER.into_iter().zip(roster) {
            value.map_or(Ok(()), |value| headers.set_item(name, value))?;
        }
        others.into_iter().try_for_each(|(name, value)| headers.set_item(name, value))?;
        Ok(error)
    }

    /// Shows the movetext to a visitor, while playing it on a board.
    fn visit(
        &self,
        board: &Bound<'_, BoardCore>,
        visitor: Bound<'_, PyAny>,
        skip: Bound<'_, PyAny>,
    ) -> PyResult<()> {
        Walk::new(self, board, &mut Foreign { visitor, skip })?.run()
    }

    /// The fast path of visiting with a `GameBuilder`. Gives the result that ends the movetext, and any errors.
    fn build(
        &self,
        board: &Bound<'_, BoardCore>,
        game: Bound<'_, Node>,
    ) -> PyResult<(Option<&'static str>, Vec<PyErr>)> {
        let mut builder = Builder::new(game)?;
        Walk::new(self, board, &mut builder)?.run()?;
        Ok((builder.result, builder.errors))
    }

    /// The moves and the result that ends them, if they are sound and have no variation. Nothing is then left that
    /// `build` could find fault with, so that it can wait until a node is asked for.
    fn only_line(&self, board: PyRef<'_, BoardCore>) -> Option<(Vec<Fields>, Option<&'static str>)> {
        let start = *state(&board).now().position().ok()?;
        let mut main_line = MainLine::default();
        main_line.read_alone(&self.text, start).ok()?;
        self.is_sound.store(true, Ordering::Relaxed);
        let is_plain = *main_line.start() == start && !self.has_variation();
        is_plain.then(|| (spelled(&start, main_line.moves()), main_line.ending().or(self.lone_result())))
    }

    /// Whether its movetext opens a variation.
    fn has_variation(&self) -> bool {
        let is_opening = |token| matches!(token, Ok((Token::VariationStart, _)));
        self.text.contains(&b'(') && tokens_of_game(&self.text).any(is_opening)
    }

    /// Sets a board to the start that some tags give, as the command reads them.
    #[staticmethod]
    fn set_up(board: &Bound<'_, BoardCore>, tags: &str, chess960: bool) -> PyResult<()> {
        let mut main_line = MainLine::default();
        let read = main_line.read_alone(tags.as_bytes(), Position::start(Variant::chess960_if(chess960)));
        read.map_err(|fault| value_error(fault.kind()))?;
        board.as_super().try_borrow_mut()?.0.set(board.py(), (*main_line.start()).into(), Default::default())
    }
}

/// A variation that is being read.
struct Variation {
    /// The move that it replaces, and the number of moves before that one.
    replaced: Found,
    plies: usize,
}

struct Walk<'a, 'py, V> {
    game: &'a GameText,
    board: &'a Bound<'py, BoardCore>,
    visitor: &'a mut V,
    /// `knightmoves.pgn` keeps every comment and sign, and ends a line at a word that is no move.
    is_strict: bool,
    variations: Vec<Variation>,
    /// How many variations are open in the part that is passed over, counting the line in which that began.
    skipped: usize,
    /// What only move numbers and the like can show.
    doubt: Option<Fault>,
}

impl<'a, 'py, V: Visitor<'py>> Walk<'a, 'py, V> {
    fn new(game: &'a GameText, board: &'a Bound<'py, BoardCore>, visitor: &'a mut V) -> PyResult<Self> {
        let base = board.as_super().try_borrow()?;
        let start = base.0.now().position().ok().filter(|_| !game.is_sound.load(Ordering::Relaxed));
        let fault = start.and_then(|&start| MainLine::default().read_alone(&game.text, start).err());
        let doubt = fault
            .filter(|fault| matches!(fault.kind(), ErrorKind::MissingMove { .. } | ErrorKind::LoneKnight(_)));
        Ok(Self {
            game,
            board,
            visitor,
            is_strict: base.0.is_strict,
            variations: Vec::new(),
            skipped: 0,
            doubt,
        })
    }

    fn base(&self) -> PyResult<PyRefMut<'py, BaseBoardCore>> {
        Ok(self.board.as_super().try_borrow_mut()?)
    }

    fn run(mut self) -> PyResult<()> {
        let text = &self.game.text;
        self.visitor.board(self.board)?;
        self.game.lone_result().map_or(Ok(()), |result| self.visitor.result(result))?;
        for token in tokens_of_game(text) {
            let (token, end) = match token {
                Ok(token) => token,
                Err(fault) => {
                    self.report(fault)?;
                    continue;
                }
            };
            match token {
                Token::VariationStart if self.skipped > 0 => self.skipped += 1,
                Token::VariationStart => self.begin_variation()?,
                Token::VariationEnd if self.skipped > 1 => self.skipped -= 1,
                Token::VariationEnd => self.end_variation()?,
                Token::Result(result) => self.visitor.result(result)?,
                _ if self.skipped > 0 => {}
                Token::Move(word) => self.play(word, end)?,
                Token::Comment(comment) if self.is_strict => self.visitor.comment(comment.trim_ascii())?,
                Token::Comment(comment)
                    if text[..end].ends_with(b"}") && text[end - comment.len() - 2] == b'{' =>
                {
                    let comment = comment.strip_prefix(b" ").unwrap_or(comment);
                    self.visitor.comment(comment.strip_suffix(b" ").unwrap_or(comment))?;
                }
                Token::Nag(nag) => match written_number(&text[..end]) {
                    Some(number) => self.visitor.nag(number)?,
                    None if self.is_strict || nag <= LAST_SUFFIX => self.visitor.nag(nag.into())?,
                    None => {}
                },
                _ => {}
            }
        }
        while !self.variations.is_empty() {
            self.end_variation()?;
        }
        Ok(())
    }

    fn report(&mut self, fault: Fault) -> PyResult<()> {
        let is_harmless = match fault.kind() {
            // That of a tag has been reported with the tags.
            ErrorKind::Tag | ErrorKind::StrayParenthesis => true,
            ErrorKind::OpenVariation => self.variations.is_empty(),
            _ => false,
        };
        if is_harmless { Ok(()) } else { self.visitor.error(self.game.error(fault)) }
    }

    fn begin_variation(&mut self) -> PyResult<()> {
        let py = self.board.py();
        let Some(last) = self.base()?.0.last_found() else { return Ok(()) };
        self.skipped = usize::from(self.visitor.begin_variation()? == Flow::Skip);
        let state = &mut self.base()?.0;
        state.pop(py)?;
        self.variations.push(Variation { replaced: last, plies: state.board().history().len() });
        Ok(())
    }

    fn end_variation(&mut self) -> PyResult<()> {
        let py = self.board.py();
        let Some(Variation { replaced, plies }) = self.variations.pop() else { return Ok(()) };
        self.skipped = 0;
        self.visitor.end_variation()?;
        let state = &mut self.base()?.0;
        while state.board().history().len() > plies {
            state.pop(py)?;
        }
        state.push(py, replaced)
    }

    fn play(&mut self, word: MoveText, end: usize) -> PyResult<()> {
        if self.visitor.begin_move(self.board, word.as_bytes())? == Flow::Continue {
            let found = find(&self.base()?.0, word);
            match (self.doubt.take_if(|fault| fault.offset() < end), found) {
                (None, Ok(Some(found))) => {
                    let spelled = self.base()?.0.spelled(found);
                    self.visitor.played(self.board, spelled)?;
                    self.base()?.0.push(self.board.py(), found)?;
                }
                (None, Ok(None)) => {
                    let word = quoted(&String::from_utf8_lossy(word.as_bytes()));
                    self.skipped = usize::from(self.is_strict);
                    self.visitor.error(InvalidMoveError::new_err(format!("invalid san: {word}")))?;
                }
                (_, Err(error)) => self.give_up_line(error)?,
                (Some(fault), _) => self.give_up_line(self.game.error(fault))?,
            }
        }
        self.visitor.board(self.board)
    }

    fn give_up_line(&mut self, error: PyErr) -> PyResult<()> {
        self.skipped = 1;
        self.visitor.error(error)
    }
}

/// `None` for a word that is no move in any position.
#[inline]
fn find(state: &State, word: MoveText) -> PyResult<Option<Found>> {
    let error = match state.now().position().map(|position| word.find(position)) {
        Ok(Ok(played)) => return Ok(Some(Found::legal(played))),
        Ok(Err(error)) => Some(error),
        Err(_) => None,
    };
    let text = String::from_utf8_lossy(word.as_bytes());
    match state.parse_san(&text) {
        Err(_) if word.san().is_err() && error != Some(MoveError::Illegal) => Ok(None),
        Err(refusal) => Err(error.map_or(refusal, |error| state.refusal(error, "san", &text))),
        found => found.map(Some),
    }
}

/// The number of a NAG like `$14` that ends a text. It may be past the standard's.
fn written_number(text: &[u8]) -> Option<u32> {
    let digits = text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    str::from_utf8(&text[text.len() - digits..]).ok()?.parse().ok()
}
