//! What the front ends share: the grammar of squares and the assembly of rules.

use knightmoves_search::spelling::{self, ListError};
use knightmoves_search::{Board, Notation, Origin, ParsePointError, Point, RuleOptions, RulesError, Safety};

fn list(text: &str) -> Result<Vec<Point>, ListError> {
    Ok(spelling::squares(text.as_bytes(), Origin::Zero)?.into_iter().map(|(point, _)| point).collect())
}

#[test]
fn every_released_spelling_keeps_its_meaning() {
    let zeros = "0".repeat(30);
    let padded = [format!("{zeros}4,{zeros}3"), format!("4,{zeros}3"), format!("e{zeros}4")];
    let of_rust = ["E4", "e04", "+4,+3", "( 4 , 3 )", " 4,\r\n3\n", "004,003", "4,0003", "(4,003)"];
    let of_python = ["\u{b}e4\u{85}", "\u{2003}4,3\n"];
    let of_the_command = ["\"e4\"", "4 3", "4;3", "ｅ４", "（４，３）", "e4\u{1a}"];
    let padded = padded.iter().map(String::as_str);
    for text in padded.chain(of_rust).chain(of_python).chain(of_the_command) {
        assert_eq!(text.parse(), Ok(Point::new(4, 3)), "{text:?}");
    }
    assert_eq!("1,234".parse(), Ok(Point::new(1, 234)));
    assert_eq!("1000,007".parse(), Ok(Point::new(1000, 7)));
    assert_eq!("-1000000000000000000,-0".parse(), Ok(Point::new(-10i64.pow(18), 0)));
}

#[test]
fn what_is_no_square_says_why() {
    use ParsePointError::{Syntax, Thousands, TooFar};
    for (text, cause) in [
        ("1,000", Thousands),
        ("-12,034", Thousands),
        ("1,000,000", Thousands),
        ("1000000000000000001,0", TooFar),
        ("18446744073709551617,0", TooFar),
        ("a18446744073709551617", TooFar),
        ("zzzzzzzzzzzzzzzzzzzz1", TooFar),
        ("", Syntax),
        ("e", Syntax),
        ("e-4", Syntax),
        ("e4e5", Syntax),
        ("(4,3", Syntax),
    ] {
        assert_eq!(text.parse::<Point>(), Err(cause), "{text:?}");
    }
}

#[test]
fn lists_of_squares() {
    let released =
        ["c3,d4", "c3d4", "(2, 2) (3,3)", "(2,2)(3,3)", "2,2,3,3", "002,002,003,003", "\nc3;\u{1c}3,\n3"];
    for text in released {
        assert_eq!(list(text), Ok(vec![Point::new(2, 2), Point::new(3, 3)]), "{text:?}");
    }
    assert_eq!(list(" , "), Ok(Vec::new()));
    assert_eq!(list("1,2 -3,4"), Ok(vec![Point::new(1, 2), Point::new(-3, 4)]));
    let range = list("a1 c3-d4 h8").unwrap_err();
    assert_eq!((range.word, range.cause), (b"c3-d4".into(), ParsePointError::Range));
}

#[test]
fn a_pair_leaves_the_rest_untouched() {
    let pair = |line: &'static str| spelling::pair(line.as_bytes(), Origin::One);
    let from = Point::new(4, 1);
    let to = Point::new(4, 3);
    assert_eq!(pair(" e2->5,4, 8/8 "), Ok((from, to, Notation::Algebraic, &b", 8/8 "[..])));
    assert_eq!(pair("5 2 5 4"), Ok((from, to, Notation::Numeric(Origin::One), &b""[..])));
    assert_eq!(pair("1,234,000,000"), Err(ParsePointError::Thousands));
    assert_eq!(pair("e2"), Err(ParsePointError::Syntax));
}

#[test]
fn parts_that_contradict_each_other_are_refused() {
    let grid = Board::from_grid("..#\n...").ok();
    let sized = |size: &str| {
        let mut options = RuleOptions::default();
        options.size = size.parse().ok();
        options.grid = grid.clone();
        options.resolve()
    };
    assert!(sized("3x2").unwrap().board().has_blocked_squares());
    for size in ["2x3", "infinite"] {
        assert_eq!(sized(size).unwrap_err(), RulesError::GridSize { files: 3, ranks: 2 });
    }
    let mut safe = RuleOptions::default();
    safe.safety = Safety::AvoidAttacks;
    assert_eq!(safe.clone().resolve().unwrap_err(), RulesError::SafetyWithoutPosition);
    assert_eq!(safe.resolve_for_positions_to_come().unwrap().router.rules().safety, Safety::AvoidAttacks);
}

#[test]
fn the_infinite_board_answers_in_numbers() {
    let notation = |board| {
        let mut options = RuleOptions::default();
        options.size = Some(board);
        options.origin = Origin::One;
        options.resolve().unwrap().notation(Notation::Algebraic)
    };
    assert_eq!(notation(Board::default()), Notation::Algebraic);
    assert_eq!(notation(Board::INFINITE), Notation::Numeric(Origin::One));
}
