//! A move as movetext spells it.

use arrayvec::ArrayVec;

use super::symbols::{plain, symbols};
use crate::{Illegality, Move, MoveError, Position, San};

/// No move is longer, however it is spelled.
const LONGEST_MOVE: usize = 16;
pub(super) const NULL_MOVES: [&[u8]; 4] = [b"--", b"Z0", b"0000", b"<>"];

/// A word of movetext that stands where a move should.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveText<'a>(pub(crate) &'a [u8]);

impl<'a> MoveText<'a> {
    /// For a move that stands alone, as a user types it.
    pub const fn new(text: &'a [u8]) -> Self {
        Self(text)
    }

    /// As it is written, without any signs after it.
    pub fn as_bytes(&self) -> &'a [u8] {
        self.0
    }

    /// The move that it means: in SAN, with letters or figurines, or in UCI. `--`, `Z0`, `0000` and `<>` are
    /// [`Move::NULL`].
    ///
    /// # Errors
    ///
    /// As [`Position::parse_move`]; a null move is illegal in check.
    pub fn find(&self, position: &Position) -> Result<Move, MoveError> {
        if let Ok(found) = position.parse_move(self.0) {
            return Ok(found);
        }
        let text = self.in_ascii()?;
        if NULL_MOVES.contains(&&text[..]) {
            return position.play(Move::NULL).map(|_| Move::NULL);
        }
        position.parse_move(&text)
    }

    /// What it says, with no position.
    ///
    /// # Errors
    ///
    /// [`MoveError::Invalid`] if it is no move in any position, or is a null move.
    pub fn san(&self) -> Result<San, MoveError> {
        San::from_ascii(self.0).or_else(|_| San::from_ascii(&self.in_ascii()?))
    }

    /// The rule that it breaks, if [`MoveText::find`] calls it illegal.
    pub fn illegality(&self, position: &Position) -> Option<Illegality> {
        let text = self.in_ascii().ok()?;
        if NULL_MOVES.contains(&&text[..]) { Some(Illegality::Check) } else { position.why_illegal(&text) }
    }

    /// Whether it is a move in some position.
    pub(super) fn is_well_formed(&self) -> bool {
        self.san().is_ok() || self.in_ascii().is_ok_and(|text| NULL_MOVES.contains(&&text[..]))
    }

    fn in_ascii(&self) -> Result<ArrayVec<u8, LONGEST_MOVE>, MoveError> {
        let mut text = ArrayVec::new();
        for letter in symbols(self.0).filter_map(|(_, symbol)| letter(symbol)) {
            let byte = u8::try_from(letter).map_err(|_| MoveError::Invalid)?;
            text.try_push(byte).map_err(|_| MoveError::Invalid)?;
        }
        if let [.., b'3' | b'6', b'e', b'p'] = text[..] {
            text.truncate(text.len() - 2);
        }
        Ok(text)
    }
}

/// What SAN has for a character, which for a pawn's figurine is nothing.
fn letter(symbol: char) -> Option<char> {
    Some(match symbol {
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        // The last two choose between the text and the emoji of a figurine.
        '♙' | '♟' | '\u{fe0e}' | '\u{fe0f}' => return None,
        _ => plain(symbol),
    })
}
