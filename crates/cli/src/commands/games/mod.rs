//! `games` and `positions`: PGN, EPD, FEN lines or tables in; a row for each game or position out.

mod fields;
mod kind;
mod rows;
mod starts;
mod worker;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use knightmoves_position::{Perft, PerftError, Threads};

use self::fields::{GameField, Subject};
use self::kind::{GameSchema, Kind, ROLES};
use self::rows::RowPlan;
use self::starts::Starts;
use self::worker::GameWorker;
use crate::options::{Machine, OutputArgs, RecordArgs, start_position, variant};
use crate::stream::{self, Chunker, Pace, Plan, Sink};
use crate::table::{Extras, Fields, Roles, RowFormat, last_copied, preamble};

/// A perft this deep may take long enough to be worth sharing out position by position.
const SLOW_PERFT: u32 = 2;

pub const GAMES_HELP: &str = "\
The input is PGN, lines of FEN or EPD, or a table with the columns fen, moves or variant (the
roles for --column). Files may be in gzip or zstd.

Fields (default: game,plies,status,fen), besides the input's tags, opcodes or columns:
  game, line, file, error        its number, and where it starts
  plies, start, uci, san         its length, first position and moves
  fen, status, check, hash       of its last position, and also:
  count, legal, legal-san        the legal moves there
  perft1, perft2...              the perft there

Examples:
  knightmoves games lichess.pgn.zst --fields White,Result,plies,uci
  knightmoves games club.pgn --keep-going --fields 'game,error,*' --format json";

pub const POSITIONS_HELP: &str = "\
The input is PGN, lines of FEN or EPD, or a table with the columns fen, moves or variant (the
roles for --column). Files may be in gzip or zstd.

Fields (default: game,ply,status,count,fen), besides the input's tags, opcodes or columns:
  game, line, file, error        the game's number, and where it starts
  ply                            moves played since its start
  uci, san, comment, clock       the move played from here, its comments, its [%clk] in seconds
  fen, status, check, hash       of the position
  count, legal, legal-san        its legal moves
  perft1, perft2...              its perft

Examples:
  knightmoves positions puzzles.csv --plies 1 --fields PuzzleId,fen,san,count
  knightmoves positions fens.txt --keep-going --fields line,error";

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
    run(args, Subject::Games, "game,plies,status,fen", machine)
}

pub fn run_positions(args: &PositionsArgs, machine: Machine) -> Result<()> {
    let plies = args.plies.clone().unwrap_or(0..=usize::MAX);
    run(&args.games, Subject::Positions(plies), "game,ply,status,count,fen", machine)
}

fn run(args: &Args, subject: Subject, default_fields: &str, machine: Machine) -> Result<()> {
    let format = match args.output.format(args.format)?.unwrap_or_default() {
        TableFormat::Csv => RowFormat::Csv,
        TableFormat::Json => RowFormat::Json,
        TableFormat::Plain => RowFormat::Plain,
    };
    let list = args.records.fields.as_deref().unwrap_or(default_fields);
    let fields = Fields::parse(list, format, args.records.verbatim, subject.field_names(), |name| {
        subject.field(name)
    })?;
    let depth = |field| if let GameField::Perft(depth) = field { Some(depth) } else { None };
    let deepest = fields.own().filter_map(depth).max().unwrap_or(0);
    if deepest > Perft::MAX_DEPTH {
        bail!("--fields: {}", PerftError::TooDeep);
    }
    let mut run = Run {
        subject,
        fields,
        roles: Roles::parse(&args.records.column, &ROLES)?,
        args,
        pace: if deepest >= SLOW_PERFT { Pace::UNEVEN } else { Pace::QUICK },
        machine,
    };
    let inputs = args.records.inputs(&args.files, machine, "games", "1. e4 e5 *")?;
    let sink = args.output.open()?;
    inputs.check(&sink)?;
    let mut sink = stream::each_file(&inputs, sink, |chunker, sink| run.plan(chunker, sink))?;
    run.fields.finish(&mut sink)?;
    sink.commit()
}

/// The options, resolved for all the files of a run.
struct Run<'a> {
    subject: Subject,
    fields: Fields<GameField>,
    roles: Roles,
    args: &'a Args,
    pace: Pace,
    machine: Machine,
}

impl Run<'_> {
    fn plan(&mut self, chunker: &mut Chunker, sink: &mut Sink) -> Result<Plan<GameWorker>> {
        let schema = GameSchema { roles: &self.roles };
        let preamble = preamble::read(chunker, &schema, &self.roles)?;
        let (kind, extras) = match &preamble.header {
            Some((header, columns)) => {
                (schema.check(header).map(|()| Kind::Table(*columns)), Extras::Columns(header))
            }
            None => (Kind::of(chunker.ahead()), Extras::NamedValues),
        };
        let mut kind = kind.with_context(|| chunker.source.name.clone())?;
        let columns =
            if preamble.is_empty { Vec::new() } else { self.fields.bind(extras, &chunker.source, sink)? };
        if let Kind::Table(table) = &mut kind {
            table.usage.last_copied = last_copied(&columns);
        }
        let perft =
            Perft::default().with_instruction_set(self.machine.instruction_set).with_threads(Threads::Caller);
        let rows =
            RowPlan::new(&self.fields, columns, self.subject.clone(), &chunker.source, perft, self.machine);
        let starts =
            Starts { usual: start_position(variant(self.args.chess960)), is_lenient: self.args.lenient };
        let has_every_game = !matches!(&self.subject, Subject::Positions(plies) if *plies.start() > 0);
        Ok(Plan {
            framing: kind.framing(),
            worker: GameWorker::new(kind, starts, self.args.records.keep_going, Arc::new(rows)),
            pace: self.pace,
            announced: preamble.count,
            keeps_input: preamble.header.is_some()
                && !preamble.has_notes
                && self.fields.has_all()
                && has_every_game,
        })
    }
}
