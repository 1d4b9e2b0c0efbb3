//! The answers to one chunk, and their delivery.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail};
use indicatif::HumanCount;

use super::Sink;
use crate::message::{self, quote};
use crate::progress::{Progress, Reading};

/// The output for one chunk of input. Line numbers are relative: a worker cannot know what came before.
#[derive(Debug, Default)]
pub struct Batch {
    /// Kept at its largest length, so that fast paths can write ahead without clearing it.
    bytes: Vec<u8>,
    len: usize,
    /// Input lines so far.
    pub lines: u64,
    /// Queries so far, good or bad.
    pub queries: u64,
    /// Whether a limit cut a search short.
    pub unproven: bool,
    faults: Vec<Fault>,
}

#[derive(Debug)]
struct Fault {
    line: u64,
    /// Where its answer would have stood in the output.
    offset: usize,
    text: String,
}

impl Batch {
    pub fn clear(&mut self) {
        self.faults.clear();
        (self.len, self.lines, self.queries, self.unproven) = (0, 0, 0, false);
    }

    /// At least `len` bytes to write in; [`Batch::advance`] keeps them.
    #[inline]
    pub fn room(&mut self, len: usize) -> &mut [u8] {
        if self.bytes.len() < self.len + len {
            self.bytes.resize(self.len + len, 0);
        }
        &mut self.bytes[self.len..]
    }

    #[inline]
    pub fn advance(&mut self, len: usize) {
        self.len += len;
    }

    #[inline]
    pub fn push(&mut self, bytes: &[u8]) {
        self.room(bytes.len())[..bytes.len()].copy_from_slice(bytes);
        self.len += bytes.len();
    }

    /// Counts lines that each held a query.
    #[inline]
    pub fn count_queries(&mut self, lines: usize) {
        self.lines += lines as u64;
        self.queries += lines as u64;
    }

    pub fn output(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// Reports a bad record that has `line` lines of the chunk before it.
    #[cold]
    pub fn fault(&mut self, line: u64, record: &[u8], error: &anyhow::Error) {
        self.faults.push(Fault { line, offset: self.len, text: format!("{}: {error:#}", quote(record)) });
    }
}

/// The output line that stands for a bad input line, from its number and message.
pub type ErrorRow = Box<dyn Fn(u64, &str) -> String + Send>;

/// Writes batches, in the order given, and keeps the run's totals.
pub struct Outlet {
    pub sink: Sink,
    /// With this, a bad line is reported and the run goes on.
    error_row: Option<ErrorRow>,
    /// The current input's name, and its lines and queries so far.
    name: String,
    lines: u64,
    pub queries: Arc<AtomicU64>,
    pub bad_lines: u64,
    pub unproven: bool,
}

impl Outlet {
    pub fn new(sink: Sink, error_row: Option<ErrorRow>) -> Self {
        Self {
            sink,
            error_row,
            name: String::new(),
            lines: 0,
            queries: Arc::default(),
            bad_lines: 0,
            unproven: false,
        }
    }

    /// Starts on an input whose first `lines` are dealt with.
    pub fn begin(&mut self, name: &str, lines: u64) {
        (self.name, self.lines, self.queries) = (name.to_owned(), lines, Arc::default());
    }

    /// Shows the progress of the current input, of which `consumed` bytes are read.
    pub fn watch(&self, size: Option<u64>, consumed: Arc<AtomicU64>) -> Progress {
        let (queries, name) = (Arc::clone(&self.queries), self.name.clone());
        Progress::watch(move || {
            let (consumed, queries) = (consumed.load(Ordering::Relaxed), queries.load(Ordering::Relaxed));
            // A trickle on a pipe is a dialogue, not a long run.
            (size.is_some() || consumed >= 1 << 16).then(|| Reading {
                share: size.map(|size| (consumed, size)),
                text: format!("{name}: {} answered", HumanCount(queries)),
            })
        })
    }

    pub fn deliver(&mut self, batch: &Batch) -> Result<()> {
        let (output, mut sent) = (batch.output(), 0);
        for fault in &batch.faults {
            self.sink.send(&output[sent..fault.offset])?;
            sent = fault.offset;
            let line = self.lines + fault.line + 1;
            let report = format!("{}, line {line}: {}", self.name, fault.text);
            let Some(error_row) = &self.error_row else { bail!(report) };
            message::error(report);
            self.sink.send(error_row(line, &fault.text).as_bytes())?;
            self.bad_lines += 1;
        }
        self.lines += batch.lines;
        self.queries.fetch_add(batch.queries, Ordering::Relaxed);
        self.unproven |= batch.unproven;
        self.sink.send_lazily(&output[sent..])
    }

    /// Writes all that has been delivered, once the input has ended or failed.
    pub(super) fn finish(&mut self, end: std::io::Result<()>) -> Result<()> {
        self.sink.end_bulk()?;
        let place = if self.lines > 0 { format!(" after line {}", self.lines) } else { String::new() };
        end.with_context(|| format!("cannot read {}{place}", self.name))
    }
}
