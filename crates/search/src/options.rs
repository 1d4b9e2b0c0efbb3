//! From the options that a user gives to a router. Every front end goes this way.

use knightmoves_bitboard::{Fen, Mover};

use crate::spelling::{self, End};
use crate::{Board, Error, Notation, Numbering, Origin, ParsePointError, Point, Router, Rules, Safety};

/// The rules of movement as a user gives them: each is optional, and they may contradict each other. A program
/// that knows its rules can make [`Rules`] directly.
///
/// ```
/// use knightmoves_search::{Notation, RuleOptions};
///
/// let mut options = RuleOptions::default();
/// options.size = Some("3x4".parse()?);
/// options.blocked.push(("b3".parse()?, Notation::Algebraic));
/// let router = options.resolve()?.router;
/// assert_eq!(router.distance("a1".parse()?, "b4".parse()?)?, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RuleOptions {
    /// What moves.
    pub mover: Option<Mover>,
    /// An empty board of the size asked for.
    pub size: Option<Board>,
    /// A board read from a drawing.
    pub grid: Option<Board>,
    /// More blocked squares, each with the notation in which an error should name it.
    pub blocked: Vec<(Point, Notation)>,
    /// The other pieces.
    pub position: Option<Fen>,
    /// Whether attacked squares are avoided.
    pub safety: Safety,
    /// What the first file and rank are called in numeric coordinates.
    pub origin: Origin,
    /// Whether numeric coordinates are the row and then the column, from the top left.
    pub is_matrix: bool,
}

/// A router, and how the user spells its squares.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ResolvedRules {
    /// It answers under the rules.
    pub router: Router,
    /// Which square a pair of numbers names.
    pub numbering: Numbering,
    /// Whether the board is a grid, so that a single character is a mark.
    pub is_drawn: bool,
}

/// Why options give no rules. A front end may reword it in terms of its own.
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
    /// Rows are counted from the top.
    #[error("a matrix counts rows from the top, which the infinite board lacks")]
    InfiniteMatrix,
    /// A square that was given in this notation cannot be blocked.
    #[error("{}", .0.display(*.1))]
    Block(Error, Notation),
    /// See [`Router::new`].
    #[error(transparent)]
    Router(#[from] Error),
}

impl RuleOptions {
    /// The board, before any more squares are blocked.
    pub fn board(&self) -> Board {
        self.grid.as_ref().or(self.size.as_ref()).cloned().unwrap_or_default()
    }

    /// Which square a pair of numbers names on that board.
    ///
    /// # Errors
    ///
    /// [`RulesError::InfiniteMatrix`].
    pub fn numbering(&self) -> Result<Numbering, RulesError> {
        if !self.is_matrix {
            return Ok(self.origin.into());
        }
        let size = self.grid.as_ref().or(self.size.as_ref()).map_or(Board::default().size(), Board::size);
        size.map(|(_, rows)| Numbering::matrix(self.origin, rows)).ok_or(RulesError::InfiniteMatrix)
    }

    /// Checks the options, and makes their router.
    ///
    /// # Errors
    ///
    /// See [`RulesError`].
    pub fn resolve(self) -> Result<ResolvedRules, RulesError> {
        if self.safety != Safety::Ignored && self.position.is_none() {
            return Err(RulesError::SafetyWithoutPosition);
        }
        self.resolve_for_positions_to_come()
    }

    /// Like [`RuleOptions::resolve`], for queries that may bring their own positions.
    ///
    /// # Errors
    ///
    /// Any but [`RulesError::SafetyWithoutPosition`].
    pub fn resolve_for_positions_to_come(self) -> Result<ResolvedRules, RulesError> {
        let numbering = self.numbering()?;
        let Self { mover, size, grid, blocked, position, safety, .. } = self;
        if let Some(asked) = &size
            && let Some((files, ranks)) = grid.as_ref().and_then(Board::size)
            && asked.size() != Some((files, ranks))
        {
            return Err(RulesError::GridSize { files, ranks });
        }
        let is_drawn = grid.is_some();
        let mut board = grid.or(size).unwrap_or_default();
        for (mut point, mut notation) in blocked {
            // The board may have been given another size since the square was read.
            if let Notation::Matrix(as_read) = notation {
                let [row, column] = as_read.numbers(point);
                point = numbering.point(row, column).unwrap_or(point);
                notation = numbering.notation();
            }
            board.block(point).map_err(|error| RulesError::Block(error, notation))?;
        }
        Ok(ResolvedRules {
            router: Router::new(Rules { board, mover, position, safety })?,
            numbering,
            is_drawn,
        })
    }
}

impl ResolvedRules {
    /// The router's board.
    #[inline]
    pub const fn board(&self) -> &Board {
        &self.router.rules().board
    }

    /// How answers spell squares, if the first square was spelled so. The infinite board has squares
    /// with no letters, so there they are all numbers.
    #[inline]
    pub const fn notation(&self, first: Notation) -> Notation {
        if self.board().size().is_some() { first } else { self.numbering.notation() }
    }

    /// The mark that a text is, if the board is a grid.
    #[inline]
    pub fn mark(&self, text: &[u8]) -> Option<char> {
        self.is_drawn.then(|| spelling::mark(text))?
    }

    /// Reads a square, or on a grid a mark.
    ///
    /// # Errors
    ///
    /// As [`spelling::square`].
    pub fn read_end(&self, text: &[u8]) -> Result<End, ParsePointError> {
        match self.mark(text) {
            Some(sign) => Ok(End::Mark(sign)),
            None => {
                spelling::square(text, self.numbering).map(|(point, notation)| End::Square(point, notation))
            }
        }
    }
}
