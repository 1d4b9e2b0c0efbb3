//! The times as a chart of speeds.

use knightmoves_draw::{Bar, Chart, Group};

use super::tasks::Task;
use super::{Timing, geometric_mean};

const MILLION: f64 = 1e6;

/// A group for each position, and then one for all.
pub fn chart(generators: &[Vec<Timing>], tasks: &[Task], method: &str) -> Chart {
    let group = |heading, chosen: &[usize]| {
        let bar = |timings: &Vec<Timing>| {
            let speed = |seconds: fn(&Timing) -> f64| {
                geometric_mean(
                    chosen.iter().map(|&nth| tasks[nth].nodes as f64 / MILLION / seconds(&timings[nth])),
                )
            };
            Bar {
                label: timings[0].engine.clone(),
                value: speed(|timing| timing.seconds),
                spread: (speed(|timing| timing.high), speed(|timing| timing.low)),
            }
        };
        Group { heading, bars: generators.iter().map(bar).collect() }
    };
    let each = tasks
        .iter()
        .enumerate()
        .map(|(nth, task)| group(format!("depth {} of {}", task.depth, task.root.fen()), &[nth]));
    // A position with no moves has no speed.
    let with_moves = Vec::from_iter((0..tasks.len()).filter(|&nth| tasks[nth].nodes > 0));
    let all =
        (with_moves.len() > 1).then(|| group("all positions, as a geometric mean".to_owned(), &with_moves));
    Chart {
        title: "Million leaves a second, with the slowest and the fastest round".to_owned(),
        caption: method.to_owned(),
        groups: each.chain(all).collect(),
    }
}
