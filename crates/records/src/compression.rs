//! Input in gzip or zstd, known by its first bytes.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;

pub(crate) type Reader = Box<dyn Read + Send>;

#[derive(Clone, Copy, PartialEq)]
enum Wrapping {
    Gzip,
    Zstd,
    /// Text that a caller may be able to decode.
    Utf32,
    /// A table that a caller may be able to seek in.
    Parquet,
    Unsupported(&'static str),
}

/// In a signature, it stands for any byte whose upper half is that of the byte after it.
const UPPER_HALF: u8 = b'~';
const SIGNATURES: [(&[u8], Wrapping); 13] = [
    (b"\x1f\x8b", Wrapping::Gzip),
    (b"\x28\xb5\x2f\xfd", Wrapping::Zstd),
    // The sixteen kinds of frame that zstd skips.
    (b"~\x50\x2a\x4d\x18", Wrapping::Zstd),
    (b"\xff\xfe\0\0", Wrapping::Utf32),
    (b"\0\0\xfe\xff", Wrapping::Utf32),
    (b"PAR1", Wrapping::Parquet),
    (b"ARROW1", Wrapping::Unsupported("an Arrow or Feather file")),
    (b"PK\x03\x04", Wrapping::Unsupported("a zip archive or a spreadsheet")),
    (b"7z\xbc\xaf", Wrapping::Unsupported("a 7z archive")),
    (b"\x04\x22\x4d\x18", Wrapping::Unsupported("compressed with lz4")),
    (b"\xfd7zXZ", Wrapping::Unsupported("compressed with xz")),
    // Any level, and then a first block or the end.
    (b"BZh~01AY", Wrapping::Unsupported("compressed with bzip2")),
    (b"BZh~0\x17rE", Wrapping::Unsupported("compressed with bzip2")),
];
/// 2 GiB, which `zstd --long=31` asks for.
const LARGEST_WINDOW_LOG: u32 = 31;
/// Room for a file compressed over again, and an end to files that unpack to themselves.
const DEEPEST_WRAPPING: usize = 4;
const SNIFFED: usize = 4096;
const BUFFER: usize = 32 << 10;

/// The bytes under any layers of compression.
pub(crate) struct Unpacked {
    pub(crate) reader: Reader,
    /// The first of them, which the reader gives too. They hold any byte order mark.
    pub(crate) head: Vec<u8>,
    pub(crate) is_compressed: bool,
    pub(crate) is_utf32: bool,
    pub(crate) is_parquet: bool,
}

/// The bytes of a reader, with any gzip or zstd taken off.
///
/// # Errors
///
/// If reading its start fails, or it is compressed in another way.
pub fn decompressed(reader: impl Read + Send + 'static) -> io::Result<impl Read + Send> {
    unpack(Box::new(reader)).map(|unpacked| unpacked.reader)
}

pub(crate) fn unsupported(kind: &str) -> io::Error {
    io::Error::other(format!("it is {kind}; expected text in UTF-8 or UTF-16, plain or in gzip or zstd"))
}

pub(crate) fn unpack(mut reader: Reader) -> io::Result<Unpacked> {
    for depth in 0..=DEEPEST_WRAPPING {
        let (head, wrapping) = sniff(&mut reader)?;
        let whole = Cursor::new(head.clone()).chain(reader);
        reader = match wrapping {
            Some(Wrapping::Gzip) => {
                let first = GzDecoder::new(BufReader::with_capacity(BUFFER, Below(whole)));
                Box::new(Explained(GzipMembers(Some(first))))
            }
            Some(Wrapping::Zstd) => {
                let mut decoder = zstd::Decoder::new(Below(whole))?;
                decoder.window_log_max(LARGEST_WINDOW_LOG)?;
                Box::new(Explained(decoder))
            }
            Some(Wrapping::Unsupported(kind)) => return Err(unsupported(kind)),
            Some(Wrapping::Utf32 | Wrapping::Parquet) | None => {
                let is_utf32 = wrapping == Some(Wrapping::Utf32);
                let is_parquet = wrapping == Some(Wrapping::Parquet);
                return Ok(Unpacked {
                    reader: Box::new(whole),
                    head,
                    is_compressed: depth > 0,
                    is_utf32,
                    is_parquet,
                });
            }
        };
    }
    Err(io::Error::other(format!("it is compressed more than {DEEPEST_WRAPPING} times over")))
}

/// Reads until the start is a signature or cannot become one, so that a dialogue never waits here.
fn sniff(reader: &mut Reader) -> io::Result<(Vec<u8>, Option<Wrapping>)> {
    let mut head = vec![0; SNIFFED];
    let mut len = 0;
    while SIGNATURES.iter().any(|(signature, _)| starts_with(&head[..len], signature).is_none()) {
        match reader.read(&mut head[len..])? {
            0 => break,
            read => len += read,
        }
    }
    head.truncate(len);
    let found = SIGNATURES.iter().find(|(signature, _)| starts_with(&head, signature) == Some(true));
    Ok((head, found.map(|&(_, wrapping)| wrapping)))
}

/// `None` if the head is too short to tell.
fn starts_with(head: &[u8], signature: &[u8]) -> Option<bool> {
    let (mask, wanted, rest) = match *signature {
        [] => return Some(true),
        [UPPER_HALF, wanted, ref rest @ ..] => (0xf0, wanted, rest),
        [wanted, ref rest @ ..] => (0xff, wanted, rest),
    };
    if head.first()? & mask == wanted { starts_with(&head[1..], rest) } else { Some(false) }
}

/// The members of a gzip file, one after the other. Tapes and some stores pad them with zeros.
struct GzipMembers<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for GzipMembers<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = self.0.as_mut().filter(|_| !buffer.is_empty()) {
            if let len @ 1.. = member.read(buffer)? {
                return Ok(len);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 = self.0.take().filter(|_| has_more).map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

/// The input of a decoder, whose errors are marked as none of the decoder's own.
struct Below<R>(R);

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct FromBelow(io::Error);

impl<R: Read> Read for Below<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| io::Error::new(error.kind(), FromBelow(error)))
    }
}

/// A decoder whose own errors say what they mean.
struct Explained<R>(R);

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.downcast() {
            Ok(FromBelow(error)) => error,
            // zstd's errors have only their names.
            Err(error) if error.to_string().contains("memory") => io::Error::new(
                io::ErrorKind::OutOfMemory,
                format!(
                    "decompressing it takes more memory than there is, or than the limit of 2 GiB ({error})"
                ),
            ),
            Err(error) => io::Error::other(format!("the compressed data is damaged or cut short ({error})")),
        })
    }
}
