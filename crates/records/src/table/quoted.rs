//! Where a row of CSV ends: with its line, unless a quoted cell spans several.

use std::collections::BTreeSet;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use knightmoves_base::text::is_space;
use memchr::memchr;

use super::cells::{Cell, first_cell};
use super::masks::{CsvMasks, CsvScanner, WINDOW, below_lowest};
use crate::lines::{self, LONGEST_LINE, Lines};
use crate::{Framing, Record};

/// CSV with this delimiter.
#[derive(Clone, Copy, Debug)]
pub struct Quoted(pub u8);

enum RowEnd {
    At(usize),
    /// A quote is not closed as a cell's should be, within the longest line. Only the first line is lost to
    /// it, not all that follow.
    Broken,
    /// More must arrive.
    Unknown,
}

impl Framing for Quoted {
    #[inline]
    fn first_record(&self, text: &[u8], is_last: bool) -> Option<Record> {
        let line = Lines.first_record(text, is_last)?;
        if !text[..line.len].contains(&b'"') {
            return Some(line);
        }
        match self.row_end(text, is_last) {
            RowEnd::At(len) if len > line.len => {
                let next = len + lines::end_len(&text[len..]);
                Some(Record { len, next, lines: 1 + lines::count_ends(&text[..len]) })
            }
            RowEnd::At(_) | RowEnd::Broken => Some(line),
            RowEnd::Unknown => None,
        }
    }

    fn whole_records(&self, text: &[u8]) -> usize {
        if memchr(b'"', text).is_none() {
            return Lines.whole_records(text);
        }
        let mut len = 0;
        loop {
            len += dispatch!(Level::baseline(), simd => self.regular_rows(simd, &text[len..]));
            let Some(record) = self.first_record(&text[len..], false) else { return len };
            len += record.next;
        }
    }

    /// One of the first lines starts a row, since a row of several lines has a limit. So rows are followed from
    /// each of those lines, until all ways have met.
    fn sure_start(&self, text: &[u8]) -> Option<usize> {
        let mut starts = BTreeSet::new();
        let mut at = 0;
        while at <= LONGEST_LINE + "\r\n".len() {
            at += Lines.first_record(&text[at..], false)?.next;
            starts.insert(at);
        }
        while let Some(start) = starts.pop_first() {
            if starts.is_empty() {
                return Some(start);
            }
            starts.insert(start + self.first_record(&text[start..], false)?.next);
        }
        None
    }
}

impl Quoted {
    fn row_end(self, text: &[u8], is_last: bool) -> RowEnd {
        let Self(delimiter) = self;
        let window = &text[..text.len().min(LONGEST_LINE + 1)];
        let out_of_text = |at_the_end| match is_last {
            _ if text.len() > LONGEST_LINE => RowEnd::Broken,
            true => at_the_end,
            false => RowEnd::Unknown,
        };
        let mut rest = window;
        loop {
            let Ok(Cell { quoted, len }) = first_cell(rest, |byte| byte == delimiter) else {
                return out_of_text(RowEnd::Broken);
            };
            if let Some((inside, after)) = quoted.filter(|(inside, _)| lines::first_end(inside).is_some()) {
                let closes_cell = after.iter().all(|&byte| is_space(byte));
                if !closes_cell || self.are_ditto_marks(inside) {
                    return RowEnd::Broken;
                }
            }
            match rest.get(len) {
                Some(&end) if end == delimiter => rest = &rest[len + 1..],
                Some(_) => return RowEnd::At(window.len() - rest.len() + len),
                None => return out_of_text(RowEnd::At(text.len())),
            }
        }
    }

    /// Whether the quotes around this could each be a whole cell, which says "as above".
    fn are_ditto_marks(self, inside: &[u8]) -> bool {
        let ends = [inside.first(), inside.last()].map(Option::<&u8>::copied);
        ends.contains(&Some(self.0)) && ends.iter().flatten().all(|&end| end == self.0 || lines::is_end(end))
    }

    /// The length of some first rows that are each one line. All workers wait while a chunk's end is sought.
    #[inline(always)]
    fn regular_rows<S: Simd>(self, simd: S, text: &[u8]) -> usize {
        let mut scanner = CsvScanner::new(self.0);
        let mut len = 0;
        for (nth, &window) in text.as_chunks::<WINDOW>().0.iter().enumerate() {
            let CsvMasks { line_ends, irregular, .. } = scanner.scan(u8x64::simd_from(simd, window));
            let row_ends = line_ends & below_lowest(irregular);
            if row_ends != 0 {
                len = (nth + 1) * WINDOW - row_ends.leading_zeros() as usize;
            }
            if irregular != 0 {
                break;
            }
        }
        len
    }
}
