//! The rows of some sources as Arrow's record batches.

use std::fmt;

use knightmoves_records::columnar::{Assembler, RecordBatch, SchemaRef};
use knightmoves_records::table::RowFormat;
use knightmoves_records::{self as records, Batch, Batches, Chunker, Counts, Mark};

use crate::form::Text;
use crate::scan::note;
use crate::worker::GameWorker;
use crate::{Error, Output, Reader, Run, Source, Subject};

/// A record batch ends at either.
const BATCH_ROWS: usize = 1 << 16;
const BATCH_BYTES: usize = 4 << 20;

type Sources = Box<dyn Iterator<Item = Result<Source, records::Error>> + Send>;

/// An iterator of typed rows, in the order of their sources; see [`Reader::record_batches`]. It reads and uses threads
/// as a [`Scan`](crate::Scan) does. After an error it gives no more.
pub struct RecordBatches {
    run: Run,
    output: Output,
    keep_going: bool,
    /// `None` at the end.
    sources: Option<Sources>,
    batches: Option<Batches<GameWorker<Text>>>,
    assembler: Option<Assembler>,
    /// Those of the sources before this one, and of this one so far.
    earlier_records: u64,
    records: u64,
    filled: Vec<u8>,
    notes: Vec<String>,
}

impl Reader {
    /// A row for each game or position, with the types that Parquet gets. The list is as in [`Run::table`]. With
    /// `keep_going` a bad game is a row of nulls, and else an error. The first source is opened now.
    ///
    /// ```
    /// use knightmoves_games::{Reader, Source, Subject};
    ///
    /// let source = Source::from_reader("the table", &b"id,moves\nk7,e4 f5 Qh5+\n"[..]);
    /// let mut rows = Reader::new().record_batches([Ok(source)], Subject::Games, "id,plies,check", false)?;
    /// let first = rows.next().expect("a batch")?;
    /// assert_eq!((first.num_rows(), first["plies"].data_type().to_string()), (1, "Int64".to_owned()));
    /// # Ok::<(), knightmoves_games::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Reader::map`]; also if the list is malformed, or names a column that a table lacks.
    pub fn record_batches(
        &self,
        sources: impl IntoIterator<Item = Result<Source, records::Error>, IntoIter: Send + 'static>,
        subject: Subject,
        list: &str,
        keep_going: bool,
    ) -> Result<RecordBatches, Error> {
        let run = Run::new(self, subject)?;
        let mut batches = RecordBatches {
            output: run.table(list, RowFormat::Packed, true)?,
            run,
            keep_going,
            sources: Some(Box::new(sources.into_iter())),
            batches: None,
            assembler: None,
            earlier_records: 0,
            records: 0,
            filled: Vec::new(),
            notes: Vec::new(),
        };
        // An empty source tells no columns.
        while batches.assembler.is_none() {
            batches.open_next()?;
        }
        Ok(batches)
    }
}

impl RecordBatches {
    /// The names and types of the columns.
    pub fn schema(&self) -> SchemaRef {
        self.assembler.as_ref().expect("the columns are known from the start").schema()
    }

    /// As [`Scan::notes`](crate::Scan::notes).
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// As [`Scan::step`](crate::Scan::step).
    pub fn step(&mut self) -> Option<Result<Option<RecordBatch>, Error>> {
        self.sources.as_ref()?;
        let step = self.advance();
        if step.is_err() {
            self.sources = None;
            self.batches = None;
        }
        Some(step.map_err(Error::from))
    }

    /// Takes one chunk, or goes on to the next source.
    fn advance(&mut self) -> Result<Option<RecordBatch>, records::Error> {
        let (Some(batches), Some(assembler)) = (&mut self.batches, &mut self.assembler) else {
            return self.open_next().map(|()| None);
        };
        if let Some((mut batch, before)) = batches.next().transpose()? {
            self.filled.clear();
            let numbering = Counts { records: self.earlier_records + before.records, ..before };
            let rest = batch.fill_numbers(numbering, &mut self.filled, |mark, _| match mark {
                Mark::Fault { line, cause } if !self.keep_going => Err(batches.fault(before, line, cause)),
                _ => Ok(()),
            })?;
            self.filled.extend_from_slice(rest);
            assembler.push(&self.filled, &batch);
            self.records = before.records + batch.records;
            if batch.is_final {
                self.sources = Some(Box::new(std::iter::empty()));
            }
            if assembler.rows() < BATCH_ROWS && !assembler.is_full(BATCH_BYTES) {
                return Ok(None);
            }
        } else {
            self.batches = None;
        }
        (assembler.rows() > 0).then(|| assembler.take()).transpose()
    }

    fn open_next(&mut self) -> Result<(), records::Error> {
        self.earlier_records += std::mem::take(&mut self.records);
        let mut head = Batch::default();
        if let Some(source) = self.sources.as_mut().and_then(Iterator::next) {
            let mut chunker = Chunker::new(source?);
            let plan = self.run.plan_with_named_worker(
                &mut self.output,
                self.keep_going,
                &mut chunker,
                &mut head,
            )?;
            self.batches = Some(Batches::new(chunker, plan, self.run.reader.threads));
        } else {
            self.run.finish(Some(&mut self.output), &mut head);
            self.sources = None;
        }
        for mark in head.take_marks() {
            match (mark, &mut self.assembler) {
                (Mark::Columns(columns), Some(assembler)) => assembler.next_source(columns)?,
                (Mark::Columns(columns), None) => self.assembler = Some(Assembler::new(columns)),
                (other, _) => self.notes.extend(note(other)),
            }
        }
        Ok(())
    }
}

impl Iterator for RecordBatches {
    type Item = Result<RecordBatch, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| self.step()).find_map(Result::transpose)
    }
}

impl fmt::Debug for RecordBatches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RecordBatches").field("run", &self.run).finish_non_exhaustive()
    }
}
