//! Positions as FEN, X-FEN and Shredder-FEN.

use core::fmt;
use core::str::FromStr;

use arrayvec::ArrayString;
use knightmoves_bitboard::{Bitboard, Color, Fen, FenError, Piece, Role, Square};

use crate::castling::{A_FILE, H_FILE};
use crate::notation::{as_str, name};
use crate::{CastlingSide, Faults, Position, Setup, Variant};

/// Bytes that hold any FEN that [`Position::write_fen`] writes.
pub const FEN_ROOM: usize = 128;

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

impl ParsePositionError {
    /// Whether the FEN would be read as [`Variant::Chess960`], so that a front end can name its switch for that.
    pub fn needs_chess960(self) -> bool {
        self == Self::Illegal(Faults::CHESS960_CASTLING)
    }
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

    /// Writes the FEN without the cost of `Display`, and gives its length.
    ///
    /// ```
    /// use knightmoves_position::{FEN_ROOM, Position};
    ///
    /// let mut room = [0; FEN_ROOM];
    /// let len = Position::default().write_fen(&mut room);
    /// assert!(room[..len].ends_with(b" w KQkq - 0 1"));
    /// ```
    pub fn write_fen(&self, room: &mut [u8; FEN_ROOM]) -> usize {
        let mut len = self.placement().write_ascii(room);
        let mut put = |bytes: &[u8]| {
            room[len..][..bytes.len()].copy_from_slice(bytes);
            len += bytes.len();
        };
        put(&[b' ', b"wb"[self.turn() as usize], b' ']);
        if self.0.castling_rooks.is_empty() {
            put(b"-");
        } else {
            self.castling_letters().for_each(|letter| put(&[letter]));
        }
        match self.en_passant().map(name) {
            Some([file, rank]) => put(&[b' ', file, rank]),
            None => put(b" -"),
        }
        for clock in [self.halfmove_clock(), self.fullmove_number()] {
            room[len] = b' ';
            len += 1 + write_number(clock, &mut room[len + 1..]);
        }
        len
    }

    #[inline]
    fn castling_letters(&self) -> impl Iterator<Item = u8> {
        let rights = Color::ALL.into_iter().flat_map(|color| CastlingSide::ALL.map(|side| (color, side)));
        rights.filter_map(|(color, side)| {
            let rook = self.castling_rook(color, side)?;
            let is_outermost = side.outermost(self.pieces(color, Role::Rook), self.king(color)) == Some(rook);
            let by_name = is_outermost && self.variant() != Variant::Chess960Shredder;
            let letter = if by_name { b"kq"[side as usize] } else { b'a' + rook.file() };
            Some(if color == Color::White { letter.to_ascii_uppercase() } else { letter })
        })
    }

    pub(crate) fn fen_text(&self) -> ArrayString<FEN_ROOM> {
        let mut room = [0; FEN_ROOM];
        let len = self.write_fen(&mut room);
        ArrayString::from(as_str(&room[..len])).expect("it has the same room")
    }
}

/// Gives the number of digits. Most clocks have one or two, and no CPU could predict which.
#[inline]
fn write_number(number: u32, room: &mut [u8]) -> usize {
    let tens = number / 10;
    let len = if tens < 10 {
        room[0] = b'0' + tens as u8;
        usize::from(tens > 0)
    } else {
        write_number(tens, room)
    };
    room[len] = b'0' + (number % 10) as u8;
    len + 1
}

impl Setup {
    /// Like [`Position::from_fen`], with only the syntax checked.
    ///
    /// # Errors
    ///
    /// If a field is malformed.
    pub fn from_fen(fen: impl AsRef<[u8]>, variant: Variant) -> Result<Self, FenError> {
        read_setup(fen.as_ref(), variant)
    }
}

fn read(text: &[u8], variant: Variant) -> Result<Position, ParsePositionError> {
    Ok(read_setup(text, variant)?.try_into()?)
}

#[inline(always)]
fn read_setup(text: &[u8], mut variant: Variant) -> Result<Setup, FenError> {
    let fen = Fen::from_ascii(text)?;
    let Fen { placement, turn, en_passant, halfmove_clock, fullmove_number, .. } = fen;
    let mut castling_rooks = Bitboard::EMPTY;
    for letter in fen.castling_letters() {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let pieces = |role| placement.by_piece(Piece::new(color, role));
        // The king's file will do: if it is off its rank, the check says so.
        let king = pieces(Role::King).first().and_then(|king| Square::new(king.file(), color.back_rank()));
        // With no rook there, the right stands for the corner, and the check reports it.
        let outermost = |side: CastlingSide, corner| {
            let rook = king.and_then(|king| side.outermost(pieces(Role::Rook), king));
            rook.or(Square::new(corner, color.back_rank()))
        };
        let rook = match letter.to_ascii_lowercase() {
            'k' => outermost(CastlingSide::King, H_FILE),
            'q' => outermost(CastlingSide::Queen, A_FILE),
            file => {
                variant = if variant == Variant::Standard { Variant::Chess960Shredder } else { variant };
                Square::new(file as u8 - b'a', color.back_rank())
            }
        };
        castling_rooks |= Bitboard::from_iter(rook);
    }
    Ok(Setup { placement, turn, castling_rooks, en_passant, halfmove_clock, fullmove_number, variant })
}

/// For the routes of `knightmoves-search`, which take a [`Fen`].
impl From<Position> for Fen {
    fn from(position: Position) -> Self {
        let mut fen = Self::from(*position.placement());
        fen.turn = position.turn();
        fen.set_castling_letters(position.castling_letters());
        fen.en_passant = position.en_passant();
        fen.halfmove_clock = position.halfmove_clock();
        fen.fullmove_number = position.fullmove_number();
        fen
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
        f.write_str(&self.fen_text())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self}, {:?})", self.variant())
    }
}
