//! The stored forms, which must stay readable for good.

use knightmoves_position::{Move, Position, Square, Uci, Variant};
use serde::Deserialize;
use serde::de::value::{self, U32Deserializer};
use serde_json::{from_str, from_value, json, to_string, to_value};

#[test]
fn the_stored_forms_are_fixed() {
    let fen = "4k3/1P6/8/3pP3/8/8/P7/4K1NR w K d6 0 1";
    for (variant, name) in [
        (Variant::Standard, "standard"),
        (Variant::Chess960, "chess960"),
        (Variant::Chess960Shredder, "chess960-shredder"),
    ] {
        let position = Position::from_fen("4k3/8/8/8/8/8/8/4K3 w - - 0 1", variant).unwrap();
        let stored = json!({"fen": position.to_string(), "variant": name});
        assert_eq!(
            (to_value(position).unwrap(), from_value::<Position>(stored.clone()).unwrap()),
            (stored, position)
        );
    }
    let position: Position = from_value(json!({ "fen": fen })).unwrap();
    let castling = "4k3/8/8/8/8/8/8/4K2R w K".parse::<Position>().unwrap().parse_san("O-O").unwrap();
    let moves = Vec::from_iter(
        ["Nf3", "a4", "b8=Q", "exd6"]
            .map(|san| position.parse_san(san).unwrap())
            .into_iter()
            .chain([castling]),
    );
    let stored = json!(["e4", "b7b8q", ["Ng1-f3", "a2-a4", "b7-b8=Q", "e5-d6 e.p.", "Ke1-g1 O-O"]]);
    let values = (Square::E4, position.uci(moves[2]), moves);
    assert_eq!(
        (to_value(&values).unwrap(), from_value::<(Square, Uci, Vec<Move>)>(stored.clone()).unwrap()),
        (stored, values)
    );
}

#[test]
fn every_kind_of_move_keeps_its_text() {
    let white = "r3k2r/1P6/8/8/8/8/8/R2BK1QR w KQkq - 0 1";
    let black = "r3k2r/p7/8/8/3Pp3/8/1p6/4K3 b kq d3 0 1";
    let chess960 = "4k3/8/8/8/8/8/8/6KR w H - 0 1";
    for (fen, san, stored) in [
        (white, "Bc2", "Bd1-c2"),
        (white, "Rxa8", "Ra1-a8"),
        (white, "Qg2", "Qg1-g2"),
        (white, "Ke2", "Ke1-e2"),
        (white, "bxa8=N", "b7-a8=N"),
        (white, "b8=B", "b7-b8=B"),
        (black, "b1=R", "b2-b1=R"),
        (black, "a6", "a7-a6"),
        (black, "a5", "a7-a5"),
        (black, "exd3", "e4-d3 e.p."),
        (black, "O-O-O", "Ke8-c8 O-O-O"),
        (chess960, "O-O", "Kg1-g1 O-O"),
    ] {
        let played = fen.parse::<Position>().unwrap().parse_san(san).unwrap();
        assert_eq!(to_value(played).unwrap(), json!(stored));
        assert_eq!(from_value::<Move>(json!(stored)).unwrap(), played);
    }
}

#[test]
fn the_null_move_keeps_its_text() {
    let values = (Move::NULL, Position::default().uci(Move::NULL));
    assert_eq!(to_string(&values).unwrap(), r#"["--","0000"]"#);
    assert_eq!(from_str::<(Move, Uci)>(r#"["--","0000"]"#).unwrap(), values);
}

#[test]
fn castling_rights_are_stored_as_each_variant_writes_them() {
    for stored in [
        r#"{"fen":"r3k2r/8/8/8/8/8/8/R3K2R b Kq - 3 9","variant":"standard"}"#,
        r#"{"fen":"1r2k1r1/8/8/8/8/8/8/RR2K1R1 w Bk - 0 1","variant":"chess960"}"#,
        r#"{"fen":"1r2k1r1/8/8/8/8/8/8/RR2K1R1 w Bg - 0 1","variant":"chess960-shredder"}"#,
    ] {
        assert_eq!(to_string(&from_str::<Position>(stored).unwrap()).unwrap(), stored);
    }
}

/// Binary formats store a variant by its number, and fields by their order.
#[test]
fn numbers_and_orders_are_fixed() {
    for (number, variant) in [(0, Variant::Standard), (1, Variant::Chess960), (2, Variant::Chess960Shredder)]
    {
        assert_eq!(Variant::deserialize(U32Deserializer::<value::Error>::new(number)), Ok(variant));
    }
    let fen = "4k3/8/8/8/8/8/8/4K3 w - - 0 1";
    let position: Position = from_value(json!([fen, "chess960"])).unwrap();
    assert_eq!(position, Position::from_fen(fen, Variant::Chess960).unwrap());
}

#[test]
fn every_legal_move_comes_back() {
    let start: Position = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -".parse().unwrap();
    let children = |position: Position| {
        position.legal_moves().into_iter().map(move |next| position.play_unchecked(next))
    };
    for position in children(start).chain(children(start).flat_map(children)) {
        let moves = position.legal_moves().to_vec();
        assert_eq!(from_value::<Vec<Move>>(to_value(&moves).unwrap()).unwrap(), moves);
    }
}

#[test]
fn nonsense_is_refused() {
    for text in ["", "-", "Ng1-g3", "e2-e5", "e7-e8", "e6-e7=Q", "e2-d3 e.p.", "Ke1-f1 O-O", "Qa1-a1", "é-é"]
    {
        assert!(from_value::<Move>(json!(text)).is_err(), "{text}");
    }
    assert!(from_value::<Square>(json!("i9")).is_err() && from_value::<Uci>(json!("e2")).is_err());
    assert!(from_value::<Uci>(json!("e7e8k")).is_err());
    assert!(
        from_value::<Position>(json!({"fen": "8/8/8/8/8/8/8/8"})).unwrap_err().to_string().contains("king")
    );
}
