//! A placement as the first field of a FEN.
//!
//! The plain reader is this loop, whose branches mispredict on nearly every byte:
//!
//! ```text
//! for byte in field {
//!     match byte {
//!         letter => { put(square(file, rank), piece(letter)); file += 1 }
//!         digit => file += digit,
//!         '/' => { check(file == 8); file = 0; rank -= 1 }
//!     }
//! }
//! ```
//!
//! [`Placement::from_ascii`] does the same with no branch on the text:
//!
//! 1. Every byte is treated alike. It writes its code to a mailbox and moves a cursor on, both by table.
//! 2. The checks wait until the end, when the cursor and the places of the slashes tell all.
//! 3. The codes are turned into sets all at once, by transposing their bits.

use core::fmt;
use core::str::FromStr;

use super::Placement;
use super::writing::ROOM;
use crate::{Bitboard, Color, FenError, Piece};

const SLASHES: usize = 7;
const LONGEST_FIELD: usize = 64 + SLASHES;

/// A piece's code is its role counted from 1, with this bit if it is Black's. An empty square's is 0.
const BLACK_CODE: u8 = 8;
const SLASH_CODE: u8 = 16;

/// The cursor's low byte is a place in the mailbox, which holds the board file by file, each from the top.
const FILE_STRIDE: u32 = 8;
/// The slash after a whole rank lands on a ninth file.
const NINTH_FILE: usize = 8 * FILE_STRIDE as usize;
/// The cursor's higher bytes count the slashes and the stray bytes.
const ONE_SLASH: u32 = 1 << 16;
const STRAY_STRIDE: u32 = 1 << 24;
/// Back eight files, and down one rank.
const SLASH_STRIDE: u32 = ONE_SLASH - 8 * FILE_STRIDE + 1;
/// Where a sound field leaves the cursor.
const LAST_CURSOR: u32 = 64 * FILE_STRIDE + SLASHES as u32 * SLASH_STRIDE;

impl Placement {
    /// Reads the first field of a FEN.
    ///
    /// # Errors
    ///
    /// Unless it has eight ranks of eight squares, made of piece letters and digits.
    #[inline]
    pub fn from_ascii(field: &[u8]) -> Result<Self, FenError> {
        // A place for each value of a byte, so that no write needs a bounds check.
        let mut mailbox = [0u8; 256];
        let mut cursor = 0u32;
        let mut post = |&byte: &u8| {
            mailbox[usize::from(cursor as u8)] = SYMBOLS.codes[usize::from(byte)];
            cursor = cursor.wrapping_add(SYMBOLS.strides[usize::from(byte)]);
        };
        // In eights, which the compiler unrolls.
        let (eights, rest) = field.as_chunks::<8>();
        for eight in eights {
            eight.iter().for_each(&mut post);
        }
        rest.iter().for_each(post);

        let are_ranks_whole = mailbox[NINTH_FILE..NINTH_FILE + SLASHES] == [SLASH_CODE; SLASHES];
        // A longer field could wrap the cursor's counts round.
        if cursor != LAST_CURSOR || !are_ranks_whole || field.len() > LONGEST_FIELD {
            return Err(diagnose(field));
        }
        let (files, _) = mailbox.as_chunks();
        let files = core::array::from_fn(|file| u64::from_be_bytes(files[file]));
        Ok(Self::from_planes(bit_planes(files)))
    }

    /// From the squares whose codes have each bit.
    #[inline]
    fn from_planes(planes: [u64; 4]) -> Self {
        let [one, two, four, black] = planes.map(Bitboard::from_bits);
        let pawns = one - two - four;
        let knights = two - one - four;
        let bishops = one & two;
        let rooks = four - one - two;
        let queens = four & one;
        let kings = four & two;
        let white = (one | two | four) - black;
        Self { roles: [pawns, knights, bishops, rooks, queens, kings], colors: [white, black] }
    }
}

/// For each byte, what it writes to the mailbox and what it adds to the cursor.
struct Symbols {
    codes: [u8; 256],
    strides: [u32; 256],
}

static SYMBOLS: Symbols = {
    let mut codes = [0; 256];
    let mut strides = [STRAY_STRIDE; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        let index = byte as usize;
        if let Some(piece) = Piece::from_letter(byte as char) {
            let color_code = if matches!(piece.color, Color::Black) { BLACK_CODE } else { 0 };
            codes[index] = piece.role as u8 + 1 + color_code;
            strides[index] = FILE_STRIDE;
        } else if matches!(byte, b'1'..=b'8') {
            strides[index] = FILE_STRIDE * (byte - b'0') as u32;
        } else if byte == b'/' {
            codes[index] = SLASH_CODE;
            strides[index] = SLASH_STRIDE;
        }
        byte += 1;
    }
    Symbols { codes, strides }
};

/// From a word for each file, with a four-bit code in the byte of each rank, to a board for each of those bits.
///
/// Plainly, for each square and bit: `planes[bit] |= (files[file] >> 8 * rank + bit & 1) << 8 * rank + file`.
/// That transposes a matrix of bits within each rank, so all ranks can do it at once, by halves.
#[inline]
fn bit_planes(files: [u64; 8]) -> [u64; 4] {
    const EVEN_PAIRS: u64 = 0x3333_3333_3333_3333;
    const EVEN_BITS: u64 = 0x5555_5555_5555_5555;
    // Files e to h take the high halves of the bytes, which leaves two 4x4 matrices in each rank.
    let [a, b, c, d] = core::array::from_fn(|file| files[file] | files[file + 4] << 4);
    let (a, c) = exchange(a, c, 2, EVEN_PAIRS);
    let (b, d) = exchange(b, d, 2, EVEN_PAIRS);
    let (a, b) = exchange(a, b, 1, EVEN_BITS);
    let (c, d) = exchange(c, d, 1, EVEN_BITS);
    [a, b, c, d]
}

/// Swaps the bits of `second` under the mask with the bits of `first` that lie `shift` places higher.
#[inline]
const fn exchange(first: u64, second: u64, shift: u32, mask: u64) -> (u64, u64) {
    let differing = (first >> shift ^ second) & mask;
    (first ^ differing << shift, second ^ differing)
}

/// Why a field that was refused is wrong.
#[cold]
fn diagnose(field: &[u8]) -> FenError {
    let stride = |&byte: &u8| SYMBOLS.strides[usize::from(byte)];
    if let Some(at) = field.iter().position(|byte| stride(byte) == STRAY_STRIDE) {
        let found = field[at..].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        return FenError::Symbol(found.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    let ranks = field.split(|&byte| byte == b'/');
    let count = ranks.clone().count();
    if count == 8 {
        for (text, rank) in ranks.zip((1..=8).rev()) {
            let squares = text.iter().map(|byte| (stride(byte) / FILE_STRIDE) as usize).sum();
            if squares != 8 {
                return FenError::RankWidth { rank, squares };
            }
        }
    }
    FenError::RankCount(count)
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut room = [0; ROOM];
        let len = self.write_ascii(&mut room);
        f.write_str(str::from_utf8(&room[..len]).expect("a FEN is ASCII"))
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
