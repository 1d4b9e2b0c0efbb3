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

/// The axes that sliders move along.
pub(crate) const RANK: Step = (1, 0);
pub(crate) const FILE: Step = (0, 1);
pub(crate) const RISING: Step = (1, 1);
pub(crate) const FALLING: Step = (-1, 1);
const LAST_RANK_SHIFT: u32 = 56;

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

    /// The reverse of [`Position::sets`], with White to move.
    #[cfg(feature = "std")]
    #[inline(always)]
    pub(crate) fn from_sets(sets: [u64; SETS]) -> Self {
        let [white, black, pawns, knights, diagonal, straight, kings, castling_rooks] =
            sets.map(Bitboard::from_bits);
        let roles = [pawns, knights, diagonal - straight, straight - diagonal, diagonal & straight, kings];
        let placement = crate::Placement::from_sets(roles, [white, black]);
        Self(crate::Setup { placement, castling_rooks, ..Default::default() })
    }

    /// This position, or its mirror image, which has as many moves.
    #[inline(always)]
    pub(crate) fn with_turn_of(&self, color: Color) -> Self {
        if self.turn() == color { *self } else { self.mirrored() }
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
                let position = position.with_turn_of(Color::White);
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

/// The lanes of a word, and zeros after them.
#[cfg(feature = "std")]
#[inline(always)]
pub(crate) fn spread<W: Word>(word: W) -> [u64; WIDEST] {
    let mut lanes = [0; WIDEST];
    word.store(&mut lanes);
    lanes
}

#[cfg(feature = "std")]
#[inline(always)]
pub(crate) fn sum<W: Word>(word: W) -> u64 {
    spread(word).iter().sum()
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
fn slider_moves<W: Word>(
    sliders: W,
    empty: W,
    allowed: W,
    (files, ranks): Step,
    visitor: &mut impl LaneVisitor<W>,
) {
    visitor.moves(slide(sliders, empty, (files, ranks)) & allowed);
    visitor.moves(slide(sliders, empty, (-files, -ranks)) & allowed);
}

/// The squares of a rank from one single square to another, both included.
#[inline(always)]
fn span<W: Word>(a: W, b: W) -> W {
    (a.minus(a.splat(1)) ^ b.minus(a.splat(1))) | a | b
}

/// What castling one way needs.
pub(crate) struct Castling<W> {
    /// Empty where there is no right.
    pub(crate) rook: W,
    pub(crate) king_path: W,
    pub(crate) rook_path: W,
}

#[inline(always)]
pub(crate) fn castlings<W: Word>(king: W, rooks: W) -> [Castling<W>; 2] {
    #[inline(always)]
    fn castling<W: Word>(king: W, rook: W, king_file: u8, rook_file: u8) -> Castling<W> {
        let king_path = span(king, king.splat(1 << king_file));
        Castling { rook, king_path, rook_path: span(rook, king.splat(1 << rook_file)) }
    }
    let lower = king.minus(king.splat(1));
    [castling(king, rooks & !lower, G_FILE, F_FILE), castling(king, rooks & lower, C_FILE, D_FILE)]
}

/// Takes the moves of each lane as sets of targets.
pub(crate) trait LaneVisitor<W> {
    /// One move onto each target.
    fn moves(&mut self, targets: W);

    /// Two sets that came as moves, of which those on the last rank are four moves each.
    fn promotions(&mut self, first: W, second: W);

    /// 1 where castling one way is legal.
    fn castling(&mut self, moves: W);
}

/// The squares of two sets on the last rank, counted side by side in one word.
#[inline(always)]
pub(crate) fn on_last_rank<W: Word>(first: W, second: W) -> W {
    (first >> LAST_RANK_SHIFT | second >> LAST_RANK_SHIFT << 8).popcount()
}

#[inline(always)]
pub(crate) fn thrice<W: Word>(number: W) -> W {
    number.plus(number << 1)
}

struct LaneCounter<W>(W);

impl<W: Word> LaneVisitor<W> for LaneCounter<W> {
    #[inline(always)]
    fn moves(&mut self, targets: W) {
        self.0 = self.0.plus(targets.popcount());
    }

    #[inline(always)]
    fn promotions(&mut self, first: W, second: W) {
        self.0 = self.0.plus(thrice(on_last_rank(first, second)));
    }

    #[inline(always)]
    fn castling(&mut self, moves: W) {
        self.0 = self.0.plus(moves);
    }
}

/// The number of White's legal moves in each lane.
#[inline(always)]
pub(crate) fn count<W: Word>(sets: [W; SETS]) -> W {
    let mut counter = LaneCounter(sets[0].splat(0));
    visit(sets, &mut counter);
    counter.0
}

/// Visits White's legal moves in each lane. Work is skipped only where no lane has such pieces.
#[inline(always)]
pub(crate) fn visit<W: Word>(sets: [W; SETS], visitor: &mut impl LaneVisitor<W>) {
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

    visitor.moves(kernels::kings(king) & !(white | danger));
    if (straight & white).any() {
        slider_moves(straight & (free | white & on_rank), empty, allowed, RANK, visitor);
        slider_moves(straight & (free | white & on_file), empty, allowed, FILE, visitor);
    }
    if (diagonal & white).any() {
        slider_moves(diagonal & (free | white & on_rising), empty, allowed, RISING, visitor);
        slider_moves(diagonal & (free | white & on_falling), empty, allowed, FALLING, visitor);
    }
    // Two knights can share a target, so they are counted one at a time.
    let mut riders = knights & free;
    while riders.any() {
        let others = riders & riders.minus(one);
        visitor.moves(kernels::knights(riders ^ others) & allowed);
        riders = others;
    }

    // Pushes land on empty squares and captures do not, so one count serves for both.
    let pushes = kernels::pawn_pushes(pawns & (free | white & on_file), empty, Color::White);
    let first = (pushes | shift(pawns & (free | white & on_rising), RISING) & black) & allowed;
    let second = shift(pawns & (free | white & on_falling), FALLING) & black & allowed;
    visitor.moves(first);
    visitor.moves(second);
    if ((first | second) >> LAST_RANK_SHIFT).any() {
        visitor.promotions(first, second);
    }

    if castling_rooks.any() {
        for Castling { rook, king_path, rook_path } in castlings(king, castling_rooks & free) {
            let obstacles = (king_path | rook_path) & !(empty | king | rook) | king_path & danger;
            visitor.castling(one.where_any(rook).where_none(obstacles));
        }
    }
}
