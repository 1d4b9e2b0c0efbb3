//! `moves` and `perft`.

use serde_json::json;

use crate::command::{Folder, INSTRUCTION_SETS, command, finish, run};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

#[test]
fn moves_in_each_format() {
    let position = "moves --fen 'k7/8/8/8/8/8/8/1R5K w' --moves '1. Rb2 Ka7 2.b2a2+'";
    let moves = ["b6", "b7", "b8"].map(|to| json!({"uci": format!("a7{to}"), "san": format!("K{to}")}));
    let expected =
        json!({"fen": "8/k7/8/8/8/8/R7/7K b - - 3 2", "status": "ongoing", "check": true, "moves": moves});
    assert_eq!(run(&format!("{position} --format json")).json(), expected);
    assert_eq!(run(&format!("{position} --format plain")).ok(), "a7b6\na7b7\na7b8\n");
    assert!(run(position).ok().contains("Black is in check and has 3 legal moves.\nKb6 Kb7 Kb8\n\n8 "));
    assert_eq!(run(&format!("{position} --format svg")).ok().matches("<g transform").count(), 3);
}

#[test]
fn a_draw_still_lists_its_moves() {
    let answer = run("moves --moves 'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8' --format json").json();
    assert_eq!(
        (&answer["status"], answer["moves"].as_array().unwrap().len()),
        (&json!("threefold-repetition"), 20)
    );
}

#[test]
fn castling_is_written_so_that_it_reads_back() {
    for (options, rights, castling) in [
        ("K'", "K", "e1g1"),
        ("K' --chess960", "K", "e1h1"),
        ("H'", "H", "e1h1"),
        ("H' --chess960", "K", "e1h1"),
    ] {
        let answer = run(&format!("moves --format json --fen '4k3/8/8/8/8/8/8/4K2R w {options}")).json();
        assert_eq!(answer["fen"], format!("4k3/8/8/8/8/8/8/4K2R w {rights} - 0 1"));
        assert!(answer["moves"].as_array().unwrap().contains(&json!({"uci": castling, "san": "O-O"})));
    }
}

#[test]
fn bad_positions_and_moves_name_their_cause() {
    run("moves --fen '4k3/8/8/8/8/8/8/4KR2 w K'").refused("--chess960");
    run("moves --fen '4k3/8/8/8/8/8/8/4K3 x'").refused("side to move");
    run("moves --moves 'e4 e4'").refused("move 2 of --moves, 'e4'");
    run("perft 65").refused("64");
}

#[test]
fn perft_is_the_same_on_every_machine() {
    for (set, options) in INSTRUCTION_SETS.into_iter().zip(["--hash 1", "--threads 5", "--threads 1"]) {
        let run = finish(command(&format!("perft 5 --moves e4 {options}")).env("KNIGHTMOVES_SIMD", set), "");
        assert!(run.err.contains("nodes a second"));
        assert_eq!(run.ok(), "Nodes searched: 9771632\n");
    }
    assert_eq!(run("perft 0").ok(), "Nodes searched: 1\n");
    assert!(run("perft 2 --divide").ok().ends_with("h2h4: 20\n\nNodes searched: 400\n"));
    assert!(run("perft 2 --divide --format plain").ok().ends_with("h2h4 20\n\n400\n"));
}

#[test]
fn suites_in_each_syntax() {
    let suite = format!(
        "# note\n{KIWIPETE} ;D1 48 ;D2 2040 ;D9 1\0\r\n4k3/8/8/8/8/8/8/4KR2 w K - perft1 14;\n\nid x\nepd {KIWIPETE}\nperft 3 97862\n"
    );
    let folder = Folder::with(&[
        ("suite", &suite),
        ("bad", &format!("{KIWIPETE}; D1 48\n{KIWIPETE}; D1\n")),
        ("empty", "# none\n"),
    ]);
    let run = folder.run("perft 3 --suite suite");
    assert_eq!(
        (run.code, run.out),
        (1, format!("suite, line 2: depth 2 has 2039 nodes, not 2040: {KIWIPETE}\n3 passed, 1 failed\n"))
    );
    assert_eq!(folder.run("perft 1 --suite suite").ok(), "2 passed, 0 failed\n");
    folder.run("perft --suite bad").refused("bad, line 2");
    folder.run("perft --suite empty").refused("no counts");
}
