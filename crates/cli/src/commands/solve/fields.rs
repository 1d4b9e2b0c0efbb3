//! One answer in the columns that `--fields` chooses.

use knightmoves_records::table::{
    BadValue, Cells, Column, Content, OwnField, RowFormat, RowStyle, RowWriter, Type,
};
use knightmoves_records::{Batch, Cause};

use super::answer::Answer;
use super::request::Ends;
use super::style::write_piece;
use crate::commands::words::Question;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerField {
    From,
    To,
    Piece,
    Moves,
    Route,
    Line,
    Error,
}

impl AnswerField {
    pub const NAMES: &'static str = "from, to, piece, moves, route, line and error";

    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "from" => Self::From,
            "to" => Self::To,
            "piece" => Self::Piece,
            "moves" => Self::Moves,
            "route" => Self::Route,
            "line" => Self::Line,
            "error" => Self::Error,
            _ => return None,
        })
    }
}

impl OwnField for AnswerField {
    fn value_type(self) -> Type {
        match self {
            Self::From | Self::To | Self::Piece | Self::Error => Type::Text,
            Self::Moves | Self::Line => Type::Integer,
            Self::Route => Type::List,
        }
    }
}

/// All that is known of a record.
#[derive(Clone, Copy, Default)]
pub struct Facts<'a> {
    /// The lines of its chunk before it.
    pub line: u64,
    pub cells: Cells<'a>,
    /// Those that the squares are read from.
    pub end_columns: &'a [usize],
    pub ends: Option<Ends>,
    pub answer: Option<&'a Answer>,
    pub error: Option<&'a Cause>,
}

impl<'a> Facts<'a> {
    #[inline]
    pub fn with_answer(self, answer: &'a Answer) -> Self {
        let Question { from, to, notation, .. } = answer.question;
        Self { ends: Some(Ends { from, to, notation }), answer: Some(answer), ..self }
    }
}

/// The output's columns for one file.
#[derive(Clone, Debug)]
pub struct AnswerRows {
    pub columns: Vec<Column<AnswerField>>,
    pub style: RowStyle,
}

impl AnswerRows {
    /// Appends a row. If a cell cannot be written, it appends nothing, unless the row is that of an error already.
    #[inline]
    pub fn write(&self, facts: &Facts, batch: &mut Batch) -> Result<(), BadValue> {
        let mut row = RowWriter::new(batch, self.style);
        for column in &self.columns {
            row.bare(&column.lead);
            let written = match column.content {
                Content::Own(field) => {
                    write_field(field, facts, self.style.format, &mut row).unwrap_or_else(|| row.nothing());
                    continue;
                }
                Content::Cell(cell) if facts.answer.is_some() && facts.end_columns.contains(&cell) => {
                    row.harmless_cell(column, facts.cells, cell)
                }
                Content::Cell(cell) => row.cell(column, facts.cells, cell),
                Content::OtherMembers => row.other_members(&self.columns, facts.cells),
                Content::Value | Content::ValueOr(_) | Content::AllValues => {
                    unreachable!("queries name no values")
                }
            };
            if written.is_err() && facts.error.is_none() {
                row.cancel();
                return written;
            }
        }
        row.end();
        Ok(())
    }
}

/// `None`, with nothing written, if the field has no value.
#[inline]
fn write_field(field: AnswerField, facts: &Facts, format: RowFormat, row: &mut RowWriter) -> Option<()> {
    match field {
        AnswerField::From | AnswerField::To => {
            let Ends { from, to, notation } = facts.ends?;
            let point = if field == AnswerField::From { from } else { to };
            row.word_with_commas(|out| point.write_ascii(notation, out));
        }
        AnswerField::Piece => {
            let question = &facts.answer?.question;
            row.word_with_commas(|out| write_piece(question, out));
        }
        AnswerField::Moves => match facts.answer?.moves {
            None if format == RowFormat::Plain => row.bare(b"-1"),
            moves => row.number(moves?),
        },
        AnswerField::Route => {
            let Answer { question, route, .. } = facts.answer.filter(|answer| answer.moves.is_some())?;
            row.list(route, |point, out| point.write_ascii(question.notation, out));
        }
        AnswerField::Line => row.line_number(facts.line),
        AnswerField::Error => row.text(&facts.error?.to_string()),
    }
    Some(())
}
