//! `tour`: the Traveling Knight Problem, for one set of squares, one on each line of standard input, or a
//! whole board.

use std::collections::HashSet;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use knightmoves_draw::Picture;
use knightmoves_records::lines;
use knightmoves_records::{Batch, Cause, Overflow, Pace, Plan, Worker};
use knightmoves_search::{
    Coverage, Ending, Error, Notation, Obstacle, Point, ResolvedRules, Tour, TourOptions, TourProgress,
    TourSwitches,
};
use serde::Serialize;

use super::report::{self, Format, Pictures, ReportArgs};
use super::words::{self, plural};
use crate::options::{self, Machine, RuleArgs, explain_among};
use crate::stream::progress::{self, Progress, Reading};
use crate::stream::{self, Inputs, Sink, Status, message};

pub const EXAMPLES: &str = "\
Examples:
  knightmoves tour a1 h8 d4
  knightmoves tour --whole --board 50 --format svg > knights-tour.svg
  knightmoves tour h8 h6 b1 --fen 8/8/8/3q4/8/8/8/8 --piece knight --safe --open
  knightmoves tour 1,1 500,20 77,900 --board 1000 --origin 1 --open --revisit
  knightmoves tour --format plain < sets.txt";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Up to 64 squares, the first to start on; with none, a set a line is read from standard input
    #[arg(value_name = "SQUARE")]
    squares: Vec<String>,

    /// Land on every free square, from a1 or the one SQUARE: the knight's tour
    #[arg(long)]
    whole: bool,

    /// End on any of the squares, instead of back on the first
    #[arg(long)]
    open: bool,

    /// Allow landing on the squares more than once
    #[arg(long)]
    revisit: bool,

    /// Settle for the best tour found in this time, with a lower bound (exit status 1)
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds: &f64| seconds >= 0.0)
        .ok_or("expected a number of seconds, 0 or more")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub fn run(args: Args, machine: Machine) -> Result<()> {
    let format = args.report.format()?;
    let reads_input = !args.whole && (args.squares.is_empty() || args.squares == ["-"]);
    if reads_input {
        args.rules.board.leave_standard_input()?;
        if format == Format::Svg {
            bail!("a picture shows one tour; give its squares as arguments");
        }
    }
    let mut options =
        TourOptions::from(TourSwitches { whole: args.whole, open: args.open, revisit: args.revisit });
    options.time_limit = args.time_limit;
    let (sink, pictures) = args.report.open()?;
    let resolved = Arc::new(args.rules.resolve(&sink)?);
    // Asked now, so that a piece that has no tours is not blamed on the first line.
    if let Err(error @ Error::Unsupported(_)) = resolved.router.check_tour(&[], TourOptions::default()) {
        return Err(error.into());
    }
    let finder = TourFinder { resolved, options, is_question: args.report.question, format, pictures };
    if reads_input {
        finder.answer_input(sink, machine)?;
    } else {
        finder.answer_arguments(&args.squares, sink, machine)?;
    }
    if Status::Unproven.is_worst() {
        message::note("the time limit ended a search before its proof");
    }
    Ok(())
}

#[derive(Clone)]
struct TourFinder {
    resolved: Arc<ResolvedRules>,
    options: TourOptions,
    is_question: bool,
    format: Format,
    pictures: Pictures,
}

#[derive(Serialize)]
struct JsonTour<R> {
    moves: Option<u64>,
    optimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u64>,
    route: R,
}

impl TourFinder {
    fn is_whole(&self) -> bool {
        self.options.coverage == Coverage::Whole
    }

    fn answer_arguments(&self, arguments: &[String], sink: Sink, machine: Machine) -> Result<()> {
        let mut squares = options::stops(&self.resolved, arguments)?;
        if self.is_whole() && squares.is_empty() {
            squares.push(Default::default());
        }
        if self.resolved.router.uses_threads() {
            machine.threads.start()?;
        }
        let progress = Progress::watch(Reading::default);
        let mut text = Vec::new();
        if !self.answer(&squares, &mut text).map_err(anyhow::Error::msg)? {
            Status::Unproven.raise();
        }
        drop(progress);
        let (stops, notation) = self.stops(&squares);
        let reason = self.reason(&stops, notation);
        if matches!(self.format, Format::Plain | Format::Json) && !reason.is_empty() {
            message::note(format_args!("there is no tour{reason}"));
        }
        sink.print(|out| out.write_all(&text))
    }

    fn answer_input(&self, sink: Sink, machine: Machine) -> Result<()> {
        if machine.threads.most() == Some(1) {
            // Its searches would otherwise share their work among all cores.
            machine.threads.start()?;
        }
        let inputs = Inputs::single(Path::new("-"), machine.threads, "sets of squares", "a1 h8 d4");
        let pace = if self.resolved.router.uses_threads() { Pace::SLOW } else { Pace::UNEVEN };
        stream::each_file(&inputs, sink, |_, _, _| Ok(Plan::of_lines(self.clone(), pace)))?.commit()
    }

    fn answer_line(&self, line: &[u8], batch: &mut Batch) -> Result<(), Cause> {
        let squares = options::squares(lines::without_comment(line), self.resolved.numbering)?;
        if squares.is_empty() {
            return Ok(());
        }
        batch.records += 1;
        if !self.answer(&squares, batch.text())? {
            batch.is_unproven = true;
        }
        if self.format == Format::Text {
            batch.push(b"\n");
        }
        Ok(())
    }

    /// The squares, and how the answer spells them.
    fn stops(&self, squares: &[(Point, Notation)]) -> (Vec<Point>, Notation) {
        let first_notation = squares.first().map_or_else(Notation::default, |&(_, notation)| notation);
        (squares.iter().map(|&(point, _)| point).collect(), self.resolved.notation(first_notation))
    }

    /// Appends the answer, and tells whether it is proved.
    fn answer(&self, squares: &[(Point, Notation)], out: &mut Vec<u8>) -> Result<bool, Cause> {
        let (stops, notation) = self.stops(squares);
        let explain = |error| explain_among(error, squares, notation);
        let options = self.options;
        let router = &self.resolved.router;
        let picture = || Picture::tour(router.rules(), &stops, options, notation);
        if self.is_question || self.format == Format::Svg {
            router.check_tour(&stops, options).map_err(explain)?;
            if self.is_question {
                out.extend(self.pictures.question(picture()).map_err(Cause::new)?);
                return Ok(true);
            }
            picture().check_answer(router, options.ending)?;
        }
        let tour = router.tour_watched(&stops, options, show_bounds);
        progress::detail("");
        let tour = tour.map_err(explain)?;
        self.write(&tour, &stops, picture, words::Line { out, notation })?;
        Ok(tour.is_optimal())
    }

    fn write(
        &self,
        tour: &Tour,
        stops: &[Point],
        picture: impl Fn() -> Picture<'static>,
        mut line: words::Line,
    ) -> Result<(), Cause> {
        let route = tour.route().unwrap_or_default();
        let notation = line.notation;
        let sentence = || self.sentence(tour, stops, notation);
        match self.format {
            Format::Plain => {
                _ = line.number(tour.moves(), if tour.is_optimal() { "-1" } else { "unknown" }).text("\n")
            }
            Format::Json => {
                let object = JsonTour {
                    moves: tour.moves(),
                    optimal: tour.is_optimal(),
                    lower_bound: unproven_bound(tour),
                    route: report::json_route(route, notation),
                };
                report::write_json(line.out, &object)?;
            }
            Format::Text => {
                line.text(&sentence()).text("\n");
                if !route.is_empty() {
                    line.squares(route, " ").text("\n");
                }
                self.pictures.write_diagram(line.out, picture().with_route(route))?;
            }
            Format::Svg => _ = line.text(&self.pictures.svg(picture().with_route(route), &sentence())?),
        }
        Ok(())
    }

    /// The end of the sentence that there is no tour, where one of its squares is the cause.
    fn reason(&self, stops: &[Point], notation: Notation) -> String {
        let barred = self.resolved.router.barred_stop(stops, self.options.ending);
        let Some((stop, obstacle)) = barred.ok().flatten().filter(|_| !self.is_whole()) else {
            return String::new();
        };
        let cause = match obstacle {
            Obstacle::Occupied => " is occupied",
            Obstacle::Attacked => " is attacked",
            _ => " is blocked",
        };
        words::text(notation, |line| _ = line.text(": ").place(stop).text(cause))
    }

    fn sentence(&self, tour: &Tour, stops: &[Point], notation: Notation) -> String {
        let name = |mover| words::text(Notation::Algebraic, |line| _ = line.piece(mover));
        let mover = self.resolved.router.mover(stops[0]).map(name).unwrap_or_default();
        let shape = if self.options.ending == Ending::Open { "open" } else { "closed" };
        let (article, squares) = if self.is_whole() {
            ("the ", words::text(notation, |line| _ = line.text("whole board from ").place(stops[0])))
        } else {
            ("", plural(HashSet::<_>::from_iter(stops).len(), "square"))
        };
        let moves = |moves| plural(moves, &format!("{mover} move"));
        match (tour.moves(), unproven_bound(tour)) {
            (Some(best), None) => {
                format!("The shortest {shape} tour of {article}{squares} takes {}.", moves(best))
            }
            (None, None) => {
                format!("There is no {shape} {mover} tour of the {squares}{}.", self.reason(stops, notation))
            }
            (Some(best), Some(bound)) => {
                format!("The best {shape} tour found takes {}; none takes under {bound}.", moves(best))
            }
            (None, Some(bound)) => {
                format!("No {shape} tour was found in time; none takes under {}.", moves(bound))
            }
        }
    }
}

fn show_bounds(TourProgress { lower_bound, best, .. }: TourProgress) -> ControlFlow<()> {
    match best {
        Some(best) => progress::detail(format_args!("best tour {best} moves, lower bound {lower_bound}")),
        None => progress::detail(format_args!("no tour yet, lower bound {lower_bound}")),
    }
    ControlFlow::Continue(())
}

fn unproven_bound(tour: &Tour) -> Option<u64> {
    tour.lower_bound().filter(|_| !tour.is_optimal())
}

impl Worker for TourFinder {
    type Item = ();

    fn work(&mut self, chunk: &[u8], batch: &mut Batch, _: Overflow) {
        lines::answer_each(chunk, batch, |line, batch| self.answer_line(line, batch));
    }
}
