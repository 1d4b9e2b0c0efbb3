//! The option that says where results go.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::ValueEnum;
use knightmoves_base::text::file_name;

use crate::stream::{Sink, content_extension};

/// The extensions that name a format, each with that format as `--format` calls it.
const EXTENSIONS: [(&str, &str); 7] = [
    ("csv", "csv"),
    ("json", "json"),
    ("jsonl", "json"),
    ("svg", "svg"),
    ("pgn", "pgn"),
    ("epd", "epd"),
    ("parquet", "parquet"),
];

#[derive(Debug, clap::Args)]
pub struct OutputArgs {
    /// Write to FILE, replacing it only once the output is complete. Its name may choose the format, and a last
    /// .gz or .zst compresses
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// The formats of a command that has only its own.
#[derive(Clone, Copy, ValueEnum)]
enum NoChoice {}

impl OutputArgs {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// The format that was given, or else the one that the file's name chooses.
    pub fn format<F: ValueEnum>(&self, given: Option<F>) -> Result<Option<F>> {
        let Some(path) = self.path().filter(|_| given.is_none()) else { return Ok(given) };
        let extension = content_extension(path);
        let Some((_, format)) = EXTENSIONS.iter().find(|(known, _)| *known == extension) else {
            return Ok(None);
        };
        let Ok(format) = F::from_str(format, false) else {
            let other_way = if F::value_variants().is_empty() { "" } else { ", or a --format" };
            bail!("-o {}: this command writes no {format}; give another name{other_way}", file_name(path));
        };
        Ok(Some(format))
    }

    pub fn open(&self) -> Result<Sink> {
        Sink::open(self.path())
    }

    /// For a command that has no `--format`.
    pub fn open_as_text(&self) -> Result<Sink> {
        self.format::<NoChoice>(None)?;
        self.open()
    }
}
