//! JSON Lines and Parquet. The Python package's tests hold them against other programs.

use crate::command::{Dialogue, command, feed};

#[test]
fn objects_keep_their_values() {
    let objects = "{\"id\":1152921504606846977,\"from\":\"e2\",\"to\":\"e4\",\"x\":{\"a\":[1.50]},\"s\":\"\\\"\\n\"}\r\n\n\
                   {\"to\":\"b2\",\"from\":\"a1\",\"s\":\"\"}\n";
    assert_eq!(
        feed("--fields *,moves --format json", objects).ok(),
        "{\"id\":1152921504606846977,\"from\":\"e2\",\"to\":\"e4\",\"x\":{\"a\":[1.50]},\"s\":\"\\\"\\n\",\"moves\":2}\n\
         {\"id\":null,\"from\":\"a1\",\"to\":\"b2\",\"x\":null,\"s\":\"\",\"moves\":4}\n"
    );
    assert_eq!(
        feed("--fields line,x,s", objects).ok(),
        "line,x,s\n1,\"{\"\"a\"\":[1.50]}\",\"\"\"\n\"\n3,,\n"
    );
    let suite = "{\"fen\":\"k7/8/8/8/8/8/8/7K w - -\",\"depth\":1,\"nodes\":3}\n";
    assert_eq!(feed("perft --suite -", suite).ok(), "1 passed, 0 failed\n");
}

#[test]
fn a_key_that_only_late_objects_have_is_never_dropped() {
    let early = "{\"moves\":\"e4\"}\n".repeat(1001);
    let late = format!("{early}{{\"moves\":\"d4\",\"plies\":[7]}}\n");
    assert!(
        feed("games --fields *,plies --format json", &late).ok().ends_with("\"plies\":1,\"plies.1\":[7]}\n")
    );
    feed("games --fields *", &late).refused("line 1002: the row has a key that the first rows lack");
    assert!(feed("games --format pgn", &late).ok().contains("[plies \"[7]\"]"));
    let with_start = format!("{early}{{\"moves\":\"Kg1\",\"initialFen\":\"k7/8/8/8/8/8/8/7K w - -\"}}\n");
    feed("games", &with_start).refused("--column");
    assert!(feed("games --column fen=initialFen", &with_start).ok().ends_with("6K1 b - - 1 1\n"));
}

#[test]
fn a_bad_object_is_named_with_its_line() {
    for (second, cause) in [
        ("{\"from\":\"e2\",", "line 2: '{\"from\":\"e2\",': expected one JSON object"),
        ("{\"from\":\"e2\",\"to\":\"e4\",\"to\":\"e5\"}", "each key once; the fault is at byte 29"),
        ("{\"from\":\"e2\"}", "line 2: 'e2, null': expected a square"),
        ("e2 e4", "line 2"),
    ] {
        feed("", format!("{{\"from\":\"a1\",\"to\":\"b3\"}}\n{second}\n")).refused(cause);
    }
    feed("games", "{\"moves\":\"e4\"}\n{\"move\":\"e4\"}").refused("the moves are null or missing");
    feed("", "{\"a\":1}").refused("needs the columns from and to");
}

#[test]
fn an_object_on_a_pipe_is_answered_at_once() {
    let mut run = Dialogue::start(&mut command("--format plain"));
    run.say("{\"from\":\"a1\",\"to\":\"h8\"}\n");
    assert_eq!(run.hear().as_deref(), Some("6"));
}

#[cfg(feature = "parquet")]
mod parquet {
    use crate::command::{Folder, feed};

    const SQUARES: [&str; 5] = ["a1", "h8", "e2", "c3", "g7"];

    #[test]
    fn rows_come_back_from_several_row_groups_in_order() {
        let row = |nth: usize| {
            format!(
                "{{\"id\":{nth},\"from\":\"{}\",\"to\":\"{}\"}}\n",
                SQUARES[nth % 5],
                SQUARES[nth / 7 % 5]
            )
        };
        let folder = Folder::with(&[("a.jsonl", &String::from_iter((0..270_000).map(row)))]);
        folder.run("a.jsonl --fields * -o a.parquet").ok();
        folder.run("a.parquet --fields id,moves -o b.parquet --threads 3").ok();
        folder.run("a.parquet --fields *,moves -o b.parquet --threads 3").ok();
        let expected = folder.run("a.jsonl --fields line,*,moves --format json").ok();
        let shard = |nth| {
            folder
                .run(&format!("b.parquet --fields line,* --format json --shard {nth}/3 --threads {nth}"))
                .ok()
        };
        assert!(String::from_iter((1..=3).map(shard)) == expected);
    }

    #[test]
    fn games_get_types_and_their_columns_pass_through_a_choice() {
        let games = "[WhiteElo \"2400\"] [White \"a\\\"\"] 1. e4! e5 *\n[WhiteElo \"?\"] 1. d4 *\n1. Ke3 *\n";
        let folder = Folder::with(&[("a.pgn", games), ("b.pgn", "[WhiteElo \"strong\"] *")]);
        assert_eq!(
            folder.run("games a.pgn --fields game,White,WhiteElo,check,uci --keep-going -o a.parquet").code,
            2
        );
        let chosen = "positions a.parquet --column moves=uci --where game<3 --where turn=black";
        folder.run(&format!("{chosen} --fields *,ply,nags,clock,fen -o b.parquet")).ok();
        assert_eq!(
            folder.run("positions b.parquet --fields White,WhiteElo,Uci,Check,Nags --format json").ok(),
            "{\"White\":\"a\\\"\",\"WhiteElo\":2400,\"Uci\":[\"e2e4\",\"e7e5\"],\"Check\":false,\"Nags\":[]}\n\
             {\"White\":null,\"WhiteElo\":null,\"Uci\":[\"d2d4\"],\"Check\":false,\"Nags\":null}\n"
        );
        folder
            .run("games a.parquet --column moves=uci")
            .refused("a.parquet, row 3: 'null': the moves are null");
        folder
            .run("games b.pgn --fields WhiteElo -o c.parquet")
            .refused("line 1: the column 'WhiteElo' needs a whole number");
        assert!(!folder.path("c.parquet").exists());
    }

    #[test]
    fn a_file_that_cannot_be_read_says_why() {
        let folder = Folder::with(&[("a.txt", "e2 e4\n"), ("b.csv", "from,to,Moves\na1,b3,one\n")]);
        folder.run("a.txt -o a.parquet").ok();
        let bytes = std::fs::read(folder.path("a.parquet")).unwrap();
        feed("", &bytes).refused("read from its end");
        std::fs::write(folder.path("cut.parquet"), &bytes[..bytes.len() - 9]).unwrap();
        folder.run("cut.parquet").refused("cut.parquet: the Parquet file is cut short");
        folder.run("a.txt -o a.parquet.gz").refused("inside gzip");
        folder.run("a.parquet b.csv --fields Moves -o c.parquet").refused("where the first file has 'Int64'");
        folder.run("a.parquet --column from=moves").refused("row 1: 'e4, 2': expected a square");
    }
}

#[test]
#[cfg(feature = "parquet")]
fn a_long_whole_number_is_not_rounded_among_fractions() {
    let rows =
        "{\"from\":\"a1\",\"to\":\"b3\",\"n\":0.5}\n{\"from\":\"a1\",\"to\":\"b3\",\"n\":9007199254740993}\n";
    crate::command::Folder::with(&[("a.jsonl", rows)])
        .run("a.jsonl --fields n -o a.parquet")
        .refused("9007199254740993");
}
