//! The option that says where results go.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::stream::Sink;

#[derive(Debug, clap::Args)]
pub struct OutputArgs {
    /// Write to FILE, replacing it only once the output is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    pub fn open(&self) -> Result<Sink> {
        Sink::open(self.path())
    }
}
