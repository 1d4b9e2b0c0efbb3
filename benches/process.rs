//! The whole process beside a queue search and the I/O floor. This program plays both baselines itself.
//!
//! The commands of a pair run in turn and each keeps its best time, which stands up to a noisy machine.

mod support;

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use knightmoves_search::{Bitboard, Square};
use support::{QueueSearch, million_lines, million_numeric_lines};

const ROUNDS: usize = 7;

/// The usual judge solution.
fn queue(input: File) -> io::Result<()> {
    let (mut out, mut search) = (BufWriter::new(raw_stdout()?), QueueSearch::default());
    for line in BufReader::new(input).lines() {
        let line = line?;
        let [from, to] = [&line[..2], &line[3..]].map(|name| name.parse::<Square>().unwrap());
        let moves = search.distance(from, to, Bitboard::FULL).unwrap();
        writeln!(out, "To get from {} to {} takes {moves} knight moves.", &line[..2], &line[3..])?;
    }
    out.flush()
}

/// Reads the queries and writes as many bytes as their answers have, computing nothing.
fn floor(mut input: File) -> io::Result<()> {
    const LINES: usize = 8192;
    let (mut out, mut queries, answers) = (raw_stdout()?, vec![0; 6 * LINES], vec![b'x'; 43 * LINES]);
    while let read @ 1.. = input.read(&mut queries)? {
        out.write_all(&answers[..read * 43 / 6])?;
    }
    Ok(())
}

/// Standard output without its line buffer, which would slow the baselines.
fn raw_stdout() -> io::Result<File> {
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    #[cfg(not(windows))]
    let owned = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    owned.map(File::from)
}

#[derive(Clone, Copy)]
enum Output<'a> {
    Nowhere,
    Pipe,
    File(&'a Path),
}

fn seconds(command: &mut Command, output: Output) -> io::Result<f64> {
    let start = Instant::now();
    let mut child = match output {
        Output::Nowhere => command.stdout(Stdio::null()),
        Output::Pipe => command.stdout(Stdio::piped()),
        Output::File(path) => command.stdout(File::create_new(path)?),
    }
    .spawn()?;
    if let Some(mut pipe) = child.stdout.take() {
        let mut buffer = vec![0; 128 << 10];
        while pipe.read(&mut buffer)? > 0 {}
    }
    assert!(child.wait()?.success());
    let elapsed = start.elapsed();
    if let Output::File(path) = output {
        command.stdout(Stdio::null());
        std::fs::remove_file(path)?;
    }
    Ok(elapsed.as_secs_f64())
}

fn compare() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let [ours, theirs, answers] = ["ours", "theirs", "answers"].map(|name| folder.path().join(name));
    let (clean, untidy, numeric) =
        (million_lines(" ", "\n"), million_lines(", ", "\r\n"), million_numeric_lines(1_000_000_000));
    println!("{:24}{:>12}{:>18}{:>8}", "ns for each line", "knightmoves", "baseline", "ratio");
    for (name, text, millions, options, baseline, output) in [
        ("clean", &clean, 100, "", "queue", Output::Nowhere),
        ("clean, one thread", &clean, 100, "--threads 1", "queue", Output::Nowhere),
        ("CRLF and commas", &untidy, 20, "", "queue", Output::Nowhere),
        ("numbers up to 10^9", &numeric, 5, "--board 1000000000", "queue", Output::Nowhere),
        ("clean, into a pipe", &clean, 20, "", "floor", Output::Pipe),
        ("clean, into a file", &clean, 20, "", "floor", Output::File(&answers)),
    ] {
        let their_millions = if baseline == "queue" { 1 } else { millions };
        for (path, text, millions) in [(&ours, text, millions), (&theirs, &clean, their_millions)] {
            let mut file = File::create(path)?;
            (0..millions).try_for_each(|_| file.write_all(text.as_bytes()))?;
            file.sync_all()?;
        }
        let (mut product, mut other) =
            (Command::new(env!("CARGO_BIN_EXE_knightmoves")), Command::new(std::env::current_exe()?));
        product.arg(&ours).args(options.split_whitespace());
        other.arg(baseline).arg(&theirs);
        let (mut our_best, mut their_best) = (f64::MAX, f64::MAX);
        for _ in 0..ROUNDS {
            our_best = our_best.min(seconds(&mut product, output)? * 1e3 / f64::from(millions));
            their_best = their_best.min(seconds(&mut other, output)? * 1e3 / f64::from(their_millions));
        }
        println!("{name:24}{our_best:12.2}{baseline:>10}{their_best:8.2}{:8.2}", their_best / our_best);
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["queue", path] => queue(File::open(path)?),
        ["floor", path] => floor(File::open(path)?),
        ["--bench"] => compare(),
        // A filter or an option that is meant for the other benchmarks.
        _ => Ok(()),
    }
}
