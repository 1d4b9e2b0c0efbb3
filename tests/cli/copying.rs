//! Games written as PGN, and positions as EPD.

use crate::command::{Folder, feed};

const ANNOTATED: &str = "[White \"North\"]\r\n\r\n1.e4!  {best} (1.d4 d5) e5 1-0 {on time}\r\n\r\n";

fn movetext(options: &str, input: &str) -> String {
    feed(&format!("games {options}"), input).ok().split("\n\n").nth(1).unwrap().to_owned()
}

#[test]
fn a_copy_has_all_that_was_written_with_any_number_of_threads() {
    let text = format!("; a remark\n{ANNOTATED}{{between games}}\n\n1. d4 *\n\n").repeat(5000);
    for threads in [1, 3] {
        assert!(feed(&format!("games --format pgn --threads {threads}"), &text).ok() == text);
    }
    assert_eq!(feed("games --format pgn --limit 1", &text).ok(), ANNOTATED);
}

#[test]
fn a_copy_gets_a_result_where_it_has_none() {
    for (input, copy) in [
        ("[Result \"0-1\"]\n\n1. e4\n\x1a", "[Result \"0-1\"]\n\n1. e4 0-1\n\n"),
        ("1. e4 ; so far", "1. e4 ; so far\n*\n\n"),
        ("[A \"b\"]", "[A \"b\"]\n\n*\n\n"),
    ] {
        assert_eq!(feed("games --format pgn", input).ok(), copy);
    }
}

#[test]
fn parts_are_stripped_and_variations_are_checked() {
    assert_eq!(movetext("--tidy", ANNOTATED), "1. e4 $1 {best} (1. d4 d5) 1... e5 {on time} 1-0");
    assert_eq!(movetext("--strip comments,nags", ANNOTATED), "1. e4 (1. d4 d5) 1... e5 1-0");
    assert_eq!(movetext("--strip variations,comments", ANNOTATED), "1. e4 $1 e5 1-0");
    let bad = "1. d4 *\n\n1. e4\n(1. Ke3) *\n\n1. c4 *";
    feed("games --tidy", bad).refused("line 4: move 1. 'Ke3'");
    assert_eq!(feed("games --tidy --keep-going", bad).out.matches("[Event").count(), 2);
    feed("games --tidy --format csv", bad).refused("--tidy");
    feed("games --format pgn --fields plies", bad).refused("--fields");
}

#[test]
fn a_row_becomes_a_game_and_its_text_stays_text() {
    let table = "white,FEN x,2nd,moves\nNorth,\"a\"\"]\n[b\",,\"e4; e5 (c5)\"\n";
    let pgn = feed("games --format pgn", table).ok();
    assert!(
        pgn.contains("[White \"North\"]\n") && pgn.contains("[FEN_x \"a\\\"] [b\"]\n[X_2nd \"\"]\n"),
        "{pgn}"
    );
    assert!(pgn.ends_with("\n1. e4 e5 (1... c5) *\n\n"), "{pgn}");
    let from_json = feed("games --format pgn", "{\"moves\":[\"e2e4\"],\"Result\":\"1-0\"}").ok();
    assert!(from_json.ends_with("\n1. e4 1-0\n\n"), "{from_json}");
}

#[test]
fn epd_is_copied_and_other_positions_get_their_clocks() {
    let epd = "k7/8/8/8/8/8/8/7K w - -  id \"a; b\";\n";
    let written = feed("positions --format epd", format!("{epd}k7/8/8/8/8/8/8/7K b - - 3 9\n")).ok();
    assert_eq!(written, format!("{epd}k7/8/8/8/8/8/8/7K b - - hmvc 3; fmvn 9;\n"));
}

#[test]
fn only_all_of_a_file_may_take_its_place() {
    let folder = Folder::with(&[("a.pgn", ANNOTATED), ("b.pgn", ANNOTATED)]);
    for options in ["--strip nags", "--unique", "--shard 1/2", "--where plies=2", "--limit 1 b.pgn"] {
        folder.run(&format!("games {options} a.pgn -o a.pgn")).refused("also the output");
        assert_eq!(folder.read("a.pgn"), ANNOTATED);
    }
    folder.run("games a.pgn --tidy -o a.pgn").ok();
    assert!(folder.read("a.pgn").contains("{on time} 1-0"));
}

#[test]
fn tidying_keeps_a_nag_past_the_standard_and_gives_the_tags_their_form() {
    let tidy = feed("games --tidy", "[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"] 1. O-O $300 *").ok();
    assert!(tidy.contains("[SetUp \"1\"]") && tidy.contains("O-O {$300}"), "{tidy}");
    assert!(feed("games --format pgn", "date,moves\n2024-05-31,e4\n").ok().contains("[Date \"2024.05.31\"]"));
}

#[test]
fn padding_at_the_end_of_a_file_is_no_part_of_its_last_comment() {
    assert!(feed("games --tidy", "1. e4 ; best\0\0").ok().ends_with("1. e4 {best} *\n\n"));
}
