//! Quick readers for lines of two squares from a1 to h8.

use fearless_simd::{prelude::*, u8x64};
use knightmoves_bitboard::Square;
use knightmoves_records::table::masks::{
    LOWER_CASE, WINDOW, below_lowest, mask, through_lowest, without_lowest,
};

use crate::commands::solve::quick::switches::is_on;

const SQUARES: usize = 64;
pub const PAIRS: usize = SQUARES * SQUARES;
pub const CLEAN_LEN: usize = "e2 e4\n".len();
/// Clean lines that share one check.
pub const CLEAN_LINES: usize = 8;

/// What the lines of a file may hold, and which readers are offered them.
#[derive(Clone, Copy, Debug)]
pub struct LineForm {
    /// The byte that starts a comment.
    pub comment: Option<u8>,
    pub uses_stencil: bool,
    pub uses_clean_lines: bool,
}

impl LineForm {
    pub fn new(comment: Option<u8>) -> Self {
        Self { comment, uses_stencil: is_on("stencil"), uses_clean_lines: is_on("clean") }
    }
}

/// How much of a text a quick reader has dealt with.
#[derive(Clone, Copy, Debug, Default)]
pub struct Taken {
    pub len: usize,
    pub lines: u64,
}

/// The number of a pair of squares, below [`PAIRS`].
#[inline(always)]
pub fn pair(from: Square, to: Square) -> usize {
    to.index() * SQUARES + from.index()
}

/// The pairs of the next eight lines, if all are exactly like `e2 e4\n`.
///
/// A line is read as one number, and `a1 a1\n` is taken from it. If it is clean, that leaves its two files
/// and ranks, each below 8, and zeros.
#[inline(always)]
pub fn clean_lines(text: &[u8]) -> Option<[usize; CLEAN_LINES]> {
    const LEAST: u64 = u64::from_le_bytes(*b"a1 a1\n\0\0");
    const MAY_BE_SET: u64 = u64::from_le_bytes([7, 7, 0, 7, 7, 0, 0xff, 0xff]);
    /// Brings a rank down from its own byte to just above its file.
    const RANK_SHIFT: u32 = 8 - 3;
    const BOTH_SQUARES: u64 = u64::from_le_bytes([63, 0, 0, 63, 0, 0, 0, 0]);
    /// Brings the second square down to just above the first.
    const TO_SHIFT: u32 = 24 - 6;

    let text: &[u8; CLEAN_LINES * CLEAN_LEN + 2] = text.first_chunk()?;
    let mut pairs = [0; CLEAN_LINES];
    let mut all = 0;
    for (line, pair) in pairs.iter_mut().enumerate() {
        // A byte below its range borrows, which sets its own high bits.
        let digits = u64::from_le_bytes(*text[line * CLEAN_LEN..].first_chunk()?).wrapping_sub(LEAST);
        all |= digits;
        let squares = (digits | digits >> RANK_SHIFT) & BOTH_SQUARES;
        *pair = (squares | squares >> TO_SHIFT) as usize % PAIRS;
    }
    (all & !MAY_BE_SET == 0).then_some(pairs)
}

/// Reads the lines that end in a window, in any case and with any separators, line ends and blank lines.
/// It stops before one that it declines, or whose pair `accept` does. That is also told the lines before it.
///
/// ```text
/// for line in window {
///     drop its comment and its fillers, and one dash or arrow between the squares
///     if nothing is left { continue } else if two squares are left { accept(pair) } else { break }
/// }
/// ```
///
/// Masks do the work, since the shapes of untidy lines vary too much for branches to be predicted.
#[inline(always)]
pub fn untidy_lines<S: Simd>(
    simd: S,
    window: &[u8; WINDOW],
    comment: Option<u8>,
    mut accept: impl FnMut(usize, u64) -> bool,
) -> Taken {
    const LAST_BYTE: u64 = 1 << (WINDOW - 1);
    let bytes = u8x64::simd_from(simd, *window);
    let returns = mask(bytes, b"\r");
    let feeds = mask(bytes, b"\n");
    let dashes = mask(bytes, b"-");
    let arrowheads = dashes << 1 & mask(bytes, b">");
    let comments = comment.map_or(0, |comment| mask(bytes, &[comment]));
    let fillers = mask(bytes, b" \t,;\"'") | wide_spaces(bytes) | returns | feeds;

    // A square is marked at its first byte, where `indices` has its number.
    let files = (bytes | LOWER_CASE) - b'a';
    let ranks = bytes - b'1';
    let squares = files.simd_lt(8).to_bitmask() & ranks.simd_lt(8).to_bitmask() >> 1;
    let indices = (files + (ranks << 3).slide::<1>(ranks)).to_array();
    let lowest_square = |marks: u64| usize::from(indices[marks.trailing_zeros() as usize % WINDOW]);
    let strays = !(squares | squares << 1 | fillers | dashes | arrowheads);

    // A CR in the last byte may have its LF in the next window.
    let mut ends = feeds | returns & !(feeds >> 1 | LAST_BYTE);
    let mut done = 0;
    let mut lines = 0;
    while ends != 0 {
        let through_end = through_lowest(ends);
        let line = through_end & !done & below_lowest(comments & !done);
        let both = squares & line;
        let to = without_lowest(both);
        let from = both ^ to;
        let dash = dashes & line;
        let between_squares = to.wrapping_sub(from);
        let too_many = without_lowest(to) | without_lowest(dash);
        if strays & line | too_many | dash & !between_squares != 0 {
            break;
        }
        if both != 0 && (to == 0 || !accept(lowest_square(to) * SQUARES + lowest_square(both), lines)) {
            break;
        }
        ends = without_lowest(ends);
        done = through_end;
        lines += 1;
    }
    Taken { len: done.trailing_ones() as usize, lines }
}

/// The bytes of no-break and ideographic spaces, which in UTF-8 are C2 A0 and E3 80 80.
#[inline(always)]
fn wide_spaces<S: Simd>(bytes: u8x64<S>) -> u64 {
    if !bytes.simd_ge(0x80).any_true() {
        return 0;
    }
    let no_break = mask(bytes, b"\xc2") & mask(bytes, b"\xa0") >> 1;
    let tails = mask(bytes, b"\x80");
    let ideographic = mask(bytes, b"\xe3") & tails >> 1 & tails >> 2;
    no_break | no_break << 1 | ideographic | ideographic << 1 | ideographic << 2
}
