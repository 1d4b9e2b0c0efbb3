//! `solve`: files of queries in, one answer a line out.

pub mod format;
pub mod job;
mod numbers;
mod queues;
mod stencil;
mod table;
pub mod worker;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, bail};
use knightmoves_search::Origin;

use self::format::{Format, Style};
use self::job::Job;
use self::worker::Solver;
use crate::io::pipeline::{self, Pace};
use crate::io::{Chunker, ErrorRow, Outlet, Sink, Source};
use crate::machine::Machine;
use crate::read::{line, preamble};
use crate::rules::RuleArgs;
use crate::{Status, message};

pub const EXAMPLES: &str = "\
A line is FROM TO, or X1 Y1 X2 Y2, or FROM TO FEN; # starts a comment. A first line may give
the number of queries. In CSV, a header names the columns from, to (or start, end, or source,
target) and optionally fen. Files may be in UTF-8 or UTF-16, and in gzip or zstd.

Examples:
  echo 'e2 e4' | knightmoves solve
  knightmoves solve queries.csv.gz --format csv -o answers.csv
  knightmoves solve --board 300 --keep-going --format json queries.txt";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Query files; none or - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// How answers are written
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Add one shortest route to each answer
    #[arg(long)]
    route: bool,

    /// Report each bad line and give it a row of its own, instead of stopping
    #[arg(long)]
    keep_going: bool,

    /// Write to FILE, replacing it only once the output is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(mut args: Args, machine: Machine) -> Result<Status> {
    if args.files.is_empty() {
        args.files.push("-".into());
    }
    check_files(&args.files)?;
    if args.files.iter().any(|path| path == Path::new("-")) {
        args.rules.board.leave_standard_input()?;
    }
    let style = Style { format: args.format, with_route: args.route };
    let job = Arc::new(Job::new(args.rules.resolve_for_lines()?, style, args.keep_going, machine));
    let error_row: ErrorRow = Box::new(move |line, text| style.error_row(line, text));
    let mut outlet = Outlet::new(Sink::open(args.output.as_deref())?, args.keep_going.then_some(error_row));
    outlet.sink.send(style.header().as_bytes())?;
    for path in &args.files {
        outlet = solve_file(path, &job, outlet)?;
    }
    outlet.sink.commit()?;
    Ok(if outlet.bad_lines > 0 { Status::BadInput } else { Status::Answered })
}

/// A mistyped name should stop the run before it has worked through the files ahead of it.
fn check_files(paths: &[PathBuf]) -> Result<()> {
    for path in paths.iter().filter(|&path| path != Path::new("-")) {
        let name = message::path(path);
        match path.metadata() {
            Ok(metadata) if metadata.is_dir() => bail!("{name} is a folder; expected a file of queries"),
            Ok(_) => {}
            Err(error) => bail!("cannot open {name}: {error}{}", advice(paths)),
        }
    }
    Ok(())
}

/// For arguments that are no files: they may be a query, or a mistyped command.
fn advice(paths: &[PathBuf]) -> String {
    let words = Vec::from_iter(paths.iter().map(|path| path.to_string_lossy())).join(" ");
    if let Ok(Some(query)) = line::query(words.as_bytes(), Origin::Zero) {
        let [from, to] = [query.from, query.to].map(|point| point.display(query.notation));
        return format!("; for one query, use: knightmoves route {from} {to}");
    }
    let is_word =
        paths[0].to_str().is_some_and(|word| word.chars().all(char::is_alphabetic)) && !paths[0].exists();
    if is_word { "; it is no command either (see --help)".to_owned() } else { String::new() }
}

fn solve_file(path: &Path, job: &Arc<Job>, mut outlet: Outlet) -> Result<Outlet> {
    let source = Source::open(path)?;
    let (name, size, consumed) = (source.name.clone(), source.size, Arc::clone(&source.consumed));
    if outlet.sink.writes_into(source.file()) {
        bail!("{name} is also the output; to replace it with its answers, use -o");
    }
    let interactive = source.is_terminal();
    source.greet("queries such as 'e2 e4'");
    let mut chunker = Chunker::new(source);
    let preamble = preamble::read(&mut chunker, &job.setting.router.rules().board, job.setting.origin)
        .with_context(|| format!("cannot read {name}"))?;
    for (line, title) in &preamble.titles {
        message::note(format_args!("{name}, line {line}: skipped the title {title}"));
    }
    if preamble.has_too_many_titles {
        message::note(format_args!(
            "{name}: found no query, nor a header under at most {} titles",
            preamble::MOST_TITLES
        ));
    }
    outlet.begin(&name, preamble.lines);

    let progress = (!interactive).then(|| outlet.watch(size, consumed));
    let outlet = pipeline::run(
        chunker,
        Solver::new(Arc::clone(job), preamble.layout),
        outlet,
        pace(job),
        job.machine,
    )?;
    drop(progress);

    let found = outlet.queries.load(Ordering::Relaxed);
    if let Some(count) = preamble.count.filter(|&count| count != found) {
        message::warning(format_args!(
            "{name}: the first line announces {count} queries, but {found} follow"
        ));
    }
    Ok(outlet)
}

fn pace(job: &Job) -> Pace {
    let router = &job.setting.router;
    let is_small = router.rules().board.size().is_some_and(|(files, ranks)| files.max(ranks) <= 32);
    match (job.style.with_route, router.benefits_from_batches()) {
        (true, _) if !is_small => Pace::SLOW,
        (false, true) => Pace::POOLED,
        _ => Pace::QUICK,
    }
}
