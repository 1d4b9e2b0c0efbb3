//! Cuts a stream into runs of whole records, without ever waiting for more than one.

use std::io::{self, Read};
use std::time::Duration;

use super::lines::{self, Lines};
use super::{Framing, Source};

/// The least that is read at a time.
const STEP: usize = 16 << 10;

/// A place in the input that has been looked at but not taken. The default is the first byte not taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    pub offset: usize,
    pub lines: u64,
}

pub struct Chunker {
    pub source: Source,
    pub framing: Box<dyn Framing>,
    /// The lines that [`Chunker::skip`] has taken.
    pub skipped_lines: u64,
    /// Bytes that were read but not handed out, from `start` on.
    pending: Vec<u8>,
    start: usize,
    ended: bool,
    /// The last byte that was taken, until the next line is sure to have begun. The halves of a CRLF may
    /// arrive apart, and the rest of a line that was too long is still to come.
    open_end: Option<u8>,
}

impl Chunker {
    pub fn new(source: Source) -> Self {
        let framing = Box::new(Lines);
        Self {
            source,
            framing,
            skipped_lines: 0,
            pending: Vec::new(),
            start: 0,
            ended: false,
            open_end: None,
        }
    }

    /// Looks at the record at the cursor, and gives the cursor after it.
    ///
    /// `None` at the end, for a record that is too long, or if none arrives within `patience`.
    pub fn peek(
        &mut self,
        Cursor { mut offset, lines }: Cursor,
        framing: &dyn Framing,
        patience: Option<Duration>,
    ) -> io::Result<Option<(&[u8], Cursor)>> {
        let record = loop {
            let ahead = &self.pending[self.start..];
            if (1..ahead.len()).contains(&offset) && lines::are_one_end(ahead[offset - 1], ahead[offset]) {
                offset += 1;
            }
            match framing.first_record(&ahead[offset..], self.ended) {
                Some(record) if record.len <= framing.longest() => break record,
                None if !self.ended && ahead.len() - offset <= framing.longest() => {}
                _ => return Ok(None),
            }
            if patience.is_some_and(|patience| !self.source.is_ready_within(patience)) {
                return Ok(None);
            }
            self.read_pending()?;
        };
        let next = Cursor { offset: offset + record.next, lines: lines + record.lines };
        Ok(Some((&self.pending[self.start + offset..][..record.len], next)))
    }

    /// Whether the input is known to have nothing after the cursor.
    pub fn ends_at(&self, cursor: Cursor) -> bool {
        self.ended && self.pending[self.start + cursor.offset..].iter().all(|&byte| lines::is_end(byte))
    }

    /// Drops the lines before a cursor that [`Chunker::peek`] gave.
    pub fn skip(&mut self, cursor: Cursor) {
        if cursor.offset > 0 {
            self.start += cursor.offset;
            self.skipped_lines += cursor.lines;
            self.took(self.pending[self.start - 1]);
        }
    }

    /// Puts whole records in the buffer: about `bytes` of them, and at least one. Gives their length, 0 at the
    /// end. A record that is too long comes cut short, but still too long.
    pub fn next_chunk(&mut self, buffer: &mut Vec<u8>, bytes: usize) -> io::Result<usize> {
        loop {
            let ahead = &self.pending[self.start..];
            if let Some(len) = self.whole_records(ahead, bytes) {
                grow(buffer, len)[..len].copy_from_slice(&ahead[..len]);
                self.start += len;
                self.took(buffer[len - 1]);
                return Ok(len);
            }
            if self.ended {
                return Ok(0);
            }
            if bytes < STEP.max(ahead.len()) {
                self.read_pending()?;
                continue;
            }
            // The usual case: read straight into the worker's buffer, and keep only the last partial record.
            let kept = ahead.len();
            grow(buffer, kept + bytes)[..kept].copy_from_slice(ahead);
            let read = self.source.read(&mut buffer[kept..kept + bytes])?;
            self.ended = read == 0;
            let text = &buffer[..kept + read];
            let has_leftovers = leftovers(&mut self.open_end.clone(), text) > 0;
            let len = if has_leftovers { 0 } else { self.framing.whole_records(text) };
            self.start = 0;
            self.pending.clear();
            self.pending.extend_from_slice(&text[len..]);
            if len > 0 {
                self.took(text[len - 1]);
                return Ok(len);
            }
            self.drop_leftovers();
        }
    }

    /// The length of the records that can be handed out now, if there are any.
    fn whole_records(&self, ahead: &[u8], bytes: usize) -> Option<usize> {
        let within_size = self.framing.whole_records(&ahead[..bytes.min(ahead.len())]);
        let first = || self.framing.first_record(ahead, self.ended).map(|record| record.next);
        let too_long = (ahead.len() > self.framing.longest()).then_some(ahead.len());
        (within_size > 0).then_some(within_size).or_else(first).or(too_long)
    }

    fn took(&mut self, last_byte: u8) {
        self.open_end = Some(last_byte);
        self.drop_leftovers();
    }

    fn drop_leftovers(&mut self) {
        self.start += leftovers(&mut self.open_end, &self.pending[self.start..]);
    }

    fn read_pending(&mut self) -> io::Result<()> {
        self.pending.drain(..std::mem::take(&mut self.start));
        let kept = self.pending.len();
        // Doubling, so that a long record is not searched for its end over and over.
        self.pending.resize(kept + STEP.max(kept), 0);
        let read = self.source.read(&mut self.pending[kept..]);
        self.pending.truncate(kept + read.as_ref().map_or(0, |&read| read));
        self.ended = read? == 0;
        self.drop_leftovers();
        Ok(())
    }
}

/// How many bytes of the text still belong to the last line.
fn leftovers(open_end: &mut Option<u8>, text: &[u8]) -> usize {
    let Some(mut last_byte) = *open_end else { return 0 };
    let mut len = 0;
    if !lines::is_end(last_byte) {
        let Some(end) = lines::first_end(text) else { return text.len() };
        last_byte = text[end];
        len = end + 1;
    }
    let next_byte = text.get(len);
    *open_end = next_byte.is_none().then_some(last_byte);
    len + usize::from(next_byte.is_some_and(|&byte| lines::are_one_end(last_byte, byte)))
}

fn grow(buffer: &mut Vec<u8>, len: usize) -> &mut [u8] {
    if buffer.len() < len {
        buffer.resize(len, 0);
    }
    buffer
}
