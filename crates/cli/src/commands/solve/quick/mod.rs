//! The quick readers, and the one place that decides which of them is offered a file's lines.
//!
//! Each takes lines for as long as they have its form, and gives the rest. What all decline goes to the
//! tolerant reader, so none of them reports an error.

mod cell_grid;
mod copier;
mod fen;
mod lines;
mod numbers;
mod pairs;
mod row;
mod stencil;
mod switches;
#[cfg(test)]
mod tests;
mod words;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use knightmoves_records::Batch;
use knightmoves_records::table::{Column, Content};
use knightmoves_search::{Notation, ResolvedRules};

use self::lines::LineForm;
use self::numbers::Template;
use self::pairs::PairTable;
use self::row::RowReader;
use self::switches::is_on;
use self::words::WordReader;
use super::answer::{self, Depth};
use super::fields::{AnswerField, AnswerRows, Facts};
use super::job::{Job, Output};
use super::lanes::Lanes;
use super::layout::Layout;
use super::request::Ends;
use crate::options::resolve;

/// The table of pairs costs about as much as answering so many bytes without it.
const WORTH_A_TABLE: usize = 16 << 10;

const PIECES: [&str; 11] =
    ["knight", "king", "rook", "bishop", "queen", "horse", "camel", "zebra", "giraffe", "wazir", "ferz"];

/// The readers that suit one file.
#[derive(Debug)]
pub struct QuickReaders {
    job: Arc<Job>,
    /// For two squares from a1 to h8, with what the table of pairs is to hold.
    squares: Option<(SquareReader, Output)>,
    table: OnceLock<PairTable>,
    /// For rows that name one of the [`PIECES`].
    tables_of_pieces: [OnceLock<Option<PairTable>>; PIECES.len()],
    /// Summed over chunks, since a pipe may bring a long input in small ones.
    bytes_without_table: AtomicUsize,
    numbers: Option<Template>,
    words: Option<WordReader>,
    reads_fens: bool,
}

#[derive(Debug)]
enum SquareReader {
    Lines(LineForm),
    /// With what stands before the number of each line.
    NumberedLines(LineForm, Vec<u8>),
    Rows(RowReader),
}

impl QuickReaders {
    pub fn new(job: Arc<Job>) -> Self {
        let is_at_once = job.resolved.router.answers_at_once();
        let has_free_lines = !matches!(job.layout, Layout::Columns(_));
        let style = match job.output {
            Output::Styled(style) if is_at_once && has_free_lines && job.depth == Depth::Distance => {
                Some(style)
            }
            _ => None,
        };
        let is_words = matches!(job.layout, Layout::Words(_));
        let words = match (job.layout, style) {
            (Layout::Words(form), Some(style)) => WordReader::new(form, style),
            _ => None,
        };
        // Words that have no quick reader must not be taken for lines.
        let style = style.filter(|_| !is_words || words.is_some());
        Self {
            squares: square_reader(&job)
                .filter(|_| is_at_once && !job.may_list_long_routes() && is_on("pairs")),
            table: OnceLock::new(),
            tables_of_pieces: Default::default(),
            bytes_without_table: AtomicUsize::new(0),
            numbers: style.and_then(|style| Template::new(&job.resolved, style)).filter(|_| is_on("numbers")),
            words,
            reads_fens: style.is_some() && !is_words && is_on("fens"),
            job,
        }
    }

    /// Builds the table of pairs, once enough input has come to repay it.
    pub fn prepare(&self, bytes: usize) {
        if let (Some((_, output)), None) = (&self.squares, self.table.get())
            && self.bytes_without_table.fetch_add(bytes, Ordering::Relaxed) + bytes >= WORTH_A_TABLE
        {
            self.table.get_or_init(|| self.tabulate(&self.job.resolved, output));
        }
    }

    /// A pair that fails gets no line, and fails again under the tolerant reader, which knows its place.
    fn tabulate(&self, resolved: &ResolvedRules, output: &Output) -> PairTable {
        PairTable::new(|from, to, batch| {
            let ends = Ends { from: from.into(), to: to.into(), notation: Notation::Algebraic };
            if let Ok(answer) = answer::on_board(resolved, ends, self.job.depth) {
                _ = output.write(&Facts::default().with_answer(&answer), batch);
            }
        })
    }

    fn table_of_piece(&self, cell: &[u8], output: &Output) -> Option<&PairTable> {
        let nth = PIECES.iter().position(|name| name.as_bytes() == cell)?;
        let tabulate = || {
            let mut in_row = self.job.rule_options.clone();
            in_row.mover = Some(PIECES[nth].parse().ok()?);
            let resolved = resolve(in_row).ok().filter(|resolved| resolved.router.answers_at_once())?;
            Some(self.tabulate(&resolved, output))
        };
        self.tables_of_pieces[nth].get_or_init(tabulate).as_ref()
    }

    /// Answers lines for as long as some reader takes them, and gives the rest of the text.
    pub fn answer<'a>(&self, mut text: &'a [u8], lanes: Option<&mut Lanes>, batch: &mut Batch) -> &'a [u8] {
        let level = self.job.machine.level();
        // Answers that wait in the lanes must not be overtaken.
        if lanes.as_ref().is_none_or(|lanes| lanes.is_empty()) {
            text = match (&self.squares, self.table.get()) {
                (Some((SquareReader::Lines(form), _)), Some(table)) => {
                    table.answer(level, *form, text, batch)
                }
                (Some((SquareReader::NumberedLines(form, lead), _)), Some(table)) => {
                    table.answer_numbered(level, *form, lead, text, batch)
                }
                (Some((SquareReader::Rows(rows), output)), Some(table)) => {
                    let table_of = |piece: &[u8]| {
                        if piece.is_empty() { Some(table) } else { self.table_of_piece(piece, output) }
                    };
                    rows.answer(level, table_of, text, batch)
                }
                _ => text,
            };
            if let Some(template) = &self.numbers {
                text = match &self.words {
                    Some(words) => words.answer(&self.job, template, text, batch),
                    None => template.answer(&self.job.resolved, text, batch),
                };
            }
        }
        match lanes {
            Some(lanes) if self.reads_fens => {
                fen::answer(level, self.job.resolved.router.rules(), text, lanes, batch)
            }
            _ => text,
        }
    }
}

/// The table can hold an answer that depends on the squares alone, after any cells that are copied before it, or
/// after the number of its line.
fn square_reader(job: &Job) -> Option<(SquareReader, Output)> {
    let mut numbered = None;
    let (copied, tabulated) = match &job.output {
        Output::Styled(_) => (None, job.output.clone()),
        Output::Rows(rows) => {
            let first_own =
                rows.columns.iter().position(|column| matches!(column.content, Content::Own(_)))?;
            let (cells, mut own) = rows.columns.split_at(first_own);
            if let ([], [Column { content: Content::Own(AnswerField::Line), lead, .. }, rest @ ..]) =
                (cells, own)
                && !rest.is_empty()
            {
                numbered = Some(lead.to_vec());
                own = rest;
            }
            if own.iter().any(|column| matches!(column.content.field(), None | Some(AnswerField::Line))) {
                return None;
            }
            let own = AnswerRows { columns: own.to_vec(), ..*rows };
            ((!cells.is_empty()).then_some((cells, rows.style.format)), Output::Rows(own))
        }
    };
    let reader = match (job.layout, copied) {
        (Layout::Words(_), _) => return None,
        (Layout::Free { .. }, _) => SquareReader::Lines(LineForm::new(Some(b'#'))),
        (Layout::Headed(_), None) => SquareReader::Lines(LineForm::new(None)),
        (Layout::Headed(columns) | Layout::Columns(columns), _) => {
            SquareReader::Rows(RowReader::new(columns, copied).filter(|_| is_on("rows"))?)
        }
    };
    match (reader, numbered) {
        (reader, None) => Some((reader, tabulated)),
        (SquareReader::Lines(form), Some(lead)) => Some((SquareReader::NumberedLines(form, lead), tabulated)),
        _ => None,
    }
}
