//! Proving tours, by the size of the set and for the hardest kinds of set that are known, and
//! building tours of whole boards.

use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};
use fastrand::Rng;
use knightmoves_search::{Board, Ending, Point, Router, Rules, ShuffleOptions, TourOptions, shuffle};

const SETS: usize = 20;

fn squares(side: i64, is_wanted: impl Fn(i64, i64) -> bool) -> Vec<Point> {
    (0..side * side)
        .map(|nth| Point::new(nth % side, nth / side))
        .filter(|point| is_wanted(point.file, point.rank))
        .collect()
}

fn router(side: u64) -> Router {
    Router::new(Rules::new(Board::new(side, side).unwrap())).unwrap()
}

/// The corners of a triangle, joined by evenly spaced squares along its sides and towards its middle.
fn triangle() -> Vec<Point> {
    let (corners, middle) = ([(0, 0), (990, 0), (495, 857)], (495, 286));
    let between = |a: (i64, i64), b: (i64, i64), part: i64, whole: i64| {
        Point::new(a.0 + (b.0 - a.0) * part / whole, a.1 + (b.1 - a.1) * part / whole)
    };
    let sides =
        (0..36).map(|nth| between(corners[nth / 12], corners[(nth / 12 + 1) % 3], nth as i64 % 12, 12));
    let spokes = (0..27).map(|nth| between(corners[nth / 9], middle, 3 + nth as i64 % 9, 12));
    sides.chain(spokes).chain([Point::new(middle.0, middle.1)]).collect()
}

/// Too slow to repeat: sets on long lines, where the relaxation is weakest.
fn worst_cases() {
    let rows =
        |length: i64| (0..3 * length).map(|nth| Point::new(nth / 3 * 21, nth % 3 * length * 7)).collect();
    for (name, stops) in
        [("three rows of 14", rows(14)), ("three rows of 21", rows(21)), ("triangle", triangle())]
    {
        let (start, options) =
            (Instant::now(), TourOptions::default().with_time_limit(Duration::from_secs(120)));
        let tour = router(1000).tour(&stops, options).unwrap();
        println!(
            "{name}: {:?} moves, at least {:?}, {:.2?}",
            tour.moves(),
            tour.lower_bound(),
            start.elapsed()
        );
    }
}

fn whole_boards(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("whole");
    for (side, ending) in [(100, Ending::Closed), (1000, Ending::Closed), (999, Ending::Open)] {
        let router = router(side);
        let options = TourOptions::default().with_ending(ending);
        group.sample_size(20).throughput(Throughput::Elements(side * side));
        group.bench_function(side.to_string(), |b| {
            b.iter(|| router.whole_tour(Point::new(0, 0), options).unwrap())
        });
    }
}

fn main() {
    let (mut criterion, mut rng) = (Criterion::default().configure_from_args(), Rng::with_seed(1));
    let all = |side| squares(side, |_, _| true);
    let mut kinds =
        Vec::from([4, 8, 16, 32, 48, 64].map(|stops| (format!("{stops} of 8x8"), 8, all(8), stops)));
    kinds.extend([
        ("32 of one colour".to_owned(), 8, squares(8, |file, rank| (file + rank) % 2 == 0), 32),
        ("the rim of 17x17".to_owned(), 17, squares(17, |file, rank| file % 16 == 0 || rank % 16 == 0), 64),
        ("64 in clusters".to_owned(), 1000, squares(1000, |file, rank| file % 330 < 5 && rank % 330 < 5), 64),
        ("64 of 1000x1000".to_owned(), 1000, all(1000), 64),
    ]);
    let mut group = criterion.benchmark_group("tour");
    group.sample_size(10).throughput(Throughput::Elements(SETS as u64));
    for (name, side, mut pool, stops) in kinds {
        let mut draw = |_| {
            rng.shuffle(&mut pool);
            pool[..stops].to_vec()
        };
        let (router, sets) = (router(side), Vec::from_iter((0..SETS).map(&mut draw)));
        let prove =
            |set: &Vec<Point>| assert!(router.tour(set, TourOptions::default()).unwrap().is_optimal());
        group.bench_function(name, |bencher| bencher.iter(|| sets.iter().for_each(prove)));
    }
    group.finish();

    whole_boards(&mut criterion);

    let (start, goal) =
        ("nNnnN/Nn1nn/nNnnn/NnNNn/NNNNN".parse().unwrap(), "nnnnn/Nnnnn/NN1nn/NNNNn/NNNNN".parse().unwrap());
    let mut group = criterion.benchmark_group("shuffle");
    group.sample_size(10).bench_function("7 moves on 5x5", |b| {
        b.iter(|| shuffle(&start, &goal, ShuffleOptions::default()).unwrap())
    });
    group.finish();
    if std::env::args().any(|argument| argument == "worst") {
        worst_cases();
    }
    criterion.final_summary();
}
