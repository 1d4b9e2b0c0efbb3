//! Attacks of whole sets by shifts and fills, on one board or on one in each lane. Shared by the
//! knightmoves crates; not a stable interface.

use crate::lanes::Word;
use crate::{Color, Mover};

/// The a-file.
pub const FILE_A: u64 = 0x0101_0101_0101_0101;

/// Files and ranks to move by, each from -7 to 7.
pub type Step = (i32, i32);

const EAST: Step = (1, 0);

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
    if step == EAST { slide_east(sliders, free) } else { fill(sliders, runs(free, step), step) }
}

/// [`slide`] one way and the opposite way, which share their runs of free squares.
#[inline(always)]
pub fn slide_both_ways<W: Word>(sliders: W, free: W, (files, ranks): Step) -> [W; 2] {
    let back = (-files, -ranks);
    let [one, two, four] = runs(free, back);
    let ahead = match (files, ranks) {
        EAST => slide_east(sliders, free),
        step => fill(sliders, [one, slip(two, step), slip(four, (3 * files, 3 * ranks))], step),
    };
    [ahead, fill(sliders, [one, two, four], back)]
}

/// The squares that end a run of 1, 2 and 4 that can be slid through. No ray that changes file goes through a
/// square of the outer files, so leaving those out also keeps it from wrapping round.
#[inline(always)]
fn runs<W: Word>(free: W, (files, ranks): Step) -> [W; 3] {
    let one = free & (landing_files(files) & landing_files(-files));
    let two = one & slip(one, (files, ranks));
    [one, two, two & slip(two, (2 * files, 2 * ranks))]
}

#[inline(always)]
fn fill<W: Word>(sliders: W, [one, two, four]: [W; 3], (files, ranks): Step) -> W {
    let reached = sliders | one & slip(sliders, (files, ranks));
    let reached = reached | two & slip(reached, (2 * files, 2 * ranks));
    let reached = reached | four & slip(reached, (4 * files, 4 * ranks));
    shift(reached, (files, ranks))
}

/// Adding a slider's next square to the free squares carries through them, and stops on the first blocker.
#[inline(always)]
fn slide_east<W: Word>(sliders: W, free: W) -> W {
    let open = free & !sliders & landing_files(-1);
    open ^ open.plus(shift(sliders, EAST))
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
    along(set, free, (1, 1)) | along(set, free, (-1, 1))
}

/// What rooks attack.
#[inline(always)]
pub fn rooks<W: Word>(set: W, free: W) -> W {
    along(set, free, (0, 1)) | along(set, free, EAST)
}

/// What sliders attack both ways along one axis.
#[inline(always)]
pub fn along<W: Word>(set: W, free: W, axis: Step) -> W {
    let [ahead, back] = slide_both_ways(set, free, axis);
    ahead | back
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
