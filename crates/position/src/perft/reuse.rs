//! One count of White's replies for many of Black's moves.
//!
//! Count White's moves as if Black had passed. A quiet move of Black's changes that count in a known way, unless
//! it starts or ends on a square that matters. [`survey`] marks those, for a parent in each lane:
//!
//! | for | the squares that matter |
//! |---|---|
//! | every piece | White's pieces; the king's zone; lines from Black's sliders to the zone or the king; Black's pieces in the way of White's pawns and rays |
//! | each kind of piece | also those from which it attacks the zone, gives check or pins |
//!
//! The zone is where White's king may step or castle. On any other square a piece only cuts rays short, stops a
//! pawn or offers it a capture, and the survey works out by how many moves. Promotions, castling and whatever
//! concerns en passant are always made.

use knightmoves_bitboard::kernels::{self, Step, shift, slide};
use knightmoves_bitboard::lanes::Word;
use knightmoves_bitboard::{Bitboard, Color, Role, Square};

use super::children::Sieve;
use crate::lanes::{self, FALLING, FILE, RANK, RISING, SETS};

const ROLES: usize = Role::ALL.len();
/// The binary digits of a number in [`RepliesLost`].
const DIGITS: usize = 3;
/// The most captures that a piece can offer to pawns.
const MOST_OFFERS: u64 = 2;
/// The squares that matter to each role, in the order of [`Role::ALL`], and then the digits of the lost replies.
pub(super) const SURVEY: usize = ROLES + DIGITS;

/// For each square, the moves that White loses to a piece there, plus [`MOST_OFFERS`] so that it is never negative.
struct RepliesLost<W> {
    /// A set for each binary digit, the lowest first.
    digits: [W; DIGITS],
    overflow: W,
}

impl<W: Word> RepliesLost<W> {
    #[inline(always)]
    fn add(&mut self, number: [W; DIGITS]) {
        let mut carry = self.overflow.splat(0);
        for (digit, added) in self.digits.iter_mut().zip(number) {
            let half_sum = *digit ^ added;
            (*digit, carry) = (half_sum ^ carry, *digit & added | half_sum & carry);
        }
        self.overflow = self.overflow | carry;
    }

    /// Adds 1 for each of two sets that has the square.
    #[inline(always)]
    fn add_two(&mut self, first: W, second: W) {
        self.add([first ^ second, first & second, first.splat(0)]);
    }

    /// Adds, for each square of some rays, the number of squares after it. Gives those that have any.
    #[inline(always)]
    fn add_rays(&mut self, rays: W, back: Step) -> W {
        // Each is the set of squares with at least so many after them.
        let one = rays & shift(rays, back);
        let two = one & shift(one, back);
        let three = two & shift(two, back);
        let four = three & shift(three, back);
        let five = four & shift(four, back);
        let six = five & shift(five, back);
        self.add([one ^ two ^ three ^ four ^ five ^ six, two ^ four ^ six, four]);
        one
    }
}

struct Survey<W> {
    white: W,
    black: W,
    empty: W,
    king: W,
    zone: W,
    /// Where a piece would cut a ray of White's short, or does.
    on_rays: W,
    /// Between Black's sliders and the zone or the king.
    on_lines: W,
    pinned: W,
    replies_lost: RepliesLost<W>,
}

impl<W: Word> Survey<W> {
    /// Gives the squares from which a slider along this axis would attack the zone, check or pin.
    #[inline(always)]
    fn axis(&mut self, sliders: W, (files, ranks): Step) -> W {
        self.direction(sliders, (files, ranks)) | self.direction(sliders, (-files, -ranks))
    }

    #[inline(always)]
    fn direction(&mut self, sliders: W, step: Step) -> W {
        let Self { white, black, empty, king, zone, .. } = *self;
        let (files, ranks) = step;
        let back = (-files, -ranks);
        let rays = slide(sliders & white, empty, step) & !white;
        let cut = self.replies_lost.add_rays(rays, back);
        // A piece on a ray's last square is taken there, which is one move whether it stays or leaves.
        self.on_rays = self.on_rays | cut | rays & black & shift(!white, back);
        // The king looks through one piece of its own, which could be pinned.
        let shield = slide(king, empty, step) & white;
        let sight = slide(king | shield | zone, empty, step);
        let black_rays = slide(sliders & black, !black, back);
        self.on_lines = self.on_lines | sight & black_rays;
        self.pinned = self.pinned | shield & slide(sliders & black, empty, back);
        sight
    }
}

#[inline(always)]
pub(super) fn survey<W: Word>(parents: [W; SETS]) -> [W; SURVEY] {
    const LAST_RANK: u64 = 0xff << 56;
    let [white, black, pawns, _, diagonal, straight, kings, castling_rooks] = parents;
    let zero = white.splat(0);
    let empty = !(white | black);
    let king = kings & white;
    let mut zone = kernels::kings(king) & !white;
    for castling in lanes::castlings(king, castling_rooks) {
        let path = castling.king_path | castling.rook_path;
        zone = zone | path.where_any(castling.rook).where_none(path & white & !(king | castling.rook));
    }

    let pawns = pawns & white;
    let single_steps = kernels::forward(pawns, Color::White);
    let double_steps =
        kernels::forward(single_steps & empty & kernels::crossed_rank(Color::White), Color::White);
    let crossed = kernels::forward(double_steps & empty, Color::Black);
    let to_right = shift(pawns, RISING);
    let to_left = shift(pawns, FALLING);
    let by_pawns = single_steps | double_steps | to_right | to_left;
    let mut replies_lost = RepliesLost { digits: [zero; DIGITS], overflow: zero };
    replies_lost.add_two(!to_right, !to_left);
    replies_lost.add_two(single_steps, double_steps | crossed);

    let mut survey =
        Survey { white, black, empty, king, zone, on_rays: zero, on_lines: zero, pinned: zero, replies_lost };
    let straights = survey.axis(straight, RANK) | survey.axis(straight, FILE);
    let diagonals = survey.axis(diagonal, RISING) | survey.axis(diagonal, FALLING);
    let Survey { on_rays, on_lines, pinned, replies_lost, .. } = survey;

    // The count of lost replies allows for neither pins nor promotions.
    let uncounted = black | (!zero).where_any(pinned & (pawns | diagonal | straight));
    let unknown = (on_rays | by_pawns) & uncounted | by_pawns & LAST_RANK | replies_lost.overflow;
    let to_all = white | zone | on_lines | unknown;
    let guarded = zone | king;
    let [ones, twos, fours] = replies_lost.digits;
    [
        to_all | kernels::pawns(guarded, Color::White),
        to_all | kernels::knights(guarded),
        to_all | diagonals,
        to_all | straights,
        to_all | diagonals | straights,
        to_all | kernels::kings(zone),
        ones,
        twos,
        fours,
    ]
}

/// Takes out the moves of one parent whose replies follow from the survey.
pub(super) struct Foreseen {
    survey: [u64; SURVEY],
    moves: u64,
    replies_lost: u64,
}

impl Foreseen {
    #[inline(always)]
    pub(super) fn new(survey: [u64; SURVEY]) -> Self {
        Self { survey, moves: 0, replies_lost: 0 }
    }

    /// The replies to all moves that were taken out, from those to a pass.
    #[inline(always)]
    pub(super) fn leaves(&self, replies: u64) -> u64 {
        self.moves * (replies + MOST_OFFERS) - self.replies_lost
    }

    #[inline(always)]
    fn take_out(&mut self, targets: Bitboard, foreseen: u64) -> Bitboard {
        let taken = targets.bits() & foreseen;
        self.moves += taken.popcount();
        for (place, digit) in self.survey[ROLES..].iter().enumerate() {
            self.replies_lost += (taken & digit).popcount() << place;
        }
        targets - Bitboard::from_bits(taken)
    }
}

impl Sieve for Foreseen {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) -> Bitboard {
        let matters = self.survey[role as usize];
        self.take_out(targets, (!matters).where_none(matters >> from.index() & 1))
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, back: u32) -> Bitboard {
        let matters = self.survey[Role::Pawn as usize];
        self.take_out(targets, !(matters | matters >> back))
    }
}
