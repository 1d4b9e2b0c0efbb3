//! The rules of chess and Chess960 on bitboards: legal moves, FEN, EPD, SAN, UCI, PGN and perft.
//!
//! A [`Position`] is always valid, small and `Copy`; playing a [`Move`] gives a new one. An editable
//! [`Setup`] becomes a position through a check.
//!
//! ```
//! use knightmoves_position::{Position, Status};
//!
//! let mut position = Position::default();
//! assert_eq!(position.legal_moves().len(), 20);
//! for text in ["f3", "e7e5", "g4", "Qh4#"] {
//!     position = position.play(position.parse_move(text)?)?;
//! }
//! assert_eq!(position.status(), Status::Checkmate);
//! assert_eq!(position.to_string(), "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3");
//! # Ok::<(), knightmoves_position::MoveError>(())
//! ```
//!
//! The crate is `no_std`, and move generation never allocates.
//!
//! | feature | adds |
//! |---|---|
//! | `alloc` | `Game`, with undo, repetition and its `Outcome`; `Board`, which can also be edited, and may be invalid |
//! | `std` (default) | `alloc`, `Epd`, `pgn`, `Perft`, and AVX2 and AVX-512 chosen at run time |
//! | `serde` | `Serialize` and `Deserialize` for [`Square`], [`Move`], [`Uci`], [`Variant`] and [`Position`], checked on the way in |

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "alloc")]
mod board;
mod castling;
mod chess960;
mod effects;
#[cfg(feature = "std")]
mod epd;
mod fen;
#[cfg(feature = "alloc")]
mod game;
mod generate;
mod lanes;
mod legal;
mod magics;
mod moves;
mod notation;
#[cfg(feature = "alloc")]
mod outcome;
#[cfg(feature = "std")]
mod perft;
#[cfg(feature = "std")]
pub mod pgn;
mod play;
#[cfg(feature = "alloc")]
pub mod polyglot;
mod position;
mod repetition;
#[cfg(feature = "serde")]
mod serde;
mod setup;
mod tables;
mod zobrist;

#[cfg(feature = "alloc")]
pub use board::{Board, BoardState};
pub use castling::{CastlingRights, CastlingSide, Variant};
#[cfg(feature = "std")]
pub use epd::{Epd, EpdError, EpdLine, pasted_fen};
pub use fen::{FEN_ROOM, ParsePositionError};
#[cfg(feature = "alloc")]
pub use game::Game;
pub use knightmoves_bitboard::{
    Bitboard, Color, Fen, FenError, File, InstructionSet, ParseInstructionSetError, ParseSquareError, Piece,
    Placement, Rank, Role, Square, Squares,
};
pub use lanes::batch_move_counts;
pub use legal::MoveSets;
pub use moves::{Move, MoveList, MoveListIntoIter};
pub use notation::{Illegality, MoveError, San, Uci};
#[cfg(feature = "alloc")]
pub use outcome::{GameResult, Outcome, ParseResultError, Termination};
#[cfg(feature = "std")]
pub use perft::{
    Perft, PerftError, PerftParts, PerftRecordError, PerftStats, Reuse, Threads, TrickyPositions,
};
pub use position::{Position, Status};
#[cfg(feature = "std")]
pub use repetition::Repetitions;
pub use setup::{Faults, Setup};
#[doc(hidden)]
pub use zobrist::split_mix;

/// Runs the example of the README.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
