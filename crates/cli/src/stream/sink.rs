//! Where results go: standard output, a device, or a file that is replaced only when complete.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail};
use knightmoves_base::text::file_name;
use knightmoves_records::columnar::ParquetOutput;
use knightmoves_records::table::{RowFormat, TypedColumns};
use knightmoves_records::{Batch, Source};
use same_file::Handle;

use super::compressor::Compressor;
use super::descriptor::{Patient, duplicate};
use super::destination::Destination;
use super::replace::Replacement;
use super::{message, progress};

const BUFFER: usize = 64 << 10;

/// The reader went away, which ends the run quietly.
#[derive(Debug, thiserror::Error)]
#[error("the pipe was closed")]
pub struct ClosedPipe;

/// Unbuffered: the pipeline's batches are large already.
pub struct Sink {
    name: String,
    target: Target,
    compressor: Option<Compressor>,
    /// If there is one, rows go through it.
    parquet: Option<Box<ParquetOutput>>,
    is_terminal: bool,
    /// The cells of CSV that were written with a guard.
    pub(super) guarded_cells: u64,
}

enum Target {
    Direct(File),
    Replaced { new: Replacement, old: Option<File> },
}

impl Sink {
    /// The file, or standard output for `None` and `-`. Commands open it first, so as to fail before their work.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let (name, target) = match path.filter(|&path| path != Path::new("-")) {
            None => ("standard output".to_owned(), duplicate(io::stdout()).map(Target::Direct)),
            Some(path) => (file_name(path), Target::open(path)),
        };
        let target = target.with_context(|| format!("cannot write to {name}"))?;
        let is_terminal = target.file().is_terminal();
        let compressor = path.map_or(Ok(None), |path| Compressor::for_name(path, target.file()))?;
        Ok(Self { name, target, compressor, parquet: None, is_terminal, guarded_cells: 0 })
    }

    /// Writes the rest of a command's answer through a buffer, and commits it.
    pub fn print(mut self, write: impl FnOnce(&mut BufWriter<&mut Self>) -> io::Result<()>) -> Result<()> {
        let mut out = BufWriter::with_capacity(BUFFER, &mut self);
        let written = write(&mut out).and_then(|()| out.flush());
        drop(out);
        written.map_err(|error| failure(&self.name, error))?;
        self.commit()
    }

    pub fn send(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).map_err(|error| failure(&self.name, error))
    }

    /// Refuses to put bytes that are no text on a terminal, or to compress what is read from anywhere.
    pub fn expect_binary(&self, what: &str) -> Result<()> {
        if self.is_terminal {
            bail!("{what} is no text, and would garble the terminal; write it with -o FILE");
        }
        if self.compressor.is_some() {
            bail!("{}: no program could read {what} inside gzip or zstd; choose another name", self.name);
        }
        Ok(())
    }

    /// Gets ready for rows in a format.
    pub fn expect_rows(&mut self, format: RowFormat) -> Result<()> {
        if format == RowFormat::Packed {
            self.expect_binary("Parquet")?;
            self.parquet = Some(Box::new(ParquetOutput::new()?));
        }
        Ok(())
    }

    pub(super) fn is_parquet(&self) -> bool {
        self.parquet.is_some()
    }

    pub(super) fn begin_table(&mut self, columns: Arc<TypedColumns>) -> Result<()> {
        Ok(self.parquet.as_mut().map_or(Ok(()), |parquet| parquet.begin(columns))?)
    }

    /// Writes the whole output of a batch.
    pub(super) fn send_rows<T>(&mut self, rows: &[u8], batch: &Batch<T>) -> Result<()> {
        let Some(parquet) = &mut self.parquet else { return self.send(rows) };
        let encoded = parquet.write(rows, batch)?;
        self.send(&encoded)
    }

    /// Puts the file in place. A sink that is dropped instead leaves the old file as it was.
    pub fn commit(mut self) -> Result<()> {
        if let Some(parquet) = self.parquet.take() {
            self.send(&parquet.finish()?)?;
        }
        if let count @ 1.. = self.guarded_cells {
            let cells = if count == 1 { "cell" } else { "cells" };
            message::note(format_args!(
                "{count} {cells} got a ' so that a spreadsheet runs no formula; --verbatim writes none"
            ));
        }
        let finished = self.compressor.map_or(Ok(()), Compressor::finish).and_then(|()| match self.target {
            Target::Direct(_) => Ok(()),
            // Windows replaces no file that is open.
            Target::Replaced { new, old } => {
                drop(old);
                new.commit()
            }
        });
        finished.map_err(|error| failure(&self.name, error))
    }

    pub fn takes_colour(&self) -> bool {
        AutoStream::choice(self.target.file()) != ColorChoice::Never
    }

    /// The width of the terminal, if it is one.
    pub fn columns(&self) -> Option<usize> {
        terminal_size::terminal_size_of(self.target.file()).map(|(width, _)| width.0.into())
    }

    /// Refuses an input that the output would land in or replace.
    pub fn keep_apart_from(&self, input: &Source) -> Result<()> {
        self.refuse_appending_to(input)?;
        if self.replaces(input) {
            bail!("{} is also the output, which would not keep what it holds; choose another", input.name());
        }
        Ok(())
    }

    /// Answers that land in their input could go on for ever.
    pub(super) fn refuse_appending_to(&self, input: &Source) -> Result<()> {
        if is_same_file(self.target.file(), input) {
            bail!("{} is also the output; to replace it with its answers, use -o", input.name());
        }
        Ok(())
    }

    pub fn replaces(&self, input: &Source) -> bool {
        matches!(&self.target, Target::Replaced { old: Some(old), .. } if is_same_file(old, input))
    }

    /// The two ends of a larger pipe wake each other less often. Anything else refuses, harmlessly.
    pub(super) fn widen_pipe(&self) {
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(self.target.file(), 1 << 20);
    }
}

fn failure(name: &str, error: io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => ClosedPipe.into(),
        _ => anyhow::Error::new(error).context(format!("cannot write to {name}")),
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(compressor) = &mut self.compressor {
            return compressor.write(bytes);
        }
        let write = || Patient(self.target.file()).write(bytes);
        if self.is_terminal { progress::suspend(write) } else { write() }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Target {
    fn file(&self) -> &File {
        match self {
            Self::Direct(file) => file,
            Self::Replaced { new, .. } => new.file(),
        }
    }

    fn open(path: &Path) -> io::Result<Self> {
        let target = match Destination::of(path)? {
            Destination::Path(target) => target,
            Destination::Descriptor(file) => return Ok(Self::Direct(file)),
        };
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        // Opening it first also refuses a read-only file, which a rename would replace regardless.
        match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => Ok(Self::Direct(file)),
            Err(error) if error.kind() != io::ErrorKind::NotFound || names_folder => Err(error),
            old => {
                let old = old.ok();
                Ok(Self::Replaced { new: Replacement::open(target, old.as_ref())?, old })
            }
        }
    }
}

/// A console of Windows has no identity to compare, and is no input file either.
fn is_same_file(output: &File, input: &Source) -> bool {
    let handle = |file: &File| file.try_clone().and_then(Handle::from_file).ok();
    input.size().is_some()
        && handle(output).is_some_and(|output| Some(output) == input.file().and_then(handle))
}
