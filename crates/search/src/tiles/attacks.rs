//! `attacks(layer)` for one tile: the shifts of a single word, keeping what falls off its edges.

use knightmoves_bitboard::kernels::{Step, landing_files, shift};

use super::walls::SIDE;
use crate::movement::{Jump, KNIGHT_JUMPS, Way, leg};

/// A shift by this many bits moves squares by one rank.
const RANK: u32 = SIDE as u32;
const FILES: i32 = SIDE as i32;

/// Squares of a tile and its eight neighbours: columns from the left, each from the bottom.
pub(super) type Neighbourhood = [[u64; 3]; 3];

/// One file sideways and two ranks up or down, or two files and one rank.
#[inline(always)]
pub(super) fn knight(set: u64) -> Neighbourhood {
    let one_file = sideways(set, 1);
    let two_files = sideways(set, 2);
    let column = |column: usize| {
        let tall = up_and_down(one_file[column], 2);
        let wide = up_and_down(two_files[column], 1);
        [tall[0] | wide[0], tall[1] | wide[1], tall[2] | wide[2]]
    };
    [column(0), column(1), column(2)]
}

/// With the king's own squares, which are visited already.
#[inline(always)]
pub(super) fn king(set: u64) -> Neighbourhood {
    let [left, middle, right] = sideways(set, 1);
    let column = |row: u64| {
        let [below, level, above] = up_and_down(row, 1);
        [below, level | row, above]
    };
    [column(left), column(middle | set), column(right)]
}

/// The knight's jumps, each made by the squares whose leg is free. `free` gives the squares of a neighbour.
#[inline(always)]
pub(super) fn horse(set: u64, way: Way, free: impl Fn(Step) -> u64) -> Neighbourhood {
    let mut attacks = Neighbourhood::default();
    // Written out, because only then does the compiler turn each jump into shifts by constants.
    add_horse_jump::<0>(&mut attacks, set, way, &free);
    add_horse_jump::<1>(&mut attacks, set, way, &free);
    add_horse_jump::<2>(&mut attacks, set, way, &free);
    add_horse_jump::<3>(&mut attacks, set, way, &free);
    add_horse_jump::<4>(&mut attacks, set, way, &free);
    add_horse_jump::<5>(&mut attacks, set, way, &free);
    add_horse_jump::<6>(&mut attacks, set, way, &free);
    add_horse_jump::<7>(&mut attacks, set, way, &free);
    attacks
}

/// One of the [`KNIGHT_JUMPS`] of [`horse`].
#[inline(always)]
fn add_horse_jump<const JUMP: usize>(
    attacks: &mut Neighbourhood,
    set: u64,
    way: Way,
    free: &impl Fn(Step) -> u64,
) {
    let short = |(files, ranks): Jump| (files as i32, ranks as i32);
    let jump = short(KNIGHT_JUMPS[JUMP]);
    let (files, ranks) = short(leg(KNIGHT_JUMPS[JUMP], way));
    let mut unhindered = 0;
    for (columns, rows) in reached_tiles((files, ranks)) {
        unhindered |= landing(free((columns, rows)), (-files, -ranks), (-columns, -rows));
    }
    for (columns, rows) in reached_tiles(jump) {
        attacks[(columns + 1) as usize][(rows + 1) as usize] |=
            landing(set & unhindered, jump, (columns, rows));
    }
}

/// The tiles that a short step can lead to, as columns and rows away. Some may be listed twice.
#[inline(always)]
fn reached_tiles((files, ranks): Step) -> [Step; 4] {
    [(0, 0), (files.signum(), 0), (0, ranks.signum()), (files.signum(), ranks.signum())]
}

/// Where a short step takes the squares, in one of its [`reached_tiles`].
#[inline(always)]
pub(super) fn landing(set: u64, (files, ranks): Step, (columns, rows): Step) -> u64 {
    shift(set, (files - columns * FILES, ranks - rows * FILES))
}

/// The squares so many files to either side: in the left tile, this one and the right one.
#[inline(always)]
fn sideways(set: u64, files: i32) -> [u64; 3] {
    [
        set << (FILES - files) & landing_files(FILES - files),
        shift(set, (files, 0)) | shift(set, (-files, 0)),
        set >> (FILES - files) & landing_files(files - FILES),
    ]
}

/// The squares so many ranks up or down: in the tile below, this one and the one above.
#[inline(always)]
fn up_and_down(set: u64, ranks: u32) -> [u64; 3] {
    let bits = ranks * RANK;
    [set << (u64::BITS - bits), set << bits | set >> bits, set >> (u64::BITS - bits)]
}

/// The squares from 0 to 7 files to the right: in this tile and the right one.
#[inline(always)]
pub(super) fn rightwards(set: u64, files: i32) -> [u64; 2] {
    let spilled = if files > 0 { shift(set, (files - FILES, 0)) } else { 0 };
    [shift(set, (files, 0)), spilled]
}

/// The squares from 0 to 7 ranks up: in this tile and the one above.
#[inline(always)]
pub(super) fn upwards(set: u64, ranks: u32) -> [u64; 2] {
    let bits = ranks * RANK;
    [set << bits, set.unbounded_shr(u64::BITS - bits)]
}
