//! What the commands that answer one question have in common: their formats and pictures.

use std::cell::Cell;
use std::io::{self, Write};

use anyhow::{Result, bail};
use knightmoves_draw::{Picture, TooLarge};
use knightmoves_search::{Notation, Point};
use serde::{Serialize, Serializer};

use crate::options::OutputArgs;
use crate::stream::Sink;

#[derive(Debug, clap::Args)]
pub struct ReportArgs {
    /// How the answer is written [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Draw the board from Black's side
    #[arg(long)]
    pub flip: bool,

    /// Draw the task without its answer
    #[arg(long)]
    pub question: bool,

    #[command(flatten)]
    output: OutputArgs,
}

impl ReportArgs {
    pub fn format(&self) -> Result<Format> {
        Ok(self.output.format(self.format)?.unwrap_or_default())
    }

    pub fn open(&self) -> Result<(Sink, Pictures)> {
        let format = self.format()?;
        if self.question && matches!(format, Format::Plain | Format::Json) {
            bail!("--question is for pictures; use it with --format text or svg");
        }
        let sink = self.output.open()?;
        let pictures = Pictures { format, is_flipped: self.flip, ..Pictures::new(&sink) };
        Ok((sink, pictures))
    }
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

/// How pictures are written to one sink.
#[derive(Clone, Copy, Debug)]
pub struct Pictures {
    format: Format,
    is_flipped: bool,
    has_colour: bool,
    columns: Option<usize>,
}

impl Pictures {
    pub fn new(sink: &Sink) -> Self {
        Self {
            format: Format::Text,
            is_flipped: false,
            has_colour: sink.takes_colour(),
            columns: sink.columns(),
        }
    }

    pub fn svg(self, picture: Picture, title: &str) -> Result<String, TooLarge> {
        picture.flipped(self.is_flipped).svg(title)
    }

    /// Writes a blank line and the diagram, or a note if its lines would wrap. Large boards get neither.
    pub fn write_diagram(self, out: &mut impl Write, picture: Picture) -> io::Result<()> {
        let Some(diagram) = picture.flipped(self.is_flipped).diagram() else { return Ok(()) };
        let stripped = anstream::adapter::strip_str(&diagram).to_string();
        let width = stripped.lines().map(str::len).max().unwrap_or(0);
        writeln!(out)?;
        match self.columns {
            Some(columns) if columns < width => writeln!(
                out,
                "The diagram is left out: it needs {width} columns, and the terminal has {columns}.\n\
                 Use --format svg, or send the answer to a file."
            ),
            _ if self.has_colour => write!(out, "{diagram}"),
            _ => stripped.lines().try_for_each(|line| writeln!(out, "{}", line.trim_end())),
        }
    }

    /// The task of a picture that has no answer yet.
    pub fn question(self, picture: Picture) -> Result<Vec<u8>> {
        let task = picture.task().to_owned();
        if self.format == Format::Svg {
            return Ok(self.svg(picture, &task)?.into());
        }
        if !picture.fits_a_diagram() {
            bail!("a diagram has at most 64 squares a side; ask with --format svg");
        }
        let mut text = format!("{task}\n").into_bytes();
        self.write_diagram(&mut text, picture)?;
        Ok(text)
    }

    pub fn ask(self, sink: Sink, picture: Picture) -> Result<()> {
        let question = self.question(picture)?;
        sink.print(|out| out.write_all(&question))
    }
}
