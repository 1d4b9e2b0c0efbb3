//! `shuffle`: the fewest moves between two arrangements of pieces.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use knightmoves_draw::{Picture, Storyboard};
use knightmoves_search::{Diagram, Error, ShuffleOptions, ShuffleProgress, shuffle_watched};
use serde_json::json;

use super::report::{Format, ReportArgs};
use super::words::plural;
use crate::options::parse;
use crate::stream::progress::{self, Progress, Reading};
use crate::stream::{Status, message};

const STEPS_A_LINE: usize = 12;

pub const EXAMPLES: &str = "\
A diagram is like the first field of a FEN, of any size up to 8x8, with # for a hole.

Examples:
  knightmoves shuffle n1n/3/N1N N1N/3/n1n
  knightmoves shuffle nnn/3/3/NNN NNN/3/3/nnn --format svg > six-knights.svg";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The pieces as they stand
    start: String,
    /// The pieces as they should stand
    goal: String,

    /// Answer that it cannot be done if it takes more moves than this
    #[arg(long, value_name = "N")]
    max_moves: Option<u64>,

    /// Give up after keeping this many arrangements (exit status 1) [default: what fits in 2 GiB]
    #[arg(long, value_name = "N")]
    max_states: Option<u64>,

    #[command(flatten)]
    report: ReportArgs,
}

pub fn run(args: Args) -> Result<()> {
    let start: Diagram = parse("the start", &args.start).map_err(anyhow::Error::msg)?;
    let goal: Diagram = parse("the goal", &args.goal).map_err(anyhow::Error::msg)?;
    let format = args.report.format()?;
    let (sink, pictures) = args.report.open()?;
    let storyboard = Storyboard { start: &start, goal: &goal, steps: &[], is_flipped: args.report.flip };
    let write_diagrams = |mut out: &mut dyn Write| {
        let picture = |diagram: &Diagram| Picture::position(&diagram.board(), diagram.placement());
        [&start, &goal].into_iter().try_for_each(|diagram| pictures.write_diagram(&mut out, picture(diagram)))
    };
    if args.report.question {
        ensure!(start.board() == goal.board(), Error::DifferentShapes);
        if format == Format::Svg {
            let svg = storyboard.svg(Storyboard::TASK)?;
            return sink.print(|out| out.write_all(svg.as_bytes()));
        }
        return sink.print(|out| writeln!(out, "{}", Storyboard::TASK).and_then(|()| write_diagrams(out)));
    }
    let mut options = ShuffleOptions::default();
    options.max_moves = args.max_moves;
    options.max_states = args.max_states;

    let progress = Progress::watch(Reading::default);
    let steps = shuffle_watched(
        &start,
        &goal,
        options,
        |ShuffleProgress { lower_bound, states, max_states, .. }| {
            let [states, most] = [states, max_states].map(HumanCount);
            progress::detail(format_args!("at least {lower_bound} moves; {states} of {most} states"));
            ControlFlow::Continue(())
        },
    );
    drop(progress);
    if let Err(error @ Error::StateLimit(_)) = steps {
        message::note(format_args!("{error}; --max-states raises the limit"));
        Status::Unproven.raise();
        return Ok(());
    }
    let steps = steps?;

    let moves = steps.as_ref().map(Vec::len);
    let sentence = match (moves, args.max_moves) {
        (Some(moves), _) => format!("The shuffle takes {}.", plural(moves, "move")),
        (None, _) if letters(&start) != letters(&goal) => {
            "The shuffle cannot be done: the pieces differ.".to_owned()
        }
        (None, Some(most)) => format!("The shuffle cannot be done in {} or fewer.", plural(most, "move")),
        (None, None) => "The shuffle cannot be done.".to_owned(),
    };
    let names = steps
        .as_ref()
        .map(|steps| Vec::from_iter(steps.iter().map(|(from, to)| [from.to_string(), to.to_string()])));
    match format {
        Format::Plain => sink.print(|out| writeln!(out, "{}", moves.map_or(-1, |moves| moves as i64))),
        Format::Json => sink.print(|out| writeln!(out, "{}", json!({ "moves": moves, "steps": names }))),
        Format::Svg => {
            let svg = Storyboard { steps: &steps.unwrap_or_default(), ..storyboard }.svg(&sentence)?;
            sink.print(|out| out.write_all(svg.as_bytes()))
        }
        Format::Text => sink.print(|out| {
            writeln!(out, "{sentence}")?;
            for row in names.unwrap_or_default().chunks(STEPS_A_LINE) {
                writeln!(out, "{}", Vec::from_iter(row.iter().map(|ends| ends.join("-"))).join(" "))?;
            }
            write_diagrams(out)
        }),
    }
}

fn letters(diagram: &Diagram) -> Vec<char> {
    let mut letters: Vec<_> = diagram.placement().pieces().map(|(_, piece)| piece.letter()).collect();
    letters.sort_unstable();
    letters
}
