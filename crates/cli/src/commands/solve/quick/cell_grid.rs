//! The fast path for cutting rows into cells. It is this loop, on masks of 64 bytes:
//!
//! ```text
//! for byte in text { if byte ends a cell { note where } }
//! ```
//!
//! The rows then follow from the notes, as long as each has a cell for every heading.

use fearless_simd::{prelude::*, u8x64};
use knightmoves_records::lines::end_len;
use knightmoves_records::table::Shape;
use knightmoves_records::table::masks::{CsvMasks, CsvScanner, WINDOW, below_lowest, without_lowest};

/// Bytes that are cut at a time. Longer rows are left to the tolerant reader.
const BLOCK: usize = 32 * WINDOW;
/// Notes are taken so many at a time, whether or not there are that many, which spares branches.
const NOTES_AT_ONCE: usize = 4;

/// Places in a block.
#[derive(Debug)]
struct Notes {
    places: [u16; BLOCK + NOTES_AT_ONCE],
    len: usize,
}

impl Notes {
    #[inline(always)]
    fn take(&mut self, window_start: usize, mut bits: u64) {
        let mut at = self.len;
        self.len += bits.count_ones() as usize;
        while at < self.len {
            for place in &mut self.places[at..][..NOTES_AT_ONCE] {
                *place = (window_start + bits.trailing_zeros() as usize) as u16;
                bits = without_lowest(bits);
            }
            at += NOTES_AT_ONCE;
        }
    }
}

/// The cells of the rows that a text starts with.
#[derive(Debug)]
pub struct CellGrid {
    cell_ends: Notes,
    row_ends: Notes,
}

/// A row that is one line, and whose quotes enclose whole cells.
#[derive(Clone, Copy, Debug)]
pub struct RegularRow<'a> {
    start: usize,
    cell_ends: &'a [u16],
    /// Where the next row starts.
    pub next: usize,
}

impl RegularRow<'_> {
    /// Where a cell lies in the text, with any quotes.
    #[inline(always)]
    pub fn cell(&self, column: usize) -> std::ops::Range<usize> {
        let start = if column == 0 { self.start } else { usize::from(self.cell_ends[column - 1]) + 1 };
        start..usize::from(self.cell_ends[column])
    }
}

impl Default for CellGrid {
    fn default() -> Self {
        let notes = || Notes { places: [0; BLOCK + NOTES_AT_ONCE], len: 0 };
        Self { cell_ends: notes(), row_ends: notes() }
    }
}

impl CellGrid {
    /// Cuts a block of the text, up to its first irregular byte or the first that `unwanted` marks.
    #[inline(always)]
    pub fn cut<S: Simd>(
        &mut self,
        simd: S,
        delimiter: u8,
        text: &[u8],
        mut unwanted: impl FnMut(u8x64<S>, CsvMasks) -> u64,
    ) {
        let mut scanner = CsvScanner::new(delimiter);
        self.cell_ends.len = 0;
        self.row_ends.len = 0;
        for (nth, &window) in text[..text.len().min(BLOCK)].as_chunks::<WINDOW>().0.iter().enumerate() {
            let bytes = u8x64::simd_from(simd, window);
            let masks = scanner.scan(bytes);
            let stops = masks.irregular | unwanted(bytes, masks);
            let row_ends = masks.line_ends & !masks.second_halves & below_lowest(stops);
            self.row_ends.take(nth * WINDOW, row_ends);
            self.cell_ends.take(nth * WINDOW, row_ends | masks.delimiters);
            if stops != 0 {
                break;
            }
        }
    }

    /// The length of the rows that were cut, without the last line end.
    #[inline(always)]
    pub fn text_len(&self) -> usize {
        self.row_ends.places[..self.row_ends.len].last().map_or(0, |&end| end.into())
    }

    /// The rows, for as long as they have the shape.
    #[inline(always)]
    pub fn rows<'a>(&'a self, shape: Shape, text: &'a [u8]) -> impl Iterator<Item = RegularRow<'a>> {
        let cells = self.cell_ends.places[..self.cell_ends.len].chunks_exact(shape.width);
        let mut next = 0;
        cells.zip(&self.row_ends.places[..self.row_ends.len]).map_while(move |(cell_ends, row_end)| {
            let start = next;
            let end = usize::from(*row_end);
            next = end + end_len(&text[end..]);
            (cell_ends.last() == Some(row_end)).then_some(RegularRow { start, cell_ends, next })
        })
    }
}
