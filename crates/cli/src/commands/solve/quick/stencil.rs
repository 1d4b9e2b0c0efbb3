//! The fastest path: AVX-512 reads eight lines at once and permutes their bytes into eight answers.
//!
//! ```text
//! for line in lines { write the template, with the line's four letters and digit[from][to] put in }
//! ```
//!
//! It needs input lines of one shape, up to 8 bytes long, and answers that differ only in their two
//! squares and one more byte. Both are found by looking, so any format and rules that fit will do.
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, unused_imports))]

use std::array::from_fn;

use fearless_simd::{Level, Simd};
use knightmoves_records::Batch;
use knightmoves_records::lines::is_end;

use super::lines::{PAIRS, Taken, untidy_lines};

/// Bytes in a vector.
const BYTES: usize = 64;
/// Lines in a vector. Each has a lane of 8 bytes: the four of its squares, its digit, and in the
/// last two the number of its pair.
const LINES: usize = 8;
const DIGIT: u8 = 4;
/// Vectors that go through each pass together.
const VECTORS: usize = 16;

const FOUR_COORDINATES: u64 = u64::from_le_bytes([7, 7, 7, 7, 0, 0, 0, 0]);
/// Brings a rank down from its own byte to just above its file.
const RANK_SHIFT: u32 = 8 - 3;
const TWO_SQUARES: u64 = u64::from_le_bytes([63, 0, 63, 0, 0, 0, 0, 0]);
/// Brings the second square down to just above the first.
const TO_SHIFT: u32 = 16 - 6;
/// Up to the last two bytes of a lane.
const PAIR_SHIFT: u32 = 48;

#[derive(Debug)]
pub struct Stencil {
    line_len: usize,
    template: [u8; BYTES],
    /// For each byte of eight answers, its source: a byte of the lanes, or from 64 on of the template.
    sources: [[u8; BYTES]; LINES],
    /// For each pair, the byte of its answer that is not a square's.
    digits: Box<[u8; PAIRS]>,
}

impl Stencil {
    /// From the answer to each pair; `None` if they differ in more than a stencil can say.
    pub fn new(lines: &[&[u8]]) -> Option<Self> {
        let first = lines[0];
        if !(1..=BYTES).contains(&first.len()) || lines.iter().any(|line| line.len() != first.len()) {
            return None;
        }
        let mut digits = None;
        let mut source_of = |column: usize| {
            let follows =
                |expected: &dyn Fn(usize) -> u8| (0..PAIRS).all(|pair| lines[pair][column] == expected(pair));
            let spelling =
                |byte: u8, pair: usize| b"a1"[usize::from(byte % 2)] + (pair >> (3 * byte) & 7) as u8;
            if follows(&|_| first[column]) {
                return Some((BYTES + column) as u8);
            }
            (0..4).find(|&byte| follows(&|pair| spelling(byte, pair))).or_else(|| {
                digits.replace(Box::new(from_fn(|pair| lines[pair][column]))).is_none().then_some(DIGIT)
            })
        };
        let columns: Vec<u8> = (0..first.len()).map(&mut source_of).collect::<Option<_>>()?;
        let source = |byte: usize| match columns[byte % columns.len()] {
            in_lane @ ..=DIGIT => in_lane + (byte / columns.len() % LINES * 8) as u8,
            in_template => in_template,
        };
        Some(Self {
            line_len: first.len(),
            template: from_fn(|column| *first.get(column).unwrap_or(&0)),
            sources: from_fn(|part| from_fn(|byte| source(part * BYTES + byte))),
            digits: digits?,
        })
    }

    /// Answers blocks of lines for as long as they have the shape of the first, and gives the rest.
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub fn answer<'a>(&self, text: &'a [u8], batch: &mut Batch, level: Level) -> &'a [u8] {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = level.as_avx512() {
            return simd.vectorize(
                #[inline(always)]
                || self.answer_blocks(simd, text, batch),
            );
        }
        text
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn answer_blocks<'a, S: Simd>(&self, simd: S, mut text: &'a [u8], batch: &mut Batch) -> &'a [u8] {
        use fearless_simd::{prelude::*, u8x64, u64x8};

        let Some(shape) = LineShape::of(simd, text) else { return text };
        let to_lanes = u8x64::from_fn(simd, |byte| (byte / 8 * shape.len + byte % 8) as u8);
        let to_squares = u8x64::from_fn(simd, |byte| (byte / 8 * 8) as u8 + shape.squares[byte % 4]);
        let least = u64x8::splat(simd, shape.least);
        let fixed = u64x8::splat(simd, shape.fixed);
        let template = u8x64::simd_from(simd, self.template);
        let sources = self.sources;
        let digits = &*self.digits;
        let taken = LINES * shape.len;
        let given = LINES * self.line_len;
        let mut block = [[0u8; BYTES]; VECTORS];
        while text.len() >= VECTORS * taken + BYTES {
            let mut stray = u64x8::splat(simd, 0);
            for (vector, lanes) in block.iter_mut().enumerate() {
                let bytes = u8x64::from_slice(simd, &text[vector * taken..][..BYTES]);
                // A byte below its range borrows, which sets its own high bits.
                let offsets = bytes.swizzle_dyn(to_lanes).bitcast::<u64x8<S>>() - least;
                stray |= offsets & fixed;
                let squares = offsets.swizzle_dyn(to_squares) & FOUR_COORDINATES;
                let indices = (squares | squares >> RANK_SHIFT) & TWO_SQUARES;
                let pair = indices | indices >> TO_SHIFT;
                let spelled = squares + u64::from_le_bytes(*b"a1a1\0\0\0\0");
                (spelled | pair << PAIR_SHIFT).bitcast::<u8x64<S>>().store_array(lanes);
            }
            // After a CR, an LF would be the second half of the last line's end.
            if stray.simd_ne(0).any_true() || is_end(text[VECTORS * taken]) {
                break;
            }
            for lane in block.as_flattened_mut().as_chunks_mut::<8>().0 {
                // The way out is never taken. It stops the compiler from gathering these bytes in vectors, slowly.
                let Some(&digit) = digits.get(usize::from(u16::from_le_bytes([lane[6], lane[7]]))) else {
                    return text;
                };
                lane[usize::from(DIGIT)] = digit;
            }
            let room = batch.room(VECTORS * given + LINES * BYTES);
            for (vector, &lanes) in block.iter().enumerate() {
                let lanes = u8x64::simd_from(simd, lanes);
                let out = room[vector * given..][..LINES * BYTES].as_chunks_mut().0;
                for part in 0..LINES {
                    if part * BYTES < given {
                        lanes.concat_swizzle_dyn(template, sources[part]).store_array(&mut out[part]);
                    }
                }
            }
            batch.advance(VECTORS * given);
            batch.count_records(VECTORS * LINES);
            text = &text[VECTORS * taken..];
        }
        text
    }
}

/// What lines like a given one have in common.
struct LineShape {
    len: usize,
    /// The line with both squares on a1.
    least: u64,
    /// The bits in which no such line exceeds `least`.
    fixed: u64,
    /// Where the four bytes of the squares are.
    squares: [u8; 4],
}

impl LineShape {
    #[inline(always)]
    fn of<S: Simd>(simd: S, text: &[u8]) -> Option<Self> {
        let mut pairs = 0;
        let Taken { len, lines } = untidy_lines(simd, text.first_chunk()?, None, |_, _| {
            pairs += 1;
            pairs == 1
        });
        // A second pair was refused, so one line with a pair was taken.
        if (lines, pairs) != (1, 2) || len > 8 {
            return None;
        }
        let mut least = [0; 8];
        let mut fixed = [0; 8];
        let mut squares = [0; 4];
        least[..len].copy_from_slice(&text[..len]);
        fixed[..len].fill(0xff);
        for (square, at) in squares.iter_mut().zip((0..len).filter(|&at| text[at].is_ascii_alphanumeric())) {
            // Each range starts one past a multiple of 16: at 'a', 'A' or '1'.
            least[at] = text[at] & 0xf0 | 1;
            fixed[at] = !7;
            *square = at as u8;
        }
        Some(Self { len, least: u64::from_le_bytes(least), fixed: u64::from_le_bytes(fixed), squares })
    }
}
