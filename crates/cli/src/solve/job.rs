//! One run of `solve`: its rules, its style, and how a single query is answered.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, bail, ensure};
use knightmoves_search::{Area, Fen, Notation, Point, Safety, Square, Unsupported};

use super::format::{Question, Style};
use super::numbers::Template;
use super::table::Table;
use crate::machine::Machine;
use crate::read::line::Query;
use crate::rules::{Setting, explain};

/// The table costs about as much as answering so many bytes without it.
const WORTH_A_TABLE: usize = 16 << 10;

/// What all workers share.
#[derive(Debug)]
pub struct Job {
    pub setting: Setting,
    pub style: Style,
    pub machine: Machine,
    pub keep_going: bool,
    table: OnceLock<Table>,
    /// Summed over chunks, since a pipe may bring a long input in small ones.
    bytes_without_table: AtomicUsize,
    pub template: Option<Template>,
}

impl Job {
    pub fn new(setting: Setting, style: Style, keep_going: bool, machine: Machine) -> Self {
        Self {
            template: Template::new(&setting, style),
            setting,
            style,
            machine,
            keep_going,
            table: OnceLock::new(),
            bytes_without_table: AtomicUsize::new(0),
        }
    }

    pub fn table(&self, chunk: &[u8]) -> Option<&Table> {
        let bytes = || self.bytes_without_table.fetch_add(chunk.len(), Ordering::Relaxed) + chunk.len();
        if self.table.get().is_some()
            || self.setting.router.benefits_from_batches()
            || bytes() < WORTH_A_TABLE
        {
            return self.table.get();
        }
        Some(self.table.get_or_init(|| {
            Table::new(|from, to, out| {
                let query =
                    Query { from: from.into(), to: to.into(), notation: Notation::Algebraic, fen: None };
                // A pair that fails gets no row, and fails again on the slow path, with its line number.
                drop(self.question(&query).and_then(|question| self.answer(&question, out)));
            })
        }))
    }

    /// For a line under the run's own rules. Only on a large board does one with a position come here.
    #[inline]
    pub fn question(&self, &Query { from, to, notation, fen }: &Query) -> Result<Question> {
        let (router, notation) = (&self.setting.router, self.setting.notation(notation));
        ensure!(fen.is_none(), Unsupported::PositionOnOtherBoard);
        if router.rules().safety != Safety::Ignored && router.rules().position.is_none() {
            bail!("--safe needs a position; expected a FEN after the squares, or --fen");
        }
        let mover = router.mover(from).map_err(|error| explain(error, notation))?;
        Ok(Question { from, to, notation, mover })
    }

    #[inline]
    pub fn answer(&self, question: &Question, out: &mut Vec<u8>) -> Result<()> {
        let (router, explain) = (&self.setting.router, |error| explain(error, question.notation));
        if self.style.with_route {
            self.write_route(question, router.route(question.from, question.to).map_err(explain)?, out);
        } else {
            self.style.write(
                question,
                router.distance(question.from, question.to).map_err(explain)?,
                &[],
                out,
            );
        }
        Ok(())
    }

    pub fn write_route(&self, question: &Question, route: Option<Vec<Point>>, out: &mut Vec<u8>) {
        let moves = route.as_ref().map(|route| route.len() as u64 - 1);
        self.style.write(question, moves, &route.unwrap_or_default(), out);
    }

    /// For a line with a position of its own.
    #[inline]
    pub fn area(&self, query: &Query, fen: &[u8]) -> Result<(Area, Square, Square)> {
        let (router, explain) = (&self.setting.router, |error| explain(error, query.notation));
        let (Some(from), Some(to)) = (query.from.square(), query.to.square()) else {
            let off_board =
                [query.from, query.to].into_iter().find_map(|point| router.rules().board.check(point).err());
            return Err(explain(off_board.unwrap_or(Unsupported::PositionOnOtherBoard.into())));
        };
        Ok((router.rules().area_in(&Fen::from_ascii(fen)?, from).map_err(explain)?, from, to))
    }
}
