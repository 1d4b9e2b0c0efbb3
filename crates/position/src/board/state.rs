//! What stands on a board at one time, valid or not.

use core::fmt;

use knightmoves_bitboard::{Bitboard, Color, Piece, Role, Square};

use super::pseudo_legal;
use crate::generate::en_passant_partner;
use crate::moves::Kind;
use crate::{CastlingSide, Faults, Move, MoveList, Position, Setup, Uci};

/// A [`Setup`] that moves can be asked of, even if no game could reach it. The default is the start position.
///
/// Castling rights and an en passant square that the pieces do not bear out are ignored, but remembered.
/// What is left may still be invalid. Then a side with no king is never in check, a side with several is in
/// check if any is attacked, and a king can be taken. It is displayed as FEN.
///
/// ```
/// use knightmoves_position::{BoardState, Faults, Setup, Variant};
///
/// let lesson = BoardState::from(Setup::from_fen("8/8/8/3N4/8/8/8/8 w KQ", Variant::Standard)?);
/// assert_eq!(lesson.position(), Err(Faults::KINGS));
/// assert_eq!(lesson.legal_moves().len(), 8);
/// assert_eq!(lesson.to_string(), "8/8/8/3N4/8/8/8/8 w - - 0 1");
/// # Ok::<(), knightmoves_position::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoardState {
    /// It breaks the promise of its type while there are faults, and so is not given out then.
    pub(crate) position: Position,
    faults: Faults,
    written_rooks: Bitboard,
    written_en_passant: Option<Square>,
}

impl BoardState {
    pub(crate) const fn valid(position: Position) -> Self {
        Self {
            position,
            faults: Faults::empty(),
            written_rooks: position.0.castling_rooks,
            written_en_passant: position.0.en_passant,
        }
    }

    /// The valid position.
    ///
    /// # Errors
    ///
    /// What keeps it from being one.
    #[inline]
    pub fn position(&self) -> Result<&Position, Faults> {
        if self.faults.is_empty() { Ok(&self.position) } else { Err(self.faults) }
    }

    /// What counts for play: only rights that have their king and rook, and an en passant square only where
    /// the capture is legal.
    #[inline]
    pub fn setup(&self) -> &Setup {
        &self.position.0
    }

    /// The setup as it was given. After a move it has the square that any double step crossed.
    #[inline]
    pub fn written(&self) -> Setup {
        Setup { castling_rooks: self.written_rooks, en_passant: self.written_en_passant, ..self.position.0 }
    }

    /// Whether a king of the side to move is attacked.
    pub fn is_check(&self) -> bool {
        pseudo_legal::is_in_check(self.setup(), self.setup().turn)
    }

    /// The moves that the pieces can make, whether or not they leave a king in check. Castling is among them
    /// only where it is legal.
    ///
    /// ```
    /// use knightmoves_position::{BoardState, Position};
    ///
    /// let pinned = BoardState::from("k3r3/8/8/8/8/8/4N3/4K3".parse::<Position>()?);
    /// assert_eq!((pinned.pseudo_legal_moves().len(), pinned.legal_moves().len()), (10, 4));
    /// # Ok::<(), knightmoves_position::ParsePositionError>(())
    /// ```
    pub fn pseudo_legal_moves(&self) -> MoveList {
        let en_passant =
            self.written_en_passant.filter(|&square| self.position.en_passant_faults(square).is_empty());
        pseudo_legal::moves(&Setup { en_passant, ..self.position.0 })
    }

    /// The pseudo-legal moves that leave no king of the mover in check.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        self.position().map_or_else(|_| self.filtered_moves(), Position::legal_moves)
    }

    /// The number of legal moves.
    pub fn count_legal_moves(&self) -> usize {
        self.position().map_or_else(|_| self.filtered_moves().len(), Position::count_legal_moves)
    }

    /// Whether a move is among the legal moves.
    pub fn is_legal(&self, candidate: Move) -> bool {
        match self.position() {
            Ok(position) => position.is_legal(candidate),
            Err(_) => self.filtered_moves().contains(&candidate),
        }
    }

    /// A pseudo-legal or null move in UCI.
    #[inline]
    pub fn uci(&self, pseudo_legal_move: Move) -> Uci {
        self.position.uci(pseudo_legal_move)
    }

    /// The state after a legal move, or after a null move with no check.
    #[inline]
    pub(crate) fn after_legal(&self, legal_move: Move) -> Self {
        if !self.faults.is_empty() {
            return self.after_pseudo_legal(legal_move);
        }
        let next = Self::valid(self.position.play_unchecked(legal_move));
        Self { written_en_passant: crossed_square(legal_move), ..next }
    }

    #[inline(never)]
    pub(crate) fn after_pseudo_legal(&self, played: Move) -> Self {
        Setup { en_passant: crossed_square(played), ..self.position.play_unchecked(played).0 }.into()
    }

    /// The legal moves by the plain generator.
    fn filtered_moves(&self) -> MoveList {
        let mut moves = self.pseudo_legal_moves();
        moves.retain(|played| {
            !pseudo_legal::is_in_check(&self.position.play_unchecked(played).0, self.setup().turn)
        });
        moves
    }
}

#[inline]
fn crossed_square(played: Move) -> Option<Square> {
    (played.kind() == Kind::DOUBLE_STEP).then(|| en_passant_partner(played.to()))
}

/// The rooks that can castle: at most one on each side of a lone king.
fn sound_rights(setup: &Setup) -> Bitboard {
    let rooks = setup.without_stale_rights().castling_rooks;
    let of_side = |color| {
        let kings = setup.placement.by_piece(Piece::new(color, Role::King));
        let king = kings.first().filter(|king| kings.len() == 1 && king.rank() == color.back_rank());
        CastlingSide::ALL.into_iter().filter_map(move |side| side.outermost(rooks, king?))
    };
    Color::ALL.into_iter().flat_map(of_side).collect()
}

impl From<Setup> for BoardState {
    fn from(written: Setup) -> Self {
        let position = Position(Setup {
            castling_rooks: sound_rights(&written),
            en_passant: None,
            fullmove_number: written.fullmove_number.max(1),
            ..written
        });
        let mut state = Self {
            position,
            faults: position.faults(),
            written_rooks: written.castling_rooks,
            written_en_passant: written.en_passant,
        };
        let can_take = |_: &Square| state.filtered_moves().iter().any(|legal| legal.is_en_passant());
        state.position.0.en_passant = written.en_passant.filter(can_take);
        state
    }
}

impl From<Position> for BoardState {
    fn from(position: Position) -> Self {
        Self::valid(position)
    }
}

impl Default for BoardState {
    fn default() -> Self {
        Position::default().into()
    }
}

impl fmt::Display for BoardState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position.fmt(f)
    }
}
