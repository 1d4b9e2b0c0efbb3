//! From one game to the rows that are kept of it: its last position, or each of its positions.

use std::ops::RangeInclusive;
use std::sync::Arc;

use knightmoves_position::{InstructionSet, Position, Repetitions, batch_move_counts};
use knightmoves_records::table::Content;
use knightmoves_records::{Batch, Cause, Overflow, RowKey};

use crate::choice::Chooser;
use crate::error::Fault;
use crate::fields::{Meaning, Subject};
use crate::form::{Flow, Form};
use crate::row::{Evaluator, Ply, Row};
use crate::{Game, OpeningNames};

/// Positions that are replayed before any is written, so that their moves are counted together.
const POSITIONS_AT_ONCE: usize = 128;
/// Fewer positions do not repay the vector lanes.
const FEWEST_FOR_LANES: usize = 4;
/// Output past this is delivered before its game is finished.
const MOST_HELD: usize = 4 << 20;

/// Where a worker's results go. The batch's lines are those before the game that is being taken.
pub(crate) struct Destination<'a, T> {
    pub(crate) batch: &'a mut Batch<T>,
    pub(crate) overflow: Overflow<'a, T>,
}

/// Chooses and writes the rows of each game that it is given.
#[derive(Clone)]
pub(crate) struct Rows<F> {
    subject: Subject,
    writer: Writer<F>,
    /// Only if something wants them.
    names: Option<Arc<OpeningNames>>,
    instruction_set: InstructionSet,
    wants_counts: bool,
    wants_repetitions: bool,
    wants_comments: bool,
    /// Whether a row has its game's line, or may fail and have to name it.
    pub(crate) wants_lines: bool,
    repetitions: Repetitions,
    positions: Vec<Position>,
}

/// The part that takes a row once its position is known.
#[derive(Clone)]
pub(crate) struct Writer<F> {
    pub(crate) form: F,
    /// `None` if all are kept.
    pub(crate) chooser: Option<Chooser>,
    pub(crate) evaluator: Evaluator,
}

impl<F: Form> Writer<F> {
    #[inline]
    fn offer(&mut self, game: &Game, ply: Ply, batch: &mut Batch<F::Item>) -> Result<(), Box<Fault>> {
        if let Some(chooser) = &mut self.chooser {
            match chooser.key(Row { game, line: batch.lines, ply: Ok(ply) }, &self.evaluator)? {
                None => return Ok(()),
                Some(key) if chooser.marks_rows => batch.begin_row(key),
                Some(_) => {}
            }
        }
        self.form.write(game, ply, &self.evaluator, batch)
    }
}

impl<F: Form> Rows<F> {
    pub(crate) fn new(
        subject: Subject,
        writer: Writer<F>,
        names: Option<Arc<OpeningNames>>,
        instruction_set: InstructionSet,
    ) -> Self {
        let contents = || {
            let of_choice = writer.chooser.iter().flat_map(Chooser::columns);
            writer.form.columns().iter().chain(of_choice).map(|column| column.content)
        };
        let has = |meanings: &[Meaning]| {
            contents().filter_map(Content::field).any(|field| meanings.contains(&field.meaning))
        };
        let may_fail = |content: Content<crate::Field>| match content {
            Content::Own(field) => {
                matches!(field.meaning, Meaning::Comment | Meaning::Result | Meaning::Perft(_))
            }
            _ => true,
        };
        Self {
            wants_counts: has(&[Meaning::Count, Meaning::Status, Meaning::Perft(1)]),
            wants_repetitions: has(&[Meaning::Status]),
            wants_comments: has(&[Meaning::Comment]),
            wants_lines: writer.form.wants_lines()
                || writer.chooser.is_some()
                || has(&[Meaning::Line])
                || contents().any(may_fail),
            names: names.filter(|_| writer.form.wants_openings() || has(&[Meaning::Eco, Meaning::Opening])),
            subject,
            writer,
            instruction_set,
            repetitions: Repetitions::default(),
            positions: Vec::new(),
        }
    }

    /// False if a game's tags rule it out. Its moves have not been read.
    #[inline]
    pub(crate) fn admits(&self, game: &Game) -> bool {
        let Writer { chooser: Some(chooser), evaluator, form } = &self.writer else { return true };
        // A name that only games which are left out have must not be taken for a slip.
        let columns = form.columns().iter().chain(chooser.columns());
        let unseen =
            columns.filter(|column| matches!(column.content, Content::Value) && !column.wanted.is_seen());
        unseen.for_each(|column| _ = game.value(&column.wanted));
        chooser.admits(game, evaluator.is_transcoded)
    }

    /// Counts the legal moves of positions, if those numbers will be needed.
    #[inline]
    pub(crate) fn count_moves(&self, positions: &[Position], counts: &mut [u16]) {
        match positions.len() {
            _ if !self.wants_counts => {}
            FEWEST_FOR_LANES.. => batch_move_counts(positions, counts, self.instruction_set),
            _ => counts
                .iter_mut()
                .zip(positions)
                .for_each(|(count, position)| *count = position.count_legal_moves() as u16),
        }
    }

    /// Appends all of a game's rows, or none. `count` is the number of legal moves at its end, if that is known.
    #[inline]
    pub(crate) fn take(
        &mut self,
        game: &Game,
        count: Option<u16>,
        out: &mut Destination<F::Item>,
    ) -> Result<(), Box<Fault>> {
        let savepoint = out.batch.savepoint();
        let written = match &self.subject {
            Subject::Positions(plies) if !game.moves().is_empty() || *plies.start() > 0 => {
                self.write_positions(game, plies.clone(), out)
            }
            _ => self.write_last(game, count, out.batch),
        };
        written.inspect_err(|_| out.batch.roll_back(savepoint))
    }

    #[cold]
    pub(crate) fn reject(&self, game: &Game, fault: Fault, batch: &mut Batch<F::Item>) -> Flow {
        let Writer { form, chooser, evaluator } = &self.writer;
        let is_sifted = chooser.as_ref().is_some_and(|chooser| chooser.marks_rows);
        if is_sifted {
            batch.begin_row(RowKey::Report);
        }
        // The sieve may yet take the fault out, and the games after it are then wanted.
        form.reject(game, fault, evaluator, batch).or(is_sifted.then_some(()))
    }

    pub(crate) fn between_games(&self, comment: &[u8], batch: &mut Batch<F::Item>) {
        self.writer.form.between_games(comment, batch);
    }

    #[inline]
    fn write_last(
        &mut self,
        game: &Game,
        count: Option<u16>,
        batch: &mut Batch<F::Item>,
    ) -> Result<(), Box<Fault>> {
        if self.writer.chooser.as_ref().is_some_and(|chooser| !chooser.is_reached_in(game)) {
            return Ok(());
        }
        let position = game.end();
        let repetitions =
            if self.wants_repetitions { self.repetitions.of_end(game.history(), position) } else { 1 };
        let count_now = || if self.wants_counts { position.count_legal_moves() } else { 0 };
        let legal_moves = count.map_or_else(count_now, usize::from);
        let opening = self.names.as_ref().and_then(|names| names.of_game(game));
        let ply = Ply { position, number: game.moves().len(), legal_moves, repetitions, opening };
        self.writer.offer(game, ply, batch)
    }

    fn write_positions(
        &mut self,
        game: &Game,
        plies: RangeInclusive<usize>,
        out: &mut Destination<F::Item>,
    ) -> Result<(), Box<Fault>> {
        let moves = game.moves();
        let last = moves.len().min(*plies.end());
        let name_of = |position: &Position| self.names.as_ref()?.of_position(position);
        let mut number = *plies.start();
        let mut position = *game.start();
        let mut opening = None;
        self.repetitions.clear();
        for &played in &moves[..number.min(last)] {
            if self.wants_repetitions {
                self.repetitions.note(&position);
            }
            opening = name_of(&position).or(opening);
            position = position.play_unchecked(played);
        }
        let mut is_checked = !self.wants_comments;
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
                opening = name_of(position).or(opening);
                let ply = Ply { position, number, legal_moves: count.into(), repetitions, opening };
                match self.writer.chooser.as_ref().map_or(Some(true), |chooser| chooser.fits(position)) {
                    None => return Ok(()),
                    Some(true) => self.writer.offer(game, ply, out.batch)?,
                    Some(false) => {}
                }
                number += 1;
                if out.batch.size() > MOST_HELD {
                    // Rows that are delivered cannot be taken back, so a later fault has to be found now.
                    if !std::mem::replace(&mut is_checked, true) {
                        self.writer.evaluator.check_comments(game, number..=last).map_err(Cause::from)?;
                    }
                    (out.overflow)(out.batch).ok_or_else(|| Cause::new("the run has ended"))?;
                }
            }
        }
        Ok(())
    }
}
