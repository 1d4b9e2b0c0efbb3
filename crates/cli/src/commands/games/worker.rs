//! Reads the games of one chunk, whichever kind of file it is from.

use std::ops::Range;
use std::sync::Arc;

use knightmoves_position::pgn::ErrorKind;
use knightmoves_position::pgn::parts::{Fault, LONGEST_SEARCH, Lexer, MainLine};
use knightmoves_search::spelling::{is_filler, is_space};

use super::kind::{GameColumns, Kind};
use super::rows::{GameRows, GameView, Output, RowPlan, Values};
use super::starts::{Starts, explain, tidied};
use crate::options::explain_fen;
use crate::stream::lines::{self, Lines};
use crate::stream::{Batch, Cause, Framing, Overflow, Worker};
use crate::table::Quoted;

/// Lines of FEN that are read before any is written, so that their moves are counted together.
const LINES_AT_ONCE: usize = 64;

#[derive(Clone, Debug)]
pub struct GameWorker {
    kind: Kind,
    starts: Starts,
    keep_going: bool,
    rows: GameRows,
    main_line: MainLine,
}

/// Whether the run goes on; `None` once a bad record has ended it.
type Flow = Option<()>;

impl GameWorker {
    pub fn new(kind: Kind, starts: Starts, keep_going: bool, plan: Arc<RowPlan>) -> Self {
        let main_line = MainLine::new(plan.instruction_set);
        Self { kind, starts, keep_going, rows: GameRows::new(plan), main_line }
    }

    /// Writes the rows of the game that has been read, or reports it with the line of the cause.
    #[inline]
    fn write(
        &mut self,
        text: &[u8],
        values: Values,
        outcome: Result<(), (u64, Cause)>,
        count: Option<u16>,
        out: &mut Output,
    ) -> Flow {
        out.batch.records += 1;
        let game = GameView { line: out.batch.lines, main_line: &self.main_line, text, values };
        let written =
            outcome.and_then(|()| self.rows.write(&game, count, out).map_err(|cause| (game.line, cause)));
        let Err((line, cause)) = written else { return Some(()) };
        out.batch.fault(line, cause.clone());
        self.rows.write_error(&game, &cause, out.batch);
        self.keep_going.then_some(())
    }

    fn read_pgn(&mut self, chunk: &[u8], out: &mut Output) -> Flow {
        let mut lexer = Lexer::new(chunk);
        let mut counted = 0;
        // The stream has cut such a chunk off, and drops the rest of its last line.
        let is_cut = chunk.len() > LONGEST_SEARCH;
        while let Some(start) = lexer.next_game().or(is_cut.then_some(0)) {
            let outcome = self.main_line.read(&mut lexer, self.starts.usual);
            let outcome =
                if is_cut { Err(Fault { at: start, kind: ErrorKind::TooLong.into() }) } else { outcome };
            if outcome.is_err() || self.rows.wants_lines() {
                out.batch.lines += lines::count_ends(&chunk[counted..start]);
                counted = start;
            }
            let outcome = outcome.map_err(|Fault { at, kind }| {
                (out.batch.lines + lines::count_ends(&chunk[start..at]), explain(*kind))
            });
            self.write(chunk, Values::Tags, outcome, None, out)?;
            if is_cut {
                break;
            }
        }
        let has_lost_end = is_cut && !chunk.last().is_some_and(|&last| lines::is_end(last));
        out.batch.lines += lines::count_ends(&chunk[counted..]) + u64::from(has_lost_end);
        Some(())
    }

    fn read_lines(&mut self, mut chunk: &[u8], out: &mut Output) -> Flow {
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
                        positions.push(epd.position);
                        sound.push(epd);
                    }
                    _ => other = Some(line),
                }
            }
            let mut counts = [0; LINES_AT_ONCE];
            self.rows.count_moves(&positions, &mut counts[..positions.len()]);
            for (epd, count) in sound.iter().zip(counts) {
                self.main_line.reset(epd.position);
                self.write(&[], Values::Operations(epd), Ok(()), Some(count), out)?;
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
    fn read_odd_line(&mut self, line: &[u8], out: &mut Output) -> Flow {
        let tidy = tidied(line);
        if tidy.is_empty() || tidy.starts_with('#') {
            return Some(());
        }
        let read = || self.starts.read(tidy.as_bytes()).map_err(explain_fen);
        match lines::check_length(line).map_err(Cause::from).and_then(|()| read()) {
            Ok(epd) => {
                self.main_line.reset(epd.position);
                self.write(&[], Values::Operations(&epd), Ok(()), None, out)
            }
            Err(cause) => {
                self.write(&[], Values::Nothing, Err((out.batch.lines, cause.quoting(line))), None, out)
            }
        }
    }

    fn read_table(&mut self, columns: GameColumns, mut chunk: &[u8], out: &mut Output) -> Flow {
        let shape = columns.shape;
        let framing: &dyn Framing = if shape.is_spaced() { &Lines } else { &Quoted(shape.delimiter) };
        let mut places = Vec::new();
        while let Some(record) = framing.first_record(chunk, true) {
            let row = &chunk[..record.len];
            // In a table of one column, `""` is how a row with an empty cell is written.
            let is_padding =
                |&byte: &u8| byte == shape.delimiter || is_space(byte) || is_filler(byte) && shape.width > 1;
            if !row.iter().all(is_padding) {
                self.read_row(columns, row, &mut places, out)?;
            }
            out.batch.lines += record.lines;
            chunk = &chunk[record.next..];
        }
        Some(())
    }

    fn read_row(
        &mut self,
        columns: GameColumns,
        row: &[u8],
        places: &mut Vec<Range<usize>>,
        out: &mut Output,
    ) -> Flow {
        let (cells, split) = columns.shape.split(row, places);
        let movetext = columns.moves.and_then(|column| cells.value(column)).unwrap_or_default();
        let check = || {
            lines::check_length(row)?;
            split?;
            cells.check_width(columns.usage, |column, shifted| columns.hold_game(shifted, column))?;
            self.starts.of_row(columns, cells)
        };
        let start = check().map_err(|cause| cause.quoting(row));
        let outcome = start.and_then(|start| self.starts.replay(start, &movetext, &mut self.main_line));
        let outcome = outcome.map_err(|cause| (out.batch.lines, cause));
        self.write(&movetext, Values::Cells(cells), outcome, None, out)
    }
}

impl Worker for GameWorker {
    fn work(&mut self, chunk: &[u8], batch: &mut Batch, overflow: Overflow) {
        let out = &mut Output { batch, overflow };
        match self.kind {
            Kind::Pgn => self.read_pgn(chunk, out),
            Kind::Lines => self.read_lines(chunk, out),
            Kind::Table(columns) => self.read_table(columns, chunk, out),
        };
    }
}
