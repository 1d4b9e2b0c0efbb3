//! Output in gzip or zstd.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use flate2::write::GzEncoder;

use super::descriptor::Patient;

pub enum Compressor {
    Gzip(GzEncoder<Patient<File>>),
    Zstd(zstd::Encoder<'static, Patient<File>>),
}

impl Compressor {
    /// The one that a name's last extension asks for, if any.
    pub(super) fn for_name(name: &Path, file: &File) -> io::Result<Option<Self>> {
        let output = || file.try_clone().map(Patient);
        Ok(match extension(name).as_str() {
            "gz" => Some(Self::Gzip(GzEncoder::new(output()?, flate2::Compression::default()))),
            "zst" => {
                let mut encoder = zstd::Encoder::new(output()?, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Some(Self::Zstd(encoder))
            }
            _ => None,
        })
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Gzip(encoder) => encoder.write(bytes),
            Self::Zstd(encoder) => encoder.write(bytes),
        }
    }

    pub(super) fn finish(self) -> io::Result<()> {
        match self {
            Self::Gzip(encoder) => encoder.finish().map(drop),
            Self::Zstd(encoder) => encoder.finish().map(drop),
        }
    }
}

/// The extension that tells what a file holds, in lower case: `csv` for both `x.csv` and `x.CSV.gz`.
pub fn content_extension(name: &Path) -> String {
    match extension(name).as_str() {
        "gz" | "zst" => extension(&name.with_extension("")),
        other => other.to_owned(),
    }
}

fn extension(name: &Path) -> String {
    name.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
