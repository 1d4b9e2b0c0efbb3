//! Each fast path against the command without it, on the input and in the format that favour it.
//!
//! `RUSTFLAGS='--cfg path_switches' cargo bench --bench paths` builds the command with its switches.

mod support;

use std::process::{Command, Stdio};
use std::time::Instant;

use support::{million_lines, million_numeric_lines};

const ROUNDS: usize = 9;
const FENS: [&str; 3] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
    "8/2p5/3p4/KP2n2r/1R3p1k/8/4P1P1/8 b - - 12 41",
];

fn compare() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("queries");
    let mut rng = fastrand::Rng::with_seed(1);
    let clean = million_lines(" ", "\n");
    let untidy = million_lines(", ", "\r\n");
    let rows = million_lines(",", ",k1234567\n");
    let position = |line: &str| format!("e5{} {}\n", &line[2..], FENS[rng.usize(..FENS.len())]);
    let positions: String = clean.lines().map(position).collect();
    let numbers = million_numeric_lines(1_000_000_000);
    let header = "from,to,id\n";
    println!("{:12}{:>12}{:>12}{:>8}", "ns a line", "with", "without", "gain");
    // Some paths are shadowed by a faster one, and are timed with that one off.
    for (path, also_off, header, text, millions, options) in [
        ("pairs", "", "", &untidy, 10, "--threads 1"),
        ("clean", "stencil", "", &clean, 50, "--threads 1 --format plain"),
        ("stencil", "", "", &untidy, 50, "--threads 1 --format plain"),
        ("rows", "", header, &rows, 10, "--threads 1 --fields *,moves"),
        ("numbers", "", "", &numbers, 3, "--threads 1 --board 1000000000"),
        ("fens", "", "", &positions, 3, "--threads 1 --format plain"),
        ("fen-masks", "", "", &positions, 3, "--threads 1 --format plain"),
    ] {
        std::fs::write(&file, header.to_owned() + &text.repeat(millions))?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_knightmoves"));
        command.arg(&file).args(options.split_whitespace()).stdout(Stdio::null());
        let mut best = [f64::MAX; 2];
        for _ in 0..ROUNDS {
            for (best, off) in best.iter_mut().zip([also_off.to_owned(), format!("{also_off},{path}")]) {
                let start = Instant::now();
                assert!(command.env("KNIGHTMOVES_WITHOUT", off).status()?.success());
                *best = best.min(start.elapsed().as_secs_f64() * 1e3 / millions as f64);
            }
        }
        let [with, without] = best;
        println!("{path:12}{with:12.2}{without:12.2}{:8.2}", without / with);
    }
    Ok(())
}

fn main() -> std::io::Result<()> {
    if !cfg!(path_switches) {
        println!(
            "paths: skipped, for the command has its switches only with RUSTFLAGS='--cfg path_switches'"
        );
        return Ok(());
    }
    compare()
}
