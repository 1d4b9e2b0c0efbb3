//! `perft`'s statistics, suites and parts, and `uci`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Command;

use serde_json::json;

use crate::command::{BINARY, Folder, feed, run};

const ROOK: &str = "4k3/8/8/8/8/8/8/4K2R w K -";

#[test]
fn statistics_are_the_same_by_move() {
    let fen = "--fen 'r3k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6'";
    for depth in 0..4 {
        let whole = run(&format!("perft {depth} {fen} --stats --format json")).json();
        let mut divided = run(&format!("perft {depth} {fen} --stats --divide --format json")).json();
        assert!(divided.as_object_mut().unwrap().remove("moves").is_some());
        assert_eq!(whole, divided);
    }
    assert_eq!(run("perft 4 --stats --format plain").ok(), "197281 1576 0 0 0 469 0 8\n");
}

#[test]
fn the_speed_says_what_was_timed() {
    assert!(run("perft 3").err.contains("every position counted"));
    assert!(run("perft 3 --reuse --hash 1").err.contains("hashed, counts reused"));
}

#[test]
fn suites_are_read_as_people_keep_them() {
    for suite in [
        "FEN,15,66",
        "FEN 0 1;15;66;",
        "\"FEN\",\"15\",66.0 # note",
        "fen,d1,d2\r\nFEN,15,66",
        "Nodes\tid\tFEN_\tDepth\n15\t#1\tFEN\t1\n66\t\tFEN\t2",
        "sep=;\nfen;depth;nodes\nFEN;1;15\nfen;depth;nodes\nFEN;2;66",
        "FEN bm O-O; id \"a; D3 1 # b\"; D1 15; c0 d4; d2 66",
        "FEN; D1 15 D2 66",
    ] {
        let suite = suite.replace("FEN_", "Fen").replace("FEN", ROOK);
        assert_eq!(feed("perft --suite -", &suite).ok(), "2 passed, 0 failed\n", "{suite}");
    }
    for (suite, cause) in [
        ("FEN ;D1 15 66", "'66'"),
        ("FEN ;D 1 15", "'D'"),
        ("FEN ;D1", "a count"),
        ("FEN id \"x\";", "expected a FEN and counts"),
        ("fen,nodes\nFEN,66", "depth"),
        ("fen,depth,nodes\nFEN,2,6.6E+1x", "a count"),
    ] {
        feed("perft --suite -", suite.replace("FEN", ROOK)).refused(cause);
    }
}

#[test]
fn a_suite_goes_on_past_a_bad_line() {
    let run = feed("perft --suite - --keep-going --format json", format!("8/8 w - - ;D1 1\n{ROOK},15,67\n"));
    run.refused("line 1");
    let objects: Vec<serde_json::Value> = run.out.lines().map(|line| line.parse().unwrap()).collect();
    let failure =
        json!({ "fen": format!("{ROOK} 0 1"), "depth": 2, "nodes": "66", "expected": "67", "line": 2 });
    assert_eq!(objects, [failure, json!({ "passed": 1, "failed": 1 })]);
}

#[test]
fn a_checkpoint_is_completed_and_then_only_read() {
    let records = run("perft 5 --shard 2/3").ok();
    let folder = Folder::with(&[(
        "parts",
        &format!("\u{feff}{}", &records.replace('\n', "\r\n")[..records.len() - 9]),
    )]);
    let resumed = folder.run("perft 5 --checkpoint parts");
    assert!(resumed.err.contains("line 7") && resumed.err.contains("6 found, 14 left"), "{}", resumed.err);
    assert_eq!(resumed.ok(), "Nodes searched: 4865609\n");
    let complete = folder.read("parts");
    assert_eq!(folder.run("perft 5 --checkpoint parts --shard 2/3").ok(), records);
    assert_eq!(folder.run("perft 5 --checkpoint parts --format json").json()["nodes"], "4865609");
    folder.run("perft 5 --checkpoint parts -o parts").refused("both the checkpoint and the output");
    assert_eq!(folder.read("parts"), complete);
    folder.run("perft 5 --checkpoint .").refused("plain file");
    folder.run("perft 5 --checkpoint no/parts").refused("cannot open no/parts");
}

#[test]
fn a_killed_count_keeps_its_finished_parts() {
    let folder = Folder::with(&[]);
    let mut child = folder.command("perft 9 --shard 1/1 --checkpoint parts").spawn().unwrap();
    let finished = BufReader::new(child.stdout.take().unwrap()).lines().nth(2).unwrap().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(folder.read("parts").contains(&finished));
    assert!(folder.run("perft 9 --shard 3/100000 --checkpoint parts").err.contains("1 found, 0 left"));
}

#[test]
fn uci_answers_in_the_shape_of_stockfish() {
    let said = feed(
        "uci",
        "uci\r\nisready\nsetoption name UCI_Chess960 value true\nucinewgame\n\
         position fen 4k3/8/8/8/8/8/8/4K2R w K - moves e1h1\nd\ngo perft 1\ngo depth 1\nquit\nisready\n",
    )
    .ok();
    assert!(said.contains("uciok\nreadyok\n") && said.contains("Fen: 4k3/8/8/8/8/8/8/5RK1 b - - 1 1\n"));
    assert!(said.contains("e8e7: 1\n\nNodes searched: 3\n\n") && said.ends_with("bestmove 0000\n"));

    let refused = feed("uci", "position startpos moves e2e5\ngo perft 1\n");
    refused.refused("line 1: 'e2e5'");
    assert!(refused.out.contains("Nodes searched: 0\n"));
}

/// Runs a script of the manual, with the binary on the path.
fn run_recipe(folder: &Folder, script: &str, arguments: &[&str]) -> String {
    let path = format!("{}:{}", BINARY.rsplit_once('/').unwrap().0, std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", script, "sh"])
        .args(arguments)
        .env("PATH", path)
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn recipe(with: &str) -> &'static str {
    let blocks = include_str!("../../docs/perft.md").split("```sh\n").skip(1);
    blocks.filter_map(|block| block.split("```").next()).find(|block| block.contains(with)).unwrap()
}

#[test]
#[cfg(unix)]
fn the_wrapper_for_perftree_runs() {
    let script = format!("echo 'position fen {ROOK} moves h1h7\ngo perft 2' | sh -c \"$1\"");
    let printed = run_recipe(&Folder::with(&[]), &script, &[recipe("exec knightmoves uci")]);
    assert!(printed.ends_with("e8d8: 19\ne8f8: 19\n\nNodes searched: 38\n\n"), "{printed}");
}

#[test]
#[cfg(unix)]
#[ignore = "needs GNU parallel"]
fn the_recipe_for_parallel_survives_a_killed_shard() {
    use std::os::unix::fs::PermissionsExt;

    // The third shard dies in the middle of a record.
    let wrapper = format!(
        "#!/bin/sh\ncase \"$*\" in *' 3/100'*) '{BINARY}' \"$@\" | head -c 100; kill -9 $$;; esac\nexec '{BINARY}' \"$@\"\n"
    );
    let folder = Folder::with(&[("knightmoves", &wrapper)]);
    fs::set_permissions(folder.path("knightmoves"), fs::Permissions::from_mode(0o755)).unwrap();
    let script = format!("PATH=$PWD:$PATH\n{}", recipe("| parallel").replace("perft 10", "perft 6"));
    assert_eq!(run_recipe(&folder, &script, &[]), "Nodes searched: 119060324\n");
    assert!(folder.run("perft 6 --checkpoint parts.txt").err.contains("1 line ignored"));
}

#[test]
fn uci_castles_as_its_option_says_however_the_rights_are_given() {
    let ask = "position fen r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1\ngo perft 1\n";
    assert!(feed("uci", ask).ok().contains("e1g1: 1"));
    assert!(feed("uci", format!("setoption name UCI_Chess960 value true\n{ask}")).ok().contains("e1h1: 1"));
}
