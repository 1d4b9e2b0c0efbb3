//! One answer as a line of text, a number, CSV or JSON.

use std::io::Write;

use knightmoves_search::{Mover, Notation, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// To get from e2 to e4 takes 2 knight moves.
    #[default]
    Text,
    /// The number alone; -1 for no route
    Plain,
    /// from,to,moves under a header
    Csv,
    /// One object a line
    Json,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub format: Format,
    pub with_route: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub from: Point,
    pub to: Point,
    pub notation: Notation,
    pub mover: Mover,
}

impl Style {
    pub fn header(self) -> &'static str {
        match (self.format, self.with_route) {
            (Format::Csv, false) => "from,to,moves\n",
            (Format::Csv, true) => "from,to,moves,route\n",
            _ => "",
        }
    }

    pub fn error_row(self, line: u64, message: &str) -> String {
        match self.format {
            Format::Text => format!("error in line {line}: {message}\n"),
            Format::Plain => "error\n".to_owned(),
            Format::Csv => format!(",,error{}\n", if self.with_route { "," } else { "" }),
            Format::Json => format!("{}\n", serde_json::json!({ "line": line, "error": message })),
        }
    }

    /// Appends a whole line. `route` is empty if there is none, or none is wanted.
    #[inline]
    pub fn write(self, question: &Question, moves: Option<u64>, route: &[Point], out: &mut Vec<u8>) {
        let mut line = Line { out, notation: question.notation };
        let numeric = question.notation != Notation::Algebraic;
        match self.format {
            Format::Text => {
                line.sentence(question, moves);
                if !route.is_empty() {
                    line.text(" Route: ").squares(route, " ");
                }
            }
            Format::Plain if route.is_empty() && moves.unwrap_or(0) < 10 => {
                // No branch on whether there is a route, which no CPU could predict.
                let digit = [b'0' + moves.unwrap_or(0) as u8, b'\n', 0];
                let end = out.len() + 2 + usize::from(moves.is_none());
                out.extend_from_slice(&std::hint::select_unpredictable(moves.is_none(), *b"-1\n", digit));
                return out.truncate(end);
            }
            Format::Plain => {
                line.number(moves, "-1");
                if !route.is_empty() {
                    line.text(" ").squares(route, " ");
                }
            }
            Format::Csv => {
                let quote = if numeric { "\"" } else { "" };
                for point in [question.from, question.to] {
                    line.text(quote).square(point).text(quote).text(",");
                }
                line.number(moves, "");
                match route {
                    [] if self.with_route => line.text(","),
                    [] => &mut line,
                    _ => line.text(",").text(quote).squares(route, " ").text(quote),
                };
            }
            Format::Json => {
                line.json_fields(question, moves, self.with_route.then_some(route)).text("}");
            }
        }
        line.text("\n");
    }
}

/// Builds a line without the cost of `format!`. Nothing in it is users' text, so nothing needs escaping.
pub struct Line<'a> {
    pub out: &'a mut Vec<u8>,
    pub notation: Notation,
}

impl Line<'_> {
    #[inline(always)]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.out.extend_from_slice(text.as_bytes());
        self
    }

    #[inline(always)]
    pub fn number(&mut self, number: Option<u64>, none: &str) -> &mut Self {
        match number {
            Some(digit @ 0..=9) => self.out.push(b'0' + digit as u8),
            Some(number) => self.out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            None => self.out.extend_from_slice(none.as_bytes()),
        }
        self
    }

    #[inline]
    pub fn square(&mut self, point: Point) -> &mut Self {
        point.write_ascii(self.notation, self.out);
        self
    }

    pub fn squares(&mut self, points: &[Point], separator: &str) -> &mut Self {
        for (index, &point) in points.iter().enumerate() {
            self.text(if index > 0 { separator } else { "" }).square(point);
        }
        self
    }

    /// A square as sentences spell it.
    #[inline]
    pub fn place(&mut self, point: Point) -> &mut Self {
        match self.notation {
            Notation::Numeric(_) => self.text("(").square(point).text(")"),
            _ => self.square(point),
        }
    }

    /// A piece as sentences name it.
    #[inline]
    pub fn piece(&mut self, mover: Mover) -> &mut Self {
        match mover.name() {
            Some(name) => self.text(name),
            None => self.text(&format!("({mover})-leaper")),
        }
    }

    /// The judges' sentence, which says "moves" also after 1.
    #[inline]
    pub fn sentence(
        &mut self,
        &Question { from, to, mover, .. }: &Question,
        moves: Option<u64>,
    ) -> &mut Self {
        if moves.is_none() {
            self.text("There is no ").piece(mover).text(" route from ");
            return self.place(from).text(" to ").place(to).text(".");
        }
        self.text("To get from ").place(from).text(" to ").place(to);
        self.text(" takes ").number(moves, "").text(" ").piece(mover).text(" moves.")
    }

    /// A JSON object without its closing brace.
    #[inline]
    pub fn json_fields(
        &mut self,
        question: &Question,
        moves: Option<u64>,
        route: Option<&[Point]>,
    ) -> &mut Self {
        self.text(r#"{"from":""#).square(question.from).text(r#"","to":""#).square(question.to);
        self.text(r#"","piece":""#);
        match question.mover.name() {
            Some(name) => self.out.extend_from_slice(name.as_bytes()),
            None => write!(self.out, "{}", question.mover).expect("a vector takes every write"),
        }
        self.text(r#"","moves":"#).number(moves, "null");
        match route {
            Some(route) => self.text(r#","route":"#).json_route(route),
            None => self,
        }
    }

    /// An array of squares, or null for none.
    pub fn json_route(&mut self, route: &[Point]) -> &mut Self {
        if route.is_empty() {
            self.text("null")
        } else {
            self.text("[\"").squares(route, "\",\"").text("\"]")
        }
    }
}
