//! The fast path for the input's cells: where they need no quoting, escape or guard, they are copied.

use fearless_simd::{prelude::*, u8x64};

use super::masks::{CsvMasks, mask};
use super::rows::FORMULA_SIGNS;
use super::{Column, Content, RowFormat};
use crate::stream::Batch;

/// Writes the first columns of a row, which are all cells of the input's.
#[derive(Debug)]
pub struct CellCopier {
    format: RowFormat,
    spans: Vec<Span>,
}

/// Neighbouring cells that can be copied with the delimiters between them.
#[derive(Debug)]
struct Span {
    /// What stands before them, padded for [`Batch::push_start`].
    lead: Vec<u8>,
    lead_len: usize,
    first: usize,
    last: usize,
}

impl CellCopier {
    pub fn new<F>(columns: &[Column<F>], format: RowFormat, delimiter: u8) -> Self {
        let quote: &[u8] = if format == RowFormat::Json { b"\"" } else { b"" };
        let mut spans = Vec::<Span>::new();
        for column in columns {
            let Content::Cell(cell) = column.content else { continue };
            match spans.last_mut() {
                Some(span) if column.lead == [delimiter] && span.last + 1 == cell => span.last = cell,
                previous => {
                    let closing = if previous.is_some() { quote } else { b"" };
                    let mut lead = [closing, &column.lead, quote].concat();
                    let lead_len = lead.len();
                    lead.resize(lead_len + Batch::PADDING, 0);
                    spans.push(Span { lead, lead_len, first: cell, last: cell });
                }
            }
        }
        Self { format, spans }
    }

    /// The bytes of a window that would keep their cell from being copied as it is.
    #[inline(always)]
    pub fn delicate<S: Simd>(&self, bytes: u8x64<S>, masks: CsvMasks) -> u64 {
        let printable = (bytes - b' ').simd_le(b'~' - b' ').to_bitmask();
        let special = match self.format {
            RowFormat::Csv => mask(bytes, b"\",") | mask(bytes, FORMULA_SIGNS) & masks.cell_starts,
            RowFormat::Json => mask(bytes, b"\"\\"),
            RowFormat::Plain => mask(bytes, b"\""),
        };
        (special | !printable) & !masks.delimiters
    }

    /// For a row with nothing delicate, from where each of its cells starts and one more would.
    #[inline(always)]
    pub fn copy(&self, row: &[u8], starts: &[u32], batch: &mut Batch) {
        for span in &self.spans {
            if span.lead_len > 0 {
                batch.push_start(&span.lead, span.lead_len);
            }
            let start = starts[span.first] as usize;
            let end = starts[span.last + 1] as usize - 1;
            batch.push_start(&row[start..], end - start);
        }
        if self.format == RowFormat::Json {
            batch.push(b"\"");
        }
    }
}
