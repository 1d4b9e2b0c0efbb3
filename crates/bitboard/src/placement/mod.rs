//! Which piece stands where.

mod text;
mod threats;
mod writing;

use core::hint::select_unpredictable;

use crate::{Bitboard, Color, Piece, Role, Square, kernels};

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

    /// The pieces at the start of a game.
    pub const START: Self = {
        /// The files that a piece starts on, for both sides.
        const fn on_back_ranks(files: u8) -> Bitboard {
            Bitboard::from_bits(u64::from_le_bytes([files, 0, 0, 0, 0, 0, 0, files]))
        }
        let pawns = Bitboard::from_bits(0x00ff_0000_0000_ff00);
        let knights = on_back_ranks(0b0100_0010);
        let bishops = on_back_ranks(0b0010_0100);
        let rooks = on_back_ranks(0b1000_0001);
        let queens = on_back_ranks(0b0000_1000);
        let kings = on_back_ranks(0b0001_0000);
        let colors = [Bitboard::from_bits(0xffff), Bitboard::from_bits(0xffff << 48)];
        Self { roles: [pawns, knights, bishops, rooks, queens, kings], colors }
    };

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
        if !self.occupied().contains(square) {
            return None;
        }
        // The bits of the role's number, found without a branch.
        let [_, knights, bishops, rooks, queens, kings] = self.roles;
        let bit = |set: Bitboard| usize::from(set.contains(square));
        let role = match bit(knights | rooks | kings) + 2 * bit(bishops | rooks) + 4 * bit(queens | kings) {
            0 => Role::Pawn,
            1 => Role::Knight,
            2 => Role::Bishop,
            3 => Role::Rook,
            4 => Role::Queen,
            _ => Role::King,
        };
        let color =
            select_unpredictable(self.by_color(Color::White).contains(square), Color::White, Color::Black);
        Some(Piece::new(color, role))
    }

    /// Every piece with its square, from a1 up.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// Puts a piece on a square, in place of what stood there.
    #[inline(always)]
    pub fn put(&mut self, square: Square, piece: Piece) {
        // Every set is written, none by index: a copy that followed an indexed store would stall on it.
        static MASKS: [[Placement; 6]; 2] = {
            let mut masks = [[Placement::EMPTY; 6]; 2];
            let mut nth = 0;
            while nth < 2 * 6 {
                let color = nth / 6;
                let role = nth % 6;
                masks[color][role].colors[color] = Bitboard::FULL;
                masks[color][role].roles[role] = Bitboard::FULL;
                nth += 1;
            }
            masks
        };
        let mask = &MASKS[piece.color as usize][piece.role as usize];
        // Not `from_fn`, which a build for size leaves as calls.
        let mut next = *self;
        for role in 0..next.roles.len() {
            next.roles[role] = (next.roles[role] - square) | mask.roles[role] & square;
        }
        for color in 0..next.colors.len() {
            next.colors[color] = (next.colors[color] - square) | mask.colors[color] & square;
        }
        *self = next;
    }

    /// Takes away whatever stands on the squares.
    #[inline(always)]
    pub fn clear(&mut self, squares: impl Into<Bitboard>) {
        let squares = squares.into();
        for set in &mut self.roles {
            *set -= squares;
        }
        for set in &mut self.colors {
            *set -= squares;
        }
    }

    /// From the set of each role and of each side. For move making, which knows that they agree.
    #[doc(hidden)]
    #[inline(always)]
    pub fn from_sets(roles: [Bitboard; 6], colors: [Bitboard; 2]) -> Self {
        Self { roles, colors }
    }

    /// Lifts or drops a piece on squares that hold it or nothing. For move making, which knows.
    #[doc(hidden)]
    #[inline(always)]
    pub fn toggle(&mut self, squares: Bitboard, piece: Piece) {
        self.roles[piece.role as usize] ^= squares;
        self.colors[piece.color as usize] ^= squares;
    }

    /// The same pieces with the sides exchanged and the ranks flipped.
    ///
    /// ```
    /// let placement: knightmoves_bitboard::Placement = "8/8/8/8/8/8/P7/7k".parse()?;
    /// assert_eq!(placement.mirrored().to_string(), "7K/p7/8/8/8/8/8/8");
    /// # Ok::<(), knightmoves_bitboard::FenError>(())
    /// ```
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
