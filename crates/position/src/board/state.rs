//! What stands on a board at one time, valid or not.

use core::fmt;

use knightmoves_bitboard::{Bitboard, Color, Piece, Role, Square};

use super::pseudo_legal;
use crate::{
    CastlingRights, CastlingSide, FEN_ROOM, Faults, Move, MoveList, MoveSets, Position, San, Setup, Uci,
};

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

    /// A valid position, with the square that a pawn has just crossed even if none can take it.
    #[inline]
    pub fn with_crossed_square(position: Position, crossed: Option<Square>) -> Self {
        Self { written_en_passant: position.0.en_passant.or(crossed), ..Self::valid(position) }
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

    /// Who has not lost the right to castle.
    pub fn castling_rights(&self) -> CastlingRights {
        self.position.castling_rights()
    }

    /// The square that a pawn stands ready to take on en passant, even if that would leave its king in check.
    pub fn pseudo_legal_en_passant(&self) -> Option<Square> {
        let us = self.setup().turn;
        let has_taker =
            |square: &Square| square.pawn_attacks(!us).intersects(self.position.pieces(us, Role::Pawn));
        self.written_en_passant
            .filter(has_taker)
            .filter(|&square| self.position.en_passant_faults(square).is_empty())
    }

    /// The pieces that attack a king of one side.
    #[inline]
    pub fn checkers(&self, side: Color) -> Bitboard {
        let kings = self.position.pieces(side, Role::King);
        kings.iter().fold(Bitboard::EMPTY, |checkers, king| checkers | self.position.attackers(!side, king))
    }

    /// Whether a king of the side to move is attacked.
    #[inline]
    pub fn is_check(&self) -> bool {
        !self.checkers(self.setup().turn).is_empty()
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
        pseudo_legal::moves(&Setup { en_passant: self.pseudo_legal_en_passant(), ..self.position.0 })
    }

    /// The pseudo-legal moves, as [`Position::legal_move_sets`] gives the legal ones.
    pub fn pseudo_legal_move_sets(&self) -> MoveSets {
        MoveSets::of(&self.position, &self.pseudo_legal_moves())
    }

    /// See [`Position::legal_move_sets`].
    #[inline]
    pub fn legal_move_sets(&self) -> MoveSets {
        match self.position() {
            Ok(position) => position.legal_move_sets(),
            Err(_) => MoveSets::of(&self.position, &self.filtered_moves()),
        }
    }

    /// Like [`Position::find_move`], among the pseudo-legal moves.
    pub fn find_pseudo_legal(&self, uci: Uci) -> Option<Move> {
        let mut moves = self.pseudo_legal_moves();
        moves.retain(|candidate| candidate.from() == uci.from);
        self.position.find_among(&moves, uci).ok()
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

    /// See [`Position::has_insufficient_material`].
    pub fn has_insufficient_material(&self, color: Color) -> bool {
        self.position.has_insufficient_material(color)
    }

    /// See [`Position::write_fen`].
    #[inline]
    pub fn write_fen(&self, room: &mut [u8; FEN_ROOM]) -> usize {
        self.position.write_fen(room)
    }

    /// A pseudo-legal or null move in UCI.
    #[inline]
    pub fn uci(&self, pseudo_legal_move: Move) -> Uci {
        self.position.uci(pseudo_legal_move)
    }

    /// A pseudo-legal or null move in SAN. It is told apart only from the legal moves.
    pub fn san(&self, pseudo_legal_move: Move) -> San {
        if let Some(san) = self.position().ok().and_then(|position| position.san(pseudo_legal_move).ok()) {
            return san;
        }
        let next = self.after_pseudo_legal(pseudo_legal_move);
        let mate = next.is_check().then(|| next.count_legal_moves() == 0);
        self.position.san_among(pseudo_legal_move, &self.legal_moves(), mate)
    }

    /// The state after a legal move, or after a null move with no check; see [`Position::play_unchecked`].
    #[must_use]
    #[inline]
    pub fn after_legal(&self, legal_move: Move) -> Self {
        if !self.faults.is_empty() {
            return self.after_pseudo_legal(legal_move);
        }
        let next = Self::valid(self.position.play_unchecked(legal_move));
        Self { written_en_passant: legal_move.crossed_square(), ..next }
    }

    /// The state after a pseudo-legal or null move, which is not checked.
    #[must_use]
    #[inline(never)]
    pub fn after_pseudo_legal(&self, played: Move) -> Self {
        Setup { en_passant: played.crossed_square(), ..self.position.play_unchecked(played).0 }.into()
    }

    /// The legal moves by the plain generator.
    fn filtered_moves(&self) -> MoveList {
        let mut moves = self.pseudo_legal_moves();
        let us = self.setup().turn;
        moves.retain(|played| Self::valid(self.position.play_unchecked(played)).checkers(us).is_empty());
        moves
    }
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
