//! The whole pipeline in bytes of input a second, with the output thrown away.

mod support;

use std::process::{Command, Stdio};

use criterion::{Criterion, Throughput};
use support::{million_lines, million_numeric_lines};

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("queries");
    let fen = " r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1\n";
    let positions = million_lines(" ", fen).lines().map(|line| format!("e5{}\n", &line[2..])).collect();
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("pipeline");
    group.sample_size(10);
    for (name, text, options) in [
        ("clean", million_lines(" ", "\n").repeat(10), ""),
        ("clean to JSON", million_lines(" ", "\n").repeat(10), "--format json"),
        ("clean with blockers", million_lines(" ", "\n").replace("d4 ", "d5 ").repeat(10), "--block d4"),
        ("untidy", million_lines(" -> ", " \r\n").repeat(10), ""),
        ("CSV with a note", "from,to,note\n".to_owned() + &million_lines(",", ",\"one, two\"\n"), ""),
        ("comments", million_lines(" ", " # a note\n"), ""),
        ("full-width commas", million_lines("\u{ff0c}", "\n"), ""),
        ("positions", positions, ""),
        ("numeric", million_numeric_lines(1_000_000_000), "--board 1000000000"),
    ] {
        std::fs::write(&path, &text).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_knightmoves"));
        command.arg(&path).args(options.split_whitespace()).stdout(Stdio::null());
        group.throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function(name, |bencher| bencher.iter(|| assert!(command.status().unwrap().success())));
    }
    group.finish();
    criterion.final_summary();
}
