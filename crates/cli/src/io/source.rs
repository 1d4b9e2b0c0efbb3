//! An input as UTF-8 bytes, however it is compressed or encoded.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};

use super::sink::duplicate;
use super::slices::Slices;
use crate::message;

type Reader = Box<dyn Read + Send>;

#[derive(Clone, Copy)]
enum Wrapping {
    Gzip,
    Zstd,
    Utf8Mark,
    Utf16,
    Unsupported(&'static str),
}

/// Longer signatures come before their prefixes.
const SIGNATURES: [(&[u8], Wrapping); 11] = [
    (b"\x1f\x8b", Wrapping::Gzip),
    (b"\x28\xb5\x2f\xfd", Wrapping::Zstd),
    // The skippable frame that parallel compressors put first.
    (b"\x50\x2a\x4d\x18", Wrapping::Zstd),
    (b"\xef\xbb\xbf", Wrapping::Utf8Mark),
    (b"\xff\xfe\0\0", Wrapping::Unsupported("UTF-32")),
    (b"\0\0\xfe\xff", Wrapping::Unsupported("UTF-32")),
    (b"\xff\xfe", Wrapping::Utf16),
    (b"\xfe\xff", Wrapping::Utf16),
    (b"PK\x03\x04", Wrapping::Unsupported("a zip archive or a spreadsheet")),
    (b"\xfd7zXZ", Wrapping::Unsupported("compressed with xz")),
    (b"BZh91AY", Wrapping::Unsupported("compressed with bzip2")),
];

/// Room for a file compressed twice with a byte order mark inside, and an end to files that unpack to
/// themselves.
const DEEPEST_WRAPPING: usize = 4;
const SNIFFED: usize = 4096;
/// Bytes of UTF-16 that are decoded at a time: enough to fill a chunk.
const DECODED: usize = 128 << 10;

pub struct Source {
    /// What messages call it.
    pub name: String,
    /// Bytes taken from the file so far, before any decoding.
    pub consumed: Arc<AtomicU64>,
    /// `None` for pipes and terminals.
    pub size: Option<u64>,
    file: Arc<File>,
    reader: Reader,
    sniffed: bool,
    compressed: bool,
    /// Whether the text is the file's own bytes.
    verbatim: bool,
}

impl Source {
    /// Opens a file, or standard input for `-`. Nothing is read yet.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, file) = match path.to_str() {
            Some("-") => ("standard input".to_owned(), duplicate(io::stdin())),
            _ => (message::path(path), File::open(path)),
        };
        let file = Arc::new(file.with_context(|| format!("cannot open {name}"))?);
        let size = file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
        let consumed = Arc::default();
        let reader =
            Box::new(Counted { file: Arc::clone(&file), consumed: Arc::clone(&consumed), ended: false });
        Ok(Self { name, consumed, size, file, reader, sniffed: false, compressed: false, verbatim: false })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    /// On a terminal, says what is being waited for and how to end.
    pub fn greet(&self, what: &str) {
        if self.is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            message::note(format_args!("reading {what}, one a line; {end} ends, and --help tells more"));
        }
    }

    /// Whether a read would return within the time. A compressed stream is no dialogue, so it always will.
    pub fn is_ready_within(&self, patience: Duration) -> bool {
        self.compressed || self.size.is_some() || poll(&self.file, Some(patience))
    }

    /// Hands over the rest of a plain file, from `unread` bytes before where reading has come to.
    pub(super) fn slices(&mut self, unread: usize, len: usize) -> Option<Slices> {
        let (mut file, consumed) = (&*self.file, Arc::clone(&self.consumed));
        // Past the bytes that were sniffed, the reader holds nothing back.
        let is_plain = self.verbatim
            && self.size.is_some()
            && consumed.load(Ordering::Relaxed) > (SNIFFED + unread) as u64;
        let offset = file.stream_position().ok().filter(|_| is_plain)?.checked_sub(unread as u64 + 1)? + 1;
        // Whoever shares the descriptor should find it used up.
        let end = file.seek(SeekFrom::End(0)).ok()?;
        Some(Slices { file: Arc::clone(&self.file), offset, end, len, consumed })
    }

    fn unwrap_layers(&mut self) -> io::Result<()> {
        for _ in 0..DEEPEST_WRAPPING {
            let mut reader = std::mem::replace(&mut self.reader, Box::new(io::empty()));
            let (mut head, wrapping) = sniff(&mut reader)?;
            if let Some(Wrapping::Utf8Mark) = wrapping {
                head.drain(..3);
            }
            let whole = Cursor::new(head).chain(reader);
            self.reader = match wrapping {
                Some(Wrapping::Gzip) => Box::new(flate2::read::MultiGzDecoder::new(whole)),
                Some(Wrapping::Zstd) => Box::new(zstd::Decoder::new(whole)?),
                Some(Wrapping::Utf16) => Box::new(
                    encoding_rs_io::DecodeReaderBytesBuilder::new()
                        .build_with_buffer(whole, vec![0; DECODED])?,
                ),
                Some(Wrapping::Unsupported(kind)) => {
                    let expected = "expected text in UTF-8 or UTF-16, plain or in gzip or zstd";
                    return Err(io::Error::other(format!("it is {kind}; {expected}")));
                }
                Some(Wrapping::Utf8Mark) | None => Box::new(whole),
            };
            self.verbatim = !self.compressed && matches!(wrapping, Some(Wrapping::Utf8Mark) | None);
            if !matches!(wrapping, Some(Wrapping::Gzip | Wrapping::Zstd)) {
                break;
            }
            self.compressed = true;
        }
        Ok(())
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !std::mem::replace(&mut self.sniffed, true) {
            self.unwrap_layers()?;
        }
        self.reader.read(buffer).map_err(|error| match error.raw_os_error() {
            None if self.compressed => {
                io::Error::other(format!("the compressed data is damaged or cut short ({error})"))
            }
            _ => error,
        })
    }
}

/// Reads until the start is a signature or cannot become one, so that a dialogue never waits here.
fn sniff(reader: &mut Reader) -> io::Result<(Vec<u8>, Option<Wrapping>)> {
    let (mut head, mut len) = (vec![0; SNIFFED], 0);
    while SIGNATURES.iter().any(|(signature, _)| len < signature.len() && signature.starts_with(&head[..len]))
    {
        match reader.read(&mut head[len..])? {
            0 => break,
            read => len += read,
        }
    }
    head.truncate(len);
    let wrapping = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature));
    Ok((head, wrapping.map(|&(_, wrapping)| wrapping)))
}

struct Counted {
    file: Arc<File>,
    consumed: Arc<AtomicU64>,
    /// A terminal reports its end only once.
    ended: bool,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.ended && !buffer.is_empty() {
            match self.file.read(buffer) {
                Ok(0) => self.ended = true,
                Ok(read) => {
                    self.consumed.fetch_add(read as u64, Ordering::Relaxed);
                    return Ok(read);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                // Some parents hand over pipes that do not block.
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => drop(poll(&self.file, None)),
                Err(error) => return Err(error),
            }
        }
        Ok(0)
    }
}

#[cfg(unix)]
fn poll(file: &File, patience: Option<Duration>) -> bool {
    use rustix::event::{PollFd, PollFlags};

    let timeout = patience.and_then(|patience| patience.try_into().ok());
    rustix::event::poll(&mut [PollFd::new(file, PollFlags::IN)], timeout.as_ref()) != Ok(0)
}

#[cfg(not(unix))]
fn poll(file: &File, _: Option<Duration>) -> bool {
    !file.is_terminal()
}
