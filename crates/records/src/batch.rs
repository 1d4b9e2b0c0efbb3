//! The answers to one chunk.

use std::fmt::Display;
use std::mem::take;
use std::sync::Arc;

use crate::columnar::Passed;
use crate::table::TypedColumns;
use crate::{Cause, Counts};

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
    /// Only for a [`Sieve`](crate::Sieve).
    rows: Vec<RowStart>,
    /// The columns of the chunk that pass from Parquet to a typed table as they are.
    pub(crate) passed: Option<Passed>,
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
    /// Whether the rest of the source is of no interest.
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
    /// What the packed rows of the next source hold. It stands in the head of that source.
    Columns(Arc<TypedColumns>),
}

/// What a [`Sieve`](crate::Sieve) knows of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKey {
    /// It is left out if an earlier row had this hash.
    Hash(u128),
    /// It is like no other.
    Distinct,
    /// It only reports a bad record, and does not count towards a limit.
    Report,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RowStart {
    at: Savepoint,
    pub(crate) key: RowKey,
    /// Its record and line, as in a [`Mark`].
    pub(crate) record: u64,
    pub(crate) line: u64,
}

/// How much a batch held at some time; see [`Batch::roll_back`].
#[derive(Clone, Copy, Debug)]
pub struct Savepoint {
    pub(crate) len: usize,
    pub(crate) marks: usize,
    rows: usize,
    guarded_cells: u64,
}

impl<T> Default for Batch<T> {
    fn default() -> Self {
        Self {
            bytes: Vec::new(),
            slack: 0,
            marks: Vec::new(),
            rows: Vec::new(),
            passed: None,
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
        let Self { bytes, slack, marks, rows, .. } = take(self);
        *self = Self { bytes, slack, marks, rows, ..Self::default() };
    }

    /// Drops the output so far, and keeps the counts.
    pub fn clear_output(&mut self) {
        self.slack = self.bytes.len();
        self.marks.clear();
        self.rows.clear();
        self.item_bytes = 0;
    }

    /// Moves the output so far into a batch of its own, and keeps the counts.
    pub(crate) fn split_off_output(&mut self) -> Self {
        Self {
            bytes: take(self.text()),
            slack: 0,
            marks: take(&mut self.marks),
            rows: take(&mut self.rows),
            passed: self.passed.clone(),
            item_bytes: take(&mut self.item_bytes),
            guarded_cells: take(&mut self.guarded_cells),
            ..*self
        }
    }

    /// Copies the output up to its last mark, with the numbers of lines and records filled in, and gives the rest.
    /// `follow` gets each other mark, and the copy so far.
    ///
    /// # Errors
    ///
    /// The first of `follow`.
    #[inline]
    pub fn fill_numbers<E>(
        &mut self,
        before: Counts,
        filled: &mut Vec<u8>,
        mut follow: impl FnMut(Mark<T>, &mut Vec<u8>) -> Result<(), E>,
    ) -> Result<&[u8], E> {
        let output = &self.bytes[..self.bytes.len() - self.slack];
        let mut done = 0;
        for (at, mark) in self.marks.drain(..) {
            filled.extend_from_slice(&output[done..at]);
            done = at;
            let number = match mark {
                Mark::LineNumber(line) => before.lines + line + 1,
                Mark::RecordNumber(record) => before.records + record,
                other => {
                    follow(other, filled)?;
                    continue;
                }
            };
            filled.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        }
        Ok(&output[done..])
    }

    /// Tells a [`Sieve`](crate::Sieve) that a row of the last record that was counted starts here. It has all up
    /// to the next row.
    #[inline]
    pub fn begin_row(&mut self, key: RowKey) {
        self.item_bytes += size_of::<RowStart>();
        self.rows.push(RowStart { at: self.savepoint(), key, record: self.records, line: self.lines });
    }

    /// Takes out the rows that fail a test, with their marks.
    pub(crate) fn retain_rows(&mut self, mut keeps: impl FnMut(&RowStart) -> bool) {
        let end = self.savepoint();
        let Some(mut kept) = self.rows.first().map(|first| first.at) else { return };
        let mut marks = self.marks.split_off(kept.marks).into_iter();
        for (nth, row) in self.rows.iter().enumerate() {
            let next = self.rows.get(nth + 1).map_or(end, |next| next.at);
            let own_marks = marks.by_ref().take(next.marks - row.at.marks);
            if keeps(row) {
                self.marks.extend(own_marks.map(|(at, mark)| (at - row.at.len + kept.len, mark)));
                self.bytes.copy_within(row.at.len..next.len, kept.len);
                kept.len += next.len - row.at.len;
                kept.guarded_cells += next.guarded_cells - row.at.guarded_cells;
            } else {
                own_marks.for_each(drop);
            }
        }
        self.rows.clear();
        self.slack = self.bytes.len() - kept.len;
        self.guarded_cells = kept.guarded_cells;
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
        self.bytes.truncate(self.bytes.len() - take(&mut self.slack));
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
        Savepoint {
            len: self.output().len(),
            marks: self.marks.len(),
            rows: self.rows.len(),
            guarded_cells: self.guarded_cells,
        }
    }

    /// Takes back what it got after a savepoint.
    #[cold]
    pub fn roll_back(&mut self, savepoint: Savepoint) {
        self.text().truncate(savepoint.len);
        self.marks.truncate(savepoint.marks);
        self.rows.truncate(savepoint.rows);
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
