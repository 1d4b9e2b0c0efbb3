//! Games in Portable Game Notation, read as people have them.
//!
//! A [`Reader`] is an iterator of games with their main lines played. A bad game is an error, and the games
//! after it still come.
//!
//! ```
//! use knightmoves_position::Status;
//! use knightmoves_position::pgn::Reader;
//!
//! let text = "[White \"North\"]\n\n1. f3 e5 2. g4 {oops} (2. e4) Qh4# 0-1\n\n1. e4 Ke7 *\n";
//! let mut games = Reader::new(text.as_bytes());
//! let game = games.next().expect("a first game")?;
//! assert_eq!((game.moves().len(), game.end().status()), (4, Status::Checkmate));
//! assert_eq!(game.tag("White").as_deref(), Some(&b"North"[..]));
//! let error = games.next().expect("a second game").unwrap_err();
//! assert_eq!(error.to_string(), "line 5: move 1... 'Ke7': illegal move: a piece of its own side stands on e7");
//! # Ok::<(), knightmoves_position::pgn::Error>(())
//! ```
//!
//! For variations and annotations, [`Reader::next_tokens`] gives a game as it is written.
//!
//! Text is bytes, in any encoding that keeps ASCII. Each word is understood, or makes its game bad. A game
//! ends at its result, at a tag that follows its moves, at a blank line before tags that repeat one of its
//! names, at a line that starts over with `1.`, or at the end of the input. It has at most 16 MiB.

mod comment;
mod error;
mod game;
mod layout;
mod lexer;
mod list;
mod main_line;
mod move_text;
mod numbering;
mod plain;
mod reader;
mod repetitions;
mod scan;
mod split;
mod start;
mod symbols;
mod tag;
mod token;
mod word;

pub use self::error::{Error, ErrorKind};
pub use self::game::Game;
pub use self::move_text::MoveText;
pub use self::reader::{Reader, Tokens};
pub use self::tag::Tag;
pub(crate) use self::tag::unescape;
pub use self::token::Token;

/// The parts that front ends put together themselves, to read games in parallel and without copies.
#[doc(hidden)]
pub mod parts {
    pub use super::comment::{clock, joined};
    pub use super::error::Fault;
    pub use super::layout::count_line_ends;
    pub use super::lexer::Lexer;
    pub use super::main_line::MainLine;
    pub use super::repetitions::Repetitions;
    pub use super::split::{LONGEST_SEARCH, first_game, looks_like_pgn, starts_game, whole_games};
    pub use super::start::variant_named;
}
