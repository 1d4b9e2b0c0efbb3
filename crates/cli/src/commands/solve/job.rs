//! What all workers on one file share: its rules, its layout and the form of its answers.

use knightmoves_search::{ResolvedRules, RuleOptions};
use std::sync::Arc;

use knightmoves_records::table::{BadValue, last_copied};
use knightmoves_records::{Batch, Cause, Pace};

use super::answer::Depth;
use super::fields::{AnswerRows, Facts};
use super::layout::Layout;
use super::style::Style;
use crate::options::Machine;

/// Up to this side, a route costs no more than microseconds.
const SMALL_SIDE: u64 = 32;

#[derive(Debug)]
pub struct Job {
    pub resolved: Arc<ResolvedRules>,
    /// For rows that name their own piece or board.
    pub rule_options: RuleOptions,
    pub layout: Layout,
    pub depth: Depth,
    pub output: Output,
    pub keep_going: bool,
    /// Whether the answers will take the place of their file, which has no header.
    pub replaces_lines: bool,
    pub machine: Machine,
}

#[derive(Clone, Debug)]
pub enum Output {
    Styled(Style),
    Rows(AnswerRows),
}

impl Job {
    /// Whether a chunk's queries are searched together.
    pub fn pools_searches(&self) -> bool {
        self.depth == Depth::Distance
            && self.resolved.router.shares_searches()
            && !self.layout.has_rules_in_rows()
    }

    pub fn may_list_long_routes(&self) -> bool {
        let is_small = self
            .resolved
            .router
            .rules()
            .board
            .size()
            .is_some_and(|(files, ranks)| files.max(ranks) <= SMALL_SIDE);
        self.depth == Depth::Route && (self.layout.has_boards_in_rows() || !is_small)
    }

    pub fn pace(&self) -> Pace {
        if self.may_list_long_routes() {
            Pace::SLOW
        } else if self.pools_searches() {
            Pace::POOLED
        } else if self.layout.has_rules_in_rows() {
            Pace::UNEVEN
        } else {
            Pace::QUICK
        }
    }
}

impl Output {
    /// The last of the input's columns that it repeats.
    pub fn last_copied(&self) -> Option<usize> {
        if let Self::Rows(rows) = self { last_copied(&rows.columns) } else { None }
    }

    /// Appends the line for a record that has its answer.
    #[inline]
    pub fn write(&self, facts: &Facts, batch: &mut Batch) -> Result<(), BadValue> {
        match (self, facts.answer) {
            (Self::Rows(rows), _) => rows.write(facts, batch)?,
            (Self::Styled(style), Some(answer)) => {
                style.write(&answer.question, answer.moves, &answer.route, batch.text())
            }
            (Self::Styled(_), None) => {}
        }
        Ok(())
    }

    /// Reports a bad record, and appends the line that stands for it.
    #[cold]
    pub fn write_error(&self, facts: Facts, cause: Cause, batch: &mut Batch) {
        batch.fault(facts.line, cause.clone());
        match self {
            Self::Styled(style) => style.write_error(facts.line, &cause, batch),
            Self::Rows(rows) => _ = rows.write(&Facts { error: Some(&cause), ..facts }, batch),
        }
    }
}
