//! A position with the moves that led to it.

use crate::{Board, BoardState, Move, MoveError, Outcome, Position, Status};

/// A position with its history, for undo and repetition: a [`Board`] that is always valid. The default starts
/// from the start position.
///
/// ```
/// use knightmoves_position::{Game, Status};
///
/// let mut game = Game::default();
/// for text in "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(' ') {
///     game.push(game.position().parse_san(text)?)?;
/// }
/// assert_eq!(game.status(), Status::ThreefoldRepetition);
/// game.pop();
/// assert_eq!(game.status(), Status::Ongoing);
/// # Ok::<(), knightmoves_position::MoveError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Game(Board);

impl Game {
    /// A game that starts from a position.
    pub const fn new(position: Position) -> Self {
        Self(Board::new(BoardState::valid(position)))
    }

    /// A game in which moves that are known to be legal, or null, have been played.
    pub fn replaying(start: Position, legal_moves: &[Move]) -> Self {
        Self(Board::replaying(start, legal_moves))
    }

    /// The position now.
    #[inline]
    pub const fn position(&self) -> &Position {
        &self.0.state().position
    }

    /// The same game as a board, which also knows what was written of the position.
    #[inline]
    pub const fn board(&self) -> &Board {
        &self.0
    }

    /// Each move so far, with the position that it was played in.
    ///
    /// ```
    /// let mut game = knightmoves_position::Game::default();
    /// game.push(game.position().parse_uci("g1f3")?)?;
    /// let (before, last) = game.history().next_back().expect("a move was played");
    /// assert_eq!(before.san(last)?.as_str(), "Nf3");
    /// # Ok::<(), knightmoves_position::MoveError>(())
    /// ```
    #[inline]
    pub fn history(&self) -> impl DoubleEndedIterator<Item = (Position, Move)> + ExactSizeIterator + Clone {
        self.0.history().iter().map(|(before, played)| (before.position, *played))
    }

    /// Plays a move. A draw does not stop the game.
    ///
    /// # Errors
    ///
    /// [`MoveError::Illegal`] as [`Position::play`] gives it; the game is then unchanged.
    #[inline]
    pub fn push(&mut self, candidate: Move) -> Result<(), MoveError> {
        self.0.push(candidate)
    }

    /// Plays a move that is known to be legal, or null; see [`Position::play_unchecked`].
    #[inline]
    pub fn push_unchecked(&mut self, legal_move: Move) {
        self.0.push_unchecked(legal_move);
    }

    /// Takes back the last move and gives it; `None` at the start.
    #[inline]
    pub fn pop(&mut self) -> Option<Move> {
        self.0.pop()
    }

    /// How often the position has stood, this time included.
    pub fn repetitions(&self) -> usize {
        self.0.repetitions()
    }

    /// Whether the game goes on.
    pub fn status(&self) -> Status {
        self.0.status()
    }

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
        self.0.outcome()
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
        self.0.claimable_outcome()
    }

    /// Whether each side has made fifty moves with no capture and no pawn move, or will have after some
    /// legal move. The claim comes before that move, so it holds even if the move would end the game.
    ///
    /// ```
    /// let game = knightmoves_position::Game::new("4k3/8/8/8/8/8/8/R3K3 w - - 99 80".parse()?);
    /// assert!(game.can_claim_fifty_moves());
    /// # Ok::<(), knightmoves_position::ParsePositionError>(())
    /// ```
    pub fn can_claim_fifty_moves(&self) -> bool {
        self.0.can_claim_fifty_moves()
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
        self.0.can_claim_threefold_repetition()
    }
}

impl From<Position> for Game {
    fn from(position: Position) -> Self {
        Self::new(position)
    }
}

impl From<Game> for Board {
    fn from(game: Game) -> Self {
        game.0
    }
}
