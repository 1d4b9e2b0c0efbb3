//! A file that takes the place of another only when it is complete.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Dropped without [`Replacement::commit`], it leaves the old file as it was.
pub struct Replacement {
    file: AtomicWriteFile,
    /// The library derives longer names from the one that it is given, for which the target's may have no room.
    staging: PathBuf,
    target: PathBuf,
}

impl Replacement {
    /// Fails now if the target, which is open as `old` if it exists, could not be replaced later.
    pub fn open(target: PathBuf, old: Option<&File>) -> io::Result<Self> {
        let staging = target.with_file_name(format!(".knightmoves-{:016x}", fastrand::u64(..)));
        let file = AtomicWriteFile::open(&staging).map_err(|error| {
            io::Error::new(error.kind(), format!("no new file can be made in its folder: {error}"))
        })?;
        if let Some(old) = old {
            inherit(file.as_file(), old, &target)?;
        }
        Ok(Self { file, staging, target })
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.commit()?;
        fs::rename(&self.staging, &self.target).inspect_err(|_| drop(fs::remove_file(&self.staging)))
    }
}

/// Gives the new file the old one's group, permissions and, where the system allows it, owner.
#[cfg(unix)]
fn inherit(new: &File, old: &File, target: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use super::message;

    const STICKY: u32 = 0o1000;
    const ROOT: u32 = 0;
    let refuse =
        |reason| Err(io::Error::other(format!("{reason}, so it cannot be replaced; redirect with >")));
    if is_mount_point(old) {
        return refuse("it is a mount point");
    }
    let old = old.metadata()?;
    let folder = target.with_file_name(".").metadata()?;
    let user = new.metadata()?.uid();
    if folder.mode() & STICKY != 0 && ![ROOT, old.uid(), folder.uid()].contains(&user) {
        return refuse("it is another user's, in a sticky folder");
    }
    let owned = fchown(new, Some(old.uid()), Some(old.gid()));
    if let Err(error) = owned.or_else(|_| fchown(new, None, Some(old.gid()))) {
        message::warning(format_args!("{} cannot keep its group: {error}", message::path(target)));
    }
    new.set_permissions(old.permissions())
}

#[cfg(not(unix))]
fn inherit(_: &File, _: &File, _: &Path) -> io::Result<()> {
    Ok(())
}

/// As a single file is that a container shares with its host.
#[cfg(target_os = "linux")]
fn is_mount_point(file: &File) -> bool {
    use rustix::fs::{AtFlags, StatxAttributes, StatxFlags, statx};

    let status = statx(file, "", AtFlags::EMPTY_PATH, StatxFlags::empty());
    status.is_ok_and(|status| status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
}

#[cfg(all(unix, not(target_os = "linux")))]
fn is_mount_point(_: &File) -> bool {
    false
}
