//! The options of commands that read files of records, which may be tables.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use knightmoves_base::text::quote;
use knightmoves_records::{Encoding, Shard};

use super::Machine;
use crate::stream::Inputs;

#[derive(Debug, clap::Args)]
pub struct FieldArgs {
    /// The output's columns, as A,B,...: fields of the command, the input's own by name, or * for all of those
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true)]
    pub fields: Option<String>,

    /// Write CSV without the ' that keeps a spreadsheet from running a cell as a formula
    #[arg(long)]
    pub verbatim: bool,
}

#[derive(Debug, clap::Args)]
pub struct RecordArgs {
    /// Which column of a table holds what; may repeat. ROLE alone is short for ROLE=ROLE, and ROLE= means none
    #[arg(long, value_name = "ROLE=NAME")]
    pub column: Vec<String>,

    /// The input's encoding, such as latin1 or gbk, if it is not UTF-8 or marked UTF-16
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,

    /// Report each bad record and go on, instead of stopping. In a table it gets a row of its own
    #[arg(long)]
    pub keep_going: bool,

    /// Answer only the Kth of N equal shares of plain files, without reading the rest
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

impl RecordArgs {
    /// The files, or standard input if there are none. See [`Inputs`] for the two texts.
    pub fn inputs(
        &self,
        files: &[PathBuf],
        machine: Machine,
        noun: &'static str,
        example: &'static str,
    ) -> Result<Inputs> {
        let standard = Inputs::single(Path::new("-"), machine.threads, noun, example);
        let paths = if files.is_empty() { standard.paths } else { files.to_vec() };
        Ok(Inputs {
            paths,
            encoding: self.encoding()?,
            keep_going: self.keep_going,
            shard: self.shard,
            ..standard
        })
    }

    fn encoding(&self) -> Result<Option<&'static Encoding>> {
        let find = |label: &String| {
            let expected = "expected a label of the Encoding Standard, such as latin1, windows-1251 or gbk";
            Encoding::for_label_no_replacement(label.as_bytes())
                .with_context(|| format!("--encoding {}: {expected}", quote(label)))
        };
        self.encoding.as_ref().map(find).transpose()
    }
}
