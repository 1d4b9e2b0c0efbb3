//! The answers to one chunk.

use std::fmt::Display;

use crate::Cause;

/// The output for one chunk of input: bytes, and marks among them.
///
/// A worker cannot know what came before its chunk. So it counts lines and records from 0, and leaves marks
/// where their true numbers belong.
#[derive(Debug)]
pub struct Batch<T = ()> {
    bytes: Vec<u8>,
    /// Bytes at the end that are no output. They let fast paths write ahead without clearing memory first.
    slack: usize,
    /// Each with its place in the output.
    marks: Vec<(usize, Mark<T>)>,
    /// What the items among them hold elsewhere.
    item_bytes: usize,
    /// Lines of input so far.
    pub lines: u64,
    /// Records so far, good or bad.
    pub records: u64,
    /// Cells of CSV that have got a guard.
    pub guarded_cells: u64,
    /// Whether a check failed, or a limit cut a search short.
    pub is_unproven: bool,
    /// Whether the rest of the source is of no interest. Only for a worker at [`Pace::SERIAL`](crate::Pace::SERIAL).
    pub is_final: bool,
}

/// What a batch has besides its bytes. Lines count from 0 and records from 1, within the chunk.
#[derive(Debug)]
pub enum Mark<T> {
    /// The number of this line belongs here.
    LineNumber(u64),
    /// The number of this record belongs here.
    RecordNumber(u64),
    /// A value that was made of a record.
    Item {
        /// Where the record starts.
        line: u64,
        /// Which record it is.
        record: u64,
        /// The value.
        value: T,
    },
    /// A bad record.
    Fault {
        /// Where the cause is.
        line: u64,
        /// What is wrong.
        cause: Cause,
    },
    /// Something that the user should know.
    Note(Cause),
    /// A note about what is probably a mistake.
    Warning(Cause),
    /// The run ends here, for a reason that is no record's fault.
    Abandoned(Cause),
}

/// How much a batch held at some time; see [`Batch::roll_back`].
#[derive(Clone, Copy, Debug)]
pub struct Savepoint {
    pub(crate) len: usize,
    pub(crate) marks: usize,
    guarded_cells: u64,
}

impl<T> Default for Batch<T> {
    fn default() -> Self {
        Self {
            bytes: Vec::new(),
            slack: 0,
            marks: Vec::new(),
            item_bytes: 0,
            lines: 0,
            records: 0,
            guarded_cells: 0,
            is_unproven: false,
            is_final: false,
        }
    }
}

impl Batch {
    /// The bytes that [`Batch::push_start`] copies at once.
    pub const PADDING: usize = 64;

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
}

impl<T> Batch<T> {
    /// Makes it ready for another chunk, and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.clear_output();
        let Self { bytes, slack, marks, .. } = std::mem::take(self);
        *self = Self { bytes, slack, marks, ..Self::default() };
    }

    /// Drops the output so far, and keeps the counts.
    pub(crate) fn clear_output(&mut self) {
        self.slack = self.bytes.len();
        self.marks.clear();
        self.item_bytes = 0;
    }

    /// The memory that it keeps when it is empty.
    pub(crate) fn footprint(&self) -> usize {
        self.bytes.capacity() + self.marks.capacity() * size_of::<(usize, Mark<T>)>()
    }

    /// The memory that its output takes, more or less.
    #[inline]
    pub fn size(&self) -> usize {
        self.output().len() + self.item_bytes
    }

    /// Its bytes.
    #[inline]
    pub fn output(&self) -> &[u8] {
        &self.bytes[..self.bytes.len() - self.slack]
    }

    /// Its marks, each with its place in [`Batch::output`].
    pub fn marks(&self) -> &[(usize, Mark<T>)] {
        &self.marks
    }

    /// Takes the marks out.
    pub fn take_marks(&mut self) -> impl Iterator<Item = Mark<T>> {
        self.marks.drain(..).map(|(_, mark)| mark)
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

    /// Adds the first bytes of its [room](Batch::room) to the output.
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

    /// How much it holds now.
    #[inline]
    pub fn savepoint(&self) -> Savepoint {
        Savepoint { len: self.output().len(), marks: self.marks.len(), guarded_cells: self.guarded_cells }
    }

    /// Takes back what it got after a savepoint.
    #[cold]
    pub fn roll_back(&mut self, savepoint: Savepoint) {
        self.text().truncate(savepoint.len);
        self.marks.truncate(savepoint.marks);
        self.guarded_cells = savepoint.guarded_cells;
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

    /// Appends the number of the last record that was counted.
    #[inline]
    pub fn push_record_number(&mut self) {
        self.mark(Mark::RecordNumber(self.records));
    }

    /// Appends a value for the last record that was counted. It holds about so many bytes.
    #[inline]
    pub fn push_item(&mut self, line: u64, value: T, bytes: usize) {
        self.item_bytes += size_of::<Mark<T>>() + bytes;
        self.mark(Mark::Item { line, record: self.records, value });
    }

    /// Reports a bad record.
    #[cold]
    pub fn fault(&mut self, line: u64, cause: Cause) {
        self.mark(Mark::Fault { line, cause });
    }

    /// Tells the user something.
    #[cold]
    pub fn note(&mut self, text: impl Display) {
        self.mark(Mark::Note(Cause::new(text)));
    }

    /// Appends any mark.
    #[inline]
    pub fn mark(&mut self, mark: Mark<T>) {
        self.marks.push((self.output().len(), mark));
    }
}
