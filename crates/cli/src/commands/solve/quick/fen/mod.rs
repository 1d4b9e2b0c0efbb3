//! The quick reader for lines like `e2 e4 FEN`.

#[cfg(target_arch = "x86_64")]
mod avx512;

use knightmoves_bitboard::{Fen, InstructionSet, Square};
use knightmoves_records::lines::Lines;
use knightmoves_records::{Batch, Framing};
use knightmoves_search::{Notation, Rules};

use crate::commands::solve::answer::InPosition;
use crate::commands::solve::lanes::Lanes;
use crate::commands::solve::quick::switches::is_on;
use crate::commands::words::Question;

/// Longer than any FEN with single spaces, and far below the limit on a line.
const LONGEST_FEN: usize = 128;

#[derive(Debug)]
pub struct FenReader {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    has_avx512: bool,
}

impl FenReader {
    pub fn new(instruction_set: InstructionSet) -> Self {
        Self { has_avx512: instruction_set == InstructionSet::Avx512 && is_on("fen-masks") }
    }

    /// Queues lines for as long as they are two squares and a sound position, and gives the rest.
    pub fn answer<'a>(
        &self,
        rules: &Rules,
        mut text: &'a [u8],
        lanes: &mut Lanes,
        batch: &mut Batch,
    ) -> &'a [u8] {
        while let Some((from, to, rest)) = squares(text)
            && let Some((fen, len)) = self.by_masks(rest).or_else(|| by_bytes(rest))
            && let Ok(area) = rules.area_in(&fen, from)
        {
            let question = Question {
                from: from.into(),
                to: to.into(),
                notation: Notation::Algebraic,
                mover: area.mover(),
            };
            lanes.push(InPosition { area, from, to, question }, batch);
            batch.count_records(1);
            text = &rest[len..];
        }
        text
    }

    /// Like [`by_bytes`], but only the pieces and the side to move are filled in.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub(super) fn by_masks(&self, text: &[u8]) -> Option<(Fen, usize)> {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx512 {
            return avx512::fen(fearless_simd::Level::new().as_avx512()?, text.first_chunk()?);
        }
        None
    }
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
