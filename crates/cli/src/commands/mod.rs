//! The command line, and one module for each command: its options, the library call and its output.

mod bench;
mod games;
mod generate;
mod manual;
mod map;
mod moves;
pub mod perft;
mod report;
mod route;
mod shuffle;
pub mod solve;
mod tour;
mod uci;
mod words;

use std::ffi::{OsStr, OsString};
use std::io::Write;

use anyhow::{Result, bail};
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use knightmoves_base::text::quote;

use crate::options::{self, Machine, OutputArgs};
use crate::stream::message;
use crate::stream::{Sink, Status, Threads};

const EXAMPLES: &str = "\
Examples:
  echo 'e2 e4' | knightmoves                  one query
  knightmoves queries.txt -o answers.txt      a file of any size
  knightmoves route a1 h8                     a route, with a diagram
  knightmoves tour a1 h8 d4                   the shortest round trip
  knightmoves games lichess.pgn.zst           replay a file of games
  knightmoves perft 6                         time move generation

Limits:
  Sides and coordinates go up to 10^18 for a king or knight with nothing
  blocked (for a knight, no side under 5); there, routes are counted up
  to 5000 moves. Other boards have at most 2^30 squares, and that of
  a pawn 8x8. A listed route has at most 10^6 moves, a tour 64
  squares, a line 64 KiB, a game 16 MiB, and perft depth 64.

Environment:
  KNIGHTMOVES_SIMD   scalar, simd128, avx2 or avx512: the widest
                     instructions to use
  NO_COLOR           turns colour off

Exit status:
  0   answered (\"no route\" is an answer), or the reader closed the pipe before any failure
  1   a check failed, or a time or state limit ended a search before its proof
  2   bad input, bad usage, an I/O error or too little memory";

/// A bitboard chess move engine: knight distances in bulk, routes, tours, legal moves, PGN and perft.
///
/// With no command it solves: each line of the files holds two squares, such as "e2 e4", and is
/// answered with the fewest moves between them.
#[derive(Debug, Parser)]
#[command(name = "knightmoves", version, after_help = EXAMPLES)]
#[command(override_usage = "knightmoves [OPTIONS] [FILE]...\n       knightmoves <COMMAND> [OPTIONS]")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    /// Threads to use [default: every core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Answer files of queries, one a line (the default)
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Args),
    /// Write random queries
    #[command(after_help = generate::EXAMPLES)]
    Generate(generate::Args),
    /// Find one shortest route, all of them, or how many there are
    #[command(after_help = route::EXAMPLES)]
    Route(route::Args),
    /// Give the distance to every square
    #[command(after_help = map::EXAMPLES)]
    Map(map::Args),
    /// Find the shortest tour of a set of squares, with proof
    #[command(after_help = tour::EXAMPLES)]
    Tour(tour::Args),
    /// Find the fewest moves between two arrangements of pieces
    #[command(after_help = shuffle::EXAMPLES)]
    Shuffle(shuffle::Args),
    /// List the legal moves of a position
    #[command(after_help = moves::EXAMPLES)]
    Moves(moves::Args),
    /// Choose games, and write them as PGN or as the rows of a table
    #[command(after_help = games::games_help())]
    Games(games::GamesArgs),
    /// Choose positions of games, and write them as EPD or as the rows of a table
    #[command(after_help = games::positions_help())]
    Positions(games::PositionsArgs),
    /// Count the moves that were played from a position, and how those games ended
    #[command(after_help = games::openings::EXAMPLES)]
    Openings(games::openings::Args),
    /// Make a Polyglot opening book of games
    #[command(after_help = games::book::EXAMPLES)]
    Book(games::book::Args),
    /// Count and time move generation, or find the fault in an engine's
    #[command(after_help = perft::EXAMPLES)]
    Perft(perft::Args),
    /// Time move generators side by side, or guard one's speed
    #[command(after_help = bench::EXAMPLES)]
    Bench(bench::Args),
    /// Stand in for Stockfish as the reference of perft tools
    #[command(after_help = uci::EXAMPLES)]
    Uci(OutputArgs),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(knightmoves completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  knightmoves man | man -l -")]
    Man(OutputArgs),
}

fn command() -> clap::Command {
    Arguments::command()
}

/// Does what the arguments of this process ask for.
pub fn run() -> Result<()> {
    let instruction_set = options::instruction_set()?;
    let versioned = command().version(format!("{} ({instruction_set})", env!("CARGO_PKG_VERSION")));
    let matches = match versioned.try_get_matches_from(arguments()) {
        Ok(matches) => matches,
        Err(usage) => return show(&usage),
    };
    if let Some(name) = matches.subcommand_name() {
        let given = |id: &str| id != "threads" && matches.value_source(id) == Some(ValueSource::CommandLine);
        if matches.ids().any(|id| given(id.as_str())) {
            bail!("options and files go after the command: knightmoves {name} ...");
        }
    }
    let arguments = Arguments::from_arg_matches(&matches)?;
    let machine = Machine { instruction_set, threads: Threads(arguments.threads) };
    match arguments.command.unwrap_or(Command::Solve(arguments.solve)) {
        Command::Solve(args) => solve::run(args, machine),
        Command::Generate(args) => generate::run(&args),
        Command::Route(args) => route::run(args),
        Command::Map(args) => map::run(args),
        Command::Tour(args) => tour::run(args, machine),
        Command::Shuffle(args) => shuffle::run(args),
        Command::Moves(args) => moves::run(args),
        Command::Games(args) => games::run_games(&args, machine),
        Command::Positions(args) => games::run_positions(&args, machine),
        Command::Openings(args) => games::openings::run(&args, machine),
        Command::Book(args) => games::book::run(&args, machine),
        Command::Perft(args) => perft::run(args, machine),
        Command::Bench(args) => bench::run(&args, machine),
        Command::Uci(output) => uci::run(&output, machine),
        Command::Completions { shell, output } => output.open_as_text()?.print(|out| {
            // The generator panics on a failed write, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "knightmoves", &mut script);
            out.write_all(&script)
        }),
        Command::Man(output) => output.open_as_text()?.print(|out| manual::write(out)),
    }
}

/// Prints the help, the version, or what is wrong with the arguments.
fn show(usage: &clap::Error) -> Result<()> {
    let styled = usage.render();
    let text = |has_colour| if has_colour { styled.ansi().to_string() } else { styled.to_string() };
    if !usage.use_stderr() {
        let sink = Sink::open(None)?;
        let help = text(sink.takes_colour());
        return sink.print(|out| out.write_all(help.as_bytes()));
    }
    // clap repeats a bad argument as it is, which must not drive the terminal.
    if let Some(odd) = arguments().find(|text| has_control(text)) {
        bail!("{}; note the control character in {}", usage.kind(), quote(odd.as_encoded_bytes()));
    }
    Status::Failed.raise();
    message::verbatim(&text(message::takes_colour()));
    Ok(())
}

fn has_control(argument: impl AsRef<OsStr>) -> bool {
    argument.as_ref().to_string_lossy().contains(char::is_control)
}

fn arguments() -> impl Iterator<Item = OsString> {
    let mut takes_options = true;
    std::env::args_os().map(move |argument| {
        takes_options &= argument != "--";
        if takes_options { shield_negative_square(argument) } else { argument }
    })
}

/// Spells `-1,2` as `(-1,2)`, so that it is not taken for an option.
fn shield_negative_square(argument: OsString) -> OsString {
    let is_number = |text: &str| text.trim().parse::<i128>().is_ok();
    match argument.to_str().and_then(|text| text.split_once(',')) {
        Some((x, y)) if x.starts_with('-') && is_number(x) && is_number(y) => format!("({x},{y})").into(),
        _ => argument,
    }
}

#[test]
fn the_definitions_are_consistent() {
    command().debug_assert();
}
