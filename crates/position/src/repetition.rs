//! The draws by repetition and by moves without progress, and how often a position has stood.

#[cfg(feature = "std")]
use {
    crate::{Move, Setup},
    alloc::vec::Vec,
    std::collections::HashMap,
};

#[cfg(feature = "alloc")]
use crate::Position;

/// The half moves without a capture or a pawn move that allow a claim.
pub(crate) const FIFTY_MOVES: u32 = 100;
/// The times that a position has to stand to allow a claim.
pub(crate) const THREEFOLD: usize = 3;

/// How often a position is among earlier ones.
#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn occurrences<'a>(position: &Position, earlier: impl Iterator<Item = &'a Position>) -> usize {
    let sought = position.without_clocks();
    let occupied = sought.placement.occupied();
    let is_same =
        |other: &&Position| other.placement().occupied() == occupied && other.without_clocks() == sought;
    earlier.filter(is_same).count()
}

/// Counts how often each position of a game has stood, in time that is linear in the game's length.
///
/// ```
/// use knightmoves_position::{Position, Repetitions};
///
/// let mut position = Position::default();
/// let mut repetitions = Repetitions::default();
/// for text in ["Nf3", "Nf6", "Ng1", "Ng8"] {
///     assert_eq!(repetitions.note(&position), 1);
///     position = position.play(position.parse_san(text)?)?;
/// }
/// assert_eq!(repetitions.note(&position), 2);
/// # Ok::<(), knightmoves_position::MoveError>(())
/// ```
#[cfg(feature = "std")]
#[derive(Clone, Debug, Default)]
pub struct Repetitions {
    /// The first positions since the last capture or pawn move.
    listed: Vec<Position>,
    later: HashMap<Setup, usize>,
}

#[cfg(feature = "std")]
impl Repetitions {
    /// So many positions are compared one by one, which is quicker than hashing. Few games need more.
    const MOST_LISTED: usize = 128;

    /// Forgets all, for another game.
    #[inline]
    pub fn clear(&mut self) {
        self.listed.clear();
        if !self.later.is_empty() {
            self.later = HashMap::new();
        }
    }

    /// Notes the next position of the game, and tells how often it has now stood.
    #[inline]
    pub fn note(&mut self, position: &Position) -> usize {
        if position.halfmove_clock() == 0 {
            self.clear();
        }
        let listed = occurrences(position, self.listed.iter().rev());
        if self.listed.len() < Self::MOST_LISTED {
            self.listed.push(*position);
            return listed + 1;
        }
        let count = self.later.entry(position.without_clocks()).or_insert(listed);
        *count += 1;
        *count
    }

    /// Forgets all, and tells how often the end of a game has stood, given the steps that led to it.
    #[inline]
    pub fn of_end(
        &mut self,
        history: impl ExactSizeIterator<Item = (Position, Move)>,
        end: &Position,
    ) -> usize {
        // Even with null moves, a position needs two half moves to come back.
        let reversible = history.len().min(end.halfmove_clock() as usize);
        if reversible < 2 {
            return 1;
        }
        self.clear();
        let irreversible = history.len() - reversible;
        history.skip(irreversible).for_each(|(before, _)| _ = self.note(&before));
        self.note(end)
    }
}
