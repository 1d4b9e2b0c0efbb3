//! Where records end.

use crate::lines::LONGEST_LINE;

/// The first record of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// Without the line end.
    pub len: usize,
    /// Where the next record starts.
    pub next: usize,
    /// The lines that it takes.
    pub lines: u64,
}

/// Cuts a text, which starts where a record does, into records.
pub trait Framing: Send + std::fmt::Debug {
    /// `None` if the text is empty, or more must arrive before the record's end is known.
    fn first_record(&self, text: &[u8], is_last: bool) -> Option<Record>;

    /// The length of all the records that are complete, whatever may follow.
    fn whole_records(&self, text: &[u8]) -> usize;

    /// A place where a record is sure to start, in a text from anywhere in a source.
    fn sure_start(&self, text: &[u8]) -> Option<usize>;

    /// The most bytes that are gathered for one record.
    fn longest(&self) -> usize {
        LONGEST_LINE
    }

    /// After a record that was too long, lines count as blank until one passes this test. `None` if the next
    /// line will do.
    fn resumption(&self) -> Option<fn(&[u8]) -> bool> {
        None
    }
}
