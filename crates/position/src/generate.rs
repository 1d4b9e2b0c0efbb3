//! The generator of legal moves. It makes no illegal move to test it: a mask of the squares that meet a
//! check, the pins and the king's danger set decide.
//!
//! Everything is inlined into its callers, where the side to move and the masks are mostly constants.

use knightmoves_bitboard::kernels::{self, shift};
use knightmoves_bitboard::{Bitboard, Color, Role, Square};

use crate::moves::Kind;
use crate::tables::{approaches, between, bishop, ray_through, reach, rook};
use crate::{CastlingSide, Move, MoveList, Position};

/// Takes the moves as sets, so that counting them never has to go through them.
pub(crate) trait Visitor {
    /// Plain moves of one piece.
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard);

    /// Pawn moves of one kind, each to a square whose index is `offset` more than its origin's.
    fn pawns(&mut self, kind: Kind, targets: Bitboard, offset: i32);

    /// Castling, or a capture en passant.
    fn single(&mut self, special: Move);
}

pub(crate) struct Threats {
    pub(crate) pinned: Bitboard,
    /// Where pieces other than the king may go: anywhere, onto the line of one check, or nowhere.
    meets_check: Bitboard,
}

impl Position {
    /// Visits the legal moves from `origins` to `targets`. `us` is the side to move.
    #[inline(always)]
    pub(crate) fn generate(
        &self,
        us: Color,
        origins: Bitboard,
        targets: Bitboard,
        visitor: &mut impl Visitor,
    ) {
        let placement = self.placement();
        let king = self.king(us);
        let threats = self.threats(us);
        let own = placement.by_color(us);
        let occupied = placement.occupied();
        let allowed = (targets & threats.meets_check) - own;
        let movers = own & origins;
        let free = movers - threats.pinned;

        self.pawn_moves(us, movers & placement.by_role(Role::Pawn), threats.pinned, allowed, visitor);
        if let Some(square) = self.en_passant().filter(|&square| targets.contains(square)) {
            for from in self.en_passant_takers(us, square) & origins {
                visitor.single(Move::new(Kind::EN_PASSANT, from, square));
            }
        }
        for from in free & placement.by_role(Role::Knight) {
            visitor.piece(Role::Knight, from, reach(from).knight & allowed);
        }
        for from in free & placement.by_role(Role::Bishop) {
            visitor.piece(Role::Bishop, from, bishop(from, occupied) & allowed);
        }
        for from in free & placement.by_role(Role::Rook) {
            visitor.piece(Role::Rook, from, rook(from, occupied) & allowed);
        }
        for from in free & placement.by_role(Role::Queen) {
            visitor.piece(Role::Queen, from, (bishop(from, occupied) | rook(from, occupied)) & allowed);
        }
        let (diagonal, straight) = self.sliders(us);
        let along_their_pins = diagonal & reach(king).diagonals | straight & reach(king).straights;
        for from in movers & threats.pinned & along_their_pins {
            let role = match (diagonal.contains(from), straight.contains(from)) {
                (true, true) => Role::Queen,
                (true, false) => Role::Bishop,
                (false, _) => Role::Rook,
            };
            let along_pin = (bishop(from, occupied) | rook(from, occupied)) & ray_through(king, from);
            visitor.piece(role, from, along_pin & allowed);
        }
        if origins.contains(king) {
            self.king_moves(us, &threats, targets, visitor);
        }
    }

    #[inline(always)]
    pub(crate) fn threats(&self, us: Color) -> Threats {
        let king = self.king(us);
        let placement = self.placement();
        let reach = reach(king);
        let (diagonal, straight) = self.sliders(!us);
        let mut threats = Threats { pinned: Bitboard::EMPTY, meets_check: Bitboard::FULL };
        // Two checks share no square, so intersecting their lines leaves nothing.
        for checker in
            reach.knight & self.pieces(!us, Role::Knight) | reach.pawn(us) & self.pieces(!us, Role::Pawn)
        {
            threats.meets_check &= checker;
        }
        for slider in reach.diagonals & diagonal | reach.straights & straight {
            let line = between(king, slider);
            let blockers = (line & placement.occupied()).bits();
            if blockers == 0 {
                threats.meets_check &= line | slider;
            } else if blockers & (blockers - 1) == 0 {
                threats.pinned |= placement.by_color(us) & line;
            }
        }
        threats
    }

    #[inline(always)]
    fn pawn_moves(
        &self,
        us: Color,
        pawns: Bitboard,
        pinned: Bitboard,
        allowed: Bitboard,
        visitor: &mut impl Visitor,
    ) {
        let king = self.king(us);
        let up = if us == Color::White { 1 } else { -1 };
        let empty = !self.placement().occupied();
        let prey = self.placement().by_color(!us) & allowed;
        let step = |set: Bitboard, files: i32| Bitboard::from_bits(shift(set.bits(), (files, up)));
        // A pinned pawn may still move along a line through its king.
        let along = |line: Bitboard| pawns - (pinned - line);
        let rising = along(reach(king).rising);
        let falling = along(reach(king).falling);
        let (to_right, to_left) = if us == Color::White { (rising, falling) } else { (falling, rising) };

        let single = step(along(Bitboard::file(king.file())), 0) & empty;
        let double = step(single & Bitboard::from_bits(kernels::crossed_rank(us)), 0) & empty;
        let single = single & allowed;
        let left = step(to_left, -1) & prey;
        let right = step(to_right, 1) & prey;
        let last_rank = Bitboard::rank((!us).back_rank());
        visitor.pawns(Kind::PLAIN_PAWN, single - last_rank, 8 * up);
        visitor.pawns(Kind::DOUBLE_STEP, double & allowed, 16 * up);
        visitor.pawns(Kind::PLAIN_PAWN, left - last_rank, 8 * up - 1);
        visitor.pawns(Kind::PLAIN_PAWN, right - last_rank, 8 * up + 1);
        if last_rank.intersects(single | left | right) {
            for (targets, offset) in [(single, 8 * up), (left, 8 * up - 1), (right, 8 * up + 1)] {
                for kind in Kind::PROMOTIONS {
                    visitor.pawns(kind, targets & last_rank, offset);
                }
            }
        }
    }

    /// The pawns that may take en passant. Two pawns leave their squares, which no pin describes, so
    /// each capture is tried.
    #[inline(always)]
    pub(crate) fn en_passant_takers(&self, us: Color, square: Square) -> Bitboard {
        let victim = en_passant_partner(square);
        let mut takers = reach(square).pawn(!us) & self.pieces(us, Role::Pawn);
        for from in takers {
            let occupied = (self.placement().occupied() - from - victim) | square;
            if !(self.attackers_through(!us, self.king(us), occupied) - victim).is_empty() {
                takers -= from;
            }
        }
        takers
    }

    #[inline(always)]
    fn king_moves(&self, us: Color, threats: &Threats, targets: Bitboard, visitor: &mut impl Visitor) {
        let king = self.king(us);
        let own = self.placement().by_color(us);
        let steps = (reach(king).king & targets) - own;
        // A rook that shields its king along the rank would leave it in check.
        let rooks = (self.0.castling_rooks & own) - threats.pinned;
        let others = self.placement().occupied() - king;
        let mut castlings = [Bitboard::EMPTY; 2];
        if !rooks.is_empty() && threats.meets_check == Bitboard::FULL {
            for side in CastlingSide::ALL {
                let Some(rook) = (rooks & side.wing(king)).first() else { continue };
                let king_to = side.king_target(us);
                let rook_to = side.rook_target(us);
                let king_path = between(king, king_to) | king_to;
                if !(king_path | between(rook, rook_to) | rook_to).intersects(others - rook)
                    && targets.contains(king_to)
                {
                    castlings[side as usize] = king_path;
                }
            }
        }
        if (steps | castlings[0] | castlings[1]).is_empty() {
            return;
        }

        let (diagonal, straight) = self.sliders(!us);
        let approaches = approaches(king, !(castlings[0] | castlings[1]).is_empty());
        let by_pawns = kernels::pawns(self.pieces(!us, Role::Pawn).bits(), !us);
        let by_pieces = approaches.attacks(self.pieces(!us, Role::Knight), diagonal, straight, others);
        let danger = Bitboard::from_bits(by_pawns) | reach(self.king(!us)).king | by_pieces;
        visitor.piece(Role::King, king, steps - danger);
        for side in CastlingSide::ALL {
            let path = castlings[side as usize];
            if !path.is_empty() && !path.intersects(danger) {
                visitor.single(Move::new(Kind::CASTLING, king, side.king_target(us)));
            }
        }
    }
}

/// From the square that a double step crosses to the one that it lands on, or back, for either side.
#[inline(always)]
pub(crate) const fn en_passant_partner(square: Square) -> Square {
    // The third and fourth ranks differ only in their lowest bit, as do the fifth and sixth.
    Square::from_index_wrapping(square.index() ^ 8)
}

/// Counts moves.
pub(crate) struct Counter(pub(crate) usize);

impl Visitor for Counter {
    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: Kind, targets: Bitboard, _: i32) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn single(&mut self, _: Move) {
        self.0 += 1;
    }
}

impl Visitor for MoveList {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        self.0.extend(targets.iter().map(|to| Move::new(Kind::plain(role), from, to)));
    }

    #[inline(always)]
    fn pawns(&mut self, kind: Kind, targets: Bitboard, offset: i32) {
        self.0.extend(targets.iter().map(|to| Move::with_offset(kind, to, offset)));
    }

    #[inline(always)]
    fn single(&mut self, special: Move) {
        self.0.push(special);
    }
}
