//! Line ends: LF, CRLF or CR. Only the readers that work on masks know them too.

use memchr::{memchr_iter, memchr2, memrchr2};

use crate::table::Shape;
use crate::{Batch, Cause, Framing, Record};

/// The most bytes that a line may have.
pub const LONGEST_LINE: usize = 64 << 10;

/// A line is past [`LONGEST_LINE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than the limit of 64 KiB")]
pub struct TooLong;

/// A record is a line.
#[derive(Clone, Copy, Debug)]
pub struct Lines;

impl Framing for Lines {
    #[inline]
    fn first_record(&self, text: &[u8], is_last: bool) -> Option<Record> {
        let len = first_end(text).or((is_last && !text.is_empty()).then_some(text.len()))?;
        Some(Record { len, next: len + end_len(&text[len..]), lines: 1 })
    }

    fn whole_records(&self, text: &[u8]) -> usize {
        memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)
    }

    fn sure_start(&self, text: &[u8]) -> Option<usize> {
        self.first_record(text, false).map(|line| line.next)
    }
}

/// Counts the lines of a chunk as it has them answered, and reports those that fail.
pub fn answer_each<T>(
    chunk: &[u8],
    batch: &mut Batch<T>,
    answer: impl FnMut(&[u8], &mut Batch<T>) -> Result<(), Cause>,
) {
    answer_rows(Shape::of_line(b' '), chunk, batch, answer);
}

/// [`answer_each`] for lines that may be packed rows.
pub fn answer_rows<T>(
    shape: Shape,
    mut chunk: &[u8],
    batch: &mut Batch<T>,
    mut answer: impl FnMut(&[u8], &mut Batch<T>) -> Result<(), Cause>,
) {
    while let Some(record) = Lines.first_record(chunk, true) {
        let line = &chunk[..record.len];
        if let Err(cause) = check_length(line).map_err(Cause::from).and_then(|()| answer(line, batch)) {
            batch.fault(batch.lines, shape.blame(line, cause));
        }
        batch.lines += 1;
        chunk = &chunk[record.next..];
    }
}

/// Refuses a line that is past the limit, and so may have been cut short.
#[inline]
pub fn check_length(line: &[u8]) -> Result<(), TooLong> {
    if line.len() > LONGEST_LINE { Err(TooLong) } else { Ok(()) }
}

/// Whether a byte is LF or CR.
#[inline]
pub fn is_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The place of the first line end.
#[inline]
pub fn first_end(text: &[u8]) -> Option<usize> {
    memchr2(b'\n', b'\r', text)
}

/// The length of the line end that the text starts with; 0 if there is none.
#[inline(always)]
pub fn end_len(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\n' | b'\r', ..] => 1,
        _ => 0,
    }
}

/// Whether the second byte belongs to the line end that the first began.
#[inline(always)]
pub(crate) fn are_one_end(first: u8, second: u8) -> bool {
    [first, second] == *b"\r\n"
}

/// The number of line ends in a text.
pub fn count_ends(text: &[u8]) -> u64 {
    let feeds = memchr_iter(b'\n', text).count();
    let Some(first_return) = memchr::memchr(b'\r', text) else { return feeds as u64 };
    // In pieces whose sums fit a byte, which the compiler turns into vector code.
    let is_lone_return = |(&byte, &next)| u8::from((byte == b'\r') & (next != b'\n'));
    let pieces =
        text[first_return..].chunks(u8::MAX.into()).zip(text[first_return + 1..].chunks(u8::MAX.into()));
    let sums =
        pieces.map(|(bytes, next)| bytes.iter().zip(next).map(is_lone_return).fold(0, u8::wrapping_add));
    feeds as u64 + sums.map(u64::from).sum::<u64>() + u64::from(text.ends_with(b"\r"))
}

/// The line up to its `#`, if it has one.
#[inline]
pub fn without_comment(line: &[u8]) -> &[u8] {
    &line[..memchr::memchr(b'#', line).unwrap_or(line.len())]
}
