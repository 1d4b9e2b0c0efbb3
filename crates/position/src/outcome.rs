//! How a game ends, by itself or on a claim.

use core::fmt;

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
        match self.winner {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }

    /// The outcome of a game that ends with this side to move.
    pub(crate) fn new(termination: Termination, turn: Color) -> Self {
        Self { termination, winner: (termination == Termination::Checkmate).then_some(!turn) }
    }
}
