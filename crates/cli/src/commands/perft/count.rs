//! The count of one position: whole or by move, with statistics or without.

use anyhow::Result;
use knightmoves_position::{Move, PerftStats, Position};
use serde_json::{Map, json};

use super::meter::Counter;
use super::{Args, CountFormat};
use crate::stream::Sink;

/// The legal moves, in the order of their UCI.
pub fn sorted_moves(position: &Position) -> Vec<(String, Move)> {
    let spell = |legal_move| (position.uci(legal_move).to_string(), legal_move);
    position.sorted_legal_moves().into_iter().map(spell).collect()
}

pub fn run(args: &Args, position: &Position, depth: u32, counter: &Counter, mut sink: Sink) -> Result<()> {
    let perft = &counter.perft;
    let count = |position: &Position, depth| match args.stats {
        true => perft.stats(position, depth),
        false => perft.count(position, depth).map(only_nodes),
    };
    if !args.divide || depth == 0 {
        let steps = counter.watch(1);
        let total = count(position, depth)?;
        drop(steps);
        counter.report_speed(total.nodes);
        return write_total(args, position, depth, total, Map::new(), sink);
    }

    let moves = sorted_moves(position);
    let steps = counter.watch(moves.len());
    let mut total = PerftStats::default();
    let mut branches = Map::new();
    for (uci, first) in moves {
        let below = count(&position.play_unchecked(first), depth - 1)?;
        total = total.plus(below)?;
        steps.advance();
        match args.format {
            CountFormat::Text => sink.send(format!("{uci}: {}\n", below.nodes).as_bytes())?,
            CountFormat::Plain => sink.send(format!("{uci} {}\n", below.nodes).as_bytes())?,
            CountFormat::Json => drop(branches.insert(uci, below.nodes.to_string().into())),
        }
    }
    // At depth 1 the last moves are the root's own, which no count below them has seen.
    if depth == 1 {
        total = count(position, depth)?;
    }
    drop(steps);
    counter.report_speed(total.nodes);
    write_total(args, position, depth, total, branches, sink)
}

pub fn only_nodes(nodes: u128) -> PerftStats {
    let mut stats = PerftStats::default();
    stats.nodes = nodes;
    stats
}

pub fn write_total(
    args: &Args,
    position: &Position,
    depth: u32,
    total: PerftStats,
    branches: Map<String, serde_json::Value>,
    mut sink: Sink,
) -> Result<()> {
    let nodes = total.nodes;
    let stats = total.named().filter(|&(name, _)| args.stats && name != "nodes");
    let gap = if args.divide { "\n" } else { "" };
    let text = match args.format {
        CountFormat::Text => {
            let lines: String = stats.map(|(name, number)| format!("{}: {number}\n", label(name))).collect();
            format!("{gap}Nodes searched: {nodes}\n{lines}")
        }
        CountFormat::Plain => {
            let columns: String = stats.map(|(_, number)| format!(" {number}")).collect();
            format!("{gap}{nodes}{columns}\n")
        }
        CountFormat::Json => {
            let mut object =
                json!({ "fen": position.to_string(), "depth": depth, "nodes": nodes.to_string() });
            stats.for_each(|(name, number)| object[name] = number.to_string().into());
            if args.divide {
                object["moves"] = branches.into();
            }
            format!("{object}\n")
        }
    };
    sink.send(text.as_bytes())?;
    sink.commit()
}

/// "Double checks" for `double_checks`.
fn label(name: &str) -> String {
    let (initial, rest) = name.split_at(1);
    initial.to_uppercase() + &rest.replace('_', " ")
}
