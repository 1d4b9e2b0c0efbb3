//! Lines, attacks and pins of single squares, against cozy-chess and plain walks.

use fastrand::Rng;
use knightmoves_bitboard::{Bitboard, Color, Piece, Placement, Role, Square};

fn twin(square: Square) -> cozy_chess::Square {
    cozy_chess::Square::index(square.index())
}

fn pairs() -> impl Iterator<Item = (Square, Square)> {
    Square::ALL.into_iter().flat_map(|a| Square::ALL.map(|b| (a, b)))
}

/// Any pieces anywhere: with no king or several, and with pawns on the back ranks.
fn placements() -> impl Iterator<Item = Placement> {
    let mut rng = Rng::with_seed(1);
    (0..1000).map(move |_| {
        let mut placement = Placement::EMPTY;
        for _ in 0..rng.usize(..40) {
            let piece = Piece::new(Color::ALL[rng.usize(..2)], Role::ALL[rng.usize(..6)]);
            placement.put(Square::ALL[rng.usize(..64)], piece);
        }
        placement
    })
}

fn their_attacks(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    let from = twin(square);
    let blockers = cozy_chess::BitBoard(occupied.bits());
    let attacks = match piece.role {
        Role::Pawn => cozy_chess::get_pawn_attacks(from, cozy_chess::Color::index(piece.color as usize)),
        Role::Knight => cozy_chess::get_knight_moves(from),
        Role::Bishop => cozy_chess::get_bishop_moves(from, blockers),
        Role::Rook => cozy_chess::get_rook_moves(from, blockers),
        Role::Queen => {
            cozy_chess::get_bishop_moves(from, blockers) | cozy_chess::get_rook_moves(from, blockers)
        }
        Role::King => cozy_chess::get_king_moves(from),
    };
    Bitboard::from_bits(attacks.0)
}

#[test]
fn lines_and_flips_match_cozy_chess() {
    for (a, b) in pairs() {
        assert_eq!(
            Bitboard::between(a, b).bits(),
            cozy_chess::get_between_rays(twin(a), twin(b)).0,
            "{a} {b}"
        );
        assert_eq!(Bitboard::line(a, b).bits(), cozy_chess::get_line_rays(twin(a), twin(b)).0, "{a} {b}");
        assert_eq!(twin(a.flip_rank()), twin(a).flip_rank());
        assert_eq!(twin(a.flip_file()), twin(a).flip_file());
    }
}

#[test]
fn distances_count_the_steps_of_a_search() {
    let search = |a, b, step: fn(cozy_chess::Square) -> cozy_chess::BitBoard| {
        let mut reached = twin(a).bitboard();
        let mut steps = 0;
        while !reached.has(twin(b)) {
            reached = reached.iter().fold(reached, |all, square| all | step(square));
            steps += 1;
        }
        steps
    };
    let orthogonal = |square| cozy_chess::get_rook_moves(square, cozy_chess::BitBoard::FULL);
    for (a, b) in pairs() {
        assert_eq!(a.distance(b), search(a, b, cozy_chess::get_king_moves));
        assert_eq!(a.manhattan_distance(b), search(a, b, orthogonal));
        assert_eq!(a.knight_distance(b), search(a, b, cozy_chess::get_knight_moves));
    }
}

#[test]
fn attacks_and_attackers_match_cozy_chess() {
    for placement in placements() {
        let mut attackers = [[Bitboard::EMPTY; 2]; 64];
        for from in Square::ALL {
            let Some(piece) = placement.piece_at(from) else {
                assert!(placement.attacks_from(from).is_empty());
                continue;
            };
            let expected = their_attacks(piece, from, placement.occupied());
            assert_eq!(placement.attacks_from(from), expected, "{placement} {from}");
            expected.iter().for_each(|to| attackers[to.index()][piece.color as usize] |= from);
        }
        assert_eq!(Square::ALL.map(|to| Color::ALL.map(|side| placement.attackers(side, to))), attackers);
    }
}

#[test]
fn a_square_is_pinned_if_it_alone_can_block_a_check() {
    let mut pins = 0;
    for placement in placements() {
        for (side, square) in Color::ALL.into_iter().flat_map(|side| Square::ALL.map(|at| (side, at))) {
            let expected = placement.by_piece(Piece::new(side, Role::King)).last().and_then(|king| {
                let checks = |from, piece, occupied| their_attacks(piece, from, occupied).contains(king);
                let (slider, _) = placement.pieces().find(|&(from, piece)| {
                    piece.color != side
                        && checks(from, piece, placement.occupied() - square)
                        && !checks(from, piece, placement.occupied() | square)
                })?;
                Some(Bitboard::from_bits(cozy_chess::get_line_rays(twin(king), twin(slider)).0))
            });
            assert_eq!(placement.pin(side, square), expected, "{placement} {side} {square}");
            pins += usize::from(expected.is_some());
        }
    }
    assert!(pins > 100);
}
