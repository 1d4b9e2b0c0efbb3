//! The delivery of batches, in order.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail};

use super::batch::Mark;
use super::blocks::Blocks;
use super::{Batch, Sink, message};

/// Writes the batches of one input, and keeps its totals.
pub struct Outlet {
    pub sink: Sink,
    /// Whether a bad record is only reported.
    keep_going: bool,
    name: String,
    lines: u64,
    /// Shared with the progress bar.
    pub records: Arc<AtomicU64>,
    /// Those of the files before.
    pub earlier_records: u64,
    /// Output with its numbers filled in, not yet written.
    filled: Vec<u8>,
    blocks: Option<Blocks>,
}

impl Outlet {
    /// For an input whose first `lines` are dealt with.
    pub fn new(sink: Sink, name: String, lines: u64, keep_going: bool) -> Self {
        Self {
            sink,
            keep_going,
            name,
            lines,
            records: Arc::default(),
            earlier_records: 0,
            filled: Vec::new(),
            blocks: None,
        }
    }

    /// Tunes the output for many large batches. If each is sure to follow soon, the end of one may wait for it.
    pub fn begin_bulk(&mut self, is_steady: bool) {
        self.sink.widen_pipe();
        self.blocks = self.blocks.take().or_else(|| self.sink.blocks().filter(|_| is_steady));
    }

    pub fn deliver(&mut self, batch: &Batch) -> Result<()> {
        if let Some(status) = batch.status {
            status.raise();
        }
        self.write(batch)?;
        self.lines += batch.lines;
        self.records.fetch_add(batch.records, Ordering::Relaxed);
        self.sink.guarded_cells += batch.guarded_cells;
        Ok(())
    }

    /// Writes the output of a batch that may not be finished.
    pub fn write(&mut self, batch: &Batch) -> Result<()> {
        let output = batch.output();
        let mut done = 0;
        for (at, mark) in &batch.marks {
            self.filled.extend_from_slice(&output[done..*at]);
            done = *at;
            self.follow(mark)?;
        }
        let Some(blocks) = &mut self.blocks else {
            self.flush()?;
            return self.sink.send(&output[done..]);
        };
        let written =
            blocks.write(self.filled.drain(..).as_slice()).and_then(|()| blocks.write(&output[done..]));
        written.map_err(|error| self.sink.failure(error))
    }

    fn follow(&mut self, mark: &Mark) -> Result<()> {
        match mark {
            Mark::LineNumber(line) => self.fill(self.lines + line + 1),
            Mark::RecordNumber(nth) => {
                self.fill(self.earlier_records + self.records.load(Ordering::Relaxed) + nth)
            }
            Mark::Abandoned(cause) => return self.flush().and(Err(cause.clone().into())),
            Mark::Fault { line, cause } => {
                // The fault is known, so it is reported even if the answers before it find no reader.
                let sent = self.flush();
                let report = format!("{}: {cause}", self.place(*line));
                if !self.keep_going {
                    bail!(report);
                }
                message::error(report);
                sent?;
            }
        }
        Ok(())
    }

    #[inline]
    fn fill(&mut self, number: u64) {
        self.filled.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }

    fn place(&self, line: u64) -> String {
        format!("{}, line {}", self.name, self.lines + line + 1)
    }

    /// Writes all that has been delivered.
    fn flush(&mut self) -> Result<()> {
        self.blocks.as_mut().map_or(Ok(()), Blocks::flush).map_err(|error| self.sink.failure(error))?;
        self.sink.send(self.filled.drain(..).as_slice())
    }

    /// Takes the news that the input has ended, or failed.
    pub fn finish(&mut self, end: io::Result<()>) -> Result<()> {
        self.flush()?;
        let place = if self.lines > 0 { format!(" after line {}", self.lines) } else { String::new() };
        end.with_context(|| format!("cannot read {}{place}", self.name))
    }
}
