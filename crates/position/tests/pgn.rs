//! PGN and EPD as people write them, and in whatever pieces they arrive.

use std::io::{self, Read};
use std::time::Duration;

use fastrand::Rng;
use knightmoves_position::pgn::{ErrorKind, Game, Reader, Token};
use knightmoves_position::{Epd, EpdError, Move, Position, Variant};

/// Gives at most so many bytes at a time, and then fails if it is to.
struct Pieces<'a> {
    text: &'a [u8],
    len: usize,
    fails: bool,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.fails && self.text.is_empty() {
            return Err(io::Error::other("no more"));
        }
        let len = self.len.min(buffer.len());
        self.text.read(&mut buffer[..len])
    }
}

fn san(game: &Game) -> String {
    Vec::from_iter(game.history().map(|(position, played)| position.san(played).unwrap().to_string()))
        .join(" ")
}

/// Each game's moves, or its error.
fn read(input: impl Read) -> Vec<String> {
    Reader::new(input).map(|game| game.map_or_else(|error| error.to_string(), |game| san(&game))).collect()
}

fn only_game(text: &str) -> Game {
    let games: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
    <[Game; 1]>::try_from(games).unwrap()[0].clone()
}

#[test]
fn movetext_is_read_however_it_is_typed() {
    for text in [
        "1. e4 e5 2. Nf3 *",
        "1.e4 1...e5 2.Nf3",
        "1 e4 1. ... e5 2\u{a0}Nf3 1/2-1/2 {drawn}",
        "e2e4, e7e5, g1f3*",
        "1. ♙e4 1… ♟\u{fe0e}e5 2. ♘f3 ½–½",
        "1. e4! $1 = e5?! +- 2. Nf3± (2. f4 +/- (2. d4 ) *) N 1-0",
        "\u{feff}% a note\r; another {\r1. e4 {a ; (} e5 ; }\r2. Ng1-f3+-\u{1a}",
        "[A \"x\"] [B \"y\"] 1. e4 e5 2. Nf3#0-1",
    ] {
        assert_eq!(read(text.as_bytes()), ["e4 e5 Nf3"], "{text}");
    }
    assert_eq!(read(&b"1. e4 \xb1 e5 \xbd-\xbd"[..]), ["e4 e5"]);
    assert_eq!(read(&b"e4 -- e5 d5 exd6ep Z0 0000 exd6 e.p."[..]), ["e4 -- e5 d5 exd6 -- -- exd6"]);
    assert_eq!(only_game("<>").moves(), [Move::NULL]);
    assert_eq!(
        san(&only_game("1. d4 D d5 RR 2. c4N e6 3. Nc3!N Nf6 N 4. a3 N h6")),
        "d4 d5 c4 e6 Nc3 Nf6 a3 h6"
    );
}

#[test]
fn numbers_are_forgiven_unless_they_show_a_missing_move() {
    for text in ["5. e4 5. e5 9. Nf3", "1. e4 1. e5 1. Nf3", "1. e4 1. . . e5 2 . Nf3", "1 e4 1 e5 2 Nf3"] {
        assert_eq!(san(&only_game(text)), "e4 e5 Nf3", "{text}");
    }
    let black = "[FEN \"4k3/8/8/8/8/8/8/4K2R b K - 0 1\"]";
    assert_eq!(san(&only_game(&format!("{black} 23. Kd7 24. Rh2"))), "Kd7 Rh2");
    for (text, due) in [
        ("1. d4 d5 2. Nf3 Nf6 3. e3 e6 4. Bd3 Bd6 5. c3 6. O-O *", "5..."),
        ("21. Nf3 Nf6 22. d4 23. d5 {padding} *", "2..."),
        ("1... e4 *", "1."),
        ("1. e4 e5 2... d4 {padding} *", "2."),
        ("1. e4 e5 2. ... d4 {padding} *", "2."),
        (&format!("{black} 2. Kd7"), "1..."),
    ] {
        let [message] = &read(text.as_bytes())[..] else { panic!("{text}") };
        assert!(message.contains(&format!("move {due} is missing")), "{text}: {message}");
    }
}

#[test]
fn two_zeros_are_a_result_only_where_the_tag_says_so() {
    let opening = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    for (result, end, plies) in
        [("0-0", "0-0", 6), ("0-0", "4. 0-0", 7), ("0-0", "0-0 d6", 8), ("*", "0-0", 7)]
    {
        assert_eq!(only_game(&format!("[Result \"{result}\"] {opening} {end}")).moves().len(), plies);
    }
}

#[test]
fn tags_are_read_however_they_are_typed() {
    let game = only_game("[A \"x]\n[B\n\"y\"]\n[C D \"z\"]\n[2nd \"w\"]\n[E u v ]\n[A \"again\"]\n*");
    let text = |bytes: &[u8]| String::from_utf8(bytes.into()).unwrap();
    let tags = Vec::from_iter(game.tags().map(|tag| format!("{}={}", text(tag.name()), text(&tag.value()))));
    assert_eq!(tags, ["A=x", "B=y", "C D=z", "2nd=w", "E=u v", "A=again"]);
    assert_eq!(game.tag("A").as_deref(), Some(&b"again"[..]));
}

#[test]
fn games_end_where_they_should() {
    let text = "[A \"1\"]\n\n[B \"1\"]\n[A \"2\"]\ne4\n[C \"3\"]\nd4 * c4 {\n[D \"4\"]\n} 1-0 {after}\n";
    assert_eq!(read(text.as_bytes()), ["", "e4", "d4", "c4"]);
    let lines = Vec::from_iter(Reader::new(text.as_bytes()).map(|game| game.unwrap().line()));
    assert_eq!(lines, [1, 3, 6, 7]);
    for (text, games) in [
        ("1. e4 e5\n\n1. d4 d5\n 1.c4", &["e4 e5", "d4 d5", "c4"][..]),
        ("1. e4\n1... e5\n\n2. Nf3 (\n1. d4) Nc6", &["e4 e5 Nf3 Nc6"]),
        ("[A \"1\"]\n[A \"2\"]\n{note}\n[B \"1\"]\n\n[C \"1\"]\ne4", &["e4"]),
        ("[A \"1\"]\n\n{no moves}\n\n[B \"1\"]\n; note\n[A \"2\"]\ne4", &["", "e4"]),
        ("e4 1-0 1-0 * d4 1/2 - 1/2 c4 0.5-0.5 b4 1/2-0 a4 0:1", &["e4", "d4", "c4", "b4", "a4"]),
    ] {
        assert_eq!(read(text.as_bytes()), games, "{text}");
    }
}

#[test]
fn tags_and_comments_keep_their_text() {
    let game = only_game(
        "[A \"x \\\"y\\\"] \\\\\"]\n[B \"say \"hi\" now\"]\n[C \"c:\\\"]\n\
         { intro } 1. e4 { one\r\ntwo } (1. d4 {no}) {[%clk\n1:00:05.25]} e5",
    );
    let values = Vec::from_iter(game.tags().map(|tag| String::from_utf8(tag.value().into()).unwrap()));
    assert_eq!(values, ["x \"y\"] \\", "say \"hi\" now", "c:\\"]);
    assert_eq!(game.comment(0).as_deref(), Some(&b"intro"[..]));
    assert_eq!(game.comment(1).as_deref(), Some(&b"one\ntwo [%clk\n1:00:05.25]"[..]));
    assert_eq!((game.clock(1), game.clock(2)), (Some(Duration::from_millis(3_605_250)), None));
    let game = only_game("d4 {[%clk 0:02:07,5]} d5 {[%clk 1:29]}");
    assert_eq!((game.clock(1), game.clock(2)), (Some(Duration::from_millis(127_500)), None));
}

#[test]
fn tags_set_the_start_and_the_rules() {
    let fen = "[FEN \"4k3/8/8/8/8/8/8/1R2K3 w Q - 0 9\"]";
    let game = only_game(&format!("{fen}[variant \"Fischer Random\"] O-O-O"));
    assert_eq!((game.start().variant(), game.end().fullmove_number()), (Variant::Chess960, 9));
    let start = |tags: &str, variant| {
        *Reader::new(tags.as_bytes()).with_variant(variant).next().unwrap().unwrap().start()
    };
    assert_eq!(start(fen, Variant::Standard).to_string(), "4k3/8/8/8/8/8/8/1R2K3 w - - 0 9");
    assert_eq!(start(fen, Variant::Chess960).to_string(), "4k3/8/8/8/8/8/8/1R2K3 w Q - 0 9");
    let stale =
        start("[Variant \"Odds Chess\"][FEN \"r2k3r/8/8/8/8/8/8/4K2R w KQkq - 0 1\"]", Variant::Standard);
    assert_eq!(stale.to_string(), "r2k3r/8/8/8/8/8/8/4K2R w K - 0 1");
    for number in 0..960 {
        let shuffled = Position::chess960(number).unwrap();
        let read = start(&format!("[FEN \"{shuffled}\"]"), Variant::Standard);
        assert_eq!(read, if number == 518 { Position::default() } else { shuffled });
    }
}

#[test]
fn a_bad_game_names_its_cause_and_hides_no_other() {
    for (bad, message) in [
        ("1. e4\ne5 2. Ke3 Nc6 *", "line 2: move 2. 'Ke3': illegal move: no such king reaches e3"),
        ("1. e4 \x1b[0; *\n*", "line 1: move 1... '\\u{1b}': invalid move"),
        ("1. e4 e5 2. ♘ f3 *", "line 1: move 2. '♘': invalid move"),
        ("1. e4 e5 2. N f3 *", "line 1: move 2. 'N': invalid move"),
        ("1. e4 e5 2. Nf3 N c6 *", "line 1: the N before 'c6'"),
        ("1. 5254 5755 *", "line 1: move 1. '5254': invalid move"),
        ("1. e4 00 2. d4 *", "line 1: move 1... '00': invalid move"),
        ("1. e4 % e5\n*", "line 1: move 1... '%': invalid move"),
        ("1. e4 (1. d4 better) *", "line 1: 'better' in a variation"),
        ("1. e4 {a {b} c} *", "line 1: a } closes no comment"),
        ("1. e4 [d4 d5] e5\n*", "line 1: expected a tag"),
        ("[A \"10+0[B \"x\"]\n*", "line 1: expected a tag"),
        ("[Time[B \"x\"]\n*", "line 1: expected a tag"),
        ("[FEN \"?\"][Variant \"960\"] *", "line 1: the game is Chess960"),
        ("[FEN \"?\"]\n[FEN \"8/8\"] *", "line 2: the game has two FEN tags"),
        ("e4 f5 Qh5 -- *", "line 1: move 2... '--': illegal move: the king would stand in check"),
        ("e4\n(d4 (c4)\nd5 *", "line 2: a variation is opened"),
        ("e4 ) e5 *", "line 1: a parenthesis"),
        ("[Event]\n[Site \"y\"] *", "line 1: expected a tag"),
        ("\n[Variant \"Atomic\"] *", "line 2: the variant 'Atomic'"),
        ("[FEN \"8/8\"] *", "line 1: the FEN tag"),
    ] {
        let games = read(format!("{bad}\n1. d4 *\n").as_bytes());
        assert!(games.len() == 2 && games[0].starts_with(message) && games[1] == "d4", "{games:?}");
    }
    let error = Reader::new(&b"[A \"x\"] e4 e5 {open"[..]).next().unwrap().unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::OpenComment));
    assert_eq!(error.game().map(san).as_deref(), Some("e4 e5"));
    let padding = " ".repeat(100);
    let games = read(format!("1. e4 e5 {{open 1-0\n\n[A \"x\"]\n1. d4 {{shut}} *{padding}").as_bytes());
    assert_eq!(games, ["line 1: a comment is opened with { and never closed", "d4"]);
}

#[test]
fn a_game_that_is_cut_inside_a_word_or_a_tag_is_bad() {
    let opening = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 ";
    for end in [
        "4",
        "4. N",
        "4. d3 N",
        "4. Nc",
        "4. O-O-",
        "1-",
        "1/2-1/",
        "$",
        "*\n[Ev",
        "*\n[Event \"x",
        "[A \"x\"",
    ] {
        let games = Vec::from_iter(Reader::new(format!("{opening}{end}").as_bytes()));
        assert!(games.last().unwrap().is_err(), "{end}");
    }
}

#[test]
fn a_foreign_word_makes_a_game_bad() {
    let game = "[White \"North\"] \n [Result \"1-0\"] \n \n 1. e4 e5 $1 2. Nf3 ( 2. f4 exf4 ) 2... Nc6 {note} \n \
        3. Bb5 +- a6 4. Ba4 Nf6 5. O-O b5 6. Bb3 1-0 \n";
    let words = Vec::from_iter(game.split(' '));
    assert!(Reader::new(game.as_bytes()).all(|game| game.is_ok()));
    let mut rng = Rng::with_seed(3);
    for _ in 0..5000 {
        let letters = "gjlmstuvwyzGJLMSUVWY@&_'\\é你😀".chars();
        let foreign = String::from_iter(
            (0..rng.usize(1..6)).filter_map(|_| rng.choice(Vec::from_iter(letters.clone()))),
        );
        let mut spoiled = words.clone();
        let place = rng.usize(..=words.len());
        // A tag's name is free text.
        if place == 0 || !words[place - 1].starts_with('[') {
            spoiled.insert(place, &foreign);
            let text = spoiled.join(" ");
            assert!(Reader::new(text.as_bytes()).any(|game| game.is_err()), "{text}");
        }
    }
}

#[test]
fn limits_hold_without_recursion() {
    let deep = format!("e4 {}{} e5", "(d4 ".repeat(100_000), ")".repeat(100_000));
    assert_eq!(read(deep.as_bytes()), ["e4 e5"]);
    for megabytes in [15, 17, 40] {
        let comment = format!("{}\n", "x".repeat(1023)).repeat(megabytes << 10);
        let games = read(format!("\ne4 {{{comment}}} *\n[A \"x\"] d4 Kd5").as_bytes());
        assert!(
            games[0].starts_with(if megabytes < 16 { "e4" } else { "line 2: the game is longer" }),
            "{games:?}"
        );
        assert!(games[1].starts_with(&format!("line {}: move 1...", (megabytes << 10) + 3)), "{games:?}");
    }
}

#[test]
fn a_game_is_given_once_it_has_arrived_and_never_cut() {
    let text = b"1. e4 *\n[A \"x\"]\n1. d4";
    assert_eq!(read(Pieces { text, len: 1, fails: true }), ["e4", "line 2: no more"]);
}

#[test]
fn any_pieces_read_like_the_whole() {
    let parts = [
        "[A \"x\"]",
        "[E \"x\\\"]",
        "[B \"{\"]",
        "[C \"}\"]",
        "[D \"\\\"]\"]",
        "[A x]",
        "[A",
        "\"x\"]",
        "\n\n",
        "N",
        "1",
        "...",
        "-",
        "0",
        "e4",
        "e5",
        "Nf3",
        "1.",
        "{",
        "}",
        "(",
        ")",
        ";",
        "%",
        "*",
        "1-0",
        "½",
        "$1",
        "\n",
        "\n",
        "\r\n",
        "\r",
        " ",
        " ",
        " ",
    ];
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let text = String::from_iter((0..rng.usize(..60)).map(|_| parts[rng.usize(..parts.len())]));
        let pieces = Pieces { text: text.as_bytes(), len: rng.usize(1..20), fails: false };
        assert_eq!(read(pieces), read(text.as_bytes()), "{text:?}");
    }
}

/// The tokens take the general path for every word, and the games the fast one for most.
#[test]
fn games_agree_with_their_tokens() {
    let mut rng = Rng::with_seed(2);
    for round in 0..2000 {
        let mut position = Position::default();
        let mut words = Vec::new();
        while let Some(&next) = rng.choice(position.legal_moves().iter()).filter(|_| words.len() < 200) {
            let is_uci = round % 2 == 0;
            let word =
                if is_uci { position.uci(next).to_string() } else { position.san(next).unwrap().to_string() };
            words.push(word.into_bytes());
            position = position.play_unchecked(next);
        }
        let word = rng.usize(..words.len());
        let at = rng.usize(..words[word].len());
        words[word].splice(at..at + rng.usize(..2), rng.choice(*b"abh18NBKPx+=-!?"));
        words.truncate(rng.usize(1..=2 * words.len()));
        let text = [words.join(&b' '), b" {the end} *".to_vec()].concat();

        let mut position = Position::default();
        let mut reader = Reader::new(&text[..]);
        let moves = reader.next_tokens().unwrap().unwrap().filter_map(|token| match token {
            Ok(Token::Move(word)) => {
                Some(word.find(&position).inspect(|&found| position = position.play_unchecked(found)))
            }
            _ => None,
        });
        let expected = Vec::from_iter(moves.map_while(Result::ok));
        let game =
            Reader::new(&text[..]).next().unwrap().unwrap_or_else(|error| error.into_parts().1.unwrap());
        assert_eq!((game.moves(), game.end()), (&expected[..], &position), "{}", text.escape_ascii());
    }
}

#[test]
fn epd_is_read_as_people_have_it_and_reads_back() {
    const FIELDS: &str = "4k3/8/8/8/8/8/8/R3K3 w Q -";
    for (rest, clocks, operations) in [
        (" 7 40", (7, 40), &[][..]),
        (" bm Ra8+; Ra7", (0, 1), &[("bm", "Ra8+"), ("Ra7", "")]),
        ("; 12 x", (0, 1), &[("12", "x")]),
        (" - bm Ra8+ Ra7; id \"a; b\";", (0, 1), &[("bm", "Ra8+ Ra7"), ("id", "a; b")]),
        ("; draw;; c1 5\" disk ;\0", (0, 1), &[("draw", ""), ("c1", "5\" disk")]),
        (" 3 4 c0 \"x\" \"y\"; fmvn 9; # a note", (3, 9), &[("c0", "\"x\" \"y\""), ("fmvn", "9")]),
    ] {
        let epd: Epd = format!("{FIELDS}{rest}").parse().unwrap();
        assert_eq!((epd.position().halfmove_clock(), epd.position().fullmove_number()), clocks);
        assert_eq!(Vec::from_iter(epd.operations()), operations);
        let again: Epd = epd.to_string().parse().unwrap();
        assert_eq!(again.position(), epd.position());
        assert!(epd.operations().all(|(opcode, value)| again.get(opcode) == Some(value)));
    }
    for labels in [" 0 1 [0.5] 12", " 0 1,+56", " [1.0]", " 0 1 | -3 | \"1-0\"", ", #-2", " 0.25"] {
        assert_eq!(format!("{FIELDS}{labels}").parse(), FIELDS.parse::<Epd>(), "{labels}");
    }
    for (rest, error) in [
        (" 0 -1", EpdError::Opcode),
        (" 0 1 moves e1c1", EpdError::Moves),
        (" 0 1 1. O-O-O", EpdError::Moves),
        (" 0 1; 1.Ra8+", EpdError::Moves),
        (" c4 e5", EpdError::Moves),
        (" 0 1 0-0-0", EpdError::Moves),
        (&format!(" 0 1 {FIELDS}"), EpdError::SecondFen),
        (&format!(" id \"x\"; {FIELDS}"), EpdError::SecondFen),
    ] {
        assert_eq!(format!("{FIELDS}{rest}").parse::<Epd>(), Err(error), "{rest}");
    }
    assert_eq!(format!("{FIELDS} hmvc x;").parse::<Epd>(), Err(EpdError::Clock));
    assert_eq!(Epd::default().set("b m", "e4"), Err(EpdError::Opcode));
}

#[test]
fn a_foreign_word_makes_a_fen_bad() {
    let words = Vec::from_iter("4k3/8/8/8/8/8/8/R3K3 w Q - 7 40 [0.5] 12".split(' '));
    let mut rng = Rng::with_seed(4);
    for _ in 0..2000 {
        let foreign = String::from_iter(
            (0..rng.usize(1..6)).filter_map(|_| rng.choice(['g', 'j', 'z', 'Y', '@', 'é'])),
        );
        let mut spoiled = words[..rng.usize(4..=words.len())].to_vec();
        assert!(spoiled.join(" ").parse::<Epd>().is_ok());
        spoiled.insert(rng.usize(..=spoiled.len()), &foreign);
        assert!(spoiled.join(" ").parse::<Epd>().is_err(), "{spoiled:?}");
    }
}

#[test]
fn epd_with_a_stray_move_after_other_operations_is_refused_or_reads_back() {
    let line = "4k3/8/8/8/8/8/8/R3K3 w - - bm;Ra8+; 3. c1 x; Ra8+;";
    let reads_back =
        |epd: Epd| epd.to_string().parse::<Epd>().is_ok_and(|again| again.position() == epd.position());
    assert!(line.parse::<Epd>().map_or(true, reads_back));
}

#[test]
fn a_broken_tag_whose_value_is_on_the_next_line_reads_alike_in_any_pieces() {
    let broken = b"[White\n\"North\n\n[Black \"South\"]\n1. e4 *\n\n[Site \n\n\"\n1. d4 *";
    let unquoted = b"[Round 1]\n[White North]\n\" * 1. e4 e5 \"]\n1. d4 *";
    let escaped = b"[Event \"\\\"\n][Site \"x\"] 1. e4 *";
    for text in [&broken[..], unquoted, escaped] {
        let outcomes = |len| {
            let games = Reader::new(Pieces { text, len, fails: false });
            Vec::from_iter(games.map(|game| game.map(|game| game.line()).map_err(|error| error.to_string())))
        };
        assert!((1..text.len()).all(|len| outcomes(len) == outcomes(text.len())));
    }
}
