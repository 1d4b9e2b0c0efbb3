//! What can be wrong with a source, and with one of its games.

use std::fmt;

use knightmoves_position::pgn::ErrorKind;
use knightmoves_records::Cause;

use crate::Game;

/// Why a scan has no next item.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A game is bad. Those after it still come.
    #[error(transparent)]
    Game(Box<BadGame>),
    /// The source cannot be read, or the options do not fit it. Nothing more comes.
    #[error(transparent)]
    Source(#[from] knightmoves_records::Error),
}

/// A game that could not be read to its end.
#[derive(Debug)]
pub struct BadGame {
    pub(crate) number: u64,
    pub(crate) first_line: u64,
    pub(crate) fault: Fault,
    pub(crate) game: Game<'static>,
}

/// What is wrong with a game.
#[derive(Debug)]
pub(crate) struct Fault {
    /// How far below the game's first line.
    pub(crate) lines_below: u64,
    pub(crate) cause: Cause,
    pub(crate) kind: Option<ErrorKind>,
}

impl From<Cause> for Box<Fault> {
    #[cold]
    fn from(cause: Cause) -> Self {
        Self::new(Fault { lines_below: 0, cause, kind: None })
    }
}

impl Fault {
    #[cold]
    pub(crate) fn of_pgn(lines_below: u64, kind: ErrorKind) -> Box<Self> {
        Box::new(Self { lines_below, cause: Cause::new(&kind), kind: Some(kind) })
    }
}

impl BadGame {
    /// Which game of its source it is, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The line that it starts in, from 1.
    pub fn first_line(&self) -> u64 {
        self.first_line
    }

    /// The line of the cause, from 1.
    pub fn line(&self) -> u64 {
        self.first_line + self.fault.lines_below
    }

    /// The cause, if that lies in PGN.
    pub fn kind(&self) -> Option<&ErrorKind> {
        self.fault.kind.as_ref()
    }

    /// Its tags, and its moves before the cause.
    pub fn into_game(self) -> Game<'static> {
        self.game
    }
}

impl fmt::Display for BadGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line(), self.fault.cause)
    }
}

impl std::error::Error for BadGame {}
