//! The values of one row. Only the fields that are asked for are worked out.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Write;
use std::ops::RangeInclusive;
use std::sync::Arc;

use knightmoves_position::{FEN_ROOM, Move, Perft, Position};
use knightmoves_records::Cause;
use knightmoves_records::table::{Column, Content, NotText, RowStyle, Sink, Wanted, as_text};

use crate::Game;
use crate::fields::{Meaning, Spelling};
use crate::game::Values;

/// The columns for one source.
#[derive(Debug)]
pub(crate) struct Columns {
    pub(crate) columns: Vec<Column<Meaning>>,
    pub(crate) wanted: Arc<[Wanted]>,
    pub(crate) style: RowStyle,
    pub(crate) file: String,
    pub(crate) perft: Perft,
}

/// The position of a row.
#[derive(Clone, Copy)]
pub(crate) struct Ply<'a> {
    pub(crate) position: &'a Position,
    /// The half moves before it.
    pub(crate) number: usize,
    /// These two are only right where some field wants them.
    pub(crate) legal_moves: usize,
    pub(crate) repetitions: usize,
}

/// What a row is about.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub(crate) game: &'a Game<'a>,
    /// The lines of its chunk before the game.
    pub(crate) line: u64,
    /// For a bad game, why it is bad.
    pub(crate) ply: Result<Ply<'a>, &'a Cause>,
}

impl Columns {
    pub(crate) fn has(&self, meaning: Meaning) -> bool {
        self.columns.iter().any(|column| column.content == Content::Own(meaning))
    }

    /// Whether those that the rows for these plies would repeat are text.
    pub(crate) fn check_comments(&self, game: &Game, plies: RangeInclusive<usize>) -> Result<(), NotText> {
        let mut comments =
            plies.take_while(|_| self.has(Meaning::Comment)).filter_map(|ply| game.comment(ply + 1));
        comments.try_for_each(|comment| as_text(&comment, self.style.is_transcoded).map(drop))
    }

    /// The row is whole even if it fails, with nothing for the values that did.
    #[inline]
    pub(crate) fn write(&self, row: Row, sink: &mut impl Sink) -> Result<(), Cause> {
        let mut outcome = Ok(());
        for column in &self.columns {
            sink.begin(&column.lead);
            let written = match column.content {
                Content::Own(meaning) => self.write_field(meaning, row, sink),
                Content::AllValues => self.write_all_values(row.game, sink).map_err(Cause::from),
                input => sink.input(self.value(input, row.game).as_deref()).map_err(Cause::from),
            };
            if written.is_err() {
                outcome = written;
            }
        }
        outcome
    }

    fn value<'a>(&self, content: Content<Meaning>, game: &'a Game) -> Option<Cow<'a, [u8]>> {
        match (content, &game.values) {
            (Content::Cell(column), Values::Cells(cells, _)) => cells.value(column),
            (Content::Value(index), Values::Operations(line)) => self.wanted[index].find(line.operations()),
            (Content::Value(index), Values::Tags) => {
                let tags = game.main_line.tags(&game.text).rev().map(|tag| (tag.name(), tag));
                self.wanted[index].find(tags).map(|tag| tag.value())
            }
            _ => None,
        }
    }

    /// Each name is the key of the value that would be given for it alone, unless a field has it. The others get
    /// `.1`, `.2` and so on. A value that has a column already is left out.
    fn write_all_values(&self, game: &Game, sink: &mut impl Sink) -> Result<(), NotText> {
        let column_for = |name: &[u8]| self.columns.iter().find(|column| column.name.as_bytes() == name);
        let is_field =
            |name| column_for(name).is_some_and(|column| matches!(column.content, Content::Own(_)));
        let mut values = game.tags();
        // Of a repeated tag the last counts, and of an opcode the first.
        let is_reversed = matches!(game.values, Values::Tags);
        if is_reversed {
            values.reverse();
        }
        let mut uses = HashMap::with_capacity(values.len());
        let mut members = Vec::with_capacity(values.len());
        let mut outcome = Ok(());
        for &(name, ref value) in &values {
            let used = uses.entry(name).or_insert_with(|| usize::from(is_field(name)));
            let number = std::mem::replace(used, *used + 1);
            let text = |bytes| as_text(bytes, self.style.is_transcoded);
            match text(name).and_then(|name| Ok((name, text(value)?))) {
                _ if number == 0
                    && column_for(name).is_some_and(|column| column.content != Content::AllValues) => {}
                Ok((name, value)) if number > 0 => {
                    members.push((Cow::from(format!("{name}.{number}")), value))
                }
                Ok((name, value)) => members.push((name.into(), value)),
                Err(error) => outcome = Err(error),
            }
        }
        if is_reversed {
            members.reverse();
        }
        sink.members(members.iter().map(|(name, value)| (&**name, *value)));
        outcome
    }

    #[inline]
    fn write_field(&self, meaning: Meaning, row: Row, sink: &mut impl Sink) -> Result<(), Cause> {
        match (meaning, row.ply) {
            (Meaning::Game, _) => sink.record_number(),
            (Meaning::Line, _) => sink.line_number(row.line),
            (Meaning::File, _) => sink.text(&self.file),
            (Meaning::Error, Err(cause)) => sink.text(&cause.to_string()),
            (_, Err(_)) => sink.nothing(),
            (_, Ok(ply)) => self.write_chess(meaning, row.game, ply, sink)?,
        }
        Ok(())
    }

    #[inline]
    fn write_chess(
        &self,
        meaning: Meaning,
        game: &Game,
        ply: Ply,
        sink: &mut impl Sink,
    ) -> Result<(), Cause> {
        let Ply { position, number, legal_moves, repetitions } = ply;
        match meaning {
            Meaning::Ply => sink.number(number as u64),
            Meaning::Count => sink.number(legal_moves as u64),
            Meaning::Start => sink.word(|out| write_fen(game.start(), out)),
            Meaning::Fen => sink.word(|out| write_fen(position, out)),
            Meaning::Status => {
                let status = position.status_given(legal_moves, repetitions);
                sink.word(|out| out.extend_from_slice(status.name().as_bytes()));
            }
            Meaning::Check => sink.boolean(position.is_check()),
            Meaning::Hash => sink.word(|out| write_hex(position.zobrist_hash(), out)),
            Meaning::Moves(spelling) => {
                let mut position = *game.start();
                sink.list(game.moves(), |&played, out| {
                    position = write_move(&position, played, spelling, out)
                });
            }
            Meaning::NextMove(spelling) if number < game.moves().len() => {
                sink.word(|out| _ = write_move(position, game.moves()[number], spelling, out));
            }
            Meaning::Legal(Spelling::Uci) => {
                sink.list(&position.sorted_legal_moves(), |&legal, out| write_uci(position, legal, out));
            }
            Meaning::Legal(spelling) => {
                sink.list(&position.sorted_legal_moves(), |&legal, out| {
                    _ = write_move(position, legal, spelling, out)
                });
            }
            Meaning::Comment => sink.input(game.comment(number + 1).as_deref())?,
            Meaning::Clock => match game.clock(number + 1) {
                Some(time) => sink.seconds(time),
                None => sink.nothing(),
            },
            Meaning::Perft(depth) => {
                let nodes =
                    if depth == 1 { legal_moves as u128 } else { self.perft.count(position, depth)? };
                sink.word(|out| out.extend_from_slice(itoa::Buffer::new().format(nodes).as_bytes()));
            }
            Meaning::NextMove(_) | Meaning::Error | Meaning::Game | Meaning::Line | Meaning::File => {
                sink.nothing()
            }
        }
        Ok(())
    }
}

#[inline]
fn write_fen(position: &Position, out: &mut Vec<u8>) {
    let start = out.len();
    out.extend_from_slice(&[0; FEN_ROOM]);
    let len = position.write_fen(out.last_chunk_mut().expect("the room was just made"));
    out.truncate(start + len);
}

fn write_hex(number: u64, out: &mut Vec<u8>) {
    write!(out, "{number:016x}").expect("a vector takes every write");
}

/// Gives the position after the move.
#[inline(always)]
fn write_move(position: &Position, played: Move, spelling: Spelling, out: &mut Vec<u8>) -> Position {
    let next = position.play_unchecked(played);
    match spelling {
        Spelling::Uci => write_uci(position, played, out),
        Spelling::San => out.extend_from_slice(position.san_leading_to(played, &next).as_bytes()),
    }
    next
}

#[inline(always)]
fn write_uci(position: &Position, played: Move, out: &mut Vec<u8>) {
    let text = position.uci(played).to_ascii();
    // A copy of a fixed length needs no call.
    match <[u8; 4]>::try_from(&*text) {
        Ok(usual) => out.extend_from_slice(&usual),
        Err(_) => out.extend_from_slice(&text),
    }
}
