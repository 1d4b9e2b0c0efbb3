//! The counts that are timed.

use std::path::Path;

use anyhow::{Result, bail};
use knightmoves_position::Position;
use knightmoves_records::{Batch, Cause};

use crate::commands::perft::{Entry, Examiner, Root, read_suite};
use crate::options::Machine;
use crate::stream::Sink;

/// The positions that generators are usually compared on, with depths that take them about a second.
const USUAL: [(&str, u32, u128); 6] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6, 119_060_324),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5, 193_690_690),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7, 178_633_661),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5, 15_833_292),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 5, 89_941_194),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5, 164_075_551),
];

pub struct Task {
    pub root: Root,
    /// From 1.
    pub depth: u32,
    pub nodes: u128,
}

/// Keeps the deepest count of each position.
struct Deepest(Vec<Task>);

impl Examiner for Deepest {
    fn examine(&mut self, entry: Entry, _: &str, batch: &mut Batch) -> Result<(), Cause> {
        let root = Root { position: entry.position, en_passant: entry.en_passant };
        let Some((depth @ 1.., nodes)) = entry.counts.into_iter().max() else {
            return if entry.is_heading {
                Ok(())
            } else {
                Err(Cause::new("expected a count of depth 1 or more"))
            };
        };
        batch.records += 1;
        match self.0.last_mut().filter(|last| last.root == root) {
            Some(last) if last.depth >= depth => {}
            Some(last) => *last = Task { root, depth, nodes },
            None => self.0.push(Task { root, depth, nodes }),
        }
        Ok(())
    }
}

/// Gives the sink back. There is at least one task.
pub fn choose(suite: Option<&Path>, sink: Sink, machine: Machine) -> Result<(Vec<Task>, Sink)> {
    let Some(path) = suite else {
        let task = |(fen, depth, nodes): (&str, _, _)| {
            Ok(Task { root: fen.parse::<Position>()?.into(), depth, nodes })
        };
        return Ok((USUAL.into_iter().map(task).collect::<Result<_>>()?, sink));
    };
    let (Deepest(tasks), sink, name) =
        read_suite(path, Default::default(), Deepest(Vec::new()), sink, machine)?;
    if tasks.is_empty() {
        bail!("{name} has no counts; expected lines such as 'FEN ;D5 4865609'");
    }
    Ok((tasks, sink))
}
