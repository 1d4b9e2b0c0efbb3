//! Which piece stands where.

use core::fmt::{self, Write};
use core::str::FromStr;

use crate::{Bitboard, Color, FenError, Piece, Role, Square, kernels};

/// Pieces on the 8x8 board, in any number and under no rules: the first field of a FEN.
///
/// ```
/// use knightmoves_bitboard::{Color, Placement, Role, Square};
///
/// let placement: Placement = "8/8/8/3q4/8/8/8/N7".parse()?;
/// assert_eq!(placement.piece_at(Square::D5).map(|piece| piece.role), Some(Role::Queen));
/// assert_eq!(placement.attacks(Color::Black, placement.occupied()).len(), 27);
/// # Ok::<(), knightmoves_bitboard::FenError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    roles: [Bitboard; 6],
    colors: [Bitboard; 2],
}

impl Placement {
    /// A board with no pieces.
    pub const EMPTY: Self = Self { roles: [Bitboard::EMPTY; 6], colors: [Bitboard::EMPTY; 2] };

    /// Reads the first field of a FEN.
    ///
    /// # Errors
    ///
    /// Unless it has eight ranks of eight squares, made of piece letters and digits.
    #[inline]
    pub fn from_ascii(field: &[u8]) -> Result<Self, FenError> {
        // No branch on the text: each byte adds its square to the set of its kind, slashes included,
        // and the sets are checked afterwards.
        let (mut sets, mut next) = ([0u64; 16], 0u32);
        for &byte in field.iter().take(LONGEST_FIELD) {
            let (kind, width) = SYMBOLS[usize::from(byte)];
            let set = &mut sets[usize::from(kind & 15)];
            *set = set.wrapping_add(1u64.wrapping_shl(next));
            next += u32::from(width);
        }
        if next != 64 || sets[SLASH as usize] != kernels::FILE_A << 8 || field.len() > LONGEST_FIELD {
            return Err(diagnose(field));
        }
        let side = |sets: &[u64]| Bitboard::from_bits(sets.iter().fold(0, |all, set| all | set)).flip_ranks();
        Ok(Self {
            roles: core::array::from_fn(|role| side(&[sets[role], sets[6 + role]])),
            colors: [side(&sets[..6]), side(&sets[6..12])],
        })
    }

    /// The squares with a piece.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// The squares with a piece of one side.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    /// The squares with a piece of one kind, of either side.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.roles[role as usize]
    }

    /// The squares with this piece.
    #[inline]
    pub fn by_piece(&self, piece: Piece) -> Bitboard {
        self.by_color(piece.color) & self.by_role(piece.role)
    }

    /// The piece on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let role = Role::ALL.into_iter().find(|&role| self.by_role(role).contains(square))?;
        let color = if self.by_color(Color::White).contains(square) { Color::White } else { Color::Black };
        Some(Piece::new(color, role))
    }

    /// Every piece with its square, from a1 up.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// Puts a piece on a square, in place of what stood there.
    #[inline]
    pub fn put(&mut self, square: Square, piece: Piece) {
        self.clear(square);
        self.toggle(square.into(), piece);
    }

    /// Takes away whatever stands on the squares.
    #[inline]
    pub fn clear(&mut self, squares: impl Into<Bitboard>) {
        let squares = squares.into();
        for set in self.roles.iter_mut().chain(&mut self.colors) {
            *set -= squares;
        }
    }

    /// Lifts or drops a piece on squares that hold it or nothing. For move making, which knows.
    #[doc(hidden)]
    #[inline(always)]
    pub fn toggle(&mut self, squares: Bitboard, piece: Piece) {
        self.roles[piece.role as usize] ^= squares;
        self.colors[piece.color as usize] ^= squares;
    }

    /// The same pieces with the sides exchanged and the ranks flipped.
    #[must_use]
    #[inline]
    pub fn mirrored(&self) -> Self {
        let [white, black] = self.colors.map(Bitboard::flip_ranks);
        Self { roles: self.roles.map(Bitboard::flip_ranks), colors: [black, white] }
    }

    /// Every square that a side attacks or defends, when the `occupied` squares stop its sliders.
    #[inline]
    pub fn attacks(&self, side: Color, occupied: Bitboard) -> Bitboard {
        let own = |role| self.by_piece(Piece::new(side, role)).bits();
        let free = !occupied.bits();
        Bitboard::from_bits(
            kernels::pawns(own(Role::Pawn), side)
                | kernels::knights(own(Role::Knight))
                | kernels::bishops(own(Role::Bishop) | own(Role::Queen), free)
                | kernels::rooks(own(Role::Rook) | own(Role::Queen), free)
                | kernels::kings(own(Role::King)),
        )
    }
}

/// 64 squares and 7 slashes.
const LONGEST_FIELD: usize = 71;
const SLASH: u8 = 12;
const GAP: u8 = 13;

/// For each byte, its kind (a piece, a slash or a gap) and the squares that it covers. A stray
/// byte covers more than the board.
const SYMBOLS: [(u8, u8); 256] = {
    let mut symbols = [(GAP, u8::MAX); 256];
    let mut byte = 0u8;
    while byte < 128 {
        if let Some(piece) = Piece::from_letter(byte as char) {
            symbols[byte as usize] = (piece.color as u8 * 6 + piece.role as u8, 1);
        } else if let b'1'..=b'8' = byte {
            symbols[byte as usize] = (GAP, byte - b'0');
        }
        byte += 1;
    }
    symbols[b'/' as usize] = (SLASH, 0);
    symbols
};

/// Why a field that was refused is wrong.
#[cold]
fn diagnose(field: &[u8]) -> FenError {
    let width = |&byte: &u8| usize::from(SYMBOLS[usize::from(byte)].1);
    if let Some(&byte) = field.iter().find(|byte| width(byte) > 8) {
        return FenError::Symbol(byte);
    }
    let ranks = field.split(|&byte| byte == b'/');
    let mut widths = ranks.clone().map(|rank| rank.iter().map(width).sum()).zip((1..=8).rev());
    match (ranks.count(), widths.find(|&(squares, _)| squares != 8)) {
        (8, Some((squares, rank))) => FenError::RankWidth { rank, squares },
        (count, _) => FenError::RankCount(count),
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, rank) in Square::ALL.chunks(8).rev().enumerate() {
            if row > 0 {
                f.write_char('/')?;
            }
            for run in rank.chunk_by(|&a, &b| !self.occupied().intersects(Bitboard::from(a) | b)) {
                f.write_char(
                    self.piece_at(run[0]).map_or(char::from(b'0' + run.len() as u8), Piece::letter),
                )?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Placement({self})")
    }
}

impl FromStr for Placement {
    type Err = FenError;

    fn from_str(field: &str) -> Result<Self, FenError> {
        Self::from_ascii(field.as_bytes())
    }
}
