//! The values that `games` and `positions` work out.

use std::ops::RangeInclusive;

/// What gets a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Games,
    /// Those after so many half moves.
    Positions(RangeInclusive<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameField {
    Game,
    Line,
    File,
    Error,
    /// The moves before the row's position, which in `games` is the last.
    Ply,
    Start,
    /// All the moves of the game.
    Moves(Spelling),
    /// The one that is played from the row's position.
    NextMove(Spelling),
    Comment,
    Clock,
    Fen,
    Status,
    Check,
    Count,
    Legal(Spelling),
    Hash,
    Perft(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Uci,
    San,
}

impl Subject {
    pub fn field_names(&self) -> &'static str {
        match self {
            Self::Games => "the fields that `knightmoves games --help` lists",
            Self::Positions(_) => "the fields that `knightmoves positions --help` lists",
        }
    }

    pub fn field(&self, name: &str) -> Option<GameField> {
        Some(match (name, self) {
            ("game", _) => GameField::Game,
            ("line", _) => GameField::Line,
            ("file", _) => GameField::File,
            ("error", _) => GameField::Error,
            ("plies", Self::Games) | ("ply", Self::Positions(_)) => GameField::Ply,
            ("start", Self::Games) => GameField::Start,
            ("uci", Self::Games) => GameField::Moves(Spelling::Uci),
            ("san", Self::Games) => GameField::Moves(Spelling::San),
            ("uci", Self::Positions(_)) => GameField::NextMove(Spelling::Uci),
            ("san", Self::Positions(_)) => GameField::NextMove(Spelling::San),
            ("comment", Self::Positions(_)) => GameField::Comment,
            ("clock", Self::Positions(_)) => GameField::Clock,
            ("fen", _) => GameField::Fen,
            ("status", _) => GameField::Status,
            ("check", _) => GameField::Check,
            ("count", _) => GameField::Count,
            ("legal", _) => GameField::Legal(Spelling::Uci),
            ("legal-san", _) => GameField::Legal(Spelling::San),
            ("hash", _) => GameField::Hash,
            _ => {
                let digits = name.strip_prefix("perft")?;
                let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
                GameField::Perft(is_number.then(|| digits.parse().unwrap_or(u32::MAX))?)
            }
        })
    }
}
