//! Large writes to a plain file, cut so that the page cache can take them in large pieces.

use std::fs::File;
use std::io::{self, IoSlice, Seek, Write};

use super::fast_path::is_on;

const BLOCK: u64 = 128 << 10;

#[derive(Debug)]
pub struct Blocks {
    file: File,
    /// What came after the last whole block.
    held: Vec<u8>,
}

impl Blocks {
    /// `None` for pipes, terminals and devices.
    pub fn new(file: &File) -> Option<Self> {
        let file = file.try_clone().ok()?;
        (file.metadata().ok()?.is_file() && is_on("blocks")).then_some(Self { file, held: Vec::new() })
    }

    /// Writes up to the last whole block, and holds the rest for the next call or for [`Blocks::flush`].
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Self { file, held } = self;
        let start = file.stream_position()?;
        let excess = (start + (held.len() + bytes.len()) as u64) % BLOCK;
        let (now, later) = bytes.split_at(bytes.len().saturating_sub(excess as usize));
        if !now.is_empty() {
            // Claiming the space at once spares the accounting page by page. The write reports a full disk.
            #[cfg(target_os = "linux")]
            let _ = rustix::fs::fallocate(
                &*file,
                rustix::fs::FallocateFlags::KEEP_SIZE,
                start,
                (held.len() + now.len()) as u64,
            );
            let mut parts = &mut [IoSlice::new(held), IoSlice::new(now)][..];
            // Whatever a first call leaves, the plain ones finish or explain.
            let written = file.write_vectored(parts).unwrap_or(0);
            IoSlice::advance_slices(&mut parts, written);
            parts.iter().try_for_each(|part| file.write_all(part))?;
            held.clear();
        }
        held.extend_from_slice(later);
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.file.write_all(self.held.drain(..).as_slice())
    }
}
