//! Where a record ends and where its cells are. A record is a line, unless a quoted cell spans several.

use fearless_simd::{Level, Simd, dispatch};
use memchr::{memchr, memchr2, memchr3, memrchr2};

use super::line::LineError;
use super::masks::{CsvMasks, CsvScanner, WINDOW, through_lowest};
use super::text::{is_space, trim_start};

pub const LONGEST_LINE: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    Lines,
    /// CSV with this delimiter.
    Quoted(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// Without the line end.
    pub len: usize,
    /// Where the next record starts.
    pub next: usize,
    pub lines: u64,
}

impl Framing {
    /// `None` if the text is empty, or more must arrive before the record's end is known.
    #[inline]
    pub fn first_record(self, text: &[u8], is_last: bool) -> Option<Record> {
        let line_end = memchr2(b'\n', b'\r', text).or((is_last && !text.is_empty()).then_some(text.len()))?;
        let len = match self {
            Self::Quoted(delimiter) if text[..line_end].contains(&b'"') => {
                quoted_record_end(text, delimiter, is_last)?.unwrap_or(line_end)
            }
            _ => line_end,
        };
        let next = if text[len..].starts_with(b"\r\n") { len + 2 } else { text.len().min(len + 1) };
        Some(Record { len, next, lines: 1 + if len > line_end { line_ends(&text[..len]) } else { 0 } })
    }

    /// The length of all the records that are known to be complete, if there are any.
    pub fn whole_records(self, text: &[u8], is_last: bool) -> Option<usize> {
        let len = match self {
            _ if is_last => text.len(),
            Self::Quoted(delimiter) if memchr(b'"', text).is_some() => {
                let mut len = 0;
                loop {
                    len += dispatch!(Level::baseline(), simd => regular_rows(simd, &text[len..], delimiter));
                    let Some(record) = self.first_record(&text[len..], false) else { break len };
                    len += record.next;
                }
            }
            _ => memrchr2(b'\n', b'\r', text)? + 1,
        };
        (len > 0).then_some(len)
    }
}

/// The length of some first rows that are each one line. All workers wait while a chunk's end is sought.
#[inline(always)]
fn regular_rows<S: Simd>(simd: S, text: &[u8], delimiter: u8) -> usize {
    let (mut scanner, mut len) = (CsvScanner::new(delimiter), 0);
    for (nth, window) in text.as_chunks().0.iter().enumerate() {
        let CsvMasks { line_ends, irregular, .. } = scanner.scan(simd, window);
        let row_ends = line_ends & through_lowest(irregular) & !irregular;
        if row_ends != 0 {
            len = (nth + 1) * WINDOW - row_ends.leading_zeros() as usize;
        }
        if irregular != 0 {
            break;
        }
    }
    len
}

fn line_ends(text: &[u8]) -> u64 {
    let ends_line = |index: &usize| text[*index] == b'\n' || text.get(index + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', text).filter(ends_line).count() as u64
}

/// `None` if more must arrive. `Some(None)` if a quote is not closed as a cell's should be, within the
/// longest line: then only the first line is lost to it, not all that follow.
fn quoted_record_end(text: &[u8], delimiter: u8, is_last: bool) -> Option<Option<usize>> {
    let window = &text[..text.len().min(LONGEST_LINE + 1)];
    let out_of_text = |end| if text.len() > LONGEST_LINE { Some(None) } else { is_last.then_some(end) };
    let mut rest = window;
    loop {
        let cell = trim_start(rest, |byte| byte == b' ');
        if cell.starts_with(b"\"") {
            let Some((inside, after)) = split_quoted(cell) else { return out_of_text(None) };
            let next = trim_start(after, |byte| byte != delimiter && is_space(byte)).first();
            let closes_cell = next.is_none_or(|next| [delimiter, b'\n', b'\r'].contains(next));
            if !closes_cell && memchr2(b'\n', b'\r', inside).is_some() {
                return Some(None);
            }
            rest = after;
        }
        match memchr3(delimiter, b'\n', b'\r', rest) {
            Some(end) if rest[end] == delimiter => rest = &rest[end + 1..],
            Some(end) => return Some(Some(window.len() - rest.len() + end)),
            None => return out_of_text(Some(text.len())),
        }
    }
}

/// The inside of the quotes that the text starts with, and what follows them.
fn split_quoted(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut end = 1;
    loop {
        end += memchr(b'"', &text[end..])?;
        if text.get(end + 1) != Some(&b'"') {
            return Some((&text[1..end], &text[end + 1..]));
        }
        end += 2;
    }
}

/// The cells of a record, with their quotes. A space as delimiter means any run of white space.
pub struct Cells<'a> {
    rest: Option<&'a [u8]>,
    delimiter: u8,
}

impl<'a> Cells<'a> {
    pub fn new(record: &'a [u8], delimiter: u8) -> Self {
        Self { rest: Some(record), delimiter }
    }

    /// All that is left, as one cell.
    pub fn rest(&mut self) -> Option<&'a [u8]> {
        self.rest.take()
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = Result<&'a [u8], LineError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let spaced = self.delimiter == b' ';
        let text = trim_start(self.rest.take()?, |byte| byte == b' ' || spaced && is_space(byte));
        let unquoted = match text.first() {
            None if spaced => return None,
            Some(b'"') => match split_quoted(text) {
                Some((_, after)) => after,
                None => return Some(Err(LineError::OpenQuote)),
            },
            _ => text,
        };
        let end = unquoted.iter().position(|&byte| byte == self.delimiter || spaced && is_space(byte));
        let end = end.map(|end| text.len() - unquoted.len() + end);
        self.rest = end.map(|end| &text[end + 1..]);
        Some(Ok(&text[..end.unwrap_or(text.len())]))
    }
}
