//! A plain file cut at fixed offsets, so that workers can read it at the same time.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::read::record::LONGEST_LINE;

/// What is read past a slice at first, for the end of its last line.
const OVERHANG: usize = 256;

/// Each line belongs to the slice that it starts in.
#[derive(Debug)]
pub struct Slices {
    pub(super) file: Arc<File>,
    /// Where the first slice starts; not at the start of the file.
    pub(super) offset: u64,
    /// The file's size when slicing began. If it grew meanwhile, workers would disagree on its last line.
    pub(super) end: u64,
    pub(super) len: usize,
    pub(super) consumed: Arc<AtomicU64>,
}

impl Slices {
    /// Reads the lines of a slice into the buffer; `None` past the end of the file. A line that is too
    /// long comes cut short, but still too long.
    pub fn read(&self, nth: u64, buffer: &mut Vec<u8>) -> io::Result<Option<Range<usize>>> {
        // One byte early, which tells whether a line starts with the slice.
        let offset = self.offset + nth * self.len as u64 - 1;
        let mut lines = 0..0;
        for overhang in [OVERHANG, LONGEST_LINE + 3] {
            let wanted = self.len + overhang;
            buffer.resize(buffer.len().max(wanted), 0);
            let available = self.end.saturating_sub(offset).min(wanted as u64) as usize;
            let read = read_at(&self.file, &mut buffer[..available], offset)?;
            if read <= 1 {
                return Ok(None);
            }
            let [start, end] = [0, self.len.min(read)].map(|from| next_line(&buffer[..read], from));
            lines = start.unwrap_or(read)..end.unwrap_or(read);
            if end.is_some() || read < wanted {
                break;
            }
        }
        self.consumed.fetch_add(self.len as u64, Ordering::Relaxed);
        Ok(Some(lines))
    }
}

/// The start of the first line after `from`, if the text shows it.
fn next_line(text: &[u8], from: usize) -> Option<usize> {
    let end = from + memchr::memchr2(b'\n', b'\r', &text[from..])?;
    Some(end + 1 + usize::from([text[end], *text.get(end + 1)?] == *b"\r\n"))
}

/// Fills the buffer, unless the file ends first.
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    let mut len = 0;
    while len < buffer.len() {
        #[cfg(not(windows))]
        let read = std::os::unix::fs::FileExt::read_at(file, &mut buffer[len..], offset + len as u64);
        #[cfg(windows)]
        let read = std::os::windows::fs::FileExt::seek_read(file, &mut buffer[len..], offset + len as u64);
        match read {
            Ok(0) => break,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            read => len += read?,
        }
    }
    Ok(len)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn every_line_comes_whole_and_once() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let mut piece = || ["\n", "\r", "\r\n", "x", "xyz", &"y".repeat(300)][rng.usize(..6)].to_owned();
            let text: String = (0..30).map(|_| piece()).collect();
            let mut file = tempfile::tempfile().unwrap();
            write!(file, "\n{text}added later").unwrap();
            let slices = Slices {
                file: file.into(),
                offset: 1,
                end: 1 + text.len() as u64,
                len: rng.usize(1..40),
                consumed: Arc::default(),
            };
            let mut buffer = Vec::new();
            let read = |nth| {
                slices
                    .read(nth, &mut buffer)
                    .unwrap()
                    .map(|lines| String::from_utf8(buffer[lines].to_vec()).unwrap())
            };
            let chunks: Vec<_> = (0..).map_while(read).filter(|chunk| !chunk.is_empty()).collect();
            assert_eq!(chunks.concat(), text);
            for pair in chunks.windows(2) {
                assert!(
                    pair[0].ends_with('\n') || pair[0].ends_with('\r') && !pair[1].starts_with('\n'),
                    "{pair:?}"
                );
            }
        }
    }
}
