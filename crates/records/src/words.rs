//! Records of so many words each, whatever the lines.
//!
//! ```
//! use knightmoves_records::Framing;
//! use knightmoves_records::words::Words;
//!
//! let text = b"8\n0 0\n7 0\n100\n";
//! let record = Words(5).first_record(text, false).expect("five words have come");
//! assert_eq!((&text[..record.len], record.lines), (&b"8\n0 0\n7 0"[..], 3));
//! ```

use knightmoves_base::text::quote;

use crate::chunker::Cursor;
use crate::error::refuse;
use crate::lines::{Lines, count_ends, end_len, is_end};
use crate::{Chunker, Error, Framing, Record};

/// A record is this many words, and starts on the line of the first. A blank line between records is a record with
/// none, and the last may have too few.
#[derive(Clone, Copy, Debug)]
pub struct Words(pub usize);

/// Whether the byte is white space: a space, or one of tab, LF, vertical tab, form feed and CR.
#[inline(always)]
pub fn is_gap(byte: u8) -> bool {
    (byte == b' ') | (byte.wrapping_sub(b'\t') <= b'\r' - b'\t')
}

/// The words of a text.
#[inline]
pub fn split(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split(|&byte| is_gap(byte)).filter(|word| !word.is_empty())
}

/// The place of the gap after each word.
fn word_ends(text: &[u8]) -> impl DoubleEndedIterator<Item = usize> {
    (1..text.len()).filter(|&place| is_gap(text[place]) && !is_gap(text[place - 1]))
}

/// How many [`word_ends`] there are. In pieces whose sums fit a byte, which the compiler turns into vector code.
fn count_word_ends(text: &[u8]) -> usize {
    const PIECE: usize = 256;
    let is_word_end = |(&byte, &next)| u8::from(!is_gap(byte) & is_gap(next));
    let pieces = text.chunks(PIECE).zip(text.get(1..).unwrap_or_default().chunks(PIECE));
    let sums = pieces.map(|(bytes, next)| bytes.iter().zip(next).map(is_word_end).fold(0, u8::wrapping_add));
    sums.map(usize::from).sum()
}

/// Where the next record starts, if one ends at this gap.
#[inline]
fn past_gap(text: &[u8], gap: usize) -> usize {
    gap + end_len(&text[gap..]).max(1)
}

impl Framing for Words {
    #[inline]
    fn first_record(&self, text: &[u8], is_last: bool) -> Option<Record> {
        let blank =
            text.iter().position(|&byte| is_end(byte) || !is_gap(byte)).filter(|&end| is_end(text[end]));
        let (len, next) = match blank.or_else(|| word_ends(text).nth(self.0 - 1)) {
            Some(len) => (len, past_gap(text, len)),
            None if is_last && !text.is_empty() => (text.trim_ascii_end().len(), text.len()),
            None => return None,
        };
        Some(Record { len, next, lines: count_ends(&text[..next]) })
    }

    fn whole_records(&self, text: &[u8]) -> usize {
        let words = count_word_ends(text);
        match word_ends(text).nth_back(words % self.0) {
            Some(gap) => past_gap(text, gap),
            None => Lines.whole_records(&text[..text.iter().take_while(|&&byte| is_gap(byte)).count()]),
        }
    }

    fn sure_start(&self, _: &[u8]) -> Option<usize> {
        None
    }
}

/// Takes the first word of the input as the number of records. `None` if the input has no word.
///
/// # Errors
///
/// If reading fails, or the word is no number.
pub fn take_count(chunker: &mut Chunker) -> Result<Option<u64>, Error> {
    let name = chunker.source.name().to_owned();
    loop {
        let line = chunker.skipped_lines + 1;
        let peeked = chunker.peek(Cursor::default(), &Words(1), None);
        let Some((record, next)) = peeked.map_err(|error| Error::reading(&name, "line", line - 1, error))?
        else {
            if chunker.ahead().is_empty() {
                return Ok(None);
            }
            refuse!("{name}, line {line}: expected the number of records");
        };
        let count = split(record).next().map(|word| (String::from_utf8_lossy(word).parse(), quote(word)));
        chunker.skip(next);
        match count {
            Some((Ok(count), _)) => return Ok(Some(count)),
            Some((Err(_), word)) => refuse!("{name}, line {line}: {word}: expected the number of records"),
            None => {}
        }
    }
}

#[test]
fn whole_records_are_those_that_are_found_one_by_one() {
    let text = b"  \n\r\n1 22\r\n333\t\t4\r5 \n\n 6 7\x0c8 9 \n".repeat(20);
    for (words, end) in (1..5).flat_map(|words| (0..text.len()).map(move |end| (words, end))) {
        let whole = Words(words).whole_records(&text[..end]);
        let mut found = 0;
        while let Some(record) = Words(words).first_record(&text[found..end], false) {
            found += record.next;
        }
        assert!(whole <= found && split(&text[whole..found]).next().is_none(), "{words} words, {end} bytes");
        assert_eq!(split(&text[..whole]).count() % words, 0);
    }
}
