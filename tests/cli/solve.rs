//! The answers of `solve`, on every path.

use fastrand::Rng;
use knightmoves_search::{Square, knight_distance};

use crate::command::{ANSWERS, CLEAN, Folder, INSTRUCTION_SETS, feed, finish};

#[test]
fn each_format_has_its_rows() {
    let error = "'a1 a9': a9 is off the 8x8 board; expected a square from a1 to h8";
    for (options, expected) in [
        (
            "",
            format!(
                "To get from e2 to e4 takes 2 knight moves.\nThere is no knight route from (0,0) to (1,1).\nerror in line 3: {error}\n"
            ),
        ),
        ("--format plain", "2\n-1\nerror\n".into()),
        ("--format plain --route", "2 e2 c3 e4\n-1\nerror\n".into()),
        ("--format csv", "from,to,moves\ne2,e4,2\n\"0,0\",\"1,1\",\n,,error\n".into()),
        (
            "--format csv --route",
            "from,to,moves,route\ne2,e4,2,e2 c3 e4\n\"0,0\",\"1,1\",,\n,,error,\n".into(),
        ),
        (
            "--format json --route",
            format!(
                r#"{{"from":"e2","to":"e4","piece":"knight","moves":2,"route":["e2","c3","e4"]}}
{{"from":"0,0","to":"1,1","piece":"knight","moves":null,"route":null}}
{{"line":3,"error":"{error}"}}
"#
            ),
        ),
    ] {
        let run = feed(&format!("--keep-going --block b3,c2 {options}"), "E2 e4\n0 0 1 1\na1 a9\n");
        assert_eq!((run.code, run.out), (2, expected));
    }
}

#[test]
fn files_are_answered_in_order() {
    let folder = Folder::with(&[("a", CLEAN.trim()), ("b", "to,from\ne4,e2\n")]);
    let out = finish(&mut folder.command("solve a - b"), CLEAN).ok();
    assert_eq!(out, ANSWERS.repeat(2) + ANSWERS.split_inclusive('\n').next().unwrap());
}

#[test]
fn every_pair_on_every_instruction_set() {
    let pairs = || Square::ALL.into_iter().flat_map(|from| Square::ALL.map(|to| (from, to)));
    let queries: String = pairs().map(|(from, to)| format!("{from} {to}\n")).collect();
    let sentence = |(from, to)| {
        format!("To get from {from} to {to} takes {} knight moves.\n", knight_distance(from, to))
    };
    let expected = pairs().map(sentence).collect::<String>().repeat(20);
    let folder = Folder::with(&[("in", &(queries.repeat(20) + "e2 e9\n" + &queries))]);
    for (set, threads) in INSTRUCTION_SETS.into_iter().zip([1, 7, 2]) {
        let run = finish(folder.command(&format!("in --threads {threads}")).env("KNIGHTMOVES_SIMD", set), "");
        run.refused("line 81921");
        assert!(run.out == expected, "{set}");
    }
}

/// Holds the fast paths against the tolerant reader, which alone reads lines that trail off in blanks.
fn check_against_slow_path(lines: &[(String, &str)], options: &[&str]) {
    let file =
        |blanks: &str| lines.iter().map(|(line, end)| format!("{line}{blanks}{end}")).collect::<String>();
    let folder = Folder::with(&[("fast", &file("")), ("slow", &file(&" ".repeat(128)))]);
    for options in options {
        let places = |errors: &str| {
            Vec::from_iter(errors.lines().map(|line| line.split([',', ':']).nth(3).unwrap().to_owned()))
        };
        let run = |file: &str, set| {
            let run = finish(
                folder.command(&format!("{file} --keep-going {options}")).env("KNIGHTMOVES_SIMD", set),
                "",
            );
            (
                Vec::from_iter(run.out.lines().map(|row| row.split("error").next().unwrap().to_owned())),
                places(&run.err),
            )
        };
        let expected = run("slow", "scalar");
        assert!(expected.0.len() > lines.len() / 2 && !expected.1.is_empty());
        for set in INSTRUCTION_SETS {
            assert!(run("fast", set) == expected, "{options} on {set}");
        }
    }
}

fn damage(line: &mut String, rng: &mut Rng) {
    let at = rng.usize(..line.len());
    line.replace_range(
        at..at + rng.usize(..2),
        ["", " ", "/", "0", "1", "8", "9", "i", "K", "`", "-", "\0", "b", ":"][rng.usize(..14)],
    );
}

#[test]
fn fast_paths_agree_with_the_tolerant_reader() {
    let mut rng = Rng::with_seed(1);
    let mut lines = vec![("e2 e4".to_owned(), "\n")];
    for _ in 0..150 {
        let (gap, end) =
            ([" ", " ", ",", ", ", "", "->"][rng.usize(..6)], ["\n", "\n", "\r\n", "\r"][rng.usize(..4)]);
        let upper = rng.u8(..5) == 0;
        for _ in 0..rng.usize(..600) {
            let mut line = format!("{}{gap}{}", Square::ALL[rng.usize(..64)], Square::ALL[rng.usize(..64)]);
            if rng.u16(..400) == 0 {
                damage(&mut line, &mut rng);
            }
            lines.push((if upper { line.to_uppercase() } else { line }, end));
        }
    }
    let options = [
        "",
        "--format plain",
        "--format csv --piece king",
        "--format json",
        "--block c3,d4 --piece bishop",
        "--route --board 7",
    ];
    check_against_slow_path(&lines, &options);
}

#[test]
fn long_tables_keep_their_rows_and_line_numbers() {
    let mut rng = Rng::with_seed(4);
    let (mut table, mut expected) = ("note,to,from\r\n".to_owned(), String::new());
    for _ in 0..30_000 {
        let [from, to] = [(); 2].map(|()| Square::ALL[rng.usize(..64)]);
        let note = ["", "plain", "\"a1,b2\"", "\"x\n,a1,a1\n\"", "5\" disk"][rng.usize(..5)];
        table += &format!("{note},{to},{from}\r\n");
        expected += &format!("{}\n", knight_distance(from, to));
    }
    let last_line = table.lines().count() + 1;
    let folder = Folder::with(&[("in", &(table + ",e2,e9\r\n"))]);
    for set in INSTRUCTION_SETS {
        let run = finish(folder.command("in --format plain").env("KNIGHTMOVES_SIMD", set), "");
        run.refused(&format!("line {last_line}:"));
        assert!(run.out == expected, "{set}");
    }
}

#[test]
fn quick_positions_agree_with_the_tolerant_reader() {
    let mut rng = Rng::with_seed(2);
    let fens = [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "8/2p5/3p4/KP5r/1R3pPk/8/4P3/8 b - g3 12 105",
        "8/8/8/3q4/8/8/8/8",
        "1n1n1n1n/n1n1n1n1/1n1n1n1n/n1n1n1n1/1N1N1N1N/8/8/N1N1N1N1 b k - 0 1",
    ];
    let mut lines = vec![("e2 e4".to_owned(), "\n")];
    for _ in 0..20_000 {
        let mut line = format!(
            "{} {} {}",
            Square::ALL[rng.usize(..64)],
            Square::ALL[rng.usize(..64)],
            fens[rng.usize(..4)]
        );
        (0..rng.usize(..3)).for_each(|_| damage(&mut line, &mut rng));
        lines.push((line, ["\n", "\r\n"][rng.usize(..2)]));
    }
    check_against_slow_path(
        &lines,
        &["--format csv", "--piece pawn", "--safe --piece knight --format plain"],
    );
}

#[test]
fn quick_numbers_agree_with_the_tolerant_reader() {
    let mut rng = Rng::with_seed(3);
    let mut lines = vec![("1 1 2 2".to_owned(), "\n")];
    for _ in 0..10_000 {
        let numbers = [(); 4].map(|()| (rng.i64(-(1 << 57)..1 << 60) >> rng.u32(..64)).to_string());
        let mut line = numbers.join([" ", " ", ",", "\t"][rng.usize(..4)]);
        (0..rng.usize(..2)).for_each(|_| damage(&mut line, &mut rng));
        lines.push((line, ["\n", "\r\n", "\r"][rng.usize(..3)]));
    }
    let options = [
        "--board infinite",
        "--board infinite --format json --origin 1",
        "--board 1000000000 --format csv --piece king",
        "--format plain --board infinite",
    ];
    check_against_slow_path(&lines, &options);
}

#[test]
fn lines_may_bring_their_own_positions() {
    let lines = "a1 a8 8/8/8/8/p7/8/8/R7\ne2 e4\na1,a4,\"8/8/8/8/p7/8/8/R7 b - - 0 1\"\n";
    assert_eq!(feed("--format plain", lines).ok(), "3\n2\n1\n");
    assert_eq!(feed("--format plain", "fen,to,from\n8/8/8/8/p7/8/8/R7 w - -,a8,a1\n,e4,e2\n").ok(), "3\n2\n");
    feed("--safe", lines).refused("line 2: 'e2 e4': --safe needs a position");
    feed("--board 9", lines).refused("8x8");
}

#[test]
fn numbers_are_read_on_any_board() {
    assert_eq!(
        feed("--board 100", "0 0 30 50\n").ok(),
        "To get from (0,0) to (30,50) takes 28 knight moves.\n"
    );
    let lines =
        "0 0 -1 -1\n(0,0) -> (2,2)\n0,0-1,2\n0,0--1,2\na1 b3\n-1000000000000000000 0 1000000000000000000 0\n";
    assert_eq!(feed("--board infinite --format plain", lines).ok(), "2\n4\n1\n1\n1\n1000000000000000000\n");
    assert_eq!(feed("--origin 1 --format csv", "1 1 c2\n").ok(), "from,to,moves\n\"1,1\",\"3,2\",1\n");
    feed("--board infinite", "0 0 0 18446744073709551617\n").refused("10^18");
}

#[test]
fn batches_on_a_grid_keep_their_order() {
    let grid = "..........\n".repeat(4) + "##########\n##########\n" + &"..........\n".repeat(4);
    let folder = Folder::with(&[
        ("grid", &grid),
        ("ragged", "..\n.\n"),
        ("in", &"a1 b3\na1 a10\na5 a1\nj1 a1\n".repeat(500)),
    ]);
    for threads in [1, 3] {
        let run = folder.run(&format!("in --grid grid --keep-going --format plain --threads {threads}"));
        assert_eq!(run.out, "1\n-1\nerror\n5\n".repeat(500));
        let run =
            folder.run(&format!("in --grid grid --keep-going --format plain --route --threads {threads}"));
        assert_eq!(run.out.matches("1 a1 b3\n-1\nerror\n5 j1 ").count(), 500);
    }
    folder.run("in --grid ragged").refused("ragged: line 2");
}
