//! A move, and a list of them.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::Deref;

use arrayvec::ArrayVec;
use knightmoves_bitboard::{Bitboard, Color, Mover, Piece, Role, Square};

use crate::CastlingSide;
use crate::castling::{C_FILE, G_FILE};
use crate::generate::en_passant_partner;

/// A move, as a [`Position`](crate::Position) gives it. It takes two bytes.
///
/// Its spelling depends on the position: see [`Position::uci`](crate::Position::uci) and
/// [`Position::san`](crate::Position::san). Its order is only for sorting, and may differ between releases.
///
/// ```
/// use knightmoves_position::{Position, Role, Square};
///
/// let knight_out = Position::default().parse_san("Nf3")?;
/// assert_eq!((knight_out.role(), knight_out.from(), knight_out.to()), (Role::Knight, Square::G1, Square::F3));
/// # Ok::<(), knightmoves_position::MoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u16);

/// From its low end, a move holds six bits for its target, six for its origin and four for its kind.
const FROM_SHIFT: u32 = 6;
const KIND_SHIFT: u32 = 12;

/// What kind of move it is. A plain move is numbered as its role, and a promotion as its new role past
/// [`Kind::DOUBLE_STEP`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind(u8);

impl Kind {
    pub(crate) const PLAIN_PAWN: Self = Self::plain(Role::Pawn);
    pub(crate) const EN_PASSANT: Self = Self(6);
    pub(crate) const CASTLING: Self = Self(7);
    pub(crate) const DOUBLE_STEP: Self = Self(8);
    const NULL: Self = Self(15);
    pub(crate) const PROMOTIONS: [Self; 4] = [
        Self::promotion(Role::Queen),
        Self::promotion(Role::Rook),
        Self::promotion(Role::Bishop),
        Self::promotion(Role::Knight),
    ];

    #[inline(always)]
    pub(crate) const fn plain(role: Role) -> Self {
        Self(role as u8)
    }

    const fn promotion(role: Role) -> Self {
        Self(Self::DOUBLE_STEP.0 + role as u8)
    }

    /// Whether a piece only goes from one square to another, taking what stands there.
    #[inline(always)]
    pub(crate) const fn is_plain(self) -> bool {
        self.0 < Self::EN_PASSANT.0
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let special = [Self::EN_PASSANT, Self::CASTLING, Self::DOUBLE_STEP];
        Role::ALL.map(Self::plain).into_iter().chain(special).chain(Self::PROMOTIONS)
    }
}

impl Move {
    /// The null move, which passes the turn: `--` in SAN and `0000` in UCI. Its squares and role mean nothing.
    ///
    /// It is never among the legal moves, and only movetext is read as it. But [`Position::play`] takes it
    /// wherever the king is not in check.
    ///
    /// [`Position::play`]: crate::Position::play
    pub const NULL: Self = Self::new(Kind::NULL, Square::A1, Square::A1);

    #[inline(always)]
    pub(crate) const fn new(kind: Kind, from: Square, to: Square) -> Self {
        Self((kind.0 as u16) << KIND_SHIFT | (from.index() as u16) << FROM_SHIFT | to.index() as u16)
    }

    /// The move to a square whose index is `offset` more than its origin's.
    #[inline(always)]
    pub(crate) const fn with_offset(kind: Kind, to: Square, offset: i32) -> Self {
        // `new` with `to - offset` as the origin, summed so that a loop over targets has one constant part.
        let constant = ((kind.0 as i32) << KIND_SHIFT) - (offset << FROM_SHIFT);
        let to = to.index() as i32;
        Self((constant + (to << FROM_SHIFT) + to) as u16)
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> Kind {
        Kind((self.0 >> KIND_SHIFT) as u8)
    }

    /// The square that the piece leaves; in castling, the king's.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index_wrapping(self.0 as usize >> FROM_SHIFT)
    }

    /// The square that the piece lands on; in castling, the king's.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index_wrapping(self.0 as usize)
    }

    /// The kind of piece that moves; in castling, the king.
    #[inline(always)]
    pub const fn role(self) -> Role {
        use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
        // A table, since a `match` compiles to a jump that mispredicts.
        const ROLES: [Role; 8] = [Pawn, Knight, Bishop, Rook, Queen, King, Pawn, King];
        let Kind(number) = self.kind();
        if number < Kind::DOUBLE_STEP.0 { ROLES[number as usize] } else { Pawn }
    }

    /// What the pawn becomes, in a promotion.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        const FIRST: u8 = Kind::promotion(Role::Knight).0;
        const LAST: u8 = Kind::promotion(Role::Queen).0;
        match self.kind() {
            Kind(number @ FIRST..=LAST) => Some(Role::ALL[(number - Kind::DOUBLE_STEP.0) as usize]),
            _ => None,
        }
    }

    /// Which way the king castles, if it does.
    #[inline(always)]
    pub const fn castling(self) -> Option<CastlingSide> {
        match (self.kind(), self.to().file()) {
            (Kind::CASTLING, G_FILE) => Some(CastlingSide::King),
            (Kind::CASTLING, _) => Some(CastlingSide::Queen),
            _ => None,
        }
    }

    /// Whether it takes a pawn en passant.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        matches!(self.kind(), Kind::EN_PASSANT)
    }

    /// The square that a pawn crosses, in a double step.
    #[inline]
    pub fn crossed_square(self) -> Option<Square> {
        (self.kind() == Kind::DOUBLE_STEP).then(|| en_passant_partner(self.to()))
    }

    /// The move as a number, for a hash table. It is never 0, and may differ between releases.
    ///
    /// ```
    /// use knightmoves_position::{Move, Position};
    ///
    /// let start = Position::default();
    /// let kept = start.parse_san("Nf3")?.to_bits();
    /// assert!(Move::from_bits(kept).is_some_and(|found| start.is_legal(found)));
    /// assert_eq!(Move::from_bits(0), None);
    /// # Ok::<(), knightmoves_position::MoveError>(())
    /// ```
    #[inline]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The move that [`Move::to_bits`] gave a number for; `None` if no piece can make it. Whether it is legal in some
    /// position is for [`Position::is_legal`](crate::Position::is_legal) to say.
    #[inline]
    pub fn from_bits(bits: u16) -> Option<Self> {
        let candidate = Self(bits);
        let is_known = Kind::all().any(|kind| kind == candidate.kind());
        (is_known && candidate.is_possible() || candidate == Self::NULL).then_some(candidate)
    }

    /// Whether a piece moves so on an empty board.
    pub(crate) fn is_possible(self) -> bool {
        let from = self.from();
        let to = self.to();
        Color::ALL.into_iter().any(|color| {
            // Ranks, from 0 on the side's own back rank.
            let left = from.rank() ^ color.back_rank();
            let reached = to.rank() ^ color.back_rank();
            let files = from.file().abs_diff(to.file());
            match self.kind() {
                Kind::PLAIN_PAWN => (1..6).contains(&left) && reached == left + 1 && files <= 1,
                Kind::DOUBLE_STEP => (left, reached, files) == (1, 3, 0),
                Kind::EN_PASSANT => (left, reached, files) == (4, 5, 1),
                Kind::CASTLING => (left, reached) == (0, 0) && [C_FILE, G_FILE].contains(&to.file()),
                _ if self.role() == Role::Pawn => (left, reached) == (6, 7) && files <= 1,
                _ => Mover::from(Piece::new(color, self.role()))
                    .attacks(from.into(), Bitboard::EMPTY)
                    .contains(to),
            }
        })
    }
}

// Serde stores this text, so it must not change.
impl fmt::Debug for Move {
    /// In long algebraic form, which tells all moves apart: `Ng1-f3`, `e7-e8=Q`, `e5-d6 e.p.`, `Ke1-g1 O-O`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NULL {
            return f.write_str("--");
        }
        if self.role() != Role::Pawn {
            write!(f, "{}", self.role().letter())?;
        }
        write!(f, "{}-{}", self.from(), self.to())?;
        match (self.promotion(), self.castling()) {
            (Some(role), _) => write!(f, "={}", role.letter()),
            (_, Some(CastlingSide::King)) => f.write_str(" O-O"),
            (_, Some(CastlingSide::Queen)) => f.write_str(" O-O-O"),
            _ => f.write_str(if self.is_en_passant() { " e.p." } else { "" }),
        }
    }
}

/// No position has more moves, whatever its material. With n pieces a side has at most 27n moves, and
/// at most 16 onto each of the other 64 - n squares: 640 at the most. Promotions add up to 66, castling 2.
pub(crate) const MOST_MOVES: usize = 708;

/// The moves of a position, on the stack. It derefs to a slice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct MoveList(pub(crate) ArrayVec<Move, MOST_MOVES>);

impl MoveList {
    /// The moves, to be put in another order.
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [Move] {
        &mut self.0
    }

    /// Keeps only the moves that pass the test.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        self.0.retain(|&mut candidate| keep(candidate));
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl AsRef<[Move]> for MoveList {
    #[inline]
    fn as_ref(&self) -> &[Move] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = core::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = MoveListIntoIter;

    #[inline]
    fn into_iter(self) -> MoveListIntoIter {
        MoveListIntoIter(self.0.into_iter())
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct MoveListIntoIter(arrayvec::IntoIter<Move, MOST_MOVES>);

impl Iterator for MoveListIntoIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for MoveListIntoIter {}
impl FusedIterator for MoveListIntoIter {}
