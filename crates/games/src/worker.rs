//! Reads the games of one chunk, whichever kind of source it is from.

use std::ops::Range;
use std::sync::Arc;

use knightmoves_base::text::{is_filler, is_space};
use knightmoves_position::pgn::split::LONGEST_SEARCH;
use knightmoves_position::pgn::{ErrorKind, Lexer, MainLine};
use knightmoves_records::lines::{self, Lines};
use knightmoves_records::table::{Header, Quoted};
use knightmoves_records::{Batch, Cause, Framing, Overflow, Worker};

use crate::Game;
use crate::error::Fault;
use crate::form::{Flow, Form};
use crate::game::Values;
use crate::kind::{GameColumns, Kind};
use crate::rows::{Destination, Rows};
use crate::starts::{Starts, explain_fen, tidied};

/// Lines of FEN that are read before any is taken, so that their moves are counted together.
const LINES_AT_ONCE: usize = 64;

/// Tells from a game's tags whether it is wanted.
pub(crate) type Filter = Arc<dyn Fn(&Game) -> bool + Send + Sync>;

#[derive(Clone)]
pub(crate) struct GameWorker<F> {
    pub(crate) kind: Kind,
    pub(crate) header: Option<Arc<Header>>,
    pub(crate) starts: Starts,
    pub(crate) filter: Option<Filter>,
    pub(crate) rows: Rows<F>,
    pub(crate) main_line: MainLine,
}

impl<F: Form> GameWorker<F> {
    /// Hands over the game that has been read, or reports it.
    #[inline]
    fn hand_over(
        &mut self,
        text: &[u8],
        values: Values,
        outcome: Result<Option<u16>, Box<Fault>>,
        out: &mut Destination<F::Item>,
    ) -> Flow {
        let game = Game::new(&self.main_line, text, values);
        match outcome.and_then(|count| self.rows.take(&game, count, out)) {
            Ok(()) => Some(()),
            Err(fault) => self.rows.reject(&game, *fault, out.batch),
        }
    }

    /// Counts a record, and tells whether it is wanted. Its moves have not been read.
    #[inline]
    fn admits(&self, values: Values, out: &mut Destination<F::Item>) -> bool {
        out.batch.records += 1;
        let game = Game::new(&self.main_line, &[], values);
        self.rows.admits(&game) && self.filter.as_ref().is_none_or(|is_wanted| is_wanted(&game))
    }

    fn read_pgn(&mut self, chunk: &[u8], out: &mut Destination<F::Item>) -> Flow {
        let mut lexer = Lexer::new(chunk);
        let mut counted = 0;
        // The chunker has cut such a chunk off, and drops the rest of its last line.
        let is_cut = chunk.len() > LONGEST_SEARCH;
        while let Some(start) = lexer
            .next_game_after(|comment| self.rows.between_games(comment, out.batch))
            .or(is_cut.then_some(0))
        {
            out.batch.records += 1;
            let is_wanted = |tags: &_| {
                let game = Game::new(tags, chunk, Values::Tags);
                is_cut
                    || self.rows.admits(&game)
                        && self.filter.as_ref().is_none_or(|is_wanted| is_wanted(&game))
            };
            let Some(outcome) = self.main_line.read_if(&mut lexer, self.starts.usual, is_wanted) else {
                continue;
            };
            let outcome = match outcome {
                _ if is_cut => Err(Fault::of_pgn(0, ErrorKind::TooLong)),
                Ok(()) => Ok(None),
                Err(fault) => {
                    Err(Fault::of_pgn(lines::count_ends(&chunk[start..fault.offset()]), fault.into_kind()))
                }
            };
            if outcome.is_err() || self.rows.wants_lines {
                out.batch.lines += lines::count_ends(&chunk[counted..start]);
                counted = start;
            }
            self.hand_over(chunk, Values::Tags, outcome, out)?;
            if is_cut {
                break;
            }
        }
        let has_lost_end = is_cut && !chunk.last().is_some_and(|&last| lines::is_end(last));
        out.batch.lines += lines::count_ends(&chunk[counted..]) + u64::from(has_lost_end);
        Some(())
    }

    fn read_lines(&mut self, mut chunk: &[u8], out: &mut Destination<F::Item>) -> Flow {
        let mut sound = Vec::with_capacity(LINES_AT_ONCE);
        let mut positions = Vec::with_capacity(LINES_AT_ONCE);
        while !chunk.is_empty() {
            let mut other = None;
            while sound.len() < LINES_AT_ONCE
                && other.is_none()
                && let Some(record) = Lines.first_record(chunk, true)
            {
                let line = &chunk[..record.len];
                chunk = &chunk[record.next..];
                match self.starts.read(line) {
                    Ok(epd) if lines::check_length(line).is_ok() => {
                        positions.push(*epd.position());
                        sound.push((line, epd));
                    }
                    _ => other = Some(line),
                }
            }
            let mut counts = [0; LINES_AT_ONCE];
            self.rows.count_moves(&positions, &mut counts[..positions.len()]);
            for ((line, epd), count) in sound.iter().zip(counts) {
                self.main_line.reset(*epd.position());
                if self.admits(Values::Operations(epd), out) {
                    self.hand_over(line, Values::Operations(epd), Ok(Some(count)), out)?;
                }
                out.batch.lines += 1;
            }
            sound.clear();
            positions.clear();
            if let Some(line) = other {
                self.read_odd_line(line, out)?;
                out.batch.lines += 1;
            }
        }
        Some(())
    }

    /// A line that is blank, a comment, bad, or a FEN as it was pasted.
    #[cold]
    fn read_odd_line(&mut self, line: &[u8], out: &mut Destination<F::Item>) -> Flow {
        let tidy = tidied(line);
        if tidy.is_empty() || tidy.starts_with('#') {
            return Some(());
        }
        let read = || self.starts.read(tidy.as_bytes()).map_err(explain_fen);
        match lines::check_length(line).map_err(Cause::from).and_then(|()| read()) {
            Ok(epd) => {
                self.main_line.reset(*epd.position());
                let is_wanted = self.admits(Values::Operations(&epd), out);
                if is_wanted {
                    self.hand_over(tidy.as_bytes(), Values::Operations(&epd), Ok(None), out)
                } else {
                    Some(())
                }
            }
            Err(cause) => {
                out.batch.records += 1;
                self.main_line.reset(self.starts.usual);
                self.hand_over(&[], Values::Tags, Err(cause.quoting(line).into()), out)
            }
        }
    }

    fn read_table(&mut self, columns: GameColumns, mut chunk: &[u8], out: &mut Destination<F::Item>) -> Flow {
        let header = self.header.clone()?;
        let shape = columns.shape;
        let framing: &dyn Framing = if shape.is_spaced() { &Lines } else { &Quoted(shape.delimiter) };
        let mut places = Vec::new();
        while let Some(record) = framing.first_record(chunk, true) {
            let row = &chunk[..record.len];
            // In a table of one column, `""` is how a row with an empty cell is written.
            let is_padding =
                |&byte: &u8| byte == shape.delimiter || is_space(byte) || is_filler(byte) && shape.width > 1;
            let is_blank = if shape.is_packed() { row.is_empty() } else { row.iter().all(is_padding) };
            if !is_blank {
                self.read_row(columns, &header, row, &mut places, out)?;
            }
            out.batch.lines += record.lines;
            chunk = &chunk[record.next..];
        }
        Some(())
    }

    fn read_row(
        &mut self,
        columns: GameColumns,
        header: &Header,
        row: &[u8],
        places: &mut Vec<Range<usize>>,
        out: &mut Destination<F::Item>,
    ) -> Flow {
        let (cells, split) = columns.shape.split(row, places);
        self.main_line.reset(self.starts.usual);
        let values = Values::Cells(cells, header, &columns);
        // A row that cannot be cut has no values to go by.
        if !self.admits(values.clone(), out) && split.is_ok() {
            return Some(());
        }
        let movetext = columns.moves.and_then(|column| cells.value(column)).unwrap_or_default();
        let check = || {
            lines::check_length(row)?;
            split?;
            cells.check_width(columns.usage, |column, shifted| columns.hold_game(shifted, column))?;
            self.starts.of_row(columns, cells)
        };
        let start = check().map_err(|cause| columns.shape.blame(row, cause).into());
        let outcome = start.and_then(|start| self.starts.replay(start, &movetext, &mut self.main_line));
        self.hand_over(&movetext, values, outcome.map(|()| None), out)
    }
}

impl<F: Form> Worker for GameWorker<F> {
    type Item = F::Item;

    fn work(&mut self, chunk: &[u8], batch: &mut Batch<F::Item>, overflow: Overflow<F::Item>) {
        let out = &mut Destination { batch, overflow };
        match self.kind {
            Kind::Pgn => self.read_pgn(chunk, out),
            Kind::Lines => self.read_lines(chunk, out),
            Kind::Table(columns) => self.read_table(columns, chunk, out),
        };
    }
}
