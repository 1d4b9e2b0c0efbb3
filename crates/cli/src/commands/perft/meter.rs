//! How fast a count goes: the progress bar while it runs, and the line of speed after it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use indicatif::HumanDuration;
use knightmoves_position::Perft;

use crate::stream::message;
use crate::stream::progress::{Progress, Reading};

/// A way to count, and the words for it.
#[derive(Clone)]
pub struct Counter {
    pub perft: Arc<Perft>,
    pub mode: String,
    start: Instant,
}

/// Shows the progress of a run of counts, until it is dropped.
pub struct Steps {
    finished: Arc<AtomicUsize>,
    _progress: Progress,
}

impl Steps {
    pub fn advance(&self) {
        self.finished.fetch_add(1, Ordering::Relaxed);
    }
}

impl Counter {
    pub fn new(perft: Perft, mode: String) -> Self {
        Self { perft: Arc::new(perft), mode, start: Instant::now() }
    }

    /// For so many counts, taken to be of one size.
    pub fn watch(&self, steps: usize) -> Steps {
        let finished = Arc::new(AtomicUsize::new(0));
        let watched = Arc::clone(&finished);
        let perft = Arc::clone(&self.perft);
        let start = Instant::now();
        let progress = Progress::watch(move || {
            let share = (watched.load(Ordering::Relaxed) as f64 + perft.progress().fract()) / steps as f64;
            let elapsed = start.elapsed();
            let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - share) / share);
            let left = left.map(|left| format!(", about {} left", HumanDuration(left))).unwrap_or_default();
            Reading { share: Some(share), text: format!("{}{left}", rate(perft.counted().into(), elapsed)) }
        });
        Steps { finished, _progress: progress }
    }

    pub fn report_speed(&self, nodes: u128) {
        message::note(format_args!("{} ({})", speed(nodes, self.start.elapsed()), self.mode));
    }
}

fn speed(nodes: u128, time: Duration) -> String {
    format!("{:.3} s, {}", time.as_secs_f64(), rate(nodes, time))
}

fn rate(nodes: u128, time: Duration) -> String {
    const MILLION: f64 = 1e6;
    let millions = nodes as f64 / time.as_secs_f64() / MILLION;
    let decimals = if millions < 10.0 { 3 } else { 0 };
    format!("{millions:.decimals$} million nodes a second")
}
