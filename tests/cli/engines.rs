//! `perft --engine`, against engines with planted faults and against Stockfish.
#![cfg(unix)]

use std::path::Path;

use serde_json::{Value, json};

use crate::command::{BINARY, Dialogue, Folder, Run, command, finish, run};

const ROOK: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";

/// Runs `perft` against `faulty_engine.rs`. A fault may have a dialect after a colon.
fn against(fault: &str, arguments: &str) -> Run {
    let (fault, dialect) = fault.split_once(": ").unwrap_or((fault, ""));
    let program = Path::new(env!("CARGO_BIN_EXE_knightmoves")).with_file_name("examples/faulty-engine");
    assert!(program.exists(), "a plain `cargo test` builds the engine, as does `cargo build --examples`");
    let engine = format!("'{}' '{fault}' '{dialect}'", program.display());
    finish(command(&format!("perft {arguments}")).args(["--engine", &engine]), "")
}

fn difference(fault: &str, arguments: &str) -> Value {
    let run = against(fault, &format!("{arguments} --format json"));
    assert_eq!(run.code, 1, "{}", run.err);
    run.out.parse().unwrap()
}

#[test]
fn a_sound_engine_agrees() {
    assert!(against("none", "2 --random 50").ok().contains("agrees on 50 positions"));
    let mut ourselves = command("perft 2 --random 50 --chess960 --format json");
    assert_eq!(finish(ourselves.args(["--engine", &format!("'{BINARY}' uci")]), "").json()["agrees"], true);
}

#[test]
fn a_missing_move_is_found() {
    let found = difference("no en passant", "3 --moves 'e4 a6'");
    assert_eq!((&found["path"], &found["missing"]), (&json!(["e4e5", "d7d5"]), &json!(["e5d6"])));
    assert!(against("no en passant", "1 --random 100").out.contains("Missing: "));
}

#[test]
fn a_fault_in_making_a_move_is_found_and_named() {
    let arguments = format!("5 --fen '{ROOK}'");
    let found = difference("rights come back", &arguments);
    assert_eq!((&found["path"][2], &found["extra"]), (&json!("f1h1"), &json!(["e1g1"])));
    let text = against("rights come back", &arguments).out;
    assert!(
        text.contains("e1g1 (the right to castle that way is gone)") && text.contains("making the moves")
    );
}

#[test]
fn a_wrong_count_of_the_right_moves_is_shown_where_it_ends() {
    let found = difference("stale table", &format!("4 --fen '{ROOK}'"));
    assert_eq!(
        (&found["path"], &found["depth"], &found["missing"]),
        (&json!(["e1d1"]), &json!(3), &json!([]))
    );
}

#[test]
fn totals_are_read_in_any_dialect_and_will_do_alone() {
    for dialect in ["bare", "totals"] {
        assert!(against(&format!("none: {dialect}"), "2 --random 20").ok().contains("agrees on 20"));
        let found = difference(&format!("no en passant: {dialect}"), "3 --moves 'e4 a6'");
        assert_eq!(found["path"], json!(["e4e5", "d7d5"]));
    }
    assert!(
        against("no en passant: totals", "3 --moves 'e4 a6'").out.contains("counts 30, where there are 31")
    );
}

#[test]
fn an_engine_is_sent_the_position_as_it_was_meant() {
    let pinned = "8/8/8/8/k2Pp2Q/8/8/3K4 b - d3";
    let folder = Folder::with(&[
        ("relay", &format!("tee -a sent | '{BINARY}' uci")),
        ("suite", &format!("{pinned} ;D1 7")),
    ]);
    let sent = |options: &str, code| {
        std::fs::write(folder.path("sent"), "").unwrap();
        assert_eq!(folder.run(&format!("perft 1 --engine 'sh relay' {options}")).code, code);
        folder.read("sent")
    };
    assert!(sent(&format!("--fen '{pinned}'"), 0).contains(pinned));
    // The engine is right, and the suite is not.
    assert!(sent("--suite suite", 1).contains(pinned));
    assert!(sent("--chess960 --fen '1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq -'", 0).contains(" w GBgb "));
}

#[test]
fn a_suite_stops_at_the_first_difference() {
    let folder =
        Folder::with(&[("suite", &format!("{ROOK}\n4k3/8/8/3pP3/8/8/8/4K3 w - d6 ;D6 1\nnonsense\n"))]);
    let found = difference("no en passant", &format!("2 --suite '{}'", folder.path("suite").display()));
    assert_eq!(found["missing"], json!(["e5d6"]));
}

#[test]
fn an_engine_that_fails_has_its_last_words_told() {
    let greet = "read a; echo uciok; read a; echo readyok; read a; read a";
    let folder = Folder::with(&[
        ("dies", "printf 'no \\033[2Jnet\\n' >&2; exit 3"),
        ("plays", &format!("{greet}; echo bestmove e2e4; cat")),
        ("babbles", "yes"),
    ]);
    folder
        .run("perft 2 --engine 'sh dies'")
        .refused("(exit status: 3); its last words:\n  'no \\u{1b}[2Jnet'");
    folder.run("perft 2 --engine 'sh plays'").refused("--engine-command");
    folder.run("perft 2 --engine 'sh babbles' --timeout 0.2").refused("did not answer 'uci' in 0.2 s");
    folder.run("perft 2 --engine ./none").refused("cannot start");
    run("perft 2 --random 5").refused("--engine");
}

#[test]
fn no_child_is_left_running() {
    // The grandchild holds the named pipe open for as long as it lives.
    let folder = Folder::with(&[("wrapper", "(echo started; exec sleep 600) >alive & wait")]);
    assert!(std::process::Command::new("mkfifo").arg(folder.path("alive")).status().unwrap().success());
    for (timeout, signal) in [("0.5", None), ("600", Some("TERM")), ("600", Some("HUP"))] {
        let ours = Dialogue::start(
            &mut folder.command(&format!("perft 2 --engine 'sh wrapper' --timeout {timeout}")),
        );
        let mut watcher = std::process::Command::new("cat");
        let mut watcher =
            Dialogue::start(watcher.arg(folder.path("alive")).stdout(std::process::Stdio::piped()));
        assert_eq!(watcher.hear().as_deref(), Some("started"));
        if let Some(signal) = signal {
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -{signal} {}", ours.child.id())])
                .status()
                .unwrap();
        }
        assert_eq!(watcher.hear(), None);
    }
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_agrees() {
    for arguments in ["5", "3 --random 1000", "3 --random 1000 --chess960"] {
        assert!(run(&format!("perft {arguments} --engine stockfish")).ok().starts_with("'Stockfish"));
    }
}
