//! Positions as FEN, X-FEN and Shredder-FEN.

use core::fmt::{self, Write};
use core::str::FromStr;

use arrayvec::ArrayString;
use knightmoves_bitboard::{Bitboard, Color, Fen, FenError, Piece, Role, Square};

use crate::{CastlingSide, Faults, Position, Setup, Variant};

/// Bytes that hold any FEN as it is written.
pub(crate) const FEN_ROOM: usize = 128;

/// Why a FEN is not a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// A field is malformed.
    #[error(transparent)]
    Syntax(#[from] FenError),
    /// The fields are well formed, but break the rules.
    #[error(transparent)]
    Illegal(#[from] Faults),
}

impl Position {
    /// Reads a FEN, X-FEN or Shredder-FEN. Fields may be left off the end, and default to `w - - 0 1`.
    ///
    /// File letters among the castling rights turn [`Variant::Standard`] into
    /// [`Variant::Chess960Shredder`]. `str::parse` is this with `Standard`.
    ///
    /// ```
    /// use knightmoves_position::{Position, Variant};
    ///
    /// let fen = "4k3/8/8/8/8/8/8/1R2K3 w B -";
    /// assert_eq!(Position::from_fen(fen, Variant::Chess960)?.to_string(), "4k3/8/8/8/8/8/8/1R2K3 w Q - 0 1");
    /// assert_eq!(fen.parse::<Position>()?.to_string(), "4k3/8/8/8/8/8/8/1R2K3 w B - 0 1");
    /// # Ok::<(), knightmoves_position::ParsePositionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a field is malformed, or the position is not valid.
    #[inline]
    pub fn from_fen(fen: impl AsRef<[u8]>, variant: Variant) -> Result<Self, ParsePositionError> {
        read(fen.as_ref(), variant)
    }

    pub(crate) fn fen_text(&self) -> ArrayString<FEN_ROOM> {
        let mut text = ArrayString::new();
        write!(text, "{self}").expect("the longest FEN has 103 characters");
        text
    }
}

fn read(text: &[u8], mut variant: Variant) -> Result<Position, ParsePositionError> {
    let fen = Fen::from_ascii(text)?;
    let Fen { placement, turn, en_passant, halfmove_clock, fullmove_number, .. } = fen;
    let mut castling_rooks = Bitboard::EMPTY;
    for letter in fen.castling_letters() {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let pieces = |role| placement.by_piece(Piece::new(color, role));
        // The king's file will do: if it is off its rank, the check says so.
        let king = pieces(Role::King).first().and_then(|king| Square::new(king.file(), color.back_rank()));
        let outermost = |side: CastlingSide| side.outermost(pieces(Role::Rook), king?);
        let rook = match letter.to_ascii_lowercase() {
            'k' => outermost(CastlingSide::King),
            'q' => outermost(CastlingSide::Queen),
            file => {
                variant = if variant == Variant::Standard { Variant::Chess960Shredder } else { variant };
                Square::new(file as u8 - b'a', color.back_rank())
            }
        };
        // No rook can castle from the middle of the board, so the check reports the right.
        castling_rooks |= rook.unwrap_or(Square::D4);
    }
    Ok(Setup { placement, turn, castling_rooks, en_passant, halfmove_clock, fullmove_number, variant }
        .try_into()?)
}

/// For the routes of `knightmoves-search`, which take a [`Fen`].
impl From<Position> for Fen {
    fn from(position: Position) -> Self {
        position.fen_text().parse().expect("a position's FEN is well formed")
    }
}

impl FromStr for Position {
    type Err = ParsePositionError;

    #[inline]
    fn from_str(fen: &str) -> Result<Self, Self::Err> {
        Self::from_fen(fen, Variant::Standard)
    }
}

impl fmt::Display for Position {
    /// The FEN, with all six fields.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ", self.placement(), if self.turn() == Color::White { 'w' } else { 'b' })?;
        for color in Color::ALL {
            for (side, name) in CastlingSide::ALL.into_iter().zip(['k', 'q']) {
                let Some(rook) = self.castling_rook(color, side) else { continue };
                let is_outermost =
                    side.outermost(self.pieces(color, Role::Rook), self.king(color)) == Some(rook);
                let by_name = is_outermost && self.variant() != Variant::Chess960Shredder;
                let letter = if by_name { name } else { char::from(b'a' + rook.file()) };
                f.write_char(if color == Color::White { letter.to_ascii_uppercase() } else { letter })?;
            }
        }
        f.write_str(if self.0.castling_rooks.is_empty() { "- " } else { " " })?;
        match self.en_passant() {
            Some(square) => write!(f, "{square}")?,
            None => f.write_char('-')?,
        }
        write!(f, " {} {}", self.halfmove_clock(), self.fullmove_number())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self}, {:?})", self.variant())
    }
}
