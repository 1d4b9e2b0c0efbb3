//! Who may use a file that takes the place of another: nobody who could not use the old one.

use std::fs::File;
use std::io;
use std::path::Path;

/// Gives the new file the old one's group, permissions, access control list and, where the system allows it,
/// owner. Fails if the old one could not be replaced.
#[cfg(unix)]
pub(super) fn inherit(new: &File, old: &File, target: &Path) -> io::Result<()> {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    use knightmoves_base::text::file_name;

    use super::message;

    const STICKY: u32 = 0o1000;
    const OWNER: u32 = 0o700;
    const EVERYONE: u32 = 0o777;
    const ROOT: u32 = 0;
    let refuse =
        |reason| Err(io::Error::other(format!("{reason}, so it cannot be replaced; redirect with >")));
    if linux::is_mount_point(old) {
        return refuse("it is a mount point");
    }
    let before = old.metadata()?;
    let folder = target.with_file_name(".").metadata()?;
    let user = new.metadata()?.uid();
    if folder.mode() & STICKY != 0 && ![ROOT, before.uid(), folder.uid()].contains(&user) {
        return refuse("it is another user's, in a sticky folder");
    }
    let mut mode = before.mode();
    if fchown(new, Some(before.uid()), Some(before.gid())).is_err() {
        // It must not run as its new owner.
        mode &= EVERYONE;
        if let Err(error) = fchown(new, None, Some(before.gid())) {
            let name = file_name(target);
            message::warning(format_args!(
                "{name} cannot keep its group, so only its owner may use it: {error}"
            ));
            return new.set_permissions(Permissions::from_mode(mode & OWNER));
        }
    }
    linux::copy_access_list(old, new)?;
    new.set_permissions(Permissions::from_mode(mode))
}

#[cfg(not(unix))]
pub(super) fn inherit(_: &File, _: &File, _: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(target_os = "linux")]
mod linux {
    use rustix::fs::{
        AtFlags, StatxAttributes, StatxFlags, XattrFlags, fgetxattr, fremovexattr, fsetxattr, statx,
    };
    use rustix::io::Errno;

    use super::{File, io};

    /// As a single file is that a container shares with its host.
    pub fn is_mount_point(file: &File) -> bool {
        let status = statx(file, "", AtFlags::EMPTY_PATH, StatxFlags::empty());
        status.is_ok_and(|status| status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
    }

    /// If the old file has no list, the new one loses any that its folder gave it.
    pub fn copy_access_list(old: &File, new: &File) -> io::Result<()> {
        const NAME: &str = "system.posix_acl_access";
        const LONGEST_ATTRIBUTE: usize = 64 << 10;
        let mut list = vec![0; LONGEST_ATTRIBUTE];
        let copied = match fgetxattr(old, NAME, &mut list) {
            Ok(len) => return Ok(fsetxattr(new, NAME, &list[..len], XattrFlags::empty())?),
            Err(Errno::NODATA) => fremovexattr(new, NAME),
            Err(error) => Err(error),
        };
        match copied {
            Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
            other => Ok(other?),
        }
    }
}

/// What other systems lack.
#[cfg(all(unix, not(target_os = "linux")))]
mod linux {
    use super::{File, io};

    pub fn is_mount_point(_: &File) -> bool {
        false
    }

    pub fn copy_access_list(_: &File, _: &File) -> io::Result<()> {
        Ok(())
    }
}
