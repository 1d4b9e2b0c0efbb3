//! A Python file as UTF-8 bytes, however it is compressed or encoded.

use std::io::{self, Cursor, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// Enough for any signature.
const HEAD: u64 = 4;
/// 2 GiB, which `zstd --long=31` asks for.
const LARGEST_WINDOW_LOG: u32 = 31;

pub type Stream = Box<dyn Read + Send + Sync>;

/// Calls a function like `file.read` for bytes. It may give more than it is asked for.
struct Calls {
    read: Py<PyAny>,
    unread: Cursor<Vec<u8>>,
}

impl Read for Calls {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            let call = |py: Python<'_>| {
                py.check_signals()?;
                let bytes = self.read.bind(py).call1((buffer.len(),))?;
                Ok::<_, PyErr>(bytes.cast::<PyBytes>()?.as_bytes().to_vec())
            };
            // As `other`, so that no reader takes an InterruptedError for a reason to try again.
            self.unread = Cursor::new(Python::attach(call).map_err(io::Error::other)?);
        }
        self.unread.read(buffer)
    }
}

/// A byte order mark overrides the encoding.
pub fn open(read: Py<PyAny>, encoding: Option<&'static Encoding>) -> io::Result<Stream> {
    let mut file = Calls { read, unread: Cursor::default() };
    let mut head = Vec::new();
    file.by_ref().take(HEAD).read_to_end(&mut head)?;
    let whole = Cursor::new(head.clone()).chain(file);
    let plain: Stream = match head[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(whole)),
        // A frame of zstd, or one of the sixteen kinds that it skips.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            let mut decoder = zstd::Decoder::new(whole)?;
            decoder.window_log_max(LARGEST_WINDOW_LOG)?;
            Box::new(decoder)
        }
        _ => Box::new(whole),
    };
    let mut text = DecodeReaderBytesBuilder::new();
    text.encoding(encoding).bom_override(true).utf8_passthru(encoding.is_none()).strip_bom(true);
    Ok(Box::new(text.build(plain)))
}
