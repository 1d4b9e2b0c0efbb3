//! Moves in Standard Algebraic Notation.

use core::fmt;
use core::str::FromStr;

use knightmoves_bitboard::{Bitboard, Role, Square};

use super::finder::Finder;
use super::pattern::{Pattern, PlainPattern, Step};
use super::{as_str, name, only};
use crate::moves::Kind;
use crate::tables::between;
use crate::{CastlingSide, Move, MoveError, Position, Uci};

/// As many characters as `e7xd8=Q+` has.
const LONGEST: usize = 8;

/// A move in Standard Algebraic Notation, such as `Nf3`.
///
/// [`Position::san`] makes one from a move. It can also be read with no position, from the spellings that
/// [`Position::parse_san`] takes, and then says what the text said in standard form.
///
/// ```
/// use knightmoves_position::{Position, Role, San, Square};
///
/// let san: San = "ng1-f3!?".parse()?;
/// assert_eq!((san.as_str(), san.role(), san.to()), ("Ng1f3", Some(Role::Knight), Some(Square::F3)));
/// assert_eq!(Position::default().parse_san(san.as_str())?.from(), Square::G1);
/// # Ok::<(), knightmoves_position::MoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct San {
    /// Zeros follow the text.
    bytes: [u8; LONGEST],
    len: u8,
}

impl San {
    const EMPTY: Self = Self { bytes: [0; LONGEST], len: 0 };

    /// Reads SAN with no position.
    ///
    /// # Errors
    ///
    /// [`MoveError::Invalid`] if the text is no move in any position.
    pub fn from_ascii(text: &[u8]) -> Result<Self, MoveError> {
        let mut san = Self::of(Pattern::from_ascii(text)?);
        if let Some(&sign) = text.iter().find(|sign| b"+#".contains(sign)) {
            san.push_if(true, sign);
        }
        Ok(san)
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        as_str(self.as_bytes())
    }

    /// The text as bytes.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }

    /// The kind of piece that moves. `None` for the null move, and for text like `g1f3` that leaves it open.
    pub fn role(&self) -> Option<Role> {
        match Pattern::from_ascii(self.as_bytes()).ok()? {
            Pattern::Castling(_) => Some(Role::King),
            Pattern::Step(step) => step.bare_origin().is_none().then_some(step.plain().role),
        }
    }

    /// The square that the piece lands on. `None` for castling and the null move.
    pub fn to(&self) -> Option<Square> {
        Some(self.step()?.to)
    }

    /// What the pawn becomes, in a promotion.
    pub fn promotion(&self) -> Option<Role> {
        self.step()?.promotion
    }

    fn step(&self) -> Option<Step> {
        if let Ok(Pattern::Step(step)) = Pattern::from_ascii(self.as_bytes()) { Some(step) } else { None }
    }

    /// Appends a byte with no branch, since the shapes of moves are not predictable.
    #[inline(always)]
    fn push_if(&mut self, is_needed: bool, byte: u8) {
        let shifted = u64::from(byte * u8::from(is_needed)).wrapping_shl(8 * u32::from(self.len));
        self.bytes = (u64::from_le_bytes(self.bytes) | shifted).to_le_bytes();
        self.len += u8::from(is_needed);
    }

    fn spelled(text: &[u8]) -> Self {
        let mut san = Self::EMPTY;
        text.iter().for_each(|&byte| san.push_if(true, byte));
        san
    }

    #[inline(always)]
    fn of(pattern: Pattern) -> Self {
        let Step { role, file, rank, takes, to, promotion } = match pattern {
            Pattern::Step(step) => step,
            Pattern::Castling(CastlingSide::King) => return Self::spelled(b"O-O"),
            Pattern::Castling(CastlingSide::Queen) => return Self::spelled(b"O-O-O"),
        };
        let role = role.unwrap_or(Role::Pawn);
        let mut san = Self::EMPTY;
        // Without its letter, a pawn that names its rank could be another piece.
        san.push_if((role != Role::Pawn) | rank.is_some() & file.is_none(), role.letter() as u8);
        san.push_if(file.is_some(), b'a' + file.unwrap_or(0));
        san.push_if(rank.is_some(), b'1' + rank.unwrap_or(0));
        san.push_if(takes, b'x');
        name(to).into_iter().for_each(|byte| san.push_if(true, byte));
        if let Some(role) = promotion {
            san.push_if(true, b'=');
            san.push_if(true, role.letter() as u8);
        }
        san
    }
}

impl FromStr for San {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        Self::from_ascii(text.as_bytes())
    }
}

impl AsRef<str> for San {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("San").field(&self.as_str()).finish()
    }
}

impl Position {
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
    /// As [`Position::play`].
    pub fn san(&self, candidate: Move) -> Result<San, MoveError> {
        let plain =
            PlainPattern { role: candidate.role(), origins: candidate.from().into(), to: candidate.to() };
        let is_plain = Finder::new(self).find(plain) == Some(candidate);
        let next = if is_plain { self.play_unchecked(candidate) } else { self.play(candidate)? };
        Ok(self.san_leading_to(candidate, &next))
    }

    /// Like [`Position::san`], for a move that has been played already and has led to `next`. Nothing is checked:
    /// with any other move or position, the text is meaningless.
    #[inline]
    pub fn san_leading_to(&self, played: Move, next: &Self) -> San {
        self.san_with_replies(played, next, || next.count_legal_moves() > 0)
    }

    /// For callers that may know whether a move is mate without generating the replies.
    #[inline(always)]
    pub(crate) fn san_with_replies(
        &self,
        played: Move,
        next: &Self,
        has_reply: impl FnOnce() -> bool,
    ) -> San {
        if played == Move::NULL {
            return San::spelled(b"--");
        }
        let mut san =
            San::of(played.castling().map_or_else(|| Pattern::Step(self.step(played)), Pattern::Castling));
        let placement = next.placement();
        let enemies = placement.by_color(self.turn());
        if !Finder::new(next).is_safe(next.king(next.turn()), placement.occupied().bits(), enemies.bits()) {
            san.push_if(true, if has_reply() { b'+' } else { b'#' });
        }
        san
    }

    /// SAN for any board, given its legal moves and, if the move gives check, whether that is mate.
    #[cfg(feature = "alloc")]
    pub(crate) fn san_among(&self, played: Move, legal_moves: &[Move], mate: Option<bool>) -> San {
        if played == Move::NULL {
            return San::spelled(b"--");
        }
        let is_rival = |other: &&Move| {
            (other.role(), other.to()) == (played.role(), played.to()) && other.from() != played.from()
        };
        let rivals = legal_moves.iter().filter(is_rival).map(|rival| rival.from()).collect();
        let step = || Pattern::Step(self.step_apart_from(played, rivals));
        let mut san = San::of(played.castling().map_or_else(step, Pattern::Castling));
        san.push_if(mate.is_some(), if mate == Some(true) { b'#' } else { b'+' });
        san
    }

    /// As much of a legal move as tells it from the others.
    #[inline(always)]
    fn step(&self, played: Move) -> Step {
        let mut rivals =
            Finder::new(self).reaching(played.role(), !Bitboard::from(played.from()), played.to());
        if !rivals.is_empty() && played.role() != Role::Pawn {
            rivals = self.legal_moves_between(rivals, played.to()).iter().map(|rival| rival.from()).collect();
        }
        self.step_apart_from(played, rivals)
    }

    /// `rivals` are the other pieces of its kind that can go to its square.
    #[inline(always)]
    fn step_apart_from(&self, played: Move, rivals: Bitboard) -> Step {
        let role = played.role();
        let from = played.from();
        let to = played.to();
        let takes = self.placement().occupied().contains(to) | played.is_en_passant();
        let mut needs_file = takes & (role == Role::Pawn);
        let mut needs_rank = false;
        if !rivals.is_empty() && role != Role::Pawn {
            needs_rank = rivals.intersects(Bitboard::file(from.file()));
            needs_file = !needs_rank || rivals.intersects(Bitboard::rank(from.rank()));
        }
        let file = needs_file.then_some(from.file());
        let rank = needs_rank.then_some(from.rank());
        Step { role: Some(role), file, rank, takes, to, promotion: played.promotion() }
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
        let step = match Pattern::from_ascii(text.as_ref())? {
            Pattern::Step(step) => step,
            Pattern::Castling(side) => return self.find_castling(side).ok_or(MoveError::Illegal),
        };
        if let Some(from) = step.bare_origin() {
            return self.find_move(Uci { from, to: step.to, promotion: step.promotion });
        }
        let plain = step.plain();
        if let (Some(found), None) = (Finder::new(self).find(plain), step.promotion) {
            return Ok(found);
        }
        // What is left is rare: a promotion, en passant, a twin that is pinned, or a mistake.
        let moves = self.legal_moves_between(plain.origins & self.placement().by_role(plain.role), plain.to);
        only(moves.iter().filter(|candidate| candidate.castling().is_none()), step.promotion)
    }

    pub(crate) fn find_castling(&self, side: CastlingSide) -> Option<Move> {
        let us = self.turn();
        let king = self.king(us);
        let rook = self.castling_rook(us, side)?;
        let others = self.placement().occupied() - king - rook;
        let enemies = self.placement().by_color(!us);
        let finder = Finder::new(self);
        let mut crossed = (between(king, side.king_target(us)) | king | side.king_target(us)).iter();
        let is_legal = !self.castling_path(side, rook).intersects(others)
            && crossed.all(|square| finder.is_safe(square, others.bits(), enemies.bits()));
        is_legal.then(|| Move::new(Kind::CASTLING, king, side.king_target(us)))
    }

    /// The squares that the king and the rook cross or land on.
    pub(super) fn castling_path(&self, side: CastlingSide, rook: Square) -> Bitboard {
        let king_to = side.king_target(self.turn());
        let rook_to = side.rook_target(self.turn());
        between(self.king(self.turn()), king_to) | king_to | between(rook, rook_to) | rook_to
    }
}
