//! The one idea of this crate: breadth-first search with a set of squares in place of a queue.
//!
//! A layer is the set of squares that take exactly so many moves to reach. A few shifts give the
//! attacks of a whole set, so the next layer costs the same however many squares this one has:
//!
//! ```text
//! next = attacks(layer) & unvisited
//! ```
//!
//! A distance is the number of the layer that holds the target. Routes walk back through the layers, and
//! counts sum along them. Here the board is one word, and the other searches are this loop, tuned:
//!
//! | file | what it changes |
//! |---|---|
//! | `batch.rs` | runs one search in each lane of a vector |
//! | `table.rs` | runs at compile time, for the knight on the empty 8x8 board |
//! | `tiles/` | holds a larger board as 8x8 tiles, and touches only those of the layer |

use std::iter::FusedIterator;

use knightmoves_bitboard::Bitboard;

use crate::Area;

/// The number of the first layer that meets `to`, in a search that lands only on `unvisited` squares.
#[inline(always)]
pub(crate) fn distance(
    from: Bitboard,
    to: Bitboard,
    mut unvisited: Bitboard,
    attacks: impl Fn(Bitboard) -> Bitboard,
) -> Option<u8> {
    let mut layer = from;
    let mut moves = 0;
    while !layer.intersects(to) {
        let next = attacks(layer) & unvisited;
        if next.is_empty() {
            return None;
        }
        unvisited ^= next;
        layer = next;
        moves += 1;
    }
    Some(moves)
}

/// The layers of a search, nearest first; see [`Area::layers`]. None is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Layers {
    area: Area,
    layer: Bitboard,
    unvisited: Bitboard,
    /// The squares that a route can go on from. On any other it has taken a piece, and ends.
    onward: Bitboard,
}

impl Layers {
    #[inline]
    pub(crate) fn new(area: Area, from: Bitboard) -> Self {
        Self { area, layer: from, unvisited: area.landing - from, onward: area.free | from }
    }
}

impl Iterator for Layers {
    type Item = Bitboard;

    /// One turn of the loop in `distance`, for callers that want every layer.
    #[inline(always)]
    fn next(&mut self) -> Option<Bitboard> {
        let Self { area, layer, unvisited, onward } = *self;
        if layer.is_empty() {
            return None;
        }
        let next = area.attacks(layer & onward) & unvisited;
        self.unvisited ^= next;
        self.layer = next;
        Some(layer)
    }
}

impl FusedIterator for Layers {}
