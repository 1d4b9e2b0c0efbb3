//! Queries with positions of their own, which wait to be answered together in vector lanes.

use knightmoves_records::Batch;
use knightmoves_search::{InstructionSet, Query, batch_distances};

use super::answer::InPosition;
use super::style::Style;
use crate::commands::words::Question;

/// Enough to fill the lanes for every piece, and few enough to stay in cache.
const MOST_WAITING: usize = 512;

#[derive(Clone, Debug)]
pub struct Lanes {
    style: Style,
    instruction_set: InstructionSet,
    questions: Vec<Question>,
    queries: Vec<Query>,
}

impl Lanes {
    pub fn new(style: Style, instruction_set: InstructionSet) -> Self {
        Self { style, instruction_set, questions: Vec::new(), queries: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.queries.is_empty()
    }

    #[inline]
    pub fn push(&mut self, query: InPosition, batch: &mut Batch) {
        self.queries.push(Query::new(&query.area, query.from, query.to));
        self.questions.push(query.question);
        if self.queries.len() == MOST_WAITING {
            self.answer_all(batch);
        }
    }

    /// Answers those that wait, which no other answer may overtake.
    #[inline]
    pub fn catch_up(&mut self, batch: &mut Batch) {
        if !self.is_empty() {
            self.answer_all(batch);
        }
    }

    fn answer_all(&mut self, batch: &mut Batch) {
        let answers = &mut [None; MOST_WAITING][..self.queries.len()];
        batch_distances(&self.queries, answers, self.instruction_set);
        self.queries.clear();
        let out = batch.text();
        for (question, moves) in self.questions.drain(..).zip(answers) {
            self.style.write(&question, moves.map(u64::from), &[], out);
        }
    }
}
