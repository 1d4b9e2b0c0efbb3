//! The commands `games` and `positions` as whole processes, in plies a second, with the output thrown away.

use std::fmt::Write;
use std::process::{Command, Stdio};

use criterion::{Criterion, Throughput};
use fastrand::Rng;
use knightmoves_position::Position;

const GAMES: usize = 20_000;
const LONGEST_GAME: usize = 80;

/// Random games in three kinds of file, and the number of their plies.
#[derive(Default)]
struct Samples {
    /// With the tags and clocks of an online server.
    pgn: String,
    table: String,
    /// One line for each ply.
    fens: String,
    plies: u64,
}

fn samples() -> Result<Samples, Box<dyn std::error::Error>> {
    let mut rng = Rng::with_seed(1);
    let mut samples = Samples { table: "id,moves\n".into(), ..Samples::default() };
    let Samples { pgn, table, fens, plies } = &mut samples;
    for game in 0..GAMES {
        for name in ["Event", "Site", "Date", "Round", "White", "Black", "Result", "WhiteElo", "BlackElo"] {
            writeln!(pgn, "[{name} \"{}\"]", rng.u32(..))?;
        }
        pgn.push('\n');
        write!(table, "{game},")?;
        let mut position = Position::default();
        for ply in 0..LONGEST_GAME {
            let Some(next) = rng.choice(position.legal_moves()) else { break };
            let san = position.san(next)?;
            let dots = if ply % 2 == 0 { "." } else { "..." };
            write!(pgn, "{}{dots} {san} {{ [%clk 0:02:{}] }} ", ply / 2 + 1, rng.u8(10..60))?;
            write!(table, "{san} ")?;
            writeln!(fens, "{position}")?;
            position = position.play_unchecked(next);
            *plies += 1;
        }
        pgn.push_str("*\n\n");
        table.push('\n');
    }
    Ok(samples)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Samples { pgn, table, fens, plies } = samples()?;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("games");
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("games");
    group.sample_size(10).throughput(Throughput::Elements(plies));
    for (name, text, arguments) in [
        ("PGN", &pgn, "games"),
        ("PGN, one thread", &pgn, "games --threads 1"),
        ("PGN to tags and UCI", &pgn, "games --fields White,WhiteElo,uci"),
        ("PGN to positions", &pgn, "positions"),
        ("a table of moves", &table, "games"),
        ("lines of FEN", &fens, "positions --fields count"),
    ] {
        std::fs::write(&path, text)?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_knightmoves"));
        command.args(arguments.split(' ')).arg(&path).stdout(Stdio::null());
        group.bench_function(name, |bencher| bencher.iter(|| assert!(command.status().unwrap().success())));
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
