//! An input as UTF-8 bytes, however it is compressed or encoded.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use knightmoves_base::text::file_name;

use crate::Error;
use crate::compression::{Reader, Unpacked, unpack, unsupported};

/// Bytes that are decoded at a time: enough to fill a chunk.
const DECODED: usize = 128 << 10;

/// Where records come from. It takes off gzip and zstd, and decodes UTF-16 that has a byte order mark. Nothing is
/// read until records are asked for.
pub struct Source {
    name: String,
    /// Bytes taken from the file so far, before any decoding.
    consumed: Arc<AtomicU64>,
    /// `None` unless it is a plain file.
    size: Option<u64>,
    file: Option<Arc<File>>,
    reader: Reader,
    /// As the user named it, and after the first read as it proved to be. `None` for UTF-8.
    encoding: Option<&'static Encoding>,
    pub(crate) range: Range<u64>,
    is_sniffed: bool,
    is_compressed: bool,
}

impl Source {
    /// Opens a file.
    ///
    /// # Errors
    ///
    /// If the system refuses.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = file_name(path.as_ref());
        let file = File::open(path)
            .map_err(|source| Error::Io { attempt: format!("cannot open {name}"), source })?;
        Ok(Self::from_file(name, file))
    }

    /// An open file, pipe or terminal, and what messages call it.
    pub fn from_file(name: impl Into<String>, file: File) -> Self {
        let size = size_of_file(&file);
        let file = Arc::new(file);
        let consumed = Arc::default();
        let raw = RawFile { file: Arc::clone(&file), size, consumed: Arc::clone(&consumed), ended: false };
        Self { consumed, size, file: Some(file), ..Self::from_reader(name, raw) }
    }

    /// Any reader, and what messages call it.
    pub fn from_reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        Self {
            name: name.into(),
            consumed: Arc::default(),
            size: None,
            file: None,
            reader: Box::new(reader),
            encoding: None,
            range: 0..u64::MAX,
            is_sniffed: false,
            is_compressed: false,
        }
    }

    /// Names the encoding, for a source that has no byte order mark.
    #[must_use]
    pub fn with_encoding(self, encoding: Option<&'static Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// Keeps only the records whose last byte lies in a range of the text, so that ranges that adjoin give each
    /// record once. The text before it is only cut into records, which keeps the numbers of lines true.
    #[must_use]
    pub fn with_range(self, range: Range<u64>) -> Self {
        Self { range, ..self }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file, if it is one.
    pub fn file(&self) -> Option<&File> {
        self.file.as_deref()
    }

    /// The bytes of a plain file, when it was opened.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Counts the bytes that are taken from the file, for another thread to show.
    pub fn consumed(&self) -> Arc<AtomicU64> {
        Arc::clone(&self.consumed)
    }

    /// Whether somebody types it.
    pub fn is_terminal(&self) -> bool {
        self.file().is_some_and(File::is_terminal)
    }

    /// Whether the text was decoded to UTF-8, with U+FFFD for what could not be. It is known after a read.
    pub(crate) fn is_transcoded(&self) -> bool {
        self.encoding.is_some()
    }

    /// Whether it is known to have bytes, or its end, to give at once.
    pub(crate) fn has_more(&self) -> bool {
        self.size.is_some() || self.file().is_some_and(|file| wait_for_input(file, Some(Duration::ZERO)))
    }

    /// Whether a read is worth waiting for. A compressed stream is no dialogue, so it always is.
    pub(crate) fn is_ready_within(&self, patience: Duration) -> bool {
        self.is_compressed
            || self.size.is_some()
            || self.file().is_none_or(|file| wait_for_input(file, Some(patience)))
    }

    fn unwrap_layers(&mut self) -> io::Result<()> {
        let Unpacked { reader, head, is_compressed, is_utf32 } =
            unpack(std::mem::replace(&mut self.reader, Box::new(io::empty())))?;
        if is_utf32 {
            return Err(unsupported("UTF-32"));
        }
        let marked = Encoding::for_bom(&head).map(|(encoding, _)| encoding);
        self.is_compressed = is_compressed;
        self.encoding = marked.or(self.encoding).filter(|&encoding| encoding != UTF_8);
        let mut text = DecodeReaderBytesBuilder::new();
        text.encoding(self.encoding).utf8_passthru(true).strip_bom(true);
        self.reader = Box::new(text.build_with_buffer(reader, vec![0; DECODED])?);
        Ok(())
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !std::mem::replace(&mut self.is_sniffed, true) {
            self.unwrap_layers()?;
        }
        self.reader.read(buffer)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Waits until a read would return, and tells whether it came to that in time.
#[cfg(unix)]
fn wait_for_input(file: &File, patience: Option<Duration>) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};

    let timeout = patience.and_then(|patience| patience.try_into().ok());
    poll(&mut [PollFd::new(file, PollFlags::IN)], timeout.as_ref()) != Ok(0)
}

#[cfg(not(unix))]
fn wait_for_input(file: &File, _: Option<Duration>) -> bool {
    !file.is_terminal()
}

fn size_of_file(file: &File) -> Option<u64> {
    file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
}

/// The bytes of the file itself.
struct RawFile {
    file: Arc<File>,
    /// When it was opened.
    size: Option<u64>,
    consumed: Arc<AtomicU64>,
    /// A terminal reports its end only once.
    ended: bool,
}

impl Read for RawFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.ended && !buffer.is_empty() {
            match self.file.read(buffer) {
                Ok(0) if size_of_file(&self.file) < self.size => {
                    return Err(io::Error::other("the file got shorter while it was read"));
                }
                Ok(0) => self.ended = true,
                Ok(read) => {
                    self.consumed.fetch_add(read as u64, Ordering::Relaxed);
                    return Ok(read);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    _ = wait_for_input(&self.file, None)
                }
                Err(error) => return Err(error),
            }
        }
        Ok(0)
    }
}
