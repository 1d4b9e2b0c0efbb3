//! Moves as UCI and SAN: read leniently, written canonically.

use core::fmt::{self, Write};
use core::str::FromStr;

use arrayvec::ArrayString;
use knightmoves_bitboard::{Bitboard, Role, Square};

use crate::{CastlingSide, Move, Position};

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
        f.pad(&spell(|text| {
            write!(text, "{}{}", self.from, self.to)?;
            self.promotion.map_or(Ok(()), |role| text.write_char(role.letter().to_ascii_lowercase()))
        }))
    }
}

/// A move in Standard Algebraic Notation, such as `Nf3`; see [`Position::san`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct San(ArrayString<7>);

impl San {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for San {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// No move takes more than seven characters, as `Qa1xb2+` and `axb8=Q#` do.
fn spell(write: impl FnOnce(&mut ArrayString<7>) -> fmt::Result) -> ArrayString<7> {
    let mut text = ArrayString::new();
    write(&mut text).expect("a move fits in seven characters");
    text
}

impl Position {
    /// A move as UCI. Castling is `e1g1`, or king takes rook in Chess960.
    #[inline]
    pub fn uci(&self, legal_move: Move) -> Uci {
        Uci { from: legal_move.from(), to: self.uci_target(legal_move), promotion: legal_move.promotion() }
    }

    #[inline]
    pub(crate) fn uci_target(&self, legal_move: Move) -> Square {
        self.rook_of(legal_move).filter(|_| self.variant().is_chess960()).unwrap_or(legal_move.to())
    }

    #[inline]
    fn rook_of(&self, castling: Move) -> Option<Square> {
        self.castling_rook(self.turn(), castling.castling()?)
    }

    /// A move as SAN, with `+` or `#`.
    ///
    /// ```
    /// use knightmoves_position::Position;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/4K3/R6R w - - 0 1".parse()?;
    /// assert_eq!(position.san(position.parse_uci("a1d1")?)?.as_str(), "Rad1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`MoveError::Illegal`] unless the move is legal here.
    pub fn san(&self, candidate: Move) -> Result<San, MoveError> {
        let next = self.play(candidate)?;
        Ok(San(spell(|text| {
            match candidate.castling() {
                Some(CastlingSide::King) => text.write_str("O-O")?,
                Some(CastlingSide::Queen) => text.write_str("O-O-O")?,
                None => self.write_san(candidate, text)?,
            }
            if next.is_check() {
                text.write_char(if next.is_checkmate() { '#' } else { '+' })
            } else {
                Ok(())
            }
        })))
    }

    fn write_san(&self, legal_move: Move, text: &mut impl Write) -> fmt::Result {
        let role = legal_move.role();
        let from = legal_move.from();
        let to = legal_move.to();
        let takes = self.captured(legal_move).is_some();
        let mut needs_file = takes;
        let mut needs_rank = false;
        if role != Role::Pawn {
            text.write_char(role.letter())?;
            let rivals = self.legal_moves_between(self.placement().by_role(role) - from, to);
            needs_rank = rivals.iter().any(|rival| rival.from().file() == from.file());
            needs_file = rivals.iter().any(|rival| !needs_rank || rival.from().rank() == from.rank());
        }
        for (is_needed, symbol) in
            [(needs_file, b'a' + from.file()), (needs_rank, b'1' + from.rank()), (takes, b'x')]
        {
            if is_needed {
                text.write_char(symbol.into())?;
            }
        }
        write!(text, "{to}")?;
        legal_move.promotion().map_or(Ok(()), |role| write!(text, "={}", role.letter()))
    }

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
    pub fn find_move(&self, uci: Uci) -> Result<Move, MoveError> {
        let Uci { from, to, promotion } = uci;
        let moves = self.legal_moves_between(from, Bitboard::FULL);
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

    /// Reads a legal move in SAN.
    ///
    /// Also read are `0-0`, needless or long origins (`Ngf3`, `Ng1-f3`), `e8Q`, a missing or wrong
    /// `x`, `+` or `#`, `e.p.`, `!` and `?`, and piece letters in lower case, but for the bishop's.
    ///
    /// # Errors
    ///
    /// If the text is invalid, the move is illegal or ambiguous, or a promotion lacks its piece.
    pub fn parse_san(&self, text: impl AsRef<[u8]>) -> Result<Move, MoveError> {
        let mut text = text.as_ref().trim_ascii();
        while let [rest @ .., b'+' | b'#' | b'!' | b'?' | b' '] | [rest @ .., b'e', b'.', b'p', b'.'] = text {
            text = rest;
        }
        let castling = match text {
            b"O-O" | b"0-0" | b"o-o" | b"OO" => Some(CastlingSide::King),
            b"O-O-O" | b"0-0-0" | b"o-o-o" | b"OOO" => Some(CastlingSide::Queen),
            _ => None,
        };
        if castling.is_some() {
            let moves = self.legal_moves_between(self.king(self.turn()), Bitboard::FULL);
            return only(moves.iter().filter(|candidate| candidate.castling() == castling), None);
        }

        let (text, promotion) = match text {
            [rest @ .., b'=', letter] | [rest @ .., letter @ b'A'..=b'z'] => {
                (rest, Some(promotion_role(*letter)?))
            }
            _ => (text, None),
        };
        let (text, to) = text.split_last_chunk::<2>().ok_or(MoveError::Invalid)?;
        let to = square(to)?;
        let text = text.strip_suffix(b"x").or(text.strip_suffix(b"-")).unwrap_or(text);
        // A `b` is a file, not a bishop.
        let role = text
            .first()
            .filter(|&&letter| letter != b'b')
            .and_then(|&letter| Role::from_letter(letter.into()));
        let origins = match (role, &text[usize::from(role.is_some())..]) {
            (None, from @ [_, _]) => return self.find_move(Uci { from: square(from)?, to, promotion }),
            (_, from @ [_, _]) => square(from)?.into(),
            (_, [file @ b'a'..=b'h']) => Bitboard::file(file - b'a'),
            (None | Some(Role::Pawn), []) => Bitboard::file(to.file()),
            (Some(_), [rank @ b'1'..=b'8']) => Bitboard::rank(rank - b'1'),
            (Some(_), []) => Bitboard::FULL,
            _ => return Err(MoveError::Invalid),
        };
        let moves =
            self.legal_moves_between(origins & self.placement().by_role(role.unwrap_or(Role::Pawn)), to);
        only(moves.iter().filter(|candidate| candidate.castling().is_none()), promotion)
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
