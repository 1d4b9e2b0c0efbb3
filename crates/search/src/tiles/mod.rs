//! The search on boards larger than one word.
//!
//! It is the loop of [`crate::layers`], `next = attacks(layer) & unvisited`, with the board cut into 8x8
//! tiles of one word each ([`walls`]). [`flood`] takes one turn of it, and lets its caller mask the new layer.
//! The questions differ only in their masks, and in what they note of each layer:
//!
//! | file | question |
//! |---|---|
//! | [`aim`] | one distance, by floods from both ends that leave out what cannot lie on a shortest route |
//! | [`sweep`] | the distances from some squares to many, or to all, by one flood |
//! | [`slope`] | routes, from the [`trace`] of a flood |

mod aim;
mod attacked;
mod attacks;
mod direct;
mod flood;
mod hubs;
mod lines;
mod octagon;
mod parts;
mod places;
mod shorten;
mod slope;
mod sweep;
mod trace;
mod walls;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::attacked::Attacked;
use self::flood::Flood;
use self::hubs::Hubs;
use self::parts::Parts;
pub(crate) use self::slope::TiledSlope;
use self::trace::Trace;
pub(crate) use self::walls::Walls;
use crate::movement::Movement;
use crate::{Error, Point, memory};

/// The layers that a tile is in during a flood, more or less.
const VISITS_TO_A_TILE: u64 = 5;

/// A piece on a tiled board. All points given to it are on the board, and those that routes start on are free.
#[derive(Debug)]
pub(crate) struct Tiled {
    walls: Arc<Walls>,
    pub(crate) movement: Movement,
    /// Buffers of finished searches: at most one for each thread that searches at once.
    idle: Mutex<Vec<Search>>,
    parts: Parts,
    hubs: Hubs,
}

/// The buffers of one question. One that fails drops them, since it leaves them half written.
#[derive(Debug, Default)]
struct Search {
    floods: [Flood; 2],
    attacked: Attacked,
    trace: Trace,
}

impl Tiled {
    pub(crate) fn new(walls: Arc<Walls>, movement: Movement) -> Self {
        Self { walls, movement, idle: Mutex::default(), parts: Parts::default(), hubs: Hubs::default() }
    }

    pub(crate) fn squares(&self) -> u64 {
        self.walls.size.0 * self.walls.size.1
    }

    /// The work of flooding the whole board.
    pub(crate) fn flood_cost(&self) -> u64 {
        self.walls.tiles.len() as u64 * VISITS_TO_A_TILE
    }

    /// Whether it is known without a search that there is no route.
    fn is_cut_off(&self, from: Point, to: Point) -> bool {
        self.walls.contains(to)
            || !self.movement.may_join(from, to)
            || self.parts.separate(self.walls.locate(from), self.walls.locate(to))
    }

    fn borrow(&self) -> Search {
        lock(&self.idle).pop().unwrap_or_default()
    }

    fn give_back(&self, search: Search) {
        // With no room to list them, they are dropped.
        _ = memory::push(&mut lock(&self.idle), search);
    }

    fn search<T>(&self, question: impl FnOnce(&mut Search) -> Result<T, Error>) -> Result<T, Error> {
        let mut search = self.borrow();
        let answer = question(&mut search)?;
        self.give_back(search);
        Ok(answer)
    }
}

/// No holder of these locks leaves its data half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
