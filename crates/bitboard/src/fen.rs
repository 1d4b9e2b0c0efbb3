//! The syntax of Forsyth-Edwards Notation.

use core::str::FromStr;

use crate::{Color, Placement, Square};

/// The fields of a FEN, checked for syntax only: it need not be a legal position.
///
/// Any fields after the first may be left off the end. They default to `w - - 0 1`.
///
/// ```
/// use knightmoves_bitboard::{Color, Fen, FenError};
///
/// let fen: Fen = "8/8/8/3q4/8/8/8/8 b".parse()?;
/// assert_eq!((fen.turn, fen.fullmove_number), (Color::Black, 1));
/// assert_eq!("8/8/8/3q3/8/8/8/8".parse::<Fen>(), Err(FenError::RankWidth { rank: 5, squares: 7 }));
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
        let mut fields = rest.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty());
        fen.turn = match fields.next() {
            None | Some(b"w" | b"W") => Color::White,
            Some(b"b" | b"B") => Color::Black,
            Some(_) => return Err(FenError::Turn),
        };
        if let Some(letters) = fields.next().filter(|&field| field != b"-") {
            for (index, &letter) in letters.iter().enumerate() {
                match (fen.castling.get_mut(index), letter.to_ascii_lowercase()) {
                    (Some(slot), b'k' | b'q' | b'a'..=b'h') => *slot = letter,
                    _ => return Err(FenError::Castling),
                }
            }
        }
        if let Some(name) = fields.next().filter(|&field| field != b"-") {
            fen.en_passant = Some(Square::from_ascii(name).map_err(|_| FenError::EnPassant)?);
        }
        fen.halfmove_clock = fields.next().map_or(Some(0), counter).ok_or(FenError::HalfmoveClock)?;
        fen.fullmove_number = fields.next().map_or(Some(1), counter).ok_or(FenError::FullmoveNumber)?.max(1);
        fields.next().map_or(Ok(fen), |_| Err(FenError::ExtraField))
    }

    /// The letters of the castling field, as written: `KQkq` or files.
    #[inline]
    pub fn castling_letters(&self) -> impl Iterator<Item = char> {
        self.castling.into_iter().take_while(|&letter| letter != 0).map(char::from)
    }
}

/// The index of the first white space, or the length.
#[inline]
fn first_space(text: &[u8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // Eight bytes at a time, for as long as none is a space or below.
    let has_low_byte = |word: u64| word.wrapping_sub(ONES * 0x21) & !word & (ONES * 0x80) != 0;
    let words = text.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
    let skipped = 8 * words.take_while(|&word| !has_low_byte(word)).count();
    text[skipped..].iter().position(u8::is_ascii_whitespace).map_or(text.len(), |index| skipped + index)
}

#[inline]
fn counter(digits: &[u8]) -> Option<u32> {
    digits
        .iter()
        .try_fold(0u32, |value, &byte| value.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?))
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

/// Which field of a FEN is malformed, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The board holds this stray byte.
    #[error("the FEN's board holds '{}'; expected piece letters, digits 1 to 8 and '/'", .0.escape_ascii())]
    Symbol(u8),
    /// The board has this many ranks.
    #[error("the FEN's board should have 8 ranks between slashes, not {0}")]
    RankCount(usize),
    /// A rank is too short or too long.
    #[error("rank {rank} of the FEN's board should have 8 squares, not {squares}")]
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
