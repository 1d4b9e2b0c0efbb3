//! What the name of an output stands for.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::descriptor::duplicate;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;
/// Where a process finds its own descriptors, on Linux and on other systems.
const DESCRIPTOR_FOLDERS: [&str; 2] = ["/proc/self/fd", "/dev/fd"];

/// Where a chain of links ends.
pub(super) enum Destination {
    /// Nothing need be there yet.
    Path(PathBuf),
    /// An open descriptor, as `/dev/stdout` is. That file is the shell's to manage.
    Descriptor(File),
}

impl Destination {
    pub(super) fn of(name: &Path) -> io::Result<Self> {
        let mut path = name.to_owned();
        for _ in 0..MOST_LINKS {
            let folder = path.with_file_name(".").canonicalize().unwrap_or_default();
            let target = fs::read_link(&path);
            let is_own =
                DESCRIPTOR_FOLDERS.iter().any(|own| fs::canonicalize(own).is_ok_and(|own| own == folder));
            let file = match path.file_name().and_then(|number| number.to_str()) {
                // Opened anew, a standard stream would have an offset of its own, and be overwritten.
                Some("1") if is_own => duplicate(io::stdout()),
                Some("2") if is_own => duplicate(io::stderr()),
                _ if is_own || folder.starts_with("/proc") && target.is_ok() => {
                    File::options().append(true).open(name)
                }
                _ => {
                    let Ok(target) = target else { break };
                    path = folder.join(target);
                    continue;
                }
            };
            return file.map(Self::Descriptor);
        }
        Ok(Self::Path(path))
    }
}
