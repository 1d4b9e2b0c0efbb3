//! The commands that read games. `games` and `positions` write a row for each, or PGN, or EPD.

pub mod book;
pub mod openings;

use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use knightmoves_games::{Field, Output, Run, Subject};
use knightmoves_position::Variant;
use knightmoves_position::pgn::Omit;
use knightmoves_records::Batch;
use knightmoves_records::table::RowFormat;

use crate::options::{FieldArgs, GameArgs, Machine, OutputArgs};
use crate::stream;

const GAMES_EXAMPLES: &str = "\
  knightmoves games lichess.pgn.zst --fields White,Result,plies,uci
  knightmoves games club.pgn --keep-going --fields 'game,error,*' --format json
  knightmoves games big.pgn --where 'WhiteElo >= 2400' --material 'KRP*vKRP*' -o rooks.pgn
  knightmoves games a.pgn b.pgn --unique --strip comments -o both.pgn";

const POSITIONS_EXAMPLES: &str = "\
  knightmoves positions puzzles.csv --plies 1 --fields PuzzleId,fen,san,count
  knightmoves positions fens.txt --keep-going --fields line,error
  knightmoves positions big.pgn --plies 16 --unique -o starts.epd
  knightmoves positions big.pgn --fields fen,eval,result -o training.parquet";

pub fn games_help() -> String {
    help(&Subject::Games, GAMES_EXAMPLES)
}

pub fn positions_help() -> String {
    help(&Subject::ALL_POSITIONS, POSITIONS_EXAMPLES)
}

fn help(subject: &Subject, examples: &str) -> String {
    let fields = String::from_iter(
        Field::all(subject).map(|field| format!("  {:11}{}\n", field.name(), field.help())),
    );
    format!(
        "The input is PGN, lines of FEN or EPD, or a table with the columns fen, moves or variant (the\n\
         roles for --column), in CSV, JSON Lines or Parquet. Text may be in gzip or zstd.\n\n\
         Fields (default: {}), besides the input's tags, opcodes or columns:\n{fields}\nExamples:\n  {examples}",
        subject.default_fields()
    )
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Rows under a header
    Csv,
    /// One object a line
    Json,
    /// Values between tabs
    Plain,
    /// Typed columns, for data tools
    Parquet,
    /// In games: each game as it is written
    Pgn,
    /// In positions: each position with its clocks, or its line as it is written
    Epd,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Part {
    Comments,
    Variations,
    Nags,
}

#[derive(Debug, clap::Args)]
struct Args {
    /// What is written [default: csv]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Castle by the rules of Chess960, whatever a game's tags say
    #[arg(long)]
    chess960: bool,

    #[command(flatten)]
    table: FieldArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    games: GameArgs,
}

#[derive(Debug, clap::Args)]
pub struct GamesArgs {
    /// Write PGN in the standard's export form, and check the moves of variations too
    #[arg(long)]
    tidy: bool,

    /// Tidy, and leave these out
    #[arg(long, value_enum, value_name = "LIST", value_delimiter = ',')]
    strip: Vec<Part>,

    #[command(flatten)]
    shared: Args,
}

#[derive(Debug, clap::Args)]
pub struct PositionsArgs {
    /// Keep only the positions after so many half moves: N, A..B (both included), A.. or ..B
    #[arg(long, value_name = "RANGE", value_parser = ply_range)]
    plies: Option<RangeInclusive<usize>>,

    #[command(flatten)]
    shared: Args,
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

pub fn run_games(args: &GamesArgs, machine: Machine) -> Result<()> {
    let omit = |part: &Part| match part {
        Part::Comments => Omit::COMMENTS,
        Part::Variations => Omit::VARIATIONS,
        Part::Nags => Omit::NAGS,
    };
    let tidy = (args.tidy || !args.strip.is_empty()).then(|| args.strip.iter().map(omit).collect());
    run(&args.shared, Subject::Games, tidy, machine)
}

pub fn run_positions(args: &PositionsArgs, machine: Machine) -> Result<()> {
    run(&args.shared, args.plies.clone().map_or(Subject::ALL_POSITIONS, Subject::Positions), None, machine)
}

fn run(args: &Args, subject: Subject, tidy: Option<Omit>, machine: Machine) -> Result<()> {
    let format =
        args.output.format(args.format)?.unwrap_or(if tidy.is_some() { Format::Pgn } else { Format::Csv });
    match (format, &subject) {
        (Format::Pgn, Subject::Positions(_)) => bail!("positions writes no pgn; use: knightmoves games"),
        (Format::Epd, Subject::Games) => bail!("games writes no epd; use: knightmoves positions"),
        (Format::Pgn | Format::Epd, _) if args.table.fields.is_some() => {
            bail!("PGN and EPD have no columns; with --fields, choose csv, json, plain or parquet")
        }
        _ if tidy.is_some() && format != Format::Pgn => {
            bail!("--tidy and --strip write PGN, and no other format")
        }
        _ => {}
    }
    let list = args.table.fields.as_deref().unwrap_or(subject.default_fields());
    let mut sink = args.output.open()?;
    let (inputs, reader) = args.games.resolve(Variant::chess960_if(args.chess960), machine, &sink)?;
    let run = Run::new(&reader, subject)?;
    let mut table = |format| {
        sink.expect_rows(format)?;
        anyhow::Ok(run.table(list, format, args.table.verbatim)?)
    };
    let mut output = match format {
        Format::Csv => table(RowFormat::Csv)?,
        Format::Json => table(RowFormat::Json)?,
        Format::Plain => table(RowFormat::Plain)?,
        Format::Parquet => table(RowFormat::Packed)?,
        Format::Pgn => tidy.map_or(Output::Copy, Output::Tidy),
        Format::Epd => Output::Epd,
    };
    let mut sink = stream::each_file(&inputs, sink, |chunker, head, _| {
        Ok(run.plan_text(&mut output, inputs.keep_going, chunker, head)?)
    })?;
    finish(&run, Some(&mut output), &mut sink)?;
    sink.commit()
}

fn finish(run: &Run, output: Option<&mut Output>, sink: &mut stream::Sink) -> Result<()> {
    let mut tail = Batch::default();
    run.finish(output, &mut tail);
    stream::send_head(&mut tail, sink)
}
