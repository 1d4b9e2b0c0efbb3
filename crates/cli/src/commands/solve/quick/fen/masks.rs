//! Reads a FEN by masks, since FENs vary too much for branches to be predicted.

use std::hint::select_unpredictable;

use fearless_simd::{prelude::*, u8x64};
use knightmoves_bitboard::{Color, Fen, Placement};
use knightmoves_records::lines::end_len;
use knightmoves_records::table::masks::{LOWER_CASE, WINDOW, mask, without_lowest};

use super::LONGEST_FEN;

const LONGEST_RIGHTS: usize = "KQkq".len();
/// Clocks of so many bytes cannot overflow.
const LONGEST_CLOCKS: usize = 10;
/// Where the castling rights start, in ` w KQ - 0 1`.
const RIGHTS: usize = " w ".len();

/// A FEN of one or six fields, and its length with the line end. Only its pieces and side to move are filled in.
#[inline(always)]
pub fn fen<S: Simd>(simd: S, window: &[u8; LONGEST_FEN]) -> Option<(Fen, usize)> {
    let pieces = window.first_chunk()?;
    let len = u8x64::simd_from(simd, *pieces).simd_le(b' ').to_bitmask().trailing_zeros() as usize;
    let rest = window[len..].first_chunk().filter(|_| len < WINDOW)?;
    let mut fen = Fen::from(placement(simd, pieces, len)?);
    let (turn, end) = other_fields(simd, rest)?;
    fen.turn = turn;
    Some((fen, len + end + end_len(&rest[end..])))
}

#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn placement<S: Simd>(simd: S, window: &[u8; WINDOW], len: usize) -> Option<Placement> {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = simd.level().as_avx512() {
        return super::avx512::placement(simd, window, below(len));
    }
    Placement::from_ascii(&window[..len]).ok()
}

/// The mask of the bytes before an index.
#[inline(always)]
fn below(index: usize) -> u64 {
    !u64::MAX.unbounded_shl(index as u32)
}

/// Checks text like ` w KQ - 0 1`, or none, and gives the side to move and where the line ends.
#[inline(always)]
fn other_fields<S: Simd>(simd: S, text: &[u8; WINDOW]) -> Option<(Color, usize)> {
    const AROUND_THE_TURN: u64 = 0b101;
    let bytes = u8x64::simd_from(simd, *text);
    let end = mask(bytes, b"\r\n").trailing_zeros() as usize;
    if end == 0 {
        return Some((Color::White, 0));
    }
    let spaces = mask(bytes, b" ") & below(end);
    let has_empty_field = (spaces | !below(end)) & spaces << 1 != 0;
    let after_rights = spaces & !AROUND_THE_TURN;
    let en_passant = after_rights.trailing_zeros() as usize + 1;
    let clocks = without_lowest(after_rights).trailing_zeros() as usize + 1;
    let has_five_fields = spaces & AROUND_THE_TURN == AROUND_THE_TURN && spaces.count_ones() == 5;
    if !has_five_fields || has_empty_field || end > WINDOW / 2 || end - clocks > LONGEST_CLOCKS {
        return None;
    }

    let dashes = mask(bytes, b"-");
    let squares = (bytes - b'a').simd_lt(8).to_bitmask() & (bytes - b'1').simd_lt(8).to_bitmask() >> 1;
    let rights = below(en_passant - 1) & !below(RIGHTS);
    let rights_len = en_passant - 1 - RIGHTS;
    let target = 1 << en_passant;
    let target_len = clocks - 1 - en_passant;
    let digits_and_spaces = spaces | (bytes - b'0').simd_lt(10).to_bitmask();

    let has_turn = (text[1] == b'w') | (text[1] == b'b');
    let has_letters = (rights & !mask(bytes | LOWER_CASE, b"kq") == 0) & (rights_len <= LONGEST_RIGHTS);
    let has_rights = has_letters | (rights & dashes != 0) & (rights_len == 1);
    let has_target = (target & dashes != 0) & (target_len == 1) | (target & squares != 0) & (target_len == 2);
    let has_clocks = below(end) & !below(clocks) & !digits_and_spaces == 0;
    let turn = select_unpredictable(text[1] == b'w', Color::White, Color::Black);
    (has_turn & has_rights & has_target & has_clocks).then_some((turn, end))
}
