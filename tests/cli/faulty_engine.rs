//! An engine with a planted fault, for the tests of `perft --engine`: `faulty-engine FAULT [DIALECT]`.

use std::io;

use knightmoves_position::{Move, Position, Setup, Square};

/// An engine with one fault.
struct Faulty(String);

impl Faulty {
    fn moves(&self, position: &Position) -> Vec<Move> {
        let is_known = |legal: &Move| self.0 != "no en passant" || !legal.is_en_passant();
        position.legal_moves().into_iter().filter(is_known).collect()
    }

    fn play(&self, position: &Position, played: Move) -> Position {
        let mut next = Setup::from(position.play_unchecked(played));
        if self.0 == "rights come back" && played.to() == Square::H1 {
            next.castling_rooks |= Square::H1;
        }
        next.try_into().unwrap_or_else(|_| position.play_unchecked(played))
    }

    fn count(&self, position: &Position, depth: u32) -> u64 {
        let below = |played| self.count(&self.play(position, played), depth - 1);
        let error = u64::from(self.0 == "stale table" && depth == 2);
        if depth == 0 { 1 } else { self.moves(position).into_iter().map(below).sum::<u64>() + error }
    }
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let engine = Faulty(arguments.next().unwrap_or_default());
    let dialect = arguments.next().unwrap_or_default();
    let mut position = Position::default();
    for line in io::stdin().lines().map(Result::unwrap) {
        if let Some(rest) = line.strip_prefix("position fen ") {
            let (fen, moves) = rest.split_once(" moves ").unwrap_or((rest, ""));
            let play = |position, uci| engine.play(&position, position.parse_uci(uci).unwrap());
            position = moves.split_whitespace().fold(fen.parse().unwrap(), play);
        } else if let Some(depth) = line.strip_prefix("go perft ").map(|depth| depth.parse::<u32>().unwrap())
        {
            let mut total = 0;
            for first in engine.moves(&position) {
                let nodes = engine.count(&engine.play(&position, first), depth - 1);
                match dialect.as_str() {
                    "totals" => {}
                    "bare" => println!("{} -> {nodes}", position.uci(first)),
                    _ => println!("{}: {nodes}", position.uci(first)),
                }
                total += nodes;
            }
            match dialect.as_str() {
                "totals" => println!("info depth {depth} nodes {total}\nbestmove 0000"),
                "bare" => println!("\n{total}"),
                _ => println!("Nodes searched: {total}\nTotal: {total}"),
            }
        } else {
            println!("\nuciok\nreadyok");
        }
    }
}
