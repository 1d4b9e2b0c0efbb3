//! Attacks from single squares, in tables that are built at compile time.

use core::hint::select_unpredictable;
use knightmoves_bitboard::kernels::Step;

use knightmoves_bitboard::{Bitboard, Color, Role, Square};

use crate::magics;

/// WebAssembly works out what [`PAIRS`] and [`ATTACKS`] hold. They would add 55 kB to a page's download, and a
/// tenth to the speed of perft.
const HAS_LARGE_TABLES: bool = cfg!(not(target_family = "wasm"));

/// The first four run towards higher squares, and the rest are their opposites. Rooks have the even ones.
const DIRECTIONS: [Step; 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
/// From a direction to its opposite.
const OPPOSITE: usize = 4;
/// The two kinds of slider. Each is also the first of its [`DIRECTIONS`].
const ROOK: usize = 0;
const BISHOP: usize = 1;

/// Builds an array in a `const`, where closures cannot be called.
macro_rules! table {
    ($index:ident < $len:tt => $value:expr) => {{
        let mut $index = 0;
        let mut table = [$value; $len];
        while $index < $len {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}
pub(crate) use table;

/// The squares up to `reach` steps away.
const fn ray(square: usize, (files, ranks): Step, reach: i32) -> u64 {
    let mut squares = 0;
    let mut steps = 1;
    while steps <= reach {
        let file = square as i32 % 8 + steps * files;
        let rank = square as i32 / 8 + steps * ranks;
        if let Some(next) = Square::new(file as u8, rank as u8) {
            squares |= 1 << next.index();
        }
        steps += 1;
    }
    squares
}

static RAYS: [[u64; 8]; 64] = table!(square < 64 => table!(way < 8 => ray(square, DIRECTIONS[way], 7)));

/// The union of the rays of a [`ROOK`] or a [`BISHOP`].
const fn star(square: usize, kind: usize, reach: i32) -> u64 {
    let rays = table!(nth < 4 => ray(square, DIRECTIONS[kind + 2 * nth], reach));
    rays[0] | rays[1] | rays[2] | rays[3]
}

/// Everything about one square, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Reach {
    pub(crate) knight: Bitboard,
    pub(crate) king: Bitboard,
    pawn: [Bitboard; 2],
    /// What a bishop and a rook attack on the empty board.
    pub(crate) diagonals: Bitboard,
    pub(crate) straights: Bitboard,
    /// The diagonal that rises towards h8.
    pub(crate) rising: Bitboard,
    pub(crate) falling: Bitboard,
}

impl Reach {
    #[inline(always)]
    pub(crate) fn pawn(&self, color: Color) -> Bitboard {
        self.pawn[color as usize]
    }
}

static REACH: [Reach; 64] = table!(square < 64 => Reach {
    knight: Bitboard::from_bits(1 << square).knight_attacks(),
    king: Bitboard::from_bits(star(square, ROOK, 1) | star(square, BISHOP, 1)),
    pawn: table!(color < 2 => {
        let forward = 1 - 2 * color as i32;
        Bitboard::from_bits(ray(square, (1, forward), 1) | ray(square, (-1, forward), 1))
    }),
    diagonals: Bitboard::from_bits(star(square, BISHOP, 7)),
    straights: Bitboard::from_bits(star(square, ROOK, 7)),
    rising: Bitboard::from_bits(ray(square, (1, 1), 7) | ray(square, (-1, -1), 7)),
    falling: Bitboard::from_bits(ray(square, (-1, 1), 7) | ray(square, (1, -1), 7)),
});

/// From where pieces could attack a king's zone, if nothing stood between. The zone is its square, its neighbours,
/// and if it may castle, the squares that it could cross.
#[derive(Clone, Copy)]
pub(crate) struct Approaches {
    pub(crate) knights: u64,
    pub(crate) kings: u64,
    diagonal: u64,
    straight: u64,
    /// For a slider that moves in each of the [`DIRECTIONS`].
    sliders: [u64; 8],
}

impl Approaches {
    const fn to(zone: u64) -> Self {
        let mut all = Self { knights: 0, kings: 0, diagonal: 0, straight: 0, sliders: [0; 8] };
        let mut rest = zone;
        while rest != 0 {
            let square = rest.trailing_zeros() as usize;
            all.knights |= REACH[square].knight.bits();
            all.kings |= REACH[square].king.bits();
            all.diagonal |= REACH[square].diagonals.bits();
            all.straight |= REACH[square].straights.bits();
            all.sliders = table!(way < 8 => all.sliders[way] | RAYS[square][way ^ OPPOSITE]);
            rest &= rest - 1;
        }
        all
    }

    #[cfg(feature = "std")]
    #[inline(always)]
    pub(crate) fn sliders(&self, step: Step) -> u64 {
        self.sliders[direction(step)]
    }

    /// What some pieces attack, at least within the zone.
    #[inline(always)]
    pub(crate) fn attacks(
        &self,
        knights: Bitboard,
        diagonal: Bitboard,
        straight: Bitboard,
        occupied: Bitboard,
    ) -> Bitboard {
        let mut attacks = Bitboard::EMPTY;
        for from in knights & Bitboard::from_bits(self.knights) {
            attacks |= reach(from).knight;
        }
        for from in diagonal & Bitboard::from_bits(self.diagonal) {
            attacks |= bishop(from, occupied);
        }
        for from in straight & Bitboard::from_bits(self.straight) {
            attacks |= rook(from, occupied);
        }
        attacks
    }
}

/// For each square, and then for each square of the two back ranks with the right to castle.
static APPROACHES: [Approaches; 64 + 16] = table!(nth < 80 => {
    // From b1 to g1, since in Chess960 the king starts on any of them.
    const CROSSED: u64 = 0x7e;
    let square = if nth < 72 { nth % 64 } else { nth - 16 };
    let crossed = if nth < 64 { 0 } else { CROSSED << (square & !7) };
    Approaches::to(1 << square | REACH[square].king.bits() | crossed)
});

#[inline(always)]
pub(crate) fn approaches(king: Square, may_castle: bool) -> &'static Approaches {
    &APPROACHES[select_unpredictable(may_castle, 64 + king.index() % 16, king.index())]
}

/// The place of a step among the [`DIRECTIONS`].
#[inline(always)]
const fn direction((files, ranks): Step) -> usize {
    [5, 6, 7, 4, 0, 0, 3, 2, 1][(3 * (ranks + 1) + files + 1) as usize]
}

/// The squares from one to the edge, in one direction.
#[inline(always)]
pub(crate) fn ray_from(square: Square, step: Step) -> u64 {
    RAYS[square.index()][direction(step)]
}

/// For each side and target, where each role could come from on an empty board, a pawn by a capture. The last
/// entry is for a pawn's step.
static ORIGINS: [[[Bitboard; 7]; 64]; 2] = table!(color < 2 => table!(square < 64 => {
    let reach = &REACH[square];
    let queen = Bitboard::from_bits(reach.diagonals.bits() | reach.straights.bits());
    let backward = 2 * color as i32 - 1;
    let may_be_double = square / 8 == 3 + color;
    let step = Bitboard::from_bits(ray(square, (0, backward), if may_be_double { 2 } else { 1 }));
    [reach.pawn[1 - color], reach.knight, reach.diagonals, reach.straights, queen, reach.king, step]
}));

/// Where a piece could come from, if nothing stood between.
#[inline(always)]
pub(crate) fn origins(color: Color, role: Role, to: Square, takes: bool) -> Bitboard {
    let is_step = (role == Role::Pawn) & !takes;
    ORIGINS[color as usize][to.index()][select_unpredictable(is_step, Role::ALL.len(), role as usize)]
}

/// Files and ranks from one square to another are each within so many, either way.
const FARTHEST: i32 = 7;
/// The length of a row in a table by offsets.
const OFFSETS: i32 = 16;

/// For each offset, the squares that lie between, if the first square had index 0 and indices wrapped round.
static BETWEEN_BY_OFFSET: [u64; 256] = table!(nth < 256 => {
    let files = nth as i32 % OFFSETS - FARTHEST;
    let ranks = nth as i32 / OFFSETS - FARTHEST;
    let distance = if files.abs() > ranks.abs() { files.abs() } else { ranks.abs() };
    let is_line = files == 0 || ranks == 0 || files.abs() == ranks.abs();
    let mut between = 0;
    let mut steps = 1;
    while is_line && steps < distance {
        between |= 1 << (steps * (8 * ranks.signum() + files.signum())).rem_euclid(64);
        steps += 1;
    }
    between
});

/// [`between`], rotated right by the index of `from`. Its table is small enough to stay in the cache.
#[inline(always)]
pub(crate) fn between_by_offset(from: Square, to: Square) -> u64 {
    let place = |square: Square| square.index() + (square.index() & !7);
    const NO_OFFSET: usize = (FARTHEST * OFFSETS + FARTHEST) as usize;
    BETWEEN_BY_OFFSET[usize::from((place(to) + NO_OFFSET - place(from)) as u8)]
}

#[inline(always)]
pub(crate) fn reach(square: Square) -> &'static Reach {
    &REACH[square.index()]
}

/// Two squares that are in line. For any others, both sets are empty.
#[derive(Clone, Copy)]
struct Pair {
    between: u64,
    /// From the first through the second.
    ray: u64,
}

const fn pair(from: usize, to: usize) -> Pair {
    let mut way = 0;
    while way < 8 && RAYS[from][way] >> to & 1 == 0 {
        way += 1;
    }
    if way < 8 {
        Pair { between: RAYS[from][way] & RAYS[to][way ^ OPPOSITE], ray: RAYS[from][way] }
    } else {
        Pair { between: 0, ray: 0 }
    }
}

static PAIRS: [[Pair; 64]; 64] = table!(from < 64 => table!(to < 64 => pair(from, to)));

#[inline(always)]
pub(crate) fn between(from: Square, to: Square) -> Bitboard {
    Bitboard::from_bits(if HAS_LARGE_TABLES {
        PAIRS[from.index()][to.index()].between
    } else {
        between_by_offset(from, to).rotate_left(from.index() as u32)
    })
}

#[inline(always)]
pub(crate) fn ray_through(from: Square, to: Square) -> Bitboard {
    let Pair { ray, .. } =
        if HAS_LARGE_TABLES { PAIRS[from.index()][to.index()] } else { pair(from.index(), to.index()) };
    Bitboard::from_bits(ray)
}

/// Finds a slider's attacks in [`ATTACKS`] by hashing its blockers.
#[derive(Clone, Copy)]
struct Magic {
    /// The squares on which a blocker matters: its rays without their last squares.
    mask: u64,
    factor: u64,
    shift: u32,
    start: u32,
}

impl Magic {
    #[inline(always)]
    const fn index(&self, occupied: u64) -> usize {
        self.start as usize + ((occupied & self.mask).wrapping_mul(self.factor) >> self.shift) as usize
    }
}

/// The squares of the edge, but for the sides that a piece on this square slides along.
const fn far_edges(square: usize) -> u64 {
    let own_rank = Bitboard::rank(square as u8 / 8).bits();
    let own_file = Bitboard::file(square as u8 % 8).bits();
    let end_ranks = Bitboard::rank(0).bits() | Bitboard::rank(7).bits();
    let end_files = Bitboard::file(0).bits() | Bitboard::file(7).bits();
    end_ranks & !own_rank | end_files & !own_file
}

static MAGICS: [[Magic; 64]; 2] = {
    let mut magics = [[Magic { mask: 0, factor: 0, shift: 0, start: 0 }; 64]; 2];
    let mut start = 0;
    let mut nth = 0;
    while nth < 2 * 64 {
        let kind = nth / 64;
        let square = nth % 64;
        let mask = star(square, kind, 7) & !far_edges(square);
        let factor = if kind == ROOK { magics::ROOK[square] } else { magics::BISHOP[square] };
        magics[kind][square] = Magic { mask, factor, shift: 64 - mask.count_ones(), start };
        start += 1 << mask.count_ones();
        nth += 1;
    }
    magics
};

const ATTACK_SETS: usize = {
    let last = &MAGICS[BISHOP][63];
    last.start as usize + (1 << last.mask.count_ones())
};

/// Each of a slider's rays, up to its first blocker. Walking them square by square would slow the build.
#[inline(always)]
const fn slider_attacks(kind: usize, rays: &[u64; 8], blockers: u64) -> u64 {
    let mut attacks = 0;
    let mut way = kind;
    while way < OPPOSITE {
        let above = rays[way] & blockers;
        let up_to_lowest = above ^ above.wrapping_sub(1);
        // With a1 as a blocker there always is one, and no ray goes past it.
        let below = rays[way + OPPOSITE] & blockers | 1;
        let from_highest = !0 << (63 - below.leading_zeros());
        attacks |= rays[way] & up_to_lowest | rays[way + OPPOSITE] & from_highest;
        way += 2;
    }
    attacks
}

#[allow(long_running_const_eval, reason = "a few seconds of compiling spare every run an initialization")]
static ATTACKS: [u64; ATTACK_SETS] = {
    let mut table = [0; ATTACK_SETS];
    let mut nth = 0;
    while nth < 2 * 64 {
        let kind = nth / 64;
        let square = nth % 64;
        let magic = &MAGICS[kind][square];
        let mut blockers = 0u64;
        loop {
            let attacks = slider_attacks(kind, &RAYS[square], blockers);
            let slot = &mut table[magic.index(blockers)];
            assert!(*slot == 0 || *slot == attacks, "a magic factor collides");
            *slot = attacks;
            // The next subset of the mask.
            blockers = blockers.wrapping_sub(magic.mask) & magic.mask;
            if blockers == 0 {
                break;
            }
        }
        nth += 1;
    }
    table
};

#[inline(always)]
fn slider(kind: usize, square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard::from_bits(if HAS_LARGE_TABLES {
        ATTACKS[MAGICS[kind][square.index()].index(occupied.bits())]
    } else {
        slider_attacks(kind, &RAYS[square.index()], occupied.bits())
    })
}

#[inline(always)]
pub(crate) fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    slider(ROOK, square, occupied)
}

#[inline(always)]
pub(crate) fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    slider(BISHOP, square, occupied)
}
