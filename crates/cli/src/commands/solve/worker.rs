//! Answers the records of one chunk: by a quick reader where one takes them, and else one by one.

use std::sync::Arc;

use knightmoves_records::lines::{LONGEST_LINE, count_ends};
use knightmoves_records::{Batch, Cause, Mark, Overflow, Worker};
use knightmoves_search::{Error, Point};

use super::answer::{self, Answer, Depth, InPosition, RowRules};
use super::fields::Facts;
use super::job::{Job, Output};
use super::lanes::Lanes;
use super::layout::Layout;
use super::quick::QuickReaders;
use super::reader::{Reader, Reading};
use super::request::{Ends, Request, RequestError};
use super::word_form::looks_like_words;
use crate::options::explain;

/// The most records in a row that are not offered to the quick readers, when those keep declining.
const LONGEST_REST: usize = 64;
/// What a square of a route takes at most, as a point and as text.
const BYTES_A_SQUARE: u64 = 64;
const LONGEST_ROUTE: u64 = 1_000_000;

#[derive(Clone, Debug)]
pub struct QueryWorker {
    pub(super) quick: Arc<QuickReaders>,
    reader: Reader,
    answerer: Answerer,
}

/// The part of a worker that takes a record once it is read.
#[derive(Clone, Debug)]
struct Answerer {
    job: Arc<Job>,
    /// `None` where an answer needs more of its record than the lanes keep.
    lanes: Option<Lanes>,
    row_rules: RowRules,
    /// The distances for the rest of the chunk, where its searches are pooled.
    pooled: std::vec::IntoIter<Result<Option<u64>, Error>>,
}

impl QueryWorker {
    pub fn new(job: Job) -> Self {
        let job = Arc::new(job);
        let lanes = match (&job.output, job.depth) {
            (&Output::Styled(style), Depth::Distance) => Some(Lanes::new(style, job.machine.instruction_set)),
            _ => None,
        };
        Self {
            quick: Arc::new(QuickReaders::new(Arc::clone(&job))),
            reader: Reader::new(job.layout, job.resolved.numbering, job.output.last_copied())
                .taking_marks(job.resolved.is_drawn),
            answerer: Answerer { job, lanes, row_rules: RowRules::default(), pooled: Vec::new().into_iter() },
        }
    }

    /// The squares of each record that asks about a board, for as long as the run would go on.
    fn pairs(&mut self, mut chunk: &[u8]) -> Vec<(Point, Point)> {
        let job = &self.answerer.job;
        let mut pairs = Vec::new();
        while let Some(record) = job.layout.first_record(chunk) {
            match self.reader.read(&chunk[..record.len]).request {
                Ok(None) => {}
                Ok(Some(request)) if request.has_marks() => {}
                Ok(Some(Request { ends, fen: [], .. })) if answer::question(&job.resolved, ends).is_ok() => {
                    pairs.push((ends.from, ends.to));
                }
                _ if job.keep_going => {}
                _ => break,
            }
            chunk = &chunk[record.next..];
        }
        pairs
    }

    /// Queries on a large board share searches and threads.
    fn pool_searches(&mut self, chunk: &[u8]) -> Result<(), Cause> {
        let pairs = self.pairs(chunk);
        let job = &self.answerer.job;
        if pairs.len() > 1 {
            job.machine.threads.start()?;
        }
        self.answerer.pooled = job.resolved.router.distances(&pairs).into_iter();
        Ok(())
    }
}

impl Worker for QueryWorker {
    type Item = ();

    fn work(&mut self, mut chunk: &[u8], batch: &mut Batch, _: Overflow) {
        // Only a comment or a FEN has these.
        if self.answerer.job.replaces_lines && memchr::memchr2(b'#', b'/', chunk).is_some() {
            let cause = "the input is also the output, which would not keep its comments and positions; choose another";
            return batch.mark(Mark::Abandoned(Cause::new(cause)));
        }
        if self.answerer.job.pools_searches()
            && let Err(cause) = self.pool_searches(chunk)
        {
            return batch.mark(Mark::Abandoned(cause));
        }
        self.quick.prepare(chunk.len());
        let layout = self.answerer.job.layout;
        let mut declined = 0;
        'chunk: loop {
            let rest = self.quick.answer(chunk, self.answerer.lanes.as_mut(), batch);
            declined = if rest.len() < chunk.len() { 0 } else { LONGEST_REST.min(declined + 1) };
            chunk = rest;
            for _ in 0..declined.max(1) {
                let Some(record) = layout.first_record(chunk) else { break 'chunk };
                let text = &chunk[..record.len];
                if text.len() > LONGEST_LINE && matches!(layout, Layout::Words(_)) {
                    let cause =
                        "a query is longer than the limit of 64 KiB, so the roles of later words are unknown";
                    return batch.mark(Mark::Abandoned(Cause::new(cause)));
                }
                let is_good = self.answerer.take(text, self.reader.read(text), batch);
                if !is_good && !self.answerer.job.keep_going {
                    break 'chunk;
                }
                batch.lines += record.lines;
                chunk = &chunk[record.next..];
            }
        }
        self.answerer.catch_up(batch);
    }

    fn weight(&mut self, chunk: &[u8]) -> usize {
        let job = &self.answerer.job;
        let record = job.may_list_long_routes().then(|| job.layout.first_record(chunk)).flatten();
        let request = record.and_then(|record| self.reader.read(&chunk[..record.len]).request.ok()?);
        request.map_or(0, |Request { ends: Ends { from, to, .. }, .. }| {
            let span = from.file.abs_diff(to.file).max(from.rank.abs_diff(to.rank));
            (span.min(LONGEST_ROUTE) * BYTES_A_SQUARE) as usize
        })
    }
}

impl Answerer {
    /// Writes the record's line, if it has one, and tells whether the record was good.
    #[inline]
    fn take(&mut self, text: &[u8], Reading { request, cells }: Reading, batch: &mut Batch) -> bool {
        let Some(request) = request.transpose() else { return true };
        batch.records += 1;
        let layout = self.job.layout;
        let mut facts =
            Facts { line: batch.lines, cells, end_columns: layout.end_columns(), ..Facts::default() };
        if let Err(RequestError::CutShort(_)) = request {
            facts.line += count_ends(text);
        }
        let answer = request.map_err(|error| with_advice(error, layout, text)).and_then(|request| {
            let notation = self.job.resolved.notation(request.ends.notation);
            facts.ends = (!request.has_marks()).then_some(Ends { notation, ..request.ends });
            self.answer(&request, batch)
        });
        let written = match &answer {
            Ok(None) => return true,
            Ok(Some(answer)) => {
                facts = facts.with_answer(answer);
                self.catch_up(batch);
                self.job.output.write(&facts, batch).map_err(Cause::from)
            }
            Err(cause) => Err(cause.clone()),
        };
        let Err(cause) = written else { return true };
        self.catch_up(batch);
        self.job.output.write_error(facts, layout.blame(text, cause), batch);
        false
    }

    /// `None` if the answer will come from the lanes.
    #[inline]
    fn answer(&mut self, request: &Request, batch: &mut Batch) -> Result<Option<Answer>, Cause> {
        let job = &*self.job;
        let resolved = match request {
            Request { piece: [], board: [], .. } => &job.resolved,
            _ => self.row_rules.get(&job.rule_options, request)?,
        };
        let ends = if request.has_marks() { answer::nearest_ends(resolved, request)? } else { request.ends };
        if !request.fen.is_empty() {
            let query = InPosition::read(resolved, ends, request.fen)?;
            let Some(lanes) = &mut self.lanes else { return Ok(Some(query.answer(job.depth))) };
            lanes.push(query, batch);
            return Ok(None);
        }
        if self.pooled.len() == 0 || request.has_marks() {
            return answer::on_board(resolved, ends, job.depth).map(Some);
        }
        let question = answer::question(resolved, ends)?;
        let moves = self.pooled.next().transpose().map_err(|error| explain(error, question.notation))?;
        Ok(Some(Answer::of_distance(question, moves.flatten())))
    }

    #[inline]
    fn catch_up(&mut self, batch: &mut Batch) {
        if let Some(lanes) = &mut self.lanes {
            lanes.catch_up(batch);
        }
    }
}

/// Names `--layout` for a line that may be part of a query over several lines, or have more words than one.
#[cold]
fn with_advice(error: RequestError, layout: Layout, line: &[u8]) -> Cause {
    let has_other_shape = matches!(error, RequestError::NotAQuery | RequestError::Trailing);
    if has_other_shape && matches!(layout, Layout::Free { .. }) && looks_like_words(line) {
        return Cause::new(format_args!(
            "{error}; for queries of another shape, name their words with --layout"
        ));
    }
    error.into()
}
