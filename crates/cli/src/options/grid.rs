//! The file of `--grid`.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use knightmoves_search::{Board, GridError, GridParser};

use crate::stream::{self, Sink};

/// Bytes that are read at a time.
const BUFFER: usize = 128 << 10;

pub fn read(path: &Path, walls: Option<&str>, sink: &Sink) -> Result<Board> {
    let mut source = stream::open(path)?;
    sink.keep_apart_from(&source)?;
    let name = source.name().to_owned();
    let explain = |error: GridError| {
        let hint = if error.concerns_walls() { "; name the blocked characters with --walls" } else { "" };
        anyhow!("{name}: {error}{hint}")
    };
    let mut parser = walls.map_or_else(GridParser::default, GridParser::with_walls);
    let mut buffer = vec![0; BUFFER];
    while let read @ 1.. = source.read(&mut buffer).with_context(|| format!("cannot read {name}"))? {
        parser.feed(&buffer[..read]).map_err(explain)?;
    }
    parser.finish().map_err(explain)
}
