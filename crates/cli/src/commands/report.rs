//! What the commands that answer one question have in common: their formats and pictures.

use std::cell::Cell;
use std::io::{self, Write};

use knightmoves_draw::Picture;
use knightmoves_search::{Notation, Point};
use serde::{Serialize, Serializer};

use crate::options::OutputArgs;
use crate::stream::Sink;

#[derive(Debug, clap::Args)]
pub struct ReportArgs {
    /// How the answer is written
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,

    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people, with a diagram
    #[default]
    Text,
    /// The bare values, for scripts
    Plain,
    /// One object on one line
    Json,
    /// A self-contained picture
    Svg,
}

/// Writes one object on one line.
pub fn write_json(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}

/// A square, which JSON gets as a string.
#[derive(Clone, Copy)]
pub struct JsonSquare(pub Point, pub Notation);

impl Serialize for JsonSquare {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0.display(self.1))
    }
}

/// An array whose items are made as they are written, since there may be a billion. It is written once.
pub struct JsonArray<I>(Cell<Option<I>>);

impl<I> JsonArray<I> {
    pub fn new(items: I) -> Self {
        Self(Cell::new(Some(items)))
    }
}

impl<I: Iterator<Item: Serialize>> Serialize for JsonArray<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().expect("it is written once"))
    }
}

/// The squares of a route, or null for none.
pub fn json_route(route: &[Point], notation: Notation) -> impl Serialize {
    (!route.is_empty()).then_some(JsonArray::new(route.iter().map(move |&point| JsonSquare(point, notation))))
}

/// How diagrams are written to one sink.
#[derive(Clone, Copy, Debug)]
pub struct Diagrams {
    has_colour: bool,
}

impl Diagrams {
    pub fn new(sink: &Sink) -> Self {
        Self { has_colour: sink.takes_colour() }
    }

    /// Writes a blank line and the diagram. Large boards get neither.
    pub fn write(self, out: &mut impl Write, picture: &Picture) -> io::Result<()> {
        let Some(diagram) = picture.diagram() else { return Ok(()) };
        if self.has_colour {
            return write!(out, "\n{diagram}");
        }
        let stripped = anstream::adapter::strip_str(&diagram).to_string();
        writeln!(out)?;
        stripped.lines().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
    }
}
