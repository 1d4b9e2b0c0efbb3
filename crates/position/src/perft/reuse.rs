//! One count of White's replies for many of Black's moves.
//!
//! Count White's moves as if Black had passed. A quiet move changes that count only if it starts or ends on a
//! square that matters, and [`survey`] marks those, for a parent in each lane:
//!
//! | for | the squares that matter |
//! |---|---|
//! | every piece | White's pieces; where White's pawns push and take; White's rays, but for their last squares; the king's zone; lines from Black's sliders to the zone or the king |
//! | each kind of piece | also those from which it attacks the zone, gives check or pins |
//!
//! The zone is where White's king may step or castle. Promotions, castling and whatever concerns en passant
//! are always made.

use knightmoves_bitboard::kernels::{self, Step, shift, slide};
use knightmoves_bitboard::lanes::Word;
use knightmoves_bitboard::{Bitboard, Color, Role, Square};

use super::children::Sieve;
use crate::lanes::{self, FALLING, FILE, RANK, RISING, SETS};

/// What the directions have in common.
struct Ground<W> {
    white: W,
    black: W,
    empty: W,
    king: W,
    zone: W,
}

/// The squares that matter along some directions.
#[derive(Clone, Copy)]
struct Lines<W> {
    to_all: W,
    to_sliders: W,
}

impl<W: Word> Lines<W> {
    #[inline(always)]
    fn add_axis(&mut self, ground: &Ground<W>, sliders: W, (files, ranks): Step) {
        self.add_direction(ground, sliders, (files, ranks));
        self.add_direction(ground, sliders, (-files, -ranks));
    }

    #[inline(always)]
    fn add_direction(&mut self, ground: &Ground<W>, sliders: W, step: Step) {
        let &Ground { white, black, empty, king, zone } = ground;
        let (files, ranks) = step;
        let back = (-files, -ranks);
        // A piece on a ray's last square is taken there, which is one move all the same.
        let white_rays = slide(sliders & white, empty, step) & shift(!white, back);
        // The king looks through one piece of its own, which could be pinned.
        let shield = slide(king, empty, step) & white;
        let sight = slide(king | shield | zone, empty, step);
        let black_rays = slide(sliders & black, !black, back);
        self.to_all = self.to_all | white_rays | sight & black_rays;
        self.to_sliders = self.to_sliders | sight;
    }
}

/// The squares that matter to each of Black's roles, in the order of [`Role::ALL`].
#[inline(always)]
pub(super) fn survey<W: Word>(parents: [W; SETS]) -> [W; Role::ALL.len()] {
    let [white, black, pawns, _, diagonal, straight, kings, castling_rooks] = parents;
    let zero = white.splat(0);
    let empty = !(white | black);
    let king = kings & white;
    let mut zone = kernels::kings(king) & !white;
    for castling in lanes::castlings(king, castling_rooks) {
        let path = castling.king_path | castling.rook_path;
        zone = zone | path.where_any(castling.rook).where_none(path & white & !(king | castling.rook));
    }

    let ground = Ground { white, black, empty, king, zone };
    let mut straights = Lines { to_all: zero, to_sliders: zero };
    let mut diagonals = straights;
    straights.add_axis(&ground, straight, RANK);
    straights.add_axis(&ground, straight, FILE);
    diagonals.add_axis(&ground, diagonal, RISING);
    diagonals.add_axis(&ground, diagonal, FALLING);

    let single_steps = kernels::forward(pawns & white, Color::White);
    let crossed = single_steps & empty & kernels::crossed_rank(Color::White);
    let by_pawns =
        single_steps | kernels::forward(crossed, Color::White) | kernels::pawns(pawns & white, Color::White);
    let to_all = white | by_pawns | zone | straights.to_all | diagonals.to_all;
    let guarded = zone | king;
    [
        to_all | kernels::pawns(guarded, Color::White),
        to_all | kernels::knights(guarded),
        to_all | diagonals.to_sliders,
        to_all | straights.to_sliders,
        to_all | diagonals.to_sliders | straights.to_sliders,
        to_all | kernels::kings(zone),
    ]
}

/// Takes out the moves of one parent that leave White's count as it is, and counts them.
pub(super) struct Harmless {
    /// From [`survey`].
    pub(super) matters: [u64; Role::ALL.len()],
    pub(super) moves: u64,
}

impl Harmless {
    #[inline(always)]
    fn take_out(&mut self, targets: Bitboard, harmless: u64) -> Bitboard {
        self.moves += u64::from((targets.bits() & harmless).count_ones());
        targets - Bitboard::from_bits(harmless)
    }
}

impl Sieve for Harmless {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) -> Bitboard {
        let matters = self.matters[role as usize];
        let origin_is_harmless = (matters >> from.index() & 1).wrapping_sub(1);
        self.take_out(targets, !matters & origin_is_harmless)
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, back: u32) -> Bitboard {
        let matters = self.matters[Role::Pawn as usize];
        self.take_out(targets, !(matters | matters >> back))
    }
}
