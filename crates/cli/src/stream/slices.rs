//! A plain file cut at fixed offsets, so that workers can read it at the same time.

use std::fs::File;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Framing;
use super::chunker::Chunk;
use super::lines::{LONGEST_LINE, Lines};
use super::source::shrunk;

/// What is read past a slice at first, for the end of its last line.
const OVERHANG: usize = 256;
/// Enough for the longest line, with a byte before it and a CRLF after.
const LONGEST_OVERHANG: usize = LONGEST_LINE + 3;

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
    /// Reads the lines of a slice into the buffer.
    pub fn read(&self, nth: u64, buffer: &mut Vec<u8>) -> Chunk {
        self.try_read(nth, buffer).unwrap_or_else(|error| Chunk::ending(Err(error)))
    }

    fn try_read(&self, nth: u64, buffer: &mut Vec<u8>) -> io::Result<Chunk> {
        // One byte early, which tells whether a line starts with the slice.
        let offset = self.offset + nth * self.len as u64 - 1;
        let left = self.end.saturating_sub(offset);
        if left <= 1 {
            return Ok(Chunk::ending(Ok(())));
        }
        self.consumed.fetch_add(self.len as u64, Ordering::Relaxed);
        let mut records = 0..0;
        for overhang in [OVERHANG, LONGEST_OVERHANG] {
            let wanted = left.min((self.len + overhang) as u64) as usize;
            buffer.resize(buffer.len().max(wanted), 0);
            let read = read_at(&self.file, &mut buffer[..wanted], offset)?;
            let text = &buffer[..read];
            let start = next_line(text, 0).unwrap_or(read);
            if read < wanted {
                let whole_lines = start..Lines.whole_records(text).max(start);
                return Ok(Chunk { records: whole_lines, end: Some(Err(shrunk())) });
            }
            let end = next_line(text, self.len.min(read));
            records = start..end.unwrap_or(read);
            if end.is_some() || read as u64 == left {
                break;
            }
        }
        Ok(Chunk { records, end: None })
    }
}

/// The start of the first line after `from`, if the text shows it.
fn next_line(text: &[u8], from: usize) -> Option<usize> {
    let line = Lines.first_record(&text[from..], false)?;
    // A line end in the last byte may have a second half.
    (from + line.len + 1 < text.len()).then_some(from + line.next)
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
                let Chunk { records, end } = slices.read(nth, &mut buffer);
                end.is_none().then(|| String::from_utf8(buffer[records].to_vec()).unwrap())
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

    #[test]
    fn a_file_cut_anywhere_gives_whole_lines_and_an_error() {
        let text = "\n0 0 100 100\n0 0 200 200\n0 0 300 300\n";
        for (cut, len) in (1..text.len()).flat_map(|cut| [5, 12, 100].map(|len| (cut, len))) {
            let mut file = tempfile::tempfile().unwrap();
            file.write_all(&text.as_bytes()[..cut]).unwrap();
            let slices = Slices {
                file: file.into(),
                offset: 1,
                end: text.len() as u64,
                len,
                consumed: Arc::default(),
            };
            let mut buffer = Vec::new();
            let Chunk { records, end } = slices.read(0, &mut buffer);
            assert_eq!(buffer[records], text.as_bytes()[1..=text[..cut].rfind('\n').unwrap()]);
            assert!(matches!(end, Some(Err(_))));
        }
    }
}
