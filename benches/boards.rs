//! The searches over tiles, whose time for each square should not grow with the board.

use std::collections::VecDeque;

use criterion::{Criterion, Throughput};
use fastrand::Rng;
use knightmoves_search::{Board, Mover, Point, Router, Rules};

const ROOK_STEPS: &[(i64, i64)] = &[(1, 0), (0, 1), (-1, 0), (0, -1)];
const QUEEN_STEPS: &[(i64, i64)] = &[(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
const A1: Point = Point::new(0, 0);

/// A fifth of the squares are blocked, but none on the three ranks at either end.
fn maze(side: i64) -> Board {
    let mut rng = Rng::with_seed(1);
    let mut board = Board::new(side as u64, side as u64).unwrap();
    for point in (3..side - 3).flat_map(|rank| (0..side).map(move |file| Point::new(file, rank))) {
        if rng.u8(..5) == 0 {
            board.block(point).unwrap();
        }
    }
    board
}

fn router(board: &Board, mover: Mover) -> Router {
    Router::new(Rules::new(board.clone()).with_mover(mover)).unwrap()
}

/// The usual search for a slider, from the first square to the last. A ray stops at a wall, and at a
/// square that was reached sooner.
fn queue_search(is_free: &[bool], side: i64, steps: &[(i64, i64)]) -> u64 {
    let index = |file: i64, rank: i64| (rank * side + file) as usize;
    let mut moves = vec![u32::MAX; is_free.len()];
    moves[0] = 0;
    let mut queue = VecDeque::from([(0, 0)]);
    while moves[is_free.len() - 1] == u32::MAX {
        let (file, rank) = queue.pop_front().unwrap();
        let next = moves[index(file, rank)] + 1;
        for &(files, ranks) in steps {
            let ray = (1..).map(|length| (file + length * files, rank + length * ranks));
            for (file, rank) in
                ray.take_while(|(file, rank)| (0..side).contains(file) && (0..side).contains(rank))
            {
                let at = index(file, rank);
                if !is_free[at] || moves[at] < next {
                    break;
                }
                if moves[at] > next {
                    moves[at] = next;
                    queue.push_back((file, rank));
                }
            }
        }
    }
    moves[is_free.len() - 1].into()
}

fn across_mazes(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("maze");
    group.sample_size(10);
    for side in [1024, 4096] {
        let board = maze(side);
        let far_corner = Point::new(side - 1, side - 1);
        group.throughput(Throughput::Elements((side * side) as u64));
        for mover in [Mover::Knight, Mover::Horse, Mover::Rook, Mover::Queen] {
            let router = router(&board, mover);
            group.bench_function(format!("{mover}, {side}"), |b| b.iter(|| router.distance(A1, far_corner)));
        }
        let is_free =
            Vec::from_iter((0..side * side).map(|nth| board.is_free(Point::new(nth % side, nth / side))));
        for (mover, steps) in [(Mover::Rook, ROOK_STEPS), (Mover::Queen, QUEEN_STEPS)] {
            let by_queue = || queue_search(&is_free, side, steps);
            group.bench_function(format!("{mover} by queue, {side}"), |b| {
                assert_eq!(router(&board, mover).distance(A1, far_corner), Ok(Some(by_queue())));
                b.iter(by_queue);
            });
        }
        let knight = router(&board, Mover::Knight);
        group.bench_function(format!("knight's map, {side}"), |b| b.iter(|| knight.distance_map(A1)));
        group.throughput(Throughput::Elements(1));
        group.bench_function(format!("short query, {side}"), |b| {
            b.iter(|| knight.distance(A1, Point::new(9, 1)))
        });
    }
}

/// The walk down the formula, against the floods that take over where walls are many, though far away.
fn nearly_empty(criterion: &mut Criterion) {
    const SIDE: i64 = 20_000;
    let mut group = criterion.benchmark_group("nearly empty");
    group.sample_size(10);
    for (name, walls) in [("walk", 1), ("floods", 5000)] {
        let mut board = Board::new(SIDE as u64, SIDE as u64).unwrap();
        (0..walls).for_each(|file| board.block(Point::new(file, SIDE - 1)).unwrap());
        let knight = router(&board, Mover::Knight);
        group.bench_function(name, |b| b.iter(|| knight.route(A1, Point::new(SIDE - 1, SIDE - 1))));
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    across_mazes(&mut criterion);
    nearly_empty(&mut criterion);
    criterion.final_summary();
}
