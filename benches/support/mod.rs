//! The textbook searches and the inputs that the benchmarks share.
#![allow(dead_code, reason = "each benchmark uses its own part")]

use std::collections::VecDeque;

use fastrand::Rng;
use knightmoves_search::{Bitboard, Square};

const JUMPS: [(i8, i8); 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// The usual judge solution: a queue of squares, stopping at the target.
#[derive(Debug, Default)]
pub struct QueueSearch(VecDeque<(u8, u8)>);

impl QueueSearch {
    pub fn distance(&mut self, from: Square, to: Square, free: Bitboard) -> Option<u8> {
        let mut moves = [[u8::MAX; 8]; 8];
        moves[usize::from(from.file())][usize::from(from.rank())] = 0;
        self.0.clear();
        self.0.push_back((from.file(), from.rank()));
        while moves[usize::from(to.file())][usize::from(to.rank())] == u8::MAX {
            let (file, rank) = self.0.pop_front()?;
            for (files, ranks) in JUMPS {
                let (x, y) = (file.wrapping_add_signed(files), rank.wrapping_add_signed(ranks));
                if Square::new(x, y).is_some_and(|next| free.contains(next))
                    && moves[usize::from(x)][usize::from(y)] == u8::MAX
                {
                    moves[usize::from(x)][usize::from(y)] = moves[usize::from(file)][usize::from(rank)] + 1;
                    self.0.push_back((x, y));
                }
            }
        }
        Some(moves[usize::from(to.file())][usize::from(to.rank())])
    }
}

pub fn random_pairs(count: usize) -> Vec<(Square, Square)> {
    let mut rng = Rng::with_seed(1);
    (0..count).map(|_| (Square::ALL[rng.usize(..64)], Square::ALL[rng.usize(..64)])).collect()
}

/// A million lines of random squares, with this between them and after them.
pub fn million_lines(gap: &str, end: &str) -> String {
    random_pairs(1_000_000).into_iter().map(|(from, to)| format!("{from}{gap}{to}{end}")).collect()
}

/// A million lines of four numbers below `side`.
pub fn million_numeric_lines(side: u64) -> String {
    let mut rng = Rng::with_seed(1);
    (0..1_000_000).map(|_| [(); 4].map(|()| rng.u64(..side).to_string()).join(" ") + "\n").collect()
}

/// Runs the functions in turn and prints the best time of each, for each of so many items. Criterion
/// times one after the other, so on a noisy machine its ratios drift and these do not.
pub fn print_interleaved(name: &str, items: usize, runs: &mut [(&str, &mut dyn FnMut())]) {
    let mut best = vec![f64::MAX; runs.len()];
    for _ in 0..40 {
        for ((_, run), best) in runs.iter_mut().zip(&mut best) {
            let start = std::time::Instant::now();
            run();
            *best = best.min(start.elapsed().as_secs_f64() * 1e9 / items as f64);
        }
    }
    let times: Vec<_> =
        runs.iter().zip(best).map(|((label, _), best)| format!("{label} {best:.2} ns")).collect();
    println!("{name}, interleaved: {}", times.join(", "));
}
