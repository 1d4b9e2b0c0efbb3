//! The quick reader for lines like `e2 e4 FEN`.

#[cfg(target_arch = "x86_64")]
mod avx512;
pub(super) mod masks;

use fearless_simd::{Level, dispatch};
use knightmoves_bitboard::{Fen, Square};
use knightmoves_records::lines::Lines;
use knightmoves_records::{Batch, Framing};
use knightmoves_search::{Notation, Rules};

use crate::commands::solve::answer::InPosition;
use crate::commands::solve::lanes::Lanes;
use crate::commands::solve::quick::switches::is_on;
use crate::commands::words::Question;

/// Longer than any FEN with single spaces, and far below the limit on a line.
const LONGEST_FEN: usize = 128;

/// Queues lines for as long as they are two squares and a sound position, and gives the rest.
pub fn answer<'a>(
    level: Level,
    rules: &Rules,
    mut text: &'a [u8],
    lanes: &mut Lanes,
    batch: &mut Batch,
) -> &'a [u8] {
    let uses_masks = is_on("fen-masks");
    dispatch!(level, simd => while let Some((from, to, rest)) = squares(text) {
        let mut read = match rest.first_chunk() {
            Some(window) if uses_masks => masks::fen(simd, window),
            _ => None,
        };
        if read.is_none() {
            read = by_bytes(rest);
        }
        let Some((fen, len)) = &read else { break };
        let Ok(area) = rules.area_in(fen, from) else { break };
        let question =
            Question { from: from.into(), to: to.into(), notation: Notation::Algebraic, mover: area.mover() };
        lanes.push(InPosition { area, from, to, question }, batch);
        batch.count_records(1);
        text = &rest[*len..];
    });
    text
}

/// The two squares that start a line, and what follows them.
#[inline(always)]
fn squares(text: &[u8]) -> Option<(Square, Square, &[u8])> {
    let is_gap = |byte| matches!(byte, b' ' | b'\t' | b',');
    let (&[from_file, from_rank, first_gap, to_file, to_rank, second_gap], rest) =
        text.split_first_chunk()?;
    let from = Square::from_ascii(&[from_file, from_rank]).ok()?;
    let to = Square::from_ascii(&[to_file, to_rank]).ok()?;
    (is_gap(first_gap) && is_gap(second_gap)).then_some((from, to, rest))
}

/// The position that is the rest of a line, and its length with the line end.
#[inline]
pub(super) fn by_bytes(text: &[u8]) -> Option<(Fen, usize)> {
    let line = Lines.first_record(text, true).filter(|line| line.len < LONGEST_FEN)?;
    Some((Fen::from_ascii(&text[..line.len]).ok()?, line.next))
}
