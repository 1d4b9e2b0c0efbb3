//! What the commands that answer one question have in common: their formats and pictures.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use knightmoves_draw::Picture;
use knightmoves_search::Notation;

use crate::solve::format::Line;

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

/// Text that a [`Line`] builds.
pub fn text(notation: Notation, build: impl FnOnce(&mut Line)) -> String {
    let mut out = Vec::new();
    build(&mut Line { out: &mut out, notation });
    String::from_utf8_lossy(&out).into_owned()
}

/// "1 move", "2 knight moves".
pub fn plural(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Writes a blank line and the diagram, in colour where that is welcome. Large boards get neither.
pub fn write_diagram(out: &mut impl Write, picture: &Picture) -> io::Result<()> {
    let Some(diagram) = picture.diagram() else { return Ok(()) };
    if AutoStream::choice(&io::stdout()) != ColorChoice::Never {
        return write!(out, "\n{diagram}");
    }
    let stripped = anstream::adapter::strip_str(&diagram).to_string();
    writeln!(out)?;
    stripped.lines().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}
