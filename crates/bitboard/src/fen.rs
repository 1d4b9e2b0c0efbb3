//! The syntax of Forsyth-Edwards Notation.

use core::fmt::{self, Write};
use core::hint::select_unpredictable;
use core::str::FromStr;

use crate::{Color, Placement, Square};

/// Set in a letter, it gives the lower case.
const LOWER_CASE: u8 = 0x20;

/// The fields of a FEN, checked for syntax only: it need not be a legal position.
///
/// Any fields after the first may be left off the end. They default to `w - - 0 1`. It is displayed with
/// all six.
///
/// ```
/// use knightmoves_bitboard::{Color, Fen, FenError};
///
/// let fen: Fen = "8/8/8/3q4/8/8/8/8 b".parse()?;
/// assert_eq!((fen.turn, fen.fullmove_number), (Color::Black, 1));
/// assert_eq!(fen.to_string(), "8/8/8/3q4/8/8/8/8 b - - 0 1");
/// assert!(matches!("8/8/8/3q3/8/8/8/8".parse::<Fen>(), Err(FenError::RankWidth { rank: 5, .. })));
/// # Ok::<(), FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fen {
    /// The pieces.
    pub placement: Placement,
    /// The side to move.
    pub turn: Color,
    castling: [u8; 4],
    /// The square that a pawn has just crossed in its double step.
    pub en_passant: Option<Square>,
    /// Half moves since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move, from 1.
    pub fullmove_number: u32,
}

impl Fen {
    /// Reads a FEN. Runs of white space count as one, and move number 0 is read as 1.
    ///
    /// # Errors
    ///
    /// If a field is malformed; the error says which.
    #[inline]
    pub fn from_ascii(text: &[u8]) -> Result<Self, FenError> {
        let text = text.trim_ascii_start();
        let (board, rest) = text.split_at(first_space(text));
        let mut fen = Self::from(Placement::from_ascii(board)?);
        let mut fields = Fields(rest);
        fields.read(FenError::Turn, |text| {
            let letter = text[0] | LOWER_CASE;
            // Either side is as likely, so a branch would mispredict.
            fen.turn = select_unpredictable(letter == b'w', Color::White, Color::Black);
            usize::from(letter == b"wb"[fen.turn as usize])
        })?;
        fields.read(FenError::Castling, |text| {
            let is_right = |letter: &&u8| matches!(**letter | LOWER_CASE, b'k' | b'q' | b'a'..=b'h');
            let mut len = 0;
            for (slot, &letter) in fen.castling.iter_mut().zip(text.iter().take_while(is_right)) {
                *slot = letter;
                len += 1;
            }
            len + usize::from(text[0] == b'-')
        })?;
        fields.read(FenError::EnPassant, |text| {
            fen.en_passant = text.get(..2).and_then(|name| Square::from_ascii(name).ok());
            if fen.en_passant.is_some() { 2 } else { usize::from(text[0] == b'-') }
        })?;
        fields.read(FenError::HalfmoveClock, |text| counter(text, &mut fen.halfmove_clock))?;
        fields.read(FenError::FullmoveNumber, |text| counter(text, &mut fen.fullmove_number))?;
        fields.read(FenError::ExtraField, |_| 0)?;
        fen.fullmove_number = fen.fullmove_number.max(1);
        Ok(fen)
    }

    /// The letters of the castling field, as written: `KQkq` or files.
    #[inline]
    pub fn castling_letters(&self) -> impl Iterator<Item = char> {
        self.castling.into_iter().take_while(|&letter| letter != 0).map(char::from)
    }

    /// Sets the castling field. For positions, which know that they give up to four fitting letters.
    #[doc(hidden)]
    #[inline]
    pub fn set_castling_letters(&mut self, mut letters: impl Iterator<Item = u8>) {
        self.castling.fill_with(|| letters.next().unwrap_or(0));
    }
}

/// The text after the last field that was read.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    /// Gives the next field, if there is one, to a reader that says how many bytes it understood.
    #[inline(always)]
    fn read(&mut self, error: FenError, reader: impl FnOnce(&[u8]) -> usize) -> Result<(), FenError> {
        // One space is the usual gap, and needs no loop.
        let text = match self.0 {
            [b' ', rest @ ..] if rest.first().is_some_and(|&byte| byte > b' ') => rest,
            spaced => spaced.trim_ascii_start(),
        };
        self.0 = if text.is_empty() { text } else { &text[reader(text)..] };
        if self.0.first().is_none_or(|&byte| byte == b' ' || byte.is_ascii_whitespace()) {
            Ok(())
        } else {
            Err(error)
        }
    }
}

/// Reads as many digits as fit in the counter, and gives their number.
#[inline(always)]
fn counter(text: &[u8], counter: &mut u32) -> usize {
    let mut value = 0;
    let mut len = 0;
    while let Some(digit @ 0..=9) = text.get(len).map(|byte| byte.wrapping_sub(b'0')) {
        let Ok(longer) = u32::try_from(u64::from(value) * 10 + u64::from(digit)) else { break };
        value = longer;
        len += 1;
    }
    *counter = value;
    len
}

/// The index of the first white space, or the length.
///
/// This is `position(u8::is_ascii_whitespace)`, after skipping eight bytes at a time to the first that is a
/// space or below.
#[inline]
fn first_space(text: &[u8]) -> usize {
    const PAST_SPACES: u64 = u64::from_le_bytes([b' ' + 1; 8]);
    const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);
    let (words, _) = text.as_chunks();
    let mut skipped = 0;
    for &word in words {
        let word = u64::from_le_bytes(word);
        // The first such byte is the first to borrow, which sets a high bit that it did not have.
        let low_bytes = word.wrapping_sub(PAST_SPACES) & !word & HIGH_BITS;
        if low_bytes != 0 {
            skipped += low_bytes.trailing_zeros() as usize / 8;
            break;
        }
        skipped += 8;
    }
    text[skipped..].iter().position(u8::is_ascii_whitespace).map_or(text.len(), |index| skipped + index)
}

impl From<Placement> for Fen {
    #[inline]
    fn from(placement: Placement) -> Self {
        Self {
            placement,
            turn: Color::White,
            castling: [0; 4],
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }
}

impl FromStr for Fen {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        Self::from_ascii(text.as_bytes())
    }
}

impl fmt::Display for Fen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turn = if self.turn == Color::White { 'w' } else { 'b' };
        write!(f, "{} {turn} ", self.placement)?;
        if self.castling_letters().next().is_none() {
            f.write_char('-')?;
        }
        self.castling_letters().try_for_each(|letter| f.write_char(letter))?;
        match self.en_passant {
            Some(square) => write!(f, " {square}")?,
            None => f.write_str(" -")?,
        }
        write!(f, " {} {}", self.halfmove_clock, self.fullmove_number)
    }
}

/// Which field of a FEN is malformed, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The board holds this stray character.
    #[error("the FEN's board holds {0:?}; expected piece letters, digits 1 to 8 and '/'")]
    Symbol(char),
    /// The board has this many ranks.
    #[error("the FEN's board should have 8 ranks between slashes, not {0}")]
    RankCount(usize),
    /// A rank is too short or too long.
    #[error("rank {rank} of the FEN's board should have 8 squares, not {squares}")]
    #[non_exhaustive]
    RankWidth {
        /// The rank, from 1 to 8.
        rank: u8,
        /// How many squares it has.
        squares: usize,
    },
    /// The second field.
    #[error("the FEN's side to move should be w or b")]
    Turn,
    /// The third field.
    #[error("the FEN's castling rights should be - or up to four of KQkq or file letters")]
    Castling,
    /// The fourth field.
    #[error("the FEN's en passant field should be - or a square")]
    EnPassant,
    /// The fifth field.
    #[error("the FEN's halfmove clock should be a number below 2^32")]
    HalfmoveClock,
    /// The sixth field.
    #[error("the FEN's move number should be a number below 2^32")]
    FullmoveNumber,
    /// Something follows the sixth field.
    #[error("the FEN has more than six fields")]
    ExtraField,
}
