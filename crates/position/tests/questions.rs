//! What a move does, the starts of Chess960 and the ends of games, against cozy-chess and plain counts.

use std::collections::HashMap;
use std::ops::ControlFlow;

use cozy_chess::Board;
use fastrand::Rng;
use knightmoves_position::{Color, Fen, Game, Move, Outcome, Position, Setup, Square, Termination, Variant};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn twin(position: &Position) -> Board {
    Board::from_fen(&position.to_string(), position.variant() == Variant::Chess960Shredder).unwrap()
}

fn successors(board: &Board) -> Vec<Board> {
    let mut all = Vec::new();
    board.generate_moves(|moves| {
        for next in moves {
            let mut after = board.clone();
            after.play(next);
            all.push(after);
        }
        false
    });
    all
}

/// The positions of some random games of Chess960.
fn positions() -> Vec<Position> {
    const PLIES: usize = 90;
    let mut rng = Rng::with_seed(1);
    let mut all = Vec::new();
    for _ in 0..100 {
        let start = position(&format!("{:#}", Board::chess960_startpos(rng.u32(..960))));
        let next = |now: &Position| rng.choice(now.legal_moves()).map(|chosen| now.play_unchecked(chosen));
        all.extend(std::iter::successors(Some(start), next).take(PLIES));
    }
    all
}

#[test]
fn the_starts_of_chess960_match_cozy_chess() {
    for number in 0..960 {
        let expected =
            Position::from_fen(format!("{:#}", Board::chess960_startpos(number)), Variant::Chess960);
        assert_eq!(Position::chess960(number), Some(expected.unwrap()));
    }
    assert_eq!([960, u32::MAX].map(Position::chess960), [None; 2]);
}

#[test]
fn loud_and_quiet_moves_are_all_moves_and_each_is_found_by_its_squares() {
    let special = ["r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6", "r3k2r/1P6/8/8/3pP3/8/6p1/R3K2R b KQkq e3"];
    for position in positions().into_iter().chain(special.map(position)) {
        let is_loud = |listed: &Move| position.is_capture(*listed) || listed.promotion().is_some();
        let (mut loud, mut quiet): (Vec<_>, Vec<_>) = position.legal_moves().into_iter().partition(is_loud);
        for (expected, found) in [
            (&mut loud, position.legal_captures_and_promotions()),
            (&mut quiet, position.legal_quiet_moves()),
        ] {
            let mut found = found.to_vec();
            expected.sort();
            found.sort();
            assert_eq!(found, *expected, "{position}");
        }
        for legal in position.legal_moves() {
            assert_eq!(position.find_move_unchecked(position.uci(legal)), legal, "{position}");
        }
    }
}

#[test]
fn the_effects_of_moves_match_cozy_chess() {
    for ours in positions() {
        let before = twin(&ours);
        for square in Square::ALL {
            let at = cozy_chess::Square::index(square.index());
            let theirs = before.color_on(at).zip(before.piece_on(at));
            let found = ours.piece_at(square).map(|piece| (piece.color as usize, piece.role as usize));
            assert_eq!(found, theirs.map(|(color, role)| (color as usize, role as usize)));
        }
        for next in ours.legal_moves() {
            let mut after = before.clone();
            after.play(ours.uci(next).to_string().parse().unwrap());
            assert_eq!(ours.is_capture(next), after.occupied().len() < before.occupied().len());
            assert_eq!(ours.is_zeroing(next), after.halfmove_clock() == 0);
            assert_eq!(ours.gives_check(next), !after.checkers().is_empty());
        }
        assert!(
            !ours.is_capture(Move::NULL) && !ours.is_zeroing(Move::NULL) && !ours.gives_check(Move::NULL)
        );
    }
}

#[test]
fn the_callback_gets_the_listed_moves_until_it_breaks() {
    for position in positions() {
        let listed = position.legal_moves();
        let mut seen = Vec::new();
        position.for_each_legal_move(|found| seen.push(found));
        assert_eq!(seen, *listed);
        for (index, &last) in listed.iter().enumerate() {
            let mut calls = 0;
            let flow = position.try_for_each_legal_move(|found| {
                calls += 1;
                if found == last { ControlFlow::Break(found) } else { ControlFlow::Continue(()) }
            });
            assert_eq!((flow, calls), (ControlFlow::Break(last), index + 1));
        }
    }
}

#[test]
fn fens_and_mirrors_keep_everything() {
    for shredder in positions() {
        let named = Position::from_fen(shredder.to_string(), Variant::Chess960).unwrap();
        for position in [shredder, named] {
            let fen = Fen::from(position);
            assert_eq!(fen.to_string(), position.to_string());
            assert_eq!(Ok(fen), position.to_string().parse());
            let mirrored = Setup::from(position).mirrored();
            assert_eq!(
                Position::try_from(mirrored).unwrap().count_legal_moves(),
                position.count_legal_moves()
            );
            assert_eq!(mirrored.mirrored(), position.into());
        }
    }
}

#[test]
fn material_is_judged_for_each_side() {
    for (fen, expected) in [
        ("4k3/8/8/8/8/8/8/4K3", [true, true]),
        ("4k3/8/8/8/8/8/P7/4K3", [false, true]),
        ("4k3/8/8/8/8/8/8/1N2K3", [true, true]),
        ("4k3/8/8/8/8/8/8/1N2K1N1", [false, true]),
        ("3qk3/8/8/8/8/8/8/1N2K3", [true, false]),
        ("3rk3/8/8/8/8/8/8/1N2K3", [false, false]),
        ("2b1k3/8/8/8/8/8/8/1N2K3", [false, false]),
        ("2b1k3/8/8/8/8/8/8/4KB2", [true, true]),
        ("2b1k3/8/8/8/8/8/8/2B1K3", [false, false]),
        ("3rk3/8/8/8/8/8/8/2B1K3", [true, false]),
        ("4k3/p7/8/8/8/8/8/2B1K3", [false, false]),
    ] {
        let position = position(fen);
        assert_eq!(Color::ALL.map(|color| position.has_insufficient_material(color)), expected, "{fen}");
        assert_eq!(position.is_insufficient_material(), expected == [true, true], "{fen}");
    }
}

#[test]
fn the_first_termination_counts() {
    use Termination::*;
    for (fen, automatic, claimed) in [
        ("R3k3/8/4K3/8/8/8/8/8 b - - 150 99", Some(Checkmate), Some(Checkmate)),
        ("k7/2Q5/8/8/8/8/8/4K3 b - - 150 99", Some(Stalemate), Some(Stalemate)),
        ("k7/2K5/8/2B5/8/8/8/8 b - - 0 99", Some(InsufficientMaterial), Some(InsufficientMaterial)),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 150 99", Some(SeventyFiveMoves), Some(SeventyFiveMoves)),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 149 99", None, Some(FiftyMoves)),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 99 99", None, Some(FiftyMoves)),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 98 99", None, None),
        // The only move takes the queen.
        ("4k3/8/8/8/8/8/1q5P/K7 w - - 99 99", None, None),
    ] {
        let game = Game::new(position(fen));
        assert_eq!(game.outcome().map(Outcome::termination), automatic, "{fen}");
        assert_eq!(game.claimable_outcome().map(Outcome::termination), claimed, "{fen}");
        if let Some(outcome) = game.claimable_outcome() {
            assert_eq!(outcome.result(), if claimed == Some(Checkmate) { "1-0" } else { "1/2-1/2" });
        }
    }
}

#[test]
fn repetitions_match_a_count_of_cozy_chess_hashes() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..50 {
        // The pawns hold each king to two squares, so positions come back often.
        let mut game = Game::new(position("k2b4/p1pPp3/P1P1P3/8/8/p1p1p3/P1PpP3/K2B4 w"));
        let mut counts = HashMap::new();
        loop {
            let board = twin(game.position());
            let count = *counts.entry(board.hash()).and_modify(|count| *count += 1).or_insert(1);
            let is_due = |next: &Board| counts.get(&next.hash()).is_some_and(|&count| count >= 2);
            let claimable = count >= 3 || successors(&board).iter().any(is_due);
            assert_eq!(game.can_claim_threefold_repetition(), claimable);
            assert_eq!(game.claimable_outcome().is_some(), claimable);
            let ending = game.outcome().map(Outcome::termination);
            assert_eq!(ending, (count == 5).then_some(Termination::FivefoldRepetition));
            if ending.is_some() {
                break;
            }
            game.push(rng.choice(game.position().legal_moves()).unwrap()).unwrap();
        }
    }
}
