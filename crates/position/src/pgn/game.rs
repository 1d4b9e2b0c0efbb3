//! A game that has been read.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use core::time::Duration;

use super::main_line::MainLine;
use super::{Error, Tag, Tree};
use crate::{GameResult, Move, Position};

/// A game's tags, and its main line with the comments on it.
///
/// ```
/// use std::time::Duration;
///
/// use knightmoves_position::pgn::Reader;
///
/// let game = Reader::new(&b"1. e4 {[%clk 0:01:05]} c5 *"[..]).next().expect("a game")?;
/// let (before, last) = game.history().last().expect("a move");
/// assert_eq!(before.san(last)?.as_str(), "c5");
/// assert_eq!(game.clock(1), Some(Duration::from_secs(65)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) text: Box<[u8]>,
    pub(super) main_line: MainLine,
    pub(super) line: u64,
}

impl Game {
    /// The line that it starts in, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The game as it is written, variations and all.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Its tags, in order.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = Tag<'_>> + Clone {
        self.main_line.tags(&self.text)
    }

    /// The value of the last tag with just this name.
    pub fn tag(&self, name: &str) -> Option<Cow<'_, [u8]>> {
        self.main_line.tag(name, &self.text)
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        self.main_line.start()
    }

    /// The main line. Each move is legal or [`Move::NULL`].
    pub fn moves(&self) -> &[Move] {
        self.main_line.moves()
    }

    /// Each move with the position that it was played in.
    pub fn history(&self) -> impl ExactSizeIterator<Item = (Position, Move)> + Clone {
        self.main_line.history()
    }

    /// The position after the last move.
    pub fn end(&self) -> &Position {
        self.main_line.end()
    }

    /// The result that ends the movetext: `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn result(&self) -> Option<&'static str> {
        self.main_line.ending()
    }

    /// That result as a type; `None` for `*`.
    pub fn game_result(&self) -> Option<GameResult> {
        self.result()?.parse().ok()
    }

    /// The comments that follow so many moves, trimmed and joined by spaces.
    pub fn comment(&self, plies: usize) -> Option<Cow<'_, [u8]>> {
        self.main_line.comment(plies, &self.text)
    }

    /// The time that a `[%clk]` gives after so many moves.
    pub fn clock(&self, plies: usize) -> Option<Duration> {
        self.main_line.clock(plies, &self.text)
    }

    /// The whole game, with its variations and annotations.
    ///
    /// # Errors
    ///
    /// If a move of a variation is not legal.
    pub fn tree(&self) -> Result<Tree, Error> {
        let mut tree = Tree::around(&self.main_line, &self.text).map_err(|fault| fault.in_text(&self.text));
        if let Err(error) = &mut tree {
            error.line += self.line - 1;
        }
        tree
    }
}
