//! The quick reader for rows under a header. It copies any cells that `--fields` asks for, and then the
//! line that the table of pairs has for the row's squares.

use fearless_simd::{Level, Simd, dispatch};
use knightmoves_bitboard::Square;
use knightmoves_records::Batch;
use knightmoves_records::table::{Column, RowFormat, Shape};

use super::cell_grid::CellGrid;
use super::copier::BlockTraits;
use super::copier::CellCopier;
use super::lines::pair;
use super::pairs::PairTable;
use crate::commands::solve::fields::AnswerField;
use crate::commands::solve::layout::{Columns, EndColumns};

#[derive(Debug)]
pub struct RowReader {
    shape: Shape,
    from: usize,
    to: usize,
    piece: Option<usize>,
    copier: Option<CellCopier>,
}

impl RowReader {
    /// `None` unless the two squares and the piece are all that counts in a row, and single bytes part its cells.
    pub fn new(columns: Columns, copied: Option<(&[Column<AnswerField>], RowFormat)>) -> Option<Self> {
        let Columns { shape, ends: EndColumns::Squares([from, to]), fen: None, piece, board: None } = columns
        else {
            return None;
        };
        let cannot_copy = |(_, format)| shape.is_padded || shape.is_packed() || format == RowFormat::Packed;
        if shape.is_spaced() || copied.is_some_and(cannot_copy) {
            return None;
        }
        let copier = copied.map(|(cells, format)| CellCopier::new(cells, format, shape.delimiter));
        Some(Self { shape, from, to, piece, copier })
    }

    /// Answers rows for as long as they are regular, their squares are from a1 to h8, and any cells to copy
    /// need no care. `table_of` is given the cell of the piece, or nothing. Gives the rest of the text.
    pub fn answer<'a, 't>(
        &self,
        level: Level,
        table_of: impl Fn(&[u8]) -> Option<&'t PairTable>,
        mut text: &'a [u8],
        batch: &mut Batch,
    ) -> &'a [u8] {
        let mut grid = CellGrid::default();
        loop {
            let len = dispatch!(level, simd => self.answer_block(simd, &mut grid, &table_of, text, batch));
            text = &text[len..];
            if len <= grid.text_len() {
                return text;
            }
        }
    }

    /// Gives the length of the rows that it took.
    #[inline(always)]
    fn answer_block<'t, S: Simd>(
        &self,
        simd: S,
        grid: &mut CellGrid,
        table_of: impl Fn(&[u8]) -> Option<&'t PairTable>,
        text: &[u8],
        batch: &mut Batch,
    ) -> usize {
        let mut traits = BlockTraits::default();
        grid.cut(
            simd,
            self.shape.delimiter,
            text,
            #[inline(always)]
            |bytes, masks| match &self.copier {
                Some(copier) => copier.delicate(bytes, masks, &mut traits),
                None => 0,
            },
        );
        let copyable = traits.text_len(&text[..grid.text_len()]);
        let mut len = 0;
        let mut rows = 0;
        for row in grid.rows(self.shape, text) {
            let (Some(from), Some(to)) =
                (square(&text[row.cell(self.from)]), square(&text[row.cell(self.to)]))
            else {
                break;
            };
            let table = table_of(self.piece.map_or(&[], |column| &text[row.cell(column)]));
            let Some((line, line_len)) = table.and_then(|table| table.padded_line(pair(from, to))) else {
                break;
            };
            if let Some(copier) = &self.copier {
                if row.cell(self.shape.width - 1).end > copyable {
                    break;
                }
                copier.copy(text, row, traits, batch);
            }
            batch.push_start(line, line_len);
            len = row.next;
            rows += 1;
        }
        batch.count_records(rows);
        len
    }
}

#[inline(always)]
fn square(cell: &[u8]) -> Option<Square> {
    let (&[file, rank] | &[b' ', file, rank] | &[b'"', file, rank, b'"']) = cell else { return None };
    Square::from_ascii(&[file, rank]).ok()
}
