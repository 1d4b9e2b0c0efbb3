//! What SAN says about a move, before any position is looked at.

use knightmoves_bitboard::{Bitboard, Role, Square};

use super::{promotion_role, square};
use crate::{CastlingSide, MoveError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    Castling(CastlingSide),
    Step(Step),
}

/// Any move but castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    /// `None` for a pawn, and for whatever stands on an origin that is given in full.
    pub(super) role: Option<Role>,
    pub(super) file: Option<u8>,
    pub(super) rank: Option<u8>,
    pub(super) takes: bool,
    pub(super) to: Square,
    pub(super) promotion: Option<Role>,
}

impl Pattern {
    /// See [`Position::parse_san`](crate::Position::parse_san) for what is read.
    pub(super) fn from_ascii(text: &[u8]) -> Result<Self, MoveError> {
        let mut text = text.trim_ascii();
        while let [rest @ .., b'+' | b'#' | b'!' | b'?' | b' '] | [rest @ .., b'e', b'.', b'p', b'.'] = text {
            text = rest;
        }
        match text {
            b"O-O" | b"0-0" | b"o-o" | b"OO" => Ok(Self::Castling(CastlingSide::King)),
            b"O-O-O" | b"0-0-0" | b"o-o-o" | b"OOO" => Ok(Self::Castling(CastlingSide::Queen)),
            _ => Step::from_ascii(text).map(Self::Step),
        }
    }
}

impl Step {
    fn from_ascii(text: &[u8]) -> Result<Self, MoveError> {
        let (text, promotion) = match text {
            [rest @ .., b'=', letter] | [rest @ .., letter @ b'A'..=b'z'] => {
                (rest, Some(promotion_role(*letter)?))
            }
            _ => (text, None),
        };
        let (text, to) = text.split_last_chunk::<2>().ok_or(MoveError::Invalid)?;
        let takes = text.ends_with(b"x");
        let text = text.strip_suffix(b"x").or(text.strip_suffix(b"-")).unwrap_or(text);
        // A `b` is a file, not a bishop.
        let letter = text.first().filter(|&&letter| letter != b'b');
        let role = letter.and_then(|&letter| Role::from_letter(letter.into()));
        let (file, rank) = match (role, &text[usize::from(role.is_some())..]) {
            (_, from @ [_, _]) => square(from).map(|from| (Some(from.file()), Some(from.rank())))?,
            (_, [file @ b'a'..=b'h']) => (Some(file - b'a'), None),
            (Some(_), [rank @ b'1'..=b'8']) => (None, Some(rank - b'1')),
            (_, []) => (None, None),
            _ => return Err(MoveError::Invalid),
        };
        Ok(Self { role, file, rank, takes, to: square(to)?, promotion })
    }

    /// The origin, if it is given in full and no piece is named.
    pub(super) fn bare_origin(&self) -> Option<Square> {
        Square::new(self.file?, self.rank?).filter(|_| self.role.is_none())
    }

    pub(super) fn plain(&self) -> PlainPattern {
        let role = self.role.unwrap_or(Role::Pawn);
        let origins = match (self.file, self.rank) {
            (None, None) if role == Role::Pawn => Bitboard::file(self.to.file()),
            (file, rank) => {
                file.map_or(Bitboard::FULL, Bitboard::file) & rank.map_or(Bitboard::FULL, Bitboard::rank)
            }
        };
        PlainPattern { role, origins, to: self.to }
    }
}

/// A piece of some kind goes from one of some squares to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlainPattern {
    pub(crate) role: Role,
    pub(super) origins: Bitboard,
    pub(super) to: Square,
}

/// What each byte means in SAN.
#[cfg(feature = "std")]
struct Symbols {
    /// A pawn, unless it is a piece's letter.
    roles: [Role; 256],
    /// The squares of a file or rank, and all for 0.
    origins: [Bitboard; 256],
}

#[cfg(feature = "std")]
static SYMBOLS: Symbols = {
    let mut symbols = Symbols { roles: [Role::Pawn; 256], origins: [Bitboard::EMPTY; 256] };
    symbols.origins[0] = Bitboard::FULL;
    let mut nth = 0;
    while nth < 8 {
        symbols.origins[(b'a' + nth) as usize] = Bitboard::file(nth);
        symbols.origins[(b'1' + nth) as usize] = Bitboard::rank(nth);
        let role = Role::ALL[nth as usize % Role::ALL.len()];
        if !matches!(role, Role::Pawn) {
            symbols.roles[role.letter() as usize] = role;
        }
        nth += 1;
    }
    symbols
};

impl PlainPattern {
    /// The fast path of [`Pattern::from_ascii`], for SAN such as `e4`, `exd5` or `Nbd2+` with white space after
    /// it. Gives its length too. The shapes of moves vary too much for branches, so bytes are cut off the ends
    /// of one number.
    #[cfg(feature = "std")]
    #[inline(always)]
    pub(crate) fn quick(word: u64) -> Option<(Self, usize)> {
        const PAST_SPACES: u64 = u64::from_le_bytes([b' ' + 1; 8]);
        const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);
        // The first byte that is a space or below is the first to borrow.
        let len = (word.wrapping_sub(PAST_SPACES) & !word & HIGH_BITS).trailing_zeros() / 8;
        let role = SYMBOLS.roles[usize::from(word as u8)];

        // Backwards, without the piece's letter: the last byte is the lowest.
        let letter = u32::from(role != Role::Pawn);
        let mut rest = (word >> (8 * letter)).swap_bytes().wrapping_shr(64 - 8 * (len - letter));
        rest >>= 8 * u32::from(matches!(rest as u8, b'+' | b'#'));
        let rank = (rest as u8).wrapping_sub(b'1');
        let file = ((rest >> 8) as u8).wrapping_sub(b'a');
        rest >>= 16;
        rest >>= 8 * u32::from(rest as u8 == b'x');

        // A pawn that names no file stays on its own.
        let origin = core::hint::select_unpredictable(
            (rest == 0) & (letter == 0),
            b'a'.wrapping_add(file).into(),
            rest,
        );
        let is_sound = (len > letter)
            & ((rank | file) < 8)
            & (origin <= u8::MAX.into())
            & ((letter == 1) | (origin >= b'a'.into()));
        let to = Square::from_index_wrapping(usize::from(rank) * 8 + usize::from(file));
        is_sound.then_some((Self { role, origins: SYMBOLS.origins[origin as u8 as usize], to }, len as usize))
    }
}
