//! Moves in python-chess's order, on which bots' choices and trained models' indices depend.
//!
//! Pieces come first, then castling, pawn captures, single steps, double steps and en passant. Within each,
//! the origin and then the target descend. In check, the king comes before the other pieces.

use knightmoves_position::{Bitboard, BoardState, Color, MoveSets, Role, Square};

use crate::chess_move::Fields;
use crate::square_set::descending;

const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
const BACK_RANKS: Bitboard = Bitboard::from_bits(0xff00_0000_0000_00ff);

/// Which moves are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legality {
    Legal,
    PseudoLegal,
}

impl Legality {
    #[inline]
    pub fn sets(self, state: &BoardState) -> MoveSets {
        match self {
            Self::Legal => state.legal_move_sets(),
            Self::PseudoLegal => state.pseudo_legal_move_sets(),
        }
    }
}

/// The squares that moves may leave and reach. Castling counts as a move to the rook.
#[derive(Clone, Copy, Debug)]
pub struct Masks {
    pub from: Bitboard,
    pub to: Bitboard,
}

impl Masks {
    pub const ALL: Self = Self { from: Bitboard::FULL, to: Bitboard::FULL };
}

/// The targets of a king's that are castling: too far for a step, or its own rook.
#[inline]
pub fn castling_targets(state: &BoardState, king: Square, targets: Bitboard) -> Bitboard {
    let setup = state.setup();
    targets - (king.king_attacks() - setup.placement.by_color(setup.turn))
}

#[inline]
pub fn list(state: &BoardState, legality: Legality, masks: Masks) -> Vec<Fields> {
    const USUAL_MOVES: usize = 64;
    let sets = legality.sets(state);
    let setup = state.setup();
    let origins = sets.origins() & masks.from;
    let pawns = origins & setup.placement.by_role(Role::Pawn);
    let own_kings = setup.placement.by_role(Role::King) & setup.placement.by_color(setup.turn);
    let king = (own_kings & origins).first().filter(|_| own_kings.len() == 1);
    let castlings = king.map_or(Bitboard::EMPTY, |king| castling_targets(state, king, sets.targets(king)));
    let is_king_first = legality == Legality::Legal && king.is_some() && state.is_check();
    let first = if is_king_first { own_kings } else { Bitboard::EMPTY };

    let mut moves = Vec::with_capacity(USUAL_MOVES);
    for from in descending(first).chain(descending(origins - pawns - first)) {
        let left_out = if Some(from) == king { castlings } else { Bitboard::EMPTY };
        moves
            .extend(descending((sets.targets(from) - left_out) & masks.to).map(|to| Fields::plain(from, to)));
    }
    if let Some(king) = king {
        let rooks = setup.castling_rooks & setup.placement.by_color(setup.turn) & masks.to;
        let has_rook = |to: &Square| rooks.iter().any(|rook| (rook > king) == (*to > king));
        moves.extend(descending(castlings).filter(has_rook).map(|to| Fields::plain(king, to)));
    }
    add_pawn_moves(state, &sets, pawns, masks, &mut moves);
    moves
}

#[inline]
fn add_pawn_moves(
    state: &BoardState,
    sets: &MoveSets,
    pawns: Bitboard,
    masks: Masks,
    moves: &mut Vec<Fields>,
) {
    const RANK: usize = 8;
    let us = state.setup().turn;
    let enemies = state.setup().placement.by_color(!us);
    // The pawns that have each kind of move.
    let [mut takers, mut single_steps, mut double_steps, mut en_passants] = [Bitboard::EMPTY; 4];
    let ahead = |from: Square, ranks: usize| {
        let index = if us == Color::White {
            from.index() + ranks * RANK
        } else {
            from.index().wrapping_sub(ranks * RANK)
        };
        Square::from_index_wrapping(index)
    };
    for from in pawns {
        let targets = sets.targets(from) & masks.to;
        let only_if = |condition: bool| Bitboard::from_bits(u64::from(condition) << from.index());
        takers |= only_if(targets.intersects(enemies));
        single_steps |= only_if(targets.contains(ahead(from, 1)));
        double_steps |= only_if(targets.contains(ahead(from, 2)));
        en_passants |= only_if((targets - enemies).intersects(from.pawn_attacks(us)));
    }
    let mut add = |from, to| {
        if BACK_RANKS.contains(to) {
            moves.extend(PROMOTIONS.map(|role| Fields { promotion: Some(role), ..Fields::plain(from, to) }));
        } else {
            moves.push(Fields::plain(from, to));
        }
    };
    for from in descending(takers) {
        descending(sets.targets(from) & masks.to & enemies).for_each(|to| add(from, to));
    }
    descending(single_steps).for_each(|from| add(from, ahead(from, 1)));
    descending(double_steps).for_each(|from| add(from, ahead(from, 2)));
    if let Some(to) = state.written().en_passant {
        descending(en_passants).for_each(|from| add(from, to));
    }
}
