//! `route`: one shortest route, all of them, or how many.

use std::io::{self, Write};

use anyhow::{Result, anyhow, bail};
use knightmoves_draw::Picture;
use knightmoves_search::{Ending, Error, Limit, Point, RouteCount, Routes};
use serde::Serialize;

use super::report::{self, Format, JsonSquare, ReportArgs};
use super::words::{self, Question, plural};
use crate::options::{self, RuleArgs, explain};

pub const EXAMPLES: &str = "\
Examples:
  knightmoves route e2 e4
  knightmoves route a1 h8 --count --block c2
  knightmoves route a1 h8 --all --format plain
  knightmoves route h8 a7 --fen 8/8/8/3q4/8/8/8/8 --piece knight --safe --format svg > drill.svg
  knightmoves route S E --grid maze.txt --walls X --piece rook
  knightmoves route -1,-1 40,7 --board infinite";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The first square, as e2 or 4,1, or a letter of the --grid
    from: String,
    /// The last square
    to: String,

    /// List every shortest route
    #[arg(long)]
    all: bool,

    /// Count the shortest routes
    #[arg(long)]
    count: bool,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args) -> Result<()> {
    let format = args.report.format()?;
    if args.all && format == Format::Svg {
        bail!("a picture shows one route; leave out --all, or choose another format");
    }
    let (sink, pictures) = args.report.open()?;
    let resolved = args.rules.resolve(&sink)?;
    let (starts, notation) = options::end(&resolved, &args.from)?;
    let (targets, to_notation) = options::end(&resolved, &args.to)?;
    let router = &resolved.router;
    let explain = |error| match error {
        Error::OffBoard { point, .. } if !starts.contains(&point) => anyhow!(explain(error, to_notation)),
        Error::Limit(Limit::RouteLength) => anyhow!("{error}; `knightmoves solve` gives the distance alone"),
        _ => anyhow!(explain(error, notation)),
    };
    let (from, to) = router.nearest_or_first(&starts, &targets).map_err(explain)?;
    let question = Question { from, to, notation, mover: router.mover(from).map_err(explain)? };
    router.rules().board.check(to).map_err(explain)?;
    let picture = Picture::route(router.rules(), from, to, notation);
    if args.report.question {
        return pictures.ask(sink, picture);
    }
    if args.count && !args.all && format == Format::Plain {
        let count = router.count_routes(from, to).map_err(explain)?;
        return sink.print(|out| writeln!(out, "{count}"));
    }

    router.check_route(from, to).map_err(explain)?;
    if format == Format::Svg {
        picture.check_answer(router, Ending::Open)?;
    }
    let count = args.count.then(|| router.count_routes(from, to)).transpose().map_err(explain)?;
    let mut routes = args.all.then(|| router.routes(from, to)).transpose().map_err(explain)?;
    let only = if args.all { None } else { router.route(from, to).map_err(explain)? };
    let first = routes.as_mut().map_or(only.as_deref(), Routes::next_route).unwrap_or_default();
    let answer = Answer { question, moves: (first.len() as u64).checked_sub(1), count };
    let picture = picture.with_route(first);
    if format == Format::Svg {
        let svg = pictures.svg(picture, &answer.sentences().join(" "))?;
        return sink.print(|out| out.write_all(svg.as_bytes()));
    }

    let mut head = Vec::new();
    if format == Format::Text {
        writeln!(head, "{}", answer.sentences().join("\n"))?;
    }
    answer.write_route(&mut head, format, first)?;
    if format == Format::Text && !args.all {
        pictures.write_diagram(&mut head, picture)?;
    }
    sink.print(|out| {
        out.write_all(&head)?;
        while let Some(route) = routes.as_mut().and_then(Routes::next_route) {
            answer.write_route(out, format, route)?;
        }
        Ok(())
    })
}

struct Answer {
    question: Question,
    moves: Option<u64>,
    count: Option<RouteCount>,
}

#[derive(Serialize)]
struct JsonAnswer<R> {
    from: JsonSquare,
    to: JsonSquare,
    piece: String,
    moves: Option<u64>,
    route: R,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<String>,
}

impl Answer {
    fn sentences(&self) -> Vec<String> {
        let distance =
            words::text(self.question.notation, |line| _ = line.sentence(&self.question, self.moves));
        let count = self.count.as_ref().map(|count| {
            let verb = if count.to_u64() == Some(1) { "is" } else { "are" };
            format!("There {verb} {}.", plural(count, "shortest route"))
        });
        [distance].into_iter().chain(count).collect()
    }

    /// An empty route stands for none.
    fn write_route(&self, out: &mut impl Write, format: Format, route: &[Point]) -> io::Result<()> {
        let Question { from, to, notation, mover } = self.question;
        match format {
            Format::Json => {
                let object = JsonAnswer {
                    from: JsonSquare(from, notation),
                    to: JsonSquare(to, notation),
                    piece: mover.to_string(),
                    moves: self.moves,
                    route: report::json_route(route, notation),
                    count: self.count.as_ref().map(RouteCount::to_string),
                };
                report::write_json(out, &object)
            }
            Format::Plain if route.is_empty() => writeln!(out, "-1"),
            _ if route.is_empty() => Ok(()),
            _ => writeln!(out, "{}", words::text(notation, |line| _ = line.squares(route, " "))),
        }
    }
}
