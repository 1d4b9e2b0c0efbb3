//! `map`: the distance to every square.

use std::io::{self, Write};

use anyhow::Result;
use knightmoves_draw::Picture;
use knightmoves_search::DistanceMap;

use crate::Status;
use crate::io::Sink;
use crate::report::{self, Format, plural};
use crate::rules::{RuleArgs, explain};

pub const EXAMPLES: &str = "\
Examples:
  knightmoves map d4
  knightmoves map a1 --piece camel --board 12 --format svg > camel.svg
  knightmoves map 0,0 --board 1000 --format plain";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The square to measure from, as d4 or 3,3
    from: String,

    /// How the answer is written
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args) -> Result<Status> {
    let setting = args.rules.resolve()?;
    let (from, notation) = setting.square(&args.from)?;
    let (router, explain) = (&setting.router, |error| explain(error, notation));
    let mover = router.mover(from).map_err(explain)?;
    if args.format == Format::Svg {
        Picture::check_map(&router.rules().board)?;
    }
    let map = router.distance_map(from).map_err(explain)?;
    let picture = Picture::map(router.rules(), &map, notation);
    let title =
        report::text(notation, |line| _ = line.text("Fewest ").piece(mover).text(" moves from ").place(from));
    match args.format {
        Format::Plain => Sink::print(|out| write_rows(out, &map, ["", " ", "\n", "\n"], "-1")),
        Format::Json => Sink::print(|out| {
            write!(out, r#"{{"from":"{}","piece":"{mover}","rows":"#, from.display(notation))?;
            write_rows(out, &map, ["[[", ",", "],[", "]]}\n"], "null")
        }),
        Format::Svg => {
            let svg = picture.svg(&title)?;
            Sink::print(|out| out.write_all(svg.as_bytes()))
        }
        Format::Text => Sink::print(|out| {
            let reached = map.rows().flatten().flatten();
            let (count, farthest) =
                reached.fold((0u64, 0), |(count, farthest), moves| (count + 1, moves.max(farthest)));
            let (files, ranks) = map.size();
            let (squares, farthest) = (plural(files * ranks, "square"), plural(farthest, "move"));
            writeln!(out, "{title}: {count} of {squares} can be reached, the farthest in {farthest}.")?;
            if files.max(ranks) > 64 {
                writeln!(
                    out,
                    "A diagram has at most 64 squares a side; --format plain gives every distance."
                )?;
            }
            report::write_diagram(out, &picture)
        }),
    }
}

fn write_rows(out: &mut impl Write, map: &DistanceMap, punctuation: [&str; 4], none: &str) -> io::Result<()> {
    let [first, between_cells, between_rows, last] = punctuation;
    let (mut before, mut digits) = (first, itoa::Buffer::new());
    for row in map.rows() {
        for moves in row {
            out.write_all(std::mem::replace(&mut before, between_cells).as_bytes())?;
            out.write_all(moves.map_or(none, |moves| digits.format(moves)).as_bytes())?;
        }
        before = between_rows;
    }
    out.write_all(last.as_bytes())
}
