//! Why a question has no answer. "No route" is an answer, not an error.

use std::fmt;

use knightmoves_bitboard::{Mover, Role};

use crate::{Notation, Origin, Point, ShuffleProgress};

/// A question that is wrong, or past a limit. Any large search can also run out of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The square is not on the board.
    #[non_exhaustive]
    OffBoard {
        /// The square.
        point: Point,
        /// The board's files and ranks.
        size: (u64, u64),
    },
    /// A route would start on a blocked square.
    Blocked(Point),
    /// The position has no piece on the first square, and the rules name none to put there.
    NoPiece(Point),
    /// The rules name a piece other than the one on the first square.
    #[non_exhaustive]
    WrongPiece {
        /// The square.
        at: Point,
        /// What stands there.
        found: Role,
        /// What the rules name.
        asked: Mover,
    },
    /// The two diagrams of a shuffle differ in their sides or their holes.
    DifferentShapes,
    /// The combination is not offered.
    Unsupported(Unsupported),
    /// The work would pass a limit.
    Limit(Limit),
    /// A search for a shuffle reached its limit on states before it had an answer.
    StateLimit(ShuffleProgress),
    /// A search was told to stop before it had an answer.
    Cancelled,
    /// The system refused the memory for a search.
    OutOfMemory,
    /// No square of the board has this sign; see [`Board::marked`](crate::Board::marked).
    NoMark(char),
    /// A square of a tour has an enemy on it. A route may take one, so "no tour" would mislead.
    Capture(Point),
}

/// A limit on the size of a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// Sides run from 1 to 10^18.
    #[error("a board's sides must be from 1 to 10^18")]
    Side,
    /// Coordinates go up to 10^18, either way.
    #[error("coordinates are limited to 10^18")]
    Coordinate,
    /// Searches and maps cover at most 2^30 squares.
    #[error(
        "this needs a search or a map, and those are limited to 2^30 squares (larger boards are for \
         routes of a king or knight with nothing blocked, and for a knight no side under 5)"
    )]
    Squares,
    /// A listed route has at most 10^6 moves.
    #[error("a listed route is limited to 10^6 moves")]
    RouteLength,
    /// Where a formula answers, routes are counted up to 5000 moves.
    #[error("on an empty board, routes are counted only up to 5000 moves")]
    CountedLength,
    /// A tour has from 1 to 64 distinct squares.
    #[error("a tour is limited to between 1 and 64 squares")]
    Stops,
    /// A sign marks at most 2^20 squares.
    #[error("a sign that stands for squares may mark at most 2^20 of them")]
    MarkedSquares,
    /// See [`Router::whole_tour`](crate::Router::whole_tour).
    #[error(
        "a tour of the whole board is limited to 10^6 squares for a knight with nothing blocked, and to 64 free \
         squares for other pieces and boards, or where it has to land on squares again"
    )]
    WholeBoard,
    /// A tour of the whole board is given one square.
    #[error("a whole tour takes one square to start on")]
    WholeBoardStart,
}

/// A combination that is not offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Unsupported {
    /// A position on a board other than 8x8.
    #[error("a position needs the 8x8 board")]
    PositionOnOtherBoard,
    /// A pawn on a board past 8x8.
    #[error("a pawn needs a board of at most 8x8")]
    PieceOnLargeBoard,
    /// A piece other than the knight, the horse and the king on the infinite board.
    #[error("the infinite board is for the knight, the horse and the king only")]
    PieceOnInfiniteBoard,
    /// A blocked square on the infinite board.
    #[error("the infinite board takes no blocked squares")]
    BlockOnInfiniteBoard,
    /// A map of the infinite board.
    #[error("a map needs a finite board, of at most 2^30 squares")]
    MapOfInfiniteBoard,
    /// A tour of a pawn.
    #[error("tours are not offered for pawns")]
    TourOfPawnOrPosition,
    /// A tour of a horse that something can block.
    #[error("tours are not offered for a horse among blockers, whose way back can differ from its way there")]
    TourOfHorse,
    /// A map with no square to start on.
    #[error("a map needs a square to measure from")]
    MapFromNowhere,
}

impl From<Unsupported> for Error {
    fn from(what: Unsupported) -> Self {
        Self::Unsupported(what)
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl Error {
    /// The message, with its squares in this notation.
    pub fn display(self, notation: Notation) -> impl fmt::Display {
        SpelledError(self, notation)
    }
}

struct SpelledError(Error, Notation);

impl fmt::Display for SpelledError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(error, notation) = *self;
        let name = |point: Point| point.display(notation);
        match error {
            Error::OffBoard { point, size: (files, ranks) } => {
                let point = name(point);
                let top = ranks as i64 - 1;
                let [first_rank, last_rank] =
                    if matches!(notation, Notation::Matrix(_)) { [top, 0] } else { [0, top] };
                let first = name(Point::new(0, first_rank));
                let last = name(Point::new(files as i64 - 1, last_rank));
                write!(
                    f,
                    "{point} is off the {files}x{ranks} board; expected a square from {first} to {last}"
                )
            }
            Error::Blocked(point) => write!(f, "{} is blocked, so no route can start there", name(point)),
            Error::NoPiece(point) => {
                write!(f, "{} is empty, and no piece is named to put there", name(point))
            }
            Error::WrongPiece { at, found, asked } => {
                write!(f, "the position has a {found} on {}, but the piece named is {asked}", name(at))
            }
            Error::DifferentShapes => {
                f.write_str("the two diagrams differ in shape; expected the same sides and the same holes")
            }
            Error::Unsupported(what) => what.fmt(f),
            Error::Cancelled => f.write_str("the search was cancelled"),
            Error::Limit(limit) => limit.fmt(f),
            Error::StateLimit(ShuffleProgress { lower_bound, max_states, .. }) => {
                write!(
                    f,
                    "no answer within the limit of {max_states} states; it takes at least {lower_bound} moves, if it can be done"
                )
            }
            Error::Capture(point) => {
                write!(f, "{} is occupied by an enemy, and a tour takes nothing", name(point))
            }
            Error::NoMark(letter) => write!(f, "no free square of the grid is marked {letter:?}"),
            Error::OutOfMemory => f.write_str("there is not enough memory for this search"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let negative = matches!(self, Self::OffBoard { point, .. } if point.file < 0 || point.rank < 0);
        let notation = if negative { Notation::Numeric(Origin::Zero) } else { Notation::Algebraic };
        self.display(notation).fmt(f)
    }
}

impl std::error::Error for Error {}
