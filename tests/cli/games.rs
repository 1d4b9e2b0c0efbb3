//! `games` and `positions`.

use serde_json::json;

use crate::command::{Dialogue, Folder, INSTRUCTION_SETS, command, feed, finish, run};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const SHORT: &str =
    "[White \"North\"]\n[Result \"0-1\"]\n\n1. f3 {[%clk 0:01:05.5]} e5 2. g4 {oops} Qh4# 0-1\n\n";

fn plain(command: &str, fields: &str, input: impl AsRef<[u8]>) -> String {
    feed(&format!("{command} --format plain --fields {fields}"), input).ok()
}

#[test]
fn a_game_has_its_fields() {
    let object =
        feed("games --format json --fields game,line,white,Black,plies,start,uci,san,check,count", SHORT)
            .json();
    let expected = json!({
        "game": 1, "line": 1, "white": "North", "Black": null, "plies": 4, "start": START, "check": true, "count": 0,
        "uci": ["f2f3", "e7e5", "g2g4", "d8h4"], "san": ["f3", "e5", "g4", "Qh4#"],
    });
    assert_eq!(object, expected);
    assert_eq!(plain("games", "uci,san", "e4 -- *"), "e2e4 0000\te4 --\n");
    let all =
        feed("games --format json --fields *,plies,White", "[White \"x\"][plies \"9\"] * [A \"1\"][A \"2\"]");
    assert_eq!(
        all.ok(),
        "{\"plies.1\":\"9\",\"plies\":0,\"White\":\"x\"}\n{\"A.1\":\"1\",\"A\":\"2\",\"plies\":0,\"White\":null}\n"
    );
    feed("games --fields *", SHORT).refused("--format json");
    assert!(feed("games --fields Whtie", SHORT).err.contains("no record has 'Whtie'"));
}

#[test]
fn a_position_has_its_fields() {
    assert_eq!(
        plain("positions", "ply,san,clock,comment,status", SHORT),
        "0\tf3\t65.5\t[%clk 0:01:05.5]\tongoing\n1\te5\t\t\tongoing\n2\tg4\t\toops\tongoing\n\
         3\tQh4#\t\t\tongoing\n4\t\t\t\tcheckmate\n"
    );
    for (range, plies) in [("1", "1\n"), ("3..", "3\n4\n"), ("..1", "0\n1\n"), ("2..3", "2\n3\n"), ("9", "")]
    {
        assert_eq!(plain(&format!("positions --plies {range}"), "ply", SHORT), plies);
    }
    feed("positions --plies 3..1", "").refused("ends before");
    feed("positions --fields perft65", "").refused("64");
}

#[test]
fn rows_say_what_moves_and_perft_say() {
    let moves = "e4 d5 e5 f5 Nf3 Nc6 Bb5 Nh6 O-O a6";
    let rows = feed("positions --format json --fields fen,status,count,legal,legal-san,perft2", moves).ok();
    for row in rows.lines().map(|row| serde_json::from_str::<serde_json::Value>(row).unwrap()) {
        let fen = row["fen"].as_str().unwrap();
        let listed = run(&format!("moves --format json --fen '{fen}'")).json();
        let spelled =
            |key| json!(Vec::from_iter(listed["moves"].as_array().unwrap().iter().map(|each| &each[key])));
        assert_eq!((&row["legal"], &row["legal-san"]), (&spelled("uci"), &spelled("san")));
        assert_eq!(row["count"], row["legal"].as_array().unwrap().len());
        assert_eq!(row["perft2"], run(&format!("perft 2 --format plain --fen '{fen}'")).ok().trim());
    }
}

#[test]
fn repetition_counts_from_the_start_of_a_game() {
    let dance = "Nf3 Nf6 Ng1 Ng8 ".repeat(2);
    assert_eq!(plain("positions --plies 7..", "status", &dance), "ongoing\nthreefold-repetition\n");
    // The kings wander for more positions than are compared one by one.
    let wander = "Kb1 Kb8 Kc1 Kc8 Kd1 Kd8 Kc2 Kc7 Kb2 Kb7 Ka1 Ka8 ".repeat(11);
    let game =
        format!("[FEN \"k7/8/8/7p/7P/8/8/K7 w\"] {wander} Ka2 Ka7 Ka3 Ka6 Ka2 Ka7 Ka3 Ka6 Ka2 Ka7 Ka3");
    assert_eq!(
        plain("positions --plies 141..", "status", &game),
        "fifty-moves\nthreefold-repetition\nthreefold-repetition\n"
    );
    assert_eq!(plain("games", "status", game), "threefold-repetition\n");
}

#[test]
fn fens_are_read_as_people_keep_them() {
    let lines = format!(
        "# notes\n{START}\n\n\"{START}\",\n{}\r\n\u{feff}{START}; id \"a—b\"\n",
        START.replace(' ', "_")
    );
    assert_eq!(
        plain("positions", "game,line,count,id", lines),
        "1\t2\t20\t\n2\t4\t20\t\n3\t5\t20\t\n4\t6\t20\ta—b\n"
    );
    for set in INSTRUCTION_SETS {
        let lines = format!("{START}\nk7/8/8/8/8/8/6q1/7K w\n").repeat(100);
        let mut positions = command("positions --fields count --format plain");
        assert_eq!(finish(positions.env("KNIGHTMOVES_SIMD", set), lines).ok(), "20\n1\n".repeat(100));
    }
    let checked = feed("positions --keep-going --fields line,count", format!("8/8/8/8/8/8/8/8 w\n{START}\n"));
    checked.refused("line 1");
    assert_eq!(checked.out, "line,count\n1,\n2,20\n");
}

#[test]
fn a_table_has_a_game_in_each_row() {
    let puzzles = "Id;FEN;Moves\nx1;6k1/5ppp/8/8/8/8/r4PPP/3R2K1 b - - 4 31;a2b2 d1d8\nx2;;1. e4 e5\n";
    assert_eq!(plain("positions --plies 1", "Id,san", puzzles), "x1\tRd8#\nx2\te5\n");
    feed("games --column moves=", puzzles).refused("line 3: 'x2;;1. e4 e5': the FEN is empty");
    assert_eq!(
        plain("games --column moves=line", "*,plies", "e4\tline\nC20\t1. e4 e5\n"),
        "C20\t1. e4 e5\t2\n"
    );
    assert_eq!(plain("games", "count", format!("fen\n{START}\n")), "20\n");
    feed("games", "name,line\nx,e4\n").refused("--column");
    feed("games", "id,moves\nx,e4,e5\n").refused("at most 2 cells");
    feed("games", "id,moves\nx\n").refused("expected 2 cells");
    feed("games", "id,moves\nx,e4 * d4\n").refused("one game");
}

#[test]
fn a_bad_game_gives_none_of_its_positions() {
    let games = format!("{SHORT}[White \"South\"]\n\n1. e4 e5\n2. Ke3 Nc6 *\n\n{SHORT}");
    let stopped = feed("positions --fields game --format plain", &games);
    stopped.refused("line 9: move 2. 'Ke3'");
    assert_eq!(stopped.out, "1\n".repeat(5));
    assert_eq!(
        feed("games --fields White,plies --keep-going", &games).out,
        "White,plies\nNorth,4\nSouth,\nNorth,4\n"
    );
    let latin = feed("positions --fields game,comment --keep-going", b"\ne4 {a} e5 {\xe9} *\n[A \"x\"] *");
    latin.refused("line 2: a value is not valid text");
    assert_eq!(latin.out, "game,comment\n1,\n2,\n");
}

#[test]
fn the_output_does_not_depend_on_where_a_file_is_cut() {
    const COPIES: usize = 4000;
    let awkward = "[Event \"{\"]\r\n\r\n1. e4 {\r\ne5\r\n[Event \"inside\"]\r\n} e5 ; {\r\n[Event \"b\"]\r\n\r\n[Event \"c\"]\r\nd4 * c4 *\r\n";
    let folder = Folder::with(&[("in", &awkward.repeat(COPIES))]);
    let rows = |copy: usize| {
        let row =
            |(nth, (line, plies))| format!("{}\t{}\t{plies}\n", 4 * copy + nth, 10 * (copy % COPIES) + line);
        String::from_iter((1..).zip([(1, 2), (7, 0), (9, 1), (10, 1)]).map(row))
    };
    let expected = String::from_iter((0..2 * COPIES).map(rows));
    for threads in [1, 3] {
        assert!(
            folder
                .run(&format!("games in in --fields game,line,plies --format plain --threads {threads}"))
                .ok()
                == expected
        );
    }
}

#[test]
fn a_game_past_the_limit_loses_only_itself() {
    const LINES: usize = 17 << 10;
    let comment = format!("{}\r\n", "x".repeat(1022)).repeat(LINES);
    let run = feed(
        "games --keep-going --fields line,plies",
        format!("{SHORT}[A \"x\"] e4 {{{comment}}} *\n{SHORT}"),
    );
    run.refused("line 6: the game is longer than the limit of 16 MiB");
    assert_eq!(run.out, format!("line,plies\n1,4\n6,\n{},4\n", LINES + 7));
}

#[test]
fn a_game_is_answered_as_soon_as_it_has_arrived() {
    let mut dialogue = Dialogue::start(&mut command("games --fields plies --format plain"));
    for (game, plies) in [(SHORT, "4"), ("1. e4 *\n", "1"), ("[A \"x\"]\nd4 d5\n[A \"y\"]\n", "2")] {
        dialogue.say(game);
        assert_eq!(dialogue.hear().as_deref(), Some(plies));
    }
}

#[test]
fn options_take_what_people_paste() {
    let fen = |options: &str| run(&format!("moves --format json {options}")).json()["fen"].clone();
    assert_eq!(fen("--moves '1. ♙e4 $1 {good} e5!? (1... c5) *'"), fen("--moves 'e4 e5'"));
    let address = format!("https://example.org/analysis/standard/{}?color=white", START.replace(' ', "_"));
    for pasted in [address, START.replace("0 1", "bm e4; id \"a_b\";")] {
        assert_eq!(fen(&format!("--fen '{pasted}'")), START);
        assert_eq!(run(&format!("route b1 c3 --format plain --fen '{pasted}'")).ok(), "b1 c3\n");
    }
    run("perft 1 --moves 'e4 e5 Ke2 d6 Ke1 a6 O-O'").refused("the right to castle that way is gone");
    assert!(feed("moves", START).err.contains("knightmoves positions"));
}

#[test]
fn a_table_says_which_column_means_what() {
    let shuffled = "bnqrnkrb/pppppppp/8/8/8/8/PPPPPPPP/BNQRNKRB w KQkq - 0 1";
    assert_eq!(plain("games", "uci", format!("variant,initialFen,pgn\nchess960,{shuffled},O-O\n")), "f1g1\n");
    assert_eq!(plain("games", "plies", "moves\n\"\"\n\n\"('e4', 'e5')\"\n"), "0\n2\n");
    feed("games", "variant,moves\nchess960,e4\n").refused("no FEN gives its start");
    feed("games", "moves,pgn\ne4,d4\n").refused("--column moves=NAME");
    feed("games", "id,moves,note\n1,e4,e5,Nf3\n").refused("at most 3 cells");
    let last = "7k/8/8/8/8/8/8/K5R1 w - - 0 1";
    feed("games", format!("fen,pgn\n{START},[FEN \"{last}\"] *\n")).refused("--column fen=");
    let after = "rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 2 2";
    feed("games", format!("fen,moves\n{after},Nf3 Nf6\n")).refused("--column fen=");
}

#[test]
fn stale_rights_in_a_list_of_fens_need_an_option() {
    let stale = "6k1/8/8/8/8/8/8/R5K1 w KQkq - 0 1\n";
    feed("positions", stale).refused("castling");
    assert_eq!(plain("positions --lenient", "fen", stale), stale.replace("KQkq", "-"));
}

#[test]
fn the_rows_of_a_long_game_are_written_in_order_or_not_at_all() {
    const PLIES: usize = 400;
    let name = "x".repeat(30_000);
    let game = |end: &[u8]| {
        [format!("[A \"{name}\"] {}", "Nf3 Nf6 Ng1 Ng8 ".repeat(PLIES / 4)).as_bytes(), end, b" *\n"].concat()
    };
    let rows = |number| String::from_iter((0..=PLIES).map(|ply| format!("{number}\t{ply}\t\t{name}\n")));
    let sound = String::from_iter((1..=7).map(rows));
    for threads in [1, 3] {
        let arguments = format!("positions --fields game,ply,comment,A --format plain --threads {threads}");
        let run = feed(&arguments, [game(b"").repeat(7), game(b"{\xe9}")].concat());
        run.refused("line 8");
        assert!(run.out == sound);
    }
}
