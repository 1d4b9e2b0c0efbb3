//! How a piece moves on a board of many words: the one description that every search of it goes by.

use knightmoves_bitboard::Mover;

use crate::Point;

/// A move in files and ranks.
pub(crate) type Jump = (i64, i64);

pub(crate) const KNIGHT_JUMPS: [Jump; 8] =
    [(-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2)];
pub(crate) const KING_JUMPS: [Jump; 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Whether a search follows moves, or takes them back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Way {
    #[default]
    Forwards,
    Backwards,
}

impl Way {
    pub(crate) const fn reversed(self) -> Self {
        match self {
            Self::Forwards => Self::Backwards,
            Self::Backwards => Self::Forwards,
        }
    }
}

/// How the squares between the ends of a move can block it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blocking {
    /// The piece leaps.
    Never,
    /// One of them, the [`leg`], must be free.
    ByLeg,
    /// All must be free, and a step may repeat any number of times.
    ByLine,
}

#[derive(Clone, Debug)]
pub(crate) struct Movement {
    pub(crate) mover: Mover,
    pub(crate) blocking: Blocking,
    /// In the order of the points that they land on. The reverse of each is among them.
    pub(crate) steps: Vec<Jump>,
    /// The longest of the steps.
    stride: Stride,
}

impl Movement {
    /// `None` for a pawn.
    pub(crate) fn of(mover: Mover) -> Option<Self> {
        let (blocking, short, long) = match mover {
            Mover::Knight => (Blocking::Never, 1, 2),
            Mover::Horse => (Blocking::ByLeg, 1, 2),
            Mover::King => (Blocking::Never, 1, 1),
            Mover::Leaper(leap) => (Blocking::Never, leap.short(), leap.long()),
            Mover::Rook => (Blocking::ByLine, 0, 1),
            Mover::Bishop | Mover::Queen => (Blocking::ByLine, 1, 1),
            _ => return None,
        };
        let steps =
            if is_royal(mover) { KING_JUMPS.into() } else { mirror_images(short.into(), long.into()) };
        Some(Self { mover, blocking, steps, stride: Stride { short: short.into(), long: long.into() } })
    }

    /// Whether each move can be taken back by a move, so that a search is the same either way.
    pub(crate) fn is_reversible(&self) -> bool {
        self.blocking != Blocking::ByLeg
    }

    /// The most that one move covers; `None` for a slider.
    pub(crate) fn stride(&self) -> Option<Stride> {
        (self.blocking != Blocking::ByLine).then_some(self.stride)
    }

    /// The least by which the lengths of two routes with the same ends can differ. A leaper other than
    /// the king goes back and forth between two sets of squares, as the knight does between the colours.
    pub(crate) fn length_step(&self) -> u64 {
        if self.blocking == Blocking::ByLine || is_royal(self.mover) { 1 } else { 2 }
    }

    /// Whether routes join two squares of the empty plane. A bishop or a camel keeps its colour, and
    /// a (2,4)-leaper keeps to every second file and rank.
    pub(crate) fn may_join(&self, from: Point, to: Point) -> bool {
        let Stride { short, long } = self.stride;
        let unit = greatest_common_divisor(long, short);
        let files = from.file.abs_diff(to.file);
        let ranks = from.rank.abs_diff(to.rank);
        let keeps_colour = !is_royal(self.mover) && ((short + long) / unit).is_multiple_of(2);
        let period = if keeps_colour { 2 * unit } else { unit };
        files.is_multiple_of(unit) && (files + ranks).is_multiple_of(period)
    }

    /// Where a leaper or a horse goes in one move, in ascending order, among the squares that are free.
    #[inline]
    pub(crate) fn leaps(&self, from: Point, is_free: impl Fn(Point) -> bool) -> impl Iterator<Item = Point> {
        let allows = move |&jump: &Jump| self.allows(from, jump, &is_free);
        self.steps.iter().copied().filter(allows).map(move |jump| from.offset(jump))
    }

    /// Whether one of the steps can be made.
    #[inline]
    pub(crate) fn allows(&self, from: Point, jump: Jump, is_free: impl Fn(Point) -> bool) -> bool {
        is_free(from.offset(jump))
            && (self.blocking != Blocking::ByLeg || is_free(from.offset(leg(jump, Way::Forwards))))
    }

    /// Where a slider goes in one move, in ascending order, among the squares that are free.
    pub(crate) fn slides(&self, from: Point, is_free: impl Fn(Point) -> bool) -> impl Iterator<Item = Point> {
        let along = move |(files, ranks): Jump, length: i64| from.offset((files * length, ranks * length));
        let reach = |step: Jump| {
            let lengths = (1..).take_while(|&length| is_free(along(step, length)));
            if self.steps.contains(&step) { lengths.last().unwrap_or(0) } else { 0 }
        };
        let [down_left, down, down_right, left, right, up_left, up, up_right] = KING_JUMPS.map(reach);
        let rank = move |ranks: i64, length: i64, reaches: [i64; 3]| {
            let rays = (-1..=1).zip(reaches).filter(move |&(_, reach)| length <= reach);
            rays.map(move |(files, _)| along((files, ranks), length))
        };
        let below = (1..=down_left.max(down).max(down_right)).rev();
        let beside = (-left..=right).filter(|&files| files != 0);
        let above = 1..=up_left.max(up).max(up_right);
        (below.flat_map(move |length| rank(-1, length, [down_left, down, down_right])))
            .chain(beside.map(move |files| from.offset((files, 0))))
            .chain(above.flat_map(move |length| rank(1, length, [up_left, up, up_right])))
    }
}

/// The square that a horse steps over, seen from where a search stands. The horse goes straight and then
/// diagonally, so going backwards the diagonal step comes first.
#[inline(always)]
pub(crate) const fn leg((files, ranks): Jump, way: Way) -> Jump {
    match way {
        Way::Forwards => (files / 2, ranks / 2),
        Way::Backwards => (files.signum(), ranks.signum()),
    }
}

/// Whether it goes in all eight directions.
fn is_royal(mover: Mover) -> bool {
    matches!(mover, Mover::King | Mover::Queen)
}

fn mirror_images(m: i64, n: i64) -> Vec<Jump> {
    let mut jumps = vec![(-m, -n), (m, -n), (-n, -m), (n, -m), (-n, m), (n, m), (-m, n), (m, n)];
    jumps.sort_by_key(|&(files, ranks)| (ranks, files));
    jumps.dedup();
    jumps
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// The two sides of a leaper's largest move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub(crate) short: u64,
    pub(crate) long: u64,
}

impl Stride {
    /// No route is shorter on any board: a move gains at most `long` along one side, and both its sides in all.
    #[inline]
    pub(crate) fn least_moves(self, from: Point, to: Point) -> u64 {
        let files = from.file.abs_diff(to.file);
        let ranks = from.rank.abs_diff(to.rank);
        let along_one_side = files.max(ranks).div_ceil(self.long);
        let along_both = (files + ranks).div_ceil(self.short + self.long);
        along_one_side.max(along_both)
    }
}
