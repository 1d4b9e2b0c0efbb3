//! Where results go: standard output, a device, or a file that is replaced only when complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

use super::bulk::{Bulk, Flow};
use crate::{Status, message, progress};

/// The reader went away, which ends the run quietly.
#[derive(Debug, thiserror::Error)]
#[error("the pipe was closed")]
pub struct ClosedPipe;

/// Unbuffered: the pipeline's batches are large already.
pub struct Sink {
    name: String,
    target: Target,
    is_terminal: bool,
    bulk: Option<Bulk>,
}

enum Target {
    Direct(File),
    Atomic(AtomicWriteFile),
}

impl Sink {
    /// The file, or standard output for `None` and `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let (name, target) = match path.filter(|&path| path != Path::new("-")) {
            None => ("standard output".to_owned(), duplicate(io::stdout()).map(Target::Direct)),
            Some(path) => (message::path(path), Target::open(path)),
        };
        let target = target.with_context(|| format!("cannot write to {name}"))?;
        let is_terminal = matches!(&target, Target::Direct(file) if file.is_terminal());
        Ok(Self { name, target, is_terminal, bulk: None })
    }

    /// Writes a command's whole answer to standard output, through a buffer.
    pub fn print(write: impl FnOnce(&mut BufWriter<Self>) -> io::Result<()>) -> Result<Status> {
        let mut out = BufWriter::with_capacity(64 << 10, Self::open(None)?);
        write(&mut out)
            .and_then(|()| out.flush())
            .map_err(|error| Self::failure(&out.get_ref().name, error))?;
        Ok(Status::Answered)
    }

    pub fn failure(name: &str, error: io::Error) -> anyhow::Error {
        match error.kind() {
            io::ErrorKind::BrokenPipe => ClosedPipe.into(),
            _ => anyhow::Error::new(error).context(format!("cannot write to {name}")),
        }
    }

    /// Writes these bytes, and all before them.
    pub fn send(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).and_then(|()| self.flush()).map_err(|error| Self::failure(&self.name, error))
    }

    /// Like [`Sink::send`], but in bulk the last of the bytes may wait for the next call.
    pub(super) fn send_lazily(&mut self, bytes: &[u8]) -> Result<()> {
        let Some(bulk) = &mut self.bulk else { return self.send(bytes) };
        bulk.write(self.target.file(), bytes).map_err(|error| Self::failure(&self.name, error))
    }

    /// Tunes the output for many large writes, until [`Sink::end_bulk`].
    pub(super) fn begin_bulk(&mut self, flow: Flow) {
        // The two ends of a larger pipe wake each other less often. Anything else refuses, harmlessly.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(self.target.file(), 1 << 20);
        self.bulk = self.bulk.take().or_else(|| Bulk::new(self.target.file(), flow));
    }

    /// Writes what was held back.
    pub(super) fn end_bulk(&mut self) -> Result<()> {
        self.send(&[])?;
        self.bulk = None;
        Ok(())
    }

    /// Whether answers would land in the very file that is being read, which could go on for ever.
    pub fn writes_into(&self, input: &File) -> bool {
        #[cfg(unix)]
        if let (Target::Direct(output), Ok(input)) = (&self.target, input.metadata()) {
            use std::os::unix::fs::MetadataExt;
            let identity = |metadata: &fs::Metadata| (metadata.dev(), metadata.ino());
            return input.is_file()
                && output.metadata().is_ok_and(|output| identity(&output) == identity(&input));
        }
        let _ = input;
        false
    }

    /// Puts the file in place. A sink that is dropped instead leaves the old file as it was.
    pub fn commit(self) -> Result<()> {
        match self.target {
            Target::Direct(_) => Ok(()),
            Target::Atomic(file) => file.commit().map_err(|error| Self::failure(&self.name, error)),
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        let mut file = self.target.file();
        loop {
            let written =
                if self.is_terminal { progress::suspend(|| file.write(bytes)) } else { file.write(bytes) };
            match written {
                // Some parents hand over pipes that do not block.
                #[cfg(unix)]
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    use rustix::event::{PollFd, PollFlags, poll};
                    poll(&mut [PollFd::new(file, PollFlags::OUT)], None)?;
                }
                written => return written,
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.bulk.as_mut().map_or(Ok(()), |bulk| bulk.flush(self.target.file()))
    }
}

impl Target {
    fn file(&self) -> &File {
        match self {
            Self::Direct(file) => file,
            Self::Atomic(file) => file.as_file(),
        }
    }

    fn open(path: &Path) -> io::Result<Self> {
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        // Opening it first also refuses a read-only file, which a rename would replace regardless.
        match File::options().append(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => Ok(Self::Direct(file)),
            Err(error) if error.kind() != io::ErrorKind::NotFound || names_folder => Err(error),
            opened => match follow_links(path) {
                Some(target) => AtomicWriteFile::open(target).map(Self::Atomic).map_err(|error| {
                    io::Error::new(error.kind(), format!("no new file can be made in its folder: {error}"))
                }),
                None => opened.map(Self::Direct),
            },
        }
    }
}

/// Where a chain of links ends, even if nothing is there yet. `None` if it names an open descriptor, as
/// `/dev/stdout` does: that file is the shell's to manage.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    // The caller has opened the path, so the chain has no loop.
    while let Ok(target) = fs::read_link(&path) {
        let folder = path.parent().unwrap_or(Path::new(""));
        if folder.canonicalize().is_ok_and(|folder| folder.starts_with("/proc")) {
            return None;
        }
        path = folder.join(target);
    }
    Some(path)
}

/// A standard stream as a file, past the standard library's locks and buffers.
#[cfg(not(windows))]
pub(super) fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

/// A standard stream as a file, past the standard library's locks and buffers.
#[cfg(windows)]
pub(super) fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
