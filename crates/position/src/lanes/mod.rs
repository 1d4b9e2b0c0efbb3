//! Counting the moves of several positions at once, one in each vector lane.
//!
//! The plain loop is `for position in positions { position.count_legal_moves() }`, with the generator of
//! `generate.rs` inside. Lanes can neither branch nor look up tables, so [`count`] changes three things:
//!
//! 1. Every position is turned so that White is to move. Captures en passant are counted outside.
//! 2. Fills give the danger set, the pins and the checks, and masks stand in for branches.
//! 3. There is no loop over sliders. Rays of one direction never overlap, so one popcount counts all
//!    sliders that go that way.
//!
//! Where White's king has one square in all lanes, as among the children of one position, `shared_king.rs`
//! leaves out most of the second step.

mod king;
mod moves;
#[cfg(feature = "std")]
mod shared_king;
mod threats;

use knightmoves_bitboard::kernels::Step;
use knightmoves_bitboard::lanes::{Kernel, Word, dispatch};
use knightmoves_bitboard::{Bitboard, Color, InstructionSet, Role};

pub(crate) use self::king::AnyKing;
pub(crate) use self::moves::count;
#[cfg(feature = "std")]
pub(crate) use self::moves::{Findings, LaneCounter, LaneVisitor, on_last_rank, thrice, visit};
#[cfg(feature = "std")]
pub(crate) use self::{king::castlings, shared_king::SharedKing};
use crate::Position;

/// The sets that describe a position with White to move and no capture en passant.
pub(crate) const SETS: usize = 8;
/// The lanes of the widest vector.
pub(crate) const WIDEST: usize = 8;

/// The axes that sliders move along.
pub(crate) const RANK: Step = (1, 0);
pub(crate) const FILE: Step = (0, 1);
pub(crate) const RISING: Step = (1, 1);
pub(crate) const FALLING: Step = (-1, 1);
const AXES: [Step; 4] = [RANK, FILE, RISING, FALLING];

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
                counts[lane] = position
                    .en_passant()
                    .map_or(0, |square| position.en_passant_takers(Color::White, square).len() as u16);
                for (column, set) in columns.iter_mut().zip(position.sets()) {
                    column[lane] = set;
                }
            }
            for lane in (0..positions.len()).step_by(W::LANES) {
                let sets = load(zero, &columns, lane);
                count(sets, &AnyKing::of(sets)).store(&mut found[lane..]);
            }
            for (count, &found) in counts.iter_mut().zip(&found) {
                *count += found as u16;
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

/// The set in a word of one lane.
#[inline(always)]
fn only_lane<W: Word>(word: W) -> Bitboard {
    Bitboard::from_bits(spread(word)[0])
}

/// The lanes of a word, and zeros after them.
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
