//! `openings`: the moves that were played from one position, and how those games ended.

use std::io::{self, Write};

use anyhow::{Result, bail};
use knightmoves_games::{Continuation, Continuations, Run, Subject};
use knightmoves_position::Position;
use knightmoves_records::Batch;
use knightmoves_records::table::{Column, Fields, OwnField, RowFormat, RowStyle, RowWriter, Type};

use crate::commands::words::plural;
use crate::options::{FieldArgs, GameArgs, Machine, OutputArgs, PositionArgs};
use crate::stream;

pub const EXAMPLES: &str = "\
A game counts once, for the move that it first played from the position, however it came there.
The fields are san, uci, games, white, draws and black.

Examples:
  knightmoves openings lichess.pgn.zst
  knightmoves openings mine.pgn --moves 'e4 c5' --where 'White ~ north'
  knightmoves openings masters.pgn --moves 'd4 Nf6' --format csv";

const FIELDS: [(&str, MoveField); 6] = [
    ("san", MoveField::San),
    ("uci", MoveField::Uci),
    ("games", MoveField::Games),
    ("white", MoveField::White),
    ("draws", MoveField::Draws),
    ("black", MoveField::Black),
];
/// The cells of the longest bar.
const CELLS: u64 = 36;
/// For White's wins, draws, Black's wins and the other games.
const SHADES: [&str; 4] = ["█", "▒", "░", "·"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A table with bars, for people
    Text,
    /// Rows under a header
    Csv,
    /// One object a line
    Json,
    /// Values between tabs
    Plain,
    /// Typed columns, for data tools
    Parquet,
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How the moves are written [default: text, or csv with --fields]
    #[arg(long, value_enum)]
    format: Option<Format>,

    #[command(flatten)]
    table: FieldArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    games: GameArgs,

    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Clone, Copy, Debug)]
enum MoveField {
    San,
    Uci,
    Games,
    White,
    Draws,
    Black,
}

impl OwnField for MoveField {
    fn value_type(self) -> Type {
        if matches!(self, Self::San | Self::Uci) { Type::Text } else { Type::Integer }
    }
}

pub fn run(args: &Args, machine: Machine) -> Result<()> {
    let format = match (args.output.format(args.format)?, &args.table.fields) {
        (None | Some(Format::Text), None) => None,
        (Some(Format::Text), Some(_)) => bail!("with --fields, choose csv, json, plain or parquet"),
        (None | Some(Format::Csv), _) => Some(RowFormat::Csv),
        (Some(Format::Json), _) => Some(RowFormat::Json),
        (Some(Format::Plain), _) => Some(RowFormat::Plain),
        (Some(Format::Parquet), _) => Some(RowFormat::Packed),
    };
    let position = *args.position.resolve()?.position();
    let mut rows = Batch::default();
    let table =
        format.map(|format| Table::new(args.table.fields.as_deref(), format, &mut rows)).transpose()?;
    let mut sink = args.output.open()?;
    format.map_or(Ok(()), |format| sink.expect_rows(format))?;
    let (inputs, reader) = args.games.resolve(args.position.variant(), machine, &sink)?;
    let run = Run::new(&reader, Subject::Games)?;
    let counted = Continuations::new(position);
    let finder = counted.finder();
    let (mut sink, counted) = stream::gather(&inputs, sink, counted, |chunker, head, _| {
        Ok(run.plan_items(finder.clone(), chunker, head)?)
    })?;
    super::finish(&run, None, &mut sink)?;
    let moves = counted.into_sorted();
    let Some(table) = table else { return sink.print(|out| write_bars(&position, &moves, out)) };
    moves.iter().for_each(|played| table.write(&position, played, &mut rows));
    stream::send_head(&mut rows, &mut sink)?;
    sink.commit()
}

struct Table {
    columns: Vec<Column<MoveField>>,
    style: RowStyle,
}

impl Table {
    fn new(list: Option<&str>, format: RowFormat, head: &mut Batch) -> Result<Self> {
        let all = FIELDS.map(|(name, _)| name).join(",");
        let field = |name: &str| FIELDS.iter().find(|(known, _)| *known == name).map(|&(_, field)| field);
        let mut fields = Fields::parse(
            list.unwrap_or(&all),
            format,
            true,
            "san, uci, games, white, draws and black",
            field,
        )?;
        Ok(Self {
            columns: fields.bind_own(head)?,
            style: RowStyle { format, is_verbatim: true, is_transcoded: false },
        })
    }

    fn write(&self, position: &Position, counts: &Continuation, batch: &mut Batch) {
        let mut row = RowWriter::new(batch, self.style);
        for column in &self.columns {
            row.bare(&column.lead);
            match column.content.field() {
                Some(MoveField::San) => row.text(&san(position, counts)),
                Some(MoveField::Uci) => row.text(&position.uci(counts.played).to_string()),
                Some(MoveField::Games) => row.number(counts.games),
                Some(MoveField::White) => row.number(counts.white),
                Some(MoveField::Draws) => row.number(counts.draws),
                Some(MoveField::Black) => row.number(counts.black),
                None => row.nothing(),
            }
        }
        row.end();
    }
}

fn san(position: &Position, counts: &Continuation) -> String {
    position.san(counts.played).expect("it was played in this position").to_string()
}

fn write_bars(position: &Position, moves: &[Continuation], out: &mut impl Write) -> io::Result<()> {
    let Some(most) = moves.first().map(|first| first.games) else {
        return writeln!(out, "{position}\nNo game goes on from this position.");
    };
    let total: u64 = moves.iter().map(|counts| counts.games).sum();
    let width = most.to_string().len().max("games".len());
    writeln!(out, "{position}\n{} went on from here.\n", plural(total, "game"))?;
    writeln!(out, "move    {:>width$}  white  draws  black", "games")?;
    for counts in moves {
        let Continuation { games, white, draws, black, .. } = *counts;
        write!(out, "{:8}{games:width$}", san(position, counts))?;
        for part in [white, draws, black] {
            write!(out, "{:6}%", rounded(100 * part, games))?;
        }
        // Each shade ends where its sum does, so that the rounding adds up.
        let cells = (CELLS * games).div_ceil(most);
        let ends =
            [0, white, white + draws, white + draws + black, games].map(|sum| rounded(cells * sum, games));
        let bar = SHADES
            .iter()
            .zip(ends.windows(2))
            .map(|(shade, ends)| shade.repeat((ends[1] - ends[0]) as usize));
        writeln!(out, "  {}", String::from_iter(bar))?;
    }
    let [white, draws, black, others] = SHADES;
    writeln!(out, "\n{white} White won   {draws} drawn   {black} Black won   {others} no result")
}

fn rounded(dividend: u64, divisor: u64) -> u64 {
    (dividend + divisor / 2) / divisor
}
