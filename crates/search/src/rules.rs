//! Who moves, and where it may go.

use knightmoves_bitboard::{Color, Fen, Mover, Piece, Role, Square};

use crate::{Area, Board, Error, Unsupported};

/// Whether a piece in a position minds being attacked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Safety {
    /// It lands where it likes.
    #[default]
    Ignored,
    /// It never lands on a square that the other side attacks or defends, with itself off the board.
    AvoidAttacks,
}

/// The rules of movement for a [`Router`](crate::Router). The default is a knight on the empty 8x8 board.
///
/// In a position the piece on the first square moves, whichever side's turn it is, and all else
/// stands still. Every other piece blocks. An enemy piece other than the king can be taken, as the
/// last move only. Pins, castling, en passant and promotion play no part.
///
/// ```
/// use knightmoves_search::{Mover, Router, Rules, Safety};
///
/// let rules = Rules::default()
///     .with_position("8/8/8/3q4/8/8/8/8".parse()?)
///     .with_mover(Mover::Knight)
///     .with_safety(Safety::AvoidAttacks);
/// assert_eq!(Router::new(rules)?.distance("h8".parse()?, "f8".parse()?)?, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Rules {
    /// The board and its blocked squares.
    pub board: Board,
    /// What moves. With `None` it is the position's piece on the first square, or else a knight.
    pub mover: Option<Mover>,
    /// The other pieces, on an 8x8 board. A `mover` put on an empty square is the side to move's,
    /// whatever colour a [`Mover::Pawn`] names.
    pub position: Option<Fen>,
    /// Whether attacked squares are avoided. With no position, none is attacked.
    pub safety: Safety,
}

impl Rules {
    /// A knight on this board.
    pub fn new(board: Board) -> Self {
        Self { board, ..Self::default() }
    }

    /// Sets [`Rules::mover`].
    pub fn with_mover(self, mover: Mover) -> Self {
        Self { mover: Some(mover), ..self }
    }

    /// Sets [`Rules::position`].
    pub fn with_position(self, position: Fen) -> Self {
        Self { position: Some(position), ..self }
    }

    /// Sets [`Rules::safety`].
    pub fn with_safety(self, safety: Safety) -> Self {
        Self { safety, ..self }
    }

    /// What these rules allow the piece on `from`, with `position` in place of their own.
    ///
    /// # Errors
    ///
    /// If the board is not 8x8, `from` is blocked, or the piece to move is missing or contradicted.
    #[inline(always)]
    pub fn area_in(&self, position: &Fen, from: Square) -> Result<Area, Error> {
        let unblocked = self.board.free_squares().filter(|_| self.board.size() == Some((8, 8)));
        let unblocked = unblocked.ok_or(Unsupported::PositionOnOtherBoard)?;
        if !unblocked.contains(from) {
            return Err(Error::Blocked(from.into()));
        }
        let (mover, side) = self.mover_in(position, from)?;
        let pieces = &position.placement;
        let free = unblocked - (pieces.occupied() - from);
        let prey = unblocked & (pieces.by_color(!side) - pieces.by_role(Role::King));
        let area = Area::new(mover, free).with_captures(prey);
        Ok(match self.safety {
            Safety::Ignored => area,
            Safety::AvoidAttacks => area.avoiding(pieces.attacks(!side, !free)),
        })
    }

    #[inline(always)]
    fn mover_in(&self, position: &Fen, from: Square) -> Result<(Mover, Color), Error> {
        let side = position.turn;
        match (position.placement.piece_at(from), self.mover) {
            (Some(Piece { role: found, .. }), Some(asked)) if asked.role() != Some(found) => {
                Err(Error::WrongPiece { at: from.into(), found, asked })
            }
            (Some(piece), _) => Ok((piece.into(), piece.color)),
            (None, Some(Mover::Pawn(_))) => Ok((Mover::Pawn(side), side)),
            (None, Some(mover)) => Ok((mover, side)),
            (None, None) => Err(Error::NoPiece(from.into())),
        }
    }
}
