//! Counting the moves of several positions at once, one in each vector lane.
//!
//! The plain loop is `for position in positions { position.count_legal_moves() }`, with the generator of
//! `generate.rs` inside. Lanes can neither branch nor look up tables, so [`count`] changes three things:
//!
//! 1. Every position is turned so that White is to move. Captures en passant are counted outside.
//! 2. Fills give the danger set, the pins and the checks, and masks stand in for branches.
//! 3. There is no loop over sliders. Rays of one direction never overlap, so one popcount counts all
//!    sliders that go that way.

use knightmoves_bitboard::kernels::{self, Step, shift, slide};
use knightmoves_bitboard::lanes::{Kernel, Word, dispatch};
use knightmoves_bitboard::{Bitboard, Color, InstructionSet, Role};

use crate::Position;
use crate::castling::{C_FILE, D_FILE, F_FILE, G_FILE};
use crate::generate::Counter;

/// The sets that describe a position with White to move and no capture en passant.
pub(crate) const SETS: usize = 8;
/// The lanes of the widest vector.
pub(crate) const WIDEST: usize = 8;

impl Position {
    /// White's pieces and Black's; pawns, knights, diagonal sliders, straight sliders and kings; and
    /// White's castling rooks.
    #[inline(always)]
    pub(crate) fn sets(&self) -> [u64; SETS] {
        let placement = self.placement();
        let white = placement.by_color(Color::White);
        let queens = placement.by_role(Role::Queen);
        [
            white.bits(),
            placement.by_color(Color::Black).bits(),
            placement.by_role(Role::Pawn).bits(),
            placement.by_role(Role::Knight).bits(),
            (placement.by_role(Role::Bishop) | queens).bits(),
            (placement.by_role(Role::Rook) | queens).bits(),
            placement.by_role(Role::King).bits(),
            (self.0.castling_rooks & white).bits(),
        ]
    }

    /// The scalar count, for White to move.
    #[inline(always)]
    pub(crate) fn count_for_white(&self) -> usize {
        let mut counter = Counter(0);
        self.generate(Color::White, Bitboard::FULL, Bitboard::FULL, &mut counter);
        counter.0
    }
}

/// Counts the legal moves of each position, as [`Position::count_legal_moves`] would, but several at a time.
///
/// ```
/// use knightmoves_position::{InstructionSet, Position, batch_move_counts};
///
/// let positions = [Position::default(), "8/8/8/8/8/8/k7/7K b".parse()?];
/// let mut counts = [0; 2];
/// batch_move_counts(&positions, &mut counts, InstructionSet::detect());
/// assert_eq!(counts, [20, 5]);
/// # Ok::<(), knightmoves_position::ParsePositionError>(())
/// ```
///
/// # Panics
///
/// If the slices differ in length.
pub fn batch_move_counts(positions: &[Position], counts: &mut [u16], instruction_set: InstructionSet) {
    assert_eq!(positions.len(), counts.len(), "each position needs one count");
    dispatch(instruction_set, CountKernel { positions, counts });
}

struct CountKernel<'a> {
    positions: &'a [Position],
    counts: &'a mut [u16],
}

impl Kernel for CountKernel<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Word>(self, zero: W) {
        // Filled well ahead of their use: a vector load stalls on stores that are still under way.
        const BLOCK: usize = 4 * WIDEST;
        let mut columns = [[0; BLOCK]; SETS];
        let mut found = [0; BLOCK];
        for (positions, counts) in self.positions.chunks(BLOCK).zip(self.counts.chunks_mut(BLOCK)) {
            for (lane, position) in positions.iter().enumerate() {
                let position = if position.turn() == Color::White { *position } else { position.mirrored() };
                if W::LANES == 1 {
                    counts[lane] = position.count_for_white() as u16;
                    continue;
                }
                counts[lane] = position
                    .en_passant()
                    .map_or(0, |square| position.en_passant_takers(Color::White, square).len() as u16);
                for (column, set) in columns.iter_mut().zip(position.sets()) {
                    column[lane] = set;
                }
            }
            if W::LANES > 1 {
                for lane in (0..positions.len()).step_by(W::LANES) {
                    count(load(zero, &columns, lane)).store(&mut found[lane..]);
                }
                for (count, &found) in counts.iter_mut().zip(&found) {
                    *count += found as u16;
                }
            }
        }
    }
}

#[inline(always)]
pub(crate) fn load<W: Word, const N: usize>(zero: W, columns: &[[u64; N]; SETS], lane: usize) -> [W; SETS] {
    let mut sets = [zero; SETS];
    for (set, column) in sets.iter_mut().zip(columns) {
        *set = zero.load(&column[lane..]);
    }
    sets
}

/// What Black's pieces mean for White's king.
struct Threats<W> {
    danger: W,
    checkers: W,
    /// The checkers, and the squares between them and the king.
    check_lines: W,
}

impl<W: Word> Threats<W> {
    /// Adds the sliders that move along one axis, and gives the first pieces that they pin or see behind.
    #[inline(always)]
    fn axis(&mut self, sliders: W, king: W, empty: W, (files, ranks): Step) -> W {
        self.direction(sliders, king, empty, (files, ranks))
            | self.direction(sliders, king, empty, (-files, -ranks))
    }

    #[inline(always)]
    fn direction(&mut self, sliders: W, king: W, empty: W, step: Step) -> W {
        let (files, ranks) = step;
        let attacked = slide(sliders, empty, step);
        let sight = slide(king, empty, (-files, -ranks));
        // The king cannot step back along the line of a check.
        self.danger = self.danger | attacked | shift(attacked & king, step);
        self.checkers = self.checkers | sight & sliders;
        self.check_lines = self.check_lines | sight.where_any(sight & sliders);
        attacked & sight
    }
}

#[inline(always)]
fn slider_moves<W: Word>(sliders: W, empty: W, allowed: W, (files, ranks): Step) -> W {
    let forth = slide(sliders, empty, (files, ranks));
    let back = slide(sliders, empty, (-files, -ranks));
    (forth & allowed).popcount().plus((back & allowed).popcount())
}

/// The squares of a rank from one single square to another, both included.
#[inline(always)]
fn span<W: Word>(a: W, b: W) -> W {
    (a.minus(a.splat(1)) ^ b.minus(a.splat(1))) | a | b
}

/// The number of White's legal moves in each lane. Work is skipped only where no lane has such pieces.
#[inline(always)]
pub(crate) fn count<W: Word>(sets: [W; SETS]) -> W {
    const RANK: Step = (1, 0);
    const FILE: Step = (0, 1);
    const RISING: Step = (1, 1);
    const FALLING: Step = (-1, 1);
    const LAST_RANK_SHIFT: u32 = 56;
    let [white, black, pawns, knights, diagonal, straight, kings, castling_rooks] = sets;
    let zero = white.splat(0);
    let one = white.splat(1);
    let empty = !(white | black);
    let king = kings & white;

    let near = black & (kernels::knights(king) & knights | kernels::pawns(king, Color::White) & pawns);
    let danger = kernels::pawns(pawns & black, Color::Black)
        | kernels::knights(knights & black)
        | kernels::kings(kings & black);
    let mut threats = Threats { danger, checkers: near, check_lines: near };
    // The pieces that are pinned along each axis.
    let mut on_rank = zero;
    let mut on_file = zero;
    let mut on_rising = zero;
    let mut on_falling = zero;
    if (straight & black).any() {
        on_rank = threats.axis(straight & black, king, empty, RANK);
        on_file = threats.axis(straight & black, king, empty, FILE);
    }
    if (diagonal & black).any() {
        on_rising = threats.axis(diagonal & black, king, empty, RISING);
        on_falling = threats.axis(diagonal & black, king, empty, FALLING);
    }
    let Threats { danger, checkers, check_lines } = threats;
    // Pieces other than the king may go anywhere, onto the line of one check, or nowhere.
    let second_checkers = checkers & checkers.minus(one);
    let meets_check = (check_lines | (!zero).where_none(checkers)).where_none(second_checkers);
    let allowed = meets_check & !white;
    let free = white & !(on_rank | on_file | on_rising | on_falling);

    let mut moves = (kernels::kings(king) & !(white | danger)).popcount();
    if (straight & white).any() {
        moves = moves.plus(slider_moves(straight & (free | white & on_rank), empty, allowed, RANK));
        moves = moves.plus(slider_moves(straight & (free | white & on_file), empty, allowed, FILE));
    }
    if (diagonal & white).any() {
        moves = moves.plus(slider_moves(diagonal & (free | white & on_rising), empty, allowed, RISING));
        moves = moves.plus(slider_moves(diagonal & (free | white & on_falling), empty, allowed, FALLING));
    }
    // Two knights can share a target, so they are counted one at a time.
    let mut riders = knights & free;
    while riders.any() {
        let others = riders & riders.minus(one);
        moves = moves.plus((kernels::knights(riders ^ others) & allowed).popcount());
        riders = others;
    }

    // Pushes land on empty squares and captures do not, so one count serves for both.
    let pushes = kernels::pawn_pushes(pawns & (free | white & on_file), empty, Color::White);
    let first = (pushes | shift(pawns & (free | white & on_rising), RISING) & black) & allowed;
    let second = shift(pawns & (free | white & on_falling), FALLING) & black & allowed;
    moves = moves.plus(first.popcount()).plus(second.popcount());
    if ((first | second) >> LAST_RANK_SHIFT).any() {
        // Side by side in one word. Each is four moves, of which one is counted already.
        let promotions = (first >> LAST_RANK_SHIFT | second >> LAST_RANK_SHIFT << 8).popcount();
        moves = moves.plus(promotions).plus(promotions << 1);
    }

    if castling_rooks.any() {
        let rooks = castling_rooks & free;
        let lower = king.minus(one);
        let king_side = (rooks & !lower, 1 << G_FILE, 1 << F_FILE);
        let queen_side = (rooks & lower, 1 << C_FILE, 1 << D_FILE);
        for (rook, king_to, rook_to) in [king_side, queen_side] {
            let king_path = span(king, zero.splat(king_to));
            let rook_path = span(rook, zero.splat(rook_to));
            let obstacles = (king_path | rook_path) & !(empty | king | rook) | king_path & danger;
            moves = moves.plus(one.where_any(rook).where_none(obstacles));
        }
    }
    moves
}
