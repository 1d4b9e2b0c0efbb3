//! The fast path for `--layout`, where all that a query's words give are numbers and squares from a1 to h8.

use std::sync::OnceLock;

use knightmoves_records::Batch;
use knightmoves_records::lines::end_len;
use knightmoves_records::words::is_gap;
use knightmoves_search::{Board, Notation, ResolvedRules, Square};

use super::numbers::{self, Number, Template, WINDOW};
use crate::commands::solve::answer;
use crate::commands::solve::job::Job;
use crate::commands::solve::request::Ends;
use crate::commands::solve::style::Style;
use crate::commands::solve::word_form::{self, BOARD, COORDINATES, ROLES, SQUARES, WordForm};
use crate::options::resolve;

/// The rules of square boards up to this side are kept.
const LONGEST_SIDE: usize = 2048;
/// A word that starts later in the window could not be copied from it as a whole piece.
const LAST_START: usize = WINDOW - numbers::PIECE;
/// The slots of the roles, and one for the words that are skipped.
const SLOTS: usize = ROLES.len() + 1;

#[derive(Debug)]
pub struct WordReader {
    /// For each word of a query.
    slots: Vec<usize>,
    /// The values of `ROLE=VALUE`, by slot, and the text that they are copied from.
    fixed: [Option<Number>; SLOTS],
    fixed_text: [u8; WINDOW],
    /// The form of the answers, if the words are squares. Each then has its index for a value.
    of_squares: Option<Style>,
    /// By side. Empty if queries do not name their boards.
    boards: Vec<OnceLock<Option<Box<ResolvedRules>>>>,
}

impl WordReader {
    pub fn new(form: &WordForm, style: Style) -> Option<Self> {
        if form.has(word_form::PIECE) {
            return None;
        }
        let mut fixed = [None; SLOTS];
        let mut fixed_text = [0; WINDOW];
        let mut start = 0;
        for (role, value) in form.fixed.iter().enumerate().filter(|(_, value)| !value.is_empty()) {
            let end = start + value.len();
            fixed_text.get_mut(start..end)?.copy_from_slice(value.as_bytes());
            fixed[role] = Some(word(role, &fixed_text, start).filter(|number| number.end == end)?);
            start = end + 1;
        }
        let slots = form.words.iter().map(|role| role.unwrap_or(SLOTS - 1)).collect();
        let sides = if form.has(BOARD) { LONGEST_SIDE + 1 } else { 0 };
        Some(Self {
            slots,
            fixed,
            fixed_text,
            of_squares: form.has_squares.then_some(style),
            boards: (0..sides).map(|_| OnceLock::new()).collect(),
        })
    }

    /// Answers queries for as long as they are plain words with a route, and gives the rest.
    pub fn answer<'a>(
        &self,
        job: &Job,
        template: &Template,
        mut text: &'a [u8],
        batch: &mut Batch,
    ) -> &'a [u8] {
        let mut values = self.fixed.map(Option::unwrap_or_default);
        while let Some(window) = text.first_chunk() {
            let Some((len, lines)) = self.read(window, &mut values) else { break };
            let Some(rules) = self.rules(job, values[BOARD].value) else { break };
            let written = match self.of_squares {
                Some(style) => write_for_squares(rules, style, &values, batch),
                None => self.write_for_numbers(rules, template, &values, window, batch),
            };
            let Some(()) = written else { break };
            batch.records += 1;
            batch.lines += lines;
            text = &text[len..];
        }
        text
    }

    #[inline(always)]
    fn write_for_numbers(
        &self,
        rules: &ResolvedRules,
        template: &Template,
        values: &[Number; SLOTS],
        window: &[u8; WINDOW],
        batch: &mut Batch,
    ) -> Option<()> {
        let coordinates = COORDINATES.map(|role| values[role]);
        let moves = numbers::distance(rules, &coordinates)?;
        let windows =
            COORDINATES.map(|role| if self.fixed[role].is_some() { &self.fixed_text } else { window });
        template.write(&coordinates, windows, moves, batch);
        Some(())
    }

    /// Puts a query's words in their slots. Gives its length with the gap after it, and its line ends.
    #[inline(always)]
    fn read(&self, window: &[u8; WINDOW], values: &mut [Number; SLOTS]) -> Option<(usize, u64)> {
        let mut start = 0;
        let mut lines = 0;
        for &slot in &self.slots {
            while is_gap(*window[..LAST_START].get(start)?) {
                start = past_gap(window, start, &mut lines);
            }
            let number = word(slot, window, start).filter(|number| is_gap(window[number.end % WINDOW]))?;
            values[slot] = number;
            start = past_gap(window, number.end, &mut lines);
        }
        Some((start, lines))
    }

    #[inline(always)]
    fn rules<'a>(&'a self, job: &'a Job, side: i64) -> Option<&'a ResolvedRules> {
        if self.boards.is_empty() {
            return Some(&job.resolved);
        }
        let of_side = || {
            let mut options = job.rule_options.clone();
            options.size = Some(Board::new(side as u64, side as u64).ok()?);
            // Searches keep memory, of which the tolerant reader limits the sum.
            let is_light = options.blocked.is_empty() && options.grid.is_none();
            resolve(options).ok().filter(|rules| is_light && rules.router.answers_at_once()).map(Box::new)
        };
        self.boards.get(usize::try_from(side).ok()?)?.get_or_init(of_side).as_deref()
    }
}

#[inline(always)]
fn word(role: usize, window: &[u8; WINDOW], start: usize) -> Option<Number> {
    if !SQUARES.contains(&role) {
        return numbers::number(window, start);
    }
    let end = start + "e4".len();
    Some(Number { value: Square::from_ascii(window.get(start..end)?).ok()?.index() as i64, start, end })
}

#[inline(always)]
fn write_for_squares(
    rules: &ResolvedRules,
    style: Style,
    values: &[Number; SLOTS],
    batch: &mut Batch,
) -> Option<()> {
    let [from, to] = SQUARES.map(|role| Square::from_index_wrapping(values[role].value as usize).into());
    let question = answer::question(rules, Ends { from, to, notation: Notation::Algebraic }).ok()?;
    style.write(&question, rules.router.distance(from, to).ok()?, &[], batch.text());
    Some(())
}

#[inline(always)]
fn past_gap(window: &[u8; WINDOW], gap: usize, lines: &mut u64) -> usize {
    let len = end_len(&window[gap..]);
    *lines += u64::from(len > 0);
    gap + len.max(1)
}
