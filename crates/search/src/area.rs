//! A board that fits in one word, and the questions that its layers answer.

use std::iter::FusedIterator;

use knightmoves_bitboard::lanes::Word;
use knightmoves_bitboard::{Bitboard, Mover, Square, kernels};

use crate::descent::{self, Descent, Slope};
use crate::layers::{self, Layers};

/// A piece and the squares that it may use, on a board of up to 8x8.
///
/// ```
/// use knightmoves_search::{Area, Bitboard, Mover, Square};
///
/// let area = Area::new(Mover::Rook, Bitboard::FULL - Square::A4);
/// assert_eq!(area.distance(Square::A1, Square::A8), Some(3));
/// assert_eq!(area.distance(Square::A1, Bitboard::rank(7)), Some(2));
/// assert_eq!(area.distance(Square::A1, Square::A4), None);
/// assert_eq!(area.route(Square::A1, Square::B2), Some(vec![Square::A1, Square::B1, Square::B2]));
/// assert_eq!(area.count_routes(Square::A1, Square::B2), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Area {
    pub(crate) mover: Mover,
    /// Squares to slide through.
    pub(crate) free: Bitboard,
    /// Squares to land on. Landing on one that is not free takes a piece, and ends the route.
    pub(crate) landing: Bitboard,
}

impl Area {
    /// A piece that may land on and slide through the `free` squares, and no others.
    #[inline]
    pub const fn new(mover: Mover, free: Bitboard) -> Self {
        Self { mover, free, landing: free }
    }

    /// Adds pieces that block like any others, but can be taken as the last move.
    #[inline]
    pub fn with_captures(self, pieces: Bitboard) -> Self {
        Self { free: self.free - pieces, landing: self.landing | pieces, ..self }
    }

    /// Forbids landing on the squares, or taking the pieces added on them so far. Sliding across stays allowed.
    #[inline]
    pub fn avoiding(self, squares: Bitboard) -> Self {
        Self { landing: self.landing - squares, ..self }
    }

    /// The piece that moves.
    #[inline]
    pub const fn mover(&self) -> Mover {
        self.mover
    }

    /// The squares that it may land on or take on.
    #[inline]
    pub const fn landings(&self) -> Bitboard {
        self.landing
    }

    /// Where one move could lead from any square of the set, if it could land anywhere.
    #[inline(always)]
    pub(crate) fn attacks(&self, from: Bitboard) -> Bitboard {
        Bitboard::from_bits(spread(self.mover, from.bits(), self.free.bits()))
    }

    /// Where one move leads from any square of the set.
    #[inline(always)]
    pub(crate) fn moves(&self, from: Bitboard) -> Bitboard {
        self.attacks(from) & self.landing
    }

    /// What a search for one distance may land on. Taking a piece ends a route, so only a target is worth it.
    #[inline(always)]
    pub(crate) fn unvisited(&self, from: Bitboard, to: Bitboard) -> Bitboard {
        (self.landing & (self.free | to)) - from
    }

    /// The squares that take 0, 1, 2... moves to reach from the nearest square of `from`.
    ///
    /// ```
    /// use knightmoves_search::{Area, Bitboard, Mover, Square};
    ///
    /// let layers = Area::new(Mover::Knight, Bitboard::FULL).layers(Square::A1);
    /// assert_eq!(Vec::from_iter(layers.map(Bitboard::len)), [1, 2, 9, 20, 21, 10, 1]);
    /// ```
    #[inline]
    pub fn layers(&self, from: impl Into<Bitboard>) -> Layers {
        Layers::new(*self, from.into())
    }

    /// The fewest moves from any square of `from` to any square of `to`; `None` if there is no route.
    #[inline]
    pub fn distance(&self, from: impl Into<Bitboard>, to: impl Into<Bitboard>) -> Option<u8> {
        let from = from.into();
        let to = to.into();
        let unvisited = self.unvisited(from, to);
        match self.mover {
            // The knight gets a loop of its own, with no other piece's code in it.
            Mover::Knight => layers::distance(from, to, unvisited, Bitboard::knight_attacks),
            _ => layers::distance(from, to, unvisited, |layer| self.attacks(layer)),
        }
    }

    /// The distance to every square, by [`Square::index`].
    pub fn distance_map(&self, from: impl Into<Bitboard>) -> [Option<u8>; 64] {
        let mut map = [None; 64];
        for (layer, moves) in self.layers(from).zip(0..) {
            for square in layer {
                map[square.index()] = Some(moves);
            }
        }
        map
    }

    /// The first of [`Area::routes`].
    pub fn route(&self, from: Square, to: Square) -> Option<Vec<Square>> {
        self.routes(from, to).next()
    }

    /// Every shortest route, with both its ends, ordered by the indices of its squares.
    pub fn routes(&self, from: Square, to: Square) -> impl FusedIterator<Item = Vec<Square>> + use<> {
        Descent::new(self.corridor(from, to))
    }

    /// The number of shortest routes: 0 if there is none, and 1 from a square to itself.
    pub fn count_routes(&self, from: Square, to: Square) -> u64 {
        self.corridor(from, to).map_or(0, |corridor| descent::count(&corridor))
    }

    /// Walks back through the layers, keeping the squares that lead to `to`.
    pub(crate) fn corridor(&self, from: Square, to: Square) -> Option<Corridor> {
        let mut layers: Vec<Bitboard> = self.layers(from).collect();
        let moves = layers.iter().position(|layer| layer.contains(to))?;
        layers.truncate(moves + 1);
        layers.reverse();
        layers[0] = to.into();
        for left in 1..layers.len() {
            let leads_on = |&square: &Square| self.moves(square.into()).intersects(layers[left - 1]);
            layers[left] = (layers[left] & (self.free | from)).iter().filter(leads_on).collect();
        }
        Some(Corridor { area: *self, from, layers })
    }
}

/// Where one move could lead if every piece could be taken.
#[inline(always)]
pub(crate) fn spread<W: Word>(mover: Mover, from: W, free: W) -> W {
    match mover {
        Mover::Pawn(color) => kernels::pawn_pushes(from, free, color) | kernels::pawns(from, color) & !free,
        _ => kernels::attacks(mover, from, free),
    }
}

/// The squares that lie on a shortest route.
#[derive(Clone, Debug)]
pub(crate) struct Corridor {
    area: Area,
    from: Square,
    /// By the number of moves left.
    layers: Vec<Bitboard>,
}

impl Slope for Corridor {
    type Place = Square;

    fn top(&self) -> (Square, u64) {
        (self.from, self.layers.len() as u64 - 1)
    }

    fn downhill(&self, at: Square, left: u64) -> impl Iterator<Item = Square> {
        (self.area.moves(at.into()) & self.layers[left as usize - 1]).iter()
    }
}
