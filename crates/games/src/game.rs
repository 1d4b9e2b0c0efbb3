//! A game of any kind of source.

use std::borrow::Cow;
use std::time::Duration;

use knightmoves_position::pgn::MainLine;
use knightmoves_position::{EpdLine, Move, Position};
use knightmoves_records::table::{Cells, Header};

/// A game of PGN, a line of FEN or EPD, or a row of a table, with its main line played. It borrows from the
/// scan until it is [made its own](Game::to_static). Its text is bytes, as the source has them.
#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub(crate) main_line: Cow<'a, MainLine>,
    /// What the main line was read from.
    pub(crate) text: Cow<'a, [u8]>,
    pub(crate) values: Values<'a>,
}

/// What a record has besides its moves.
#[derive(Clone, Debug)]
pub(crate) enum Values<'a> {
    Tags,
    Operations(&'a EpdLine<'a>),
    Cells(Cells<'a>, &'a Header),
    Copied(Vec<(Vec<u8>, Vec<u8>)>),
}

impl<'a> Game<'a> {
    #[inline]
    pub(crate) fn new(main_line: &'a MainLine, text: &'a [u8], values: Values<'a>) -> Self {
        Self { main_line: Cow::Borrowed(main_line), text: text.into(), values }
    }

    /// The position before the first move.
    #[inline]
    pub fn start(&self) -> &Position {
        self.main_line.start()
    }

    /// The main line. Each move is legal or [`Move::NULL`].
    #[inline]
    pub fn moves(&self) -> &[Move] {
        self.main_line.moves()
    }

    /// Each move with the position that it was played in.
    #[inline]
    pub fn history(&self) -> impl ExactSizeIterator<Item = (Position, Move)> + Clone {
        self.main_line.history()
    }

    /// The position after the last move.
    #[inline]
    pub fn end(&self) -> &Position {
        self.main_line.end()
    }

    /// Its `Result` tag, unless that is `*`, or else what ends its movetext.
    pub fn result(&self) -> Option<Cow<'_, [u8]>> {
        self.main_line.result(&self.text)
    }

    /// Its tags, opcodes or columns, each with its value, in order.
    pub fn tags(&self) -> Vec<(&[u8], Cow<'_, [u8]>)> {
        match &self.values {
            Values::Tags => self.main_line.tags(&self.text).map(|tag| (tag.name(), tag.value())).collect(),
            Values::Operations(line) => line.operations().collect(),
            Values::Cells(cells, header) => header
                .names
                .iter()
                .enumerate()
                .map_while(|(column, name)| Some((&name[..], cells.value(column)?)))
                .collect(),
            Values::Copied(values) => values.iter().map(|(name, value)| (&name[..], value.into())).collect(),
        }
    }

    /// The value of the tag, opcode or column with just this name. Of a repeated tag it is the last.
    pub fn tag(&self, name: &str) -> Option<Cow<'_, [u8]>> {
        match self.values {
            Values::Tags => self.main_line.tag(name, &self.text),
            _ => self.tags().into_iter().find(|(other, _)| *other == name.as_bytes()).map(|(_, value)| value),
        }
    }

    /// The comments that follow so many moves, trimmed and joined by spaces.
    pub fn comment(&self, plies: usize) -> Option<Cow<'_, [u8]>> {
        self.main_line.comment(plies, &self.text)
    }

    /// The time that a `[%clk]` gives after so many moves.
    pub fn clock(&self, plies: usize) -> Option<Duration> {
        self.main_line.clock(plies, &self.text)
    }

    /// Its PGN as it is written, variations and all. A line of FEN has none.
    pub fn text(&self) -> &[u8] {
        self.main_line.text(&self.text)
    }

    /// A copy that borrows nothing.
    pub fn to_static(&self) -> Game<'static> {
        let copy = |(name, value): (&[u8], Cow<[u8]>)| (name.to_vec(), value.into_owned());
        let values = match self.values {
            Values::Tags => Values::Tags,
            _ => Values::Copied(self.tags().into_iter().map(copy).collect()),
        };
        Game { main_line: Cow::Owned(self.main_line.detached()), text: self.text().to_vec().into(), values }
    }
}
