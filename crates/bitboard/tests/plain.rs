//! Attacks and FEN against plain versions that go square by square.

use fastrand::Rng;
use knightmoves_bitboard::{Bitboard, Color, Fen, FenError, Mover, Piece, Placement, Role, Square};

/// Whether the piece attacks `to` from `from`, by geometry alone.
fn attacks(mover: Mover, from: Square, to: Square, free: Bitboard) -> bool {
    let files = to.file() as i32 - from.file() as i32;
    let ranks = to.rank() as i32 - from.rank() as i32;
    let short = files.abs().min(ranks.abs());
    let long = files.abs().max(ranks.abs());
    let crossed = |i| Square::ALL[(from.index() as i32 + i * (files.signum() + 8 * ranks.signum())) as usize];
    let slides = |is_line: bool| long > 0 && is_line && (1..long).all(|i| free.contains(crossed(i)));
    match mover {
        Mover::Knight => (short, long) == (1, 2),
        Mover::King => long == 1,
        Mover::Bishop => slides(short == long),
        Mover::Rook => slides(short == 0),
        Mover::Queen => slides(short == 0 || short == long),
        Mover::Pawn(color) => files.abs() == 1 && ranks == if color == Color::White { 1 } else { -1 },
        Mover::Leaper(leap) => (short as u32, long as u32) == (leap.short(), leap.long()),
        _ => unreachable!(),
    }
}

fn random_placement(rng: &mut Rng) -> Placement {
    let mut placement = Placement::EMPTY;
    for _ in 0..rng.usize(..150) {
        placement.put(
            Square::ALL[rng.usize(..64)],
            Piece::new(Color::ALL[rng.usize(..2)], Role::ALL[rng.usize(..6)]),
        );
    }
    placement
}

#[test]
fn sets_attack_what_their_squares_do() {
    let mut rng = Rng::with_seed(1);
    let chess = Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| Piece::new(color, role).into()));
    for mover in chess.chain((0..10).flat_map(|m| (m..10).filter_map(move |n| Mover::leaper(m, n)))) {
        for _ in 0..40 {
            let set = Bitboard::from_bits(rng.u64(..) & rng.u64(..) & rng.u64(..) & rng.u64(..));
            let free = Bitboard::from_bits(rng.u64(..) | rng.u64(..));
            let expected =
                Square::ALL.into_iter().filter(|&to| set.iter().any(|from| attacks(mover, from, to, free)));
            assert_eq!(
                mover.attacks(set, !free),
                expected.collect(),
                "{mover} from {set:?} through {free:?}"
            );
        }
    }
}

#[test]
fn a_side_attacks_what_its_pieces_do() {
    let mut rng = Rng::with_seed(2);
    for placement in (0..200).map(|_| random_placement(&mut rng)) {
        let free = !placement.occupied();
        for side in Color::ALL {
            let own: Vec<_> = placement.pieces().filter(|(_, piece)| piece.color == side).collect();
            let is_attacked =
                |&to: &Square| own.iter().any(|&(from, piece)| attacks(piece.into(), from, to, free));
            assert_eq!(placement.attacks(side, !free), Square::ALL.into_iter().filter(is_attacked).collect());
        }
    }
}

/// The letters on the 64 squares from a8, with spaces for empty ones.
fn plain_board(field: &str) -> Option<String> {
    let expand = |symbol: char| match symbol {
        '1'..='8' => Some(" ".repeat(symbol.to_digit(10)? as usize)),
        _ => "pnbrqkPNBRQK".contains(symbol).then(|| symbol.to_string()),
    };
    let ranks: Vec<String> =
        field.split('/').map(|rank| rank.chars().map(expand).collect()).collect::<Option<_>>()?;
    (ranks.len() == 8 && ranks.iter().all(|rank| rank.len() == 8)).then(|| ranks.concat())
}

#[test]
fn damaged_boards_read_as_a_plain_reader_reads_them() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..20_000 {
        let mut field = random_placement(&mut rng).to_string();
        for _ in 0..rng.usize(..3) {
            let at = rng.usize(..field.len());
            field.replace_range(
                at..at + rng.usize(..2),
                ["", "/", "8", "1", "9", "0", "k", "x", "\0", "8888"][rng.usize(..10)],
            );
        }
        let letters = |placement: Placement| {
            let squares = Square::ALL.chunks(8).rev().flatten();
            squares.map(|&square| placement.piece_at(square).map_or(' ', Piece::letter)).collect()
        };
        assert_eq!(field.parse().ok().map(letters), plain_board(&field), "{field}");
    }
    assert!(("8/".repeat(15) + "7").parse::<Placement>().is_err(), "slashes are counted, not just placed");
}

#[test]
fn errors_name_the_field() {
    for (fields, error) in [
        ("x", FenError::Turn),
        ("white", FenError::Turn),
        ("w KQkqK", FenError::Castling),
        ("w -K", FenError::Castling),
        ("w - e9", FenError::EnPassant),
        ("w - - -1", FenError::HalfmoveClock),
        ("w - - 0 4294967296", FenError::FullmoveNumber),
        ("w - - 0 1 x", FenError::ExtraField),
    ] {
        assert_eq!(format!("8/8/8/8/8/8/8/8 {fields}").parse::<Fen>(), Err(error), "{fields}");
    }
    assert_eq!("8/8".parse::<Fen>(), Err(FenError::RankCount(2)));
    let fen: Fen = " 8/8/8/8/8/8/8/8\tB  Ha e3 4294967295 0\r\n".parse().unwrap();
    assert_eq!(
        (fen.turn, fen.en_passant, fen.halfmove_clock, fen.fullmove_number),
        (Color::Black, Some(Square::E3), u32::MAX, 1)
    );
    assert_eq!(String::from_iter(fen.castling_letters()), "Ha");
}
