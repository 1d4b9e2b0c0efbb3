//! The quick reader for lines like `e2 e4 FEN`.

use knightmoves_bitboard::{Fen, InstructionSet, Square};
use knightmoves_search::{Notation, Rules};

use crate::commands::solve::answer::InPosition;
use crate::commands::solve::lanes::Lanes;
use crate::commands::words::Question;
use crate::stream::fast_path::is_on;
use crate::stream::lines::Lines;
use crate::stream::{Batch, Framing};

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

/// Classifies all the bytes at once, into masks. FENs vary too much for branches to be predicted.
#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::{_pdep_u64, _pext_u64};

    use fearless_simd::x86::Avx512;
    use fearless_simd::{prelude::*, u8x64, u64x8};
    use knightmoves_bitboard::{Bitboard, Color, Fen, Piece, Placement, Role};

    use super::LONGEST_FEN;
    use crate::table::masks::{mask, without_lowest};

    fearless_simd::kernel!(
        /// A FEN of one or six fields, and its length with the line end.
        pub fn fen(simd: Avx512, window: &[u8; LONGEST_FEN]) -> Option<(Fen, usize)> {
            let bytes = u8x64::from_slice(simd, &window[..64]);
            let len = bytes.simd_le(b' ').to_bitmask().trailing_zeros() as usize;
            let rest = window[len..].first_chunk().filter(|_| len < 64)?;
            let (mut fen, (turn, end)) =
                (Fen::from(placement(simd, bytes, below(len))?), other_fields(simd, rest)?);
            fen.turn = turn;
            Some((fen, len + end + 1 + usize::from(rest[end..].starts_with(b"\r\n"))))
        }
    );

    /// The mask of the bytes before an index.
    #[inline(always)]
    fn below(index: usize) -> u64 {
        !u64::MAX.unbounded_shl(index as u32)
    }

    fearless_simd::kernel!(
        #[inline(always)]
        fn placement(simd: Avx512, bytes: u8x64<Avx512>, field: u64) -> Option<Placement> {
            let mut roles = [0; 6];
            for (role, &letter) in roles.iter_mut().zip(b"pnbrqk") {
                *role = mask(bytes | 0x20, &[letter]) & field;
            }
            let pieces = roles.iter().fold(0, |all, role| all | role);
            let digits = (bytes - b'1').simd_lt(8).to_bitmask() & field;
            let slashes = mask(bytes, b"/") & field;

            // Each byte gets a bit for each square that it covers. Extracting those lines the squares up.
            let (zero, runs) = (u8x64::splat(simd, 0), u8x64::from_fn(simd, |index| 0xff >> (7 - index % 8)));
            let flags = |bits| fearless_simd::mask8x64::from_bitmask(simd, bits).select(zero + 1, zero);
            let gaps = fearless_simd::mask8x64::from_bitmask(simd, digits)
                .select(runs.swizzle_dyn((bytes - b'1') & 7), zero);
            let words = |bytes: u8x64<Avx512>| bytes.bitcast::<u64x8<Avx512>>().to_array();
            let (covered, taken, first) =
                (words(gaps | flags(pieces)), words(flags(pieces)), words(flags(slashes << 1)));
            let (mut occupied, mut rank_starts, mut squares) = (0u64, 0u64, 0);
            for word in 0..8 {
                occupied |= _pext_u64(taken[word], covered[word]).wrapping_shl(squares);
                rank_starts |= _pext_u64(first[word], covered[word]).wrapping_shl(squares);
                squares += covered[word].count_ones();
            }
            let is_whole =
                squares == 64 && rank_starts == Bitboard::file(0).bits() << 8 && slashes.count_ones() == 7;
            if !is_whole || pieces | digits | slashes != field {
                return None;
            }
            let squares_of =
                |bytes| Bitboard::from_bits(_pdep_u64(_pext_u64(bytes, pieces), occupied)).flip_ranks();
            let (mut placement, black) = (Placement::EMPTY, squares_of(bytes.simd_ge(b'a').to_bitmask()));
            for (role, bytes) in Role::ALL.into_iter().zip(roles) {
                placement.toggle(squares_of(bytes) - black, Piece::new(Color::White, role));
                placement.toggle(squares_of(bytes) & black, Piece::new(Color::Black, role));
            }
            Some(placement)
        }
    );

    /// Checks text like ` w KQ - 0 1`, or none, and gives the side to move and where the line ends.
    #[inline(always)]
    fn other_fields(simd: Avx512, text: &[u8; 64]) -> Option<(Color, usize)> {
        let bytes = u8x64::simd_from(simd, *text);
        let end = mask(bytes, b"\r\n").trailing_zeros() as usize;
        if end == 0 {
            return Some((Color::White, 0));
        }
        let (mut spaces, mut starts) = (mask(bytes, b" ") & below(end), [0; 5]);
        let is_spaced =
            spaces & 0b101 == 0b101 && spaces.count_ones() == 5 && (spaces | !below(end)) & spaces << 1 == 0;
        let counted = mask(bytes, b" ") | (bytes - b'0').simd_lt(10).to_bitmask();
        for start in &mut starts {
            *start = spaces.trailing_zeros() as usize + 1;
            spaces = without_lowest(spaces);
        }
        let [_, castling, en_passant, clocks, _] = starts;
        if !is_spaced || end > 32 || end - clocks > 10 {
            return None;
        }
        let dashes = mask(bytes, b"-");
        let letters = mask(bytes | 0x20, b"kq");
        let squares = (bytes - b'a').simd_lt(8).to_bitmask() & (bytes - b'1').simd_lt(8).to_bitmask() >> 1;
        let (rights, target) = (below(en_passant - 1) & !below(castling), 1 << en_passant);
        let is_sound = ((text[1] == b'w') | (text[1] == b'b'))
            & ((rights & letters == rights) & (en_passant <= 8) | (rights & dashes != 0) & (en_passant == 5))
            & ((target & dashes != 0) & (clocks == en_passant + 2)
                | (target & squares != 0) & (clocks == en_passant + 3))
            & (below(end) & !below(clocks) & !counted == 0);
        is_sound
            .then_some((std::hint::select_unpredictable(text[1] == b'w', Color::White, Color::Black), end))
    }
}
