//! What can be wrong with a game.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt::{self, Write};
use std::io;

use super::Game;
use super::layout::count_line_ends;
use crate::{Color, EpdError, Illegality, MoveError, Position};

/// The characters of the input that a message repeats.
const LONGEST_QUOTE: usize = 40;

/// Why a game could not be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Reading failed, and no more games come.
    Io(io::Error),
    /// A word of the main line, or of a variation in a [`Tree`](super::Tree), is no legal move.
    #[non_exhaustive]
    Move {
        /// The word, cut short if it is long.
        text: String,
        /// Where it was to be played.
        position: Position,
        /// What is wrong with it.
        error: MoveError,
        /// The rule that it breaks, if it is illegal.
        reason: Option<Illegality>,
    },
    /// The number of a move shows that one is missing before it.
    #[non_exhaustive]
    MissingMove {
        /// The move after the gap, cut short if it is long.
        text: String,
        /// Where the missing one was to be played.
        position: Position,
    },
    /// This word of a variation is no move in any position.
    Word(String),
    /// An `N` stands apart before this move, and could be its piece or the mark of a novelty.
    LoneKnight(String),
    /// A tag is malformed.
    Tag,
    /// Two tags with this name, `FEN` or `Variant`, differ.
    TagsDiffer(&'static str),
    /// The game is Chess960, and its `FEN` tag does not say from which start.
    UnknownStart,
    /// The `FEN` tag is no valid position.
    Fen(EpdError),
    /// The `Variant` tag has this name, which is neither chess nor Chess960.
    Variant(String),
    /// A `{` has no `}`.
    OpenComment,
    /// A `}` has no `{`.
    StrayBrace,
    /// A `(` has no `)`.
    OpenVariation,
    /// A `)` has no `(`, or a `(` has no game.
    StrayParenthesis,
    /// A variation stands before the first move of its line.
    EarlyVariation,
    /// The game has more than 16 MiB.
    TooLong,
    /// Movetext that should be one game goes on after its end.
    SecondGame,
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Move { text, position, error, reason } => {
                write!(f, "move {} {}: {error}", Due(position), Quoted(text))?;
                reason.map_or(Ok(()), |reason| write!(f, ": {reason}"))
            }
            Self::MissingMove { text, position } => {
                write!(f, "move {} is missing, as the number of {} shows", Due(position), Quoted(text))
            }
            Self::Word(text) => write!(f, "{} in a variation: {}", Quoted(text), MoveError::Invalid),
            Self::LoneKnight(text) => {
                write!(f, "the N before {} may be a knight or a novelty; join it to its move", Quoted(text))
            }
            Self::TagsDiffer(name) => write!(f, "the game has two {name} tags that differ"),
            Self::UnknownStart => f.write_str("the game is Chess960, but its FEN tag gives no start"),
            Self::StrayBrace => f.write_str("a } closes no comment; one comment cannot stand in another"),
            Self::Tag => f.write_str("expected a tag such as [White \"North\"]"),
            Self::Fen(error) => write!(f, "the FEN tag: {error}"),
            Self::Variant(name) => write!(f, "the variant {} is neither chess nor Chess960", Quoted(name)),
            Self::OpenComment => f.write_str("a comment is opened with { and never closed"),
            Self::OpenVariation => f.write_str("a variation is opened with ( and never closed"),
            Self::StrayParenthesis => f.write_str("a parenthesis stands outside any variation or game"),
            Self::EarlyVariation => f.write_str("a variation stands before any move that it could replace"),
            Self::TooLong => {
                f.write_str("the game is longer than the limit of 16 MiB; a comment may be left open")
            }
            Self::SecondGame => f.write_str("expected one game, but more follows its end"),
        }
    }
}

/// The number of the move that is due in a position, as `5.` or `5...`.
struct Due<'a>(&'a Position);

impl fmt::Display for Due<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dots = if self.0.turn() == Color::White { "." } else { "..." };
        write!(f, "{}{dots}", self.0.fullmove_number())
    }
}

/// The start of some input, for a message.
pub(crate) fn excerpt(text: &[u8]) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST_QUOTE * char::MAX.len_utf8())]);
    start.chars().take(LONGEST_QUOTE).collect()
}

/// The input's text in quotes, with nothing that could drive a terminal.
struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('\'')?;
        for symbol in self.0.chars() {
            if "\"'\\".contains(symbol) { f.write_char(symbol)? } else { symbol.escape_debug().fmt(f)? }
        }
        f.write_char('\'')
    }
}

/// What is wrong with a game, by its place in the text that was read.
#[derive(Debug)]
pub struct Fault {
    pub(super) at: usize,
    /// Boxed, so that the results of the lexer stay small.
    pub(super) kind: Box<ErrorKind>,
}

impl Fault {
    #[cold]
    pub(super) fn at(at: usize, kind: ErrorKind) -> Self {
        Self { at, kind: Box::new(kind) }
    }

    /// The index of its first byte.
    pub fn offset(&self) -> usize {
        self.at
    }

    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// The cause, by value.
    pub fn into_kind(self) -> ErrorKind {
        *self.kind
    }

    /// The error with its line, given the text that was read.
    pub fn in_text(self, text: &[u8]) -> Error {
        Error { line: 1 + count_line_ends(&text[..self.at]), kind: self.kind, game: None }
    }
}

/// A game that could not be read, with the line of the cause.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {kind}")]
pub struct Error {
    pub(super) line: u64,
    pub(super) kind: Box<ErrorKind>,
    pub(super) game: Option<Box<Game>>,
}

impl Error {
    /// The line of the cause, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// The game's tags, and its moves before the cause. `None` for an error of reading or of tokens.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_deref()
    }

    /// The cause and the game, by value.
    pub fn into_parts(self) -> (ErrorKind, Option<Game>) {
        (*self.kind, self.game.map(|game| *game))
    }
}
