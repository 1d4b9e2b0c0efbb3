//! Parts of the board that no move leaves or enters, remembered from floods that filled them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{PoisonError, RwLock};

use super::Tiled;
use super::flood::Flood;
use super::walls::Spot;
use crate::movement::Way;
use crate::{Error, memory};

/// A smaller part is filled again in less time than a label saves.
const FEWEST_TILES: usize = 8;
/// A tile can hold squares of many parts, so this bounds their memory.
const MOST_LABELS_TO_A_TILE: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Parts {
    /// The first part is not kept, so that a lone question pays nothing for labels.
    has_seen_one: AtomicBool,
    count: AtomicU32,
    labels: RwLock<Labels>,
}

#[derive(Debug, Default)]
struct Labels {
    /// For each tile, the number of its latest label, counted from 1.
    latest: Vec<u32>,
    all: Vec<Label>,
}

/// The squares of one part in one tile.
#[derive(Debug)]
struct Label {
    squares: u64,
    part: u32,
    /// The number of the tile's label before this.
    earlier: u32,
    has_no_exit: bool,
    has_no_entrance: bool,
}

impl Parts {
    /// Whether a known part stands between the squares.
    #[inline]
    pub(super) fn separate(&self, from: Spot, to: Spot) -> bool {
        if self.count.load(Relaxed) == 0 {
            return false;
        }
        let labels = self.labels.read().unwrap_or_else(PoisonError::into_inner);
        let lacks = |spot, part| labels.of(spot).all(|label| label.part != part);
        labels.of(from).any(|label| label.has_no_exit && lacks(to, label.part))
            || labels.of(to).any(|label| label.has_no_entrance && lacks(from, label.part))
    }
}

impl Labels {
    fn of(&self, spot: Spot) -> impl Iterator<Item = &Label> {
        let numbered = |number: u32| self.all.get((number as usize).wrapping_sub(1));
        let latest = self.latest.get(spot.tile).and_then(|&number| numbered(number));
        let labels = std::iter::successors(latest, move |label| numbered(label.earlier));
        labels.filter(move |label| label.squares & spot.bit != 0)
    }

    fn make_room(&mut self, tiles: usize, labels: usize) -> Result<(), Error> {
        if self.latest.is_empty() {
            self.latest = memory::zeros(tiles)?;
        }
        if self.all.len() + labels > MOST_LABELS_TO_A_TILE * tiles {
            return Err(Error::OutOfMemory);
        }
        memory::reserve(&mut self.all, labels)
    }
}

impl Tiled {
    /// Labels what an unmasked flood has visited, if it has run dry. Labels only save time, so they are
    /// left out where there is no room.
    pub(super) fn learn_from(&self, flood: &Flood) {
        let Parts { has_seen_one, count, labels } = &self.parts;
        if !flood.layer.is_empty() || flood.touched.len() < FEWEST_TILES || !has_seen_one.swap(true, Relaxed)
        {
            return;
        }
        let mut labels = labels.write().unwrap_or_else(PoisonError::into_inner);
        if labels.make_room(flood.visited.len(), flood.touched.len()).is_err() {
            return;
        }
        let Labels { latest, all } = &mut *labels;
        let part = count.fetch_add(1, Relaxed);
        let has_no_exit = flood.way == Way::Forwards || self.movement.is_reversible();
        let has_no_entrance = flood.way == Way::Backwards || self.movement.is_reversible();
        for tile in flood.touched.iter().map(|&tile| tile as usize) {
            let earlier = std::mem::replace(&mut latest[tile], all.len() as u32 + 1);
            all.push(Label { squares: flood.visited[tile], part, earlier, has_no_exit, has_no_entrance });
        }
    }
}
