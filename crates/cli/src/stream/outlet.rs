//! Writes the batches of one input, with the numbers of lines and records filled in.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, bail};
use knightmoves_records::{Batch, Consumer, Counts, Mark, Source};

use super::{Sink, Status, message};

pub struct Outlet<G> {
    pub sink: Sink,
    /// It takes the items.
    pub gathered: G,
    /// What stands before the number of a line in a message.
    pub place: String,
    /// Whether a bad record is only reported.
    pub keep_going: bool,
    /// Those of the files before.
    pub earlier_records: u64,
    /// Shared with the progress bar.
    pub records: Arc<AtomicU64>,
    /// Output with its numbers filled in, not yet written.
    pub filled: Vec<u8>,
}

impl<T, G: Extend<T> + Send + 'static> Consumer<T> for Outlet<G> {
    type Error = anyhow::Error;

    fn begin(&mut self, source: &Source) {
        self.place = format!("{}, {}", source.place(), source.unit());
    }

    fn take(&mut self, batch: &mut Batch<T>, before: Counts) -> Result<()> {
        let Self { sink, gathered, place, keep_going, earlier_records, records, filled } = self;
        if batch.is_unproven {
            Status::Unproven.raise();
        }
        sink.guarded_cells += std::mem::take(&mut batch.guarded_cells);
        records.store(before.records + batch.records, Ordering::Relaxed);
        filled.clear();
        let numbering = Counts { records: *earlier_records + before.records, ..before };
        let rest = batch.fill_numbers(numbering, filled, |mark, filled| match mark {
            Mark::Item { value, .. } => {
                gathered.extend([value]);
                Ok(())
            }
            Mark::Abandoned(cause) => flush_text(filled, sink).and_then(|()| bail!("{cause}")),
            Mark::Fault { line, cause } => {
                // The fault is known, so it is reported even if the answers before it find no reader.
                let sent = flush_text(filled, sink);
                let report = format!("{place} {}: {cause}", before.lines + line + 1);
                if !*keep_going {
                    bail!(report);
                }
                message::error(report);
                sent
            }
            other => follow(other, sink),
        })?;
        if sink.is_parquet() {
            filled.extend_from_slice(rest);
            return sink.send_rows(filled, batch);
        }
        sink.send(filled)?;
        sink.send(rest)
    }

    fn expect_bulk(&mut self) {
        self.sink.widen_pipe();
    }
}

/// Parquet takes only the rows of a whole batch.
fn flush_text(filled: &mut Vec<u8>, sink: &mut Sink) -> Result<()> {
    if sink.is_parquet() { Ok(()) } else { sink.send(filled.drain(..).as_slice()) }
}

/// Tells the notes and writes the output of a batch that no source has numbered, such as a header.
pub fn send_head(head: &mut Batch, sink: &mut Sink) -> Result<()> {
    head.take_marks().try_for_each(|mark| follow(mark, sink))?;
    sink.guarded_cells += head.guarded_cells;
    sink.send_rows(head.output(), head)
}

fn follow<T>(mark: Mark<T>, sink: &mut Sink) -> Result<()> {
    match mark {
        Mark::Note(text) => message::note(text),
        Mark::Warning(text) => message::warning(text),
        Mark::Columns(columns) => sink.begin_table(columns)?,
        _ => {}
    }
    Ok(())
}
