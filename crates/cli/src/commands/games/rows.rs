//! The rows of one game. Only the fields that are asked for are worked out.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Write;
use std::ops::RangeInclusive;
use std::sync::Arc;

use knightmoves_position::pgn::parts::{MainLine, Repetitions, clock, joined};
use knightmoves_position::{EpdLine, FEN_ROOM, InstructionSet, Move, Perft, Position, batch_move_counts};

use super::fields::{GameField, Spelling, Subject};
use crate::options::Machine;
use crate::stream::{Batch, Cause, Overflow, Source};
use crate::table::{
    Cells, Column, Content, Fields, NotText, RowFormat, RowStyle, RowWriter, Wanted, as_text,
};

/// Positions that are replayed before any is written, so that their moves are counted together.
const POSITIONS_AT_ONCE: usize = 128;
/// Fewer positions do not repay the vector lanes.
const FEWEST_FOR_LANES: usize = 4;
/// With null moves, a position can stand a third time after so many half moves.
const FEWEST_FOR_REPETITION: usize = 4;
/// Output past this is written before its game is finished.
const MOST_HELD: usize = 4 << 20;

/// Where a worker's rows go.
pub struct Output<'a> {
    pub batch: &'a mut Batch,
    pub overflow: Overflow<'a>,
}

/// What all workers on one file share.
#[derive(Debug)]
pub struct RowPlan {
    subject: Subject,
    columns: Vec<Column<GameField>>,
    wanted: Arc<[Wanted]>,
    style: RowStyle,
    file: String,
    wants_counts: bool,
    wants_repetitions: bool,
    /// Whether a row has a game's line, or may fail and have to name it.
    wants_lines: bool,
    perft: Perft,
    pub instruction_set: InstructionSet,
}

/// What a record has besides its moves.
#[derive(Clone, Copy)]
pub enum Values<'a> {
    Nothing,
    Tags,
    Operations(&'a EpdLine<'a>),
    Cells(Cells<'a>),
}

pub struct GameView<'a> {
    /// The lines of its chunk before it.
    pub line: u64,
    pub main_line: &'a MainLine,
    /// What the main line was read from.
    pub text: &'a [u8],
    pub values: Values<'a>,
}

/// The position of a row.
#[derive(Clone, Copy)]
struct Moment<'a> {
    position: &'a Position,
    ply: usize,
    /// These two are only right where some field wants them.
    count: usize,
    repetitions: usize,
}

#[derive(Clone, Debug)]
pub struct GameRows {
    plan: Arc<RowPlan>,
    repetitions: Repetitions,
    positions: Vec<Position>,
}

impl GameRows {
    pub fn new(plan: Arc<RowPlan>) -> Self {
        Self { plan, repetitions: Repetitions::default(), positions: Vec::new() }
    }

    pub fn wants_lines(&self) -> bool {
        self.plan.wants_lines
    }

    /// Leaves the counts as they are if no field wants them.
    #[inline]
    pub fn count_moves(&self, positions: &[Position], counts: &mut [u16]) {
        match positions.len() {
            _ if !self.plan.wants_counts => {}
            FEWEST_FOR_LANES.. => batch_move_counts(positions, counts, self.plan.instruction_set),
            _ => counts
                .iter_mut()
                .zip(positions)
                .for_each(|(count, position)| *count = position.count_legal_moves() as u16),
        }
    }

    /// Appends all of a game's rows, or none. `count` is that of its last position, if it is known.
    #[inline]
    pub fn write(&mut self, game: &GameView, count: Option<u16>, out: &mut Output) -> Result<(), Cause> {
        let start = out.batch.output().len();
        let written = match &self.plan.subject {
            Subject::Positions(plies) if !game.main_line.moves.is_empty() || *plies.start() > 0 => {
                self.write_positions(game, *plies.start(), *plies.end(), out)
            }
            _ => self.write_last(game, count, out.batch),
        };
        written.inspect_err(|_| out.batch.truncate(start))
    }

    #[cold]
    pub fn write_error(&self, game: &GameView, cause: &Cause, batch: &mut Batch) {
        _ = self.plan.write_row(game, Err(cause), batch);
    }

    #[inline]
    fn write_last(&mut self, game: &GameView, count: Option<u16>, batch: &mut Batch) -> Result<(), Cause> {
        let MainLine { moves, end, .. } = game.main_line;
        let mut repetitions = 1;
        if self.plan.wants_repetitions
            && moves.len().min(end.halfmove_clock() as usize) >= FEWEST_FOR_REPETITION
        {
            self.repetitions.clear();
            let since_capture = moves.len().saturating_sub(end.halfmove_clock() as usize);
            let mut position = game.main_line.start;
            for (ply, &played) in moves.iter().enumerate() {
                if ply >= since_capture {
                    self.repetitions.note(&position);
                }
                position = position.play_unchecked(played);
            }
            repetitions = self.repetitions.note(end);
        }
        let count = count
            .map_or_else(|| if self.plan.wants_counts { end.count_legal_moves() } else { 0 }, usize::from);
        self.plan.write_row(game, Ok(Moment { position: end, ply: moves.len(), count, repetitions }), batch)
    }

    fn write_positions(
        &mut self,
        game: &GameView,
        first: usize,
        last: usize,
        out: &mut Output,
    ) -> Result<(), Cause> {
        let moves = &game.main_line.moves;
        let last = last.min(moves.len());
        let mut position = game.main_line.start;
        self.repetitions.clear();
        for &played in &moves[..first.min(last)] {
            if self.plan.wants_repetitions {
                self.repetitions.note(&position);
            }
            position = position.play_unchecked(played);
        }
        let mut is_checked = false;
        let mut ply = first;
        while ply <= last {
            self.positions.clear();
            for next in ply..=last.min(ply + POSITIONS_AT_ONCE - 1) {
                self.positions.push(position);
                if let Some(&played) = moves.get(next) {
                    position = position.play_unchecked(played);
                }
            }
            let counts = &mut [0; POSITIONS_AT_ONCE][..self.positions.len()];
            self.count_moves(&self.positions, counts);
            for (position, &count) in self.positions.iter().zip(&*counts) {
                let repetitions =
                    if self.plan.wants_repetitions { self.repetitions.note(position) } else { 1 };
                self.plan.write_row(
                    game,
                    Ok(Moment { position, ply, count: count.into(), repetitions }),
                    out.batch,
                )?;
                ply += 1;
                if out.batch.output().len() > MOST_HELD {
                    // Rows that are written cannot be taken back, so a later fault has to be found now.
                    if !std::mem::replace(&mut is_checked, true) {
                        self.plan.check_comments(game, ply..=last)?;
                    }
                    (out.overflow)(out.batch).ok_or_else(|| Cause::new("the run has ended"))?;
                }
            }
        }
        Ok(())
    }
}

impl RowPlan {
    pub fn new(
        fields: &Fields<GameField>,
        columns: Vec<Column<GameField>>,
        subject: Subject,
        source: &Source,
        perft: Perft,
        machine: Machine,
    ) -> Self {
        let has = |wanted| fields.own().any(|field| field == wanted);
        let may_fail = |column: &Column<GameField>| match column.content {
            Content::Own(field) => matches!(field, GameField::Comment | GameField::Perft(_)),
            _ => true,
        };
        Self {
            subject,
            wanted: Arc::clone(&fields.wanted),
            style: fields.style(source),
            file: source.name.clone(),
            wants_counts: has(GameField::Count) || has(GameField::Status) || has(GameField::Perft(1)),
            wants_repetitions: has(GameField::Status),
            wants_lines: has(GameField::Line) || columns.iter().any(may_fail),
            columns,
            perft,
            instruction_set: machine.instruction_set,
        }
    }

    /// Whether those that the rows for these plies would repeat are text.
    fn check_comments(&self, game: &GameView, plies: RangeInclusive<usize>) -> Result<(), NotText> {
        let wants_comments =
            self.columns.iter().any(|column| column.content == Content::Own(GameField::Comment));
        let mut comments =
            plies.flat_map(|ply| game.main_line.comments(ply + 1, game.text)).filter(|_| wants_comments);
        comments.try_for_each(|comment| as_text(comment, self.style.is_transcoded).map(drop))
    }

    /// The row of a bad game is whole even if it fails, with nothing for the values that did.
    #[inline]
    fn write_row(
        &self,
        game: &GameView,
        moment: Result<Moment, &Cause>,
        batch: &mut Batch,
    ) -> Result<(), Cause> {
        let mut row = RowWriter::new(batch, self.style);
        let mut outcome = Ok(());
        for column in &self.columns {
            row.bare(&column.lead);
            let written = match column.content {
                Content::Own(field) => self.write_own(field, game, moment, &mut row),
                Content::AllValues => self.write_all_values(game, &mut row).map_err(Cause::from),
                input => row.input(self.value(input, game).as_deref()).map_err(Cause::from),
            };
            if written.is_err() {
                outcome = written;
            }
        }
        if self.style.format == RowFormat::Json {
            row.open_object();
        }
        row.end();
        outcome
    }

    fn value<'a>(&self, content: Content<GameField>, game: &GameView<'a>) -> Option<Cow<'a, [u8]>> {
        match (content, game.values) {
            (Content::Cell(column), Values::Cells(cells)) => cells.value(column),
            (Content::Value(index), Values::Operations(epd)) => self.wanted[index].find(epd.operations()),
            (Content::Value(index), Values::Tags) => {
                let tags = game.main_line.tags(game.text).rev().map(|tag| (tag.name(), tag));
                self.wanted[index].find(tags).map(|tag| tag.value())
            }
            _ => None,
        }
    }

    /// Each name is the key of the value that `--fields` would give for it, unless a field has it. The others
    /// get `.1`, `.2` and so on.
    fn write_all_values(&self, game: &GameView, row: &mut RowWriter) -> Result<(), NotText> {
        let values: Vec<_> = match game.values {
            Values::Operations(epd) => epd.operations().collect(),
            Values::Tags => game.main_line.tags(game.text).map(|tag| (tag.name(), tag.value())).collect(),
            Values::Nothing | Values::Cells(_) => Vec::new(),
        };
        let is_own = |name: &[u8], content: fn(&Content<GameField>) -> bool| {
            let mut columns = self.columns.iter().zip(&*self.wanted);
            columns.any(|(column, wanted)| wanted.name.as_bytes() == name && content(&column.content))
        };
        // Of a repeated tag the last counts, and of an opcode the first.
        let mut order = Vec::from_iter(0..values.len());
        if matches!(game.values, Values::Tags) {
            order.reverse();
        }
        let mut uses = HashMap::with_capacity(values.len());
        let mut numbers = vec![0; values.len()];
        for index in order {
            let name = values[index].0;
            let used = uses
                .entry(name)
                .or_insert_with(|| usize::from(is_own(name, |content| matches!(content, Content::Own(_)))));
            numbers[index] = std::mem::replace(used, *used + 1);
        }
        let mut outcome = Ok(());
        for ((name, value), number) in values.into_iter().zip(numbers) {
            outcome = outcome.and(match number {
                0 if is_own(name, |content| matches!(content, Content::Value(_))) => Ok(()),
                0 => row.member(name, &value),
                _ => row.member(&[name, format!(".{number}").as_bytes()].concat(), &value),
            });
        }
        outcome
    }

    #[inline]
    fn write_own(
        &self,
        field: GameField,
        game: &GameView,
        moment: Result<Moment, &Cause>,
        row: &mut RowWriter,
    ) -> Result<(), Cause> {
        match (field, moment) {
            (GameField::Game, _) => row.record_number(),
            (GameField::Line, _) => row.line_number(game.line),
            (GameField::File, _) => row.text(&self.file),
            (GameField::Error, Err(cause)) => row.text(&cause.to_string()),
            (_, Err(_)) => row.nothing(),
            (_, Ok(moment)) => self.write_field(field, game, moment, row)?,
        }
        Ok(())
    }

    #[inline]
    fn write_field(
        &self,
        field: GameField,
        game: &GameView,
        moment: Moment,
        row: &mut RowWriter,
    ) -> Result<(), Cause> {
        let Moment { position, ply, count, repetitions } = moment;
        let line = game.main_line;
        let comments = || line.comments(ply + 1, game.text);
        match field {
            GameField::Ply => row.number(ply as u64),
            GameField::Count => row.number(count as u64),
            GameField::Start => row.plain_word(|out| write_fen(&line.start, out)),
            GameField::Fen => row.plain_word(|out| write_fen(position, out)),
            GameField::Status => row.plain_word(|out| {
                out.extend_from_slice(position.status_given(count, repetitions).name().as_bytes())
            }),
            GameField::Check => row.bare(if position.is_check() { b"true" } else { b"false" }),
            GameField::Hash => row.plain_word(|out| write_hex(position.zobrist_hash(), out)),
            GameField::Moves(spelling) => {
                let mut position = line.start;
                row.list(&line.moves, |&played, out| position = write_move(&position, played, spelling, out));
            }
            GameField::NextMove(spelling) if ply < line.moves.len() => {
                row.plain_word(|out| _ = write_move(position, line.moves[ply], spelling, out));
            }
            GameField::Legal(spelling) => {
                let mut moves = position.legal_moves();
                moves.as_mut_slice().sort_unstable_by_key(|&legal| uci_order(position, legal));
                row.list(&moves, |&legal, out| _ = write_move(position, legal, spelling, out));
            }
            GameField::Comment => row.input(joined(comments()).as_deref())?,
            GameField::Clock => match clock(comments()) {
                Some(time) if time.subsec_nanos() == 0 => row.number(time.as_secs()),
                Some(time) => row.bare(
                    format!("{}.{:09}", time.as_secs(), time.subsec_nanos()).trim_end_matches('0').as_bytes(),
                ),
                None => row.nothing(),
            },
            GameField::Perft(depth) => {
                let nodes = if depth == 1 { count as u128 } else { self.perft.count(position, depth)? };
                row.plain_word(|out| out.extend_from_slice(itoa::Buffer::new().format(nodes).as_bytes()));
            }
            GameField::NextMove(_)
            | GameField::Error
            | GameField::Game
            | GameField::Line
            | GameField::File => row.nothing(),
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
        Spelling::Uci => out.extend_from_slice(&position.uci(played).to_ascii()),
        Spelling::San => out.extend_from_slice(position.san_leading_to(played, &next).as_bytes()),
    }
    next
}

/// Sorts moves as their UCI does, which is how `moves` lists them.
#[inline]
fn uci_order(position: &Position, legal: Move) -> u64 {
    let mut bytes = [0; 8];
    let text = position.uci(legal).to_ascii();
    bytes[..text.len()].copy_from_slice(&text);
    u64::from_be_bytes(bytes)
}
