//! Rows of games and positions as a stream of Arrow's C interface.

use std::ffi::CStr;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_schema::{ArrowError, SchemaRef};
use knightmoves_games::{Encoding, Error, RecordBatches, Source, Subject};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::reading::{Keywords, failure, warn};
use crate::{stream, value_error};

pub const STREAM: &CStr = c"arrow_array_stream";

/// All that it takes to start reading.
#[derive(Debug)]
struct Task {
    /// `None` for an open file, which can be read only once.
    paths: Option<Vec<PathBuf>>,
    encoding: Option<&'static Encoding>,
    keywords: Keywords,
    subject: Subject,
    fields: String,
    keep_going: bool,
    /// Rows that no stream has begun to read. DuckDB asks for one stream to learn the columns, and for another to
    /// read.
    unread: Mutex<Option<RecordBatches>>,
}

impl Task {
    fn start(
        &self,
        sources: impl Iterator<Item = Result<Source, knightmoves_records::Error>> + Send + 'static,
    ) -> PyResult<RecordBatches> {
        let encoding = self.encoding;
        let sources = sources.map(move |source| Ok(source?.with_encoding(encoding)));
        self.keywords
            .reader()?
            .record_batches(sources, self.subject.clone(), &self.fields, self.keep_going)
            .map_err(failure)
    }

    fn unread(&self) -> MutexGuard<'_, Option<RecordBatches>> {
        self.unread.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The rows from their start.
    fn take(&self) -> PyResult<RecordBatches> {
        let unread = self.unread().take();
        match (unread, &self.paths) {
            (Some(rows), _) => Ok(rows),
            (None, Some(paths)) => self.start(self.keywords.sources(paths.clone())?),
            (None, None) => Err(value_error("the scan of an open file can be read only once")),
        }
    }
}

/// The native part of `Scan`.
#[pyclass(frozen, module = "knightmoves._native")]
#[derive(Debug)]
pub struct RowScan {
    task: Arc<Task>,
    schema: SchemaRef,
}

#[derive(FromPyObject)]
enum Input {
    Paths(Vec<PathBuf>),
    /// A function that gives a file's next bytes.
    Read(Py<PyAny>),
}

#[pymethods]
impl RowScan {
    /// With no range of plies, the rows are games.
    #[new]
    fn new(
        py: Python<'_>,
        input: Input,
        plies: Option<(usize, usize)>,
        fields: Option<String>,
        keywords: Keywords,
        encoding: Option<String>,
        keep_going: bool,
    ) -> PyResult<Self> {
        let subject = plies.map_or(Subject::Games, |(first, last)| Subject::Positions(first..=last));
        let encoding = encoding.map(|label| {
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                value_error("encoding: expected a label of the Encoding Standard, such as latin1 or gbk")
            })
        });
        let (paths, file) = match input {
            Input::Paths(paths) => (Some(paths), None),
            Input::Read(read) => (None, Some(stream::source(read, None)?)),
        };
        let task = Task {
            paths,
            encoding: encoding.transpose()?,
            keywords,
            fields: fields.unwrap_or_else(|| subject.default_fields().to_owned()),
            subject,
            keep_going,
            unread: Mutex::new(None),
        };
        let rows =
            py.detach(|| file.map_or_else(|| task.take(), |file| task.start([Ok(file)].into_iter())))?;
        let schema = rows.schema();
        *task.unread() = Some(rows);
        Ok(Self { task: Arc::new(task), schema })
    }

    fn columns(&self) -> Vec<&str> {
        self.schema.fields().iter().map(|field| &**field.name()).collect()
    }

    fn stream<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let stream = Stream {
            task: Arc::clone(&self.task),
            schema: Arc::clone(&self.schema),
            rows: None,
            has_ended: false,
            caller: thread::current().id(),
            process: std::process::id(),
        };
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(stream)), STREAM)
    }
}

/// Its reader may call it on any thread, with or without the GIL.
struct Stream {
    task: Arc<Task>,
    schema: SchemaRef,
    rows: Option<RecordBatches>,
    has_ended: bool,
    /// The thread that asked for it. Another may belong to a reader that holds the GIL while it waits, and so must
    /// not ask for that.
    caller: ThreadId,
    process: u32,
}

impl Stream {
    fn is_on_callers_thread(&self) -> bool {
        thread::current().id() == self.caller
    }

    /// As [`RecordBatches::step`].
    fn step(&mut self) -> Option<Result<Option<RecordBatch>, ArrowError>> {
        if self.process != std::process::id() {
            return Some(Err(refusal("a stream must be read in the process that asked for it")));
        }
        let rows = match &mut self.rows {
            Some(rows) => rows,
            None => match self.task.take() {
                Ok(rows) => self.rows.insert(rows),
                Err(error) => return Some(Err(refusal(error))),
            },
        };
        Some(rows.step()?.map_err(|error| match error {
            Error::Source(knightmoves_records::Error::Io { attempt, source, .. }) => {
                let message = format!("{attempt}: {source}").replace('\0', " ");
                ArrowError::IoError(message, io::Error::from(source.kind()))
            }
            other => refusal(other),
        }))
    }

    fn next_in_python(&mut self, py: Python<'_>) -> Option<Result<RecordBatch, ArrowError>> {
        loop {
            let Some(step) = py.detach(|| self.step()) else {
                return warn(py, self.rows.take()?.notes()).err().map(|error| Err(refusal(error)));
            };
            if let Err(signal) = py.check_signals() {
                let rows = self.rows.take();
                py.detach(|| drop(rows));
                // The C interface carries no exception, so Python is to hear of Ctrl-C again once the reader is back.
                if signal.is_instance_of::<PyKeyboardInterrupt>(py) {
                    _ = py.import("_thread").and_then(|thread| thread.call_method0("interrupt_main"));
                }
                return Some(Err(refusal("the scan was interrupted")));
            }
            if let Some(outcome) = step.transpose() {
                return Some(outcome);
            }
        }
    }
}

fn refusal(cause: impl ToString) -> ArrowError {
    ArrowError::ExternalError(cause.to_string().replace('\0', " ").into())
}

impl Iterator for Stream {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let next = if self.is_on_callers_thread() {
            Python::attach(|py| self.next_in_python(py))
        } else {
            std::iter::from_fn(|| self.step()).find_map(Result::transpose)
        };
        self.has_ended = !matches!(next, Some(Ok(_)));
        next
    }
}

impl RecordBatchReader for Stream {
    fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        let rows = self.rows.take();
        if self.process != std::process::id() {
            std::mem::forget(rows);
        } else if self.task.paths.is_none() {
            // A worker may be waiting for the GIL, to read the file.
            Python::try_attach(|py| py.detach(|| drop(rows)));
        }
    }
}
