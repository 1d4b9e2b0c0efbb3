//! Answers the records of one chunk.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};
use knightmoves_search::{Area, Fen, Notation, Point, Safety, Square, Unsupported};

use super::format::{Question, Style};
use super::numbers::Template;
use super::table::Table;
use crate::io::Batch;
use crate::io::pipeline::Worker;
use crate::machine::Machine;
use crate::read::layout::Layout;
use crate::read::line::Query;
use crate::read::position;
use crate::rules::{Setting, explain};

/// The table costs about as much as answering a chunk of this size without it.
const WORTH_A_TABLE: usize = 16 << 10;
/// Positions that wait for the vector lanes: enough to fill them, few enough to stay in cache.
const LANE_QUEUE: usize = 512;

/// What all workers share.
#[derive(Debug)]
pub struct Job {
    pub setting: Setting,
    pub style: Style,
    pub machine: Machine,
    keep_going: bool,
    table: OnceLock<Table>,
    template: Option<Template>,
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
        }
    }

    fn table(&self, chunk: &[u8]) -> Option<&Table> {
        if chunk.len() < WORTH_A_TABLE || self.setting.router.benefits_from_batches() {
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

    /// For a line with no position of its own.
    #[inline]
    fn question(&self, &Query { from, to, notation, .. }: &Query) -> Result<Question> {
        let (router, notation) = (&self.setting.router, self.setting.notation(notation));
        if router.rules().safety != Safety::Ignored && router.rules().position.is_none() {
            bail!("--safe needs a position; expected a FEN after the squares, or --fen");
        }
        let mover = router.mover(from).map_err(|error| explain(error, notation))?;
        Ok(Question { from, to, notation, mover })
    }

    #[inline]
    fn answer(&self, question: &Question, out: &mut Vec<u8>) -> Result<()> {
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

    fn write_route(&self, question: &Question, route: Option<Vec<Point>>, out: &mut Vec<u8>) {
        let moves = route.as_ref().map(|route| route.len() as u64 - 1);
        self.style.write(question, moves, &route.unwrap_or_default(), out);
    }

    /// For a line with a position of its own.
    #[inline]
    fn area(&self, query: &Query, fen: &[u8]) -> Result<(Area, Square, Square)> {
        let (router, explain) = (&self.setting.router, |error| explain(error, query.notation));
        let (Some(from), Some(to)) = (query.from.square(), query.to.square()) else {
            let off_board =
                [query.from, query.to].into_iter().find_map(|point| router.rules().board.check(point).err());
            return Err(explain(off_board.unwrap_or(Unsupported::PositionOnOtherBoard.into())));
        };
        Ok((router.rules().area_in(&Fen::from_ascii(fen)?, from).map_err(explain)?, from, to))
    }
}

/// A query whose answer comes with those of others.
#[derive(Clone, Debug)]
struct Deferred {
    question: Question,
    line: u64,
    record: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Solver {
    job: Arc<Job>,
    layout: Layout,
    /// A run holds either positions, which go to the lanes, or searches of a large board.
    deferred: Vec<Deferred>,
    lanes: Vec<knightmoves_search::Query>,
    text: Vec<u8>,
}

impl Solver {
    pub fn new(job: Arc<Job>, layout: Layout) -> Self {
        Self { job, layout, deferred: Vec::new(), lanes: Vec::new(), text: Vec::new() }
    }

    /// Answers the query into `self.text`, or gives it back to be deferred.
    #[inline]
    fn take(&mut self, query: &Query) -> Result<Option<Question>> {
        let job = &*self.job;
        let Some(fen) = query.fen else {
            let question = job.question(query)?;
            if job.setting.router.benefits_from_batches() && !job.style.with_route {
                return Ok(Some(question));
            }
            return job.answer(&question, &mut self.text).map(|()| None);
        };
        let (area, from, to) = job.area(query, fen)?;
        let question =
            Question { from: query.from, to: query.to, notation: query.notation, mover: area.mover() };
        if job.style.with_route {
            let route = area.route(from, to).map(|route| route.into_iter().map(Point::from).collect());
            job.write_route(&question, route, &mut self.text);
            return Ok(None);
        }
        self.lanes.push(knightmoves_search::Query::new(&area, from, to));
        Ok(Some(question))
    }

    /// Lets each fast path take what it can, and gives the rest.
    fn take_simple_lines<'a>(
        &mut self,
        table: Option<&Table>,
        chunk: &[u8],
        mut rest: &'a [u8],
        batch: &mut Batch,
    ) -> &'a [u8] {
        // Answers that are written at once must not overtake deferred ones.
        if self.deferred.is_empty() {
            rest = table.map_or(rest, |table| table.answer(rest, batch, self.job.machine.instruction_set));
            rest = self
                .job
                .template
                .as_ref()
                .map_or(rest, |template| template.answer(&self.job.setting, rest, batch));
        }
        if self.job.style.with_route { rest } else { self.take_positions(chunk, rest, batch) }
    }

    /// Queues lines with positions for as long as they are simple and sound, and gives the rest.
    fn take_positions<'a>(&mut self, chunk: &[u8], mut rest: &'a [u8], batch: &mut Batch) -> &'a [u8] {
        while let Some((from, to, fen, len)) = position::line(rest, self.job.machine.instruction_set) {
            let Ok(area) = self.job.setting.router.rules().area_in(&fen, from) else { break };
            self.lanes.push(knightmoves_search::Query::new(&area, from, to));
            let question = Question {
                from: from.into(),
                to: to.into(),
                notation: Notation::Algebraic,
                mover: area.mover(),
            };
            // Lanes cannot fail, so the record is never quoted.
            self.deferred.push(Deferred { question, line: batch.lines, record: 0..0 });
            batch.count_queries(1);
            rest = &rest[len..];
            if self.lanes.len() == LANE_QUEUE {
                self.flush(chunk, batch);
            }
        }
        rest
    }

    /// Answers the deferred queries.
    fn flush(&mut self, chunk: &[u8], batch: &mut Batch) {
        let (job, mut text) = (&*self.job, Vec::new());
        if self.lanes.is_empty() {
            let pairs: Vec<_> =
                self.deferred.iter().map(|query| (query.question.from, query.question.to)).collect();
            let threads = if pairs.len() > 1 { job.machine.start_threads() } else { Ok(1) };
            if let Err(error) = threads {
                return self
                    .deferred
                    .drain(..)
                    .for_each(|query| batch.fault(query.line, &chunk[query.record], &error));
            }
            for (query, moves) in self.deferred.drain(..).zip(job.setting.router.distances(&pairs)) {
                text.clear();
                match moves {
                    Ok(moves) => job.style.write(&query.question, moves, &[], &mut text),
                    Err(error) => batch.fault(
                        query.line,
                        &chunk[query.record],
                        &explain(error, query.question.notation),
                    ),
                }
                batch.push(&text);
            }
            return;
        }
        let answers = &mut [None; LANE_QUEUE][..self.lanes.len()];
        knightmoves_search::batch_distances(&self.lanes, answers, job.machine.instruction_set);
        self.lanes.clear();
        for (query, moves) in self.deferred.drain(..).zip(answers) {
            job.style.write(&query.question, moves.map(u64::from), &[], &mut text);
        }
        batch.push(&text);
    }
}

impl Worker for Solver {
    fn work(&mut self, chunk: &[u8], batch: &mut Batch) {
        let job = Arc::clone(&self.job);
        let (table, framing) = (job.table(chunk), self.layout.framing());
        let (mut rest, mut normal) = (chunk, Vec::new());
        while job.keep_going || !batch.has_faults() {
            if self.layout.starts_with_squares() {
                rest = self.take_simple_lines(table, chunk, rest, batch);
            }
            let Some(record) = framing.first_record(rest, true) else { break };
            let (start, text, line) = (chunk.len() - rest.len(), &rest[..record.len], batch.lines);
            rest = &rest[record.next..];
            batch.lines += record.lines;

            let Some(query) = self.layout.query(text, job.setting.origin, &mut normal).transpose() else {
                continue;
            };
            batch.queries += 1;
            self.text.clear();
            let taken = query.map_err(anyhow::Error::from).and_then(|query| {
                let squares = query.from.square().zip(query.to.square());
                let known = squares.filter(|_| query.fen.is_none() && query.notation == Notation::Algebraic);
                match known.and_then(|(from, to)| table?.line(from, to)) {
                    Some(line) => self.text.extend_from_slice(line),
                    None => return self.take(&query),
                }
                Ok(None)
            });
            if let Ok(Some(question)) = taken {
                self.deferred.push(Deferred { question, line, record: start..start + text.len() });
                if self.lanes.len() < LANE_QUEUE {
                    continue;
                }
            }
            if !self.deferred.is_empty() {
                self.flush(chunk, batch);
            }
            match taken {
                Ok(_) => batch.push(&self.text),
                Err(error) => batch.fault(line, text, &error),
            }
        }
        if !self.deferred.is_empty() {
            self.flush(chunk, batch);
        }
    }
}
