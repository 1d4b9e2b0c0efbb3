//! Why a move is illegal.

use knightmoves_bitboard::{Role, Square};

use super::finder::Finder;
use super::pattern::{Pattern, PlainPattern};
use crate::castling::E_FILE;
use crate::tables::{between, ray_through, reach};
use crate::{CastlingSide, MoveError, Position, Uci};

/// The rule that a move breaks; see [`Position::why_illegal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Illegality {
    /// The origin holds no piece of the side to move.
    #[error("the side to move has no piece on {0}")]
    NoPiece(Square),
    /// The target holds a piece of the side to move.
    #[error("a piece of its own side stands on {0}")]
    OwnPiece(Square),
    /// No piece of this kind gets to this square from where the move says.
    #[error("no such {} reaches {}", role_name(*.0), .1)]
    OutOfReach(Role, Square),
    /// The piece on this square shields its king.
    #[error("the piece on {0} is pinned")]
    Pinned(Square),
    /// The king moves into check, or is left in it.
    #[error("the king would stand in check")]
    Check,
    /// The king or the rook has moved.
    #[error("the right to castle that way is gone")]
    NoCastlingRight,
    /// A square that castling needs is taken.
    #[error("a piece stands in the way of castling")]
    CastlingBlocked,
    /// The king is in check, or would cross an attacked square.
    #[error("the king cannot castle out of check or through it")]
    CastlingThroughCheck,
    /// It names a promotion that the move cannot make.
    #[error("only a pawn on the last rank promotes, and to a knight, bishop, rook or queen")]
    Promotion,
}

fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize]
}

impl Position {
    /// The reason, where [`Position::parse_move`] gives [`MoveError::Illegal`].
    ///
    /// ```
    /// use knightmoves_position::{Illegality, Position, Square};
    ///
    /// let position: Position = "4k3/8/8/b7/8/8/3N4/4K3 w - - 0 1".parse()?;
    /// assert_eq!(position.why_illegal("Nf3"), Some(Illegality::Pinned(Square::D2)));
    /// assert_eq!(position.why_illegal("Kf1"), None);
    /// # Ok::<(), knightmoves_position::ParsePositionError>(())
    /// ```
    pub fn why_illegal(&self, text: impl AsRef<[u8]>) -> Option<Illegality> {
        let text = text.as_ref();
        if self.parse_move(text) != Err(MoveError::Illegal) {
            return None;
        }
        if let Ok(uci) = Uci::from_ascii(text) {
            return Some(self.fault_from(uci.from, uci.to, uci.promotion));
        }
        Some(match Pattern::from_ascii(text).ok()? {
            Pattern::Castling(side) => self.castling_fault(side),
            Pattern::Step(step) => match step.bare_origin() {
                Some(from) => self.fault_from(from, step.to, step.promotion),
                None => self.fault(step.plain()),
            },
        })
    }

    fn fault_from(&self, from: Square, to: Square, promotion: Option<Role>) -> Illegality {
        let us = self.turn();
        let Some(piece) = self.placement().piece_at(from).filter(|piece| piece.color == us) else {
            return Illegality::NoPiece(from);
        };
        let side = if to.file() > from.file() { CastlingSide::King } else { CastlingSide::Queen };
        let is_long_step =
            from.file() == E_FILE && from.rank() == us.back_rank() && to == side.king_target(us);
        let means_castling =
            piece.role == Role::King && (is_long_step || self.castling_rook(us, side) == Some(to));
        match promotion {
            None if means_castling => self.castling_fault(side),
            Some(_) if means_castling => Illegality::Promotion,
            _ => self.fault(PlainPattern { role: piece.role, origins: from.into(), to }),
        }
    }

    fn fault(&self, PlainPattern { role, origins, to }: PlainPattern) -> Illegality {
        let us = self.turn();
        let mut movers = Finder::new(self).reaching(role, origins, to);
        if role == Role::Pawn && self.en_passant() == Some(to) {
            movers |= reach(to).pawn(!us) & self.pieces(us, Role::Pawn) & origins;
        }
        let king = self.king(us);
        let leaves_line = |&from: &Square| !ray_through(king, from).contains(to);
        if self.placement().by_color(us).contains(to) {
            Illegality::OwnPiece(to)
        } else if movers.is_empty() {
            Illegality::OutOfReach(role, to)
        } else if !self.legal_moves_between(movers, to).is_empty() {
            Illegality::Promotion
        } else {
            (movers & self.pinned()).iter().find(leaves_line).map_or(Illegality::Check, Illegality::Pinned)
        }
    }

    fn castling_fault(&self, side: CastlingSide) -> Illegality {
        let us = self.turn();
        let Some(rook) = self.castling_rook(us, side) else { return Illegality::NoCastlingRight };
        let king = self.king(us);
        let king_to = side.king_target(us);
        let is_attacked = |square| !self.attackers(!us, square).is_empty();
        if self.castling_path(side, rook).intersects(self.placement().occupied() - king - rook) {
            Illegality::CastlingBlocked
        } else if (between(king, king_to) | king).iter().any(is_attacked) {
            Illegality::CastlingThroughCheck
        } else {
            Illegality::Check
        }
    }
}
