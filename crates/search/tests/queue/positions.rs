//! Routes among other pieces, one at a time and in lanes.

use std::io::Write;

use fastrand::Rng;
use knightmoves_bitboard::{Color, Piece, Placement, Role};
use knightmoves_search::{
    Area, Bitboard, Fen, InstructionSet, Mover, Point, Query, Router, Rules, Safety, Square, batch_distances,
};

use crate::plain::{Plain, random_mover};

/// The sets that this CPU has. Any other is named on the real standard error, which no test harness captures.
fn testable_instruction_sets(test: &str) -> impl Iterator<Item = InstructionSet> {
    for set in [InstructionSet::Avx2, InstructionSet::Avx512] {
        if set.usable() != set {
            let notice = format!("SKIPPED: {test} on {set}, which this CPU lacks\n");
            std::io::stderr().write_all(notice.as_bytes()).unwrap();
        }
    }
    InstructionSet::available()
}

/// Random rules, a first square, and what the rules come to for the piece on it.
fn random_case(rng: &mut Rng) -> (Rules, Square, Plain) {
    let mut fen = Fen::from(Placement::EMPTY);
    for _ in 0..rng.usize(..30) {
        fen.placement.put(
            Square::ALL[rng.usize(..64)],
            Piece::new(Color::ALL[rng.usize(..2)], Role::ALL[rng.usize(..6)]),
        );
    }
    fen.turn = Color::ALL[rng.usize(..2)];
    let from = Square::ALL[rng.usize(..64)];
    let mut rules = Rules::default().with_position(fen);
    let (mover, side) = match (fen.placement.piece_at(from), random_mover(rng)) {
        (Some(piece), _) => (piece.into(), piece.color),
        (None, mover) => {
            rules.mover = Some(mover);
            (if mover.role() == Some(Role::Pawn) { Mover::Pawn(fen.turn) } else { mover }, fen.turn)
        }
    };
    let others: Vec<_> = fen.placement.pieces().filter(|&(square, _)| square != from).collect();
    let mut plain = Plain::new(mover, (8, 8));
    for &(square, piece) in &others {
        let can_be_taken = piece.color != side && piece.role != Role::King;
        if can_be_taken { plain.prey.push(square.into()) } else { _ = plain.blocked.insert(square.into()) }
    }
    if rng.bool() {
        rules.safety = Safety::AvoidAttacks;
        for &(square, piece) in others.iter().filter(|(_, piece)| piece.color != side) {
            // It attacks what it could take; a pawn does so wherever a piece might stand.
            let mut enemy = Plain::new(piece.into(), (8, 8));
            enemy.prey = if piece.role == Role::Pawn {
                enemy.points()
            } else {
                others.iter().map(|other| other.0.into()).collect()
            };
            plain.avoided.extend(enemy.moves(square.into()));
        }
    }
    (rules, from, plain)
}

#[test]
fn routes_in_random_positions() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1500 {
        let (rules, from, plain) = random_case(&mut rng);
        plain.check(&Router::new(rules).unwrap(), from.into(), &mut rng);
    }
}

#[test]
fn every_instruction_set_answers_mixed_batches() {
    let mut rng = Rng::with_seed(2);
    let (mut queries, mut expected) = (Vec::new(), Vec::new());
    for _ in 0..1000 {
        let (rules, from, plain) = random_case(&mut rng);
        let (area, found) =
            (rules.area_in(&rules.position.unwrap(), from).unwrap(), plain.search(from.into()));
        for to in rng.choose_multiple(Square::ALL, 6) {
            queries.push(Query::new(&area, from, to));
            expected.push(found.get(&Point::from(to)).map(|&(moves, _)| moves as u8));
        }
    }
    // Whole runs of knights take a path of their own.
    for _ in 0..300 {
        let (from, to, free) = (
            Square::ALL[rng.usize(..64)],
            Square::ALL[rng.usize(..64)],
            Bitboard::from_bits(rng.u64(..) | rng.u64(..)),
        );
        let plain =
            Plain { blocked: (!free).iter().map(Point::from).collect(), ..Plain::new(Mover::Knight, (8, 8)) };
        queries.push(Query::new(&Area::new(Mover::Knight, free), from, to));
        expected.push(plain.search(from.into()).get(&to.into()).map(|&(moves, _)| moves as u8));
    }
    for instruction_set in testable_instruction_sets("batch_distances") {
        for len in [0, 1, 7, 8, 33, queries.len()] {
            let mut answers = vec![Some(99); len];
            batch_distances(&queries[..len], &mut answers, instruction_set);
            assert_eq!(answers, expected[..len], "{instruction_set}");
        }
    }
}
