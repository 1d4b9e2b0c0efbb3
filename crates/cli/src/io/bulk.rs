//! Large writes to a plain file, cut to suit the kernel.

use std::fs::File;
use std::io::{self, IoSlice, Seek, Write};

/// Writes end on multiples of this, so that the page cache can take them in large pieces.
const BLOCK: u64 = 128 << 10;
/// Smaller writes do not repay the call that reserves their space.
const WORTH_RESERVING: usize = 64 << 10;

/// How batches follow one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// The next is sure to come soon, so the end of one can wait for it.
    Steady,
    MayStall,
}

#[derive(Debug)]
pub struct Bulk {
    block: u64,
    /// What came after the last whole block.
    held: Vec<u8>,
    /// Whether to claim disk space ahead of each write, which spares ext4 its accounting page by page.
    reserves: bool,
}

impl Bulk {
    /// `None` for pipes, terminals and devices.
    pub fn new(file: &File, flow: Flow) -> Option<Self> {
        let block = if flow == Flow::Steady { BLOCK } else { 1 };
        file.metadata().ok()?.is_file().then(|| Self { block, held: Vec::new(), reserves: is_ext4(file) })
    }

    /// Writes up to the last whole block, and holds the rest for the next call or for [`Bulk::flush`].
    pub fn write(&mut self, mut file: &File, bytes: &[u8]) -> io::Result<()> {
        let start = file.stream_position()?;
        let excess = (start + (self.held.len() + bytes.len()) as u64) % self.block;
        let (now, later) = bytes.split_at(bytes.len().saturating_sub(excess as usize));
        if !now.is_empty() {
            if self.reserves && now.len() >= WORTH_RESERVING {
                reserve(file, start, self.held.len() + now.len());
            }
            let mut parts = &mut [IoSlice::new(&self.held), IoSlice::new(now)][..];
            // Whatever a first call leaves, the plain ones finish or explain.
            let written = file.write_vectored(parts).unwrap_or(0);
            IoSlice::advance_slices(&mut parts, written);
            parts.iter().try_for_each(|part| file.write_all(part))?;
            self.held.clear();
        }
        self.held.extend_from_slice(later);
        Ok(())
    }

    pub fn flush(&mut self, mut file: &File) -> io::Result<()> {
        file.write_all(self.held.drain(..).as_slice())
    }
}

#[cfg(target_os = "linux")]
fn is_ext4(file: &File) -> bool {
    rustix::fs::fstatfs(file).is_ok_and(|system| system.f_type as u32 == 0xef53)
}

/// Only a hint: the write reports a full disk.
#[cfg(target_os = "linux")]
fn reserve(file: &File, start: u64, len: usize) {
    let _ = rustix::fs::fallocate(file, rustix::fs::FallocateFlags::KEEP_SIZE, start, len as u64);
}

#[cfg(not(target_os = "linux"))]
fn is_ext4(_: &File) -> bool {
    false
}

#[cfg(not(target_os = "linux"))]
fn reserve(_: &File, _: u64, _: usize) {}
