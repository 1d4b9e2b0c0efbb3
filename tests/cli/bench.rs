//! `bench`.

use serde_json::Value;

use crate::command::{BINARY, Folder, finish};

const SUITE: &str =
    "4k3/8/8/8/8/8/8/4K2R w K - ;D1 15 ;D3 1197\nepd r3k3/8/8/8/8/8/8/4K3 w q -\nperft 3 493\nperft 1 5\n";

#[test]
fn each_generator_has_a_row_for_each_deepest_count() {
    let folder = Folder::with(&[("suite", SUITE)]);
    let engine = format!("'{BINARY}' uci # <&>");
    let run = |format| {
        finish(
            folder.command("bench --suite suite --rounds 2 --format").args([format, "--engine", &engine]),
            "",
        )
    };
    let rows = Vec::from_iter(run("json").ok().lines().map(|line| line.parse::<Value>().unwrap()));
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["nodes"])), ["1197", "493", "1197", "493"]);
    assert_eq!((&rows[0]["engine"], &rows[2]["engine"]), (&"knightmoves".into(), &engine.as_str().into()));
    assert!(rows.iter().all(|row| row["low"].as_f64() <= row["seconds"].as_f64()
        && row["seconds"].as_f64() <= row["high"].as_f64()));
    assert!(run("text").ok().contains("geometric mean"));
    assert!(run("svg").ok().contains("# &lt;&amp;&gt;<"));
}

#[test]
fn a_baseline_or_a_wrong_count_fails_the_run() {
    let row = |seconds: f64| {
        let fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
        format!(
            r#"{{"engine":"knightmoves","fen":"{fen}","depth":1,"nodes":"15","seconds":{seconds:e},"low":0,"high":0,"cpu":"x"}}"#
        )
    };
    let folder = Folder::with(&[
        ("one", "4k3/8/8/8/8/8/8/4K2R w K - ;D1 15"),
        ("other", SUITE),
        ("wrong", "4k3/8/8/8/8/8/8/4K2R w K - ;D1 16"),
        ("slow", &row(1e6)),
        ("quick", &row(1e-12)),
    ]);
    let status = |options: &str| folder.run(&format!("bench --rounds 1 --suite {options}")).code;
    assert_eq!(["one --baseline slow", "one --baseline quick", "wrong"].map(status), [0, 1, 1]);
    folder.run("bench --suite other --baseline slow").refused("has no time");
    folder.run("bench --suite one --baseline one").refused("--format json");
}
