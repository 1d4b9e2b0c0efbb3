//! A position with the moves that led to it.

use alloc::vec::Vec;

use crate::{Move, MoveError, Position, Status};

/// A position with its history, for undo and repetition. The default starts from the start position.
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
pub struct Game {
    position: Position,
    history: Vec<(Position, Move)>,
}

impl Game {
    /// A game that starts from a position.
    pub const fn new(position: Position) -> Self {
        Self { position, history: Vec::new() }
    }

    /// The position now.
    #[inline]
    pub const fn position(&self) -> &Position {
        &self.position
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
        self.history.iter().copied()
    }

    /// Plays a move. A draw does not stop the game.
    ///
    /// # Errors
    ///
    /// [`MoveError::Illegal`] as [`Position::play`] gives it; the game is then unchanged.
    #[inline]
    pub fn push(&mut self, candidate: Move) -> Result<(), MoveError> {
        let next = self.position.play(candidate)?;
        self.history.push((core::mem::replace(&mut self.position, next), candidate));
        Ok(())
    }

    /// Plays a move that is known to be legal, or null; see [`Position::play_unchecked`].
    #[inline]
    pub fn push_unchecked(&mut self, legal_move: Move) {
        self.history.push((self.position, legal_move));
        self.position = self.position.play_unchecked(legal_move);
    }

    /// Puts another position in place of the present one, and keeps the history.
    #[doc(hidden)]
    pub fn replace_position(&mut self, position: Position) {
        self.position = position;
    }

    /// Takes back the last move and gives it; `None` at the start.
    #[inline]
    pub fn pop(&mut self) -> Option<Move> {
        let (before, last) = self.history.pop()?;
        self.position = before;
        Some(last)
    }

    /// How often the position has stood, this time included.
    pub fn repetitions(&self) -> usize {
        1 + self.earlier_occurrences(&self.position)
    }

    /// How often the position now, or one that is a move away, stood before now.
    pub(crate) fn earlier_occurrences(&self, position: &Position) -> usize {
        let reversible = self.history.iter().rev().take(position.halfmove_clock() as usize);
        let sought = position.without_clocks();
        reversible.filter(|(earlier, _)| earlier.without_clocks() == sought).count()
    }

    /// Whether the game goes on.
    pub fn status(&self) -> Status {
        self.position.status_given(self.position.count_legal_moves(), self.repetitions())
    }
}

impl From<Position> for Game {
    fn from(position: Position) -> Self {
        Self::new(position)
    }
}
