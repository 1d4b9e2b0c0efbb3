//! Reads a FEN by masks, since FENs vary too much for branches to be predicted. For the pieces it is this loop:
//!
//! ```text
//! for byte in field {
//!     match byte { digit => square += digit, '/' => check that a rank ends, letter => put it, square += 1 }
//! }
//! ```
//!
//! Each byte is widened to a bit for every square that it covers. Extracting those bits lines the squares
//! up, which gives the occupied ones, and each kind of letter is then deposited among them.

use std::arch::x86_64::{_pdep_u64, _pext_u64};
use std::hint::select_unpredictable;

use fearless_simd::x86::Avx512;
use fearless_simd::{mask8x64, prelude::*, u8x64, u64x8};
use knightmoves_bitboard::{Bitboard, Color, Fen, Piece, Placement, Role};
use knightmoves_records::lines::end_len;
use knightmoves_records::table::masks::{LOWER_CASE, WINDOW, mask, without_lowest};

use super::LONGEST_FEN;

const LONGEST_RIGHTS: usize = "KQkq".len();
/// Clocks of so many bytes cannot overflow.
const LONGEST_CLOCKS: usize = 10;
/// Where the castling rights start, in ` w KQ - 0 1`.
const RIGHTS: usize = " w ".len();

fearless_simd::kernel!(
    /// A FEN of one or six fields, and its length with the line end.
    pub fn fen(simd: Avx512, window: &[u8; LONGEST_FEN]) -> Option<(Fen, usize)> {
        let bytes = u8x64::from_slice(simd, &window[..WINDOW]);
        let len = bytes.simd_le(b' ').to_bitmask().trailing_zeros() as usize;
        let rest = window[len..].first_chunk().filter(|_| len < WINDOW)?;
        let mut fen = Fen::from(placement(simd, bytes, below(len))?);
        let (turn, end) = other_fields(simd, rest)?;
        fen.turn = turn;
        Some((fen, len + end + end_len(&rest[end..])))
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
            *role = mask(bytes | LOWER_CASE, &[letter]) & field;
        }
        let pieces = roles.iter().fold(0, |all, role| all | role);
        let digits = (bytes - b'1').simd_lt(8).to_bitmask() & field;
        let slashes = mask(bytes, b"/") & field;

        let zero = u8x64::splat(simd, 0);
        let one_bit_for = |bits| mask8x64::from_bitmask(simd, bits).select(zero + 1, zero);
        // Entry n has n + 1 bits.
        let runs = u8x64::from_fn(simd, |index| 0xff >> (7 - index % 8));
        let gaps = mask8x64::from_bitmask(simd, digits).select(runs.swizzle_dyn((bytes - b'1') & 7), zero);
        let words = |bytes: u8x64<Avx512>| bytes.bitcast::<u64x8<Avx512>>().to_array();
        let covered = words(gaps | one_bit_for(pieces));
        let taken = words(one_bit_for(pieces));
        let after_slash = words(one_bit_for(slashes << 1));

        let mut occupied = 0u64;
        let mut rank_starts = 0u64;
        let mut squares = 0;
        for word in 0..covered.len() {
            occupied |= _pext_u64(taken[word], covered[word]).wrapping_shl(squares);
            rank_starts |= _pext_u64(after_slash[word], covered[word]).wrapping_shl(squares);
            squares += covered[word].count_ones();
        }
        let all_but_the_first_rank = Bitboard::file(0).bits() << 8;
        let is_whole = squares == 64 && rank_starts == all_but_the_first_rank && slashes.count_ones() == 7;
        if !is_whole || pieces | digits | slashes != field {
            return None;
        }

        let squares_of =
            |bytes| Bitboard::from_bits(_pdep_u64(_pext_u64(bytes, pieces), occupied)).flip_ranks();
        let black = squares_of(bytes.simd_ge(b'a').to_bitmask());
        let mut placement = Placement::EMPTY;
        for (role, bytes) in Role::ALL.into_iter().zip(roles) {
            placement.toggle(squares_of(bytes) - black, Piece::new(Color::White, role));
            placement.toggle(squares_of(bytes) & black, Piece::new(Color::Black, role));
        }
        Some(placement)
    }
);

/// Checks text like ` w KQ - 0 1`, or none, and gives the side to move and where the line ends.
#[inline(always)]
fn other_fields(simd: Avx512, text: &[u8; WINDOW]) -> Option<(Color, usize)> {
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
