//! The command line.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use knightmoves_bitboard::InstructionSet;

use crate::io::Sink;
use crate::message::quote;
use crate::{map, moves, perft, route, shuffle, solve, tour};

const EXAMPLES: &str = "\
Examples:
  echo 'e2 e4' | knightmoves                  one query
  knightmoves queries.txt -o answers.txt      a file of any size
  knightmoves route a1 h8                     a route, with a diagram
  knightmoves tour a1 h8 d4                   the shortest round trip
  knightmoves perft 6                         time move generation

Limits:
  Sides and coordinates go up to 10^18 for a king or knight with nothing
  blocked (for a knight, no side under 5); there, routes are counted up
  to 5000 moves. Other boards have at most 2^30 squares, and sliders and
  pawns at most 8x8. A listed route has at most 10^6 moves, a tour 64
  squares, a line 64 KiB, and perft depth 64.

Environment:
  KNIGHTMOVES_SIMD   scalar, avx2 or avx512: the widest instructions to use
  NO_COLOR           turns colour off

Exit status:
  0   answered (\"no route\" is an answer), or the reader closed the pipe
  1   a check failed, or a time or state limit ended a search before its proof
  2   bad input, bad usage or an I/O error";

/// A bitboard chess move engine: knight distances in bulk, routes, tours, legal moves and perft.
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
pub enum Command {
    /// Answer files of queries, one a line (the default)
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Args),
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
    /// Count and time move generation
    #[command(after_help = perft::EXAMPLES)]
    Perft(perft::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(knightmoves completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  knightmoves man | man -l -")]
    Man,
}

pub fn command() -> clap::Command {
    Arguments::command()
}

/// The command and the number of threads. Exits on bad usage, and after printing help or the version.
pub fn parse(instruction_set: InstructionSet) -> Result<(Command, Option<u16>)> {
    let command = command().version(format!("{} ({instruction_set})", env!("CARGO_PKG_VERSION")));
    let matches = match command.try_get_matches_from(arguments()) {
        Ok(matches) => matches,
        // clap repeats a bad argument as it is, which must not drive the terminal.
        Err(usage) if usage.use_stderr() && arguments().any(has_control) => {
            let odd = arguments().find(|text| has_control(text)).unwrap_or_default();
            bail!("{}; note the control character in {}", usage.kind(), quote(odd.as_encoded_bytes()))
        }
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => {
            help.print().map_err(|error| Sink::failure("standard output", error))?;
            std::process::exit(0)
        }
    };
    if let Some(name) = matches.subcommand_name() {
        let given = |id: &str| id != "threads" && matches.value_source(id) == Some(ValueSource::CommandLine);
        if matches.ids().any(|id| given(id.as_str())) {
            bail!("options and files go after the command: knightmoves {name} ...");
        }
    }
    let arguments = Arguments::from_arg_matches(&matches)?;
    Ok((arguments.command.unwrap_or(Command::Solve(arguments.solve)), arguments.threads))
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

/// One page for the command and all its subcommands.
pub fn write_manual(out: &mut dyn Write) -> io::Result<()> {
    let mut root = command().disable_help_subcommand(true);
    root.build();
    let page = clap_mangen::Man::new(root.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    writeln!(out, ".SH SYNOPSIS\n\\fBknightmoves\\fR [\\fICOMMAND\\fR] [\\fIOPTIONS\\fR] [\\fIFILE\\fR]...")?;
    page.render_description_section(out)?;
    let verbatim = |out: &mut dyn Write, text: &str| {
        let text = text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq");
        writeln!(out, ".PP\n.nf\n{text}\n.fi")
    };
    for (heading, text) in EXAMPLES.split("\n\n").filter_map(|section| section.split_once(":\n")) {
        writeln!(out, ".SH {}", heading.to_uppercase())?;
        verbatim(out, text)?;
    }
    for command in root.get_subcommands_mut() {
        writeln!(out, ".SH {}", command.get_name().to_uppercase())?;
        let about = command.get_long_about().or(command.get_about()).map(ToString::to_string);
        writeln!(out, "{}", about.unwrap_or_default())?;
        verbatim(out, &command.render_usage().to_string())?;
        let mut options = Vec::new();
        clap_mangen::Man::new(command.clone()).render_options_section(&mut options)?;
        out.write_all(String::from_utf8_lossy(&options).replace(".SH ", ".SS ").as_bytes())?;
        verbatim(out, &command.get_after_help().map(ToString::to_string).unwrap_or_default())?;
    }
    Ok(())
}

#[test]
fn the_definitions_are_consistent() {
    command().debug_assert();
}
