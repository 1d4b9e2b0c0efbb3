//! `map`: the distance to every square.

use std::collections::HashSet;
use std::io::{self, Write};

use anyhow::Result;
use knightmoves_draw::Picture;
use knightmoves_search::{DistanceMap, Ending, Mover, Notation, Point, Unsupported};
use serde::Serialize;

use super::report::{self, Format, JsonArray, JsonSquare, ReportArgs};
use super::words::{self, plural};
use crate::options::{self, RuleArgs, explain_among};

/// The library draws no diagram of a larger board.
const LARGEST_DIAGRAM: u64 = 64;

pub const EXAMPLES: &str = "\
Examples:
  knightmoves map d4
  knightmoves map a1 --piece camel --board 12 --format svg > camel.svg
  knightmoves map a1 h8 --piece rook --block d4,e5
  knightmoves map 0,0 --board 1000 --format plain";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The square to measure from, as d4 or 3,3, or a letter of the --grid; with several, the nearest counts
    #[arg(required = true)]
    from: Vec<String>,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Serialize)]
struct JsonMap<R> {
    from: JsonSquare,
    /// Only where there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sources: Vec<JsonSquare>,
    piece: String,
    rows: R,
}

pub fn run(args: Args) -> Result<()> {
    let format = args.report.format()?;
    let (sink, pictures) = args.report.open()?;
    let resolved = args.rules.resolve(&sink)?;
    let mut squares = Vec::new();
    for argument in &args.from {
        let (points, notation) = options::end(&resolved, argument)?;
        squares.extend(points.into_iter().map(|point| (point, notation)));
    }
    let (from, notation) = squares[0];
    let mut seen = HashSet::new();
    let starts = Vec::from_iter(squares.iter().map(|&(point, _)| point).filter(|&point| seen.insert(point)));
    let router = &resolved.router;
    let explain = |error| anyhow::Error::msg(explain_among(error, &squares, notation));
    let mover = router.mover(from).map_err(explain)?;
    starts.iter().try_for_each(|&start| router.mover(start).map(drop)).map_err(explain)?;
    router.rules().board.size().ok_or(Unsupported::MapOfInfiniteBoard)?;
    let picture = Picture::map(router.rules(), &starts, notation);
    if args.report.question {
        return pictures.ask(sink, picture);
    }
    if format == Format::Svg {
        picture.check_answer(router, Ending::Open)?;
    }
    let map = router.distance_map_from_any(&starts).map_err(explain)?;
    let picture = picture.with_map(&map);
    let is_one_piece = starts.iter().all(|&start| router.mover(start) == Ok(mover));
    let title = title(is_one_piece.then_some(mover), &starts, notation);
    match format {
        Format::Plain => sink.print(|out| write_rows(out, &map)),
        Format::Json => {
            let rows = JsonArray::new(map.rows().map(JsonArray::new));
            let sources = starts
                .iter()
                .filter(|_| starts.len() > 1)
                .map(|&start| JsonSquare(start, notation))
                .collect();
            let object =
                JsonMap { from: JsonSquare(from, notation), sources, piece: mover.to_string(), rows };
            sink.print(|out| report::write_json(out, &object))
        }
        Format::Svg => {
            let svg = pictures.svg(picture, &title)?;
            sink.print(|out| out.write_all(svg.as_bytes()))
        }
        Format::Text => sink.print(|out| {
            write_summary(out, &title, &map)?;
            pictures.write_diagram(out, picture)
        }),
    }
}

fn title(mover: Option<Mover>, starts: &[Point], notation: Notation) -> String {
    words::text(notation, |line| {
        line.text("Fewest ");
        if let Some(mover) = mover {
            line.piece(mover).text(" ");
        }
        line.text("moves from ");
        match *starts {
            [only] => line.place(only),
            [first, second] => line.place(first).text(" or ").place(second),
            _ => line.text("the nearest of ").text(&plural(starts.len(), "square")),
        };
    })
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
