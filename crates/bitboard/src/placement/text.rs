//! A placement as the first field of a FEN.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::Placement;
use crate::{Bitboard, FenError, Piece, Square};

impl Placement {
    /// Reads the first field of a FEN.
    ///
    /// # Errors
    ///
    /// Unless it has eight ranks of eight squares, made of piece letters and digits.
    #[inline]
    pub fn from_ascii(field: &[u8]) -> Result<Self, FenError> {
        // No branch on the text: each byte drops its code in a mailbox, file by file, and moves on.
        // Slashes land on a ninth file exactly when every rank is whole.
        let (mut mailbox, mut next) = ([0u8; 256], 0u32);
        let mut post = |&byte: &u8| {
            mailbox[usize::from(next as u8)] = SYMBOLS.codes[usize::from(byte)];
            next = next.wrapping_add(SYMBOLS.strides[usize::from(byte)]);
        };
        let (words, rest) = field.as_chunks::<8>();
        words.iter().for_each(|word| word.iter().for_each(&mut post));
        rest.iter().for_each(post);
        if next != 64 * 8 + 7 * SLASH_STRIDE || mailbox[64..71] != [SLASH; 7] || field.len() > LONGEST_FIELD {
            return Err(diagnose(field));
        }
        let files = core::array::from_fn(|file| u64::from_be_bytes(mailbox.as_chunks().0[file]));
        let [one, two, four, black] = bit_planes(files).map(Bitboard::from_bits);
        let roles = [one - two - four, two - one - four, one & two, four - one - two, four & one, four & two];
        Ok(Self { roles, colors: [(one | two | four) - black, black] })
    }
}

/// 64 squares and 7 slashes.
const LONGEST_FIELD: usize = 71;
const SLASH: u8 = 0x10;
/// Back eight files and on one rank. The high part counts the slashes.
const SLASH_STRIDE: u32 = (1 << 16) - 63;
const STRAY_STRIDE: u32 = 1 << 24;

/// What each byte of the field means.
struct Symbols {
    /// For a piece: its role counted from 1, plus 8 if it is Black's.
    codes: [u8; 256],
    /// Eight for each square that it covers.
    strides: [u32; 256],
}

static SYMBOLS: Symbols = {
    let (mut codes, mut strides) = ([0; 256], [STRAY_STRIDE; 256]);
    let mut byte = 0;
    while byte < 128 {
        (codes[byte], strides[byte]) = match (Piece::from_letter(byte as u8 as char), byte as u8) {
            (Some(piece), _) => (piece.role as u8 + 1 + 8 * piece.color as u8, 8),
            (_, digit @ b'1'..=b'8') => (0, 8 * (digit - b'0') as u32),
            (_, b'/') => (SLASH, SLASH_STRIDE),
            _ => (0, STRAY_STRIDE),
        };
        byte += 1;
    }
    Symbols { codes, strides }
};

/// From a word for each file, with a four-bit code in each byte, to a board for each of those bits.
#[inline]
fn bit_planes(files: [u64; 8]) -> [u64; 4] {
    let exchange = |low: u64, high: u64, shift: u32, mask: u64| {
        let differing = (low >> shift ^ high) & mask;
        (low ^ differing << shift, high ^ differing)
    };
    let [a, b, c, d] = core::array::from_fn(|file| files[file] | files[file + 4] << 4);
    let ((a, c), (b, d)) = (exchange(a, c, 2, !0 / 5), exchange(b, d, 2, !0 / 5));
    let ((a, b), (c, d)) = (exchange(a, b, 1, !0 / 3), exchange(c, d, 1, !0 / 3));
    [a, b, c, d]
}

/// Why a field that was refused is wrong.
#[cold]
fn diagnose(field: &[u8]) -> FenError {
    let width = |&byte: &u8| SYMBOLS.strides[usize::from(byte)] as usize / 8;
    if let Some(at) = field.iter().position(|&byte| SYMBOLS.strides[usize::from(byte)] == STRAY_STRIDE) {
        let found = field[at..].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        return FenError::Symbol(found.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    let ranks = field.split(|&byte| byte == b'/');
    let mut widths = ranks.clone().map(|rank| rank.iter().map(width).sum()).zip((1..=8).rev());
    match (ranks.count(), widths.find(|&(squares, _)| squares != 8)) {
        (8, Some((squares, rank))) => FenError::RankWidth { rank, squares },
        (count, _) => FenError::RankCount(count),
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, rank) in Square::ALL.chunks(8).rev().enumerate() {
            if row > 0 {
                f.write_char('/')?;
            }
            for run in rank.chunk_by(|&a, &b| !self.occupied().intersects(Bitboard::from(a) | b)) {
                f.write_char(
                    self.piece_at(run[0]).map_or(char::from(b'0' + run.len() as u8), Piece::letter),
                )?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Placement({self})")
    }
}

impl FromStr for Placement {
    type Err = FenError;

    fn from_str(field: &str) -> Result<Self, FenError> {
        Self::from_ascii(field.as_bytes())
    }
}
