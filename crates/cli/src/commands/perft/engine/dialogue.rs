//! Asking a UCI engine for its counts.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use knightmoves_base::text::quote;

use super::line::{self, Line};
use super::process::{Process, Silence};
use super::root::Root;

/// For answers that take no work, unless `--timeout` says otherwise.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long a plain total is waited for after the first likely one.
const GRACE: Duration = Duration::from_millis(200);
/// No position has so many moves.
const MOST_LISTED: usize = 1000;
pub const USUAL_REQUEST: &str = "go perft {depth}";
pub const DEPTH_PLACE: &str = "{depth}";

/// The count below each move, as listed, and the total.
#[derive(Clone, Debug, Default)]
pub struct Division {
    /// `None` from an engine that prints only totals.
    pub moves: Option<Vec<(String, u128)>>,
    pub total: u128,
    /// From the request to the total.
    pub time: Duration,
}

pub struct Engine {
    process: Process,
    /// As it calls itself.
    pub name: Option<String>,
    has_threads: bool,
    request: String,
    timeout: Option<Duration>,
    is_chess960: bool,
    /// Whether it calls its totals so, once its first answer has shown that.
    has_plain_totals: Option<bool>,
}

impl Engine {
    pub fn start(command: &str, request: &str, timeout: Option<Duration>) -> Result<Self> {
        let process = Process::start(command)?;
        let mut engine = Self {
            process,
            name: None,
            has_threads: false,
            request: request.to_owned(),
            timeout,
            is_chess960: false,
            has_plain_totals: None,
        };
        let mut name = None;
        let mut has_threads = false;
        engine.ask("uci", engine.patience(), |line| {
            name = name.take().or(line.strip_prefix("id name ").map(quote));
            has_threads |= line.starts_with("option name Threads ");
            (line == "uciok").then_some(())
        })?;
        engine.name = name;
        engine.has_threads = has_threads;
        engine.synchronize()?;
        Ok(engine)
    }

    /// As far as it has an option for that.
    pub fn keep_to_one_thread(&mut self) -> Result<()> {
        if self.has_threads {
            self.process.say("setoption name Threads value 1");
        }
        self.synchronize()
    }

    fn patience(&self) -> Option<Duration> {
        self.timeout.or(Some(PATIENCE))
    }

    fn synchronize(&mut self) -> Result<()> {
        self.ask("isready", self.patience(), |line| (line == "readyok").then_some(()))
    }

    /// Shows at once whether it counts at all, since a deep count has no time limit of its own.
    pub fn try_out(&mut self, root: Root) -> Result<()> {
        self.divide_within(root, &[], 1, self.patience()).map(drop)
    }

    /// The engine makes the moves itself, so that faults in making them show.
    pub fn divide(&mut self, root: Root, path: &[String], depth: u32) -> Result<Division> {
        self.divide_within(root, path, depth, self.timeout)
    }

    fn divide_within(
        &mut self,
        root: Root,
        path: &[String],
        depth: u32,
        limit: Option<Duration>,
    ) -> Result<Division> {
        if self.is_chess960 != root.position.variant().is_chess960() {
            self.is_chess960 = !self.is_chess960;
            self.process.say(&format!("setoption name UCI_Chess960 value {}", self.is_chess960));
            self.synchronize()?;
        }
        let position = root.command(path);
        self.process.say(&position);
        self.count(depth, limit).with_context(|| format!("after '{position}'"))
    }

    fn count(&mut self, depth: u32, limit: Option<Duration>) -> Result<Division> {
        let request = self.request.replace(DEPTH_PLACE, &depth.to_string());
        let mut answer = Answer { depth, has_plain_totals: self.has_plain_totals, ..Answer::default() };
        let asked = Instant::now();
        self.ask(&request, limit, |line| answer.take(line).then_some(()))?;
        let mut time = asked.elapsed();
        // A first likely total may be a report of progress, by a count that runs on a thread of its own.
        let grace = (self.has_plain_totals.is_none() && !answer.is_plain).then(|| Instant::now() + GRACE);
        while let Some(line) = grace.and_then(|deadline| self.process.hear(Some(deadline)).ok()) {
            answer.take(line.trim());
        }
        // Whatever it adds to its total must not pass for the next answer.
        if answer.total.is_some() {
            self.ask("isready", limit, |line| {
                let earlier = answer.total;
                answer.take(line);
                if answer.total != earlier {
                    time = asked.elapsed();
                }
                (line == "readyok").then_some(())
            })?;
        }
        let Some(total) = answer.total.filter(|_| answer.moves.len() <= MOST_LISTED) else {
            return Err(self.process.failure(format_args!(
                "it answered {} without lines such as 'e2e4: 20' and 'Nodes searched: 400'; if it has another command for that, give --engine-command",
                quote(&request)
            )));
        };
        let lists_moves = !answer.moves.is_empty();
        self.has_plain_totals.get_or_insert(answer.is_plain);
        Ok(Division { moves: (lists_moves || total == 0).then_some(answer.moves), total, time })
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

/// The lines that answer one request.
#[derive(Default)]
struct Answer {
    depth: u32,
    /// Whether the engine writes plain totals, once its first answer has shown that.
    has_plain_totals: Option<bool>,
    moves: Vec<(String, u128)>,
    total: Option<u128>,
    /// Whether the total was called one.
    is_plain: bool,
    follows_blank: bool,
}

impl Answer {
    /// Tells whether the answer is complete.
    fn take(&mut self, text: &str) -> bool {
        match line::read(text, self.depth, std::mem::replace(&mut self.follows_blank, text.is_empty())) {
            _ if self.is_plain => {}
            Line::Move(uci, nodes) => self.moves.push((uci, nodes)),
            Line::Total(nodes) => {
                self.total = Some(nodes);
                self.is_plain = true;
            }
            Line::LikelyTotal(nodes) if self.has_plain_totals != Some(true) => self.total = Some(nodes),
            // Once it is known to count, this is the end of its last answer.
            Line::BestMove => return self.has_plain_totals.is_none(),
            Line::LikelyTotal(_) | Line::Other => {}
        }
        self.total.is_some() || self.moves.len() > MOST_LISTED
    }
}
