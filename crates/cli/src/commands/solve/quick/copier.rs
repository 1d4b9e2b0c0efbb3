//! The fast path for the input's cells: where they need no quotes, escape or guard, they are copied.

use fearless_simd::{prelude::*, u8x64};
use knightmoves_records::Batch;
use knightmoves_records::table::masks::{CsvMasks, WINDOW, mask};
use knightmoves_records::table::{Column, Content, FORMULA_SIGNS, RowFormat};

use super::cell_grid::RegularRow;

/// Writes the first columns of a row, which are all cells of the input's.
#[derive(Debug)]
pub struct CellCopier {
    format: RowFormat,
    /// One for each cell.
    single: Vec<Span>,
    /// For blocks with no quotes, where neighbours can be copied with the delimiters between them.
    joined: Vec<Span>,
}

/// Cells from `first` to `last`.
#[derive(Clone, Debug)]
struct Span {
    /// What stands before them, padded for [`Batch::push_start`].
    lead: Vec<u8>,
    lead_len: usize,
    first: usize,
    last: usize,
}

/// What a block of rows has shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct BlockTraits {
    has_quotes: bool,
    is_past_ascii: bool,
    /// One if a formula could start the next window.
    leads_formula: u64,
}

impl BlockTraits {
    /// How much of the block is sure to be valid text.
    #[inline(always)]
    pub fn text_len(self, block: &[u8]) -> usize {
        if !self.is_past_ascii {
            return block.len();
        }
        let valid = block.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        valid.find(char::REPLACEMENT_CHARACTER).unwrap_or(valid.len())
    }
}

impl CellCopier {
    pub fn new<F>(columns: &[Column<F>], format: RowFormat, delimiter: u8) -> Self {
        let quote: &[u8] = if format == RowFormat::Json { b"\"" } else { b"" };
        let mut single = Vec::new();
        let mut joined = Vec::<Span>::new();
        for column in columns {
            let Content::Cell(cell) = column.content else { continue };
            let closing = if single.is_empty() { b"" } else { quote };
            let lead = [closing, &column.lead, quote, &[0; Batch::PADDING]].concat();
            let span = Span { lead_len: lead.len() - Batch::PADDING, lead, first: cell, last: cell };
            match joined.last_mut() {
                Some(previous) if column.lead == [delimiter] && previous.last + 1 == cell => {
                    previous.last = cell
                }
                _ => joined.push(span.clone()),
            }
            single.push(span);
        }
        Self { format, single, joined }
    }

    /// The bytes of a window that need a quote, an escape or a guard.
    #[inline(always)]
    pub fn delicate<S: Simd>(&self, bytes: u8x64<S>, masks: CsvMasks, traits: &mut BlockTraits) -> u64 {
        const DELETE: u8 = 0x7f;
        let controls = bytes.simd_lt(b' ').to_bitmask() | mask(bytes, &[DELETE]);
        let past_ascii = bytes.simd_gt(DELETE).to_bitmask();
        // A guard may have to be put before such a sign, or taken off.
        let leads = mask(bytes, b" ;'") | past_ascii;
        let signs = mask(bytes, FORMULA_SIGNS);
        let formulas = signs & (leads << 1 | traits.leads_formula);
        traits.leads_formula = leads >> (WINDOW - 1);
        let special = match self.format {
            RowFormat::Csv => mask(bytes, b",") | signs & masks.cell_starts,
            RowFormat::Json => mask(bytes, b"\\"),
            // In UTF-8, the control characters past ASCII start with the second.
            RowFormat::Plain | RowFormat::Packed => mask(bytes, b"\\\xc2"),
        };
        traits.has_quotes |= masks.quotes != 0;
        traits.is_past_ascii |= past_ascii != 0;
        (special | formulas | controls | masks.past_quotes) & !(masks.delimiters | masks.line_ends)
    }

    /// For a row of valid text with nothing delicate.
    #[inline(always)]
    pub fn copy(&self, text: &[u8], row: RegularRow, traits: BlockTraits, batch: &mut Batch) {
        for span in if traits.has_quotes { &self.single } else { &self.joined } {
            if span.lead_len > 0 {
                batch.push_start(&span.lead, span.lead_len);
            }
            let start = row.cell(span.first).start;
            let len = row.cell(span.last).end - start;
            let quote = usize::from(traits.has_quotes && text[start] == b'"');
            batch.push_start(&text[start + quote..], len - 2 * quote);
        }
        if self.format == RowFormat::Json {
            batch.push(b"\"");
        }
    }
}
