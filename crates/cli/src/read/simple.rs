//! Quick readers for lines of two squares from a1 to h8. What they decline goes to the tolerant reader.

use fearless_simd::{prelude::*, u8x64};
use knightmoves_bitboard::Square;

use super::masks::{WINDOW, mask, through_lowest, without_lowest};

pub const PAIRS: usize = 64 * 64;
pub const CLEAN_LEN: usize = 6;

/// How much of a text a quick reader has dealt with.
#[derive(Clone, Copy, Debug, Default)]
pub struct Taken {
    pub len: usize,
    pub lines: u64,
}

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

/// Reads the lines that end in a window, in any case and with any separators, line ends and blank lines.
/// It stops before one that it declines, or whose pair `accept` does.
///
/// Masks do the work, since the shapes of untidy lines vary too much for branches to be predicted.
#[inline(always)]
pub fn lines<S: Simd>(
    simd: S,
    window: &[u8; WINDOW],
    has_comments: bool,
    mut accept: impl FnMut(usize) -> bool,
) -> Taken {
    let bytes = u8x64::simd_from(simd, *window);
    let (returns, feeds, dashes) = (mask(bytes, b"\r"), mask(bytes, b"\n"), mask(bytes, b"-"));
    let hashes = if has_comments { mask(bytes, b"#") } else { 0 };
    let (files, ranks) = ((bytes | 0x20) - b'a', bytes - b'1');
    let squares = files.simd_lt(8).to_bitmask() & ranks.simd_lt(8).to_bitmask() >> 1;
    let fillers = mask(bytes, b" \t,;\"'") | wide_spaces(bytes) | returns | feeds;
    let strays = !(squares | squares << 1 | fillers | dashes | dashes << 1 & mask(bytes, b">"));
    let indices = (files + (ranks << 3).slide::<1>(ranks)).to_array();
    let index = |at: u64| usize::from(indices[at.trailing_zeros() as usize % WINDOW]);

    // A CR in the last byte may have its LF in the next window.
    let (mut ends, mut done, mut lines) = (feeds | returns & !(feeds >> 1 | 1 << 63), 0, 0);
    while ends != 0 {
        let through_end = through_lowest(ends);
        let comment = hashes & !done;
        let line = through_end & !done & comment.wrapping_sub(1) & !comment;
        let (both, dash) = (squares & line, dashes & line);
        let to = without_lowest(both);
        let between = to.wrapping_sub(both ^ to);
        if strays & line | without_lowest(to) | without_lowest(dash) | dash & !between != 0 {
            break;
        }
        if both != 0 && (to == 0 || !accept(index(to) * 64 + index(both))) {
            break;
        }
        (ends, done, lines) = (without_lowest(ends), through_end, lines + 1);
    }
    Taken { len: done.trailing_ones() as usize, lines }
}

/// The bytes of no-break and ideographic spaces.
#[inline(always)]
fn wide_spaces<S: Simd>(bytes: u8x64<S>) -> u64 {
    if !bytes.simd_ge(0x80).any_true() {
        return 0;
    }
    let (no_break, tails) = (mask(bytes, b"\xc2") & mask(bytes, b"\xa0") >> 1, mask(bytes, b"\x80"));
    let ideographic = mask(bytes, b"\xe3") & tails >> 1 & tails >> 2;
    no_break | no_break << 1 | ideographic | ideographic << 1 | ideographic << 2
}
