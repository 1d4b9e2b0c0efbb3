//! `bench`: move generators timed side by side, each as a process that speaks UCI.

mod baseline;
mod report;
mod tasks;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use knightmoves_base::text::quote;
use serde::{Deserialize, Serialize};

use self::baseline::Baseline;
use self::tasks::Task;
use super::perft::{Engine, USUAL_REQUEST};
use super::report::write_json;
use crate::options::{Machine, OutputArgs};
use crate::stream::progress::{self, Progress, Reading};
use crate::stream::{Status, message};

/// What our own rows are called.
const OURSELVES: &str = "knightmoves";

pub const EXAMPLES: &str = "\
Examples:
  knightmoves bench --engine stockfish
  knightmoves bench --engine ./new --engine ./old -o chart.svg
  knightmoves bench --engine ./my-engine -o before.json
  knightmoves bench --engine ./my-engine --baseline before.json";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A table with bars
    #[default]
    Text,
    /// An object for each generator and position, one a line
    Json,
    /// A chart
    Svg,
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Also time this UCI engine, which must answer 'go perft N'; may repeat
    #[arg(long, value_name = "CMD")]
    engine: Vec<String>,

    /// Time the deepest count of each position in this file [default: the six usual positions]
    #[arg(long, value_name = "FILE")]
    suite: Option<PathBuf>,

    /// How often each count is timed
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    rounds: u32,

    /// Fail if a generator is slower than in this earlier output of --format json
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// How much slower it may be, over all positions
    #[arg(long, value_name = "PERCENT", default_value_t = 10.0, requires = "baseline", value_parser = parse_tolerance)]
    tolerance: f64,

    /// How the answer is written [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,

    #[command(flatten)]
    output: OutputArgs,
}

fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse::<f64>().ok();
    percent.filter(|percent| (0.0..f64::INFINITY).contains(percent)).ok_or("expected a percentage, 0 or more")
}

/// One generator's times for one count. A baseline is a file of these.
#[derive(Clone, Debug, Deserialize, Serialize)]
struct Timing {
    engine: String,
    fen: String,
    depth: u32,
    nodes: String,
    /// The median.
    seconds: f64,
    low: f64,
    high: f64,
    cpu: String,
}

struct Generator {
    label: String,
    engine: Engine,
    /// For each task.
    times: Vec<Vec<Duration>>,
}

impl Generator {
    fn start(label: &str, command: &str, tasks: &[Task]) -> Result<Self> {
        let started = Engine::start(command, USUAL_REQUEST, None).and_then(|mut engine| {
            engine.keep_to_one_thread()?;
            engine.try_out(tasks[0].root)?;
            Ok(engine)
        });
        let engine = started.with_context(|| format!("--engine {}", quote(command)))?;
        Ok(Self { label: label.to_owned(), engine, times: vec![Vec::new(); tasks.len()] })
    }

    /// Its total, and how long that took.
    fn count(&mut self, task: &Task, depth: u32) -> Result<(u128, Duration)> {
        let division = self.engine.divide(task.root, &[], depth).with_context(|| quote(&self.label))?;
        Ok((division.total, division.time))
    }

    fn timings(mut self, tasks: &[Task], cpu: &str) -> Vec<Timing> {
        let timing = |(times, task): (&mut Vec<Duration>, &Task)| {
            times.sort_unstable();
            let last = times.len() - 1;
            Timing {
                engine: self.label.clone(),
                fen: task.root.fen(),
                depth: task.depth,
                nodes: task.nodes.to_string(),
                seconds: ((times[last / 2] + times[last.div_ceil(2)]) / 2).as_secs_f64(),
                low: times[0].as_secs_f64(),
                high: times[last].as_secs_f64(),
                cpu: cpu.to_owned(),
            }
        };
        self.times.iter_mut().zip(tasks).map(timing).collect()
    }
}

pub fn run(args: &Args, machine: Machine) -> Result<()> {
    let format = args.output.format(args.format)?.unwrap_or_default();
    let (tasks, sink) = tasks::choose(args.suite.as_deref(), args.output.open()?, machine)?;
    let baseline = args.baseline.as_deref().map(Baseline::read).transpose()?;
    let labels = Vec::from_iter([OURSELVES].into_iter().chain(args.engine.iter().map(String::as_str)));
    baseline.iter().try_for_each(|baseline| baseline.check_covers(&labels, &tasks))?;

    let program = std::env::current_exe().context("cannot find this program")?;
    let ourselves = shlex::try_join([&*program.to_string_lossy(), "uci", "--threads", "1"])?;
    let commands = [&ourselves].into_iter().chain(&args.engine);
    let started =
        labels.iter().zip(commands).map(|(label, command)| Generator::start(label, command, &tasks));
    let mut generators = started.collect::<Result<Vec<_>>>()?;
    if !time(&mut generators, &tasks, args.rounds)? {
        Status::Unproven.raise();
        return Ok(());
    }

    let cpu = processor();
    let timings = Vec::from_iter(generators.into_iter().map(|generator| generator.timings(&tasks, &cpu)));
    let method = format!(
        "One thread of {cpu} ({}), the median of {}.",
        machine.instruction_set,
        super::words::plural(args.rounds, "round")
    );
    sink.print(|out| match format {
        Format::Json => timings.iter().flatten().try_for_each(|timing| write_json(out, timing)),
        Format::Text => out.write_all(report::chart(&timings, &tasks, &method).text().as_bytes()),
        Format::Svg => out.write_all(report::chart(&timings, &tasks, &method).svg().as_bytes()),
    })?;
    if baseline.is_some_and(|baseline| !baseline.holds(&timings, args.tolerance)) {
        Status::Unproven.raise();
    }
    Ok(())
}

/// The generators take turns, so that a change in the machine's load falls on all alike. False after a wrong count.
fn time(generators: &mut [Generator], tasks: &[Task], rounds: u32) -> Result<bool> {
    let _progress = Progress::watch(Reading::default);
    for (nth, task) in tasks.iter().enumerate() {
        for generator in &mut *generators {
            // A warm-up, for caches and for code that is compiled as it runs.
            generator.count(task, (task.depth - 1).max(1))?;
        }
        for round in 1..=rounds {
            progress::detail(format_args!(
                "position {} of {}, round {round} of {rounds}",
                nth + 1,
                tasks.len()
            ));
            for generator in &mut *generators {
                let (total, time) = generator.count(task, task.depth)?;
                if total != task.nodes {
                    let Task { root, depth, nodes } = task;
                    message::note(format_args!(
                        "{} counts {total} at depth {depth}, not {nodes}: {}; 'perft --engine' finds out why",
                        quote(&generator.label),
                        root.fen()
                    ));
                    return Ok(false);
                }
                generator.times[nth].push(time);
            }
        }
    }
    Ok(true)
}

/// The processor's name, or where the system does not list it, its kind.
fn processor() -> String {
    let listing = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = listing.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    name.map_or(std::env::consts::ARCH, |(_, name)| name.trim()).to_owned()
}

fn geometric_mean(numbers: impl IntoIterator<Item = f64>) -> f64 {
    let logarithms = Vec::from_iter(numbers.into_iter().map(f64::ln));
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}
