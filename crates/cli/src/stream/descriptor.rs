//! Streams as a parent hands them over, which may be set not to block.

use std::borrow::Borrow;
use std::fs::File;
use std::io::{self, Write};

#[cfg(unix)]
use rustix::event::{PollFd, PollFlags, poll};

/// A standard stream as a file, past the standard library's locks and buffers.
#[cfg(not(windows))]
pub fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

/// A standard stream as a file, past the standard library's locks and buffers.
#[cfg(windows)]
pub fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// A writer that waits where the file says that it would block.
pub struct Patient<F>(pub F);

impl<F: Borrow<File>> Write for Patient<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = self.0.borrow();
        loop {
            match file.write(bytes) {
                #[cfg(unix)]
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    poll(&mut [PollFd::new(file, PollFlags::OUT)], None)?;
                }
                written => return written,
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
