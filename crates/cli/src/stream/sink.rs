//! Where results go: standard output, a device, or a file that is replaced only when complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::blocks::Blocks;
use super::descriptor::{Patient, duplicate};
use super::replace::Replacement;
use super::{Source, message, progress};

const BUFFER: usize = 64 << 10;
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The reader went away, which ends the run quietly.
#[derive(Debug, thiserror::Error)]
#[error("the pipe was closed")]
pub struct ClosedPipe;

/// Unbuffered: the pipeline's batches are large already.
pub struct Sink {
    name: String,
    target: Target,
    is_terminal: bool,
}

enum Target {
    Direct(File),
    Replaced(Replacement),
}

impl Sink {
    /// The file, or standard output for `None` and `-`. Commands open it first, so as to fail before their work.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let (name, target) = match path.filter(|&path| path != Path::new("-")) {
            None => ("standard output".to_owned(), duplicate(io::stdout()).map(Target::Direct)),
            Some(path) => (message::path(path), Target::open(path)),
        };
        let target = target.with_context(|| format!("cannot write to {name}"))?;
        let is_terminal = target.file().is_terminal();
        Ok(Self { name, target, is_terminal })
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

    /// A way to write much, if this is a plain file. What it holds back must be flushed before any other write.
    pub(super) fn blocks(&self) -> Option<Blocks> {
        Blocks::new(self.target.file())
    }

    /// The error for a write that failed.
    pub(super) fn failure(&self, error: io::Error) -> anyhow::Error {
        failure(&self.name, error)
    }

    /// Puts the file in place. A sink that is dropped instead leaves the old file as it was.
    pub fn commit(self) -> Result<()> {
        match self.target {
            Target::Direct(_) => Ok(()),
            Target::Replaced(file) => file.commit().map_err(|error| failure(&self.name, error)),
        }
    }

    pub fn takes_colour(&self) -> bool {
        AutoStream::choice(self.target.file()) != ColorChoice::Never
    }

    /// The width of the terminal, if it is one.
    pub fn columns(&self) -> Option<usize> {
        terminal_size::terminal_size_of(self.target.file()).map(|(width, _)| width.0.into())
    }

    /// Refuses an input that the answers would land in, which could go on for ever.
    pub fn keep_apart_from(&self, input: &Source) -> Result<()> {
        let handle = |file: &File| file.try_clone().and_then(Handle::from_file);
        if input.size.is_some() && handle(self.target.file())? == handle(input.file())? {
            bail!("{} is also the output; to replace it with its answers, use -o", input.name);
        }
        Ok(())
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
            Self::Replaced(file) => file.file(),
        }
    }

    fn open(path: &Path) -> io::Result<Self> {
        let target = match follow_links(path) {
            Destination::Path(target) => target,
            // Opened anew, a standard stream would have an offset of its own, and be overwritten.
            Destination::Descriptor(link) if link == own_descriptor(1) => {
                return duplicate(io::stdout()).map(Self::Direct);
            }
            Destination::Descriptor(link) if link == own_descriptor(2) => {
                return duplicate(io::stderr()).map(Self::Direct);
            }
            Destination::Descriptor(_) => return File::options().append(true).open(path).map(Self::Direct),
        };
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        // Opening it first also refuses a read-only file, which a rename would replace regardless.
        match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => Ok(Self::Direct(file)),
            Err(error) if error.kind() != io::ErrorKind::NotFound || names_folder => Err(error),
            old => Replacement::open(target, old.ok().as_ref()).map(Self::Replaced),
        }
    }
}

/// Where a chain of links ends.
enum Destination {
    /// Nothing need be there yet.
    Path(PathBuf),
    /// The link that stands for an open descriptor, as `/dev/stdout` does. That file is the shell's to manage.
    Descriptor(PathBuf),
}

fn follow_links(path: &Path) -> Destination {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        let folder = path.with_file_name(".").canonicalize().unwrap_or_default();
        if folder.starts_with("/proc") {
            return Destination::Descriptor(folder.join(path.file_name().unwrap_or_default()));
        }
        path = folder.join(target);
    }
    Destination::Path(path)
}

fn own_descriptor(number: u8) -> PathBuf {
    Path::new("/proc/self/fd").canonicalize().unwrap_or_default().join(number.to_string())
}
