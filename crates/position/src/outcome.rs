//! How a game ends, by itself or on a claim.

use core::fmt;

use knightmoves_bitboard::Color;

use crate::{Game, Position};

/// The half moves without a capture or a pawn move that allow a claim, and that end the game.
const FIFTY_MOVES: u32 = 100;
const SEVENTY_FIVE_MOVES: u32 = 150;

/// The times that a position has to stand to allow a claim, and to end the game.
const THREEFOLD: usize = 3;
const FIVEFOLD: usize = 5;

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

    const fn draw(termination: Termination) -> Self {
        Self { termination, winner: None }
    }
}

impl Game {
    /// How the game has ended with no claim by a player; `None` if it goes on.
    ///
    /// ```
    /// use knightmoves_position::{Color, Game, Termination};
    ///
    /// let mut game = Game::default();
    /// for text in ["f3", "e5", "g4", "Qh4#"] {
    ///     assert_eq!(game.outcome(), None);
    ///     game.push(game.position().parse_san(text)?)?;
    /// }
    /// let outcome = game.outcome().expect("it is mate");
    /// assert_eq!(outcome.termination(), Termination::Checkmate);
    /// assert_eq!((outcome.winner(), outcome.result()), (Some(Color::Black), "0-1"));
    /// # Ok::<(), knightmoves_position::MoveError>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        let is_stuck = position.count_legal_moves() == 0;
        if is_stuck && position.is_check() {
            return Some(Outcome { termination: Termination::Checkmate, winner: Some(!position.turn()) });
        }
        let termination = if position.is_insufficient_material() {
            Termination::InsufficientMaterial
        } else if is_stuck {
            Termination::Stalemate
        } else if position.halfmove_clock() >= SEVENTY_FIVE_MOVES {
            Termination::SeventyFiveMoves
        } else if self.repetitions() >= FIVEFOLD {
            Termination::FivefoldRepetition
        } else {
            return None;
        };
        Some(Outcome::draw(termination))
    }

    /// Like [`Game::outcome`], if the side to move claims any draw that it can.
    ///
    /// ```
    /// use knightmoves_position::{Game, Outcome, Termination};
    ///
    /// let game = Game::new("4k3/8/8/8/8/8/8/R3K3 w - - 100 80".parse()?);
    /// assert_eq!(game.outcome(), None);
    /// assert_eq!(game.claimable_outcome().map(Outcome::termination), Some(Termination::FiftyMoves));
    /// # Ok::<(), knightmoves_position::ParsePositionError>(())
    /// ```
    pub fn claimable_outcome(&self) -> Option<Outcome> {
        let fifty_moves = || self.can_claim_fifty_moves().then_some(Termination::FiftyMoves);
        let threefold = || self.can_claim_threefold_repetition().then_some(Termination::ThreefoldRepetition);
        self.outcome().or_else(|| fifty_moves().or_else(threefold).map(Outcome::draw))
    }

    /// Whether each side has made fifty moves with no capture and no pawn move, or will have after some
    /// legal move. Mate and stalemate leave nothing to claim.
    ///
    /// ```
    /// let game = knightmoves_position::Game::new("4k3/8/8/8/8/8/8/R3K3 w - - 99 80".parse()?);
    /// assert!(game.can_claim_fifty_moves());
    /// # Ok::<(), knightmoves_position::ParsePositionError>(())
    /// ```
    pub fn can_claim_fifty_moves(&self) -> bool {
        let is_due = |at: &Position| at.halfmove_clock() >= FIFTY_MOVES && at.count_legal_moves() > 0;
        let now = self.position();
        is_due(now) || now.halfmove_clock() == FIFTY_MOVES - 1 && successors(now).any(|next| is_due(&next))
    }

    /// Whether the position has stood three times, or some legal move makes one stand for the third time.
    ///
    /// ```
    /// let mut game = knightmoves_position::Game::default();
    /// for text in "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1".split(' ') {
    ///     assert!(!game.can_claim_threefold_repetition());
    ///     game.push(game.position().parse_san(text)?)?;
    /// }
    /// assert!(game.can_claim_threefold_repetition());
    /// # Ok::<(), knightmoves_position::MoveError>(())
    /// ```
    pub fn can_claim_threefold_repetition(&self) -> bool {
        let is_third = |position: &Position| 1 + self.earlier_occurrences(position) >= THREEFOLD;
        is_third(self.position()) || successors(self.position()).any(|next| is_third(&next))
    }
}

fn successors(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().into_iter().map(|legal_move| position.play_unchecked(legal_move))
}
