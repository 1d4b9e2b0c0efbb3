//! The search on boards larger than one word, for leapers.
//!
//! It is the loop of [`crate::layers`], `next = attacks(layer) & unvisited`, with the board cut into 8x8
//! tiles of one word each ([`walls`]). [`flood`] takes one turn of it. The questions here and in [`slope`]
//! differ only in what they note of each layer.

mod attacks;
mod flood;
mod shorten;
mod slope;
mod walls;

use std::sync::{Arc, Mutex, PoisonError};

use knightmoves_bitboard::{Bitboard, Mover};

use self::flood::Flood;
pub(crate) use self::slope::TiledSlope;
use self::walls::Spot;
pub(crate) use self::walls::Walls;
use crate::formula::{Jump, Stride};
use crate::{Error, Point, memory};

/// A leaper on a tiled board. All points given to it are on the board.
#[derive(Debug)]
pub(crate) struct Tiled {
    walls: Arc<Walls>,
    mover: Mover,
    jumps: Vec<Jump>,
    /// Buffers of finished searches: at most one for each thread that searches at once.
    idle: Mutex<Vec<Buffers>>,
}

/// A search that fails drops these, since it leaves them half written.
#[derive(Debug, Default)]
struct Buffers {
    flood: Flood,
    /// For each tile, the low and the high bits of its squares' phases; see [`slope`]. Allocated for the
    /// first route.
    phases: Vec<[u64; 2]>,
    /// The tiles that hold a target.
    wanted: TileSet,
}

/// A bit for each tile.
#[derive(Debug, Default)]
struct TileSet(Vec<u64>);

impl TileSet {
    const WORD: usize = u64::BITS as usize;

    fn new(tiles: usize) -> Result<Self, Error> {
        memory::zeros(tiles.div_ceil(Self::WORD)).map(Self)
    }

    fn insert(&mut self, tile: usize) {
        self.0[tile / Self::WORD] |= 1 << (tile % Self::WORD);
    }

    fn remove(&mut self, tile: usize) {
        self.0[tile / Self::WORD] &= !(1 << (tile % Self::WORD));
    }

    fn contains(&self, tile: usize) -> bool {
        self.0[tile / Self::WORD] & 1 << (tile % Self::WORD) != 0
    }
}

/// A square whose distance is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Target {
    spot: Spot,
    /// Its place among the answers.
    index: usize,
}

/// Whether a route may go on from one target to reach another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Targets {
    Passable,
    Final,
}

impl Tiled {
    pub(crate) fn new(walls: Arc<Walls>, mover: Mover, jumps: Vec<Jump>) -> Self {
        Self { walls, mover, jumps, idle: Mutex::default() }
    }

    pub(crate) fn squares(&self) -> u64 {
        self.walls.size.0 * self.walls.size.1
    }

    pub(crate) fn stride(&self) -> Stride {
        Stride::of(self.mover)
    }

    fn borrow(&self) -> Result<Buffers, Error> {
        if let Some(buffers) = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop() {
            return Ok(buffers);
        }
        let flood = Flood::new(&self.walls)?;
        let wanted = TileSet::new(self.walls.tiles.len())?;
        Ok(Buffers { flood, phases: Vec::new(), wanted })
    }

    fn give_back(&self, buffers: Buffers) {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        // With no room to list them, they are dropped.
        _ = memory::push(&mut idle, buffers);
    }

    /// The distance to each target, from one search that ends at the farthest.
    pub(crate) fn distances(
        &self,
        from: Point,
        to: &[Point],
        kind: Targets,
    ) -> Result<Vec<Option<u64>>, Error> {
        let targets = self.free_targets(to)?;
        let mut answers = Vec::new();
        memory::resize(&mut answers, to.len())?;
        let mut buffers = self.borrow()?;
        let Buffers { flood, wanted, .. } = &mut buffers;
        for target in &targets {
            wanted.insert(target.spot.tile);
        }

        let mut missing = targets.len();
        flood.start(&self.walls, from)?;
        loop {
            let moves = flood.moves;
            let ends_routes = kind == Targets::Final && moves > 0;
            for (tile, set) in flood.layer.iter_mut().filter(|(tile, _)| wanted.contains(*tile as usize)) {
                let reached = *set;
                for target in
                    in_tile(&targets, *tile as usize).filter(|target| reached & target.spot.bit != 0)
                {
                    answers[target.index] = Some(moves);
                    missing -= 1;
                    if ends_routes {
                        *set &= !target.spot.bit;
                    }
                }
            }
            if missing == 0 || !flood.advance(self)? {
                break;
            }
        }

        for target in &targets {
            wanted.remove(target.spot.tile);
        }
        self.give_back(buffers);
        Ok(answers)
    }

    /// Those that are not blocked, sorted by tile.
    fn free_targets(&self, points: &[Point]) -> Result<Vec<Target>, Error> {
        let mut targets = Vec::new();
        memory::reserve(&mut targets, points.len())?;
        for (index, &point) in points.iter().enumerate() {
            if !self.walls.contains(point) {
                targets.push(Target { spot: self.walls.locate(point), index });
            }
        }
        targets.sort_unstable();
        Ok(targets)
    }

    /// Rank by rank, each square's distance plus one, or 0 for no route.
    pub(crate) fn map(&self, from: Point) -> Result<Vec<u32>, Error> {
        let files = self.walls.size.0 as usize;
        let mut values = memory::zeros(self.squares() as usize)?;
        let mut buffers = self.borrow()?;
        let flood = &mut buffers.flood;
        flood.start(&self.walls, from)?;
        loop {
            for &(tile, set) in &flood.layer {
                let corner = self.walls.corner(tile as usize);
                for square in Bitboard::from_bits(set) {
                    let point = corner.offset((square.file().into(), square.rank().into()));
                    values[point.rank as usize * files + point.file as usize] = flood.moves as u32 + 1;
                }
            }
            if !flood.advance(self)? {
                break;
            }
        }
        self.give_back(buffers);
        Ok(values)
    }
}

fn in_tile(sorted: &[Target], tile: usize) -> impl Iterator<Item = &Target> {
    let first = sorted.partition_point(|target| target.spot.tile < tile);
    sorted[first..].iter().take_while(move |target| target.spot.tile == tile)
}
