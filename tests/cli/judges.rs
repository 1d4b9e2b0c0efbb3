//! Files in the judges' own shapes, rows counted from the top, and files made to order.

use fastrand::Rng;

use crate::command::{Folder, feed, run};

const THREE_LINES: &str = "--layout 'count: board x1 y1 x2 y2'";

#[test]
fn words_are_read_like_the_same_queries_in_a_table() {
    let mut random = Rng::with_seed(1915);
    let mut words = String::from("\n 9000\r\n");
    let mut table = String::from("board,x1,y1,x2,y2\n");
    for _ in 0..9000 {
        let side = random.choice([3, 8, 40, 300, 5000]).unwrap();
        let row = [side, random.u32(..side), random.u32(..side), random.u32(..side), random.u32(..side)];
        table += &(row.map(|number| number.to_string()).join(",") + "\n");
        for number in row {
            let zero = if random.u8(..100) == 0 { "0" } else { "" };
            words +=
                &format!("{zero}{number}{}", random.choice([" ", "\n", "\r\n", " \n\n\t", "\r"]).unwrap());
        }
    }
    for options in ["", "--matrix --format json", "--format csv --threads 3", "--fields to,moves"] {
        assert!(
            feed(&format!("{THREE_LINES} {options}"), &words).ok() == feed(options, &table).ok(),
            "{options}"
        );
    }
}

#[test]
fn words_that_are_squares_are_read_like_lines() {
    let lines = run("generate 2000").ok();
    let words = String::from_iter(lines.lines().map(|line| format!("1 {}\t", line.replace(' ', "\n"))));
    for options in ["", "--piece bishop --format json", "--board infinite"] {
        assert!(
            feed(&format!("--layout '_ from to' {options}"), &words).ok() == feed(options, &lines).ok(),
            "{options}"
        );
    }
}

#[test]
fn a_value_takes_no_word() {
    let text = "_ 2 3\n".repeat(100) + &"7 2 3\n".repeat(100);
    let answers = feed("--layout '_ x1=1 y1=1 board=1000 x2 y2' --origin 1", &text).ok();
    assert_eq!(answers, "To get from (1,1) to (2,3) takes 1 knight moves.\n".repeat(200));
    assert_eq!(feed("--layout 'piece to from=a1' --format plain", "rook h8\nking\nh8").ok(), "2\n7\n");
}

#[test]
fn a_bad_query_is_named_by_its_line() {
    let good = "8\r\n0 0\r\n7 0\r\n\r\n".repeat(5000);
    for (rest, message) in [
        ("8\n0 0\n7\n\n", "line 20004: '8 0 0 7': the input ends before y2"),
        ("8\n0 0\n7 x\n", "line 20002: '8 0 0 7 x': y2: "),
        ("", "announces 5001 queries, but 5000 follow"),
        (&"9".repeat(100_000), "64 KiB"),
    ] {
        let failed = feed(&format!("{THREE_LINES} --keep-going"), format!("5001\n{good}{rest}"));
        assert!(failed.err.replace('"', "'").contains(message), "{}", failed.err);
    }
    assert!(feed(THREE_LINES, "\nmany\n").err.contains("line 2"));
    assert!(feed("", "3\n8\n0 0\n7 0\n").err.contains("--layout"));
    for layout in [
        "'x1 y1 x2'",
        "'from to to'",
        "'from y2'",
        "'from=a1 to=a2'",
        "'from too'",
        "'from to board' --board 9",
    ] {
        assert!(feed(&format!("--layout {layout}"), "").err.contains("--layout"), "{layout}");
    }
}

#[test]
fn a_matrix_counts_rows_from_the_top_of_each_board() {
    let rows = "board,from,to\n3x2,\"0,0\",c2\n3x5,\"0,0\",c5\n";
    let answers = feed("--matrix --block 0,1 --piece wazir --route --format plain", rows).ok();
    assert_eq!(answers, "4 0,0 1,0 1,1 1,2 0,2\n".repeat(2));
    assert!(
        run("route --matrix --board 4x3 0,0 3,1")
            .err
            .contains("3,1 is off the 4x3 board; expected a square from 0,0 to 2,3")
    );
    assert!(run("route --matrix --board infinite 0,0 3,1").err.contains("top"));
}

#[test]
fn generated_queries_are_answered_under_the_same_rules() {
    let folder =
        Folder::with(&[("sparse", &(("#".repeat(200) + "\n").repeat(200) + "..." + &"#".repeat(197)))]);
    let grid = format!("--grid {} --piece king", folder.path("sparse").display());
    for rules in
        ["", "--board infinite", "--board 3x30 --matrix --origin 1", "--fen 8/8/8/3q4/8/8/8/N7", &grid]
    {
        let queries = run(&format!("generate 500 {rules}")).ok();
        let answers = feed(&format!("--format plain {rules}"), &queries).ok();
        assert_eq!(answers.lines().filter(|&moves| moves != "-1").count(), 500, "{rules}");
    }
    assert!(run("generate 1 --board 1 --block a1").err.contains("no free square"));
}
