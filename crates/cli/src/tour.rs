//! `tour`: the Traveling Knight Problem, for one set of squares or one on each line of standard input.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use knightmoves_draw::Picture;
use knightmoves_search::{
    Ending, Error, Notation, Point, Tour, TourOptions, TourProgress, Unsupported, Visits,
};

use crate::Status;
use crate::io::pipeline::{self, Pace, Worker};
use crate::io::{Batch, Chunker, Outlet, Sink, Source};
use crate::machine::Machine;
use crate::message;
use crate::progress::{Progress, Reading};
use crate::read::line::{self, LineError};
use crate::read::record::{Framing, LONGEST_LINE};
use crate::report::{self, Format};
use crate::rules::{BoardArgs, Setting, explain};

pub const EXAMPLES: &str = "\
Examples:
  knightmoves tour a1 h8 d4
  knightmoves tour {a..h}{1..8} --format svg > knights-tour.svg
  knightmoves tour 1,1 500,20 77,900 --board 1000 --origin 1 --open --revisit
  knightmoves tour --format plain < sets.txt";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Up to 64 squares, the first to start on; with none, a set a line is read from standard input
    #[arg(value_name = "SQUARE")]
    squares: Vec<String>,

    /// End on any of the squares, instead of back on the first
    #[arg(long)]
    open: bool,

    /// Allow landing on the squares more than once
    #[arg(long)]
    revisit: bool,

    /// Settle for the best tour found in this time, with a lower bound (exit status 1)
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// How the answer is written
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Only so that it is refused with the reason
    #[arg(long, hide = true)]
    fen: Option<String>,

    #[command(flatten)]
    board: BoardArgs,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds: &f64| seconds >= 0.0)
        .ok_or("expected a number of seconds, 0 or more")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub fn run(mut args: Args, machine: Machine) -> Result<Status> {
    ensure!(args.fen.is_none(), Unsupported::TourOfPawnOrPosition);
    if args.squares == ["-"] {
        args.squares.clear();
    }
    let mut options = TourOptions::default();
    options.ending = if args.open { Ending::Open } else { Ending::Closed };
    options.visits = if args.revisit { Visits::Repeated } else { Visits::Once };
    options.time_limit = args.time_limit;
    if args.squares.is_empty() {
        args.board.leave_standard_input()?;
        if args.format == Format::Svg {
            bail!("a picture shows one tour; give its squares as arguments");
        }
    }
    let setting = Arc::new(args.board.resolve()?);
    // Asked now, so that a piece that has no tours is not blamed on the first line.
    if let Err(error @ Error::Unsupported(_)) = setting.router.tour(&[], options) {
        return Err(error.into());
    }
    let solver = Solver { setting, options, format: args.format, bounds: Arc::default() };
    let is_proven = if args.squares.is_empty() {
        solver.answer_input(machine)?
    } else {
        solver.answer_arguments(&args.squares, machine)?
    };
    if !is_proven {
        message::note("the time limit ended a search before its proof");
    }
    Ok(if is_proven { Status::Answered } else { Status::Unproven })
}

#[derive(Clone)]
struct Solver {
    setting: Arc<Setting>,
    options: TourOptions,
    format: Format,
    /// The latest from any running search, for the progress bar.
    bounds: Arc<Mutex<Option<TourProgress>>>,
}

impl Solver {
    fn answer_arguments(&self, arguments: &[String], machine: Machine) -> Result<bool> {
        let squares = line::squares(arguments.join(" ").as_bytes(), self.setting.origin)?;
        if self
            .setting
            .router
            .rules()
            .board
            .size()
            .is_none_or(|(files, ranks)| files.saturating_mul(ranks) > 1 << 12)
        {
            machine.start_threads()?;
        }
        let (progress, mut text) = (self.watch(), Vec::new());
        let is_proven = self.answer(&squares, &mut text)?;
        drop(progress);
        Sink::print(|out| out.write_all(&text)).map(|_| is_proven)
    }

    fn answer_input(self, machine: Machine) -> Result<bool> {
        let (source, mut outlet) = (Source::open(Path::new("-"))?, Outlet::new(Sink::open(None)?, None));
        source.greet("sets of squares such as 'a1 h8 d4'");
        outlet.begin(&source.name, 0);
        let _progress = self.watch();
        Ok(!pipeline::run(Chunker::new(source), self, outlet, Pace::SLOW, machine)?.unproven)
    }

    fn watch(&self) -> Progress {
        let bounds = Arc::clone(&self.bounds);
        Progress::watch(move || {
            let TourProgress { lower_bound, best, .. } = (*bounds.lock().ok()?)?;
            let best = best.map_or("no tour yet".to_owned(), |best| format!("best tour {best} moves"));
            Some(Reading { share: None, text: format!("{best}, lower bound {lower_bound}") })
        })
    }

    /// Appends the answer, and tells whether it is proved.
    fn answer(&self, squares: &[(Point, Notation)], out: &mut Vec<u8>) -> Result<bool> {
        let stops: Vec<_> = squares.iter().map(|&(point, _)| point).collect();
        let notation =
            self.setting.notation(squares.first().map_or_else(Notation::default, |&(_, notation)| notation));
        let show = |bounds| drop(self.bounds.lock().map(|mut shown| *shown = bounds));
        let tour = self.setting.router.tour_watched(&stops, self.options, |bounds| {
            show(Some(bounds));
            ControlFlow::Continue(())
        });
        show(None);
        let tour = tour.map_err(|error| {
            let culprit = squares
                .iter()
                .find(|(stop, _)| matches!(error, Error::OffBoard { point, .. } if point == *stop));
            explain(error, culprit.map_or(notation, |&(_, notation)| notation))
        })?;

        let route = tour.route().unwrap_or_default();
        let picture = || {
            Picture::route(self.setting.router.rules(), tour.route().unwrap_or(&stops[..1]), notation)
                .marking(&stops)
        };
        let text = report::text(notation, |line| match self.format {
            Format::Plain => _ = line.number(tour.moves(), "-1").text("\n"),
            Format::Json => {
                line.text(r#"{"moves":"#)
                    .number(tour.moves(), "null")
                    .text(&format!(r#","optimal":{}"#, tour.is_optimal()));
                line.text(
                    &unproven_bound(&tour)
                        .map_or(String::new(), |bound| format!(r#","lower_bound":{bound}"#)),
                );
                line.text(r#","route":"#).json_route(route).text("}\n");
            }
            Format::Text => {
                _ = line
                    .text(&self.sentence(&tour, &stops))
                    .text("\n")
                    .squares(route, " ")
                    .text(if route.is_empty() { "" } else { "\n" })
            }
            Format::Svg => {}
        });
        out.extend(text.bytes());
        match self.format {
            Format::Text => report::write_diagram(out, &picture())?,
            Format::Svg => out.extend(picture().svg(&self.sentence(&tour, &stops))?.bytes()),
            _ => {}
        }
        Ok(tour.is_optimal())
    }

    fn sentence(&self, tour: &Tour, stops: &[Point]) -> String {
        let mover = self
            .setting
            .router
            .mover(stops[0])
            .map(|mover| report::text(Notation::Algebraic, |line| _ = line.piece(mover)));
        let (mover, shape) =
            (mover.unwrap_or_default(), if self.options.ending == Ending::Open { "open" } else { "closed" });
        let squares = report::plural(std::collections::HashSet::<_>::from_iter(stops).len(), "square");
        let moves = |moves| report::plural(moves, &format!("{mover} move"));
        match (tour.moves(), unproven_bound(tour)) {
            (Some(best), None) => format!("The shortest {shape} tour of {squares} takes {}.", moves(best)),
            (None, None) => format!("There is no {shape} {mover} tour of the {squares}."),
            (Some(best), Some(bound)) => {
                format!("The best {shape} tour found takes {}; none takes under {bound}.", moves(best))
            }
            (None, Some(bound)) => {
                format!("No {shape} tour was found in time; none takes under {}.", moves(bound))
            }
        }
    }
}

fn unproven_bound(tour: &Tour) -> Option<u64> {
    tour.lower_bound().filter(|_| !tour.is_optimal())
}

impl Worker for Solver {
    fn work(&mut self, chunk: &[u8], batch: &mut Batch) {
        let Some(record) = Framing::Lines.first_record(chunk, true) else { return };
        let (text, mut out) = (&chunk[..record.len], Vec::new());
        let squares = if text.len() > LONGEST_LINE {
            Err(LineError::TooLong.into())
        } else {
            line::squares(line::without_comment(text), self.setting.origin)
        };
        let answer =
            |squares: Vec<_>| if squares.is_empty() { Ok(true) } else { self.answer(&squares, &mut out) };
        match squares.and_then(answer) {
            Ok(is_proven) => batch.unproven = !is_proven,
            Err(error) => batch.fault(0, text, &error),
        }
        if self.format == Format::Text && !out.is_empty() {
            out.push(b'\n');
        }
        batch.push(&out);
        batch.lines = 1;
    }
}
