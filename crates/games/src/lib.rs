//! Chess games and positions in bulk: PGN, lines of FEN or EPD, and tables, replayed on every core.
//!
//! A [`Reader`] has the options, and turns a [`Source`] into a [`Scan`]: an iterator in the source's order. A bad
//! game is an [`Error::Game`], and the games after it still come.
//!
//! | to get | call |
//! |---|---|
//! | what a function makes of each [`Game`], in parallel | [`Reader::map`] |
//! | the games themselves | [`Reader::games`] |
//! | a row of [fields](Field) for each game or position, as [`Value`]s | [`Reader::rows`] |
//!
//! ```
//! use knightmoves_games::{Reader, Source, Subject, Value};
//!
//! let source = Source::from_reader("the table", &b"id,moves\nk7,e4 f5 Qh5+\n"[..]);
//! let mut rows = Reader::new().rows(source, Subject::Games, "id,plies,check")?;
//! let row = rows.next().expect("a game")?.value;
//! assert_eq!(row, [Value::Text("k7".into()), Value::Integer(3), Value::Boolean(true)]);
//! # Ok::<(), knightmoves_games::Error>(())
//! ```

mod error;
mod fields;
mod game;
mod kind;
mod reader;
mod row;
mod rows;
mod scan;
mod starts;
mod worker;

pub use error::{BadGame, Error};
pub use fields::{Field, Selection, Subject, Type};
pub use game::Game;
pub use knightmoves_position as position;
pub use knightmoves_records::table::Value;
pub use knightmoves_records::{Encoding, Numbered, Source};
pub use reader::Reader;
pub use scan::Scan;

/// Runs the example of the README.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
