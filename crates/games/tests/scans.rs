//! A scan gives each game once and in order, however its source is cut and whoever reads it.

use std::fmt::Write;
use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use knightmoves_games::position::Position;
use knightmoves_games::{Choice, Error, Game, Reader, Shard, Source};

/// Enough for many chunks, so that threads start.
const GAMES: usize = 6000;

/// Random games, each with its number as a tag, and the FEN that each ends in.
fn games(count: usize) -> (String, Vec<String>) {
    let mut rng = Rng::with_seed(1);
    let mut text = String::new();
    let mut ends = Vec::new();
    for number in 1..=count {
        write!(text, "[Round \"{number}\"]\n\n{{a comment\n\n[%clk 0:00:01] {}}}\n", "-".repeat(400))
            .unwrap();
        let mut position = Position::default();
        for _ in 0..rng.usize(1..30) {
            let Some(played) = rng.choice(position.legal_moves()) else { break };
            write!(text, "{} ", position.san(played).unwrap()).unwrap();
            position = position.play_unchecked(played);
        }
        text += if rng.bool() { "*\n\n" } else { "\n\n" };
        ends.push(position.to_string());
    }
    (text, ends)
}

fn source(text: &str) -> Source {
    Source::from_reader("the text", Cursor::new(text.to_owned()))
}

fn end(game: &Game) -> String {
    game.end().to_string()
}

#[test]
fn any_number_of_threads_gives_the_games_in_order() {
    let (text, ends) = games(GAMES);
    for threads in [1, 2, 5] {
        let scan = Reader::new().with_threads(threads).map(source(&text), end).unwrap();
        let read = scan.map(|item| item.map(|item| (item.number, item.value)).unwrap());
        assert!(read.eq((1..).zip(ends.clone())), "{threads} threads");
    }
}

#[test]
fn ranges_that_cover_a_file_give_each_record_once() {
    let mut rng = Rng::with_seed(2);
    let (pgn, ends) = games(40);
    let lines = ends.join("\n");
    let table = String::from_iter(ends.iter().map(|fen| format!("\"two\nlines\",{fen}\n")));
    for text in [pgn, lines, format!("note,fen\n{table}")] {
        for _ in 0..30 {
            let mut cuts = Vec::from_iter((0..3).map(|_| rng.u64(..text.len() as u64)).chain([0, u64::MAX]));
            cuts.sort();
            let part =
                |ends: &[u64]| Reader::new().map(source(&text).with_range(ends[0]..ends[1]), end).unwrap();
            let read = Vec::from_iter(cuts.windows(2).flat_map(part).map(|item| item.unwrap().value));
            assert_eq!(read, ends, "{cuts:?}");
        }
    }
}

#[test]
fn a_bad_game_is_a_value_and_the_rest_follow() {
    let text = "1. e4 *\n\n[White \"North\"]\n1. e4 Ke7 *\n\n1. d4 *\n";
    let mut scan = Reader::new().games(source(text)).unwrap();
    assert!(scan.next().unwrap().is_ok());
    let Some(Err(Error::Game(bad))) = scan.next() else { panic!("the second game is bad") };
    assert_eq!((bad.number(), bad.first_line(), bad.line()), (2, 3, 4));
    assert_eq!(bad.into_game().moves().len(), 1);
    assert_eq!(scan.next().unwrap().unwrap().number, 3);
    assert!(scan.next().is_none());
}

#[test]
fn a_name_that_no_game_has_gets_a_note() {
    let choice =
        Choice::new().with_clause("Round = 0").and_then(|choice| choice.with_clause("Wite|White != x"));
    let text = "[White \"North\"]\n[Round \"1\"]\n1. e4 *\n";
    let mut scan = Reader::new().with_choice(choice.unwrap()).games(source(text)).unwrap();
    assert!(scan.next().is_none());
    assert!(matches!(scan.notes(), [note] if note.contains("Wite")), "{:?}", scan.notes());
}

#[test]
fn shards_of_large_files_give_each_record_once() {
    let (pgn, ends) = games(3000);
    let hidden = "[Event \"a\"]\n1. e4 {see\n1-0\n[Event \"b\"]\n1. d4 *\nd5\n} e5 *\n".repeat(20_000);
    let bare = "1. e4 {a\n1-0\n1. d4} *\r\n1. d4 d5 0-1\r\n".repeat(30_000);
    let lines = format!("\u{feff}{}", (ends.join("\r\n") + "\n").repeat(8));
    let rows = String::from_iter(ends.iter().map(|fen| format!("\"two\n,{}\n\",{fen}\n", ends[0]))).repeat(4);
    let folder = tempfile::tempdir().unwrap();
    for (nth, text) in [pgn, hidden, bare, lines, format!("note,fen\n{rows}")].iter().enumerate() {
        let path = folder.path().join(nth.to_string());
        std::fs::write(&path, text).unwrap();
        let read = |source| Reader::new().map(source, end).unwrap().map(|item| item.unwrap());
        let whole = Vec::from_iter(read(Source::open(&path).unwrap()));
        let mut parts = Vec::new();
        for shard in (1..=3).map(|nth| Shard::new(nth, 3).unwrap()) {
            let range = shard.ranges(&[&path]).unwrap().remove(0);
            parts.extend(read(Source::open(&path).unwrap().with_range(range)));
        }
        assert!(parts.iter().map(|item| &item.value).eq(whole.iter().map(|item| &item.value)), "text {nth}");
        // Lines count from where reading began.
        assert!(
            parts.last().unwrap().line < whole.last().unwrap().line * 2 / 3,
            "text {nth} was read from its start"
        );
    }
}

#[test]
fn a_search_that_stops_early_finds_what_a_plain_one_does() {
    let mut rng = Rng::with_seed(3);
    let mut text = String::new();
    let mut lines = Vec::new();
    for _ in 0..60 {
        let mut line = vec![Position::default()];
        while let Some(played) = rng.choice(line[line.len() - 1].legal_moves()).filter(|_| line.len() < 300) {
            write!(text, "{} ", line[line.len() - 1].uci(played)).unwrap();
            line.push(line[line.len() - 1].play_unchecked(played));
        }
        text += "*\n";
        lines.push(line);
    }
    let material = |position: &Position| {
        let mut letters = Vec::from_iter(position.placement().pieces().map(|(_, piece)| piece.letter()));
        letters.sort();
        letters.insert(letters.partition_point(char::is_ascii_uppercase), 'v');
        String::from_iter(letters)
    };
    for _ in 0..150 {
        let wanted = *rng.clone().choice(rng.choice(&lines).unwrap()).unwrap();
        let (square, piece) = rng.choice(Vec::from_iter(wanted.placement().pieces())).unwrap();
        let check = |choice: Result<Choice, Error>, fits: &dyn Fn(&Position) -> bool| {
            let kept = Reader::new().with_choice(choice.unwrap()).map(source(&text), |_| ()).unwrap();
            let expected = (1..).zip(&lines).filter(|(_, line)| line.iter().any(fits));
            assert!(kept.map(|game| game.unwrap().number).eq(expected.map(|(number, _)| number)), "{wanted}");
        };
        check(Choice::new().with_material(&material(&wanted)), &|other| material(other) == material(&wanted));
        check(Choice::new().with_position(&wanted.placement().to_string()), &|other| {
            other.placement() == wanted.placement()
        });
        check(Choice::new().with_pieces(&format!("{}{square}", piece.letter())), &|other| {
            other.piece_at(square) == Some(piece)
        });
    }
}

/// The same game without end. It counts the bytes that it gives.
struct Endless(Arc<AtomicUsize>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const GAME: &[u8] = b"1. e4 e5 *\n\n";
        let given = self.0.fetch_add(buffer.len(), Ordering::SeqCst);
        buffer.iter_mut().zip(given..).for_each(|(byte, at)| *byte = GAME[at % GAME.len()]);
        Ok(buffer.len())
    }
}

#[test]
fn a_scan_that_is_dropped_early_has_let_go_of_its_source_and_its_function() {
    let given = Arc::new(AtomicUsize::new(0));
    let held = Arc::clone(&given);
    let source = Source::from_reader("no end", Endless(Arc::clone(&given)));
    let scan = Reader::new().with_threads(3).map(source, move |_| Arc::strong_count(&held)).unwrap();
    assert_eq!(scan.take(500_000).count(), 500_000);
    assert_eq!(Arc::strong_count(&given), 1);
    assert!(given.load(Ordering::SeqCst) < 64 << 20);
}
