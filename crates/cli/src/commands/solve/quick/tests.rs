//! Each quick reader against the tolerant one, and that each really takes its lines.

use fastrand::Rng;
use fearless_simd::dispatch;
use knightmoves_records::table::{Header, Quoted, Roles};
use knightmoves_records::{Batch, Chunker, Framing};
use knightmoves_search::{InstructionSet, Notation, Origin};

use super::fen::{by_bytes, masks};
use super::lines::{self, clean_lines, untidy_lines};
use crate::commands::solve::lanes::Lanes;
use crate::commands::solve::layout::Layout;
use crate::commands::solve::reader::Reader;
use crate::commands::solve::style::{AnswerFormat, Style};
use crate::commands::solve::testing;
use crate::commands::solve::worker::QueryWorker;
use crate::options::Machine;
use crate::stream::Threads;

const ROUNDS: usize = 20_000;
const FEN: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// Those that this CPU has. The others are named, past the test harness's capture.
fn instruction_sets() -> Vec<InstructionSet> {
    use std::io::Write;

    let all = [InstructionSet::Scalar, InstructionSet::Simd128, InstructionSet::Avx2, InstructionSet::Avx512];
    let (available, lacking): (Vec<_>, Vec<_>) = all.into_iter().partition(|&set| set.usable() == set);
    for set in lacking {
        writeln!(std::io::stderr(), "SKIPPED: a quick reader's test with {set}, which this CPU lacks")
            .unwrap();
    }
    available
}

fn machine(instruction_set: InstructionSet) -> Machine {
    Machine { instruction_set, threads: Threads(None) }
}

fn prepare(text: &[u8], options: &[&str], set: InstructionSet) -> (QueryWorker, Chunker) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    testing::prepare(file.path(), options, Some(set)).unwrap()
}

fn pick(rng: &mut Rng, choices: &[&str]) -> String {
    choices[rng.usize(..choices.len())].to_owned()
}

/// Now and then, puts a troublesome byte into the text or over one of its own.
fn damaged(rng: &mut Rng, text: String) -> Vec<u8> {
    let mut bytes = text.into_bytes();
    while rng.bool() {
        let at = rng.usize(..bytes.len());
        bytes.splice(at..at + rng.usize(..2), rng.choice(*b"\"\",, \t\r\n#->=\\a1i9\0\x7f\xc2\xa0\xe3\x80"));
    }
    bytes
}

#[test]
fn every_kind_of_line_finds_its_quick_reader() {
    const LINES: usize = 1000;
    // The readers need a window of text after a line's start.
    const MOST_LEFT: usize = 128;
    let position = format!("e5 e4 {FEN}\n");
    let cases: [(&str, &str, &[&str]); 13] = [
        ("\"id\",\"from\",\"to\"\n", "\"é\",\"e2\",\"e4\"\n", &["--fields", "*,moves"]),
        ("", "e2 e4\n", &[]),
        ("", "E2 -> e4 # a note\r\n", &["--format", "json"]),
        ("", "e2 e4\n", &["--fields", "to,moves,route"]),
        ("", "e2 e4\n", &["--fields", "line,moves"]),
        ("from,to,piece\n", "e2,e4,rook\n", &[]),
        ("from,to\n", "e2,e4\n", &["--route"]),
        ("id,from,to,note\n", "7,e2,\"e4\",\"one, two\"\n", &[]),
        ("id,from,to\n", "k-7,e2,e4\n", &["--fields", "*,moves"]),
        ("id;from;to\n", "k7;e2;e4\r\n", &["--fields", "To,id,moves", "--format", "json"]),
        ("", "0 0 -123456789012 7\n", &["--board", "infinite"]),
        ("x1,y1,x2,y2\n", "0,0,30,50\n", &["--board", "100"]),
        ("", &position, &[]),
    ];
    for set in instruction_sets() {
        for (header, line, options) in cases {
            let (worker, _) = prepare(format!("{header}{line}").as_bytes(), options, set);
            let text = line.repeat(LINES);
            let mut lanes = Lanes::new(Style { format: AnswerFormat::Text, with_route: false }, set);
            let mut batch = Batch::default();
            let rest = worker.quick.answer(text.as_bytes(), Some(&mut lanes), &mut batch);
            assert!(rest.len() <= MOST_LEFT, "{line:?} with {options:?} and {set}");
            assert_eq!(batch.records as usize, LINES - rest.len() / line.len());
        }
    }
}

#[test]
fn the_readers_within_readers_take_their_lines() {
    let clean = "e2 e4\n".repeat(1000);
    assert_eq!(
        clean_lines(clean.as_bytes()),
        Some([lines::pair("e2".parse().unwrap(), "e4".parse().unwrap()); 8])
    );
    let text = format!("{FEN}\n").repeat(3);
    let (expected, expected_len) = by_bytes(text.as_bytes()).unwrap();
    for set in instruction_sets() {
        let window = text.as_bytes().first_chunk().unwrap();
        let (fen, len) = dispatch!(machine(set).level(), simd => masks::fen(simd, window)).unwrap();
        assert_eq!((fen.placement, fen.turn, len), (expected.placement, expected.turn, expected_len));
    }
    if !instruction_sets().contains(&InstructionSet::Avx512) {
        return;
    }
    let (worker, _) = prepare(b"e2 e4\n", &[], InstructionSet::Avx512);
    let stencil = worker.quick.table.get().unwrap().stencil.as_ref().unwrap();
    let mut batch = Batch::default();
    stencil.answer(clean.as_bytes(), &mut batch, machine(InstructionSet::Avx512).level());
    assert_eq!(batch.output(), "To get from e2 to e4 takes 2 knight moves.\n".repeat(7 * 128).as_bytes());
}

/// The pairs and the number of lines that the tolerant reader finds in the records up to `len`.
fn read_slowly(layout: Layout, text: &[u8], len: usize) -> (Vec<usize>, u64) {
    let mut reader = Reader::new(layout, Origin::Zero.into(), None);
    let mut pairs = Vec::new();
    let mut lines = 0;
    let mut at = 0;
    while at < len {
        let record = layout.first_record(&text[at..]).unwrap();
        if let Some(request) = reader.read(&text[at..][..record.len]).request.unwrap() {
            assert_eq!((request.ends.notation, request.fen), (Notation::Algebraic, &[][..]));
            pairs.push(lines::pair(request.ends.from.square().unwrap(), request.ends.to.square().unwrap()));
        }
        at += record.next;
        lines += record.lines;
    }
    assert_eq!(at, len, "it stopped within a record");
    (pairs, lines)
}

#[test]
fn untidy_lines_agree() {
    let parts: [&[&str]; 6] = [
        &["", "", " ", "\""],
        &["a1", "H8", "e2"],
        &[" ", "", ", ", "-", " -> ", "\",\"", "\u{a0}", "\u{3000}", "\t"],
        &["h1", "A8", "d5"],
        &["", "", "", ";", " # b2-b3 #"],
        &["\n", "\r\n", "\r", "\n\n", "\n# note\r\n"],
    ];
    let headed = Layout::new(&Header::new(b"from,to", b',').unwrap(), &Roles::default()).unwrap();
    let sets = instruction_sets();
    let mut rng = Rng::with_seed(1);
    let mut taken_lines = 0;
    for _ in 0..ROUNDS {
        let text = parts.iter().cycle().take(6 * 16).map(|choices| pick(&mut rng, choices)).collect();
        let text = damaged(&mut rng, text);
        let (layout, comment) = if rng.bool() { (Layout::FREE, Some(b'#')) } else { (headed, None) };
        for &set in &sets {
            let window = text.first_chunk().unwrap();
            let mut pairs = Vec::new();
            let taken = dispatch!(machine(set).level(), simd => untidy_lines(simd, window, comment, |pair, _| {
                pairs.push(pair);
                true
            }));
            assert_eq!(
                (pairs, taken.lines),
                read_slowly(layout, &text, taken.len),
                "{}",
                text.escape_ascii()
            );
            taken_lines += taken.lines;
        }
    }
    assert!(taken_lines > 2 * (ROUNDS * sets.len()) as u64);
}

/// Rows of a note, two squares and a note.
fn random_rows(rng: &mut Rng, count: usize) -> Vec<u8> {
    let long = "\"a long note, which runs on from one window into the next\"";
    let plain = "a plain note that is longer than the sixty-four bytes of one window";
    let notes = [
        "",
        "17",
        "\"k-7\"",
        "\"-x\"",
        "\"\"",
        "-3",
        "=1",
        plain,
        "\"a1,\"\"b2\"\"\"",
        long,
        "5\" disk",
        "\"two\nlines,a1,a1,\"",
        "é",
    ];
    let squares = ["a1", "H8", "a1", " e2", "\"d5\""];
    let mut row = || {
        let notes = if rng.bool() { &notes[..3] } else { &notes };
        let cells = [notes, &squares, &squares, notes].map(|choices| pick(rng, choices));
        cells.join(",") + &pick(rng, &["\n", "\r\n", "\r"])
    };
    let text = (0..count).map(|_| row()).collect();
    damaged(rng, text)
}

/// Taken one at a time, records are too short for the quick readers' windows.
fn assert_same_in_bulk(text: &[u8], options: &[&str]) {
    let answer = |set, bytes| {
        let (worker, chunker) = prepare(text, options, set);
        let batch = testing::answer(worker, chunker, bytes).unwrap();
        (batch.output().escape_ascii().to_string(), batch.lines, batch.records)
    };
    let expected = answer(InstructionSet::Scalar, 0);
    for set in instruction_sets() {
        let got = answer(set, 64 << 10);
        let mut lines = got.0.split("\\n").zip(expected.0.split("\\n"));
        let difference = lines.find(|(got, expected)| got != expected);
        assert!(got == expected, "{options:?} and {set}: {difference:?}");
    }
}

#[test]
fn rows_agree() {
    let mut rng = Rng::with_seed(2);
    let choices: [&[&str]; 5] = [
        &[],
        &["--fields", "*,moves"],
        &["--fields", "*,moves,error", "--format", "json"],
        &["--fields", "To,id,From,piece", "--format", "plain"],
        &["--fields", "id,moves", "--block", "a1"],
    ];
    for header in ["id,to,from,note\n", "id,from,to,note\n", "id,from,to\n"] {
        let rows = (0..ROUNDS / 20).flat_map(|_| random_rows(&mut rng, 2));
        let text = Vec::from_iter(header.bytes().chain(rows));
        choices.iter().for_each(|options| assert_same_in_bulk(&text, options));
    }
}

#[test]
fn rows_with_a_piece_agree() {
    let mut rng = Rng::with_seed(4);
    let squares = ["a1", "H8", "c2", "d5"];
    let pieces = ["knight", "rook", "bishop", "horse", "giraffe", "", "Queen", "\"king\"", "pawn", "rok"];
    let mut row =
        || [&squares[..], &squares, &pieces].map(|choices| pick(&mut rng, choices)).join(",") + "\n";
    let text = "from,to,piece\n".to_owned() + &String::from_iter((0..ROUNDS / 4).map(|_| row()));
    let choices: [&[&str]; 3] = [&[], &["--fields", "*,moves"], &["--format", "json", "--block", "b2,b3"]];
    choices.iter().for_each(|options| assert_same_in_bulk(text.as_bytes(), options));
}

#[test]
fn rows_and_lines_keep_their_numbers() {
    let mut rng = Rng::with_seed(5);
    let clean = "a1 h8\ng1 f3\n".repeat(6);
    let lines =
        ["e2 e4\n", "A1,h8\r\n", "b7 -> b7 # a note\n", "\n", "# a note\n", "0 0 1 2\n", "e9 e4\n", &clean];
    let text = String::from_iter((0..ROUNDS / 4).map(|_| pick(&mut rng, &lines)));
    for fields in ["line,moves", "line", "line,error", "line,to,route", "moves,line"] {
        for format in ["csv", "json", "plain"] {
            assert_same_in_bulk(text.as_bytes(), &["--fields", fields, "--format", format]);
        }
    }
}

#[test]
fn skipping_rows_finds_the_same_last_record() {
    let mut rng = Rng::with_seed(3);
    let framing = Quoted(b',');
    for _ in 0..ROUNDS {
        let text = random_rows(&mut rng, 10);
        let text = &text[..rng.usize(..text.len())];
        let mut len = 0;
        while let Some(record) = framing.first_record(&text[len..], false) {
            len += record.next;
        }
        assert_eq!(framing.whole_records(text), len, "{}", text.escape_ascii());
    }
}
