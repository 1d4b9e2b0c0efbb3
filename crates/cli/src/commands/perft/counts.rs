//! Files of positions with their perft counts.
//!
//! A line is `FEN ;D1 20 ;D2 400`, or `FEN perft1 20; perft2 400;`. Or a line `epd FEN` is followed by
//! lines `perft 1 20`, and `id` lines name the positions.

use knightmoves_position::{Faults, ParsePositionError, Perft, PerftError, Position, Variant};
use knightmoves_search::spelling::{is_filler, normalized};

use crate::stream::Cause;
use crate::stream::lines::without_comment;
use crate::stream::message::quote;

/// A count is looked for only after so many fields.
const FEWEST_FEN_FIELDS: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct Check {
    pub position: Position,
    pub depth: u32,
    pub expected: u128,
}

#[derive(Clone, Debug)]
pub struct CountReader {
    variant: Variant,
    /// The position of the last `epd` line.
    current: Option<Position>,
}

impl CountReader {
    pub fn new(variant: Variant) -> Self {
        Self { variant, current: None }
    }

    pub fn read(&mut self, line: &[u8]) -> Result<Vec<Check>, Cause> {
        let text = String::from_utf8_lossy(without_comment(line));
        let text = normalized(&text);
        let is_gap = |symbol| u8::try_from(symbol).is_ok_and(|byte| byte == 0 || is_filler(byte));
        let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [] | ["id", ..] => Ok(Vec::new()),
            ["epd", ref fen @ ..] => {
                self.current = Some(self.position(fen)?);
                Ok(Vec::new())
            }
            ["perft", depth, count] => {
                let position = self.current.ok_or_else(|| Cause::new("expected an 'epd' line above it"))?;
                Ok(vec![check(position, depth, count)?])
            }
            _ => self.read_position_and_counts(&words),
        }
    }

    fn read_position_and_counts(&self, words: &[&str]) -> Result<Vec<Check>, Cause> {
        let start = (FEWEST_FEN_FIELDS..words.len()).find(|&index| depth_of(words[index]).is_some());
        let start =
            start.ok_or_else(|| Cause::new("expected a FEN and counts, as in 'FEN ;D1 20 ;D2 400'"))?;
        let (fen, counts) = words.split_at(start);
        let position = self.position(fen)?;
        let read_pair = |pair: &[&str]| match (depth_of(pair[0]), pair.get(1)) {
            (Some(depth), Some(count)) => check(position, depth, count),
            _ => Err(Cause::new(format_args!(
                "expected a depth and a count, such as 'D1 20', at {}",
                quote(pair[0])
            ))),
        };
        counts.chunks(2).map(read_pair).collect()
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
}

fn check(position: Position, depth: &str, count: &str) -> Result<Check, Cause> {
    let refuse = |expected, found| Cause::new(format_args!("expected {expected}, not {}", quote(found)));
    let depth = depth.parse().map_err(|_| refuse("a depth", depth))?;
    if depth > Perft::MAX_DEPTH {
        return Err(PerftError::TooDeep.into());
    }
    let expected = count.parse().map_err(|_| refuse("a count below 2^128", count))?;
    Ok(Check { position, depth, expected })
}

/// Reads a text as the lines of a suite.
#[cfg(fuzzing)]
pub fn fuzz_suite(text: &[u8]) {
    let mut reader = CountReader::new(Variant::Standard);
    crate::stream::lines::answer_each(text, &mut Default::default(), |line, _| reader.read(line).map(drop));
}

/// The digits of `D5` or `perft5`. A small `d5` would be an en passant square.
fn depth_of(word: &str) -> Option<&str> {
    let digits = word.strip_prefix('D').or(word.strip_prefix("perft"))?;
    digits.starts_with(|symbol: char| symbol.is_ascii_digit()).then_some(digits)
}
