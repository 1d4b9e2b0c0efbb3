//! Queries that wait, because they are answered faster together.

use std::ops::Range;

use anyhow::Result;
use knightmoves_search::{Area, Notation, Query, Square, batch_distances};

use super::format::Question;
use super::job::Job;
use crate::io::Batch;
use crate::rules::explain;

/// Enough to fill the lanes for every piece, and few enough to stay in cache.
const POSITIONS: usize = 512;

/// Queries with positions of their own, for the vector lanes.
#[derive(Debug, Default)]
pub struct Positions {
    questions: Vec<Question>,
    queries: Vec<Query>,
    text: Vec<u8>,
}

impl Positions {
    pub fn is_empty(&self) -> bool {
        self.queries.is_empty()
    }

    #[inline]
    pub fn push(
        &mut self,
        (area, from, to): (Area, Square, Square),
        notation: Notation,
        job: &Job,
        batch: &mut Batch,
    ) {
        self.queries.push(Query::new(&area, from, to));
        self.questions.push(Question { from: from.into(), to: to.into(), notation, mover: area.mover() });
        if self.queries.len() == POSITIONS {
            self.flush(job, batch);
        }
    }

    pub fn flush(&mut self, job: &Job, batch: &mut Batch) {
        let answers = &mut [None; POSITIONS][..self.queries.len()];
        batch_distances(&self.queries, answers, job.machine.instruction_set);
        self.queries.clear();
        self.text.clear();
        for (question, moves) in self.questions.drain(..).zip(answers) {
            job.style.write(&question, moves.map(u64::from), &[], &mut self.text);
        }
        batch.push(&self.text);
    }
}

/// A record of the chunk, with the number of lines before it.
#[derive(Clone, Debug)]
pub struct Place {
    pub line: u64,
    pub record: Range<usize>,
}

/// Queries on a large board, which share searches and threads. Bad lines wait among them, so as not to
/// break up the batch.
#[derive(Debug, Default)]
pub struct Searches(pub Vec<(Place, Result<Question>)>);

impl Searches {
    pub fn flush(&mut self, chunk: &[u8], job: &Job, batch: &mut Batch) {
        let questions = self.0.iter().filter_map(|(_, question)| question.as_ref().ok());
        let pairs: Vec<_> = questions.map(|question| (question.from, question.to)).collect();
        let threads = if pairs.len() > 1 { job.machine.start_threads() } else { Ok(1) };
        let mut answers =
            if threads.is_ok() { job.setting.router.distances(&pairs) } else { Vec::new() }.into_iter();
        let mut text = Vec::new();
        for (Place { line, record }, question) in self.0.drain(..) {
            text.clear();
            let written = question.and_then(|question| {
                let Some(moves) = answers.next() else { return job.machine.start_threads().map(drop) };
                job.style.write(
                    &question,
                    moves.map_err(|error| explain(error, question.notation))?,
                    &[],
                    &mut text,
                );
                Ok(())
            });
            match written {
                Ok(()) => batch.push(&text),
                Err(error) => batch.fault(line, &chunk[record], &error),
            }
        }
    }
}
