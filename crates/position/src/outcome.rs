//! How a game ends, by itself or on a claim.

use core::fmt;
use core::str::FromStr;

use knightmoves_bitboard::Color;

#[cfg(doc)]
use crate::{Game, Position};

/// Why a game is over. Where several hold, the first counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Termination {
    /// The side to move is in check and has no move.
    Checkmate,
    /// Neither side can mate: see [`Position::is_insufficient_material`].
    InsufficientMaterial,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Each side has made seventy-five moves with no capture and no pawn move.
    SeventyFiveMoves,
    /// The position has stood five times.
    FivefoldRepetition,
    /// A draw on a claim: see [`Game::can_claim_fifty_moves`].
    FiftyMoves,
    /// A draw on a claim: see [`Game::can_claim_threefold_repetition`].
    ThreefoldRepetition,
}

impl Termination {
    /// Those that end a game by themselves, in the order in which they count.
    pub(crate) const WITH_NO_CLAIM: [Self; 5] = [
        Self::Checkmate,
        Self::InsufficientMaterial,
        Self::Stalemate,
        Self::SeventyFiveMoves,
        Self::FivefoldRepetition,
    ];
}

impl fmt::Display for Termination {
    /// In lower case with hyphens, as `fifty-moves`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Checkmate => "checkmate",
            Self::InsufficientMaterial => "insufficient-material",
            Self::Stalemate => "stalemate",
            Self::SeventyFiveMoves => "seventy-five-moves",
            Self::FivefoldRepetition => "fivefold-repetition",
            Self::FiftyMoves => "fifty-moves",
            Self::ThreefoldRepetition => "threefold-repetition",
        })
    }
}

/// Who won a game that is over, for whatever reason. It is read and displayed as in PGN.
///
/// ```
/// use knightmoves_position::{Color, GameResult};
///
/// let result: GameResult = "0-1".parse()?;
/// assert_eq!((result.winner(), result.half_points(Color::Black)), (Some(Color::Black), 2));
/// # Ok::<(), knightmoves_position::ParseResultError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0`
    WhiteWins,
    /// `1/2-1/2`
    Draw,
    /// `0-1`
    BlackWins,
}

/// The text names no [`GameResult`]. The `*` of a game that goes on is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected 1-0, 0-1 or 1/2-1/2")]
#[non_exhaustive]
pub struct ParseResultError;

impl GameResult {
    /// From White's best to Black's.
    pub const ALL: [Self; 3] = [Self::WhiteWins, Self::Draw, Self::BlackWins];

    /// As PGN has it.
    pub const fn as_str(self) -> &'static str {
        ["1-0", "1/2-1/2", "0-1"][self as usize]
    }

    /// `None` in a draw.
    pub const fn winner(self) -> Option<Color> {
        [Some(Color::White), None, Some(Color::Black)][self as usize]
    }

    /// What a side scores: 2 for a win, and 1 for a draw.
    pub fn half_points(self, side: Color) -> u8 {
        self.winner().map_or(1, |winner| 2 * u8::from(winner == side))
    }
}

impl FromStr for GameResult {
    type Err = ParseResultError;

    fn from_str(text: &str) -> Result<Self, ParseResultError> {
        Self::ALL.into_iter().find(|result| result.as_str() == text).ok_or(ParseResultError)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The end of a game: why it is over, and who won. See [`Game::outcome`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    termination: Termination,
    winner: Option<Color>,
}

impl Outcome {
    /// Why the game is over.
    pub const fn termination(self) -> Termination {
        self.termination
    }

    /// Who won; `None` in a draw.
    pub const fn winner(self) -> Option<Color> {
        self.winner
    }

    /// The result as PGN has it: `1-0`, `0-1` or `1/2-1/2`.
    pub const fn result(self) -> &'static str {
        self.game_result().as_str()
    }

    /// The result as a type.
    pub const fn game_result(self) -> GameResult {
        match self.winner {
            Some(Color::White) => GameResult::WhiteWins,
            Some(Color::Black) => GameResult::BlackWins,
            None => GameResult::Draw,
        }
    }

    /// The outcome of a game that ends with this side to move.
    pub(crate) fn new(termination: Termination, turn: Color) -> Self {
        Self { termination, winner: (termination == Termination::Checkmate).then_some(!turn) }
    }
}
