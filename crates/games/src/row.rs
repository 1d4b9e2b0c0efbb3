//! The values of one row. Only the fields that are asked for are worked out.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use knightmoves_position::pgn::Evaluation;
use knightmoves_position::{Color, FEN_ROOM, Move, Perft, Piece, Position, Role, Square};
use knightmoves_records::Cause;
use knightmoves_records::table::{self, BadValue, Content, RowWriter, as_text};

use crate::fields::{Meaning, Spelling};
use crate::game::Values;
use crate::names::Opening;
use crate::{Field, Game};

pub(crate) type Column = table::Column<Field>;

/// The position of a row.
#[derive(Clone, Copy)]
pub(crate) struct Ply<'a> {
    pub(crate) position: &'a Position,
    /// The half moves before it.
    pub(crate) number: usize,
    /// These three are only right where something wants them.
    pub(crate) legal_moves: usize,
    pub(crate) repetitions: usize,
    pub(crate) opening: Option<&'a Opening>,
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

/// Works out the values of the rows of one source.
#[derive(Clone, Debug)]
pub(crate) struct Evaluator {
    pub(crate) file: String,
    pub(crate) is_transcoded: bool,
    pub(crate) perft: Arc<Perft>,
}

impl Evaluator {
    /// Whether the comments that the rows for these plies would repeat are text.
    pub(crate) fn check_comments(&self, game: &Game, plies: RangeInclusive<usize>) -> Result<(), BadValue> {
        let mut comments = plies.filter_map(|ply| game.comment(ply + 1));
        comments.try_for_each(|comment| as_text(&comment, self.is_transcoded).map(drop))
    }

    /// The row is whole even if it fails, with nothing for the values that did.
    #[inline]
    pub(crate) fn write_row(&self, columns: &[Column], row: Row, out: &mut RowWriter) -> Result<(), Cause> {
        let mut outcome = Ok(());
        let game = row.game;
        for column in columns {
            out.bare(&column.lead);
            let written = match column.content {
                Content::Own(field) => self.write_field(field.meaning, column, row, out),
                Content::Cell(cell) => out.cell(column, game.cells(), cell).map_err(Cause::from),
                Content::AllValues => self.write_all_values(columns, game, out).map_err(Cause::from),
                Content::OtherMembers => out.other_members(columns, game.cells()).map_err(Cause::from),
                Content::Value | Content::ValueOr(_) => {
                    match (game.value(&column.wanted), column.content.field()) {
                        (None, Some(field)) => self.write_field(field.meaning, column, row, out),
                        (value, _) => out.input(column, value.as_deref()).map_err(Cause::from),
                    }
                }
            };
            if written.is_err() {
                outcome = written;
            }
        }
        outcome
    }

    /// Each name is the key of the value that would be given for it alone, unless a field has it. The others get
    /// `.1`, `.2` and so on. A value that has a column already is left out.
    fn write_all_values(&self, columns: &[Column], game: &Game, out: &mut RowWriter) -> Result<(), BadValue> {
        let column_for = |name: &[u8]| columns.iter().find(|column| column.name.as_bytes() == name);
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
            let text = |bytes| as_text(bytes, self.is_transcoded);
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
        out.members(members.iter().map(|(name, value)| (&**name, *value)));
        outcome
    }

    #[inline]
    pub(crate) fn write_field(
        &self,
        meaning: Meaning,
        column: &Column,
        row: Row,
        out: &mut RowWriter,
    ) -> Result<(), Cause> {
        match (meaning, row.ply) {
            (Meaning::Game, _) => out.record_number(),
            (Meaning::Line, _) => out.line_number(row.line),
            (Meaning::File, _) => out.text(&self.file),
            (Meaning::Error, Err(cause)) => out.text(&cause.to_string()),
            (_, Err(_)) => out.nothing(),
            (Meaning::Comment, Ok(ply)) => out.input(column, row.game.comment(ply.number + 1).as_deref())?,
            (Meaning::Result, _) => out.input(column, row.game.result().as_deref())?,
            (Meaning::Perft(depth), Ok(Ply { position, legal_moves, .. })) => {
                let nodes =
                    if depth == 1 { legal_moves as u128 } else { self.perft.count(position, depth)? };
                out.word(|out| out.extend_from_slice(itoa::Buffer::new().format(nodes).as_bytes()));
            }
            (_, Ok(ply)) => write_chess(meaning, row.game, ply, out).unwrap_or_else(|| out.nothing()),
        }
        Ok(())
    }
}

/// `None`, with nothing written, if the field has no value.
#[inline]
fn write_chess(meaning: Meaning, game: &Game, ply: Ply, out: &mut RowWriter) -> Option<()> {
    let Ply { position, number, legal_moves, repetitions, opening } = ply;
    let next = || game.moves().get(number).copied();
    let next_of_piece = || next().filter(|&played| played != Move::NULL);
    let evaluation = || game.main_line.evaluation(number + 1, &game.text);
    match meaning {
        Meaning::Ply => out.number(number),
        Meaning::Count => out.number(legal_moves),
        Meaning::Start => out.word(|out| write_fen(game.start(), out)),
        Meaning::Fen => out.word(|out| write_fen(position, out)),
        Meaning::Status => write_name(position.status_given(legal_moves, repetitions).name(), out),
        Meaning::Check => out.boolean(position.is_check()),
        Meaning::Hash => out.word(|out| write_hex(position.zobrist_hash(), out)),
        Meaning::Polyglot => out.word(|out| write_hex(game.polyglot_key(number, position), out)),
        Meaning::Turn => write_name(if position.turn() == Color::White { "white" } else { "black" }, out),
        Meaning::Material => out.word(|out| write_material(position, out)),
        Meaning::Eco => out.text(&opening?.eco),
        Meaning::Opening => out.text(&opening?.name),
        Meaning::Moves(spelling) => {
            let mut position = *game.start();
            out.list(game.moves(), |&played, out| position = write_move(&position, played, spelling, out));
        }
        Meaning::Legal(Spelling::Uci) => {
            out.list(&position.sorted_legal_moves(), |&legal, out| write_uci(position, legal, out));
        }
        Meaning::Legal(spelling) => {
            out.list(&position.sorted_legal_moves(), |&legal, out| {
                _ = write_move(position, legal, spelling, out)
            });
        }
        Meaning::NextMove(spelling) => {
            let played = next()?;
            out.word(|out| _ = write_move(position, played, spelling, out));
        }
        Meaning::Piece => write_name(next_of_piece()?.role().name(), out),
        Meaning::From => write_square(next_of_piece()?.from(), out),
        Meaning::To => write_square(next_of_piece()?.to(), out),
        Meaning::Capture => out.boolean(position.captured(next()?).is_some()),
        Meaning::Nags => out.numbers(next().map(|_| game.main_line.nags(number + 1))?),
        Meaning::Clock => out.seconds(game.clock(number + 1)?),
        Meaning::Centipawns | Meaning::Mate => match (meaning, evaluation()?) {
            (Meaning::Centipawns, Evaluation::Centipawns(score))
            | (Meaning::Mate, Evaluation::Mate(score)) => out.number(score),
            _ => return None,
        },
        _ => return None,
    }
    Some(())
}

#[inline]
fn write_name(name: &str, out: &mut RowWriter) {
    out.word(|out| out.extend_from_slice(name.as_bytes()));
}

fn write_square(square: Square, out: &mut RowWriter) {
    out.word(|out| out.extend([b'a' + square.file(), b'1' + square.rank()]));
}

fn write_material(position: &Position, out: &mut Vec<u8>) {
    for color in Color::ALL {
        out.extend((color == Color::Black).then_some(b'v'));
        for role in Role::ALL.into_iter().rev() {
            out.extend(
                position.placement().by_piece(Piece::new(color, role)).iter().map(|_| role.letter() as u8),
            );
        }
    }
}

#[inline]
pub(crate) fn write_fen(position: &Position, out: &mut Vec<u8>) {
    let start = out.len();
    out.extend_from_slice(&[0; FEN_ROOM]);
    let len = position.write_fen(out.last_chunk_mut().expect("the room was just made"));
    out.truncate(start + len);
}

fn write_hex(number: u64, out: &mut Vec<u8>) {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    out.extend(
        (0..u64::BITS).step_by(4).rev().map(|shift| DIGITS[(number >> shift) as usize % DIGITS.len()]),
    );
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
