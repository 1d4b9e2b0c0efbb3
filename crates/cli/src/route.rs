//! `route`: one shortest route, all of them, or how many.

use std::io::{self, Write};

use anyhow::{Result, bail};
use knightmoves_draw::Picture;
use knightmoves_search::{Error, Limit, Point, RouteCount, Rules};

use crate::Status;
use crate::io::Sink;
use crate::report::{self, Format, plural};
use crate::rules::{RuleArgs, explain};
use crate::solve::format::Question;

pub const EXAMPLES: &str = "\
Examples:
  knightmoves route e2 e4
  knightmoves route a1 h8 --count --block c2
  knightmoves route a1 h8 --all --format plain
  knightmoves route h8 a7 --fen 8/8/8/3q4/8/8/8/8 --piece knight --safe --format svg > drill.svg
  knightmoves route -1,-1 40,7 --board infinite";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The first square, as e2 or 4,1
    from: String,
    /// The last square
    to: String,

    /// List every shortest route
    #[arg(long)]
    all: bool,

    /// Count the shortest routes
    #[arg(long)]
    count: bool,

    /// How the answer is written
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args) -> Result<Status> {
    if args.all && args.format == Format::Svg {
        bail!("a picture shows one route; leave out --all, or choose another format");
    }
    let setting = args.rules.resolve()?;
    let ((from, notation), (to, to_notation)) = (setting.square(&args.from)?, setting.square(&args.to)?);
    let router = &setting.router;
    let explain = |error| match error {
        Error::OffBoard { point, .. } if point != from => explain(error, to_notation),
        Error::Limit(Limit::RouteLength) => {
            anyhow::anyhow!("{error}; `knightmoves solve` gives the distance alone")
        }
        _ => explain(error, notation),
    };
    let question = Question { from, to, notation, mover: router.mover(from).map_err(explain)? };
    let count = args.count.then(|| router.count_routes(from, to)).transpose().map_err(explain)?;
    if let (Some(count), Format::Plain, false) = (&count, args.format, args.all) {
        return Sink::print(|out| writeln!(out, "{count}"));
    }
    let mut routes = router.routes(from, to).map_err(explain)?;
    let first = routes.next().unwrap_or_default();
    let others = routes.take(if args.all { usize::MAX } else { 0 });
    let answer =
        Answer { question, moves: (first.len() as u64).checked_sub(1), count, rules: router.rules() };

    if args.format == Format::Svg {
        let svg = answer.picture(&first).svg(&answer.sentences().join(" "))?;
        return Sink::print(|out| out.write_all(svg.as_bytes()));
    }
    Sink::print(|out| {
        if args.format == Format::Text {
            writeln!(out, "{}", answer.sentences().join("\n"))?;
        }
        answer.write_route(out, args.format, &first)?;
        others.into_iter().try_for_each(|route| answer.write_route(out, args.format, &route))?;
        if args.format == Format::Text && !args.all {
            report::write_diagram(out, &answer.picture(&first))?;
        }
        Ok(())
    })
}

struct Answer<'a> {
    question: Question,
    moves: Option<u64>,
    count: Option<RouteCount>,
    rules: &'a Rules,
}

impl Answer<'_> {
    fn sentences(&self) -> Vec<String> {
        let distance =
            report::text(self.question.notation, |line| _ = line.sentence(&self.question, self.moves));
        let count = self.count.as_ref().map(|count| {
            format!(
                "There {} {}.",
                if count.to_u64() == Some(1) { "is" } else { "are" },
                plural(count, "shortest route")
            )
        });
        [distance].into_iter().chain(count).collect()
    }

    /// An empty route stands for none.
    fn write_route(&self, out: &mut impl Write, format: Format, route: &[Point]) -> io::Result<()> {
        let text = report::text(self.question.notation, |line| {
            match format {
                Format::Json => {
                    let count =
                        self.count.as_ref().map_or(String::new(), |count| format!(r#","count":"{count}""#));
                    line.json_fields(&self.question, self.moves, Some(route)).text(&count).text("}\n")
                }
                Format::Plain if route.is_empty() => line.text("-1\n"),
                _ if route.is_empty() => line,
                _ => line.squares(route, " ").text("\n"),
            };
        });
        out.write_all(text.as_bytes())
    }

    fn picture(&self, route: &[Point]) -> Picture<'_> {
        let Question { from, to, notation, .. } = self.question;
        Picture::route(
            self.rules,
            if route.is_empty() { std::slice::from_ref(&from) } else { route },
            notation,
        )
        .marking(&[from, to])
    }
}
