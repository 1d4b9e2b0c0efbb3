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
//! [`Game::tree`] gives a game with its variations and annotations, as a [`Tree`] that can be edited and written.
//! [`Reader::next_tokens`] gives it just as it is written.
//!
//! Text is bytes, in any encoding that keeps ASCII. Each word is understood, or makes its game bad. A game
//! ends at its result, at a tag that follows its moves, at a blank line before tags that repeat one of its
//! names, at a line that starts over with `1.`, or at the end of the input. It has at most 16 MiB.

mod comment;
mod copying;
mod error;
mod evaluation;
mod game;
mod layout;
mod lexer;
mod line;
mod list;
mod main_line;
mod move_text;
mod one_game;
mod plain;
mod reader;
mod scan;
mod skim;
pub mod split;
mod start;
mod symbols;
mod tag;
mod token;
mod tree;
mod word;

pub use self::error::{Error, ErrorKind, Fault};
pub use self::evaluation::Evaluation;
pub use self::game::Game;
pub use self::lexer::Lexer;
pub use self::main_line::MainLine;
pub use self::move_text::MoveText;
pub use self::one_game::tokens_of_game;
pub use self::reader::{Reader, Tokens};
pub use self::start::variant_named;
pub use self::tag::Tag;
pub(crate) use self::tag::unescape;
pub use self::token::Token;
pub use self::tree::{Annotations, Comments, NodeId, Omit, Step, TagError, Tags, Tree};
