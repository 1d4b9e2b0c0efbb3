//! A valid position, and what can be read off it.

use knightmoves_bitboard::{Bitboard, Color, Piece, Placement, Role, Square};

use crate::repetition::{FIFTY_MOVES, THREEFOLD};
use crate::setup::CORNERS;
use crate::tables::{bishop, reach, rook};
use crate::{CastlingRights, CastlingSide, Move, Setup, Variant};

/// A valid position of chess or Chess960. The default is the start position.
///
/// It is read from and displayed as FEN. Valid means one king a side, no pawn on a back rank, the side
/// that has just moved not in check, and sound castling and en passant fields. Material and checks
/// that no game could reach are allowed.
///
/// `==` compares everything, the clocks and the [`Variant`] too. [`Position::zobrist_hash`] leaves those out.
///
/// ```
/// use knightmoves_position::{Position, Square};
///
/// let position: Position = "4k3/8/8/b7/8/8/3N4/4K2r w - - 0 1".parse()?;
/// assert_eq!(position.checkers(), Square::H1.into());
/// assert_eq!(position.pinned(), Square::D2.into());
/// # Ok::<(), knightmoves_position::ParsePositionError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) Setup);

/// Whether the game goes on. Where several hold, the first counts; the draws leave legal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// See [`Position::is_insufficient_material`].
    InsufficientMaterial,
    /// The position has stood three times. Only a game with its history can tell.
    ThreefoldRepetition,
    /// Each side has made fifty moves with no capture and no pawn move.
    FiftyMoves,
    /// None of the others.
    Ongoing,
}

impl Status {
    /// Its name, as `Display` writes it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient-material",
            Self::ThreefoldRepetition => "threefold-repetition",
            Self::FiftyMoves => "fifty-moves",
            Self::Ongoing => "ongoing",
        }
    }
}

impl core::fmt::Display for Status {
    /// In lower case with hyphens, as `fifty-moves`.
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.pad(self.name())
    }
}

impl Position {
    /// The pieces.
    #[inline]
    pub const fn placement(&self) -> &Placement {
        &self.0.placement
    }

    /// The piece on a square.
    ///
    /// ```
    /// use knightmoves_position::{Piece, Position, Square};
    ///
    /// assert_eq!(Position::default().piece_at(Square::D8), Piece::from_letter('q'));
    /// ```
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.placement().piece_at(square)
    }

    /// The side to move.
    #[inline]
    pub const fn turn(&self) -> Color {
        self.0.turn
    }

    /// The square that a pawn can take on en passant, only where that capture is legal.
    #[inline]
    pub const fn en_passant(&self) -> Option<Square> {
        self.0.en_passant
    }

    /// Half moves since the last capture or pawn move. It stops at `u32::MAX`.
    #[inline]
    pub const fn halfmove_clock(&self) -> u32 {
        self.0.halfmove_clock
    }

    /// The number of the move, from 1. It stops at `u32::MAX`.
    #[inline]
    pub const fn fullmove_number(&self) -> u32 {
        self.0.fullmove_number
    }

    /// Its rules of castling.
    #[inline]
    pub const fn variant(&self) -> Variant {
        self.0.variant
    }

    /// Where a side's king stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::from_index_wrapping(self.pieces(color, Role::King).bits().trailing_zeros() as usize)
    }

    /// Who has not yet lost the right to castle.
    pub fn castling_rights(&self) -> CastlingRights {
        let all = Color::ALL.into_iter().flat_map(|color| CastlingSide::ALL.map(|side| (color, side)));
        let kept = all.filter(|&(color, side)| self.castling_rook(color, side).is_some());
        kept.map(|(color, side)| CastlingRights::single(color, side)).collect()
    }

    /// The rook that a side still has the right to castle with.
    #[inline(always)]
    pub fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        (self.0.castling_rooks & self.0.placement.by_color(color) & side.wing(self.king(color))).first()
    }

    /// The pieces of a side that attack a square, pinned or not.
    #[inline]
    pub fn attackers(&self, side: Color, square: Square) -> Bitboard {
        self.attackers_through(side, square, self.0.placement.occupied())
    }

    /// The pieces that give check.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.attackers(!self.turn(), self.king(self.turn()))
    }

    /// The pieces of the side to move that stand alone between their king and an enemy slider.
    #[inline]
    pub fn pinned(&self) -> Bitboard {
        self.threats(self.turn()).pinned
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn is_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    /// Whether the side to move is in check and has no move.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.count_legal_moves() == 0
    }

    /// Whether the side to move is not in check and has no move.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.count_legal_moves() == 0
    }

    /// Whether there are bare kings, a lone knight, or only bishops that are all on one colour.
    pub fn is_insufficient_material(&self) -> bool {
        let placement = self.placement();
        let others = placement.occupied() - placement.by_role(Role::King);
        let is_one_colour = !others.intersects(Bitboard::DARK) || !others.intersects(Bitboard::LIGHT);
        others == placement.by_role(Role::Bishop) && is_one_colour
            || others == placement.by_role(Role::Knight) && others.len() == 1
    }

    /// Whether a side could not mate even with the other's help, judged by the material alone.
    ///
    /// That is so with a bare king; with one knight, if the other side has nothing but queens to hem its
    /// king in; and with bishops, if all on the board are on one colour and there is no pawn or knight.
    ///
    /// ```
    /// use knightmoves_position::{Color, Position};
    ///
    /// let position: Position = "3qk3/8/8/8/8/8/8/1N2K3".parse()?;
    /// assert!(position.has_insufficient_material(Color::White));
    /// assert!(!position.has_insufficient_material(Color::Black));
    /// # Ok::<(), knightmoves_position::ParsePositionError>(())
    /// ```
    pub fn has_insufficient_material(&self, color: Color) -> bool {
        let [pawns, knights, bishops, _, queens, kings] =
            Role::ALL.map(|role| self.placement().by_role(role));
        let own = self.placement().by_color(color) - kings;
        let other = self.placement().by_color(!color) - kings;
        if own.is_empty() {
            true
        } else if own == own & knights {
            own.len() == 1 && other == other & queens
        } else {
            let is_one_colour = !bishops.intersects(Bitboard::DARK) || !bishops.intersects(Bitboard::LIGHT);
            own == own & bishops && is_one_colour && (pawns | knights).is_empty()
        }
    }

    /// Whether the game goes on, as far as a position without its history can tell.
    pub fn status(&self) -> Status {
        self.status_given(self.count_legal_moves(), 1)
    }

    /// The status, from the number of legal moves and how often the position has stood. It is for
    /// callers that have those already, as from [`batch_move_counts`](crate::batch_move_counts).
    #[inline]
    pub fn status_given(&self, legal_moves: usize, repetitions: usize) -> Status {
        match legal_moves {
            0 if self.is_check() => Status::Checkmate,
            0 => Status::Stalemate,
            _ if self.is_insufficient_material() => Status::InsufficientMaterial,
            _ if repetitions >= THREEFOLD => Status::ThreefoldRepetition,
            _ if self.halfmove_clock() >= FIFTY_MOVES => Status::FiftyMoves,
            _ => Status::Ongoing,
        }
    }

    /// What a legal move takes.
    #[inline]
    pub fn captured(&self, legal_move: Move) -> Option<Role> {
        let target = self
            .placement()
            .piece_at(legal_move.to())
            .filter(|piece| piece.color != self.turn() && legal_move != Move::NULL);
        if legal_move.is_en_passant() { Some(Role::Pawn) } else { target.map(|piece| piece.role) }
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.0.placement.by_piece(Piece::new(color, role))
    }

    /// A side's bishops and queens, and its rooks and queens.
    #[inline(always)]
    pub(crate) fn sliders(&self, color: Color) -> (Bitboard, Bitboard) {
        let own = self.0.placement.by_color(color);
        let by_role = |role| self.0.placement.by_role(role);
        (
            own & (by_role(Role::Bishop) | by_role(Role::Queen)),
            own & (by_role(Role::Rook) | by_role(Role::Queen)),
        )
    }

    /// The attackers of a square if the `occupied` squares were those that stop sliders. A piece outside that
    /// set still attacks, so an exchange keeps those of the result that are in it.
    ///
    /// ```
    /// use knightmoves_position::{Color, Position, Square};
    ///
    /// let position: Position = "3rk3/8/8/8/8/8/3R4/3RK3 w".parse()?;
    /// let left = position.placement().occupied() - Square::D2;
    /// assert_eq!(position.attackers_through(Color::White, Square::D8, left) & left, Square::D1.into());
    /// # Ok::<(), knightmoves_position::ParsePositionError>(())
    /// ```
    #[inline(always)]
    pub fn attackers_through(&self, side: Color, square: Square, occupied: Bitboard) -> Bitboard {
        let reach = reach(square);
        let (diagonal, straight) = self.sliders(side);
        reach.pawn(!side) & self.pieces(side, Role::Pawn)
            | reach.knight & self.pieces(side, Role::Knight)
            | reach.king & self.pieces(side, Role::King)
            | bishop(square, occupied) & diagonal
            | rook(square, occupied) & straight
    }

    /// What has to be alike for a position to count as repeated.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn without_clocks(&self) -> Setup {
        Setup { halfmove_clock: 0, fullmove_number: 0, variant: Variant::Standard, ..self.0 }
    }

    /// The same game with the sides exchanged, which has as many moves.
    #[inline]
    pub(crate) fn mirrored(&self) -> Self {
        Self(self.0.mirrored())
    }
}

impl Default for Position {
    fn default() -> Self {
        Self(Setup { placement: Placement::START, castling_rooks: CORNERS, ..Setup::default() })
    }
}
