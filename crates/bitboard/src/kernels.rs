//! Attacks of whole sets by shifts and fills, on one board or on one in each lane. Shared by the
//! knightmoves crates; not a stable interface.

use crate::lanes::Word;
use crate::{Color, Mover};

/// The a-file.
pub const FILE_A: u64 = 0x0101_0101_0101_0101;

/// Files and ranks to move by, each from -7 to 7.
pub type Step = (i32, i32);

/// The squares that a step of so many files can land on without wrapping round the edge.
#[inline(always)]
pub const fn landing_files(files: i32) -> u64 {
    FILE_A * if files >= 0 { 0xff << files & 0xff } else { 0xff >> -files }
}

/// Moves every bit by the step, wrapping round the side edges.
#[inline(always)]
pub fn slip<W: Word>(set: W, (files, ranks): Step) -> W {
    let offset = ranks * 8 + files;
    if offset >= 0 { set << offset as u32 } else { set >> -offset as u32 }
}

/// Moves every square by the step; those that leave the board are lost.
#[inline(always)]
pub fn shift<W: Word>(set: W, step: Step) -> W {
    let (files, _) = step;
    slip(set, step) & landing_files(files)
}

/// What sliders attack in one direction: the `free` squares ahead and the first that is not.
///
/// The plain loop is `reached |= shift(reached, step) & free`, six times, and one more shift onto the
/// blocker. This is a Kogge-Stone fill, which takes three rounds, each twice as far as the last.
#[inline(always)]
pub fn slide<W: Word>(sliders: W, free: W, step: Step) -> W {
    let (files, ranks) = step;
    let double = (2 * files, 2 * ranks);
    let quadruple = (4 * files, 4 * ranks);
    // The squares that end a run of 1, 2 and 4 free ones.
    let open = free & landing_files(files);
    let open_2 = open & slip(open, step);
    let open_4 = open_2 & slip(open_2, double);
    let reached = sliders | open & slip(sliders, step);
    let reached = reached | open_2 & slip(reached, double);
    let reached = reached | open_4 & slip(reached, quadruple);
    shift(reached, step)
}

// A macro, because compile-time tables need it too and a `const fn` cannot be generic over words.
macro_rules! knight_attacks {
    ($knights:expr) => {{
        use $crate::kernels::landing_files;
        // One file aside and then two ranks, or two files and then one rank.
        let one = $knights << 1 & landing_files(1) | $knights >> 1 & landing_files(-1);
        let two = $knights << 2 & landing_files(2) | $knights >> 2 & landing_files(-2);
        one << 16 | one >> 16 | two << 8 | two >> 8
    }};
}
pub(crate) use knight_attacks;

/// What knights attack.
#[inline(always)]
pub fn knights<W: Word>(set: W) -> W {
    knight_attacks!(set)
}

/// What horses attack: a straight step onto a `free` square, and then a diagonal one away.
#[inline(always)]
fn horses<W: Word>(set: W, free: W) -> W {
    let sideways = |set: W| shift(set, (1, 0)) | shift(set, (-1, 0));
    let wide = shift(shift(set, (1, 0)) & free, (1, 0)) | shift(shift(set, (-1, 0)) & free, (-1, 0));
    let tall = (set << 8 & free) << 8 | (set >> 8 & free) >> 8;
    wide << 8 | wide >> 8 | sideways(tall)
}

/// What kings attack.
#[inline(always)]
pub fn kings<W: Word>(set: W) -> W {
    let beside = shift(set, (1, 0)) | shift(set, (-1, 0));
    let row = beside | set;
    beside | row << 8 | row >> 8
}

/// What bishops attack.
#[inline(always)]
pub fn bishops<W: Word>(set: W, free: W) -> W {
    slide(set, free, (1, 1))
        | slide(set, free, (-1, 1))
        | slide(set, free, (1, -1))
        | slide(set, free, (-1, -1))
}

/// What rooks attack.
#[inline(always)]
pub fn rooks<W: Word>(set: W, free: W) -> W {
    slide(set, free, (0, 1))
        | slide(set, free, (0, -1))
        | slide(set, free, (1, 0))
        | slide(set, free, (-1, 0))
}

/// One rank further from the side's back rank.
#[inline(always)]
pub fn forward<W: Word>(set: W, color: Color) -> W {
    match color {
        Color::White => set << 8,
        Color::Black => set >> 8,
    }
}

/// What pawns attack.
#[inline(always)]
pub fn pawns<W: Word>(set: W, color: Color) -> W {
    forward(shift(set, (1, 0)) | shift(set, (-1, 0)), color)
}

/// The rank that a pawn crosses in its double step.
#[inline(always)]
pub const fn crossed_rank(color: Color) -> u64 {
    match color {
        Color::White => 0xff << 16,
        Color::Black => 0xff << 40,
    }
}

/// Where pawns go without taking.
#[inline(always)]
pub fn pawn_pushes<W: Word>(set: W, free: W, color: Color) -> W {
    let single = forward(set, color) & free;
    single | forward(single & crossed_rank(color), color) & free
}

/// What pieces that leap so many files and ranks, either way, attack.
#[inline(always)]
fn leaps<W: Word>(set: W, files: u32, ranks: u32) -> W {
    let beside = set << files & landing_files(files as i32) | set >> files & landing_files(-(files as i32));
    beside << (8 * ranks) | beside >> (8 * ranks)
}

/// What movers attack, when only `free` squares can be slid through.
#[inline(always)]
pub fn attacks<W: Word>(mover: Mover, set: W, free: W) -> W {
    match mover {
        Mover::Knight => knights(set),
        Mover::Horse => horses(set, free),
        Mover::King => kings(set),
        Mover::Bishop => bishops(set, free),
        Mover::Rook => rooks(set, free),
        Mover::Queen => bishops(set, free) | rooks(set, free),
        Mover::Pawn(color) => pawns(set, color),
        Mover::Leaper(leap) if leap.long() > 7 => set.splat(0),
        Mover::Leaper(leap) => leaps(set, leap.short(), leap.long()) | leaps(set, leap.long(), leap.short()),
    }
}
