//! `games` and `positions`: PGN, EPD, FEN lines or tables in; a row for each game or position out.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use knightmoves_games::{Field, Reader, Selection, Subject};
use knightmoves_position::Variant;
use knightmoves_records::Batch;
use knightmoves_records::table::RowFormat;

use crate::options::{Machine, OutputArgs, RecordArgs};
use crate::stream;

const EVERY_PLY: RangeInclusive<usize> = 0..=usize::MAX;

const GAMES_EXAMPLES: &str = "\
  knightmoves games lichess.pgn.zst --fields White,Result,plies,uci
  knightmoves games club.pgn --keep-going --fields 'game,error,*' --format json";

const POSITIONS_EXAMPLES: &str = "\
  knightmoves positions puzzles.csv --plies 1 --fields PuzzleId,fen,san,count
  knightmoves positions fens.txt --keep-going --fields line,error";

pub fn games_help() -> String {
    help(&Subject::Games, GAMES_EXAMPLES)
}

pub fn positions_help() -> String {
    help(&Subject::Positions(EVERY_PLY), POSITIONS_EXAMPLES)
}

fn help(subject: &Subject, examples: &str) -> String {
    let fields = String::from_iter(
        Field::all(subject).map(|field| format!("  {:11}{}\n", field.name(), field.help())),
    );
    format!(
        "The input is PGN, lines of FEN or EPD, or a table with the columns fen, moves or variant (the\n\
         roles for --column). Files may be in gzip or zstd.\n\n\
         Fields (default: {}), besides the input's tags, opcodes or columns:\n{fields}\nExamples:\n  {examples}",
        default_fields(subject)
    )
}

fn default_fields(subject: &Subject) -> &'static str {
    if *subject == Subject::Games { "game,plies,status,fen" } else { "game,ply,status,count,fen" }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum TableFormat {
    /// Rows under a header
    #[default]
    Csv,
    /// One object a line
    Json,
    /// Values between tabs
    Plain,
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files of games or positions; none or - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// How rows are written [default: csv]
    #[arg(long, value_enum)]
    format: Option<TableFormat>,

    /// Castle by the rules of Chess960, whatever a game's tags say
    #[arg(long)]
    chess960: bool,

    /// In lines and columns of FEN, drop castling rights that cannot be used, as is done in PGN
    #[arg(long)]
    lenient: bool,

    #[command(flatten)]
    records: RecordArgs,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Debug, clap::Args)]
pub struct PositionsArgs {
    /// Keep only the positions after so many half moves: N, A..B (both included), A.. or ..B
    #[arg(long, value_name = "RANGE", value_parser = ply_range)]
    plies: Option<RangeInclusive<usize>>,

    #[command(flatten)]
    games: Args,
}

fn ply_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let bound = |text: &str, open| if text.is_empty() { Ok(open) } else { text.parse() };
    match (bound(first, 0), bound(last, usize::MAX)) {
        (Ok(first), Ok(last)) if first > last => Err("the range ends before it starts"),
        (Ok(first), Ok(last)) if !text.is_empty() => Ok(first..=last),
        _ => Err("expected N, A..B, A.. or ..B"),
    }
}

pub fn run_games(args: &Args, machine: Machine) -> Result<()> {
    run(args, Subject::Games, machine)
}

pub fn run_positions(args: &PositionsArgs, machine: Machine) -> Result<()> {
    run(&args.games, Subject::Positions(args.plies.clone().unwrap_or(EVERY_PLY)), machine)
}

fn run(args: &Args, subject: Subject, machine: Machine) -> Result<()> {
    let format = match args.output.format(args.format)?.unwrap_or_default() {
        TableFormat::Csv => RowFormat::Csv,
        TableFormat::Json => RowFormat::Json,
        TableFormat::Plain => RowFormat::Plain,
    };
    let list = args.records.fields.as_deref().unwrap_or(default_fields(&subject));
    let mut selection = Selection::new(subject, list, format, args.records.verbatim)?;
    let reader = Reader::new()
        .with_variant(Variant::chess960_if(args.chess960))
        .with_lenient_rights(args.lenient)
        .with_instruction_set(machine.instruction_set)
        .with_columns(&args.records.column)?;
    let inputs = args.records.inputs(&args.files, machine, "games", "1. e4 e5 *")?;
    let sink = args.output.open()?;
    inputs.check(&sink)?;
    let mut sink = stream::each_file(&inputs, sink, |chunker, head, _| {
        Ok(reader.plan_text(&mut selection, inputs.keep_going, chunker, head)?)
    })?;
    let mut tail = Batch::default();
    selection.finish(&mut tail);
    stream::send_head(&tail, &mut sink)?;
    sink.commit()
}
