//! Writes the batches of one input, with the numbers of lines and records filled in.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, bail};
use knightmoves_records::{Batch, Consumer, Counts, Mark};

use super::{Sink, Status, message};

pub struct Outlet {
    pub sink: Sink,
    /// Of the input.
    pub name: String,
    /// Whether a bad record is only reported.
    pub keep_going: bool,
    /// Those of the files before.
    pub earlier_records: u64,
    /// Shared with the progress bar.
    pub records: Arc<AtomicU64>,
    /// Output with its numbers filled in, not yet written.
    pub filled: Vec<u8>,
}

impl Consumer<()> for Outlet {
    type Error = anyhow::Error;

    fn take(&mut self, batch: &mut Batch, before: Counts) -> Result<()> {
        if batch.is_unproven {
            Status::Unproven.raise();
        }
        self.sink.guarded_cells += std::mem::take(&mut batch.guarded_cells);
        self.records.store(before.records + batch.records, Ordering::Relaxed);
        let output = batch.output();
        let mut done = 0;
        for (at, mark) in batch.marks() {
            self.filled.extend_from_slice(&output[done..*at]);
            done = *at;
            self.follow(mark, before)?;
        }
        self.flush()?;
        self.sink.send(&output[done..])
    }

    fn expect_bulk(&mut self) {
        self.sink.widen_pipe();
    }
}

impl Outlet {
    fn follow(&mut self, mark: &Mark<()>, before: Counts) -> Result<()> {
        match mark {
            Mark::LineNumber(line) => self.fill(before.lines + line + 1),
            Mark::RecordNumber(record) => self.fill(self.earlier_records + before.records + record),
            Mark::Abandoned(cause) => return self.flush().and_then(|()| bail!("{cause}")),
            Mark::Fault { line, cause } => {
                // The fault is known, so it is reported even if the answers before it find no reader.
                let sent = self.flush();
                let report = format!("{}, line {}: {cause}", self.name, before.lines + line + 1);
                if !self.keep_going {
                    bail!(report);
                }
                message::error(report);
                sent?;
            }
            other => tell(other),
        }
        Ok(())
    }

    #[inline]
    fn fill(&mut self, number: u64) {
        self.filled.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }

    fn flush(&mut self) -> Result<()> {
        self.sink.send(self.filled.drain(..).as_slice())
    }
}

/// Tells the notes and writes the bytes of a batch that has no records, such as a header.
pub fn send_head(head: &Batch, sink: &mut Sink) -> Result<()> {
    head.marks().iter().for_each(|(_, mark)| tell(mark));
    sink.guarded_cells += head.guarded_cells;
    sink.send(head.output())
}

fn tell(mark: &Mark<()>) {
    match mark {
        Mark::Note(text) => message::note(text),
        Mark::Warning(text) => message::warning(text),
        _ => {}
    }
}
