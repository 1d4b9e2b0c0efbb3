//! What is made of each row that is kept: text, or an item.

use std::sync::Arc;

use knightmoves_position::pgn::Omit;
use knightmoves_records::Batch;
use knightmoves_records::table::{RowStyle, RowWriter};

use crate::error::Fault;
use crate::export::{write_epd, write_pgn};
use crate::row::{Column, Evaluator, Ply, Row};
use crate::{BadGame, Game};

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
