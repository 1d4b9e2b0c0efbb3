//! Squares, sets of squares and attacks, as 64-bit masks.
//!
//! A [`Bitboard`] is a set of [`Square`]s. A [`Mover`] gives the attacks of a whole set at once, by
//! shifts and fills, and [`Square::attacks`] those of one piece. A [`Placement`] is the pieces on a
//! board, as read from a [`Fen`].
//!
//! ```
//! use knightmoves_bitboard::{Bitboard, Mover, Square};
//!
//! let knights = Bitboard::from_iter([Square::A1, Square::H1]);
//! let attacked = Mover::Knight.attacks(knights, Bitboard::EMPTY);
//! assert_eq!(Vec::from_iter(attacked), [Square::C2, Square::F2, Square::B3, Square::G3]);
//! ```
//!
//! The crate is `no_std` and never allocates. Its default feature `std` only adds the detection of
//! the CPU's [`InstructionSet`]. The feature `serde` writes and reads a [`Square`] as its name.

#![cfg_attr(not(test), no_std)]

mod attacks;
mod bitboard;
mod fen;
mod geometry;
mod instruction_set;
#[doc(hidden)]
pub mod kernels;
#[doc(hidden)]
pub mod lanes;
mod line;
mod mover;
mod piece;
mod placement;
#[cfg(feature = "serde")]
mod serde;
mod square;

pub use bitboard::{Bitboard, Squares};
pub use fen::{Fen, FenError};
pub use instruction_set::{InstructionSet, ParseInstructionSetError};
pub use line::{File, Rank};
pub use mover::{Leap, Mover, ParseMoverError};
pub use piece::{Color, Piece, Role};
pub use placement::Placement;
pub use square::{ParseSquareError, Square};

/// Runs the example of the README.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
