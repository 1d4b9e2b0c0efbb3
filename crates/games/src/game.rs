//! A game of any kind of source.

use std::borrow::Cow;
use std::time::Duration;

use knightmoves_position::pgn::MainLine;
use knightmoves_position::{BoardState, EpdLine, Fen, GameResult, Move, Position, Square, polyglot};
use knightmoves_records::table::{Cells, Header, Wanted};

use crate::kind::GameColumns;

/// A game of PGN, a line of FEN or EPD, or a row of a table, with its main line played. It borrows from the
/// scan until it is [made its own](Game::to_static). Its text is bytes, as the source has them.
#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub(crate) main_line: Cow<'a, MainLine>,
    /// What the main line was read from, or the line of FEN or EPD.
    pub(crate) text: Cow<'a, [u8]>,
    pub(crate) values: Values<'a>,
}

/// What a record has besides its moves.
#[derive(Clone, Debug)]
pub(crate) enum Values<'a> {
    Tags,
    Operations(&'a EpdLine<'a>),
    Cells(Cells<'a>, &'a Header, &'a GameColumns),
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

    /// Who won, by its tag or column `Result` in any case, or else by what ends its movetext.
    pub fn game_result(&self) -> Option<GameResult> {
        let given =
            self.value_in_any_case("Result").and_then(|result| str::from_utf8(&result).ok()?.parse().ok());
        given.or_else(|| str::from_utf8(&self.result()?).ok()?.parse().ok())
    }

    /// Its tags, opcodes or columns, each with its value, in order.
    pub fn tags(&self) -> Vec<(&[u8], Cow<'_, [u8]>)> {
        match &self.values {
            Values::Tags => self.main_line.tags(&self.text).map(|tag| (tag.name(), tag.value())).collect(),
            Values::Operations(line) => line.operations().collect(),
            Values::Cells(cells, header, _) => header
                .names
                .iter()
                .enumerate()
                .filter_map(|(column, name)| Some((&name[..], cells.value(column)?)))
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

    pub(crate) fn value_in_any_case(&self, name: &str) -> Option<Cow<'_, [u8]>> {
        let is_it = |other: &[u8]| other.eq_ignore_ascii_case(name.as_bytes());
        match self.values {
            Values::Tags => {
                self.main_line.tags(&self.text).rfind(|tag| is_it(tag.name())).map(|tag| tag.value())
            }
            _ => self.tags().into_iter().find(|(other, _)| is_it(other)).map(|(_, value)| value),
        }
    }

    /// The tag or opcode that a user has asked for.
    #[inline]
    pub(crate) fn value(&self, wanted: &Wanted) -> Option<Cow<'_, [u8]>> {
        match &self.values {
            Values::Operations(line) => wanted.find(line.operations()),
            // A table that lacks the column may have whole games in its cells.
            Values::Tags | Values::Cells(..) => {
                let tags = self.main_line.tags(&self.text).rev().map(|tag| (tag.name(), tag));
                wanted.find(tags).map(|tag| tag.value())
            }
            Values::Copied(_) => None,
        }
    }

    /// No cells, unless it is a row of a table.
    #[inline]
    pub(crate) fn cells(&self) -> Cells<'a> {
        if let Values::Cells(cells, ..) = self.values { cells } else { Cells::default() }
    }

    /// Polyglot's key for the position after so many of its moves.
    pub(crate) fn polyglot_key(&self, plies: usize, position: &Position) -> u64 {
        let crossed = match plies.checked_sub(1) {
            Some(last) => self.moves()[last].crossed_square(),
            None => self.written_en_passant(),
        };
        polyglot::key(&BoardState::with_crossed_square(*position, crossed))
    }

    /// That of the start's FEN, which a position drops if the capture is not legal.
    fn written_en_passant(&self) -> Option<Square> {
        let fen = match self.values {
            Values::Operations(_) => Cow::from(&*self.text),
            Values::Cells(cells, _, &GameColumns { fen: Some(column), .. }) => cells.value(column)?,
            _ => self.main_line.tag("FEN", &self.text)?,
        };
        Fen::from_ascii(EpdLine::fen_of(&fen)).ok()?.en_passant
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
