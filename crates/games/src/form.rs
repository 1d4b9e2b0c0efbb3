//! What is made of each row that is kept: text, or an item.

use std::sync::Arc;

use knightmoves_position::pgn::{Omit, Tags};
use knightmoves_position::{EpdLine, Position};
use knightmoves_records::table::{RowStyle, RowWriter};
use knightmoves_records::{Batch, RowKey, lines};

use crate::error::Fault;
use crate::game::Values;
use crate::names::Opening;
use crate::row::{Column, Evaluator, Ply, Row, write_fen};
use crate::{BadGame, Game};

/// The fields of a FEN that EPD has too.
const EPD_FIELDS: usize = 4;

/// Whether the run goes on; `None` once a bad record has ended it.
pub(crate) type Flow = Option<()>;
/// What a scan makes of a game.
pub(crate) type Made<T> = Result<T, Box<BadGame>>;

/// The form that rows take in a batch, whose lines are those before the game.
pub(crate) trait Form: Clone + Send + 'static {
    type Item: Send + 'static;

    /// Those that it writes.
    fn columns(&self) -> &[Column] {
        &[]
    }

    /// Whether a game's line may be wanted, whatever the columns.
    fn wants_lines(&self) -> bool {
        true
    }

    /// Whether it names each game's opening, whatever the columns.
    fn wants_openings(&self) -> bool {
        false
    }

    fn write(
        &self,
        game: &Game,
        ply: Ply,
        evaluator: &Evaluator,
        batch: &mut Batch<Self::Item>,
    ) -> Result<(), Box<Fault>>;

    /// What [`Form::reject`] leaves, to a sieve.
    fn rejection(&self) -> RowKey {
        RowKey::Report
    }

    fn reject(&self, game: &Game, fault: Fault, evaluator: &Evaluator, batch: &mut Batch<Self::Item>)
    -> Flow;

    /// Takes a comment that belongs to no game.
    fn between_games(&self, _comment: &[u8], _batch: &mut Batch<Self::Item>) {}
}

/// Bytes, among which a bad game is a fault.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub(crate) layout: Layout,
    pub(crate) keep_going: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Layout {
    /// In a table, a bad game also has a row of its own.
    Table(Vec<Column>, RowStyle),
    Pgn {
        /// `None` for a copy.
        tidy: Option<Omit>,
        keeps_stray_comments: bool,
    },
    Epd,
}

impl Form for Text {
    type Item = ();

    fn columns(&self) -> &[Column] {
        if let Layout::Table(columns, _) = &self.layout { columns } else { &[] }
    }

    fn wants_lines(&self) -> bool {
        matches!(self.layout, Layout::Pgn { tidy: Some(_), .. })
    }

    fn wants_openings(&self) -> bool {
        matches!(self.layout, Layout::Pgn { .. })
    }

    #[inline]
    fn write(
        &self,
        game: &Game,
        ply: Ply,
        evaluator: &Evaluator,
        batch: &mut Batch,
    ) -> Result<(), Box<Fault>> {
        match &self.layout {
            Layout::Table(columns, style) => {
                write_row(columns, *style, Row { game, line: batch.lines, ply: Ok(ply) }, evaluator, batch)?
            }
            Layout::Pgn { tidy, .. } => write_pgn(game, ply.opening, *tidy, batch.text())?,
            Layout::Epd => write_epd(game, ply.position, batch.text()),
        }
        Ok(())
    }

    fn rejection(&self) -> RowKey {
        if matches!(self.layout, Layout::Table(..)) { RowKey::Distinct } else { RowKey::Report }
    }

    #[cold]
    fn reject(&self, game: &Game, fault: Fault, evaluator: &Evaluator, batch: &mut Batch) -> Flow {
        let line = batch.lines;
        batch.fault(line + fault.lines_below, fault.cause.clone());
        if let Layout::Table(columns, style) = &self.layout {
            _ = write_row(columns, *style, Row { game, line, ply: Err(&fault.cause) }, evaluator, batch);
        }
        self.keep_going.then_some(())
    }

    fn between_games(&self, comment: &[u8], batch: &mut Batch) {
        if let Layout::Pgn { keeps_stray_comments: true, .. } = self.layout {
            batch.push(comment);
            batch.push(if comment.starts_with(b"{") { b"\n\n" } else { b"\n" });
        }
    }
}

#[inline]
fn write_row(
    columns: &[Column],
    style: RowStyle,
    row: Row,
    evaluator: &Evaluator,
    batch: &mut Batch,
) -> Result<(), Box<Fault>> {
    let mut writer = RowWriter::new(batch, style);
    writer.origin(row.line);
    let written = evaluator.write_row(columns, row, &mut writer);
    writer.end();
    Ok(written?)
}

fn write_pgn(
    game: &Game,
    opening: Option<&Opening>,
    tidy: Option<Omit>,
    out: &mut Vec<u8>,
) -> Result<(), Box<Fault>> {
    let named = opening.map(|Opening { eco, name }| [("ECO", eco.as_bytes()), ("Opening", name.as_bytes())]);
    let new_tags = named.as_ref().map_or(&[][..], |tags| tags);
    let is_pgn = matches!(game.values, Values::Tags);
    if is_pgn && tidy.is_none() {
        game.main_line.write_copy(&game.text, new_tags, out);
        return Ok(());
    }
    let edit = |tags: &mut Tags| {
        add_values(game, tags);
        new_tags.iter().for_each(|(name, value)| tags.set(name, value).expect("a name is one line"));
    };
    game.main_line.write_tidy(&game.text, tidy.unwrap_or_default(), edit, out).map_err(|fault| {
        let above = if is_pgn { &game.text[game.main_line.span().start..fault.offset()] } else { &[] };
        Fault::of_pgn(lines::count_ends(above), fault.into_kind())
    })
}

/// Makes tags of a line's opcodes, or of the cells of a row that the game was not read from.
fn add_values(game: &Game, tags: &mut Tags) {
    match game.values {
        Values::Operations(line) => line.operations().for_each(|(opcode, value)| tags.add(opcode, &value)),
        Values::Cells(cells, header, columns) => {
            for (column, name) in header.names.iter().enumerate() {
                if let Some(value) = cells.value(column).filter(|_| columns.read().all(|read| read != column))
                {
                    tags.add(name, &value);
                }
            }
            cells.other_values().iter().for_each(|(name, value)| tags.add(name, value));
        }
        _ => {}
    }
}

fn write_epd(game: &Game, position: &Position, out: &mut Vec<u8>) {
    let is_bare_fen = |line: &[u8]| {
        let fields = line.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty()).count();
        fields != EPD_FIELDS && EpdLine::fen_of(line).len() == line.trim_ascii_end().len()
    };
    if matches!(game.values, Values::Operations(_)) && !is_bare_fen(&game.text) {
        out.extend_from_slice(&game.text);
    } else {
        let start = out.len();
        write_fen(position, out);
        let clocks = (start..out.len()).filter(|&at| out[at] == b' ').nth(EPD_FIELDS - 1);
        out.truncate(clocks.unwrap_or(start));
        for (opcode, clock) in [(" hmvc ", position.halfmove_clock()), (" fmvn ", position.fullmove_number())]
        {
            out.extend_from_slice(opcode.as_bytes());
            out.extend_from_slice(itoa::Buffer::new().format(clock).as_bytes());
            out.push(b';');
        }
    }
    out.push(b'\n');
}

type Make<T> = dyn Fn(&Game, Ply) -> T + Send + Sync;

/// Items that a function makes.
pub(crate) struct Items<T> {
    make: Arc<Make<T>>,
    reject: fn(&Game, Fault, &mut Batch<T>),
}

impl<T> Clone for Items<T> {
    fn clone(&self) -> Self {
        Self { make: Arc::clone(&self.make), reject: self.reject }
    }
}

impl<T> Items<T> {
    /// A bad game is a fault among them.
    pub(crate) fn with_faults(make: impl Fn(&Game, Ply) -> T + Send + Sync + 'static) -> Self {
        Self {
            make: Arc::new(make),
            reject: |_, fault, batch| batch.fault(batch.lines + fault.lines_below, fault.cause),
        }
    }
}

impl<T> Items<Made<T>> {
    /// A bad game is one of them. Its place is filled in when it is delivered.
    pub(crate) fn with_bad_games(make: impl Fn(&Game, Ply) -> T + Send + Sync + 'static) -> Self {
        let reject = |game: &Game, fault, batch: &mut Batch<Made<T>>| {
            let bad = BadGame { number: 0, first_line: 0, fault, game: game.to_static() };
            batch.push_item(batch.lines, Err(Box::new(bad)), game.text().len());
        };
        Self { make: Arc::new(move |game, ply| Ok(make(game, ply))), reject }
    }
}

impl<T: Send + 'static> Form for Items<T> {
    type Item = T;

    fn write(&self, game: &Game, ply: Ply, _: &Evaluator, batch: &mut Batch<T>) -> Result<(), Box<Fault>> {
        // An item may hold its game, so that is counted once, with the last.
        let bytes = if ply.number == game.moves().len() { game.text().len() } else { 0 };
        batch.push_item(batch.lines, (self.make)(game, ply), bytes);
        Ok(())
    }

    fn reject(&self, game: &Game, fault: Fault, _: &Evaluator, batch: &mut Batch<T>) -> Flow {
        (self.reject)(game, fault, batch);
        Some(())
    }
}
