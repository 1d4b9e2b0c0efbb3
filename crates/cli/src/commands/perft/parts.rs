//! `perft --checkpoint` and `--shard`: a count in parts.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use knightmoves_base::text::file_name;
use knightmoves_position::{PerftParts, PerftRecordError, Position};
use knightmoves_records::Shard;
use knightmoves_records::lines::LONGEST_LINE;

use super::count::{only_nodes, write_total};
use super::meter::Counter;
use super::{Args, CountFormat};
use crate::commands::words::plural;
use crate::stream::{Sink, message};

const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Deep counts")]
#[group(multiple = true, conflicts_with_all = ["divide", "stats", "suite", "engine"])]
pub struct PartArgs {
    /// Record each finished part of the count in FILE, and skip those that it has
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Count the Kth of N shares of the parts, and print their records instead of a total
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

impl PartArgs {
    pub fn is_given(&self) -> bool {
        self.checkpoint.is_some() || self.shard.is_some()
    }
}

pub fn run(args: &Args, position: &Position, depth: u32, counter: &Counter, mut sink: Sink) -> Result<()> {
    let PartArgs { checkpoint, shard } = &args.parts;
    if shard.is_some() && args.format == CountFormat::Json {
        bail!("--shard prints records, which have no JSON form; give --format to the run that joins them");
    }
    let mut checkpoint = checkpoint.as_deref().map(|path| Checkpoint::open(path, args)).transpose()?;
    let mut parts = PerftParts::new(position, depth)?;
    if let Some(checkpoint) = &mut checkpoint {
        checkpoint.restore(&mut parts).with_context(|| format!("cannot read {}", checkpoint.name))?;
    }
    let (nth, workers) = shard.map_or((1, 1), |shard| (shard.nth() as usize, shard.count() as usize));
    let own = parts.shard(nth, workers)?;
    let left = own.clone().filter(|&part| parts.nodes(part).is_none()).count();
    let whose = shard.map(|_| format!("shard {nth}/{workers} has {} of ", own.len())).unwrap_or_default();
    message::note(format_args!(
        "{whose}{}: {} found, {left} left",
        plural(parts.len(), "part"),
        own.len() - left
    ));

    let steps = counter.watch(left);
    let mut counted = 0u128;
    for part in own {
        let is_new = parts.nodes(part).is_none();
        let record = parts.count(part, &counter.perft)? + "\n";
        if is_new {
            checkpoint.iter_mut().try_for_each(|checkpoint| checkpoint.append(&record))?;
            counted = counted.saturating_add(parts.nodes(part).unwrap_or_default());
            steps.advance();
        }
        if shard.is_some() {
            sink.send(record.as_bytes())?;
        }
    }
    drop(steps);
    if left > 0 {
        counter.report_speed(counted);
    }
    match parts.total()?.filter(|_| shard.is_none()) {
        Some(nodes) => write_total(args, position, depth, only_nodes(nodes), Default::default(), sink),
        None => sink.commit(),
    }
}

/// A file of records, which only ever grows.
struct Checkpoint {
    name: String,
    reader: File,
    /// A file that has every part need not be writable.
    writer: io::Result<File>,
    /// Whether its last line has no end, so that the next record would be joined to it.
    is_cut: bool,
}

impl Checkpoint {
    fn open(path: &Path, args: &Args) -> Result<Self> {
        let name = file_name(path);
        if path == Path::new("-") || path.exists() && !path.is_file() {
            bail!("--checkpoint {name}: expected a plain file, since records are added to it");
        }
        let writer = File::options().create(true).append(true).open(path);
        let reader = match (File::open(path), &writer) {
            (Ok(reader), _) => reader,
            (Err(_), Err(error)) => bail!("cannot open {name}: {error}"),
            (Err(error), _) => bail!("cannot read {name}: {error}"),
        };
        if args.output.path().is_some_and(|output| same_file::is_same_file(output, path).unwrap_or(false)) {
            bail!("{name} is both the checkpoint and the output, which would replace its records");
        }
        Ok(Self { name, reader, writer, is_cut: false })
    }

    fn restore(&mut self, parts: &mut PerftParts) -> Result<()> {
        let mut reader = BufReader::new(&self.reader);
        let mut line = Vec::new();
        let mut number = 1;
        let mut first_doubt = None;
        let mut doubts = 0;
        let mut has_record = false;
        while (&mut reader).take(LONGEST_LINE as u64).read_until(b'\n', &mut line)? > 0 {
            let record = line.strip_prefix(UTF8_MARK).unwrap_or(&line).trim_ascii();
            let restored = parts.restore(record);
            has_record |= restored != Err(PerftRecordError::Damaged);
            if let (false, Err(error)) = (record.is_empty(), restored) {
                first_doubt.get_or_insert((number, error));
                doubts += 1;
            }
            self.is_cut = !line.ends_with(b"\n");
            number += u64::from(!self.is_cut);
            line.clear();
        }
        if doubts > 0 && !has_record {
            bail!("it has text, but no record of a count; give --checkpoint a file of its own");
        }
        if let Some((number, error)) = first_doubt {
            message::warning(format_args!(
                "{}, line {number}: {error}; {} ignored in all",
                self.name,
                plural(doubts, "line")
            ));
        }
        Ok(())
    }

    /// One write, so that a kill or another writer cuts at most this record.
    fn append(&mut self, record: &str) -> Result<()> {
        let text = if std::mem::take(&mut self.is_cut) { &format!("\n{record}") } else { record };
        let written = match &mut self.writer {
            Ok(file) => file.write_all(text.as_bytes()),
            Err(error) => Err(error.kind().into()),
        };
        written.with_context(|| format!("cannot write to {}", self.name))
    }
}
