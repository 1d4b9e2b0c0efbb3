//! Files as people and spreadsheets write them.

use std::io::Write;

use crate::command::{ANSWERS, CLEAN, Dialogue, Folder, command, feed};

/// The clean queries in another pattern, with `{a}` and `{b}` for the squares.
fn each(pattern: &str) -> String {
    CLEAN.lines().map(|line| pattern.replace("{a}", &line[..2]).replace("{b}", &line[3..])).collect()
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
}

#[test]
fn every_layout_reads_like_a_clean_file_at_any_size() {
    let gaps = ["\t", "   ", "\u{a0}", "\u{3000}", ",", ", ", ";", "-", " -> ", "", "，"]
        .map(|gap| format!("{{a}}{gap}{{b}}\n"));
    let others = [
        ("", "{a} {b}\r\n"),
        ("", "{a} {b}\r"),
        ("# café\n\n", " {a} {b}  # note\n,,\n"),
        ("", "\"{a}\",\"{b}\"\n"),
        ("From;To\r\n", "{a};{b}\r\n;\r\n"),
        ("to,from\n", "{b},{a}\n"),
        ("# to from\n", "{b} {a}\n"),
        ("# from to\n# more\n", "{a} {b} # note\n"),
        ("# name, from, to\n", "{a} {b}\n"),
        ("#from start to end\n", "{a} {b} # note\n"),
        ("# from to pairs\n", "{a}-{b}\n# note\n"),
        ("# id,from,to\n", "1,{a},{b}\n"),
        ("Round1 Game2\nfrom,to,\"Notes\n(optional)\"\n", "{a},{b},\"x\ny\"\x1a\n"),
        ("#,from,to\n", "#7,{a},{b}\n"),
        ("id start end\n", "7   {a}\t{b}\n"),
        ("Moves from here to there\nFrom here to there\n,,\nid,Start,End\n", "1,{a},{b}\n"),
        ("note,source,target\n", "\"h1, \"\"or\"\"\r\nh1 h8\",{a},{b}\n"),
        ("from\tto\tnote\n", "{a}\t{b}\t5\" board，wide\n"),
    ];
    for (head, pattern) in gaps.iter().map(|gap| ("", gap.as_str())).chain(others) {
        for times in [1, 12_000] {
            let run = feed("--threads 3", head.to_owned() + &each(pattern).repeat(times));
            assert!(
                run.code == 0 && run.out == ANSWERS.repeat(times),
                "{head:?} {pattern:?} x{times}: {}",
                run.err
            );
        }
    }
}

#[test]
fn every_encoding_reads_like_a_clean_file() {
    let widen = |c: char| if c.is_alphanumeric() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
    for content in [
        CLEAN.to_uppercase().into_bytes(),
        CLEAN.chars().map(widen).collect::<String>().into_bytes(),
        format!("\u{feff}4\n{}\x1a", CLEAN.trim()).into_bytes(),
        [b"# d\xe9j\xe0\n", CLEAN.as_bytes()].concat(),
        utf16(CLEAN, u16::to_le_bytes),
        gzip(utf16(CLEAN, u16::to_be_bytes)),
        [gzip(&CLEAN[..8]), gzip(&CLEAN[8..])].concat(),
        zstd::encode_all(CLEAN.as_bytes(), 1).unwrap(),
    ] {
        let run = feed("", &content);
        assert_eq!((run.code, &*run.out, &*run.err), (0, ANSWERS, ""), "{content:?}");
    }
}

#[test]
fn a_bad_line_is_named_and_quoted() {
    for line in [
        "e2",
        "e2 e9",
        "i1 a1",
        "e0 e4",
        "e2 e44",
        "e2 e4 e6",
        "2e 4e",
        "7",
        "1,000 2,000",
        "e2 e4 8/8",
        "1 2 3",
    ] {
        let run = feed("", format!("{CLEAN}{line}\n{CLEAN}"));
        run.refused(&format!("standard input, line 5: '{line}': "));
        assert_eq!(run.out, ANSWERS);
    }
    feed("", "e2 \x1b[2Je4\n").refused(r"'e2 \u{1b}[2Je4'");
    feed("", "from,to\n# note\n").refused("line 2");
    feed("", "id,from,to\n1,a1,b2,c3\n").refused("at most 3 cells");
    feed("", "id,from,to\n1,a1\n").refused("expected 3 cells");
}

#[test]
fn titles_are_noted_or_refused() {
    let titled = |titles: usize| feed("", "May\n".repeat(titles) + "from,to\n" + CLEAN);
    assert_eq!(titled(20).err.matches("skipped the title 'May'").count(), 20);
    titled(21).refused("line 1: 'May'");
    feed("", format!("\nMay\n{CLEAN}")).refused("line 2: 'May'");
    assert_eq!(feed("--keep-going --format plain", "May\nJune\ne2 e4\n").out, "error\nerror\n2\n");
}

#[test]
fn what_only_looks_like_a_header_loses_nothing() {
    assert_eq!(feed("--format plain", "# FROM TO position\ne2 e4 8/8/8/8/8/8/4R3/8\n").ok(), "1\n");
    feed("", "from e2 to e4\n").refused("line 1");
    feed("", "from,to\nfrom a1 to h8\n").refused("line 2");
    assert_eq!(feed("--format plain --keep-going", "# id,from,to\n1,e2,zz\n2,e2,e4\n").out, "error\n2\n");
}

#[test]
fn a_wrong_count_fails_after_the_answers() {
    let run = feed("", format!("5\n{CLEAN}"));
    run.refused("announces 5 queries, but 4 follow");
    assert_eq!(run.out, ANSWERS);
}

#[test]
fn a_header_is_found_under_any_number_of_comments() {
    let comments = "# from here to there\n".repeat(50_000);
    let run = feed("--fields line,from", format!("{comments}# to from\ne4 e2\n"));
    assert_eq!(run.ok(), "line,from\n50002,e2\n");
}

#[test]
fn compression_is_named_for_what_it_is() {
    for level in 1..=9 {
        feed("", format!("BZh{level}1AY&SY")).refused("bzip2");
    }
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(CLEAN.as_bytes()).unwrap();
    let padded = [encoder.finish().unwrap(), vec![0; 100_000]].concat();
    assert_eq!(feed("", padded.repeat(2)).ok(), ANSWERS.repeat(2));
    feed("", [&padded[..], b"junk"].concat()).refused("damaged");
    // A frame of zstd whose window is 4 GiB.
    feed("", b"\x28\xb5\x2f\xfd\x00\xb0\x01\x00\x00").refused("more memory");
}

#[test]
fn damage_loses_only_its_own_line() {
    let long = "e".repeat(300_000);
    let run = feed("--keep-going --format plain", format!("e2 e4\n{long}\r\na1 b2\nx\n"));
    assert_eq!(run.out, "2\nerror\n4\nerror\n");
    run.refused("64 KiB");
    run.refused("line 4");
    let run =
        feed("--keep-going --format plain", "id,from,to\n\"open,e2,e4\n\"two\nlines\",a1,b2\n3,a1,z9\n");
    assert_eq!(run.out, "error\n4\nerror\n");
    run.refused("line 5");
}

#[test]
fn a_file_and_a_pipe_agree_on_lines_near_the_limit() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut piece = |_| match rng.u8(..6) {
        0 => "e".repeat(rng.usize(65_530..65_540)) + "\r\n",
        1 => format!("e2 e4{}\r", " ".repeat([65_531, 65_532, 200_000][rng.usize(..3)])),
        _ => each(["{a} {b}\r\n", "{a} {b}\r", "{a},{b}\n\n"][rng.usize(..3)]).repeat(rng.usize(..3000)),
    };
    let text = format!("\u{feff}{}", String::from_iter((0..60).map(&mut piece)).trim_end());
    let options = "--keep-going --format json --threads 3";
    let from_file = Folder::with(&[("in", &text)]).run(&format!("in {options}"));
    assert!(from_file.code == 2 && from_file.out == feed(options, &text).out);
}

#[test]
fn damaged_and_foreign_files_are_refused() {
    let whole = gzip(CLEAN.repeat(9999));
    feed("", &whole[..whole.len() - 30]).refused("cut short");
    feed("", b"PK\x03\x04....").refused("zip");
    feed("", [0xff; 99]).refused(r"\xff");
}

#[test]
fn a_dialogue_never_waits() {
    let mut dialogue = Dialogue::start(&mut command("--format plain --keep-going"));
    for (question, answer) in [("hello\n", "error"), ("e2 e4\r", "2"), ("\na1 b2\nb1", "4"), (" c3\n", "1")] {
        dialogue.say(question);
        assert_eq!(dialogue.hear().unwrap(), answer);
    }
}

#[test]
fn a_bad_line_ends_the_run_while_the_pipe_stays_open() {
    let mut dialogue = Dialogue::start(&mut command("--format plain --threads 4"));
    dialogue.say(CLEAN.repeat(20_000) + "oops\n");
    assert_eq!(std::iter::from_fn(|| dialogue.hear()).count(), 80_000);
    assert_eq!(dialogue.child.wait().unwrap().code(), Some(2));
}
