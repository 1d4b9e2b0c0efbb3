//! Game trees: what is read, what is written, and that the two agree.

use fastrand::Rng;
use knightmoves_position::pgn::{MainLine, NodeId, Omit, Reader, Step, TagError, Tree};
use knightmoves_position::{Move, Position, Variant};

fn read(text: &str) -> Tree {
    Tree::read(text.as_bytes(), Position::default()).unwrap()
}

/// Its PGN, which must read as the same tree.
fn written(tree: &Tree) -> String {
    let mut pgn = Vec::new();
    tree.write(&mut pgn);
    let text = String::from_utf8(pgn).unwrap();
    let again = Tree::read(text.as_bytes(), Position::default());
    assert!(again.as_ref().is_ok_and(|again| again == tree), "{:?}\n{text}", again.err());
    text
}

fn movetext(tree: &Tree) -> String {
    written(tree).split_once("\n\n").unwrap().1.trim_end().to_owned()
}

#[test]
fn movetext_is_tidied_and_nothing_is_lost() {
    for (text, tidy) in [
        ("", "*"),
        ("[A \"\"] {first} e2e4!? e7e5 ± 2.♘f3 1:0", "{first} 1. e4 $5 e5 $16 2. Nf3 1-0"),
        ("1. e4 (1. d4 (1. c4) d5) {after} e5", "1. e4 {after} (1. d4 d5) (1. c4) 1... e5 *"),
        (
            "1. e4 e5 ({or} RR 1... c5 (1... e6 2. d4 (2. d3)))",
            "1. e4 e5 ($145 {or} 1... c5) (1... e6 2. d4 (2. d3)) *",
        ),
        ("1. e4 e5 2. {now} Nf3 Z0 3. {never}", "1. e4 e5 2. {now} Nf3 -- {never} *"),
        ("1. e4 ({idea}) ; a } brace\ne5", "1. e4 {idea} ; a } brace\n1... e5 *"),
        (
            "1. e4 ↑ e5+ ++\n%private\n1-0 {on time} ;late",
            "1. e4 {↑} 1... e5 {%private} {on time} {late} 1-0",
        ),
        ("[Result \"0-1\"] 1. e4", "1. e4 0-1"),
        ("[Result \"0-0\"] 1. e4 0-0", "1. e4 *"),
    ] {
        assert_eq!(movetext(&read(text)), tidy);
    }
}

#[test]
fn the_seven_tags_come_first_and_all_are_kept() {
    let tree = read("[ECO \"B00\"]\n[Black \"\\\"S\\\" \\\\\"]\n[Black \"T\"]\n1. e4 1-0");
    let roster = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n";
    let rest = "[Black \"\\\"S\\\" \\\\\"]\n[Result \"1-0\"]\n[ECO \"B00\"]\n[Black \"T\"]\n\n1. e4 1-0\n\n";
    assert_eq!(written(&tree), [roster, rest].concat());
    assert_eq!(tree.tags().get("Black"), Some(&b"T"[..]));
}

#[test]
fn a_tag_that_would_not_read_back_is_refused() {
    let mut tree = read("[White \"N\"] [ECO \"B00\"] 1-0");
    let tags = tree.tags_mut();
    assert_eq!(tags.set("a\"] [b", ""), Err(TagError::Name));
    assert_eq!(tags.set("Site", "a\nb"), Err(TagError::LineEnd));
    assert_eq!(tags.set("fen", "8/8"), Err(TagError::Start));
    assert_eq!(tags.remove("Variant"), Err(TagError::Start));
    assert_ne!(tree, Tree::default());
    ["White", "ECO", "Result"].iter().for_each(|name| tree.tags_mut().remove(name).unwrap());
    assert_eq!(tree, Tree::default());
}

#[test]
fn variations_are_checked_as_the_main_line_is() {
    for (moves, message) in [
        ("1. e4 (1. e5)", "line 4: move 1. 'e5': illegal move"),
        ("1. e4 (1. d4 2. c4)", "line 4: move 1... is missing"),
        ("1. e4 (1. d4 d5 N f3)", "line 4: the N before 'f3'"),
        ("1. e4 ((1. d4) 1. c4)", "line 4: a variation stands before any move"),
    ] {
        let text = format!("1. d4 *\n\n[White \"N\"]\n{moves} *");
        let error = Reader::new(text.as_bytes()).nth(1).unwrap().unwrap().tree().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn variations_are_promoted_and_removed() {
    let mut tree = read("1. e4 ({solid} 1. d4 d5) (1. c4) e5");
    let [e4, d4, c4] = *tree.children(NodeId::ROOT) else { panic!("three first moves") };
    tree.reorder(d4, 0);
    assert_eq!(movetext(&tree), "1. {solid} d4 (1. e4 e5) (1. c4) 1... d5 *");
    tree.remove(e4);
    tree.reorder(c4, 0);
    assert_eq!(movetext(&tree), "1. c4 ({solid} 1. d4 d5) *");
    assert_eq!(Vec::from_iter(tree.line_after(NodeId::ROOT)), [c4]);
    assert!(tree.add_move(c4, tree.origin(c4).unwrap().1).is_err());
}

#[test]
fn trees_that_differ_are_not_equal() {
    let texts =
        ["1. e4 e5", "1. e4 {a} e5", "1. e4! e5", "1. e4 e5 1-0", "1. Nf3 (1. Nc3 e5)", "1. Nf3 (1. Nc3) e5"];
    for (first, second) in texts.into_iter().flat_map(|first| texts.map(|second| (first, second))) {
        assert_eq!(read(first) == read(second), first == second, "{first} {second}");
    }
}

fn random_text(rng: &mut Rng, pieces: &[&str]) -> String {
    String::from_iter((0..rng.usize(..7)).map(|_| pieces[rng.usize(..pieces.len())]))
}

#[test]
fn any_tree_reads_back_the_same() {
    const IN_TAGS: [&str; 13] = ["{", "}", "(", ")", ";", "%", "\"", "\\", "]", "[Event \"", " ", "1-0", "é"];
    let in_comments = [
        &IN_TAGS[..],
        &["\n", "\n\n", "\r", "1. e4", "a plan, and then another one, and so on ", "[%a b]", " \u{feff}"],
    ]
    .concat();
    let mut rng = Rng::with_seed(1);
    for round in 0..1500 {
        let start = match round % 4 {
            0 => Position::chess960(rng.u32(..960)).unwrap(),
            1 => "r3k2r/1P6/8/8/3p4/8/2P3p1/R3K2R b KQkq - 7 40".parse().unwrap(),
            2 => Position::from_fen("1r2k3/8/8/8/8/8/8/4K1R1 w Gb", Variant::Standard).unwrap(),
            _ => Position::default(),
        };
        let mut tree = Tree::new(start);
        let mut nodes = vec![NodeId::ROOT];
        let has_comments = round % 3 > 0;
        for _ in 0..rng.usize(..80) {
            let node = if rng.bool() { nodes[nodes.len() - 1] } else { nodes[rng.usize(..nodes.len())] };
            let legal = tree.position(node).legal_moves();
            let annotations = tree.annotations_mut(node);
            match rng.u8(..12) {
                0 if has_comments => annotations.comments.push(random_text(&mut rng, &in_comments)),
                1 if has_comments && node != NodeId::ROOT => {
                    annotations.comments_before.push(random_text(&mut rng, &in_comments));
                }
                2 => annotations.nags.push(rng.u8(..)),
                3 => tree.reorder(node, rng.usize(..3)),
                4 if rng.u8(..8) == 0 => tree.remove(node),
                5 => {
                    let name = ["White", "Result", "Note"][rng.usize(..3)];
                    tree.tags_mut().set(name, random_text(&mut rng, &IN_TAGS)).unwrap();
                }
                _ => {
                    let played = legal.get(rng.usize(..=legal.len())).copied().unwrap_or(Move::NULL);
                    nodes.extend(tree.add_move(node, played));
                }
            }
        }
        let text = movetext(&tree);
        assert!(has_comments || text.lines().all(|line| line.len() <= 80), "{text}");
    }
}

#[test]
fn long_comments_are_broken_where_no_reader_is_misled() {
    let text = movetext(&read(&format!("1. e4 {{{}}}", "55 % of [games] end [%clk 0:01:00] so ".repeat(30))));
    assert!(
        text.lines().all(|line| line.len() <= 80 && !line.starts_with(['%', '0']) && !line.starts_with("[g")),
        "{text}"
    );
    assert_eq!(movetext(&read(&text)), text);
}

#[test]
fn a_game_is_tidied_alike_with_and_without_a_tree_and_its_copy_reads_the_same() {
    const BETWEEN: [&str; 12] = [
        " ",
        " ",
        " ",
        "\r\n",
        "! ",
        "?! ",
        "!!! ",
        " $7 ",
        " {a} ",
        " { b\r\n\r\nc } {} ",
        " ;d}\n",
        " +- ",
    ];
    let mut rng = Rng::with_seed(2);
    for _ in 0..1000 {
        let mut text = random_text(&mut rng, &["[White \"N\"]\n", "[Result \"1-0\"] ", "[ECO \"?\"]"]);
        let mut position = Position::default();
        for _ in 0..rng.usize(1..150) {
            let Some(played) = rng.choice(position.legal_moves()) else { break };
            text += position.san(played).unwrap().as_str();
            text += rng.choice(BETWEEN).unwrap();
            position = position.play_unchecked(played);
        }
        text += rng.choice(["", "0-1", "* {e}"]).unwrap();
        let mut tree = read(&text);
        let mut game = MainLine::default();
        game.read_alone(text.as_bytes(), Position::default()).unwrap();
        let omitted = Omit::from_bits_truncate(rng.u8(..));
        let [mut direct, mut by_tree, mut copy] = [const { Vec::new() }; 3];
        game.write_tidy(text.as_bytes(), omitted, |_| {}, &mut direct).unwrap();
        tree.write_without(omitted, &mut by_tree);
        assert_eq!(String::from_utf8(direct), String::from_utf8(by_tree), "{text}");
        game.write_copy(text.as_bytes(), &[("Opening", b"a \"b\"")], &mut copy);
        tree.tags_mut().set("Opening", "a \"b\"").unwrap();
        assert_eq!(Tree::read(&copy, Position::default()).unwrap(), tree, "{text}");
    }
}

#[test]
fn depth_takes_no_stack() {
    const DEPTH: usize = 20_000;
    let nested = ["-- (-- ".repeat(DEPTH), ")".repeat(DEPTH)].concat();
    let check = move || {
        let tree = read(&nested);
        assert_eq!(tree.walk().filter(|&step| step == Step::VariationEnd).count(), DEPTH);
        assert!(movetext(&tree.clone()).lines().all(|line| line.len() <= 80));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap();
}
