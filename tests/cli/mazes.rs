//! Grids, marks, and tours of positions and whole boards.

use serde_json::json;

use crate::command::{Folder, finish, run};

const MARKED: &str = "E.......S\n.........\n....E....\n.........\nS........\n";
const QUEEN: &str = "--fen 8/8/8/3q4/8/8/8/8 --piece knight";

#[test]
fn walls_are_named_where_they_are_in_doubt() {
    let folder = Folder::with(&[("x", "KOO\nOOX\nFOO\n"), ("digits", "3 3\n0,0,0\n0,0,1\n0,0,0\n")]);
    folder.run("route K F --grid x").refused("--walls");
    assert_eq!(folder.run("route K F --grid x --walls # --format plain").ok(), "a3 c2 a1\n");
    for options in ["--grid x --walls X", "--grid digits --walls 1"] {
        let named = folder.run(&format!("route a3 a1 {options} --format json"));
        assert_eq!(named.err, "");
        assert_eq!(named.json()["moves"], 6);
    }
    folder.run("route a3 a1 --grid digits").refused("--walls");
    run("route a3 a1 --walls X").refused("--grid");
}

#[test]
fn marks_stand_for_their_nearest_squares() {
    let folder = Folder::with(&[("maze", MARKED)]);
    let answer =
        |command: &str| folder.run(&format!("{command} --grid maze --piece rook --format json")).json();
    assert_eq!(answer("route S E")["route"], json!(["a1", "a5"]));
    assert_eq!(answer("route e1 E")["to"], "e3");
    assert_eq!(answer("map S")["sources"], json!(["a1", "i5"]));
    assert_eq!(answer("tour a1 E --open")["moves"], 3);
    let solved = finish(&mut folder.command("--grid maze --piece rook"), "S E\nb2 E\n");
    assert_eq!(
        solved.ok(),
        "To get from a1 to a5 takes 1 rook moves.\nTo get from b2 to e3 takes 2 rook moves.\n"
    );
    folder.run("route S Z --grid maze").refused("marked 'Z'");
    run("route S E").refused("--grid");
}

#[test]
fn a_map_from_several_squares() {
    assert_eq!(run("map a1 c3 --board 3 --format plain").ok(), "2 1 0\n1 -1 1\n0 1 2\n");
    assert!(run("map a1 a1 --format json").json().get("sources").is_none());
    run("map a1 j9").refused("j9 is off");
    run("map a1 b2 --block b2").refused("b2 is blocked");
}

#[test]
fn tours_of_positions() {
    assert_eq!(run(&format!("tour h8 h6 {QUEEN} --safe --open --format plain")).ok(), "6\n");
    assert_eq!(run(&format!("tour h8 h6 {QUEEN} --open --format plain")).ok(), "2\n");
    run(&format!("tour h8 d5 {QUEEN} --open")).refused("d5 is occupied by an enemy");
    assert!(run(&format!("tour h8 d4 {QUEEN} --safe")).ok().contains("2 squares: d4 is attacked."));
    assert!(run("tour a1 c3 --fen 8/8/8/8/8/2P5/8/R7").ok().contains(": c3 is occupied."));
    assert!(run("tour a1 c3 --block c3 --format plain").err.contains("c3 is blocked"));
    run("tour a1 h8 --safe").refused("--fen");
    run("tour a1 h8 --piece horse --block c3").refused("horse");
}

#[test]
fn tours_of_whole_boards() {
    let tour = run("tour --whole 3,4 --board 30x11 --format json").json();
    assert_eq!(
        (&tour["moves"], &tour["route"][0], &tour["route"][330]),
        (&json!(330), &json!("3,4"), &json!("3,4"))
    );
    assert!(
        run("tour --whole --board 5")
            .ok()
            .starts_with("There is no closed knight tour of the whole board from a1.")
    );
    assert_eq!(run("tour --whole --board 5 --open --format plain").ok(), "24\n");
    run("tour --whole a1 b2").refused("one square");
    run("tour --whole j9").refused("j9 is off");
    run("tour --whole --board 1001").refused("10^6 squares");
    run("tour --whole --board 9 --piece king").refused("64 free squares");
}

#[test]
fn digits_are_marks_only_where_they_are_no_coordinates() {
    let folder = Folder::with(&[("maze", "3 1 1 1\n1 1 0 1\n1 1 1 4\n")]);
    let solve = |queries| finish(&mut folder.command("--grid maze --walls 0 --format plain"), queries);
    assert_eq!(solve("3 4\na3 4\n0 2 3 0\n").ok(), "3\n3\n3\n");
    solve("3 4\n0 2 3\n").refused("line 2");
}

#[test]
fn a_tour_that_ran_out_of_time_is_not_called_none() {
    let run = run("tour 0,0 15998,15998 0,15998 --board 16000 --piece camel --time-limit 0 --format plain");
    assert_eq!((run.code, run.out.as_str()), (1, "unknown\n"));
}
