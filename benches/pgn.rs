//! Reading and legally replaying games, and writing them again, beside gigachess.

mod support;

use std::fmt::Write;
use std::hint::black_box;

use criterion::{Criterion, Throughput};
use fastrand::Rng;
use knightmoves_position::pgn::{Game, Reader};
use knightmoves_position::{Color, Position};

const GAMES: usize = 500;
const LONGEST_GAME: usize = 80;

/// The movetext of random games, with this after each move.
fn movetexts(note: &str) -> Vec<String> {
    let mut rng = Rng::with_seed(1);
    let mut game = || {
        let mut position = Position::default();
        let mut text = String::new();
        for _ in 0..LONGEST_GAME {
            let Some(&next) = rng.choice(position.legal_moves().iter()) else { break };
            if position.turn() == Color::White {
                write!(text, "{}. ", position.fullmove_number()).unwrap();
            }
            write!(text, "{} {note}", position.san(next).unwrap()).unwrap();
            position = position.play_unchecked(next);
        }
        text + "*"
    };
    (0..GAMES).map(|_| game()).collect()
}

fn compare(criterion: &mut Criterion, name: &str, ours: &dyn Fn() -> usize, theirs: &dyn Fn() -> usize) {
    let plies = ours();
    assert_eq!(plies, theirs());
    let [mut run_ours, mut run_theirs] = [ours, theirs].map(|run| move || _ = black_box(run()));
    support::print_interleaved(
        name,
        plies,
        &mut [("knightmoves", &mut run_ours), ("gigachess", &mut run_theirs)],
    );
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(plies as u64));
    group.bench_function("knightmoves", |bencher| bencher.iter(ours));
    group.bench_function("gigachess", |bencher| bencher.iter(theirs));
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let start = Position::default().to_string();
    // gigachess reads one game's movetext, so it is spared the tags and the search for each game's end.
    let their_moves = |text: &String| gigachess::database::parse_movetext_to_moves2(&start, text).unwrap();
    let as_file =
        |texts: &[String]| String::from_iter(texts.iter().map(|text| format!("[Event \"?\"]\n\n{text}\n\n")));
    for (name, note) in [("replaying bare moves", ""), ("replaying moves with clocks", "{ [%clk 0:04:59] } ")]
    {
        let texts = movetexts(note);
        let file = as_file(&texts);
        let ours = || Reader::new(file.as_bytes()).map(|game| game.unwrap().moves().len()).sum();
        let theirs = || texts.iter().map(|text| their_moves(text).len() / size_of::<u16>()).sum();
        compare(&mut criterion, name, &ours, &theirs);
    }

    let games: Vec<Game> = Reader::new(as_file(&movetexts("")).as_bytes()).map(Result::unwrap).collect();
    let ours = Vec::from_iter(games.iter().flat_map(Game::history));
    let their_turn = |&(position, played): &(Position, _)| {
        let board = gigachess::fen::parse_fen(&position.to_string()).unwrap();
        (board, gigachess::san::san_to_move(&board, position.san(played).unwrap().as_str()).unwrap())
    };
    let theirs = Vec::from_iter(ours.iter().map(their_turn));
    compare(
        &mut criterion,
        "writing SAN",
        &|| ours.iter().filter(|(position, played)| black_box(position.san(*played)).is_ok()).count(),
        &|| {
            theirs
                .iter()
                .filter(|(board, played)| black_box(gigachess::san::move_to_san(board, *played)).is_some())
                .count()
        },
    );
    compare(
        &mut criterion,
        "writing FEN",
        &|| ours.iter().filter(|(position, _)| !black_box(position.to_string()).is_empty()).count(),
        &|| theirs.iter().filter(|(board, _)| !black_box(board.to_fen()).is_empty()).count(),
    );
    criterion.final_summary();
}
