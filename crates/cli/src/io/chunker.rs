//! Cuts a stream into runs of whole records, without ever waiting for more than one.

use std::io::{self, Read};
use std::time::Duration;

use super::Source;
use super::slices::Slices;
use crate::read::record::{Framing, LONGEST_LINE, Record};

/// What is read at a time while records are taken one by one.
const STEP: usize = 16 << 10;

pub struct Chunker {
    pub source: Source,
    pub framing: Framing,
    /// Bytes that were read but not handed out, from `start` on.
    pending: Vec<u8>,
    start: usize,
    ended: bool,
    /// The last record ended in CR, so an LF that comes next belongs to it.
    after_cr: bool,
    /// The last record was too long, and its rest is still to come.
    in_long_line: bool,
}

impl Chunker {
    pub fn new(source: Source) -> Self {
        let (framing, pending) = (Framing::Lines, Vec::new());
        Self { source, framing, pending, start: 0, ended: false, after_cr: false, in_long_line: false }
    }

    /// Looks at the record that begins `offset` bytes ahead. Its `next` is the offset of the one after.
    ///
    /// `None` at the end, for a record that is too long, or if none arrives within `patience`.
    pub fn peek(
        &mut self,
        mut offset: usize,
        framing: Framing,
        patience: Option<Duration>,
    ) -> io::Result<Option<(&[u8], Record)>> {
        let record = loop {
            let ahead = &self.pending[self.start..];
            // The halves of a CRLF may arrive apart.
            if offset > 0 && ahead.get(offset - 1..=offset) == Some(b"\r\n") {
                offset += 1;
            }
            match framing.first_record(&ahead[offset..], self.ended) {
                Some(record) if record.len <= LONGEST_LINE => break record,
                None if !self.ended && ahead.len() - offset <= LONGEST_LINE => {}
                _ => return Ok(None),
            }
            if patience.is_some_and(|patience| !self.source.is_ready_within(patience)) {
                return Ok(None);
            }
            self.read_pending()?;
        };
        Ok(Some((
            &self.pending[self.start + offset..][..record.len],
            Record { next: offset + record.next, ..record },
        )))
    }

    /// Drops the lines up to an offset that [`Chunker::peek`] gave.
    pub fn skip(&mut self, offset: usize) {
        if offset > 0 {
            self.start += offset;
            self.after_cr = self.pending[self.start - 1] == b'\r';
            self.start += self.leftovers(self.start);
        }
    }

    /// Puts whole records in the buffer: about `bytes` of them, or just one if that is 0. Gives their
    /// length, 0 at the end. A line that is too long comes cut short, but still too long.
    pub fn next_chunk(&mut self, buffer: &mut Vec<u8>, bytes: usize) -> io::Result<usize> {
        loop {
            let ahead = &self.pending[self.start..];
            if let Some(len) = self.whole_records(ahead, bytes) {
                grow(buffer, len)[..len].copy_from_slice(&ahead[..len]);
                self.start += len;
                self.handed_out(&buffer[..len]);
                self.start += self.leftovers(self.start);
                return Ok(len);
            }
            if self.ended {
                return Ok(0);
            }
            if bytes == 0 || self.after_cr || self.in_long_line {
                self.read_pending()?;
                continue;
            }
            // The usual case: read straight into the worker's buffer, and keep only the last partial line.
            let kept = ahead.len();
            grow(buffer, kept + bytes)[..kept].copy_from_slice(ahead);
            let read = self.source.read(&mut buffer[kept..kept + bytes])?;
            self.ended = read == 0;
            let len = self.whole_records(&buffer[..kept + read], usize::MAX).unwrap_or(0);
            self.start = 0;
            self.pending.clear();
            self.pending.extend_from_slice(&buffer[len..kept + read]);
            if len > 0 {
                self.handed_out(&buffer[..len]);
                self.start += self.leftovers(0);
                return Ok(len);
            }
        }
    }

    /// The rest of the input in slices of so many bytes, where any line end can be trusted to end a record.
    pub(super) fn slices(&mut self, len: usize) -> Option<Slices> {
        (self.framing == Framing::Lines && len > 0)
            .then(|| self.source.slices(self.pending.len() - self.start, len))?
    }

    /// The length of the records that can be handed out now, if there are any.
    fn whole_records(&self, ahead: &[u8], bytes: usize) -> Option<usize> {
        let first = || self.framing.first_record(ahead, self.ended).map(|record| record.next);
        let len = if bytes == 0 { first() } else { self.framing.whole_records(ahead, self.ended) };
        len.or((ahead.len() > LONGEST_LINE).then_some(ahead.len()))
    }

    fn handed_out(&mut self, chunk: &[u8]) {
        self.after_cr = chunk.ends_with(b"\r");
        self.in_long_line = !self.after_cr && !chunk.ends_with(b"\n");
    }

    /// How many pending bytes from `at` on still belong to the last record.
    fn leftovers(&mut self, at: usize) -> usize {
        let (ahead, mut len) = (&self.pending[at..], 0);
        if self.in_long_line {
            let Some(end) = memchr::memchr2(b'\n', b'\r', ahead) else { return ahead.len() };
            (self.in_long_line, self.after_cr, len) = (false, ahead[end] == b'\r', end + 1);
        }
        if let (true, Some(&byte)) = (self.after_cr, ahead.get(len)) {
            self.after_cr = false;
            len += usize::from(byte == b'\n');
        }
        len
    }

    fn read_pending(&mut self) -> io::Result<()> {
        self.pending.drain(..std::mem::take(&mut self.start));
        let kept = self.pending.len();
        self.pending.resize(kept + STEP, 0);
        let read = self.source.read(&mut self.pending[kept..]);
        self.pending.truncate(kept + read.as_ref().map_or(0, |&read| read));
        self.ended = read? == 0;
        self.start = self.leftovers(0);
        Ok(())
    }
}

fn grow(buffer: &mut Vec<u8>, len: usize) -> &mut [u8] {
    if buffer.len() < len {
        buffer.resize(len, 0);
    }
    buffer
}
