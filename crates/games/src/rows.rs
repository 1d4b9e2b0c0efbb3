//! The rows of one game, as text or as typed values.

use std::ops::RangeInclusive;
use std::sync::Arc;

use knightmoves_position::{InstructionSet, Position, Repetitions, batch_move_counts};
use knightmoves_records::table::{Content, RowWriter, TypedRow, Value};
use knightmoves_records::{Batch, Cause};

use crate::Game;
use crate::error::Fault;
use crate::fields::{Meaning, Subject};
use crate::row::{Columns, Ply, Row};
use crate::worker::{Collector, Flow, Made, Output};

/// Positions that are replayed before any is written, so that their moves are counted together.
const POSITIONS_AT_ONCE: usize = 128;
/// Fewer positions do not repay the vector lanes.
const FEWEST_FOR_LANES: usize = 4;
/// Output past this is delivered before its game is finished.
const MOST_HELD: usize = 4 << 20;

/// The form that rows take in a batch.
pub(crate) trait Form: Clone + Send + 'static {
    type Item: Send + 'static;

    fn write(&self, columns: &Columns, row: Row, batch: &mut Batch<Self::Item>) -> Result<(), Cause>;

    fn reject(&self, columns: &Columns, game: &Game, fault: Fault, batch: &mut Batch<Self::Item>) -> Flow;

    /// Whether a row needs its game's line, whatever its columns.
    fn has_lines(&self) -> bool;
}

/// Bytes, in which a bad game is a fault and a row of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Text {
    pub(crate) keep_going: bool,
}

impl Form for Text {
    type Item = ();

    #[inline]
    fn write(&self, columns: &Columns, row: Row, batch: &mut Batch) -> Result<(), Cause> {
        let mut writer = RowWriter::new(batch, columns.style);
        let written = columns.write(row, &mut writer);
        writer.end();
        written
    }

    #[cold]
    fn reject(&self, columns: &Columns, game: &Game, fault: Fault, batch: &mut Batch) -> Flow {
        let line = batch.lines;
        batch.fault(line + fault.lines_below, fault.cause.clone());
        _ = self.write(columns, Row { game, line, ply: Err(&fault.cause) }, batch);
        self.keep_going.then_some(())
    }

    fn has_lines(&self) -> bool {
        false
    }
}

/// Items of values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Typed;

impl Form for Typed {
    type Item = Made<Vec<Value>>;

    fn write(&self, columns: &Columns, row: Row, batch: &mut Batch<Self::Item>) -> Result<(), Cause> {
        let mut typed = TypedRow::new(columns.style, columns.columns.len());
        columns.write(row, &mut typed)?;
        batch.push_item(row.line, Ok(typed.values), typed.bytes);
        Ok(())
    }

    fn reject(&self, _: &Columns, game: &Game, fault: Fault, batch: &mut Batch<Self::Item>) -> Flow {
        crate::worker::push_bad_game(game, fault, batch)
    }

    fn has_lines(&self) -> bool {
        true
    }
}

/// Makes the rows of each game that it is given.
#[derive(Clone, Debug)]
pub(crate) struct Rows<F> {
    form: F,
    subject: Subject,
    columns: Arc<Columns>,
    instruction_set: InstructionSet,
    wants_counts: bool,
    wants_repetitions: bool,
    /// Whether a row has its game's line, or may fail and have to name it.
    wants_lines: bool,
    repetitions: Repetitions,
    positions: Vec<Position>,
}

impl<F: Form> Rows<F> {
    pub(crate) fn new(form: F, subject: Subject, columns: Columns, instruction_set: InstructionSet) -> Self {
        let may_fail = |content| match content {
            Content::Own(meaning) => matches!(meaning, Meaning::Comment | Meaning::Perft(_)),
            _ => true,
        };
        Self {
            wants_counts: [Meaning::Count, Meaning::Status, Meaning::Perft(1)]
                .into_iter()
                .any(|field| columns.has(field)),
            wants_repetitions: columns.has(Meaning::Status),
            wants_lines: form.has_lines()
                || columns.has(Meaning::Line)
                || columns.columns.iter().any(|column| may_fail(column.content)),
            form,
            subject,
            columns: Arc::new(columns),
            instruction_set,
            repetitions: Repetitions::default(),
            positions: Vec::new(),
        }
    }

    #[inline]
    fn write_last(
        &mut self,
        game: &Game,
        count: Option<u16>,
        batch: &mut Batch<F::Item>,
    ) -> Result<(), Cause> {
        let position = game.end();
        let repetitions =
            if self.wants_repetitions { self.repetitions.of_end(game.history(), position) } else { 1 };
        let count_now = || if self.wants_counts { position.count_legal_moves() } else { 0 };
        let legal_moves = count.map_or_else(count_now, usize::from);
        let ply = Ply { position, number: game.moves().len(), legal_moves, repetitions };
        self.form.write(&self.columns, Row { game, line: batch.lines, ply: Ok(ply) }, batch)
    }

    fn write_positions(
        &mut self,
        game: &Game,
        plies: RangeInclusive<usize>,
        out: &mut Output<F::Item>,
    ) -> Result<(), Cause> {
        let moves = game.moves();
        let last = moves.len().min(*plies.end());
        let mut number = *plies.start();
        let mut position = *game.start();
        self.repetitions.clear();
        for &played in &moves[..number.min(last)] {
            if self.wants_repetitions {
                self.repetitions.note(&position);
            }
            position = position.play_unchecked(played);
        }
        let mut is_checked = false;
        while number <= last {
            self.positions.clear();
            for next in number..=last.min(number + POSITIONS_AT_ONCE - 1) {
                self.positions.push(position);
                if let Some(&played) = moves.get(next) {
                    position = position.play_unchecked(played);
                }
            }
            let counts = &mut [0; POSITIONS_AT_ONCE][..self.positions.len()];
            self.count_moves(&self.positions, counts);
            for (position, &count) in self.positions.iter().zip(&*counts) {
                let repetitions = if self.wants_repetitions { self.repetitions.note(position) } else { 1 };
                let ply = Ply { position, number, legal_moves: count.into(), repetitions };
                self.form.write(
                    &self.columns,
                    Row { game, line: out.batch.lines, ply: Ok(ply) },
                    out.batch,
                )?;
                number += 1;
                if out.batch.size() > MOST_HELD {
                    // Rows that are delivered cannot be taken back, so a later fault has to be found now.
                    if !std::mem::replace(&mut is_checked, true) {
                        self.columns.check_comments(game, number..=last)?;
                    }
                    (out.overflow)(out.batch).ok_or_else(|| Cause::new("the run has ended"))?;
                }
            }
        }
        Ok(())
    }
}

impl<F: Form> Collector for Rows<F> {
    type Item = F::Item;

    fn wants_lines(&self) -> bool {
        self.wants_lines
    }

    #[inline]
    fn count_moves(&self, positions: &[Position], counts: &mut [u16]) {
        match positions.len() {
            _ if !self.wants_counts => {}
            FEWEST_FOR_LANES.. => batch_move_counts(positions, counts, self.instruction_set),
            _ => counts
                .iter_mut()
                .zip(positions)
                .for_each(|(count, position)| *count = position.count_legal_moves() as u16),
        }
    }

    /// Appends all of a game's rows, or none.
    #[inline]
    fn take(&mut self, game: &Game, count: Option<u16>, out: &mut Output<F::Item>) -> Result<(), Cause> {
        let savepoint = out.batch.savepoint();
        let written = match &self.subject {
            Subject::Positions(plies) if !game.moves().is_empty() || *plies.start() > 0 => {
                self.write_positions(game, plies.clone(), out)
            }
            _ => self.write_last(game, count, out.batch),
        };
        written.inspect_err(|_| out.batch.roll_back(savepoint))
    }

    fn reject(&mut self, game: &Game, fault: Fault, batch: &mut Batch<F::Item>) -> Flow {
        self.form.reject(&self.columns, game, fault, batch)
    }
}
