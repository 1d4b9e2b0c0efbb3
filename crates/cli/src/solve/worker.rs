//! Answers the records of one chunk, each by the fastest path that takes it.

use std::sync::Arc;

use anyhow::Result;
use knightmoves_search::{Notation, Point};

use super::format::Question;
use super::job::Job;
use super::queues::{Place, Positions, Searches};
use super::table::Table;
use crate::io::Batch;
use crate::io::pipeline::Worker;
use crate::read::layout::Layout;
use crate::read::line::Query;
use crate::read::position;

#[derive(Clone, Debug)]
pub struct Solver {
    job: Arc<Job>,
    layout: Layout,
}

impl Solver {
    pub fn new(job: Arc<Job>, layout: Layout) -> Self {
        Self { job, layout }
    }
}

impl Worker for Solver {
    fn work(&mut self, chunk: &[u8], batch: &mut Batch) {
        let (job, layout) = (&*self.job, self.layout);
        let mut pass =
            Pass { job, table: job.table(chunk), batch, positions: Positions::default(), text: Vec::new() };
        let mut searches =
            (job.setting.router.benefits_from_batches() && !job.style.with_route).then(Searches::default);
        let (mut rest, mut normal, mut goes_on) = (chunk, Vec::new(), true);
        while goes_on {
            if searches.is_none() {
                rest = pass.take_simple_lines(rest, layout);
            }
            let Some(record) = layout.framing().first_record(rest, true) else { break };
            let (start, text, line) = (chunk.len() - rest.len(), &rest[..record.len], pass.batch.lines);
            rest = &rest[record.next..];
            pass.batch.lines += record.lines;

            let Some(query) = layout.query(text, job.setting.origin, &mut normal).transpose() else {
                continue;
            };
            pass.batch.queries += 1;
            let query = query.map_err(anyhow::Error::from);
            if let Some(searches) = &mut searches {
                let question = query.and_then(|query| job.question(&query));
                goes_on = job.keep_going || question.is_ok();
                searches.0.push((Place { line, record: start..start + text.len() }, question));
            } else if let Err(error) = query.and_then(|query| pass.take(&query)) {
                pass.catch_up();
                pass.batch.fault(line, text, &error);
                goes_on = job.keep_going;
            }
        }
        pass.catch_up();
        searches.iter_mut().for_each(|searches| searches.flush(chunk, job, batch));
    }
}

/// The work on one chunk, where no query needs a search of a large board.
struct Pass<'a> {
    job: &'a Job,
    table: Option<&'a Table>,
    batch: &'a mut Batch,
    positions: Positions,
    text: Vec<u8>,
}

impl Pass<'_> {
    /// Answers the positions that wait, which any other answer must not overtake.
    #[inline]
    fn catch_up(&mut self) {
        if !self.positions.is_empty() {
            self.positions.flush(self.job, self.batch);
        }
    }

    /// Lets each fast path take what it can, and gives the rest.
    fn take_simple_lines<'a>(&mut self, mut rest: &'a [u8], layout: Layout) -> &'a [u8] {
        let (job, instruction_set) = (self.job, self.job.machine.instruction_set);
        if let (Some(table), true) = (self.table, self.positions.is_empty()) {
            rest = table.answer(rest, layout, self.batch, job.machine.level());
        }
        if !layout.starts_with_squares() {
            return rest;
        }
        if let (Some(template), true) = (&job.template, self.positions.is_empty()) {
            rest = template.answer(&job.setting, rest, self.batch);
        }
        while !job.style.with_route
            && let Some((from, to, fen, len)) = position::line(rest, instruction_set)
            && let Ok(area) = job.setting.router.rules().area_in(&fen, from)
        {
            self.positions.push((area, from, to), Notation::Algebraic, job, self.batch);
            self.batch.count_queries(1);
            rest = &rest[len..];
        }
        rest
    }

    /// Answers a query from the tolerant reader, or queues it.
    #[inline]
    fn take(&mut self, query: &Query) -> Result<()> {
        let job = self.job;
        self.text.clear();
        match query.fen.map(|fen| job.area(query, fen)).transpose()? {
            Some(position) if !job.style.with_route => {
                self.positions.push(position, query.notation, job, self.batch);
                return Ok(());
            }
            Some((area, from, to)) => {
                let question = Question {
                    from: query.from,
                    to: query.to,
                    notation: query.notation,
                    mover: area.mover(),
                };
                let route = area.route(from, to).map(|route| route.into_iter().map(Point::from).collect());
                job.write_route(&question, route, &mut self.text);
            }
            None => {
                let squares = query
                    .from
                    .square()
                    .zip(query.to.square())
                    .filter(|_| query.notation == Notation::Algebraic);
                match squares.and_then(|(from, to)| self.table?.line(from, to)) {
                    Some(line) => self.text.extend_from_slice(line),
                    None => job.answer(&job.question(query)?, &mut self.text)?,
                }
            }
        }
        self.catch_up();
        self.batch.push(&self.text);
        Ok(())
    }
}
