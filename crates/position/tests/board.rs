//! The editable board: it equals `Position` wherever it is valid, and stays sound where it is not.

use fastrand::Rng;
use knightmoves_position::{
    Bitboard, Board, BoardState, Color, Faults, Move, Piece, Position, Role, Setup, Square, Termination,
    Variant,
};

fn state(fen: &str) -> BoardState {
    Setup::from_fen(fen, Variant::Standard).unwrap().into()
}

fn names(state: &BoardState, moves: &[Move]) -> String {
    let mut names = Vec::from_iter(moves.iter().map(|&found| state.uci(found).to_string()));
    names.sort();
    names.join(" ")
}

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves = Vec::from_iter(moves);
    moves.sort();
    moves
}

/// By the plain generator alone: the moves after which the mover's kings are safe.
fn plainly_legal(state: &BoardState) -> Vec<Move> {
    sorted(state.pseudo_legal_moves().into_iter().filter(|&candidate| {
        let mut board = Board::new(*state);
        board.push_pseudo_legal(candidate).unwrap();
        board.edit(|setup| setup.turn = !setup.turn);
        !board.state().is_check()
    }))
}

#[test]
fn in_random_games_it_equals_the_position() {
    let mut rng = Rng::with_seed(1);
    let (mut castlings, mut en_passants) = (0, 0);
    for game in 0..200 {
        let mut position = match game % 3 {
            0 => Position::chess960(rng.u32(..960)).unwrap(),
            1 => "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -".parse().unwrap(),
            _ => "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -".parse().unwrap(),
        };
        let start = Board::from(position);
        let mut fast = start.clone();
        let mut plain = start.clone();
        for _ in 0..60 {
            let legal = sorted(position.legal_moves());
            assert_eq!(fast.state().position(), Ok(&position));
            assert_eq!(plain.state(), fast.state(), "{position}");
            assert_eq!(plainly_legal(fast.state()), legal, "{position}");
            assert_eq!(
                (fast.state().is_check(), fast.state().to_string()),
                (position.is_check(), position.to_string())
            );
            castlings += legal.iter().filter(|found| found.castling().is_some()).count();
            en_passants += legal.iter().filter(|found| found.is_en_passant()).count();
            let Some(played) = rng.choice(legal) else { break };
            position = position.play(played).unwrap();
            fast.push(played).unwrap();
            plain.push_pseudo_legal(played).unwrap();
        }
        while fast.pop().is_some() {}
        assert_eq!(fast, start);
    }
    assert!(castlings > 500 && en_passants > 20, "{castlings} {en_passants}");
}

#[test]
fn any_setup_can_be_played_on_and_taken_back() {
    let mut rng = Rng::with_seed(2);
    let mut valid = 0;
    for _ in 0..4000 {
        let mut setup = Setup::default();
        let kings = Color::ALL.map(|color| Piece::new(color, Role::King));
        for nth in 0..rng.usize(..14) {
            let any = Piece::new(Color::ALL[rng.usize(..2)], Role::ALL[rng.usize(..6)]);
            setup.placement.put(Square::ALL[rng.usize(..64)], kings.get(nth).copied().unwrap_or(any));
        }
        setup.turn = Color::ALL[rng.usize(..2)];
        setup.castling_rooks = Bitboard::from_bits(rng.u64(..));
        setup.en_passant = Square::from_index(rng.usize(..80));
        setup.variant = Variant::chess960_if(rng.bool());
        let start = Board::new(setup.into());
        assert_eq!(start.state().written(), setup);
        let mut board = start.clone();
        for _ in 0..4 {
            let state = *board.state();
            assert_eq!(state.position().copied(), Position::try_from(*state.setup()), "{state}");
            assert_eq!(sorted(state.legal_moves()), plainly_legal(&state), "{state}");
            valid += usize::from(state.position().is_ok());
            let Some(&played) = rng.choice(state.pseudo_legal_moves().iter().collect::<Vec<_>>()) else {
                break;
            };
            board.push_pseudo_legal(played).unwrap();
        }
        while board.pop().is_some() {}
        assert_eq!(board, start);
    }
    assert!((2000..12_000).contains(&valid), "{valid}");
}

#[test]
fn boards_that_no_game_reaches_have_moves() {
    for (fen, faults, moves) in [
        ("8/8/8/8/8/8/8/N7 w", Faults::KINGS, "a1b3 a1c2"),
        // Both kings must be safe afterwards.
        ("r7/8/8/8/8/8/8/K6K w", Faults::KINGS, "a1b1 a1b2"),
        ("k7/P7/8/8/8/8/2q5/K6P w", Faults::PAWN_ON_BACK_RANK, "h1h2 h1h3"),
        (
            "k7/1P6/8/8/8/8/2q5/K7 w",
            Faults::OPPOSITE_CHECK,
            "b7a8b b7a8n b7a8q b7a8r b7b8b b7b8n b7b8q b7b8r",
        ),
        ("8/8/8/3pP3/8/8/8/8 w - d6", Faults::KINGS, "e5d6 e5e6"),
    ] {
        let state = state(fen);
        assert_eq!(
            (state.position().err(), names(&state, &state.legal_moves()).as_str()),
            (Some(faults), moves)
        );
    }
}

#[test]
fn rights_and_en_passant_count_while_the_pieces_bear_them_out() {
    let mut board = Board::new(state("4k3/8/8/3p4/8/8/8/4K3 w K d6"));
    assert_eq!(board.state().to_string(), "4k3/8/8/3p4/8/8/8/4K3 w - - 0 1");
    board.edit(|setup| setup.placement.put(Square::H1, Piece::new(Color::White, Role::Rook)));
    board.edit(|setup| setup.placement.put(Square::E5, Piece::new(Color::White, Role::Pawn)));
    assert_eq!(board.state().position().unwrap().to_string(), "4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 1");

    let start = Position::default();
    let opened = *Board::replaying(start, &[start.parse_san("e4").unwrap()]).state();
    assert_eq!((opened.written().en_passant, opened.setup().en_passant), (Some(Square::E3), None));
}

#[test]
fn a_board_with_no_kings_repeats_and_ends() {
    let mut board = Board::new(state("7r/8/8/8/8/8/8/R7 w"));
    for uci in ["a1a2", "h8h7", "a2a1", "h7h8"].repeat(4) {
        assert_eq!(board.outcome(), None);
        let state = *board.state();
        let found = state.legal_moves().into_iter().find(|&found| state.uci(found).to_string() == uci);
        board.push(found.unwrap()).unwrap();
    }
    assert_eq!(board.outcome().unwrap().termination(), Termination::FivefoldRepetition);
    assert_eq!(board.with_last_moves(4).repetitions(), 2);
    assert!(board.push(Position::default().legal_moves()[0]).is_err());
}
