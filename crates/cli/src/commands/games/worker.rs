//! Reads the games of one chunk, whichever kind of file it is from.

use std::ops::Range;
use std::sync::Arc;

use knightmoves_position::pgn::ErrorKind;
use knightmoves_position::pgn::parts::{Fault, LONGEST_SEARCH, Lexer, MainLine};
use knightmoves_position::{EpdLine, Position, pasted_fen};
use knightmoves_search::spelling::{is_filler, normalized, trim};

use super::kind::{GameColumns, Kind};
use super::rows::{GameRows, GameView, RowPlan, Values};
use crate::options::explain_fen;
use crate::stream::lines::{self, Lines};
use crate::stream::{Batch, Cause, Framing, Worker};
use crate::table::{Cells, Quoted};

/// Lines of FEN that are read before any is written, so that their moves are counted together.
const LINES_AT_ONCE: usize = 64;

#[derive(Clone, Debug)]
pub struct GameWorker {
    kind: Kind,
    /// Of a game that names no other.
    start: Position,
    keep_going: bool,
    rows: GameRows,
    main_line: MainLine,
    has_warned: bool,
}

/// Whether the run goes on; `None` once a bad record has ended it.
type Flow = Option<()>;

impl GameWorker {
    pub fn new(kind: Kind, start: Position, keep_going: bool, plan: Arc<RowPlan>) -> Self {
        let main_line = MainLine::new(plan.instruction_set);
        Self { kind, start, keep_going, rows: GameRows::new(plan), main_line, has_warned: false }
    }

    /// Writes the rows of the game that has been read, or reports it with the line of the cause.
    #[inline]
    fn write(
        &mut self,
        text: &[u8],
        values: Values,
        outcome: Result<(), (u64, Cause)>,
        count: Option<u16>,
        batch: &mut Batch,
    ) -> Flow {
        batch.records += 1;
        let game = GameView { line: batch.lines, main_line: &self.main_line, text, values };
        let written =
            outcome.and_then(|()| self.rows.write(&game, count, batch).map_err(|cause| (game.line, cause)));
        let Err((line, cause)) = written else { return Some(()) };
        batch.fault(line, cause.clone());
        self.rows.write_error(&game, &cause, batch);
        self.keep_going.then_some(())
    }

    fn read_pgn(&mut self, chunk: &[u8], batch: &mut Batch) -> Flow {
        let mut lexer = Lexer::new(chunk);
        let mut counted = 0;
        // The stream has cut such a chunk off, and drops the rest of its last line.
        let is_cut = chunk.len() > LONGEST_SEARCH;
        while let Some(start) = lexer.next_game().or(is_cut.then_some(0)) {
            let outcome = self.main_line.read(&mut lexer, self.start);
            let outcome =
                if is_cut { Err(Fault { at: start, kind: ErrorKind::TooLong.into() }) } else { outcome };
            if outcome.is_err() || self.rows.wants_lines() {
                batch.lines += lines::count_ends(&chunk[counted..start]);
                counted = start;
            }
            let outcome = outcome.map_err(|Fault { at, kind }| {
                (batch.lines + lines::count_ends(&chunk[start..at]), explain(*kind))
            });
            self.write(chunk, Values::Tags, outcome, None, batch)?;
            if is_cut {
                break;
            }
        }
        let has_lost_end = is_cut && !chunk.last().is_some_and(|&last| lines::is_end(last));
        batch.lines += lines::count_ends(&chunk[counted..]) + u64::from(has_lost_end);
        Some(())
    }

    fn read_lines(&mut self, mut chunk: &[u8], batch: &mut Batch) -> Flow {
        let variant = self.start.variant();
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
                match EpdLine::read(line, variant) {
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
                self.write(&[], Values::Operations(epd), Ok(()), Some(count), batch)?;
                batch.lines += 1;
            }
            sound.clear();
            positions.clear();
            if let Some(line) = other {
                self.read_odd_line(line, batch)?;
                batch.lines += 1;
            }
        }
        Some(())
    }

    /// A line that is blank, a comment, bad, or a FEN as it was pasted.
    #[cold]
    fn read_odd_line(&mut self, line: &[u8], batch: &mut Batch) -> Flow {
        let tidy = tidied(line);
        if tidy.is_empty() || tidy.starts_with('#') {
            return Some(());
        }
        let read = || EpdLine::read(tidy.as_bytes(), self.start.variant()).map_err(explain_fen);
        match lines::check_length(line).map_err(Cause::from).and_then(|()| read()) {
            Ok(epd) => {
                self.main_line.reset(epd.position);
                self.write(&[], Values::Operations(&epd), Ok(()), None, batch)
            }
            Err(cause) => {
                self.write(&[], Values::Nothing, Err((batch.lines, cause.quoting(line))), None, batch)
            }
        }
    }

    fn read_table(&mut self, columns: GameColumns, mut chunk: &[u8], batch: &mut Batch) -> Flow {
        let shape = columns.shape;
        let framing: &dyn Framing = if shape.is_spaced() { &Lines } else { &Quoted(shape.delimiter) };
        let mut places = Vec::new();
        while let Some(record) = framing.first_record(chunk, true) {
            let row = &chunk[..record.len];
            if !row.iter().all(|&byte| is_filler(byte) || byte == shape.delimiter) {
                self.read_row(columns, row, &mut places, batch)?;
            }
            batch.lines += record.lines;
            chunk = &chunk[record.next..];
        }
        Some(())
    }

    fn read_row(
        &mut self,
        columns: GameColumns,
        row: &[u8],
        places: &mut Vec<Range<usize>>,
        batch: &mut Batch,
    ) -> Flow {
        let (cells, split) = columns.shape.split(row, places);
        let movetext = columns.moves.and_then(|column| cells.value(column)).unwrap_or_default();
        let whole = lines::check_length(row).map_err(Cause::from).and(split.map_err(Cause::from));
        let outcome =
            whole.and_then(|()| self.start_of_row(columns, cells, batch)).map_err(|cause| cause.quoting(row));
        let outcome = outcome.and_then(|start| {
            self.main_line.read_alone(&movetext, start).map_err(|fault| explain(*fault.kind))
        });
        self.write(
            &movetext,
            Values::Cells(cells),
            outcome.map_err(|cause| (batch.lines, cause)),
            None,
            batch,
        )
    }

    fn start_of_row(
        &mut self,
        columns: GameColumns,
        cells: Cells,
        batch: &mut Batch,
    ) -> Result<Position, Cause> {
        let GameColumns { shape, fen, moves } = columns;
        // A row that stops short of its game must not pass for the start position.
        if fen.or(moves).is_some_and(|column| column >= cells.len()) {
            return Err(Cause::new(format_args!("expected {} cells, as in the header", shape.width)));
        }
        if cells.has_text_from(shape.width) {
            // Extra cells may be the rest of a last, unquoted note. Otherwise columns have slipped.
            if [fen, moves].contains(&Some(shape.width - 1)) {
                return Err(Cause::new(format_args!(
                    "expected at most {} cells, as in the header",
                    shape.width
                )));
            }
            if !std::mem::replace(&mut self.has_warned, true) {
                batch.warn(batch.lines, shape.too_many(cells));
            }
        }
        let fen = fen.and_then(|column| cells.value(column)).unwrap_or_default();
        let read = |fen: &[u8]| EpdLine::read(fen, self.start.variant()).map(|line| line.position);
        read(&fen).or_else(|_| match tidied(&fen).as_str() {
            "" | "startpos" => Ok(self.start),
            tidy => read(tidy.as_bytes()).map_err(explain_fen),
        })
    }
}

impl Worker for GameWorker {
    fn work(&mut self, chunk: &[u8], batch: &mut Batch) {
        match self.kind {
            Kind::Pgn => self.read_pgn(chunk, batch),
            Kind::Lines => self.read_lines(chunk, batch),
            Kind::Table(columns) => self.read_table(columns, chunk, batch),
        };
    }
}

/// A FEN without what a spreadsheet, a web page or a joined file has put around and in it.
fn tidied(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(line);
    let text = text.trim_start_matches('\u{feff}');
    // Operations are the user's text, and stay as they are.
    let fen_len = EpdLine::fen_of(text.as_bytes()).len();
    if text[..fen_len].is_ascii()
        && text[..fen_len].contains('/')
        && text[fen_len..].contains(char::is_alphabetic)
    {
        return text.to_owned();
    }
    let normal = normalized(text);
    pasted_fen(&String::from_utf8_lossy(trim(normal.as_bytes(), |byte| is_filler(byte) || byte == 0)))
}

#[cold]
fn explain(kind: ErrorKind) -> Cause {
    match kind {
        ErrorKind::Fen(error) => explain_fen(error).about("the FEN tag"),
        _ => Cause::new(kind),
    }
}
