//! One of several equal shares of some files.

use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use knightmoves_base::text::file_name;

use crate::Error;
use crate::error::refuse;

/// The Kth of N shares. It is read from text such as `3/100`.
///
/// ```
/// let shard: knightmoves_records::Shard = "3/100".parse()?;
/// assert_eq!((shard.nth(), shard.count()), (3, 100));
/// # Ok::<(), knightmoves_records::BadShard>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    nth: u32,
    count: u32,
}

/// Two numbers name no share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected K/N with K from 1 to N, as in 3/100")]
#[non_exhaustive]
pub struct BadShard;

impl Shard {
    /// Shares count from 1.
    ///
    /// # Errors
    ///
    /// If there is no such share.
    pub fn new(nth: u32, count: u32) -> Result<Self, BadShard> {
        (1..=count).contains(&nth).then_some(Self { nth, count }).ok_or(BadShard)
    }

    /// K.
    pub fn nth(self) -> u32 {
        self.nth
    }

    /// N.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Its [range](crate::Source::with_range) of each file, as if they were all one. The last range of a file has no
    /// end, and a file that lies outside has an empty one.
    ///
    /// # Errors
    ///
    /// If one is missing, or is no plain file.
    pub fn ranges(self, paths: &[impl AsRef<Path>]) -> Result<Vec<Range<u64>>, Error> {
        let sizes = paths.iter().map(|path| size(path.as_ref())).collect::<Result<Vec<_>, _>>()?;
        let total = u128::from(sizes.iter().sum::<u64>());
        let [start, end] =
            [self.nth - 1, self.nth].map(|nth| (total * u128::from(nth) / u128::from(self.count)) as u64);
        let mut before = 0;
        let range = |size: u64| {
            let within = |cut: u64| if cut >= before + size { u64::MAX } else { cut.saturating_sub(before) };
            let range = within(start)..within(end);
            before += size;
            if range.is_empty() { 0..0 } else { range }
        };
        Ok(sizes.into_iter().map(range).collect())
    }
}

fn size(path: &Path) -> Result<u64, Error> {
    let name = file_name(path);
    match path.metadata() {
        Ok(metadata) if metadata.is_file() => Ok(metadata.len()),
        Err(source) if path != Path::new("-") => {
            Err(Error::Io { attempt: format!("cannot open {name}"), source })
        }
        _ => refuse!("--shard needs files that are named, and that are no pipes; {name} is none"),
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        let (nth, count) = text.split_once('/').ok_or(BadShard)?;
        Self::new(nth.parse().or(Err(BadShard))?, count.parse().or(Err(BadShard))?)
    }
}
