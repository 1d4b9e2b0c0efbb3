//! Moves as the Universal Chess Interface spells them.

use core::fmt;
use core::str::FromStr;

use arrayvec::ArrayVec;
use knightmoves_bitboard::{Bitboard, Role, Square};

use super::finder::Finder;
use super::pattern::PlainPattern;
use super::{as_str, name, only, promotion_role, square};
use crate::moves::Kind;
use crate::{Move, MoveError, Position};

/// A move as the Universal Chess Interface spells it, such as `g1f3`. It needs no position.
///
/// [`Position::uci`] makes one from a move, and [`Position::find_move`] finds the move that it means.
/// It is read in either letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Uci {
    /// The square that the piece leaves.
    pub from: Square,
    /// The square that it lands on; in castling it may be the rook's.
    pub to: Square,
    /// What a pawn becomes.
    pub promotion: Option<Role>,
}

impl Uci {
    /// What [`Position::uci`] gives for [`Move::NULL`]. It is written `0000`, and its fields mean nothing.
    pub const NULL: Self = Self { from: Square::A1, to: Square::A1, promotion: Some(Role::King) };

    /// The text, without the cost of `Display`.
    #[inline]
    pub fn to_ascii(self) -> impl core::ops::Deref<Target = [u8]> {
        let [from_file, from_rank] = name(self.from);
        let [to_file, to_rank] = name(self.to);
        let letter = self.promotion.map_or(0, |role| role.letter().to_ascii_lowercase() as u8);
        let mut text = ArrayVec::from([from_file, from_rank, to_file, to_rank, letter]);
        if self == Self::NULL {
            text.fill(b'0');
        }
        if self.promotion.is_none() || self == Self::NULL {
            text.pop();
        }
        text
    }

    /// Reads text such as `b7b8q`, `b7b8Q` or `B7B8Q`.
    ///
    /// # Errors
    ///
    /// [`MoveError::Invalid`] for anything else.
    pub fn from_ascii(text: &[u8]) -> Result<Self, MoveError> {
        let (from, to, promotion) = match *text.trim_ascii() {
            // In mixed case, as in `B1c3`, the first letter is a bishop.
            [a, _, c, ..] if a.is_ascii_uppercase() != c.is_ascii_uppercase() => {
                return Err(MoveError::Invalid);
            }
            [a, b, c, d] => ([a, b], [c, d], None),
            [a, b, c, d, letter] => ([a, b], [c, d], Some(promotion_role(letter)?)),
            _ => return Err(MoveError::Invalid),
        };
        if matches!(promotion, Some(Role::Pawn | Role::King)) {
            return Err(MoveError::Invalid);
        }
        Ok(Self { from: square(&from)?, to: square(&to)?, promotion })
    }
}

impl FromStr for Uci {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        Self::from_ascii(text.as_bytes())
    }
}

impl fmt::Display for Uci {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(as_str(&self.to_ascii()))
    }
}

impl Position {
    /// A move as UCI. Castling is `e1g1`, or king takes rook in Chess960.
    #[inline]
    pub fn uci(&self, legal_move: Move) -> Uci {
        if legal_move == Move::NULL {
            return Uci::NULL;
        }
        Uci { from: legal_move.from(), to: self.uci_target(legal_move), promotion: legal_move.promotion() }
    }

    #[inline]
    pub(crate) fn uci_target(&self, legal_move: Move) -> Square {
        self.rook_of(legal_move).filter(|_| self.variant().is_chess960()).unwrap_or(legal_move.to())
    }

    #[inline]
    pub(super) fn rook_of(&self, castling: Move) -> Option<Square> {
        self.castling_rook(self.turn(), castling.castling()?)
    }

    /// Reads a legal move in UCI, such as `b7b8q`, `b7b8Q` or `B7B8Q`.
    ///
    /// Castling may be spelled with the king's target or the rook's square. Where `f1g1` could be
    /// a king's step, it is.
    ///
    /// # Errors
    ///
    /// If the text is invalid, the move is illegal, or a promotion lacks its piece.
    pub fn parse_uci(&self, text: impl AsRef<[u8]>) -> Result<Move, MoveError> {
        self.find_move(Uci::from_ascii(text.as_ref())?)
    }

    /// The legal move that a [`Uci`] means, with castling named as in [`Position::parse_uci`].
    ///
    /// # Errors
    ///
    /// If there is none, or a promotion lacks its piece.
    #[inline]
    pub fn find_move(&self, uci: Uci) -> Result<Move, MoveError> {
        let Uci { from, to, promotion } = uci;
        if let (Some(piece), None) = (self.placement().piece_at(from), promotion)
            && let Some(found) =
                Finder::new(self).find(PlainPattern { role: piece.role, origins: from.into(), to })
        {
            return Ok(found);
        }
        self.find_among_generated(uci)
    }

    /// The move that [`Position::uci`] spells so, if it is known to be legal here. Anything else gives a meaningless
    /// move.
    #[inline]
    pub fn find_move_unchecked(&self, uci: Uci) -> Move {
        const DOUBLE_STEP: usize = 16;
        let Uci { from, to, promotion } = uci;
        let placement = self.placement();
        let role = placement.piece_at(from).map_or(Role::Pawn, |piece| piece.role);
        let is_pawn = role == Role::Pawn;
        let leaps = from.file().abs_diff(to.file()) > 1;
        let castles = (role == Role::King) & (leaps | placement.by_color(self.turn()).contains(to));
        if castles | promotion.is_some() | is_pawn & (self.en_passant() == Some(to)) {
            return self.find_among_generated(uci).unwrap_or(Move::NULL);
        }
        let is_double_step = is_pawn & (from.index().abs_diff(to.index()) == DOUBLE_STEP);
        Move::new(if is_double_step { Kind::DOUBLE_STEP } else { Kind::plain(role) }, from, to)
    }

    #[inline(never)]
    fn find_among_generated(&self, uci: Uci) -> Result<Move, MoveError> {
        self.find_among(&self.legal_moves_between(uci.from, Bitboard::FULL), uci)
    }

    /// For moves that all start on the right square.
    pub(crate) fn find_among(
        &self,
        moves: &[Move],
        Uci { from, to, promotion }: Uci,
    ) -> Result<Move, MoveError> {
        if let Some(&castling) = moves.iter().find(|&&found| self.rook_of(found) == Some(to))
            && promotion.is_none()
        {
            return Ok(castling);
        }
        // Castling by its target, only where that is too far for a step.
        let fits = |found: &&Move| {
            found.to() == to && (found.castling().is_none() || from.file().abs_diff(to.file()) > 1)
        };
        only(moves.iter().filter(fits), promotion)
    }
}
