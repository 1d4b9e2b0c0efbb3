//! A file that takes the place of another only when it is complete.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::{access, on_interrupt};

const PREFIX: &str = ".knightmoves-";

/// Dropped without [`Replacement::commit`], it leaves the old file as it was.
pub struct Replacement {
    file: File,
    /// `None` while the file has no name, so that not even a kill leaves it behind.
    name: Option<TempPath>,
    target: PathBuf,
}

impl Replacement {
    /// Fails now if the target, which is open as `old` if it exists, could not be replaced later.
    pub fn open(target: PathBuf, old: Option<&File>) -> io::Result<Self> {
        // Until it has the old one's permissions, it is private.
        let mode = if old.is_some() { 0o600 } else { 0o666 };
        let folder = folder(&target);
        let made = unnamed::open(folder, mode).map(|file| (file, None)).or_else(|_| open_named(folder, mode));
        let (file, name) = made.map_err(|error| {
            io::Error::new(error.kind(), format!("no new file can be made in its folder: {}", error.kind()))
        })?;
        if let Some(old) = old {
            access::inherit(&file, old, &target)?;
        }
        Ok(Self { file, name, target })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn commit(self) -> io::Result<()> {
        let Self { file, name, target } = self;
        file.sync_all()?;
        let link =
            || Builder::new().prefix(PREFIX).make_in(folder(&target), |path| unnamed::link(&file, path));
        name.map_or_else(|| link().map(|linked| linked.into_temp_path()), Ok)?.persist(&target)?;
        // The answers are in place even if their folder cannot be read, or the system syncs none.
        _ = File::open(folder(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn folder(target: &Path) -> &Path {
    target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes"))]
fn open_named(folder: &Path, mode: u32) -> io::Result<(File, Option<TempPath>)> {
    let mut builder = Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    let (file, name) = builder.prefix(PREFIX).tempfile_in(folder)?.into_parts();
    let path = name.to_path_buf();
    on_interrupt(move || drop(fs::remove_file(path)))?;
    Ok((file, Some(name)))
}

/// Files that get a name only later. Most of Linux's file systems have them.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat};

    use super::{File, Path, PathBuf, io};

    pub fn open(folder: &Path, mode: u32) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(mode))?);
        handle(&file).symlink_metadata().map(|_| file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io};

    pub fn open(_: &Path, _: u32) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// The test runs itself again as the process that is interrupted.
#[cfg(unix)]
#[test]
fn an_interrupt_removes_a_named_file() {
    use std::os::unix::process::ExitStatusExt;

    use signal_hook::consts::SIGTERM;

    const FOLDER: &str = "INTERRUPTED_FOLDER";
    if let Some(folder) = std::env::var_os(FOLDER) {
        let _partial = open_named(folder.as_ref(), 0o600).unwrap();
        signal_hook::low_level::raise(SIGTERM).unwrap();
        return std::thread::sleep(std::time::Duration::from_secs(60));
    }
    let folder = tempfile::tempdir().unwrap();
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let ended = again.arg("an_interrupt_removes_a_named_file").env(FOLDER, folder.path()).output().unwrap();
    assert_eq!((ended.status.signal(), fs::read_dir(&folder).unwrap().count()), (Some(SIGTERM), 0));
}
