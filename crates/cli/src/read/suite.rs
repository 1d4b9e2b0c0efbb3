//! Files of positions with their perft counts.
//!
//! A line is `FEN ;D1 20 ;D2 400`, or `FEN perft1 20; perft2 400;`. Or a line `epd FEN` is followed by
//! lines `perft 1 20`, and `id` lines name the positions.

use anyhow::{Context, Result, bail, ensure};
use knightmoves_position::{Faults, ParsePositionError, Perft, PerftError, Position, Variant};

use super::line::{LineError, is_filler, without_comment};
use super::record::{Framing, LONGEST_LINE};
use super::text::normalized;
use crate::io::{Chunker, Source};
use crate::message::quote;

#[derive(Clone, Copy, Debug)]
pub struct Check {
    pub line: u64,
    pub position: Position,
    pub depth: u32,
    pub expected: u128,
}

/// Reads the whole file, so that a bad line is found before any long count starts.
pub fn read(source: Source, variant: Variant) -> Result<Vec<Check>> {
    let name = source.name.clone();
    let (mut chunker, mut buffer, mut suite) = (Chunker::new(source), Vec::new(), Suite::new(variant));
    loop {
        let len = chunker.next_chunk(&mut buffer, 0).with_context(|| format!("cannot read {name}"))?;
        let Some(record) = Framing::Lines.first_record(&buffer[..len], true) else { return Ok(suite.checks) };
        let text = &buffer[..record.len];
        suite.read_line(text).with_context(|| format!("{name}, line {}: {}", suite.lines, quote(text)))?;
    }
}

pub struct Suite {
    variant: Variant,
    lines: u64,
    /// The position of the last `epd` line.
    current: Option<Position>,
    checks: Vec<Check>,
}

impl Suite {
    pub fn new(variant: Variant) -> Self {
        Self { variant, lines: 0, current: None, checks: Vec::new() }
    }

    pub fn read_line(&mut self, line: &[u8]) -> Result<()> {
        self.lines += 1;
        ensure!(line.len() <= LONGEST_LINE, LineError::TooLong);
        let text = String::from_utf8_lossy(without_comment(line));
        let text = normalized(&text);
        let is_gap = |symbol| u8::try_from(symbol).is_ok_and(|byte| byte == 0 || is_filler(byte));
        let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [] | ["id", ..] => {}
            ["epd", ref fen @ ..] => self.current = Some(self.position(fen)?),
            ["perft", depth, count] => {
                self.push(self.current.context("expected an 'epd' line above it")?, depth, count)?
            }
            _ => {
                // A count is looked for from the third field on. `d3` would be an en passant square.
                let start = (2..words.len()).find(|&index| depth_of(words[index]).is_some());
                let (fen, counts) =
                    words.split_at(start.context("expected a FEN and counts, as in 'FEN ;D1 20 ;D2 400'")?);
                let position = self.position(fen)?;
                for pair in counts.chunks(2) {
                    match (depth_of(pair[0]), pair.get(1)) {
                        (Some(depth), Some(count)) => self.push(position, depth, count)?,
                        _ => bail!("expected a depth and a count, such as 'D1 20', at {}", quote(pair[0])),
                    }
                }
            }
        }
        Ok(())
    }

    /// Suites do not say which positions are Chess960, so their castling rights have to.
    fn position(&self, fields: &[&str]) -> Result<Position, ParsePositionError> {
        match Position::from_fen(fields.join(" "), self.variant) {
            Err(ParsePositionError::Illegal(Faults::CHESS960_CASTLING)) => {
                Position::from_fen(fields.join(" "), Variant::Chess960)
            }
            read => read,
        }
    }

    fn push(&mut self, position: Position, depth: &str, count: &str) -> Result<()> {
        let depth = depth.parse().ok().with_context(|| format!("expected a depth, not {}", quote(depth)))?;
        ensure!(depth <= Perft::MAX_DEPTH, PerftError::TooDeep);
        let expected = count
            .parse()
            .ok()
            .with_context(|| format!("expected a count below 2^128, not {}", quote(count)))?;
        self.checks.push(Check { line: self.lines, position, depth, expected });
        Ok(())
    }
}

/// The digits of `D5` or `perft5`.
fn depth_of(word: &str) -> Option<&str> {
    let digits = word.strip_prefix('D').or(word.strip_prefix("perft"))?;
    digits.starts_with(|symbol: char| symbol.is_ascii_digit()).then_some(digits)
}
