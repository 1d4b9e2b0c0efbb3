//! What is made of the games of a source, as an iterator.

use std::fmt;

use knightmoves_records::{self as records, Batch, Mark, Numbered};

use crate::worker::Made;
use crate::{Error, Selection};

type Items<T> = Box<dyn Iterator<Item = Result<Numbered<Made<T>>, records::Error>> + Send>;

/// An iterator of what a [`Reader`](crate::Reader) makes of each game, in the order of the source.
///
/// It reads only a little ahead of its caller, and starts threads only for a long source. They have ended when it
/// has, or is dropped. Dropping it waits for a read that is under way, so a source that may stay silent is best
/// read [on one thread](crate::Reader::with_threads).
pub struct Scan<T> {
    items: Items<T>,
    notes: Vec<String>,
    columns: Vec<String>,
    /// Until the end, when it tells which of its names no game had.
    selection: Option<Selection>,
}

impl<T> Scan<T> {
    pub(crate) fn new(
        items: impl Iterator<Item = Result<Numbered<Made<T>>, records::Error>> + Send + 'static,
        notes: Batch,
    ) -> Self {
        let mut scan =
            Self { items: Box::new(items), notes: Vec::new(), columns: Vec::new(), selection: None };
        scan.keep_notes(notes);
        scan
    }

    pub(crate) fn with_columns(self, columns: Vec<String>, selection: Selection) -> Self {
        Self { columns, selection: Some(selection), ..self }
    }

    /// The names of the values, in a scan of rows.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// What a user should know of the source so far: titles that were skipped, and at its end the names that
    /// were asked for and that no game had.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    fn keep_notes(&mut self, mut batch: Batch) {
        for mark in batch.take_marks() {
            if let Mark::Note(text) | Mark::Warning(text) = mark {
                self.notes.push(text.to_string());
            }
        }
    }
}

impl<T> Iterator for Scan<T> {
    type Item = Result<Numbered<T>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(item) = self.items.next() else {
            let mut notes = Batch::default();
            self.selection.take()?.finish(&mut notes);
            self.keep_notes(notes);
            return None;
        };
        Some(item.map_err(Error::from).and_then(|Numbered { number, line, value }| match value {
            Ok(value) => Ok(Numbered { number, line, value }),
            Err(mut bad) => {
                bad.number = number;
                bad.first_line = line;
                Err(Error::Game(bad))
            }
        }))
    }
}

impl<T> fmt::Debug for Scan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scan").field("columns", &self.columns).finish_non_exhaustive()
    }
}
