//! Attacks from single squares, in tables that are built at compile time.

use knightmoves_bitboard::kernels::Step;
use knightmoves_bitboard::{Bitboard, Color, Square};

use crate::magics;

/// The first four run towards higher squares, and the rest are their opposites. Rooks have the even ones.
const DIRECTIONS: [Step; 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// Builds an array in a `const`, where closures cannot be called.
macro_rules! table {
    ($index:ident < $len:literal => $value:expr) => {{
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
    let (mut squares, mut steps) = (0, 1);
    while steps <= reach {
        let (file, rank) = (square as i32 % 8 + steps * files, square as i32 / 8 + steps * ranks);
        if let Some(next) = Square::new(file as u8, rank as u8) {
            squares |= 1 << next.index();
        }
        steps += 1;
    }
    squares
}

static RAYS: [[u64; 8]; 64] = table!(square < 64 => table!(way < 8 => ray(square, DIRECTIONS[way], 7)));

/// The union of every other direction, from `first`.
const fn star(square: usize, first: usize, reach: i32) -> u64 {
    let rays = table!(nth < 4 => ray(square, DIRECTIONS[first + 2 * nth], reach));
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
    king: Bitboard::from_bits(star(square, 0, 1) | star(square, 1, 1)),
    pawn: table!(color < 2 => {
        let forward = 1 - 2 * color as i32;
        Bitboard::from_bits(ray(square, (1, forward), 1) | ray(square, (-1, forward), 1))
    }),
    diagonals: Bitboard::from_bits(star(square, 1, 7)),
    straights: Bitboard::from_bits(star(square, 0, 7)),
    rising: Bitboard::from_bits(RAYS[square][1] | RAYS[square][5]),
    falling: Bitboard::from_bits(RAYS[square][3] | RAYS[square][7]),
});

#[inline(always)]
pub(crate) fn reach(square: Square) -> &'static Reach {
    &REACH[square.index()]
}

/// For two squares in line: the squares between them, and the ray from the first through the second.
static PAIRS: [[[u64; 2]; 64]; 64] = table!(from < 64 => table!(to < 64 => {
    let mut way = 0;
    while way < 8 && RAYS[from][way] >> to & 1 == 0 {
        way += 1;
    }
    if way < 8 { [RAYS[from][way] & RAYS[to][way ^ 4], RAYS[from][way]] } else { [0; 2] }
}));

#[inline(always)]
pub(crate) fn between(from: Square, to: Square) -> Bitboard {
    Bitboard::from_bits(PAIRS[from.index()][to.index()][0])
}

#[inline(always)]
pub(crate) fn ray_through(from: Square, to: Square) -> Bitboard {
    Bitboard::from_bits(PAIRS[from.index()][to.index()][1])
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

/// For rooks, then bishops.
static MAGICS: [[Magic; 64]; 2] = {
    let mut magics = [[Magic { mask: 0, factor: 0, shift: 0, start: 0 }; 64]; 2];
    let (mut start, mut nth) = (0, 0);
    while nth < 128 {
        let (kind, square) = (nth / 64, nth % 64);
        let (ranks, files) =
            (0xff00_0000_0000_00ff & !(0xff << (square & 56)), Bitboard::file(square as u8 % 8).bits());
        let mask = star(square, kind, 7) & !(ranks | 0x8181_8181_8181_8181 & !files);
        let factor = [magics::ROOK, magics::BISHOP][kind][square];
        magics[kind][square] = Magic { mask, factor, shift: 64 - mask.count_ones(), start };
        start += 1 << mask.count_ones();
        nth += 1;
    }
    magics
};

const ATTACK_SETS: usize = MAGICS[1][63].index(0) + (1 << MAGICS[1][63].mask.count_ones());

#[allow(long_running_const_eval, reason = "a few seconds of compiling spare every run an initialization")]
static ATTACKS: [u64; ATTACK_SETS] = {
    let (mut table, mut nth) = ([0; ATTACK_SETS], 0);
    while nth < 128 {
        let (kind, square) = (nth / 64, nth % 64);
        let (magic, rays, mut blockers) = (&MAGICS[kind][square], &RAYS[square], 0u64);
        loop {
            let (mut attacks, mut way) = (0, kind);
            while way < 4 {
                let (up, down) = (rays[way] & blockers, rays[way + 4] & blockers | 1);
                attacks |=
                    rays[way] & (up ^ up.wrapping_sub(1)) | rays[way + 4] & !0 << (63 - down.leading_zeros());
                way += 2;
            }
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
pub(crate) fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard::from_bits(ATTACKS[MAGICS[0][square.index()].index(occupied.bits())])
}

#[inline(always)]
pub(crate) fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard::from_bits(ATTACKS[MAGICS[1][square.index()].index(occupied.bits())])
}
