//! The readers that work on masks, against the tolerant one.

use fastrand::Rng;
use fearless_simd::dispatch;
use knightmoves_search::{InstructionSet, Notation, Origin};

use super::layout::Layout;
use super::record::Framing;
use super::row::row;
use super::simple;
use crate::machine::Machine;

const ROUNDS: usize = 20_000;

fn pick(rng: &mut Rng, choices: &[&str]) -> String {
    choices[rng.usize(..choices.len())].to_owned()
}

/// Now and then, puts a troublesome byte into the text or over one of its own.
fn damaged(rng: &mut Rng, text: String) -> Vec<u8> {
    let mut bytes = text.into_bytes();
    while rng.bool() {
        let at = rng.usize(..bytes.len());
        bytes.splice(at..at + rng.usize(..2), rng.choice(*b"\"\",, \t\r\n#->a1i9\0\xc2\xa0\xe3\x80"));
    }
    bytes
}

fn machines() -> impl Iterator<Item = Machine> {
    InstructionSet::available().map(|instruction_set| Machine { instruction_set, threads: None })
}

/// The pairs and the number of lines that the tolerant reader finds in the records up to `len`.
fn read_slowly(layout: Layout, text: &[u8], len: usize) -> (Vec<usize>, u64) {
    let (mut pairs, mut lines, mut at, mut normal) = (Vec::new(), 0, 0, Vec::new());
    while at < len {
        let record = layout.framing().first_record(&text[at..], true).unwrap();
        if let Some(query) = layout.query(&text[at..][..record.len], Origin::Zero, &mut normal).unwrap() {
            assert_eq!((query.notation, query.fen), (Notation::Algebraic, None));
            pairs.push(simple::pair(query.from.square().unwrap(), query.to.square().unwrap()));
        }
        (at, lines) = (at + record.next, lines + record.lines);
    }
    assert_eq!(at, len, "it stopped within a record");
    (pairs, lines)
}

#[test]
fn untidy_lines_agree() {
    let (mut rng, mut taken_lines) = (Rng::with_seed(1), 0);
    let parts: [&[&str]; 6] = [
        &["", "", " ", "\""],
        &["a1", "H8", "e2"],
        &[" ", "", ", ", "-", " -> ", "\",\"", "\u{a0}", "\u{3000}", "\t"],
        &["h1", "A8", "d5"],
        &["", "", "", ";", " # b2-b3 #"],
        &["\n", "\r\n", "\r", "\n\n", "\n# note\r\n"],
    ];
    for _ in 0..ROUNDS {
        let text = parts.iter().cycle().take(6 * 16).map(|choices| pick(&mut rng, choices)).collect();
        let (text, has_comments) = (damaged(&mut rng, text), rng.bool());
        for machine in machines() {
            let (window, mut pairs) = (text.first_chunk().unwrap(), Vec::new());
            let taken = dispatch!(machine.level(), simd => simple::lines(simd, window, has_comments, |pair| {
                pairs.push(pair);
                true
            }));
            let layout = if has_comments { Layout::Free } else { Layout::Headed };
            assert_eq!(
                (pairs, taken.lines),
                read_slowly(layout, &text, taken.len),
                "{}",
                text.escape_ascii()
            );
            taken_lines += taken.lines;
        }
    }
    assert!(taken_lines > 2 * (ROUNDS * machines().count()) as u64);
}

/// Rows of a note, two squares and a note.
fn random_rows(rng: &mut Rng, count: usize) -> Vec<u8> {
    let long = "\"a long note, which runs on from one window into the next\"";
    let notes = ["", "17", "\"a1,\"\"b2\"\"\"", long, "5\" disk", "\"two\nlines,a1,a1,\"", "é"];
    let squares = ["a1", "H8", " e2", "\"d5\""];
    let mut row = || {
        let cells = [&notes[..], &squares, &squares, &notes].map(|choices| pick(rng, choices));
        cells.join(",") + &pick(rng, &["\n", "\r\n", "\r"])
    };
    let text = (0..count).map(|_| row()).collect();
    damaged(rng, text)
}

#[test]
fn rows_agree() {
    let (mut rng, mut taken_rows) = (Rng::with_seed(2), 0);
    for _ in 0..ROUNDS {
        let header = pick(&mut rng, &["id,to,from,note", "id,from,to,note", "id,from,to"]);
        let Some((layout @ Layout::Columns(columns), _)) = Layout::from_header(header.as_bytes()) else {
            panic!("{header} names columns")
        };
        let text = [random_rows(&mut rng, 1), random_rows(&mut rng, 8)].concat();
        for (pair, len) in
            machines().filter_map(|machine| dispatch!(machine.level(), simd => row(simd, columns, &text)))
        {
            assert_eq!((vec![pair], 1), read_slowly(layout, &text, len), "{}", text.escape_ascii());
            taken_rows += 1;
        }
    }
    assert!(taken_rows > ROUNDS * machines().count() / 6);
}

#[test]
fn skipping_rows_finds_the_same_last_record() {
    let (mut rng, framing) = (Rng::with_seed(3), Framing::Quoted(b','));
    for _ in 0..ROUNDS {
        let text = random_rows(&mut rng, 10);
        let (text, mut len) = (&text[..rng.usize(..text.len())], 0);
        while let Some(record) = framing.first_record(&text[len..], false) {
            len += record.next;
        }
        assert_eq!(framing.whole_records(text, false).unwrap_or(0), len, "{}", text.escape_ascii());
    }
}
