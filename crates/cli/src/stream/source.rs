//! An input as UTF-8 bytes, however it is compressed or encoded.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::compression::{Reader, Unpacked, unpack};
use super::descriptor::{duplicate, wait_for_input};
use super::message;

/// Bytes that are decoded at a time: enough to fill a chunk.
const DECODED: usize = 128 << 10;

pub struct Source {
    /// What messages call it.
    pub name: String,
    /// Bytes taken from the file so far, before any decoding.
    pub(super) consumed: Arc<AtomicU64>,
    /// `None` for pipes and terminals.
    pub(super) size: Option<u64>,
    file: Arc<File>,
    reader: Reader,
    /// As the user named it, and after the first read as it proved to be. `None` for UTF-8.
    encoding: Option<&'static Encoding>,
    sniffed: bool,
    compressed: bool,
}

impl Source {
    /// Opens a file, or standard input for `-`. Nothing is read yet. A byte order mark overrides the encoding.
    pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let (name, file) = match path.to_str() {
            Some("-") => ("standard input".to_owned(), duplicate(io::stdin())),
            _ => (message::path(path), File::open(path)),
        };
        let file = Arc::new(file.with_context(|| format!("cannot open {name}"))?);
        let size = size_of_file(&file);
        let consumed = Arc::default();
        let raw = RawFile { file: Arc::clone(&file), size, consumed: Arc::clone(&consumed), ended: false };
        Ok(Self {
            name,
            consumed,
            size,
            file,
            reader: Box::new(raw),
            encoding,
            sniffed: false,
            compressed: false,
        })
    }

    /// Whether standard input is a pipe or a file, and not a terminal or `/dev/null`.
    pub fn is_standard_input_fed() -> bool {
        let Ok(kind) =
            duplicate(io::stdin()).and_then(|input| input.metadata()).map(|input| input.file_type())
        else {
            return false;
        };
        #[cfg(unix)]
        return kind.is_file() || std::os::unix::fs::FileTypeExt::is_fifo(&kind);
        #[cfg(not(unix))]
        return kind.is_file();
    }

    pub(super) fn file(&self) -> &File {
        &self.file
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    /// Whether the text was decoded to UTF-8, with U+FFFD for what could not be. It is known after a read.
    pub fn is_transcoded(&self) -> bool {
        self.encoding.is_some()
    }

    /// Whether the file has bytes, or its end, to give at once.
    pub(super) fn has_more(&self) -> bool {
        self.size.is_some() || wait_for_input(&self.file, Some(Duration::ZERO))
    }

    /// Whether a read would return within the time. A compressed stream is no dialogue, so it always will.
    pub(super) fn is_ready_within(&self, patience: Duration) -> bool {
        self.compressed || self.size.is_some() || wait_for_input(&self.file, Some(patience))
    }

    fn unwrap_layers(&mut self) -> io::Result<()> {
        let Unpacked { reader, head, is_compressed } =
            unpack(std::mem::replace(&mut self.reader, Box::new(io::empty())))?;
        let marked = Encoding::for_bom(&head).map(|(encoding, _)| encoding);
        self.compressed = is_compressed;
        self.encoding = marked.or(self.encoding).filter(|&encoding| encoding != UTF_8);
        let mut text = DecodeReaderBytesBuilder::new();
        text.encoding(self.encoding).utf8_passthru(true).strip_bom(true);
        self.reader = Box::new(text.build_with_buffer(reader, vec![0; DECODED])?);
        Ok(())
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !std::mem::replace(&mut self.sniffed, true) {
            self.unwrap_layers()?;
        }
        self.reader.read(buffer)
    }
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
