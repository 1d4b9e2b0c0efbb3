//! `book`: games in, a Polyglot book out.

use std::io::Write;

use anyhow::Result;
use knightmoves_games::{BookMaker, Run, Subject};
use knightmoves_position::Variant;

use crate::commands::words::plural;
use crate::options::{GameArgs, Machine, OutputArgs};
use crate::stream::{self, message};

pub const EXAMPLES: &str = "\
A move weighs 2 for each win of the mover and 1 for each draw. Moves of no weight are left out.

Examples:
  knightmoves book masters.pgn -o masters.bin
  knightmoves book lichess.pgn.zst --where 'WhiteElo >= 2400' --depth 12 --min-games 20 -o strong.bin
  knightmoves moves --moves 'e4 c5' --book strong.bin";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Take so many half moves of each game
    #[arg(long, value_name = "PLIES", default_value_t = 20)]
    depth: usize,

    /// Keep the moves that were played in at least so many games
    #[arg(long, value_name = "N", default_value_t = 3)]
    min_games: u32,

    /// Castle by the rules of Chess960, whatever a game's tags say
    #[arg(long)]
    chess960: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    games: GameArgs,
}

pub fn run(args: &Args, machine: Machine) -> Result<()> {
    let sink = args.output.open_as_text()?;
    sink.expect_binary("a book")?;
    let (inputs, reader) = args.games.resolve(Variant::chess960_if(args.chess960), machine, &sink)?;
    let run = Run::new(&reader, Subject::Games)?;
    let depth = args.depth;
    let (mut sink, maker) = stream::gather(&inputs, sink, BookMaker::default(), |chunker, head, _| {
        Ok(run.plan_items(move |game| BookMaker::entries_of(game, depth), chunker, head)?)
    })?;
    super::finish(&run, None, &mut sink)?;
    let entries = maker.finish(args.min_games);
    sink.print(|out| entries.iter().try_for_each(|entry| out.write_all(&entry.to_bytes())))?;
    let positions = entries.chunk_by(|entry, next| entry.key == next.key).count();
    match entries.len() {
        0 => message::warning("the book is empty: no move that won or drew was played in --min-games games"),
        moves => message::note(format_args!(
            "the book has {} for {}",
            plural(moves, "move"),
            plural(positions, "position")
        )),
    }
    Ok(())
}
