//! What an embedder calls, beside cozy-chess and gigachess, all built with the same flags.

mod support;

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use fastrand::Rng;
use knightmoves_position::{InstructionSet, MoveList, Perft, Position, Reuse, batch_move_counts};

/// The six positions that perft results are usually given for, each with a depth.
const STANDARD: [(u32, &str); 6] = [
    (5, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    (4, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"),
    (6, "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"),
    (5, "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1"),
    (4, "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8"),
    (4, "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10"),
];

/// The same positions in each library.
struct Boards {
    fens: Vec<String>,
    ours: Vec<Position>,
    cozy: Vec<cozy_chess::Board>,
    giga: Vec<gigachess::Board>,
}

impl Boards {
    fn new(fens: Vec<String>) -> Self {
        let ours = fens.iter().map(|fen| fen.parse().unwrap()).collect();
        let cozy = fens.iter().map(|fen| cozy_chess::Board::from_fen(fen, false).unwrap()).collect();
        let giga = fens.iter().map(|fen| gigachess::fen::parse_fen(fen).unwrap()).collect();
        Self { fens, ours, cozy, giga }
    }

    fn standard() -> Self {
        Self::new(STANDARD.map(|(_, fen)| fen.to_owned()).into())
    }

    /// Random games of 40 half moves from the standard positions: too many to learn the branches of.
    fn from_games() -> Self {
        let (mut rng, mut fens) = (Rng::with_seed(1), Vec::new());
        for start in Self::standard().ours.repeat(20) {
            let next = |position: &Position| {
                Some(position.play_unchecked(*rng.choice(position.legal_moves().iter())?))
            };
            fens.extend(
                std::iter::successors(Some(start), next).take(40).map(|position| position.to_string()),
            );
        }
        Self::new(fens)
    }
}

/// Times three functions that must give the same number, which is the throughput's unit.
fn compare(criterion: &mut Criterion, name: &str, runs: [&dyn Fn() -> usize; 3]) {
    let [mut ours, mut cozy, mut giga] = runs.map(|run| move || _ = black_box(run()));
    support::print_interleaved(
        name,
        runs[0](),
        &mut [("knightmoves", &mut ours), ("cozy-chess", &mut cozy), ("gigachess", &mut giga)],
    );
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(runs[0]() as u64));
    for (library, run) in ["knightmoves", "cozy-chess", "gigachess"].into_iter().zip(runs) {
        assert_eq!(run(), runs[0](), "{library}");
        group.bench_function(library, |bencher| bencher.iter(run));
    }
}

fn listing(criterion: &mut Criterion, boards: &Boards) {
    let cozy = || {
        let mut list = Vec::with_capacity(256);
        let count = |board: &cozy_chess::Board| {
            list.clear();
            board.generate_moves(|moves| {
                list.extend(moves);
                false
            });
            black_box(&list).len()
        };
        boards.cozy.iter().map(count).sum()
    };
    let giga = |board: &gigachess::Board| {
        let mut list = gigachess::movegen::MoveList::new();
        board.generate_moves_into(&mut list);
        black_box(&list).len()
    };
    let ours = |position: &Position| {
        let mut list = MoveList::default();
        position.legal_moves_into(&mut list);
        black_box(&list).len()
    };
    compare(
        criterion,
        "listing moves",
        [&|| boards.ours.iter().map(ours).sum(), &cozy, &|| boards.giga.iter().map(giga).sum()],
    );
}

fn our_leaves(position: &Position, depth: u32) -> usize {
    if depth == 0 {
        black_box(position);
        return 1;
    }
    position.legal_moves().iter().map(|&next| our_leaves(&position.play_unchecked(next), depth - 1)).sum()
}

fn cozy_leaves(board: &cozy_chess::Board, depth: u32) -> usize {
    if depth == 0 {
        black_box(board);
        return 1;
    }
    let mut leaves = 0;
    board.generate_moves(|moves| {
        for next in moves {
            let mut child = board.clone();
            child.play_unchecked(next);
            leaves += cozy_leaves(&child, depth - 1);
        }
        false
    });
    leaves
}

/// With its slimmest move making, which keeps neither hash nor clocks.
fn giga_leaves(board: &gigachess::Board, depth: u32) -> usize {
    if depth == 0 {
        black_box(board);
        return 1;
    }
    let mut list = gigachess::movegen::MoveList::new();
    board.generate_moves_into(&mut list);
    let below = |&next| {
        let mut child = *board;
        child.make_move_perft(next);
        giga_leaves(&child, depth - 1)
    };
    list.as_slice().iter().map(below).sum()
}

fn making(criterion: &mut Criterion, boards: &Boards) {
    let ours = || boards.ours.iter().map(|position| our_leaves(position, 3)).sum();
    let cozy = || boards.cozy.iter().map(|board| cozy_leaves(board, 3)).sum();
    let giga = || boards.giga.iter().map(|board| giga_leaves(board, 3)).sum();
    compare(criterion, "making every leaf move", [&ours, &cozy, &giga]);
}

fn reading(criterion: &mut Criterion, boards: &Boards) {
    let ours = || boards.fens.iter().filter(|fen| black_box(&fen.parse::<Position>()).is_ok()).count();
    let cozy = || {
        boards.fens.iter().filter(|fen| black_box(&cozy_chess::Board::from_fen(fen, false)).is_ok()).count()
    };
    let giga = || boards.fens.iter().filter(|fen| black_box(&gigachess::fen::parse_fen(fen)).is_ok()).count();
    compare(criterion, "reading FEN", [&ours, &cozy, &giga]);
}

fn counting(criterion: &mut Criterion, boards: &Boards) {
    let (mut group, mut counts) = (criterion.benchmark_group("counting a batch"), vec![0; boards.ours.len()]);
    group.throughput(Throughput::Elements(counts.len() as u64));
    for set in InstructionSet::available() {
        group.bench_function(set.to_string(), |b| {
            b.iter(|| batch_move_counts(black_box(&boards.ours), &mut counts, set))
        });
    }
}

/// A way to count a position to a depth.
type Mode<'a> = &'a dyn Fn(&Position, u32) -> u128;

fn perft(criterion: &mut Criterion, boards: &Boards) {
    let depths = || STANDARD.iter().map(|&(depth, _)| depth);
    let giga = || boards.giga.iter().zip(depths()).map(|(board, depth)| board.perft(depth)).sum::<u64>();
    let mut group = criterion.benchmark_group("perft");
    group.throughput(Throughput::Elements(giga()));
    group.bench_function("gigachess", |bencher| bencher.iter(giga));
    for set in InstructionSet::available() {
        let plain = Perft::default().with_instruction_set(set);
        let reusing = Perft::default().with_instruction_set(set).with_reuse(Reuse::Siblings);
        let modes: [(&str, Mode); 3] = [
            ("plain", &|position, depth| plain.count(position, depth).unwrap()),
            ("reuse", &|position, depth| reusing.count(position, depth).unwrap()),
            ("stats", &|position, depth| plain.stats(position, depth).unwrap().nodes),
        ];
        for (mode, count) in modes {
            let ours =
                || boards.ours.iter().zip(depths()).map(|(root, depth)| count(root, depth)).sum::<u128>();
            assert_eq!(ours(), giga().into());
            group.bench_function(format!("{set}/{mode}"), |bencher| bencher.iter(ours));
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let (standard, games) = (Boards::standard(), Boards::from_games());
    listing(&mut criterion, &games);
    making(&mut criterion, &standard);
    reading(&mut criterion, &games);
    counting(&mut criterion, &games);
    perft(&mut criterion, &standard);
    criterion.final_summary();
}
