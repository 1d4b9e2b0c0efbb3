//! The stored forms, which must stay readable for good.

use knightmoves_position::{Move, Position, Square, Uci, Variant};
use serde_json::{from_value, json, to_value};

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
