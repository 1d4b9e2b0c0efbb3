//! Reading the moves of one line, main or variation, in the light of what stands between them.
//!
//! Most slips in move numbers are harmless, but one for the wrong side shows a missing move.

use super::error::{ErrorKind, excerpt};
use super::token::Lexeme;
use super::word::{MoveNumber, NOVELTY};
use super::{Lexer, MoveText};
use crate::{Color, Move, Position};

/// What is known of a line's next move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line {
    has_moves: bool,
    /// The number that was written since the last move.
    number: Option<MoveNumber>,
    /// How far the game's own numbers are ahead of its position's, as they are under a FEN with no true clocks.
    lead: i64,
    /// Whether the last word was an `N`, which may mark a novelty or belong to the next move.
    follows_lone_n: bool,
}

impl Line {
    /// Takes note of the lexeme that the lexer has just given.
    #[inline]
    pub(super) fn note(&mut self, lexeme: &Lexeme, lexer: &Lexer) {
        self.follows_lone_n = *lexeme == Lexeme::Nag(NOVELTY)
            && matches!(lexer.text[..lexer.at], [.., before, b'N'] if before.is_ascii_whitespace());
        if let Lexeme::Number(number) = *lexeme {
            let value = number.value.or(self.number.and_then(|earlier| earlier.value));
            self.number = Some(MoveNumber { value, ..number });
        }
    }

    pub(super) fn has_moves(&self) -> bool {
        self.has_moves
    }

    /// Whether the next move has a number.
    pub(super) fn has_number(&self) -> bool {
        self.number.is_some()
    }

    /// Whether nothing so far bears on the next move, so that the fast path may read it.
    pub(super) fn is_plain(&self) -> bool {
        self.has_moves && self.number.is_none() && !self.follows_lone_n
    }

    /// The move that a word means as the next of the line.
    pub(super) fn find(&mut self, word: MoveText, &position: &Position) -> Result<Move, ErrorKind> {
        let text = || excerpt(word.as_bytes());
        if self.shows_gap(&position) && word.is_well_formed() {
            return Err(ErrorKind::MissingMove { text: text(), position });
        }
        if self.follows_lone_n && position.parse_san([b"N", word.as_bytes()].concat()).is_ok() {
            return Err(ErrorKind::LoneKnight(text()));
        }
        self.has_moves = true;
        word.find(&position).map_err(|error| ErrorKind::Move {
            text: text(),
            position,
            error,
            reason: word.illegality(&position),
        })
    }

    /// Takes the number of the move that is due, and tells whether it is that of a later one by the other side.
    fn shows_gap(&mut self, position: &Position) -> bool {
        let Some(number) = self.number.take() else { return false };
        let due = i64::from(position.fullmove_number()) + self.lead;
        let ahead = number.value.map_or(0, |value| i64::from(value) - due);
        if !self.has_moves {
            self.lead = ahead;
        }
        match position.turn() {
            Color::White => number.is_for_black(),
            Color::Black => !number.is_for_black() && (ahead == 1 || ahead > 1 && self.has_moves),
        }
    }
}
