//! Quick readers for lines of two squares from a1 to h8. What they decline goes to the tolerant reader.

use knightmoves_bitboard::Square;

use super::line::is_filler;

pub const PAIRS: usize = 64 * 64;
pub const CLEAN_LEN: usize = 6;
/// The most that they look ahead.
const WINDOW: usize = 32;

/// The number of a pair of squares, below [`PAIRS`].
#[inline(always)]
pub fn pair(from: Square, to: Square) -> usize {
    to.index() * 64 + from.index()
}

/// The pairs of the next eight lines, if all are exactly like `e2 e4\n`.
#[inline(always)]
pub fn clean_lines(text: &[u8]) -> Option<[usize; 8]> {
    const LEAST: u64 = u64::from_le_bytes(*b"a1 a1\n\0\0");
    const SPAN: u64 = u64::from_le_bytes([7, 7, 0, 7, 7, 0, 0xff, 0xff]);
    let text: &[u8; 8 * CLEAN_LEN + 2] = text.first_chunk()?;
    let (mut pairs, mut all) = ([0; 8], 0);
    for (line, pair) in pairs.iter_mut().enumerate() {
        // A byte below its range borrows, which sets its own high bits.
        let digits = u64::from_le_bytes(*text[line * CLEAN_LEN..].first_chunk()?).wrapping_sub(LEAST);
        all |= digits;
        let squares = (digits | digits >> 5) & 0x3f00_003f;
        *pair = (squares | squares >> 18) as usize;
    }
    (all & !SPAN == 0).then_some(pairs)
}

/// The pair and length of a line in either case, with plain separators and any line end.
#[inline(always)]
pub fn line(window: &[u8; WINDOW]) -> Option<(usize, usize)> {
    let byte = |at: usize| window[at % WINDOW];
    let square =
        |at: usize| Square::new((byte(at) | 0x20).wrapping_sub(b'a'), byte(at + 1).wrapping_sub(b'1'));
    let skip_fillers = |mut at: usize| {
        while at < WINDOW && FILLERS[usize::from(byte(at))] {
            at += 1;
        }
        at
    };
    let mut at = skip_fillers(0);
    let from = square(at)?;
    at = skip_fillers(at + 2);
    if byte(at) == b'-' {
        at = skip_fillers(at + 1 + usize::from(byte(at + 1) == b'>'));
    }
    let to = square(at)?;
    at = skip_fillers(at + 2);
    let len = match (byte(at), byte(at + 1)) {
        (b'\r', b'\n') => at + 2,
        (b'\r' | b'\n', _) => at + 1,
        _ => return None,
    };
    // Past the window, `byte` has wrapped round.
    (len < WINDOW).then_some((pair(from, to), len))
}

static FILLERS: [bool; 256] = {
    let (mut fillers, mut byte) = ([false; 256], 0);
    while byte < 256 {
        fillers[byte] = is_filler(byte as u8);
        byte += 1;
    }
    fillers
};
