//! What is made of the games of a source, as an iterator.

use std::fmt;

use knightmoves_records::{self as records, Batch, Mark, Numbered};

use crate::form::{Items, Made};
use crate::worker::GameWorker;
use crate::{Error, Run};

/// An iterator of what a [`Reader`](crate::Reader) makes of each game, in the order of the source.
///
/// It reads only a little ahead of its caller, and starts threads only for a long source. They have ended when it
/// has, or is dropped. Dropping it waits for a read that is under way, so a source that may stay silent is best
/// read [on one thread](crate::Reader::with_threads).
pub struct Scan<T: Send + 'static> {
    items: records::Scan<GameWorker<Items<Made<T>>>>,
    notes: Vec<String>,
    /// Until the end, when it tells which of its names no game had.
    run: Option<Run>,
}

impl<T: Send + 'static> Scan<T> {
    pub(crate) fn new(items: records::Scan<GameWorker<Items<Made<T>>>>, run: Run, mut notes: Batch) -> Self {
        Self { items, notes: notes.take_marks().filter_map(note).collect(), run: Some(run) }
    }

    /// What a user should know of the source so far: titles that were skipped, and at its end the names that
    /// were asked for and that no game had.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Like `next`, but it gives `Ok(None)` every so often, so that a caller who keeps few games can do other
    /// things meanwhile.
    pub fn step(&mut self) -> Option<Result<Option<Numbered<T>>, Error>> {
        let Some(step) = self.items.step() else {
            let mut tail = Batch::default();
            self.run.take()?.finish(None, &mut tail);
            self.notes.extend(tail.take_marks().filter_map(note));
            return None;
        };
        Some(step.map_err(Error::from).and_then(|item| item.map(placed).transpose()))
    }
}

fn placed<T>(Numbered { number, line, value }: Numbered<Made<T>>) -> Result<Numbered<T>, Error> {
    let value = value.map_err(|mut bad| {
        bad.number = number;
        bad.first_line = line;
        Error::Game(bad)
    })?;
    Ok(Numbered { number, line, value })
}

pub(crate) fn note(mark: Mark<()>) -> Option<String> {
    if let Mark::Note(text) | Mark::Warning(text) = mark { Some(text.to_string()) } else { None }
}

impl<T: Send + 'static> Iterator for Scan<T> {
    type Item = Result<Numbered<T>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| self.step()).find_map(Result::transpose)
    }
}

impl<T: Send + 'static> fmt::Debug for Scan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scan").finish_non_exhaustive()
    }
}
