//! Chess games and positions in bulk: PGN, lines of FEN or EPD, and tables, replayed on every core.
//!
//! A [`Reader`] has the options, and turns a [`Source`] into a [`Scan`]: an iterator in the source's order. A bad
//! game is an [`Error::Game`], and the games after it still come.
//!
//! | to get | call |
//! |---|---|
//! | what a function makes of each [`Game`], in parallel | [`Reader::map`] |
//! | the games themselves | [`Reader::games`] |
//! | what it makes of each position | [`Reader::map_positions`] |
//! | a row of [fields](Field) for each game or position, as Arrow | `Reader::record_batches`, with the feature `parquet` |
//! | only some of them | [`Reader::with_choice`] |
//! | what was played from a position, or a Polyglot book | [`Continuations`], [`BookMaker`] |
//! | CSV, JSON, PGN or EPD of several sources, as the command writes them | [`Run`] |
//!
//! ```
//! use knightmoves_games::{Reader, Source};
//!
//! let source = Source::from_reader("the table", &b"id,moves\nk7,e4 f5 Qh5+\n"[..]);
//! let game = Reader::new().games(source)?.next().expect("a game")?.value;
//! assert_eq!((game.tag("id").as_deref(), game.end().is_check()), (Some(&b"k7"[..]), true));
//! # Ok::<(), knightmoves_games::Error>(())
//! ```

#[cfg(feature = "parquet")]
mod arrow;
mod book;
mod choice;
mod error;
mod export;
mod fields;
mod form;
mod game;
mod kind;
mod names;
mod openings;
mod reader;
mod row;
mod rows;
mod run;
mod scan;
mod starts;
mod worker;

#[cfg(feature = "parquet")]
pub use arrow::RecordBatches;
pub use book::BookMaker;
pub use choice::Choice;
pub use error::{BadGame, Error};
pub use fields::{Field, Subject};
pub use game::Game;
pub use knightmoves_position as position;
pub use knightmoves_records::table::Type;
pub use knightmoves_records::{Encoding, Numbered, Shard, Source};
pub use names::{Opening, OpeningNames};
pub use openings::{Continuation, Continuations};
pub use reader::Reader;
pub use run::{Output, Run};
pub use scan::Scan;

/// Runs the example of the README.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
