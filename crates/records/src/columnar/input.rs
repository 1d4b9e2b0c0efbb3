//! A Parquet file as chunks of packed rows. Each of the next few row groups is decoded on a thread of its own.

use std::collections::{BTreeSet, VecDeque};
use std::fmt::{self, Display};
use std::fs::File;
use std::io;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::{self, JoinHandle};

use arrow_array::RecordBatch;
use knightmoves_base::Pool;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ParquetRecordBatchReaderBuilder};
use parquet::file::metadata::RowGroupMetaData;

use super::file::SharedFile;
use super::packing::pack;
use crate::Source;
use crate::table::{Header, Type};

/// Rows are decoded in pieces of about so many bytes, within these bounds.
const PIECE_BYTES: i64 = 256 << 10;
const PIECE_ROWS: (i64, i64) = (16, 8192);
/// Pieces that a thread may have waiting, which bounds memory even where a row group is huge.
const WAITING_PIECES: usize = 32;
/// Decoding is several times as fast as answering, so more threads would only hold memory.
const MOST_THREADS: usize = 8;

/// Some rows of a row group.
#[derive(Default)]
struct Piece {
    text: Vec<u8>,
    passed: Option<RecordBatch>,
}

type Pieces = Box<dyn Iterator<Item = io::Result<Piece>> + Send>;

/// All that it takes to decode any row group.
#[derive(Clone)]
struct Decoder {
    file: SharedFile,
    metadata: ArrowReaderMetadata,
    /// The columns whose cells are packed.
    read: BTreeSet<usize>,
    passed: Vec<usize>,
}

/// A row group that is being decoded. Its receiver is dropped first, which ends its thread.
struct Decoding {
    pieces: Pieces,
    _thread: Option<Joined>,
}

struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}

pub(crate) struct ParquetInput {
    decoder: Decoder,
    /// The row groups that are yet to be started.
    groups: Range<usize>,
    started: VecDeque<Decoding>,
    threads: usize,
    piece: Piece,
    /// The bytes of the piece that have been given.
    given: usize,
    /// Its rows in the last chunk.
    rows: Range<usize>,
}

impl ParquetInput {
    pub(crate) fn open(file: Arc<File>, source: &Source) -> io::Result<Self> {
        let file = SharedFile::new(file, source.size().unwrap_or(0), source.consumed());
        let (metadata, groups) = guarded(|| {
            let metadata = ArrowReaderMetadata::load(&file, Default::default())?;
            let before = |offset| {
                metadata.metadata().row_groups().iter().take_while(|group| middle(group) < offset).count()
            };
            let groups = before(source.range.start)..before(source.range.end);
            Ok::<_, parquet::errors::ParquetError>((metadata, groups))
        })?;
        Ok(Self {
            decoder: Decoder { file, metadata, read: BTreeSet::new(), passed: Vec::new() },
            groups,
            started: VecDeque::new(),
            threads: 1,
            piece: Piece::default(),
            given: 0,
            rows: 0..0,
        })
    }

    /// The types do not count: a column that goes into a typed table passes through.
    pub(crate) fn header(&self) -> Header {
        let fields = self.decoder.metadata.schema().fields().iter();
        Header::of_packed_rows(fields.map(|field| (field.name().clone().into_bytes(), Type::Text)))
    }

    /// Those of the row groups before the source's range.
    pub(crate) fn rows_before(&self) -> u64 {
        let before = &self.decoder.metadata.metadata().row_groups()[..self.groups.start];
        before.iter().fold(0, |rows, group| rows.saturating_add_signed(group.num_rows()))
    }

    pub(crate) fn read_columns(&mut self, columns: impl IntoIterator<Item = usize>) {
        self.decoder.read.extend(columns);
    }

    pub(crate) fn pass_columns(&mut self, columns: Vec<usize>) -> Option<RecordBatch> {
        let schema = self.decoder.metadata.schema().project(&columns).ok().filter(|_| !columns.is_empty())?;
        self.decoder.passed = columns;
        Some(RecordBatch::new_empty(schema.into()))
    }

    pub(crate) fn passed(&self) -> Option<RecordBatch> {
        Some(self.piece.passed.as_ref()?.slice(self.rows.start, self.rows.len()))
    }

    pub(crate) fn set_threads(&mut self, threads: Option<usize>) {
        self.threads = Pool::size(threads).min(MOST_THREADS);
    }

    /// As [`Chunker::next_chunk`](crate::Chunker::next_chunk).
    pub(crate) fn next_chunk(&mut self, buffer: &mut Vec<u8>, bytes: usize) -> io::Result<usize> {
        while self.given == self.piece.text.len() {
            let Some(piece) = self.next_piece()? else { return Ok(0) };
            self.piece = piece;
            self.given = 0;
            self.rows = 0..0;
        }
        let rest = &self.piece.text[self.given..];
        let last = memchr::memchr(b'\n', rest.get(bytes..).unwrap_or_default());
        let chunk = last.map_or(rest, |last| &rest[..=bytes + last]);
        self.given += chunk.len();
        self.rows = self.rows.end..self.rows.end + memchr::memchr_iter(b'\n', chunk).count();
        buffer.clear();
        buffer.extend_from_slice(chunk);
        Ok(chunk.len())
    }

    fn next_piece(&mut self) -> io::Result<Option<Piece>> {
        loop {
            while self.started.len() < self.threads
                && let Some(group) = self.groups.next()
            {
                self.started.push_back(self.start(group)?);
            }
            let Some(first) = self.started.front_mut() else { return Ok(None) };
            match first.pieces.next() {
                Some(piece) => return piece.map(Some),
                None => drop(self.started.pop_front()),
            }
        }
    }

    fn start(&self, group: usize) -> io::Result<Decoding> {
        let mut pieces = self.decoder.clone().pieces(group);
        if self.threads == 1 {
            return Ok(Decoding { pieces, _thread: None });
        }
        let (sender, receiver): (_, Receiver<_>) = sync_channel(WAITING_PIECES);
        let thread =
            thread::Builder::new().spawn(move || _ = pieces.try_for_each(|piece| sender.send(piece)))?;
        Ok(Decoding { pieces: Box::new(receiver.into_iter()), _thread: Some(Joined(Some(thread))) })
    }
}

impl Decoder {
    /// They end after an error.
    fn pieces(self, group: usize) -> Pieces {
        let used = BTreeSet::from_iter(self.read.iter().chain(&self.passed).copied());
        let place = |column: &usize| used.range(..column).count();
        let width = self.metadata.schema().fields().len();
        let cells = Vec::from_iter((0..width).map(|column| self.read.get(&column).map(place)));
        let passed = Vec::from_iter(self.passed.iter().map(place));
        let size = self.metadata.metadata().row_group(group);
        let row_bytes = size.total_byte_size() / size.num_rows().max(1);
        let rows = (PIECE_BYTES / row_bytes.max(1)).clamp(PIECE_ROWS.0, PIECE_ROWS.1);
        let projection = ProjectionMask::roots(self.metadata.parquet_schema(), used.iter().copied());
        let reader = ParquetRecordBatchReaderBuilder::new_with_metadata(self.file, self.metadata)
            .with_row_groups(vec![group])
            .with_projection(projection)
            .with_batch_size(rows as usize);
        let mut batches = match guarded(|| reader.build()) {
            Ok(batches) => Some(batches),
            Err(error) => return Box::new([Err(error)].into_iter()),
        };
        Box::new(std::iter::from_fn(move || {
            let reader = batches.as_mut()?;
            let piece = guarded(|| reader.next().transpose()).transpose()?.and_then(|batch| {
                let passed = batch.project(&passed).ok().filter(|_| !passed.is_empty());
                Ok(Piece { text: pack(&batch, &cells)?, passed })
            });
            if piece.is_err() {
                batches = None;
            }
            Some(piece)
        }))
    }
}

/// The middle of a row group's bytes in its file.
fn middle(group: &RowGroupMetaData) -> u64 {
    let start = group.columns().first().map_or(0, |column| column.byte_range().0);
    start.saturating_add_signed(group.compressed_size() / 2)
}

/// Calls the library, which panics on some damaged files.
fn guarded<T, E: Display>(call: impl FnOnce() -> Result<T, E>) -> io::Result<T> {
    let cause = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.to_string(),
        Err(_) => "its parts do not fit together".to_owned(),
    };
    Err(io::Error::other(format!(
        "the Parquet file is cut short, damaged, or of a kind that is not read ({})",
        cause.escape_debug()
    )))
}

impl fmt::Debug for ParquetInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParquetInput").field("groups", &self.groups).finish_non_exhaustive()
    }
}
