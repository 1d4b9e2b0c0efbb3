//! One answer as a sentence, a number, CSV or JSON, where no `--fields` chooses its columns.

use std::hint::select_unpredictable;
use std::io::Write;

use knightmoves_records::{Batch, Cause};
use knightmoves_search::{Notation, Point};

use crate::commands::words::{Line, Question};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum AnswerFormat {
    /// To get from e2 to e4 takes 2 knight moves.
    #[default]
    Text,
    /// The number alone, -1 for no route; or the fields between tabs
    Plain,
    /// from,to,moves under a header
    Csv,
    /// One object a line
    Json,
    /// Typed columns, for data tools
    Parquet,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub format: AnswerFormat,
    pub with_route: bool,
}

impl Style {
    pub fn header(self) -> &'static str {
        match (self.format, self.with_route) {
            (AnswerFormat::Csv, false) => "from,to,moves\n",
            (AnswerFormat::Csv, true) => "from,to,moves,route\n",
            _ => "",
        }
    }

    /// Appends the line that stands for a bad record.
    pub fn write_error(self, line: u64, cause: &Cause, batch: &mut Batch) {
        let mut around_number = |before: &str, after: String| {
            batch.push(before.as_bytes());
            batch.push_line_number(line);
            batch.push(after.as_bytes());
        };
        match self.format {
            AnswerFormat::Text => around_number("error in line ", format!(": {cause}\n")),
            AnswerFormat::Json => {
                around_number(
                    r#"{"line":"#,
                    format!(",\"error\":{}}}\n", serde_json::json!(cause.to_string())),
                );
            }
            AnswerFormat::Plain => batch.push(b"error\n"),
            AnswerFormat::Csv if self.with_route => batch.push(b",,error,\n"),
            AnswerFormat::Csv => batch.push(b",,error\n"),
            AnswerFormat::Parquet => unreachable!("it always has fields"),
        }
    }

    /// Appends a whole line. `route` is empty if there is none, or none is wanted.
    #[inline]
    pub fn write(self, question: &Question, moves: Option<u64>, route: &[Point], out: &mut Vec<u8>) {
        let mut line = Line { out, notation: question.notation };
        match self.format {
            AnswerFormat::Text => {
                line.sentence(question, moves);
                if !route.is_empty() {
                    line.text(" Route: ").squares(route, " ");
                }
            }
            AnswerFormat::Plain if route.is_empty() && moves.unwrap_or(0) < 10 => {
                return write_digit(moves, out);
            }
            AnswerFormat::Plain => {
                line.number(moves, "-1");
                if !route.is_empty() {
                    line.text(" ").squares(route, " ");
                }
            }
            AnswerFormat::Csv => self.write_csv(question, moves, route, &mut line),
            AnswerFormat::Json => self.write_json(question, moves, route, &mut line),
            AnswerFormat::Parquet => unreachable!("it always has fields"),
        }
        line.text("\n");
    }

    #[inline]
    fn write_csv(self, question: &Question, moves: Option<u64>, route: &[Point], line: &mut Line) {
        let quote = if question.notation == Notation::Algebraic { "" } else { "\"" };
        for point in [question.from, question.to] {
            line.text(quote).square(point).text(quote).text(",");
        }
        line.number(moves, "");
        if self.with_route {
            line.text(",");
        }
        if !route.is_empty() {
            line.text(quote).squares(route, " ").text(quote);
        }
    }

    /// By hand, since it is written for every line and has no users' text.
    #[inline]
    fn write_json(self, question: &Question, moves: Option<u64>, route: &[Point], line: &mut Line) {
        line.text(r#"{"from":""#).square(question.from).text(r#"","to":""#).square(question.to);
        line.text(r#"","piece":""#);
        write_piece(question, line.out);
        line.text(r#"","moves":"#).number(moves, "null");
        match route {
            _ if !self.with_route => line.text("}"),
            [] => line.text(r#","route":null}"#),
            _ => line.text(r#","route":[""#).squares(route, r#"",""#).text(r#""]}"#),
        };
    }
}

/// The piece as `--piece` names it.
#[inline]
pub fn write_piece(question: &Question, out: &mut Vec<u8>) {
    match question.mover.name() {
        Some(name) => out.extend_from_slice(name.as_bytes()),
        None => write!(out, "{}", question.mover).expect("a vector takes every write"),
    }
}

/// A line of one digit, or -1. It has no branch on which, since no CPU could predict that.
#[inline]
fn write_digit(moves: Option<u64>, out: &mut Vec<u8>) {
    let digit = [b'0' + moves.unwrap_or(0) as u8, b'\n', 0];
    let end = out.len() + 2 + usize::from(moves.is_none());
    out.extend_from_slice(&select_unpredictable(moves.is_none(), *b"-1\n", digit));
    out.truncate(end);
}
