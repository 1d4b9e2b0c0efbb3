//! The answers to one chunk.

use std::error::Error;
use std::fmt::{self, Display};

use super::Status;
use super::message::quote;

/// Why a record is bad. Unlike `anyhow::Error` it never takes a backtrace, for a file may have millions.
#[derive(Clone, Debug)]
pub struct Cause(Box<str>);

impl Cause {
    #[cold]
    pub fn new(text: impl Display) -> Self {
        Self(text.to_string().into())
    }

    /// Says first what the cause is about.
    #[cold]
    pub fn about(self, subject: impl Display) -> Self {
        Self::new(format_args!("{subject}: {self}"))
    }

    /// Quotes the text that is at fault.
    pub fn quoting(self, text: impl AsRef<[u8]>) -> Self {
        self.about(quote(text))
    }
}

impl Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl<E: Error> From<E> for Cause {
    #[cold]
    fn from(error: E) -> Self {
        error.source().map_or_else(|| Self::new(&error), |source| Self::new(source).about(&error))
    }
}

impl From<Cause> for anyhow::Error {
    fn from(cause: Cause) -> Self {
        Self::msg(cause)
    }
}

/// The output for one chunk of input.
///
/// A worker cannot know what came before its chunk. So it counts lines and records from 0, and leaves marks
/// where their true numbers belong.
#[derive(Debug, Default)]
pub struct Batch {
    bytes: Vec<u8>,
    /// Bytes at the end that are no output. They let fast paths write ahead without clearing memory first.
    slack: usize,
    /// Lines of input so far.
    pub lines: u64,
    /// Records so far, good or bad.
    pub records: u64,
    /// Cells of CSV that have got a guard.
    pub guarded_cells: u64,
    /// Each with its place in the output.
    pub(super) marks: Vec<(usize, Mark)>,
    pub(super) status: Option<Status>,
    pub(super) is_final: bool,
}

#[derive(Debug)]
pub(super) enum Mark {
    LineNumber(u64),
    RecordNumber(u64),
    Fault { line: u64, cause: Cause },
    Abandoned(Cause),
}

impl Batch {
    /// The bytes that [`Batch::push_start`] copies at once.
    pub const PADDING: usize = 64;

    pub(super) fn clear(&mut self) {
        self.clear_output();
        self.lines = 0;
        self.records = 0;
        self.guarded_cells = 0;
        self.status = None;
        self.is_final = false;
    }

    /// Drops the output so far, and keeps the counts.
    pub(super) fn clear_output(&mut self) {
        self.slack = self.bytes.len();
        self.marks.clear();
    }

    /// The memory that it holds.
    pub(super) fn footprint(&self) -> usize {
        self.bytes.capacity() + self.marks.capacity() * size_of::<(usize, Mark)>()
    }

    #[inline]
    pub fn output(&self) -> &[u8] {
        &self.bytes[..self.bytes.len() - self.slack]
    }

    /// The output, to append to.
    #[inline]
    pub fn text(&mut self) -> &mut Vec<u8> {
        self.bytes.truncate(self.bytes.len() - std::mem::take(&mut self.slack));
        &mut self.bytes
    }

    /// At least `len` bytes to write in; [`Batch::advance`] keeps them.
    #[inline]
    pub fn room(&mut self, len: usize) -> &mut [u8] {
        let written = self.bytes.len() - self.slack;
        if self.slack < len {
            self.bytes.resize(written + len, 0);
            self.slack = len;
        }
        &mut self.bytes[written..]
    }

    #[inline]
    pub fn advance(&mut self, len: usize) {
        self.slack -= len;
    }

    /// Appends, and keeps the room that is left.
    #[inline]
    pub fn push(&mut self, bytes: &[u8]) {
        self.room(bytes.len())[..bytes.len()].copy_from_slice(bytes);
        self.advance(bytes.len());
    }

    /// Appends the first `len` bytes of the text. If more text follows them, that is one copy of a fixed size.
    #[inline(always)]
    pub fn push_start(&mut self, text: &[u8], len: usize) {
        match text.first_chunk::<{ Self::PADDING }>() {
            Some(block) if len <= Self::PADDING => {
                self.room(Self::PADDING)[..Self::PADDING].copy_from_slice(block);
                self.advance(len);
            }
            _ => self.push(&text[..len]),
        }
    }

    /// Takes back the output from `len` on, with the numbers in it.
    #[cold]
    pub fn truncate(&mut self, len: usize) {
        self.text().truncate(len);
        while self
            .marks
            .pop_if(|(at, mark)| *at >= len && matches!(mark, Mark::LineNumber(_) | Mark::RecordNumber(_)))
            .is_some()
        {}
    }

    /// Counts lines that each held a record.
    #[inline]
    pub fn count_records(&mut self, lines: usize) {
        self.lines += lines as u64;
        self.records += lines as u64;
    }

    /// Appends the number of the line that has `line` lines of the chunk before it.
    #[inline]
    pub fn push_line_number(&mut self, line: u64) {
        self.mark(Mark::LineNumber(line));
    }

    /// Appends the number of the last record that was counted, among those of all the files.
    #[inline]
    pub fn push_record_number(&mut self) {
        self.mark(Mark::RecordNumber(self.records));
    }

    /// Reports a bad record. Unless the run keeps going, it ends here, and no later output is written.
    #[cold]
    pub fn fault(&mut self, line: u64, cause: Cause) {
        self.mark(Mark::Fault { line, cause });
    }

    /// Ends the run here, for a reason that is no record's fault.
    #[cold]
    pub fn abandon(&mut self, cause: Cause) {
        self.mark(Mark::Abandoned(cause));
    }

    /// Leaves the rest of the file unread. Only for a worker at [`Pace::SERIAL`](super::Pace::SERIAL).
    pub fn finish_early(&mut self) {
        self.is_final = true;
    }

    /// Says that a check failed, or that a limit cut a search short.
    pub fn leave_unproven(&mut self) {
        self.status = Some(Status::Unproven);
    }

    #[inline]
    fn mark(&mut self, mark: Mark) {
        self.marks.push((self.output().len(), mark));
    }
}
