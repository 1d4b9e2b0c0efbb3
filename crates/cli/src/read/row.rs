//! A quick reader for rows under a header. What it declines goes to the tolerant reader.

use fearless_simd::Simd;
use knightmoves_bitboard::Square;

use super::layout::Columns;
use super::masks::{CsvMasks, CsvScanner, WINDOW, through_lowest, without_lowest};
use super::record::LONGEST_LINE;
use super::simple::pair;

/// The pair and length of the first row, if it is one line, its quotes enclose whole cells, and its
/// squares are from a1 to h8.
#[inline(always)]
pub fn row<S: Simd>(simd: S, columns: Columns, text: &[u8]) -> Option<(usize, usize)> {
    let mut scanner = CsvScanner::new(columns.delimiter);
    let (mut column, mut cell_start, mut from, mut to) = (0, 0, None, None);
    for start in (0..LONGEST_LINE).step_by(WINDOW) {
        let CsvMasks { line_ends, delimiters, irregular } =
            scanner.scan(simd, text.get(start..)?.first_chunk()?);
        let line = through_lowest(line_ends);
        if irregular & line != 0 {
            return None;
        }
        let mut cell_ends = (delimiters | line_ends) & line;
        while cell_ends != 0 {
            let cell_end = start + cell_ends.trailing_zeros() as usize;
            if column == columns.from {
                from = square(&text[cell_start..cell_end]);
            } else if column == columns.to {
                to = square(&text[cell_start..cell_end]);
            }
            (column, cell_start, cell_ends) = (column + 1, cell_end + 1, without_lowest(cell_ends));
        }
        if line_ends != 0 {
            let end = start + line_ends.trailing_zeros() as usize;
            let len = if text[end..].starts_with(b"\r\n") { end + 2 } else { end + 1 };
            return (column <= columns.count).then_some((pair(from?, to?), len));
        }
    }
    None
}

#[inline(always)]
fn square(cell: &[u8]) -> Option<Square> {
    let (&[file, rank] | &[b' ', file, rank] | &[b'"', file, rank, b'"']) = cell else { return None };
    Square::from_ascii(&[file, rank]).ok()
}
