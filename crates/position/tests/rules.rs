//! Moves against cozy-chess, the instruction sets against each other, and the readers against damage.

mod support;

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use knightmoves_position::{
    Bitboard, CastlingRights, CastlingSide, Color, Faults, Illegality, Move, MoveError, ParsePositionError,
    Perft, PerftError, Piece, Position, Reuse, Role, San, Setup, Square, Status, Threads, Variant,
    batch_move_counts,
};
use support::{plain_perft, testable_instruction_sets};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

/// Every position of some random games of Chess960, with its twin in cozy-chess. Half the games start
/// with only the kings and rooks on the back ranks, so that castling is common.
fn games(count: usize) -> Vec<(Position, cozy_chess::Board)> {
    let mut rng = Rng::with_seed(1);
    let mut all = Vec::new();
    for game in 0..count {
        let start = cozy_chess::Board::double_chess960_startpos(rng.u32(..960), rng.u32(..960));
        let mut setup = Setup::from(position(&format!("{start:#}")));
        for role in [Role::Knight, Role::Bishop, Role::Queen].into_iter().filter(|_| game % 2 == 0) {
            setup.placement.clear(setup.placement.by_role(role));
        }
        let mut ours = Position::try_from(setup).unwrap();
        let mut theirs = cozy_chess::Board::from_fen(&ours.to_string(), true).unwrap();
        while ours.status() == Status::Ongoing && ours.fullmove_number() < 80 {
            all.push((ours, theirs.clone()));
            let next = *rng.choice(ours.legal_moves().iter()).unwrap();
            theirs.play(ours.uci(next).to_string().parse().unwrap());
            ours = ours.play(next).unwrap();
        }
    }
    all
}

/// Valid positions that no game reaches: any material, and any number of checks.
fn scattered(count: usize) -> Vec<Position> {
    let mut rng = Rng::with_seed(2);
    let scatter = |_| {
        let mut setup = Setup::default();
        for _ in 0..rng.usize(..30) {
            setup.placement.put(
                Square::ALL[rng.usize(..64)],
                Piece::new(Color::ALL[rng.usize(..2)], Role::ALL[rng.usize(..9) % 5]),
            );
        }
        setup.placement.clear(setup.placement.by_role(Role::Pawn) & (Bitboard::rank(0) | Bitboard::rank(7)));
        setup.turn = Color::ALL[rng.usize(..2)];
        setup.variant = Variant::Chess960;
        for color in Color::ALL {
            let [king, rook] = [(); 2].map(|()| Square::new(rng.u8(..8), color.back_rank()).unwrap());
            if rng.bool() {
                setup.placement.put(rook, Piece::new(color, Role::Rook));
                setup.castling_rooks |= rook;
            }
            let king = if setup.castling_rooks.contains(rook) { king } else { Square::ALL[rng.usize(..64)] };
            setup.placement.put(king, Piece::new(color, Role::King));
        }
        let crossed = Bitboard::rank([5, 2][setup.turn as usize]).iter();
        let mut setups = crossed.map(Some).chain([None]).map(|en_passant| {
            setup.en_passant = en_passant;
            setup
        });
        setups.find_map(|setup| Position::try_from(setup).ok())
    };
    (0..).filter_map(scatter).take(count).collect()
}

#[test]
fn random_games_agree_with_cozy_chess() {
    let mut hashes = HashMap::new();
    for (ours, theirs) in games(200) {
        let mut expected = BTreeSet::new();
        theirs.generate_moves(|moves| {
            expected.extend(moves.into_iter().map(|found| found.to_string()));
            false
        });
        let moves = ours.legal_moves();
        assert_eq!(
            BTreeSet::from_iter(moves.iter().map(|&found| ours.uci(found).to_string())),
            expected,
            "{ours}"
        );
        assert_eq!((moves.len(), ours.count_legal_moves()), (expected.len(), expected.len()), "{ours}");
        // cozy-chess keeps an en passant square that cannot be used; reading its FEN drops that.
        assert_eq!(Ok(ours), Position::from_fen(format!("{theirs:#}"), ours.variant()));
        assert_eq!(ours.checkers().bits(), theirs.checkers().0);
        assert_eq!(ours.pinned().bits(), (theirs.pinned() & theirs.colors(theirs.side_to_move())).0);
        let essence = ours.to_string().rsplitn(3, ' ').last().unwrap().to_owned();
        assert_eq!(hashes.entry(ours.zobrist_hash()).or_insert(essence.clone()), &essence);
    }
}

#[test]
fn every_view_of_the_moves_is_the_same() {
    let mut rng = Rng::with_seed(3);
    for position in scattered(3000).into_iter().chain(games(20).into_iter().map(|(ours, _)| ours)) {
        let moves = position.legal_moves();
        let sets = position.legal_move_sets();
        let check = |mut listed: Vec<_>, wanted: &dyn Fn(&_) -> bool| {
            let mut expected: Vec<_> = moves.iter().copied().filter(wanted).collect();
            [&mut listed, &mut expected]
                .into_iter()
                .for_each(|moves| moves.sort_by_key(|&found| position.uci(found).to_string()));
            assert_eq!(listed, expected, "{position}");
        };
        let [origins, targets] = [rng.u64(..), rng.u64(..)].map(Bitboard::from_bits);
        check(position.legal_captures().to_vec(), &|&found| position.captured(found).is_some());
        check(position.legal_moves_between(origins, targets).to_vec(), &|found| {
            origins.contains(found.from()) && targets.contains(found.to())
        });
        let pairs =
            sets.iter().flat_map(|(from, targets)| targets.iter().map(move |to| format!("{from}{to}")));
        assert_eq!(
            BTreeSet::from_iter(pairs),
            moves.iter().map(|&found| position.uci(found).to_string()[..4].to_owned()).collect()
        );
        assert_eq!(Position::from_fen(position.to_string(), position.variant()), Ok(position));
        for &found in &moves {
            assert_eq!(position.parse_move(position.uci(found).to_string()), Ok(found), "{position}");
            assert_eq!(position.parse_move(position.san(found).unwrap().as_str()), Ok(found), "{position}");
            let next = position.play_unchecked(found);
            assert_eq!(Position::try_from(Setup::from(next)), Ok(next), "{found:?} in {position}");
        }
    }
}

#[test]
fn every_instruction_set_agrees_with_the_list() {
    let positions: Vec<_> =
        scattered(5001).into_iter().chain(games(40).into_iter().map(|(ours, _)| ours)).collect();
    let expected: Vec<_> = positions.iter().map(|position| position.legal_moves().len() as u16).collect();
    let depth = |nth| if nth % 8 == 0 { 3 } else { 2 };
    let deeper: Vec<_> =
        positions.iter().zip(0..).map(|(position, nth)| plain_perft(position, depth(nth))).collect();
    for set in testable_instruction_sets("perft and batch_move_counts") {
        let (mut counts, perft) = (vec![0; positions.len()], Perft::default().with_instruction_set(set));
        let reusing = Perft::default().with_instruction_set(set).with_reuse(Reuse::Siblings);
        batch_move_counts(&positions, &mut counts, set);
        assert!(counts == expected, "{set}");
        for ((position, &leaves), nth) in positions.iter().zip(&deeper).zip(0..) {
            assert_eq!(perft.count(position, depth(nth)), Ok(leaves), "{position} on {set}");
            assert_eq!(reusing.count(position, depth(nth)), Ok(leaves), "{position} on {set}, reusing");
        }
    }
}

#[test]
fn perft_gives_the_published_counts() {
    for (fen, depth, leaves) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5, 4_865_609),
        (KIWIPETE, 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 5, 15_833_292),
    ] {
        for (threads, bytes) in
            [(Threads::Caller, 0), (Threads::Pool, 0), (Threads::Pool, 1), (Threads::Caller, 1 << 20)]
        {
            let perft = Perft::default().with_threads(threads).with_hash_table(bytes).unwrap();
            assert_eq!(perft.count(&position(fen), depth), Ok(leaves), "{fen}");
            assert_eq!(perft.progress(), 1.0);
        }
    }
}

#[test]
fn counts_never_wrap() {
    let kings = position("k7/8/8/8/8/8/8/7K w");
    let perft = Perft::default().with_hash_table(32 << 20).unwrap();
    // The same count by dynamic programming over the positions of each ply.
    let mut plies = HashMap::from([(kings, 1u128)]);
    for _ in 0..26 {
        for (position, ways) in std::mem::take(&mut plies) {
            position
                .legal_moves()
                .iter()
                .for_each(|&next| *plies.entry(position.play_unchecked(next)).or_default() += ways);
        }
    }
    let expected: u128 = plies.values().sum();
    assert!(expected > u64::MAX.into());
    assert_eq!(perft.count(&kings, 26), Ok(expected));
    assert_eq!(perft.count(&kings, 64), Err(PerftError::Overflow));
    assert_eq!(perft.count(&kings, 65), Err(PerftError::TooDeep));
    perft.cancel();
    assert_eq!(perft.count(&kings, 1), Err(PerftError::Cancelled));

    let late = position("k7/8/8/8/8/8/8/7K b - - 4294967295 4294967295");
    assert!(late.play_unchecked(late.legal_moves()[0]).to_string().ends_with("4294967295 4294967295"));
    assert_eq!(position("QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w").legal_moves().len(), 271);
}

#[test]
fn faults_are_named() {
    for (fen, faults) in [
        ("8/8/8/8/8/8/8/K6K w", Faults::KINGS),
        ("k6P/8/8/8/8/8/8/K7 w", Faults::PAWN_ON_BACK_RANK),
        ("k7/8/8/8/8/8/8/RK6 w", Faults::OPPOSITE_CHECK),
        ("k7/8/8/4p3/8/8/8/K7 w - e3", Faults::EN_PASSANT_RANK),
        ("k7/8/8/8/8/8/8/K7 w - e6", Faults::EN_PASSANT_PAWN),
        ("k7/8/8/8/8/8/8/4K3 w K", Faults::CASTLING_ROOK),
        ("k7/8/8/8/8/8/8/4K1RR w HG", Faults::CASTLING_TWICE),
        ("k7/8/8/8/8/8/4K3/7R w K", Faults::CASTLING_KING),
        ("k7/8/8/8/8/8/8/4KR2 w K", Faults::CHESS960_CASTLING),
    ] {
        assert_eq!(fen.parse::<Position>(), Err(ParsePositionError::Illegal(faults)), "{fen}");
    }
    assert_eq!(
        position("r3k3/8/8/8/8/8/8/4K2R w qK").castling_rights(),
        CastlingRights::WHITE_KING_SIDE | CastlingRights::BLACK_QUEEN_SIDE
    );
}

#[test]
fn moves_are_read_leniently() {
    let position = position("r3k3/1P6/8/3pP3/8/2N3N1/8/4K2R w K d6");
    let read = |text| position.parse_move(text).map(|found| position.san(found).unwrap().to_string());
    for (texts, expected) in [
        (&["O-O", "0-0", "e1g1", "e1h1", "E1G1", "o-o!"][..], Ok("O-O")),
        (&["b8=Q", "b8Q", "b7b8Q", "b7-b8=q#"], Ok("b8=Q+")),
        (&["exd6 e.p.", "ed6", "e5xd6"], Ok("exd6")),
        (&["Nce4", "Nc3e4", "nc3-e4", "c3-e4"], Ok("Nce4")),
        (&["Ne4", "N3e4"], Err(MoveError::Ambiguous)),
        (&["b8", "b7a8"], Err(MoveError::MissingPromotion)),
        (&["Kg1", "O-O-O", "d6", "b8=K", "e5e6q", "Bb5"], Err(MoveError::Illegal)),
        (&["", "e9", "Zf3", "0000", "é4"], Err(MoveError::Invalid)),
    ] {
        texts.iter().for_each(|&text| assert_eq!(read(text), expected.map(str::to_owned), "{text}"));
    }
}

#[test]
fn statuses_and_material() {
    for (fen, status) in [
        ("k7/1Q6/1K6/8/8/8/8/8 b - - 100", Status::Checkmate),
        ("k7/2B5/1K6/8/8/8/8/8 b", Status::Stalemate),
        ("k7/8/8/8/8/8/1b6/B1B4K w", Status::InsufficientMaterial),
        ("k7/8/8/8/8/8/8/N6K w", Status::InsufficientMaterial),
        ("k7/8/8/8/8/8/8/NN5K w - - 100", Status::FiftyMoves),
        ("k7/8/8/8/8/8/8/Bb5K w - - 99", Status::Ongoing),
    ] {
        assert_eq!(position(fen).status(), status, "{fen}");
    }
}

#[test]
fn the_hash_is_stable() {
    // Users store these. Between them they have every piece, both sides to move, and every kind of right.
    for (fen, hash) in [
        (KIWIPETE, 0xa9a9_a987_7b61_05e5),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 0xcd1b_21e5_221c_0e3d),
        ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1", 0x5c5a_0ac4_e8b4_1827),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", 0x5b38_11ab_469d_be76),
        ("4k3/8/8/8/3Pp3/8/8/4K3 b - d3 0 1", 0xa549_4158_283b_f219),
        ("1r2k1r1/8/8/8/8/8/8/1R2K1R1 w Bg - 0 1", 0xa8f3_5ef8_6cbf_740c),
    ] {
        assert_eq!(position(fen).zobrist_hash(), hash, "{fen}");
    }
    let with = |en_passant| position(&format!("8/8/8/K2pP2r/8/8/8/7k w - {en_passant}")).zobrist_hash();
    assert_eq!(with("d6"), with("-"), "the capture would expose the king");
}

#[test]
fn damaged_text_never_panics() {
    let mut rng = Rng::with_seed(4);
    let mut damage = |text: String| {
        let mut bytes = text.into_bytes();
        for _ in 0..rng.usize(1..3) {
            let at = rng.usize(..=bytes.len());
            let symbol =
                if rng.bool() { rng.u8(..) } else { *rng.choice(b"KQRBNPkqrbnpah18 /-x=O+").unwrap() };
            bytes.splice(at..bytes.len().min(at + rng.usize(..2)), rng.bool().then_some(symbol));
        }
        bytes
    };
    for (position, _) in games(60) {
        if let Ok(read) = Position::from_fen(damage(position.to_string()), Variant::Standard) {
            assert_eq!(
                read.to_string().parse::<Position>().map(|again| again.count_legal_moves()),
                Ok(read.legal_moves().len())
            );
        }
        for &found in position.legal_moves().iter().step_by(5) {
            for text in [position.uci(found).to_string(), position.san(found).unwrap().to_string()] {
                assert!(position.parse_move(damage(text)).ok().is_none_or(|read| position.is_legal(read)));
            }
        }
    }
}

/// Every spelling of a piece, an origin and a target, against a plain search of the generated moves.
#[test]
fn san_finds_what_the_generator_lists() {
    let mut rng = Rng::with_seed(3);
    let mut refused = 0;
    for position in games(12).into_iter().map(|(ours, _)| ours).chain(scattered(300)) {
        let legal = position.legal_moves();
        for (side, text) in CastlingSide::ALL.into_iter().zip(["O-O", "O-O-O"]) {
            let listed = legal.iter().copied().find(|each| each.castling() == Some(side));
            assert_eq!(position.parse_san(text).ok(), listed, "{text} in {position}");
        }
        let random = (0..60)
            .map(|_| (Role::ALL[rng.usize(..6)], Square::ALL[rng.usize(..64)], Square::ALL[rng.usize(..64)]));
        for (role, from, to) in legal.iter().map(|each| (each.role(), each.from(), each.to())).chain(random) {
            let name = from.to_string();
            let anywhere = if role == Role::Pawn { Bitboard::file(to.file()) } else { Bitboard::FULL };
            let origins = [
                ("", anywhere),
                (&name[..1], Bitboard::file(from.file())),
                (&name[1..], Bitboard::rank(from.rank())),
            ];
            for (origin, squares) in origins {
                let text = format!("{}{origin}{to}", role.letter());
                let fits = |each: &&Move| {
                    (each.role(), each.to(), each.castling()) == (role, to, None)
                        && squares.contains(each.from())
                };
                let expected = match Vec::from_iter(legal.iter().filter(fits))[..] {
                    [] => Err(MoveError::Illegal),
                    [first, ..] if first.promotion().is_some() => Err(MoveError::MissingPromotion),
                    [&only] => Ok(only),
                    _ => Err(MoveError::Ambiguous),
                };
                assert_eq!(position.parse_san(&text), expected, "{text} in {position}");
                assert_eq!(
                    position.parse_san(text.parse::<San>().unwrap().as_str()),
                    expected,
                    "{text} in {position}"
                );
                assert_eq!(position.why_illegal(&text).is_some(), expected == Err(MoveError::Illegal));
                refused += usize::from(expected.is_err());
            }
        }
    }
    assert!(refused > 100_000);
}

#[test]
fn an_illegal_move_has_its_reason() {
    let position = position("4k3/8/8/b7/8/5r2/3N4/RN2K2R w KQ - 0 1");
    for (text, reason) in [
        ("Ne4", Illegality::Pinned(Square::D2)),
        ("Kf1", Illegality::Check),
        ("Qd4", Illegality::OutOfReach(Role::Queen, Square::D4)),
        ("Rb1", Illegality::OwnPiece(Square::B1)),
        ("a5b4", Illegality::NoPiece(Square::A5)),
        ("O-O-O", Illegality::CastlingBlocked),
        ("e1g1", Illegality::CastlingThroughCheck),
        ("Rh8=Q", Illegality::Promotion),
    ] {
        assert_eq!(position.why_illegal(text), Some(reason), "{text}");
    }
}

#[test]
fn a_null_move_passes_the_turn_unless_in_check() {
    let before = position("4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 9");
    assert_eq!(before.play(Move::NULL), Ok(position("4k3/8/8/8/3pP3/8/8/4K3 w - - 1 10")));
    assert_eq!(before.uci(Move::NULL).to_string(), "0000");
    assert_eq!((before.is_legal(Move::NULL), before.parse_move("--")), (false, Err(MoveError::Invalid)));
    assert_eq!(position("4k3/8/8/8/8/8/8/4K2r w").play(Move::NULL), Err(MoveError::Illegal));
}

#[test]
fn sorted_moves_are_in_the_order_of_their_text() {
    let played = games(20).into_iter().map(|(ours, _)| ours);
    for position in played.chain(scattered(2000)).chain([position(KIWIPETE)]) {
        let spelled =
            |moves: &[Move]| Vec::from_iter(moves.iter().map(|&each| position.uci(each).to_string()));
        let mut expected = spelled(&position.legal_moves());
        expected.sort();
        assert_eq!(spelled(&position.sorted_legal_moves()), expected, "{position}");
    }
}
