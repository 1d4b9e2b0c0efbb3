//! An input as UTF-8 bytes, however it is compressed or encoded.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom};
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
const WHOLE: Range<u64> = 0..u64::MAX;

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
    is_parquet: bool,
    /// Where the text starts in the file, if each of its bytes is one of the file's.
    text_start: Option<u64>,
    /// The bytes of text that were never read, since they lie before the range.
    jumped: u64,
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
            range: WHOLE,
            is_sniffed: false,
            is_compressed: false,
            is_parquet: false,
            text_start: None,
            jumped: 0,
        }
    }

    /// Names the encoding, for a source that has no byte order mark.
    #[must_use]
    pub fn with_encoding(self, encoding: Option<&'static Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// Keeps only the records whose last byte lies in a range of the text, so that ranges that adjoin give each
    /// record once. Of Parquet it keeps the row groups whose middle lies there.
    ///
    /// A plain file is read from just before the range. Records are numbered from the first one kept, and lines from
    /// where reading began; see [`Source::place`]. A compressed file is refused.
    #[must_use]
    pub fn with_range(self, range: Range<u64>) -> Self {
        Self { range, ..self }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What messages call the start of its lines: its name, and the byte at which reading began if that is not the
    /// first.
    pub fn place(&self) -> String {
        match self.jumped {
            0 => self.name.clone(),
            byte => format!("{} from byte {byte}", self.name),
        }
    }

    /// What its records are counted by: `row` in Parquet, and else `line`.
    pub fn unit(&self) -> &'static str {
        if self.is_parquet { "row" } else { "line" }
    }

    /// Whether it gives only a [range](Source::with_range).
    pub fn is_partial(&self) -> bool {
        self.range != WHOLE
    }

    /// The bytes of a plain file that are to be read, more or less.
    pub fn bytes_to_read(&self) -> Option<u64> {
        self.size.map(|size| size.min(self.range.end).saturating_sub(self.range.start))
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
    pub fn is_transcoded(&self) -> bool {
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

    /// The file, if it is Parquet.
    pub(crate) fn parquet(&mut self) -> io::Result<Option<Arc<File>>> {
        self.unwrap_layers()?;
        if self.is_parquet && (self.is_compressed || self.size.is_none()) {
            return Err(io::Error::other(
                "it is Parquet, which is read from its end; give the name of a file that is not compressed again",
            ));
        }
        Ok(self.file.clone().filter(|_| self.is_parquet))
    }

    /// Some bytes of the text, if it can be read from anywhere. The next read goes on as before.
    pub(crate) fn read_at(&mut self, place: Range<u64>) -> io::Result<Option<Vec<u8>>> {
        self.unwrap_layers()?;
        let (Some(mut file), Some(text_start)) = (self.file(), self.text_start) else { return Ok(None) };
        let position = file.stream_position()?;
        file.seek(SeekFrom::Start(text_start + place.start))?;
        let mut text = Vec::new();
        file.take(place.end - place.start).read_to_end(&mut text)?;
        file.seek(SeekFrom::Start(position))?;
        Ok(Some(text))
    }

    /// Goes on from a place in a text that [`Source::read_at`] can read.
    pub(crate) fn jump_to(&mut self, offset: u64) -> io::Result<()> {
        let (Some(mut file), Some(text_start)) = (self.file.clone(), self.text_start) else { return Ok(()) };
        file.seek(SeekFrom::Start(text_start + offset))?;
        self.reader = Box::new(RawFile { file, size: self.size, consumed: self.consumed(), ended: false });
        self.jumped = offset;
        Ok(())
    }

    /// Only the first call does anything.
    fn unwrap_layers(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.is_sniffed, true) {
            return Ok(());
        }
        let Unpacked { reader, head, is_compressed, is_utf32, is_parquet } =
            unpack(std::mem::replace(&mut self.reader, Box::new(io::empty())))?;
        if is_utf32 {
            return Err(unsupported("UTF-32"));
        }
        if is_compressed && self.is_partial() {
            return Err(io::Error::other("it is compressed, and --shard needs a plain file"));
        }
        let (marked, mark_len) = Encoding::for_bom(&head).unzip();
        self.is_compressed = is_compressed;
        self.is_parquet = is_parquet;
        self.encoding = marked.or(self.encoding).filter(|&encoding| encoding != UTF_8 && !is_parquet);
        let is_plain = self.size.is_some() && !is_compressed && self.encoding.is_none();
        self.text_start = is_plain.then_some(mark_len.unwrap_or(0) as u64);
        let mut text = DecodeReaderBytesBuilder::new();
        text.encoding(self.encoding).utf8_passthru(true).strip_bom(true);
        self.reader = Box::new(text.build_with_buffer(reader, vec![0; DECODED])?);
        Ok(())
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.unwrap_layers()?;
        if self.is_parquet {
            return Err(unsupported("Parquet"));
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
