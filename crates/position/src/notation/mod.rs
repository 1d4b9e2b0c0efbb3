//! Moves as UCI and SAN: read leniently, written canonically.

mod finder;
mod illegality;
mod pattern;
mod san;
mod uci;

use knightmoves_bitboard::{Role, Square};

pub use self::illegality::Illegality;
pub use self::san::San;
pub use self::uci::Uci;
#[cfg(feature = "std")]
pub(crate) use self::{finder::Replay, pattern::PlainPattern};
use crate::{Move, Position};

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a move in any position.
    #[error("invalid move; expected SAN such as Nf3, or UCI such as g1f3")]
    Invalid,
    /// No legal move fits.
    #[error("illegal move")]
    Illegal,
    /// Several legal moves fit.
    #[error("ambiguous move; add the file or rank of the piece that moves")]
    Ambiguous,
    /// A pawn reaches the last rank, and the text does not say what it becomes.
    #[error("illegal move: a promotion needs its piece, as in e8=Q or e7e8q")]
    MissingPromotion,
}

impl Position {
    /// Reads a legal move in UCI or SAN.
    ///
    /// # Errors
    ///
    /// As [`Position::parse_san`].
    pub fn parse_move(&self, text: impl AsRef<[u8]>) -> Result<Move, MoveError> {
        match self.parse_uci(&text) {
            Err(MoveError::Invalid) => self.parse_san(text),
            read => read,
        }
    }
}

/// The one candidate with this promotion.
fn only<'a>(
    candidates: impl Iterator<Item = &'a Move> + Clone,
    promotion: Option<Role>,
) -> Result<Move, MoveError> {
    let mut fitting = candidates.clone().filter(|candidate| candidate.promotion() == promotion);
    match (fitting.next(), fitting.next()) {
        (Some(&found), None) => Ok(found),
        (Some(_), Some(_)) => Err(MoveError::Ambiguous),
        (None, _) if promotion.is_none() && candidates.count() > 0 => Err(MoveError::MissingPromotion),
        (None, _) => Err(MoveError::Illegal),
    }
}

fn square(name: &[u8]) -> Result<Square, MoveError> {
    Square::from_ascii(name).map_err(|_| MoveError::Invalid)
}

fn promotion_role(letter: u8) -> Result<Role, MoveError> {
    Role::from_letter(letter.into()).ok_or(MoveError::Invalid)
}

#[inline]
pub(crate) fn name(square: Square) -> [u8; 2] {
    [b'a' + square.file(), b'1' + square.rank()]
}

pub(crate) fn as_str(ascii: &[u8]) -> &str {
    str::from_utf8(ascii).expect("notation is ASCII")
}
