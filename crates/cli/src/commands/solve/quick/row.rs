//! The quick reader for rows under a header, which copies the cells that `--fields` asks for.
//!
//! It is this loop, with masks in place of the inner one:
//!
//! ```text
//! for row in rows {
//!     for byte in row { if byte ends a cell { note where } }
//!     write the chosen cells, then table[from][to]
//! }
//! ```

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use knightmoves_bitboard::Square;

use super::lines::pair;
use super::pairs::PairTable;
use crate::commands::solve::fields::AnswerField;
use crate::commands::solve::layout::{Columns, EndColumns};
use crate::stream::Batch;
use crate::stream::lines::{LONGEST_LINE, end_len};
use crate::table::masks::{CsvMasks, CsvScanner, WINDOW, below_lowest, through_lowest, without_lowest};
use crate::table::{CellCopier, Column, RowFormat};

/// Wider tables are left to the tolerant reader.
const MOST_COLUMNS: usize = 255;

/// Where each cell of a row starts, and where one more would.
type Starts = [u32; MOST_COLUMNS + 1];

#[derive(Debug)]
pub struct RowReader {
    delimiter: u8,
    width: usize,
    from: usize,
    to: usize,
    copier: Option<CellCopier>,
}

impl RowReader {
    /// `None` unless the two squares are all that counts in a row, and single bytes part its cells.
    pub fn new(columns: Columns, copied: Option<(&[Column<AnswerField>], RowFormat)>) -> Option<Self> {
        let Columns { shape, ends: EndColumns::Squares([from, to]), fen: None, piece: None, board: None } =
            columns
        else {
            return None;
        };
        let copier = copied.map(|(cells, format)| CellCopier::new(cells, format, shape.delimiter));
        let reader = Self { delimiter: shape.delimiter, width: shape.width, from, to, copier };
        (!shape.is_spaced() && shape.width <= MOST_COLUMNS).then_some(reader)
    }

    /// Answers rows for as long as each is one full line, its quotes enclose whole cells, its squares are
    /// from a1 to h8, and any cells to copy need no care. Gives the rest of the text.
    pub fn answer<'a>(&self, level: Level, table: &PairTable, text: &'a [u8], batch: &mut Batch) -> &'a [u8] {
        dispatch!(level, simd => self.answer_rows(simd, table, text, batch))
    }

    #[inline(always)]
    fn answer_rows<'a, S: Simd>(
        &self,
        simd: S,
        table: &PairTable,
        mut text: &'a [u8],
        batch: &mut Batch,
    ) -> &'a [u8] {
        let mut starts = [0; MOST_COLUMNS + 1];
        let cell = |text: &'a [u8], starts: &Starts, column: usize| {
            &text[starts[column] as usize..starts[column + 1] as usize - 1]
        };
        while let Some(len) = self.find_cells(simd, text, &mut starts)
            && let Some(from) = square(cell(text, &starts, self.from))
            && let Some(to) = square(cell(text, &starts, self.to))
            && let Some((line, line_len)) = table.padded_line(pair(from, to))
        {
            if let Some(copier) = &self.copier {
                copier.copy(text, &starts, batch);
            }
            batch.push_start(line, line_len);
            batch.count_records(1);
            text = &text[len + end_len(&text[len..])..];
        }
        text
    }

    /// Gives the length of the first row, if it is regular and has a cell for each heading.
    #[inline(always)]
    fn find_cells<S: Simd>(&self, simd: S, text: &[u8], starts: &mut Starts) -> Option<usize> {
        let mut scanner = CsvScanner::new(self.delimiter);
        let mut cells = 0;
        for start in (0..LONGEST_LINE).step_by(WINDOW) {
            let bytes = u8x64::simd_from(simd, *text.get(start..)?.first_chunk::<WINDOW>()?);
            let masks @ CsvMasks { line_ends, delimiters, irregular, .. } = scanner.scan(bytes);
            let delicate = self.copier.as_ref().map_or(0, |copier| copier.delicate(bytes, masks));
            if irregular & through_lowest(line_ends) | delicate & below_lowest(line_ends) != 0 {
                return None;
            }
            let mut cell_ends = (delimiters | line_ends) & through_lowest(line_ends);
            while cell_ends != 0 {
                cells += 1;
                *starts.get_mut(cells)? = start as u32 + cell_ends.trailing_zeros() + 1;
                cell_ends = without_lowest(cell_ends);
            }
            if line_ends != 0 {
                return (cells == self.width).then_some(start + line_ends.trailing_zeros() as usize);
            }
        }
        None
    }
}

#[inline(always)]
fn square(cell: &[u8]) -> Option<Square> {
    let (&[file, rank] | &[b' ', file, rank] | &[b'"', file, rank, b'"']) = cell else { return None };
    Square::from_ascii(&[file, rank]).ok()
}
