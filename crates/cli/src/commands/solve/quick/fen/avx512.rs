//! Reads the pieces of a FEN with AVX-512. It is this loop:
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

use fearless_simd::x86::Avx512;
use fearless_simd::{mask8x64, prelude::*, u8x64, u64x8};
use knightmoves_bitboard::{Bitboard, Color, Piece, Placement, Role};
use knightmoves_records::table::masks::{LOWER_CASE, WINDOW, mask};

fearless_simd::kernel!(
    #[inline(always)]
    pub fn placement(simd: Avx512, window: &[u8; WINDOW], field: u64) -> Option<Placement> {
        let bytes = u8x64::simd_from(simd, *window);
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
