//! Attacks, and searches of the 8x8 board beside a queue.

mod support;

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use fastrand::Rng;
use knightmoves_search::{Area, Bitboard, InstructionSet, Mover, Query, batch_distances, knight_distance};
use support::{QueueSearch, random_pairs};

/// Too many for the branch predictor to learn.
const QUERIES: usize = 1 << 16;

fn total(distances: impl Iterator<Item = Option<u8>>) -> u64 {
    distances.map(|moves| moves.map_or(100, u64::from)).sum()
}

fn attacks(criterion: &mut Criterion) {
    let mut rng = Rng::with_seed(1);
    let sets: Vec<_> =
        (0..1024).map(|_| [rng.u64(..) & rng.u64(..), rng.u64(..)].map(Bitboard::from_bits)).collect();
    let mut group = criterion.benchmark_group("attacks of a set");
    group.throughput(Throughput::Elements(sets.len() as u64));
    for mover in [Mover::Knight, Mover::King, Mover::CAMEL, Mover::Queen] {
        let all = || {
            black_box(&sets)
                .iter()
                .fold(Bitboard::EMPTY, |all, &[set, occupied]| all ^ mover.attacks(set, occupied))
        };
        group.bench_function(mover.to_string(), |bencher| bencher.iter(all));
    }
}

fn empty_board(criterion: &mut Criterion) {
    let (pairs, mut queue) = (random_pairs(QUERIES), QueueSearch::default());
    let (pairs, area) = (|| black_box(&pairs).iter(), Area::new(Mover::Knight, Bitboard::FULL));
    let mut group = criterion.benchmark_group("empty 8x8");
    group.throughput(Throughput::Elements(QUERIES as u64));
    group.bench_function("queue", |b| {
        b.iter(|| total(pairs().map(|&(from, to)| queue.distance(from, to, Bitboard::FULL))))
    });
    group
        .bench_function("bitboard", |b| b.iter(|| total(pairs().map(|&(from, to)| area.distance(from, to)))));
    group.bench_function("table", |b| {
        b.iter(|| total(pairs().map(|&(from, to)| Some(knight_distance(from, to)))))
    });
}

/// A quarter of the squares are blocked, differently for each query.
fn blockers(criterion: &mut Criterion) {
    let (mut rng, mut queue) = (Rng::with_seed(2), QueueSearch::default());
    let with_area = |(from, to)| {
        (from, to, Area::new(Mover::Knight, Bitboard::from_bits(rng.u64(..) | rng.u64(..)) | from | to))
    };
    let cases: Vec<_> = random_pairs(QUERIES).into_iter().map(with_area).collect();
    let queries: Vec<_> = cases.iter().map(|(from, to, area)| Query::new(area, *from, *to)).collect();
    let mut by_queue =
        || total(black_box(&cases).iter().map(|&(from, to, area)| queue.distance(from, to, area.landings())));
    let (expected, mut answers) = (by_queue(), vec![None; QUERIES]);

    let by_bitboard = || total(black_box(&cases).iter().map(|&(from, to, area)| area.distance(from, to)));
    let in_lanes = |set| {
        let (queries, mut answers) = (&queries, vec![None; QUERIES]);
        move || batch_distances(black_box(queries), &mut answers, set)
    };
    support::print_interleaved(
        "8x8 with blockers",
        QUERIES,
        &mut [
            ("queue", &mut || _ = black_box(by_queue())),
            ("bitboard", &mut || _ = black_box(by_bitboard())),
            ("lanes up to avx2", &mut in_lanes(InstructionSet::Avx2)),
            ("lanes up to avx512", &mut in_lanes(InstructionSet::Avx512)),
        ],
    );
    let mut group = criterion.benchmark_group("8x8 with blockers");
    group.throughput(Throughput::Elements(QUERIES as u64));
    group.bench_function("queue", |b| b.iter(&mut by_queue));
    group.bench_function("bitboard", |b| b.iter(by_bitboard));
    for set in InstructionSet::available() {
        batch_distances(&queries, &mut answers, set);
        assert_eq!(total(answers.iter().copied()), expected);
        group.bench_function(format!("batch, {set}"), |b| {
            b.iter(|| batch_distances(black_box(&queries), &mut answers, set))
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    [attacks, empty_board, blockers].into_iter().for_each(|bench| bench(&mut criterion));
    criterion.final_summary();
}
