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
    assert_eq!(only_game("--").moves(), [Move::NULL]);
}

#[test]
fn games_end_where_they_should() {
    let text = "[A \"1\"]\n\n[B \"1\"]\n[A \"2\"]\ne4\n[C \"3\"]\nd4 * c4 {\n\n[D \"4\"]\n} 1-0 {after}\n";
    assert_eq!(read(text.as_bytes()), ["", "e4", "d4", "c4"]);
    let lines = Vec::from_iter(Reader::new(text.as_bytes()).map(|game| game.unwrap().line()));
    assert_eq!(lines, [1, 4, 6, 7]);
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
}

#[test]
fn tags_set_the_start_and_the_rules() {
    let fen = "[FEN \"4k3/8/8/8/8/8/8/1R2K3 w Q - 0 9\"]";
    let game = only_game(&format!("{fen}[variant \"Fischer Random\"] O-O-O"));
    assert_eq!((game.start().variant(), game.end().fullmove_number()), (Variant::Chess960, 9));
    assert!(Reader::new(fen.as_bytes()).next().unwrap().is_err());
    assert!(Reader::new(fen.as_bytes()).with_variant(Variant::Chess960).next().unwrap().is_ok());
}

#[test]
fn a_bad_game_names_its_cause_and_hides_no_other() {
    for (bad, message) in [
        ("1. e4\ne5 2. Ke3 Nc6 *", "line 2: move 2. 'Ke3': illegal move: no such king reaches e3"),
        ("1. e4 \x1b[2J *", "line 1: move 1... '\\u{1b}': invalid move"),
        ("e4 f5 Qh5 -- *", "line 1: move 2... '--': illegal move: the king would stand in check"),
        ("e4\n(d4 (c4)\nd5 *", "line 2: a variation is opened"),
        ("e4 ) e5 *", "line 1: a parenthesis"),
        ("[Event x]\n[Site \"y\"] *", "line 1: expected a tag"),
        ("\n[Variant \"Atomic\"] *", "line 2: the variant 'Atomic'"),
        ("[FEN \"8/8\"] *", "line 1: the FEN tag"),
    ] {
        let games = read(format!("{bad}\n1. d4 *\n").as_bytes());
        assert!(games.len() == 2 && games[0].starts_with(message) && games[1] == "d4", "{games:?}");
    }
    let error = Reader::new(&b"[A \"x\"] e4 e5 {open"[..]).next().unwrap().unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::OpenComment));
    assert_eq!(error.game().map(san).as_deref(), Some("e4 e5"));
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
    for _ in 0..3000 {
        let text = String::from_iter((0..rng.usize(..60)).map(|_| parts[rng.usize(..parts.len())]));
        let pieces = Pieces { text: text.as_bytes(), len: rng.usize(1..20), fails: false };
        assert_eq!(read(pieces), read(text.as_bytes()), "{text:?}");
    }
}

/// The tokens take the general path for every word, and the games the fast one for most.
#[test]
fn games_agree_with_their_tokens() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1000 {
        let mut position = Position::default();
        let mut words = Vec::new();
        while let Some(&next) = rng.choice(position.legal_moves().iter()).filter(|_| words.len() < 200) {
            words.push(position.san(next).unwrap().to_string().into_bytes());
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
    assert_eq!(format!("{FIELDS} 0 -1").parse::<Epd>(), Err(EpdError::Opcode));
    assert_eq!(format!("{FIELDS} hmvc x;").parse::<Epd>(), Err(EpdError::Clock));
    assert_eq!(Epd::default().set("b m", "e4"), Err(EpdError::Opcode));
}
