//! Choosing games and positions, the fields to choose by, and what is made of many games.

use std::fmt::Write;
use std::process::Command;

use fastrand::Rng;
use knightmoves_position::{Position, Role};

use crate::command::{Dialogue, Folder, command, feed};

const GAMES: &str = "\
[White \"North\"] [WhiteElo \"2400\"] [Date \"2024.05.??\"] 1. e4 e5 2. Nf3 1-0
[White \"South\"] [WhiteElo \"950\"] [Result \"1/2-1/2\"] 1. Nf3 e5 2. e4 1/2-1/2
[White \"North\"] [WhiteElo \"?\"] 1. e4 e5 2. Nf3 0-1
[White \"Wést\"] 1. d4 d5 *
";
const NAMES: &str = "eco\tname\tpgn\nB00\tKing's Pawn\t1. e4\nC40\tKing's Knight\t1. e4 e5 2. Nf3\n";

fn kept(options: &str) -> String {
    feed(&format!("games --fields game --format plain {options}"), GAMES).ok().replace('\n', "")
}

#[test]
fn games_are_kept_by_tags_fields_and_positions() {
    for (options, numbers) in [
        ("--where 'WhiteElo < 2000'", "2"),
        ("--where 'whiteelo != 950' --where 'plies = 3'", "13"),
        ("--where 'White|Black ~ ^WÉ|sou'", "24"),
        ("--where 'Date = 2024-05-31'", "1"),
        ("--where 'result = 0-1'", "3"),
        ("--where 'game >= 2' --limit 2", "23"),
        ("--reaches 'rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b'", "123"),
        ("--has 'Pe4 Ng1' --either-side", "123"),
        ("--has 'Pe4 Ng1'", "13"),
        ("--unique", "124"),
        ("--unique=plies", "14"),
        ("--limit 0", ""),
    ] {
        assert_eq!(kept(options), numbers, "{options}");
    }
    let unique = feed("positions --unique --has Nf3 --fields game,ply --format plain", GAMES).ok();
    assert_eq!(unique, "1\t3\n2\t1\n2\t2\n");
}

#[test]
fn a_bad_choice_is_refused_and_a_strange_name_gets_a_warning() {
    for (options, cause) in [
        ("--where 'Elo => 3'", "NAME OP VALUE"),
        ("--where 'White ~ ('", "unclosed group"),
        ("--material KKvK", "KRPvKR"),
        ("--has 'Nd5 pd5'", "both stand on d5"),
        ("--reaches 8/8", "8 ranks"),
        ("--either-side", "needs --reaches"),
        ("--unique=game", "cannot go by"),
        ("--shard 1/2", "no pipes"),
    ] {
        feed(&format!("games {options}"), GAMES).refused(cause);
    }
    assert!(feed("games --where Whtie=x", GAMES).err.contains("--where: no record has 'Whtie'"));
    feed("games --where White=Wést", b"[White \"W\xe9st\"] *").refused("--encoding");
}

#[test]
fn a_game_that_is_ruled_out_or_past_the_limit_is_not_reported() {
    let text = format!("[White \"Bad\"] 1. Ke3 *\n{GAMES}[White \"Bad\"] 1. Ke3 *\n");
    assert_eq!(feed("games --where White!=Bad --fields game --format plain", &text).ok(), "2\n3\n4\n5\n");
    assert_eq!(feed("games --where game>1 --limit 2 --fields game --format plain", &text).ok(), "2\n3\n");
}

#[test]
fn a_limit_ends_a_run_whose_input_stays_open() {
    let mut run =
        Dialogue::start(&mut command("games --limit 30000 --fields plies --format plain --threads 3"));
    run.say("1. e4 e5 *\n".repeat(30_000));
    assert_eq!(std::iter::from_fn(|| run.hear()).count(), 30_000);
}

#[test]
fn repeats_and_numbers_count_across_files_and_threads() {
    let text = String::from_iter((0..40_000).map(|nth| format!("[Round \"={}\"] *\n", nth * 7 % 30_000)));
    let folder = Folder::with(&[("a.pgn", &text)]);
    for threads in [1, 3] {
        let run = folder.run(&format!(
            "games a.pgn a.pgn --unique=Round --where game>15000 --fields game,Round --threads {threads}"
        ));
        assert!(run.err.contains("30000 cells"), "{}", run.err);
        // The rounds that the first file's kept games lack are those of its games 10,001 to 15,000.
        assert_eq!(run.ok().lines().last(), Some("55000,'=14993"));
    }
}

#[test]
fn the_fields_of_a_move_yield_to_the_inputs_own() {
    let fields = "turn,piece,from,to,capture,nags,eval,mate,result";
    let rows = feed(
        &format!("positions --format plain --fields {fields} --plies 2.."),
        "e4 d5 exd5!? $14 {[%eval 0.4]} -- {-M4/9} 1-0",
    );
    assert_eq!(
        rows.ok(),
        "white\tpawn\te4\td5\ttrue\t5 14\t40\t\t1-0\nblack\t\t\t\tfalse\t\t\t2\t1-0\nwhite\t\t\t\t\t\t\t\t1-0\n"
    );
    let lines = "k7/8/8/8/8/8/8/6RK w - - material \"much\";\nk7/8/8/8/8/8/8/6RK w - -\n";
    assert_eq!(feed("positions --fields material --format plain", lines).ok(), "much\nKRvK\n");
}

#[test]
fn a_polyglot_key_counts_a_pinned_pawn_however_it_is_given() {
    let key = |input: &str| feed("games --fields polyglot --format plain", input).ok();
    let played = key("[FEN \"8/8/8/8/k3p2Q/8/3P4/3K4 w - - 0 1\"] 1. d4 *");
    assert_eq!(key("8/8/8/8/k2Pp2Q/8/8/3K4 b - d3 0 1"), played);
    assert_ne!(key("8/8/8/8/k2Pp2Q/8/8/3K4 b - - 0 1"), played);
    assert_eq!(key("1. e4 d5 2. e5 f5 *"), "22a48b5a8e47ff78\n");
}

#[test]
fn openings_are_named_by_their_last_named_position() {
    let folder =
        Folder::with(&[("names.tsv", NAMES), ("a.pgn", GAMES), ("b.pgn", "[ECO \"?\"]\n\n1. e4 a6 *")]);
    assert_eq!(
        folder.run("games a.pgn --names names.tsv --fields eco --format plain").ok(),
        "C40\nC40\nC40\n\n"
    );
    assert_eq!(
        folder.run("positions b.pgn --names names.tsv --fields eco --format plain").ok(),
        "\nB00\nB00\n"
    );
    let named = folder.run("games b.pgn --names names.tsv --format pgn").ok();
    assert_eq!(named, "[ECO \"B00\"]\n[Opening \"King's Pawn\"]\n\n1. e4 a6 *\n\n");
    folder.run("games a.pgn --names b.pgn").refused("b.pgn, line 1: expected the columns eco and name");
    Folder::with(&[("none.tsv", ""), ("a.pgn", GAMES)])
        .run("games a.pgn --names none.tsv")
        .refused("none.tsv names no opening");
}

#[test]
fn a_book_is_written_and_read() {
    let folder = Folder::with(&[
        ("a.pgn", GAMES),
        ("cut.bin", "short"),
        ("text.bin", &"sixteen letters \nare in this one".repeat(2)),
    ]);
    assert!(folder.run("book a.pgn --min-games 1 -o a.bin").err.contains("6 moves for 5 positions"));
    let moves = folder.run("moves --book a.bin --format json").json();
    assert_eq!(
        moves["moves"].to_string(),
        r#"[{"uci":"e2e4","san":"e4","weight":2},{"uci":"g1f3","san":"Nf3","weight":1}]"#
    );
    assert!(folder.run("book a.pgn -o b.bin").err.contains("the book is empty"));
    folder.run("moves --book cut.bin").refused("cut.bin: it is cut short");
    folder.run("moves --book text.bin").refused("damaged");
}

/// Random games that prefer captures, so that they reach endings.
fn library() -> String {
    let mut rng = Rng::with_seed(1);
    let mut text = String::new();
    for round in 1..=400 {
        write!(text, "[Round \"{round}\"]\n[WhiteElo \"{}\"]\n\n", rng.u32(1000..2800)).unwrap();
        let mut position = Position::default();
        for _ in 0..rng.usize(2..160) {
            let mut moves = position.legal_moves();
            // After a promotion, pgn-extract counts the material wrongly.
            moves.retain(|played| played.promotion().is_none());
            let takes_piece = |&played: &_| position.captured(played).is_some_and(|role| role != Role::Pawn);
            let choices = Vec::from_iter(moves.iter().copied().filter(takes_piece));
            let Some(&played) = rng.choice(if choices.is_empty() { &moves[..] } else { &choices }) else {
                break;
            };
            let remark =
                rng.choice(["!", " {a remark of some length, to be broken}", "", "", "", "", ""]).unwrap();
            write!(text, "{}{remark} ", position.san(played).unwrap()).unwrap();
            position = position.play_unchecked(played);
        }
        let result = if position.is_checkmate() { ["0-1", "1-0"][position.turn() as usize] } else { "*" };
        writeln!(text, "{}\n", if position.is_stalemate() { "1/2-1/2" } else { result }).unwrap();
    }
    text
}

#[test]
#[ignore = "needs pgn-extract"]
fn pgn_extract_reads_our_games_and_chooses_the_same() {
    const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";
    let pattern = format!("FENPattern \"{AFTER_E4}\"\n");
    let files = [
        ("a.pgn", &*library()),
        ("elo", "WhiteElo >= \"2200\"\n"),
        ("fen", &pattern),
        ("ending", "0 r1p* r1p*\n"),
    ];
    let folder = Folder::with(&files);
    folder.run("games a.pgn --tidy -o a.pgn").ok();
    let reaches = format!("--reaches {AFTER_E4}");
    for (ours, theirs) in
        [("--where WhiteElo>=2200", "-telo"), (&reaches, "-tfen"), ("--material KRP*vKRP*", "-zending")]
    {
        let output = Command::new("pgn-extract")
            .args(["-s", theirs, "a.pgn"])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        let rounds = feed("games --fields Round", output.stdout).ok();
        assert!(rounds.lines().count() > 3, "{ours}");
        assert_eq!(folder.run(&format!("games a.pgn --fields Round {ours}")).ok(), rounds, "{ours}");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs GNU parallel"]
fn the_recipe_for_parallel_gives_what_one_run_does() {
    let recipe =
        include_str!("../../docs/choosing.md").lines().find(|line| line.contains("| parallel")).unwrap();
    let folder = Folder::with(&[("big.pgn", &library().repeat(3))]);
    let script = recipe.replace("knightmoves", crate::command::BINARY);
    assert!(
        Command::new("sh").args(["-c", &script]).current_dir(folder.path("")).status().unwrap().success()
    );
    assert!(folder.read("rooks.pgn").contains("[Round"));
    assert!(folder.read("rooks.pgn") == folder.run("games big.pgn --material KRP*vKRP* --format pgn").ok());
}

#[test]
fn the_tags_in_a_cell_of_pgn_count() {
    let table = "id,pgn\n1,\"[White \"\"A\"\"] 1. e4 1-0\"\n2,\"[White \"\"C\"\"] 1. e4 0-1\"\n";
    for (options, ids) in [("--unique", "1\n2\n"), ("--where 'White != A'", "2\n")] {
        let run = feed(&format!("games --fields id --format plain {options}"), table);
        assert_eq!(run.err, "");
        assert_eq!(run.ok(), ids);
    }
}

#[test]
fn games_that_are_left_out_cause_no_warning_and_take_no_room() {
    assert_eq!(feed("games --where 'White = Nobody' --fields WhiteElo", GAMES).err, "");
    let run = feed("games --keep-going --has Pd4 --limit 1 --fields game,uci", "1. e4 e4 *\n\n1. d4 *\n");
    assert!(run.out.ends_with("2,d2d4\n"), "{}", run.out);
}
