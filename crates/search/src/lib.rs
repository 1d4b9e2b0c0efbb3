//! Shortest routes for chess pieces, by breadth-first search on bitboards.
//!
//! A layer is the set of squares that take exactly so many moves to reach, and the next one is
//! `attacks(layer) & unvisited`. Everything else follows from the layers.
//!
//! | question | ask |
//! |---|---|
//! | a knight on the empty 8x8 board | [`knight_distance`] |
//! | any piece on a set of free squares, up to 8x8 | [`Area`] |
//! | many such queries, each with its own blockers | [`batch_distances`] |
//! | any board or position, by whichever method is fastest | [`Router`] |
//! | the same, from options as a user gives them | [`RuleOptions`], [`spelling`] |
//! | the shortest tour of up to 64 squares | [`Router::tour`] |
//! | a knight's tour of a whole board | [`Router::whole_tour`] |
//! | the fewest moves between two arrangements of pieces | [`shuffle()`] |
//!
//! ```
//! use knightmoves_search::{Board, Router, Rules};
//!
//! let mut board = Board::default();
//! board.block("c3".parse()?)?;
//! let router = Router::new(Rules::new(board))?;
//! let route = router.route("e2".parse()?, "e4".parse()?)?.expect("g3 is free");
//! assert_eq!(route[1].to_string(), "g3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod batch;
mod board;
mod count;
mod descent;
mod error;
mod formula;
mod grid;
mod layers;
mod map;
mod marks;
mod memory;
mod movement;
mod numbering;
mod options;
mod point;
mod router;
mod rules;
mod shortcut;
mod shuffle;
pub mod spelling;
mod table;
mod tiles;
mod tour;
mod watch;
mod whole;

pub use area::Area;
pub use batch::{Query, batch_distances};
pub use board::{Board, ParseBoardError};
pub use count::RouteCount;
pub use error::{Error, Limit, Unsupported};
pub use grid::{GridError, GridParser};
pub use knightmoves_bitboard::{
    Bitboard, Color, Fen, FenError, InstructionSet, Leap, Mover, ParseInstructionSetError, ParseMoverError,
    ParseSquareError, Piece, Placement, Role, Square, Squares,
};
pub use layers::Layers;
pub use map::DistanceMap;
pub use numbering::{Numbering, Origin};
pub use options::{ResolvedRules, RuleOptions, RulesError};
pub use point::{Notation, ParsePointError, Point};
pub use router::{Router, Routes};
pub use rules::{Rules, Safety};
pub use shuffle::{
    Diagram, ParseDiagramError, ShuffleOptions, ShuffleProgress, shuffle, shuffle_cancelled_by,
    shuffle_watched,
};
pub use table::knight_distance;
pub use tour::{Coverage, Ending, Obstacle, Tour, TourOptions, TourProgress, TourSwitches, Visits};

/// Runs the example of the README.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
