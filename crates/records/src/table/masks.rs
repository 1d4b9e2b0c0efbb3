//! Text as masks, with a bit for each byte of a window. The quick readers of the command share these kernels.

use fearless_simd::{prelude::*, u8x64};

pub const WINDOW: usize = 64;
/// The bit that sets a small letter apart from its capital.
pub const LOWER_CASE: u8 = 0x20;

/// The bytes that are among the wanted ones.
#[inline(always)]
pub fn mask<S: Simd, const N: usize>(bytes: u8x64<S>, wanted: &[u8; N]) -> u64 {
    let mut found = bytes.simd_eq(wanted[0]);
    for &byte in &wanted[1..] {
        found |= bytes.simd_eq(byte);
    }
    found.to_bitmask()
}

#[inline(always)]
pub fn without_lowest(bits: u64) -> u64 {
    bits & bits.wrapping_sub(1)
}

/// The bits up to the lowest of these, with it; all of them if there is none.
#[inline(always)]
pub fn through_lowest(bits: u64) -> u64 {
    bits ^ bits.wrapping_sub(1)
}

/// The bits under the lowest of these; all of them if there is none.
#[inline(always)]
pub fn below_lowest(bits: u64) -> u64 {
    !bits & bits.wrapping_sub(1)
}

/// Follows the quotes of CSV from window to window, starting at the start of a row. It is this loop, for
/// 64 bytes at once:
///
/// ```text
/// for byte in text {
///     if byte == quote { in_quotes = !in_quotes }
///     if byte == delimiter && !in_quotes { end the cell }
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CsvScanner {
    delimiter: u8,
    /// All ones if the last window ended within quotes.
    in_quotes: u64,
    /// One if a quote may open at the start of the next window.
    may_open: u64,
    /// One if the last window ended with a closing quote.
    has_closed: u64,
    /// One if the last window ended with a CR.
    has_returned: u64,
}

/// The structure of a window of CSV. It holds only below the first `irregular` byte.
#[derive(Clone, Copy, Debug)]
pub struct CsvMasks {
    pub line_ends: u64,
    /// The LF of each CRLF.
    pub second_halves: u64,
    /// Those outside quotes.
    pub delimiters: u64,
    /// The first byte of each cell, and bytes that follow a quote.
    pub cell_starts: u64,
    pub quotes: u64,
    /// Bytes of a cell that follow a closing quote, as the second of a doubled quote does.
    pub past_quotes: u64,
    /// Line ends within quotes, and quotes that open in mid-cell.
    pub irregular: u64,
}

impl CsvScanner {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, in_quotes: 0, may_open: 1, has_closed: 0, has_returned: 0 }
    }

    #[inline(always)]
    pub fn scan<S: Simd>(&mut self, bytes: u8x64<S>) -> CsvMasks {
        const LAST: usize = WINDOW - 1;
        let returns = mask(bytes, b"\r");
        let feeds = mask(bytes, b"\n");
        let line_ends = returns | feeds;
        let second_halves = feeds & (returns << 1 | self.has_returned);
        self.has_returned = returns >> LAST;
        let quotes = mask(bytes, b"\"");
        let delimiters = mask(bytes, &[self.delimiter]);
        let quoted = self.in_quotes ^ if quotes == 0 { 0 } else { running_parity(quotes) };
        // A quote opens at the start of a cell, or straight after closing, as in "a ""b"" c".
        let before_opening = line_ends | delimiters | quotes;
        let cell_starts = before_opening << 1 | self.may_open;
        let misplaced_quotes = quotes & !cell_starts;
        let closing = quotes & !quoted;
        let past_quotes = (closing << 1 | self.has_closed) & !(line_ends | delimiters);
        self.has_closed = closing >> LAST;
        self.in_quotes = (quoted >> LAST).wrapping_neg();
        self.may_open = before_opening >> LAST;
        CsvMasks {
            line_ends,
            second_halves,
            delimiters: delimiters & !quoted,
            cell_starts,
            quotes,
            past_quotes,
            irregular: quoted & (line_ends | misplaced_quotes),
        }
    }
}

/// The bits that have an odd number of these at or below them.
#[inline(always)]
fn running_parity(bits: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(bits, |parity, shift| parity ^ parity << shift)
}
