//! The options of a front end, put together as rules.

use knightmoves_bitboard::{Fen, Mover};

use crate::{Board, Ending, Rules, Safety, TourOptions, Visits};

/// The rules of movement as a user gives them, each optional. Blocked squares are added afterwards.
#[derive(Clone, Debug, Default)]
pub struct RuleParts {
    /// What moves.
    pub mover: Option<Mover>,
    /// An empty board of the size asked for.
    pub size: Option<Board>,
    /// A board read from a drawing.
    pub grid: Option<Board>,
    /// The other pieces.
    pub position: Option<Fen>,
    /// Whether attacked squares are avoided.
    pub safety: Safety,
}

impl RuleParts {
    /// The rules that the parts describe.
    ///
    /// # Errors
    ///
    /// If the grid is not of the size asked for, or safety is asked for with no position.
    pub fn assemble(self) -> Result<Rules, RulesError> {
        let rules = self.assemble_for_positions_to_come()?;
        if rules.safety != Safety::Ignored && rules.position.is_none() {
            return Err(RulesError::SafetyWithoutPosition);
        }
        Ok(rules)
    }

    /// Like [`RuleParts::assemble`], for queries that may bring their own positions.
    ///
    /// # Errors
    ///
    /// If the grid is not of the size asked for.
    pub fn assemble_for_positions_to_come(self) -> Result<Rules, RulesError> {
        let Self { mover, size, grid, position, safety } = self;
        if let Some(asked) = &size
            && let Some((files, ranks)) = grid.as_ref().and_then(Board::size)
            && asked.size() != Some((files, ranks))
        {
            return Err(RulesError::GridSize { files, ranks });
        }
        Ok(Rules { board: grid.or(size).unwrap_or_default(), mover, position, safety })
    }
}

impl TourOptions {
    /// From the switches that every front end has under these names.
    #[doc(hidden)]
    pub fn from_switches(open: bool, revisit: bool) -> Self {
        let ending = if open { Ending::Open } else { Ending::Closed };
        let visits = if revisit { Visits::Repeated } else { Visits::Once };
        Self::default().with_ending(ending).with_visits(visits)
    }
}

/// The parts contradict each other. A front end may reword this in terms of its own options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The grid is not of the size asked for.
    #[error("the grid is {files}x{ranks}, which is not the size given for the board")]
    GridSize {
        /// The grid's files.
        files: u64,
        /// The grid's ranks.
        ranks: u64,
    },
    /// Nothing attacks without a position.
    #[error("avoiding attacked squares needs a position")]
    SafetyWithoutPosition,
}
