//! Cuts a stream into runs of whole records, without ever waiting for more than one.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use crate::columnar::{ParquetInput, Passed};
use crate::lines::{self, Lines};
use crate::table::Header;
use crate::table::json_lines::JsonLines;
use crate::{Framing, Source};

/// The least that is read at a time.
const STEP: usize = 16 << 10;
/// How long the rest of a long record is waited for, before its end is sought in what has come.
const GATHERING: Duration = Duration::from_millis(10);
/// The bytes before a range in which the start of a record is sought, in turn. Without one, the whole text before
/// the range is cut into records.
const LOOKS_BACK: [u64; 3] = [256 << 10, 2 << 20, 20 << 20];

/// A place in the input that has been looked at but not taken. The default is the first byte not taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub(crate) offset: usize,
    pub(crate) lines: u64,
}

/// A source, with what has been read of it but not yet answered.
#[derive(Debug)]
pub struct Chunker {
    pub(crate) source: Source,
    framing: Box<dyn Framing>,
    /// If there is one, it gives the chunks.
    parquet: Option<ParquetInput>,
    /// What the workers pack their chunks with.
    pub(crate) json_lines: Option<Arc<JsonLines>>,
    /// The lines that [`Chunker::skip`] has taken.
    pub(crate) skipped_lines: u64,
    /// Bytes of text that the source has given.
    read: u64,
    /// The place in that text of the last chunk.
    chunk_offset: u64,
    /// Bytes that were read but not handed out, from `start` on.
    pending: Vec<u8>,
    start: usize,
    ended: bool,
    /// What the next read is to report.
    failure: Option<io::Error>,
    /// The last byte that was taken, until the next line is sure to have begun. The halves of a CRLF may
    /// arrive apart, and the rest of a line that was too long is still to come.
    open_end: Option<u8>,
    /// While the lines of a record that was too long are passed over, the test for the next record's first.
    resumption: Option<fn(&[u8]) -> bool>,
}

impl Chunker {
    /// A chunker at the start of a source.
    pub fn new(source: Source) -> Self {
        let framing = Box::new(Lines);
        Self {
            source,
            framing,
            parquet: None,
            json_lines: None,
            skipped_lines: 0,
            read: 0,
            chunk_offset: 0,
            pending: Vec::new(),
            start: 0,
            ended: false,
            failure: None,
            open_end: None,
            resumption: None,
        }
    }

    /// Its source.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The header of a source that is Parquet.
    pub(crate) fn open_parquet(&mut self) -> io::Result<Option<Header>> {
        let Some(file) = self.source.parquet()? else { return Ok(None) };
        let parquet = self.parquet.insert(ParquetInput::open(file, &self.source)?);
        self.skipped_lines = parquet.rows_before();
        Ok(Some(parquet.header()))
    }

    pub(crate) fn is_json_lines(&self) -> bool {
        self.json_lines.is_some()
    }

    /// Asks for the cells of some columns. Of Parquet, no others are read.
    pub fn read_columns(&mut self, columns: impl IntoIterator<Item = usize>) {
        if let Some(parquet) = &mut self.parquet {
            parquet.read_columns(columns);
        }
    }

    /// Has some columns of Parquet go with each chunk as they are, and gives none of their rows.
    pub(crate) fn pass_columns(&mut self, columns: impl Iterator<Item = usize>) -> Option<Passed> {
        self.parquet.as_mut()?.pass_columns(columns.collect())
    }

    /// The columns that go with the last chunk.
    pub(crate) fn passed(&self) -> Option<Passed> {
        self.parquet.as_ref()?.passed()
    }

    /// Sets how records end, and passes over those before the source's range. Parquet is then decoded on so many
    /// threads, or on every core.
    pub fn begin(&mut self, framing: Box<dyn Framing>, threads: Option<usize>) {
        if let Some(parquet) = &mut self.parquet {
            return parquet.set_threads(threads);
        }
        if let Err(failure) = self.approach_range(&*framing) {
            return self.failure = Some(failure);
        }
        loop {
            let before_range =
                usize::try_from(self.source.range.start.saturating_sub(self.offset())).unwrap_or(usize::MAX);
            let ahead = self.ahead();
            let whole = &ahead[..framing.whole_records(&ahead[..before_range.min(ahead.len())])];
            let cursor = Cursor { offset: whole.len(), lines: lines::count_ends(whole) };
            match before_range {
                0 => break,
                _ if cursor.offset > 0 => self.skip(cursor),
                _ => match self.peek(cursor, &*framing, None) {
                    Ok(Some((record, next))) if record.len() <= before_range => self.skip(next),
                    peeked => break self.failure = peeked.err().or(self.failure.take()),
                },
            }
        }
        self.framing = framing;
    }

    /// Goes to the start of some record just before the range, without reading what lies between.
    fn approach_range(&mut self, framing: &dyn Framing) -> io::Result<()> {
        let end = self.source.range.start;
        for back in LOOKS_BACK {
            let Some(start) = end.checked_sub(back).filter(|&start| start > self.read) else { break };
            let Some(text) = self.source.read_at(start..end)? else { break };
            // At the very end, a line end could be the first half of a CRLF.
            if let Some(place) = framing.sure_start(&text).filter(|&place| place < text.len()) {
                self.read = start + place as u64;
                self.start = self.pending.len();
                self.skipped_lines = 0;
                self.open_end = None;
                return self.source.jump_to(self.read);
            }
        }
        Ok(())
    }

    /// The place in the text of the first byte that is not taken.
    fn offset(&self) -> u64 {
        self.read - self.ahead().len() as u64
    }

    /// Looks at the record at the cursor, and gives the cursor after it.
    ///
    /// `None` at the end, for a record that is too long, or if none arrives within `patience`.
    pub(crate) fn peek(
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

    /// What has been looked at but not taken.
    pub fn ahead(&self) -> &[u8] {
        &self.pending[self.start..]
    }

    /// Whether the input is known to have nothing after the cursor.
    pub(crate) fn ends_at(&self, cursor: Cursor) -> bool {
        self.ended && self.pending[self.start + cursor.offset..].iter().all(|&byte| lines::is_end(byte))
    }

    /// Drops the lines before a cursor that [`Chunker::peek`] gave.
    pub(crate) fn skip(&mut self, cursor: Cursor) {
        if cursor.offset > 0 {
            self.start += cursor.offset;
            self.skipped_lines += cursor.lines;
            self.took(self.pending[self.start - 1]);
        }
    }

    /// Puts whole records in the buffer: about `bytes` of them, and at least one. Gives their length, 0 at the
    /// end. A record that is too long comes cut short, but still too long.
    ///
    /// # Errors
    ///
    /// If reading fails, once the records before that are out.
    pub fn next_chunk(&mut self, buffer: &mut Vec<u8>, bytes: usize) -> io::Result<usize> {
        if let Some(parquet) = &mut self.parquet {
            return parquet.next_chunk(buffer, bytes);
        }
        let len = self.next_records(buffer, bytes)?;
        let in_range =
            usize::try_from(self.source.range.end.saturating_sub(self.chunk_offset)).unwrap_or(usize::MAX);
        if len <= in_range {
            return Ok(len);
        }
        let mut kept = 0;
        while let Some(record) = self.framing.first_record(&buffer[kept..len], true)
            && kept + record.len <= in_range
        {
            kept += record.next;
        }
        self.ended = true;
        self.start = self.pending.len();
        Ok(kept)
    }

    fn next_records(&mut self, buffer: &mut Vec<u8>, bytes: usize) -> io::Result<usize> {
        loop {
            if let len @ 1.. = self.pass_long_record() {
                grow(buffer, len)[..len].fill(b'\n');
                return Ok(len);
            }
            self.chunk_offset = self.offset();
            let ahead = self.ahead().len();
            let is_usual = !self.ended && self.resumption.is_none() && self.failure.is_none();
            let may_read_in_place = is_usual && bytes >= STEP.max(ahead) && ahead <= self.framing.longest();
            // What is left from the last chunk is seldom whole, so it is only looked at if nothing else is there.
            let is_worth_a_look = !may_read_in_place || ahead > 0 && !self.source.has_more();
            if is_worth_a_look && let Some(len) = self.take_pending(buffer, bytes) {
                return Ok(len);
            }
            if self.ended {
                return Ok(0);
            }
            if !may_read_in_place {
                self.read_pending()?;
            } else if let len @ 1.. = self.read_in_place(buffer, bytes) {
                return Ok(len);
            }
        }
    }

    fn take_pending(&mut self, buffer: &mut Vec<u8>, bytes: usize) -> Option<usize> {
        let ahead = self.ahead();
        let longest = self.framing.longest();
        let whole = self.resumption.is_none().then(|| self.whole_records(ahead, bytes)).flatten();
        let len = whole.or((ahead.len() > longest).then_some(longest + 1))?;
        grow(buffer, len)[..len].copy_from_slice(&ahead[..len]);
        self.start += len;
        if whole.is_none() {
            self.resumption = self.framing.resumption();
            self.open_end = Some(buffer[len - 1]);
        }
        self.took(buffer[len - 1]);
        Some(len)
    }

    /// Reads straight into the worker's buffer, and keeps only the last partial record. Gives the length of the
    /// whole ones.
    fn read_in_place(&mut self, buffer: &mut Vec<u8>, bytes: usize) -> usize {
        let kept = self.ahead().len();
        grow(buffer, kept + bytes)[..kept].copy_from_slice(self.ahead());
        let mut len = kept;
        match self.source.read(&mut buffer[kept..kept + bytes]) {
            Ok(0) => self.ended = true,
            Ok(read) => len += read,
            Err(failure) => self.failure = Some(failure),
        }
        self.read += (len - kept) as u64;
        let text = &buffer[..len];
        let has_leftovers = leftovers(&mut self.open_end.clone(), text) > 0;
        let whole = if has_leftovers { 0 } else { self.framing.whole_records(text) };
        self.start = 0;
        self.pending.clear();
        self.pending.extend_from_slice(&text[whole..]);
        match text[..whole].last() {
            Some(&last_byte) => {
                self.open_end = None;
                self.took(last_byte);
            }
            None => self.drop_leftovers(),
        }
        whole
    }

    /// The length of the records that can be handed out now, if there are any.
    fn whole_records(&self, ahead: &[u8], bytes: usize) -> Option<usize> {
        let within_size = self.framing.whole_records(&ahead[..bytes.min(ahead.len())]);
        let first = || self.framing.first_record(ahead, self.ended).map(|record| record.next);
        (within_size > 0).then_some(within_size).or_else(first)
    }

    /// Takes the lines at hand that belong to a record that was too long, and gives their number.
    fn pass_long_record(&mut self) -> usize {
        let mut lines = 0;
        while let Some(starts_record) = self.resumption
            && let Some(line) = Lines.first_record(&self.pending[self.start..], self.ended)
        {
            if starts_record(&self.pending[self.start..][..line.len]) {
                self.resumption = None;
            } else {
                self.start += line.next;
                self.took(self.pending[self.start - 1]);
                lines += 1;
            }
        }
        lines
    }

    fn took(&mut self, last_byte: u8) {
        if lines::is_end(last_byte) {
            self.open_end = Some(last_byte);
        }
        self.drop_leftovers();
    }

    fn drop_leftovers(&mut self) {
        self.start += leftovers(&mut self.open_end, &self.pending[self.start..]);
    }

    fn read_pending(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.pending.drain(..std::mem::take(&mut self.start));
        let kept = self.pending.len();
        // Doubling, so that a long record is not searched for its end over and over.
        let wanted = kept + STEP.max(kept.min(self.framing.longest().saturating_sub(kept)));
        self.pending.resize(wanted, 0);
        let mut len = kept;
        let outcome = loop {
            match self.source.read(&mut self.pending[len..]) {
                Ok(read @ 1..) => len += read,
                end => break end.map(|_| self.ended = true),
            }
            if kept < STEP || len == wanted || !self.source.is_ready_within(GATHERING) {
                break Ok(());
            }
        };
        self.pending.truncate(len);
        self.read += (len - kept) as u64;
        // The records before a failure come first.
        self.failure = outcome.err();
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
