//! `map`: the distance to every square.

use std::io::{self, Write};

use anyhow::Result;
use knightmoves_draw::Picture;
use knightmoves_search::DistanceMap;
use serde::Serialize;

use super::report::{self, Diagrams, Format, JsonArray, JsonSquare, ReportArgs};
use super::words::{self, plural};
use crate::options::{RuleArgs, explain};

/// The library draws no diagram of a larger board.
const LARGEST_DIAGRAM: u64 = 64;

pub const EXAMPLES: &str = "\
Examples:
  knightmoves map d4
  knightmoves map a1 --piece camel --board 12 --format svg > camel.svg
  knightmoves map 0,0 --board 1000 --format plain";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The square to measure from, as d4 or 3,3
    from: String,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Serialize)]
struct JsonMap<R> {
    from: JsonSquare,
    piece: String,
    rows: R,
}

pub fn run(args: Args) -> Result<()> {
    let sink = args.report.output.open()?;
    let setting = args.rules.resolve(&sink)?;
    let (from, notation) = setting.square(&args.from)?;
    let router = &setting.router;
    let explain = |error| explain(error, notation);
    let mover = router.mover(from).map_err(explain)?;
    if args.report.format == Format::Svg {
        Picture::check_map(&router.rules().board)?;
    }
    let map = router.distance_map(from).map_err(explain)?;
    let picture = Picture::map(router.rules(), &map, notation);
    let title =
        words::text(notation, |line| _ = line.text("Fewest ").piece(mover).text(" moves from ").place(from));
    let diagrams = Diagrams::new(&sink);
    match args.report.format {
        Format::Plain => sink.print(|out| write_rows(out, &map)),
        Format::Json => {
            let rows = JsonArray::new(map.rows().map(JsonArray::new));
            let object = JsonMap { from: JsonSquare(from, notation), piece: mover.to_string(), rows };
            sink.print(|out| report::write_json(out, &object))
        }
        Format::Svg => {
            let svg = picture.svg(&title)?;
            sink.print(|out| out.write_all(svg.as_bytes()))
        }
        Format::Text => sink.print(|out| {
            write_summary(out, &title, &map)?;
            diagrams.write(out, &picture)
        }),
    }
}

fn write_summary(out: &mut impl Write, title: &str, map: &DistanceMap) -> io::Result<()> {
    let reached = map.rows().flatten().flatten();
    let (count, farthest) =
        reached.fold((0u64, 0), |(count, farthest), moves| (count + 1, moves.max(farthest)));
    let (files, ranks) = map.size();
    let squares = plural(files * ranks, "square");
    writeln!(
        out,
        "{title}: {count} of {squares} can be reached, the farthest in {}.",
        plural(farthest, "move")
    )?;
    if files.max(ranks) > LARGEST_DIAGRAM {
        writeln!(
            out,
            "A diagram has at most {LARGEST_DIAGRAM} squares a side; --format plain gives every distance."
        )?;
    }
    Ok(())
}

fn write_rows(out: &mut impl Write, map: &DistanceMap) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for row in map.rows() {
        for (file, moves) in row.enumerate() {
            if file > 0 {
                out.write_all(b" ")?;
            }
            out.write_all(moves.map_or("-1", |moves| digits.format(moves)).as_bytes())?;
        }
        writeln!(out)?;
    }
    Ok(())
}
