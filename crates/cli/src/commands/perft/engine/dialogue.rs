//! Asking a UCI engine for its counts.

use std::time::{Duration, Instant};

use anyhow::Result;
use knightmoves_position::Position;

use super::process::{Process, Silence};
use crate::stream::message::quote;

/// For answers that take no work, unless `--timeout` says otherwise.
const PATIENCE: Duration = Duration::from_secs(10);
/// No position has so many moves.
const MOST_LISTED: usize = 1000;
/// What stands before a total, in lower case.
const TOTALS: [&str; 5] = ["nodes searched", "total nodes", "nodes", "total", "total nodes searched"];
pub const DEPTH_PLACE: &str = "{depth}";

/// The count below each move, as listed, and the total.
#[derive(Clone, Debug, Default)]
pub struct Division {
    pub moves: Vec<(String, u128)>,
    pub total: u128,
}

pub struct Engine {
    process: Process,
    /// As it calls itself.
    pub name: Option<String>,
    request: String,
    timeout: Option<Duration>,
    is_chess960: bool,
}

impl Engine {
    pub fn start(command: &str, request: &str, timeout: Option<Duration>) -> Result<Self> {
        let process = Process::start(command)?;
        let mut engine =
            Self { process, name: None, request: request.to_owned(), timeout, is_chess960: false };
        let mut name = None;
        engine.ask("uci", engine.patience(), |line| {
            name = name.take().or(line.strip_prefix("id name ").map(quote));
            (line == "uciok").then_some(())
        })?;
        engine.name = name;
        engine.synchronize()?;
        Ok(engine)
    }

    fn patience(&self) -> Option<Duration> {
        self.timeout.or(Some(PATIENCE))
    }

    fn synchronize(&mut self) -> Result<()> {
        self.ask("isready", self.patience(), |line| (line == "readyok").then_some(()))
    }

    /// Shows at once whether it counts at all, since a deep count has no time limit of its own.
    pub fn try_out(&mut self, position: &Position) -> Result<()> {
        self.divide_within(position, &[], 1, self.patience()).map(drop)
    }

    /// The engine makes the moves itself, so that faults in making them show.
    pub fn divide(&mut self, root: &Position, path: &[String], depth: u32) -> Result<Division> {
        self.divide_within(root, path, depth, self.timeout)
    }

    fn divide_within(
        &mut self,
        root: &Position,
        path: &[String],
        depth: u32,
        limit: Option<Duration>,
    ) -> Result<Division> {
        if self.is_chess960 != root.variant().is_chess960() {
            self.is_chess960 = !self.is_chess960;
            self.process.say(&format!("setoption name UCI_Chess960 value {}", self.is_chess960));
            self.synchronize()?;
        }
        let position = position_command(root, path);
        self.process.say(&position);
        let request = self.request.replace(DEPTH_PLACE, &depth.to_string());
        let mut moves = Vec::new();
        let asked = self.ask(&request, limit, |line| match read(line) {
            Line::Move(uci, nodes) if moves.len() < MOST_LISTED => {
                moves.push((uci, nodes));
                None
            }
            Line::Total(nodes) => Some(Some(nodes).filter(|&nodes| nodes == 0 || !moves.is_empty())),
            Line::Move(..) | Line::BestMove => Some(None),
            Line::Other => None,
        });
        let no_counts = format!(
            "it answered {} without lines such as 'e2e4: 20' and 'Nodes searched: 400'; if it has another command for that, give --engine-command",
            quote(&request)
        );
        let total = asked.and_then(|total| total.ok_or_else(|| self.process.failure(no_counts)));
        Ok(Division { moves, total: total.map_err(|error| error.context(format!("after '{position}'")))? })
    }

    /// Sends a request, and reads lines until one completes the answer.
    fn ask<T>(
        &mut self,
        request: &str,
        limit: Option<Duration>,
        mut take: impl FnMut(&str) -> Option<T>,
    ) -> Result<T> {
        self.process.say(request);
        let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        let silence = loop {
            match self.process.hear(deadline).map(|line| take(line.trim())) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => {}
                Err(silence) => break silence,
            }
        };
        let request = quote(request);
        let seconds = limit.unwrap_or_default().as_secs_f64();
        Err(self.process.failure(match silence {
            Silence::Ended => format!("it ended without answering {request}"),
            Silence::TimedOut => format!("it did not answer {request} in {seconds} s (see --timeout)"),
        }))
    }
}

/// What sets an engine up on the position that these moves lead to.
pub fn position_command(root: &Position, path: &[String]) -> String {
    let moves = if path.is_empty() { String::new() } else { format!(" moves {}", path.join(" ")) };
    format!("position fen {root}{moves}")
}

#[derive(Debug, PartialEq, Eq)]
enum Line {
    Move(String, u128),
    Total(u128),
    BestMove,
    Other,
}

/// Takes `e2e4: 20`, `e2e4 20` and `e2e4 - 20`, and totals likewise.
fn read(line: &str) -> Line {
    let line = line.to_ascii_lowercase();
    let mut words = line.split([' ', '\t', ':', '=']).filter(|word| !["", "-"].contains(word)).peekable();
    let label = Vec::from_iter(std::iter::from_fn(|| {
        words.next_if(|word| !word.starts_with(|first: char| first.is_ascii_digit()))
    }));
    let number = words.next().and_then(|word| word.replace([',', '_'], "").parse().ok());
    match (&label[..], number) {
        (["bestmove", ..], _) => Line::BestMove,
        (&[uci], Some(nodes)) if looks_like_move(uci) => Line::Move(uci.to_owned(), nodes),
        (_, Some(nodes)) if TOTALS.contains(&&*label.join(" ")) => Line::Total(nodes),
        _ => Line::Other,
    }
}

/// More than UCI allows, since a faulty generator may step off the board or promote to a king.
fn looks_like_move(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'`'..=b'z', b'0'..=b'9', b'`'..=b'z', b'0'..=b'9']
            | [b'`'..=b'z', b'0'..=b'9', b'`'..=b'z', b'0'..=b'9', b'a'..=b'z']
    )
}

#[test]
fn counts_are_read_as_engines_print_them() {
    for line in ["a7a8q: 1200", "a7a8Q 1200", "a7a8q - 1,200", "a7a8q:1200"] {
        assert_eq!(read(line), Line::Move("a7a8q".to_owned(), 1200));
    }
    for line in ["Nodes searched: 400", "Total: 400", "nodes = 400 (2 ms)"] {
        assert_eq!(read(line), Line::Total(400));
    }
    for line in ["", "info nodes 400", "Nodes/second: 400", "info string e2e4: 20", "Time: 3"] {
        assert_eq!(read(line), Line::Other);
    }
}
