//! The plain move generator. It assumes nothing about kings, and so serves any board.

use knightmoves_bitboard::{Bitboard, Color, Role, Square};

use crate::moves::Kind;
use crate::{CastlingSide, Move, MoveList, Setup};

/// The pseudo-legal moves of a setup whose castling rights and en passant square are sound.
pub(super) fn moves(setup: &Setup) -> MoveList {
    let mut list = MoveList::default();
    let own = setup.placement.by_color(setup.turn);
    for (from, piece) in setup.placement.pieces().filter(|(from, _)| own.contains(*from)) {
        if piece.role == Role::Pawn {
            add_pawn_moves(setup, from, &mut list);
            continue;
        }
        for to in setup.placement.attacks_from(from) - own {
            list.0.push(Move::new(Kind::plain(piece.role), from, to));
        }
        if piece.role == Role::King {
            list.0.extend(CastlingSide::ALL.into_iter().filter_map(|side| castling(setup, from, side)));
        }
    }
    list
}

fn add_pawn_moves(setup: &Setup, from: Square, list: &mut MoveList) {
    let us = setup.turn;
    let step = |square: Square| {
        let forward = if us == Color::White { 1 } else { -1 };
        let ahead = Square::new(square.file(), square.rank().checked_add_signed(forward)?)?;
        (!setup.placement.occupied().contains(ahead)).then_some(ahead)
    };
    let attacked = setup.placement.attacks_from(from);
    let captures = attacked & setup.placement.by_color(!us);
    for to in captures.iter().chain(step(from)) {
        let promotes = to.rank() == (!us).back_rank();
        let kinds = if promotes { &Kind::PROMOTIONS[..] } else { &[Kind::PLAIN_PAWN] };
        list.0.extend(kinds.iter().map(|&kind| Move::new(kind, from, to)));
    }
    let double_step = match from.rank().abs_diff(us.back_rank()) {
        // A pawn that an editor has put on its back rank may take one too, but cannot be taken en passant.
        0 => Some(Kind::PLAIN_PAWN),
        1 => Some(Kind::DOUBLE_STEP),
        _ => None,
    };
    if let (Some(kind), Some(to)) = (double_step, step(from).and_then(step)) {
        list.0.push(Move::new(kind, from, to));
    }
    if let Some(to) = setup.en_passant.filter(|&square| attacked.contains(square)) {
        list.0.push(Move::new(Kind::EN_PASSANT, from, to));
    }
}

/// Castling on one side, if it is legal.
fn castling(setup: &Setup, king: Square, side: CastlingSide) -> Option<Move> {
    let us = setup.turn;
    let rook = (setup.castling_rooks & setup.placement.by_color(us) & side.wing(king)).first()?;
    let path = |from, to| Bitboard::between(from, to) | from | to;
    let kings_path = path(king, side.king_target(us));
    let rooks_path = path(rook, side.rook_target(us));
    let others = setup.placement.occupied() - king - rook;
    // In Chess960 the rook may have shielded the square that the king lands on.
    let attacked = setup.placement.attacks(!us, others);
    let is_legal = !others.intersects(kings_path | rooks_path) && !attacked.intersects(kings_path);
    is_legal.then(|| Move::new(Kind::CASTLING, king, side.king_target(us)))
}
