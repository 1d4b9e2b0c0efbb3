//! A walk with push and pop, in Rust and through the C header. Run `cargo build --release` first.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use knightmoves_position::Game;

const ROUNDS: usize = 7;
const WALKS: [(&str, u32); 2] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4),
];
const PROGRAM: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/walk");
const COMPILE: &str =
    "-O2 -Icrates/ffi/include crates/ffi/benches/walk.c target/release/libknightmoves.a -lpthread -ldl -lm";

fn walk(game: &mut Game, depth: u32) -> u64 {
    let moves = game.position().legal_moves();
    let mut played = moves.len() as u64;
    for &next in &moves {
        game.push_unchecked(next);
        black_box(game.position());
        if depth > 1 {
            played += walk(game, depth - 1);
        }
        game.pop();
    }
    played
}

fn main() {
    assert!(Command::new("cc").args(COMPILE.split(' ')).args(["-o", PROGRAM]).status().unwrap().success());
    for (fen, depth) in WALKS {
        let mut rust = f64::INFINITY;
        let mut c = f64::INFINITY;
        for _ in 0..ROUNDS {
            let start = Instant::now();
            let played = walk(&mut Game::new(fen.parse().unwrap()), depth);
            rust = rust.min(start.elapsed().as_secs_f64() * 1e9 / played as f64);
            let output = Command::new(PROGRAM).args([fen, &depth.to_string()]).output().unwrap().stdout;
            let output = String::from_utf8(output).unwrap();
            let seconds = output.trim().strip_prefix(&format!("{played} ")).expect("C plays as many moves");
            c = c.min(seconds.parse::<f64>().unwrap() * 1e9 / played as f64);
        }
        println!("{fen}: {rust:.1} ns a move in Rust, {c:.1} in C, {:.2} times as long", c / rust);
    }
}
