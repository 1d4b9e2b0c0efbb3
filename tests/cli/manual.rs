//! The examples of the README and the manual print what they show.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::command::{BINARY, Folder, run};

fn check_examples(page: &str) {
    let blocks =
        page.split("```console\n").skip(1).map(|rest| format!("\n{}", rest.split("```").next().unwrap()));
    let (folder, mut examples) = (Folder::with(&[]), 0);
    for block in blocks {
        for (line, shown) in
            block.split("\n$ ").skip(1).map(|example| example.split_once('\n').unwrap_or((example, "")))
        {
            let script = format!(
                "knightmoves() {{ '{BINARY}' \"$@\"; }}; {}",
                line.replace("cargo run --release", "knightmoves")
            );
            let output = Command::new("sh")
                .args(["-c", &script])
                .current_dir(folder.path(""))
                .env_remove("CLICOLOR_FORCE")
                .output()
                .unwrap();
            assert!(output.status.success(), "{line}");
            assert_eq!(String::from_utf8(output.stdout).unwrap().trim_end(), shown.trim_end(), "{line}");
            examples += 1;
        }
    }
    assert!(examples > 0);
}

#[test]
fn the_examples_run() {
    check_examples(include_str!("../../README.md"));
    check_examples(include_str!("../../docs/queries.md"));
    check_examples(include_str!("../../docs/routes.md"));
    check_examples(include_str!("../../docs/rules.md"));
    check_examples(include_str!("../../docs/tables.md"));
    check_examples(include_str!("../../docs/games.md"));
    check_examples(include_str!("../../docs/choosing.md"));
    check_examples(include_str!("../../docs/perft.md"));
    #[cfg(feature = "parquet")]
    check_examples(include_str!("../../docs/data-tools.md"));
}

#[test]
fn the_pictures_are_what_the_command_draws() {
    for (file, arguments) in [
        ("docs/route.svg", "route h8 c3 --fen 8/8/8/3q4/8/8/8/8 --piece knight --safe --format svg"),
        ("docs/tour.svg", "tour --whole --board 50x20 --format svg"),
    ] {
        let picture = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
        let pages = [include_str!("../../README.md"), include_str!("../../docs/routes.md")];
        assert!(pages.iter().any(|page| page.contains(arguments)));
        assert!(run(arguments).ok() == picture, "run: knightmoves {arguments} > {file}");
    }
}

mod embedding {
    include!("embedding_example.rs");

    #[test]
    fn the_rust_example_runs() {
        assert!(include_str!("../../docs/embedding.md").contains(include_str!("embedding_example.rs")));
        main().unwrap();
    }
}
