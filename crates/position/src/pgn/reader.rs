//! Games from a stream, in bounded memory.

use alloc::boxed::Box;
use alloc::vec::Vec;
use std::io::{self, Read};

use super::error::{Error, ErrorKind, Fault};
use super::layout::count_line_ends;
use super::lexer::Lexer;
use super::main_line::MainLine;
use super::split::{LONGEST_SEARCH, first_game, starts_game, whole_games};
use super::{Game, Token};
use crate::{Position, Variant};

/// Bytes that are read at a time.
const STEP: usize = 64 << 10;

/// An iterator of the games in a stream. It has its own buffer, and gives a game as soon as that has arrived.
#[derive(Debug)]
pub struct Reader<R> {
    input: R,
    start: Position,
    buffer: Vec<u8>,
    /// The buffer holds whole games up to here.
    whole: usize,
    /// Where the next game is looked for.
    at: usize,
    /// Where lines have been counted up to, and the line there.
    counted: usize,
    line: u64,
    ended: bool,
    /// Whether the rest of a game that was too long is still to come.
    is_skipping: bool,
    /// Whether the last game was lent as tokens, and `at` is still its start.
    is_lent: bool,
    main_line: MainLine,
}

impl<R: Read> Reader<R> {
    /// A reader of standard chess, and of Chess960 where a game's tag says so.
    pub fn new(input: R) -> Self {
        Self {
            input,
            start: Position::default(),
            buffer: Vec::new(),
            whole: 0,
            at: 0,
            counted: 0,
            line: 1,
            ended: false,
            is_skipping: false,
            is_lent: false,
            main_line: MainLine::default(),
        }
    }

    /// Sets the rules of castling for the games that do not say that they are Chess960.
    #[must_use]
    pub fn with_variant(mut self, variant: Variant) -> Self {
        self.start = Position::start(variant);
        self
    }

    /// The next game as it is written, variations and all. No move is checked.
    ///
    /// ```
    /// use knightmoves_position::pgn::{Reader, Token};
    ///
    /// let mut reader = Reader::new(&b"1. e4! (1. d4 {solid}) 1... c5 $1 *"[..]);
    /// let tokens: Vec<_> = reader.next_tokens()?.expect("a game").collect::<Result<_, _>>()?;
    /// assert_eq!(tokens[1..3], [Token::Nag(1), Token::VariationStart]);
    /// assert_eq!(tokens.iter().filter(|token| matches!(token, Token::Move(_))).count(), 3);
    /// # Ok::<(), knightmoves_position::pgn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If reading fails, or the game is too long.
    pub fn next_tokens(&mut self) -> Result<Option<Tokens<'_>>, Error> {
        if !self.find_game()? {
            return Ok(None);
        }
        self.is_lent = true;
        let mut lexer = Lexer::new(&self.buffer[self.at..self.whole]);
        lexer.next_game();
        Ok(Some(Tokens { lexer, counted: 0, line: self.line }))
    }

    /// Moves to the start of the next game, and tells whether there is one.
    fn find_game(&mut self) -> Result<bool, Error> {
        loop {
            let mut lexer = Lexer::new(&self.buffer[self.at..self.whole]);
            if core::mem::take(&mut self.is_lent) {
                lexer.next_game();
            }
            let found = lexer.next_game();
            self.at = found.map_or(self.whole, |start| self.at + start);
            if found.is_some() {
                self.count_lines(self.at);
                return Ok(true);
            }
            if !self.refill().map_err(|kind| Error { line: self.line, kind: Box::new(kind), game: None })? {
                return Ok(false);
            }
        }
    }

    fn count_lines(&mut self, until: usize) {
        self.line += count_line_ends(&self.buffer[self.counted..until]);
        self.counted = until;
    }

    /// Drops the start of the buffer, but for a last CR: its LF may yet come.
    fn discard(&mut self, mut len: usize) {
        len -= usize::from(self.buffer[..len].ends_with(b"\r"));
        self.count_lines(len.max(self.counted));
        self.buffer.drain(..len);
        self.counted -= len;
        self.at = 0;
        self.whole = 0;
    }

    /// Gets more whole games into the buffer; false at the end.
    fn refill(&mut self) -> Result<bool, ErrorKind> {
        self.discard(self.whole);
        loop {
            if self.is_skipping {
                self.skip_to_tag();
            }
            if !self.is_skipping {
                if self.find_whole_games() {
                    return Ok(true);
                }
                if self.buffer.len() > LONGEST_SEARCH {
                    let start = Lexer::new(&self.buffer).next_game().unwrap_or(0);
                    self.count_lines(start);
                    self.is_skipping = true;
                    return Err(ErrorKind::TooLong);
                }
            }
            if self.ended {
                return Ok(false);
            }
            self.read()?;
        }
    }

    /// Tells whether the buffer starts with anything that is complete.
    fn find_whole_games(&mut self) -> bool {
        // A CR that is kept for its LF is no news.
        let kept = usize::from(self.buffer.starts_with(b"\r"));
        let text = &self.buffer[kept..];
        // More than two steps are one game that is long, and the start of others.
        let len = match whole_games(&text[..text.len().min(2 * STEP)]) {
            0 => first_game(text, self.ended).unwrap_or(0),
            len => len,
        };
        self.whole = if len > 0 { kept + len } else { 0 };
        len > 0
    }

    /// Drops text up to the next line that starts with a tag, past the limit on a game.
    fn skip_to_tag(&mut self) {
        let from = if self.buffer.len() > LONGEST_SEARCH { LONGEST_SEARCH } else { 0 };
        let mut line_starts =
            memchr::memchr2_iter(b'\n', b'\r', &self.buffer[from..]).map(|end| from + end + 1);
        let found = line_starts.find(|&start| starts_game(&self.buffer[start..]));
        self.is_skipping = found.is_none();
        // The last bytes may be a line end and a bracket.
        self.discard(found.unwrap_or(self.buffer.len().saturating_sub(2)));
    }

    /// A long game is read by doubling, so that its end is not sought over and over.
    fn read(&mut self) -> Result<(), ErrorKind> {
        let kept = self.buffer.len();
        let least = if kept > STEP { kept.min(LONGEST_SEARCH + STEP - kept) } else { 1 };
        self.buffer.resize(kept + least.max(STEP), 0);
        let mut len = kept;
        let mut outcome = Ok(());
        while len < kept + least && !self.ended {
            match self.input.read(&mut self.buffer[len..]) {
                Ok(0) => self.ended = true,
                Ok(read) => len += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    // The game that was cut is never given.
                    len = 0;
                    self.ended = true;
                    outcome = Err(ErrorKind::Io(error));
                }
            }
        }
        self.buffer.truncate(len);
        outcome
    }

    fn read_game(&mut self) -> Result<Game, Error> {
        let text = &self.buffer[self.at..self.whole];
        let mut lexer = Lexer::new(text);
        lexer.next_game();
        let outcome = self.main_line.read(&mut lexer, self.start);
        let game = Game { text: text[..lexer.at].into(), main_line: self.main_line.clone(), line: self.line };
        self.at += lexer.at;
        match outcome {
            Ok(()) => Ok(game),
            Err(Fault { at, kind }) => Err(Error {
                line: self.line + count_line_ends(&text[..at]),
                kind,
                game: Some(Box::new(game)),
            }),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Game, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.find_game().and_then(|found| found.then(|| self.read_game()).transpose()).transpose()
    }
}

/// The tokens of one game; see [`Reader::next_tokens`]. They go on after a fault in the syntax.
#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    lexer: Lexer<'a>,
    /// Where lines have been counted up to, and the line there.
    counted: usize,
    line: u64,
}

impl Tokens<'_> {
    /// The line in which the last token ended, from 1.
    pub fn line(&mut self) -> u64 {
        self.line_at(self.lexer.at)
    }

    fn line_at(&mut self, at: usize) -> u64 {
        let Some(since) = self.lexer.text.get(self.counted..at) else {
            return self.line - count_line_ends(&self.lexer.text[at..self.counted]);
        };
        self.line += count_line_ends(since);
        self.counted = at;
        self.line
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<Token<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.lexer.text;
        let mut lexemes = core::iter::from_fn(|| self.lexer.next());
        let token = lexemes.find_map(|lexeme| lexeme.map(|lexeme| lexeme.token(text)).transpose())?;
        Some(token.map_err(|Fault { at, kind }| Error { line: self.line_at(at), kind, game: None }))
    }
}
