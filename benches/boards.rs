//! The search over tiles, whose time for each square should not grow with the board.

use criterion::{Criterion, Throughput};
use fastrand::Rng;
use knightmoves_search::{Board, Point, Router, Rules};

/// A fifth of the squares are blocked, but none on the three ranks at either end.
fn maze(side: i64) -> Router {
    let (mut rng, mut board) = (Rng::with_seed(1), Board::new(side as u64, side as u64).unwrap());
    for point in (3..side - 3).flat_map(|rank| (0..side).map(move |file| Point::new(file, rank))) {
        if rng.u8(..5) == 0 {
            board.block(point).unwrap();
        }
    }
    Router::new(Rules::new(board)).unwrap()
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("maze");
    group.sample_size(10);
    for side in [1024, 2048, 4096, 8192] {
        let router = maze(side);
        let distance = |to| router.distance(Point::new(0, 0), to).unwrap().unwrap();
        group.throughput(Throughput::Elements((side * side) as u64));
        group.bench_function(format!("corner to corner, {side}"), |b| {
            b.iter(|| distance(Point::new(side - 1, side - 1)))
        });
        group.throughput(Throughput::Elements(1));
        group.bench_function(format!("short query, {side}"), |b| b.iter(|| distance(Point::new(9, 1))));
    }
    group.finish();
    criterion.final_summary();
}
