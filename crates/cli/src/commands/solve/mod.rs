//! `solve`: files of queries in, one answer a line out.

mod answer;
mod fields;
#[cfg(fuzzing)]
pub mod fuzzing;
mod job;
mod lanes;
mod layout;
mod quick;
mod reader;
mod request;
mod schema;
mod style;
#[cfg(any(test, fuzzing))]
mod testing;
mod word_form;
mod worker;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use knightmoves_base::text::file_name;
use knightmoves_records::table::preamble::Preamble;
use knightmoves_records::table::{Extras, Fields, Roles, RowFormat, preamble};
use knightmoves_records::{Batch, Chunker, Plan, words};
use knightmoves_search::{Numbering, ResolvedRules, RuleOptions};

use self::answer::Depth;
use self::fields::{AnswerField, AnswerRows};
use self::job::{Job, Output};
use self::layout::{Layout, ROLES};
use self::schema::QuerySchema;
use self::style::{AnswerFormat, Style};
use self::word_form::WordForm;
use self::worker::QueryWorker;
use crate::options::{self, FieldArgs, Machine, OutputArgs, RecordArgs, RuleArgs};
use crate::stream::{self, Inputs, Sink};

pub const EXAMPLES: &str = "\
A line is FROM TO, or X1 Y1 X2 Y2, or FROM TO FEN; # starts a comment. A first line may give
the number of queries. In a table, a header names the columns from and to (or start and end, or
source and target), or x1, y1, x2 and y2, and optionally fen, piece and board.
A table may be CSV, JSON Lines or Parquet, and text may be in gzip or zstd.

The roles for --column are from, to, fen, x1, y1, x2, y2, piece and board. The command's own
fields for --fields are from, to, piece, moves, route, line and error.

Examples:
  echo 'e2 e4' | knightmoves solve
  knightmoves solve queries.csv.gz --format csv -o answers.csv
  knightmoves solve trips.csv --column from=src --column to=dst --fields '*,moves'
  knightmoves solve --layout 'count: board x1 y1 x2 y2' --format plain cases.txt
  knightmoves solve --board 300 --keep-going --format json queries.txt";

/// Those of Parquet, as of CSV.
const DEFAULT_COLUMNS: &str = "from,to,moves";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Query files; none or - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// How answers are written [default: text, or csv with --fields]
    #[arg(long, value_enum)]
    format: Option<AnswerFormat>,

    /// Add one shortest route to each answer
    #[arg(long)]
    route: bool,

    /// Read words, whatever the lines, and give them these roles in turn: from, to, x1, y1, x2, y2, board,
    /// piece, or _ to skip one. ROLE=VALUE takes no word, and a leading count: reads the number of queries
    #[arg(long, value_name = "ROLES", conflicts_with = "column")]
    layout: Option<String>,

    #[command(flatten)]
    table: FieldArgs,

    #[command(flatten)]
    records: RecordArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, machine: Machine) -> Result<()> {
    check_for_query(&args.files)?;
    let inputs = args.records.inputs(&args.files, machine, "queries", "e2 e4")?;
    if inputs.has_standard_input() {
        args.rules.board.leave_standard_input()?;
    }
    let mut sink = args.output.open()?;
    inputs.check(&sink)?;
    let mut run = Run::new(&args, &inputs, machine, &sink)?;
    match &run.fields {
        Some(fields) => sink.expect_rows(fields.format())?,
        None => sink.send(run.style.header().as_bytes())?,
    }
    let mut sink =
        stream::each_file(&inputs, sink, |chunker, head, is_replaced| run.plan(chunker, head, is_replaced))?;
    if let Some(fields) = &mut run.fields {
        let mut tail = Batch::default();
        fields.finish(&mut tail);
        stream::send_head(&mut tail, &mut sink)?;
    }
    sink.commit()
}

/// Arguments that are no files may be a query, or a mistyped command.
fn check_for_query(paths: &[PathBuf]) -> Result<()> {
    let is_file = |path: &&PathBuf| *path != Path::new("-");
    let Some((path, error)) =
        paths.iter().filter(is_file).find_map(|path| Some((path, path.metadata().err()?)))
    else {
        return Ok(());
    };
    let failure = format!("cannot open {}: {error}", file_name(path));
    let words = Vec::from_iter(paths.iter().map(|path| path.to_string_lossy())).join(" ");
    if let Ok(Some(request::Request { ends, .. })) =
        request::read_freely(words.as_bytes(), Numbering::default())
    {
        let [from, to] = [ends.from, ends.to].map(|point| point.display(ends.notation));
        bail!("{failure}; for one query, use: knightmoves route {from} {to}");
    }
    if *path == paths[0] && path.to_str().is_some_and(|word| word.chars().all(char::is_alphabetic)) {
        bail!("{failure}; it is no command either (see --help)");
    }
    bail!(failure)
}

/// The options, resolved for all the files of a run.
struct Run {
    resolved: Arc<ResolvedRules>,
    rule_options: RuleOptions,
    roles: Roles,
    word_form: Option<&'static WordForm>,
    style: Style,
    fields: Option<Fields<AnswerField>>,
    keep_going: bool,
    machine: Machine,
}

impl Run {
    fn new(args: &Args, inputs: &Inputs, machine: Machine, sink: &Sink) -> Result<Self> {
        let roles = Roles::parse(&args.records.column, &ROLES)?;
        if ["from", "to"].iter().any(|role| roles.demands(role))
            && layout::COORDINATES.iter().any(|role| roles.demands(role))
        {
            bail!("--column: the squares are either in from and to, or in x1, y1, x2 and y2");
        }
        let format = args.output.format(args.format)?;
        let list = args
            .table
            .fields
            .as_deref()
            .or((format == Some(AnswerFormat::Parquet)).then_some(DEFAULT_COLUMNS));
        let fields = list.map(|list| fields(list, format, args)).transpose()?;
        let with_route = fields.as_ref().map_or(args.route, has_route);
        let rule_options = args.rules.rule_options(sink)?;
        Ok(Self {
            resolved: Arc::new(options::resolve(rule_options.clone()).map_err(anyhow::Error::msg)?),
            word_form: args.layout.as_deref().map(|text| word_form(text, &rule_options)).transpose()?,
            rule_options,
            roles,
            style: Style { format: format.unwrap_or_default(), with_route },
            fields,
            keep_going: inputs.keep_going,
            machine,
        })
    }

    fn plan(
        &mut self,
        chunker: &mut Chunker,
        head: &mut Batch,
        is_replaced: bool,
    ) -> Result<Plan<QueryWorker>> {
        let preamble = self.preamble(chunker, head)?;
        let (header, layout) = preamble.header.unzip();
        let layout = layout
            .or(self.word_form.map(Layout::Words))
            .unwrap_or(Layout::Free { separator: preamble.separator });
        self.check_rule_columns(layout, chunker.source().name())?;
        if let Layout::Columns(columns) = layout {
            chunker.read_columns(columns.read());
        }
        let output = match &mut self.fields {
            // A file with nothing in it has no columns to bind.
            Some(fields) if !preamble.is_empty => Output::Rows(AnswerRows {
                columns: fields.bind(
                    header.as_ref().map_or(Extras::Nothing, Extras::Columns),
                    chunker,
                    head,
                )?,
                style: fields.style(chunker.source()),
            }),
            _ => Output::Styled(self.style),
        };
        let job = Job {
            resolved: Arc::clone(&self.resolved),
            rule_options: self.rule_options.clone(),
            layout,
            depth: if self.style.with_route { Depth::Route } else { Depth::Distance },
            output,
            keep_going: self.keep_going,
            replaces_lines: header.is_none() && is_replaced,
            machine: self.machine,
        };
        Ok(Plan {
            framing: layout.framing(),
            pace: job.pace(),
            worker: QueryWorker::new(job),
            announced: preamble.count,
            keeps_input: self.word_form.is_none()
                && !preamble.has_notes
                && self.repeats_queries(header.is_some()),
            sieve: None,
        })
    }

    fn preamble(&self, chunker: &mut Chunker, head: &mut Batch) -> Result<Preamble<Layout>> {
        let Some(form) = self.word_form else {
            let board = self.resolved.board();
            let schema = QuerySchema { board, numbering: self.resolved.numbering, roles: &self.roles };
            return Ok(preamble::read(chunker, &schema, &self.roles, head)?);
        };
        if preamble::typed_header(chunker, &self.roles, &[])?.is_some() {
            bail!(
                "{} is a table, and --layout reads words; name its columns with --column",
                chunker.source().name()
            );
        }
        let count = if form.has_count { words::take_count(chunker)? } else { None };
        Ok(Preamble { count, ..Preamble::default() })
    }

    /// A column and an option that both give the piece, or the board, leave it open which is meant.
    fn check_rule_columns(&self, layout: Layout, file: &str) -> Result<()> {
        let Layout::Columns(columns) = layout else { return Ok(()) };
        let piece = ("piece", columns.piece.is_some() && self.rule_options.mover.is_some());
        let board = ("board", columns.board.is_some() && self.rule_options.size.is_some());
        for (role, is_given_twice) in [piece, board] {
            if is_given_twice && self.roles.given(role).is_none() {
                bail!(
                    "{file} has a column {role}, and --{role} is given too; \
                     add --column {role} to read the column, or --column {role}= to ignore it"
                );
            }
        }
        Ok(())
    }

    /// Whether the answers repeat all that the records hold, but for comments and positions in free lines.
    fn repeats_queries(&self, has_header: bool) -> bool {
        let Some(fields) = &self.fields else {
            return !has_header && self.style.format != AnswerFormat::Plain;
        };
        let has = |wanted| fields.own().any(|field| field == wanted);
        if has_header { fields.has_all() } else { has(AnswerField::From) && has(AnswerField::To) }
    }
}

fn word_form(text: &str, rule_options: &RuleOptions) -> Result<&'static WordForm> {
    let form: WordForm = text.parse().map_err(|cause| anyhow!("--layout: {cause}"))?;
    let options =
        [(word_form::PIECE, rule_options.mover.is_some()), (word_form::BOARD, rule_options.size.is_some())];
    if let Some((role, _)) = options.into_iter().find(|&(role, is_given)| is_given && form.has(role)) {
        bail!(
            "--layout has {0}, and --{0} is given too; to skip that word, call it _",
            word_form::ROLES[role]
        );
    }
    Ok(Box::leak(Box::new(form)))
}

fn fields(list: &str, format: Option<AnswerFormat>, args: &Args) -> Result<Fields<AnswerField>> {
    let format = match format {
        None | Some(AnswerFormat::Csv) => RowFormat::Csv,
        Some(AnswerFormat::Json) => RowFormat::Json,
        Some(AnswerFormat::Plain) => RowFormat::Plain,
        Some(AnswerFormat::Parquet) => RowFormat::Packed,
        Some(AnswerFormat::Text) => {
            bail!("sentences have no columns; with --fields, choose csv, json, plain or parquet")
        }
    };
    let with_route = format!("{list},route");
    let parse =
        |list| Fields::parse(list, format, args.table.verbatim, AnswerField::NAMES, AnswerField::from_name);
    let fields = parse(list)?;
    Ok(if args.route && !has_route(&fields) { parse(&with_route)? } else { fields })
}

fn has_route(fields: &Fields<AnswerField>) -> bool {
    fields.own().any(|field| field == AnswerField::Route)
}
