//! The search on boards larger than one word, for leapers.

mod flood;
mod shorten;
mod walls;

use std::sync::{Arc, Mutex, PoisonError};

use knightmoves_bitboard::{Bitboard, Mover};

use self::flood::Flood;
pub(crate) use self::walls::Walls;
use crate::descent::Slope;
use crate::error::zeros;
use crate::formula::{Jump, Stride};
use crate::{Error, Point};

/// A leaper on a tiled board. All points given to it are on the board.
#[derive(Debug)]
pub(crate) struct Tiled {
    walls: Arc<Walls>,
    mover: Mover,
    jumps: Vec<Jump>,
    /// Buffers of finished searches: at most one for each thread that searches at once.
    idle: Mutex<Vec<Buffers>>,
}

#[derive(Debug, Default)]
struct Buffers {
    flood: Flood,
    /// For each tile, two bit planes holding 1 + distance modulo 3, or 0 if unreached. Neighbours
    /// differ by at most one move, so that is enough to walk back. Allocated for the first route.
    phases: Vec<[u64; 2]>,
    /// A bit for each tile that holds a target.
    wanted: Vec<u64>,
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
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let wanted = || zeros(self.walls.tiles.len().div_ceil(64));
        idle.map_or_else(
            || Ok(Buffers { flood: Flood::new(&self.walls)?, phases: Vec::new(), wanted: wanted()? }),
            Ok,
        )
    }

    fn give_back(&self, buffers: Buffers) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(buffers);
    }

    /// The distance to each target, from one search that ends at the farthest.
    pub(crate) fn distances(
        &self,
        from: Point,
        to: &[Point],
        kind: Targets,
    ) -> Result<Vec<Option<u64>>, Error> {
        let free = to.iter().enumerate().filter(|&(_, &point)| !self.walls.contains(point));
        let mut targets: Vec<_> = free.map(|(index, &point)| (self.walls.locate(point), index)).collect();
        targets.sort_unstable();
        let mut buffers = self.borrow()?;
        let Buffers { flood, wanted, .. } = &mut buffers;
        targets.iter().for_each(|&((tile, _), _)| wanted[tile / 64] |= 1 << (tile % 64));

        let (mut answers, mut missing) = (vec![None; to.len()], targets.len());
        flood.start(&self.walls, from);
        while missing > 0 {
            let moves = flood.moves;
            for (tile, set) in &mut flood.layer {
                let (tile, reached) = (*tile as usize, *set);
                if wanted[tile / 64] >> (tile % 64) & 1 == 0 {
                    continue;
                }
                let in_tile = &targets[targets.partition_point(|&((other, _), _)| other < tile)..];
                for &((_, bit), index) in in_tile.iter().take_while(|&&((other, _), _)| other == tile) {
                    if reached & bit != 0 {
                        answers[index] = Some(moves);
                        missing -= 1;
                        *set &= if kind == Targets::Final && moves > 0 { !bit } else { !0 };
                    }
                }
            }
            if missing > 0 && !flood.advance(self) {
                break;
            }
        }
        targets.iter().for_each(|&((tile, _), _)| wanted[tile / 64] = 0);
        self.give_back(buffers);
        Ok(answers)
    }

    /// Rank by rank, each square's distance plus one, or 0 for no route.
    pub(crate) fn map(&self, from: Point) -> Result<Vec<u32>, Error> {
        let (files, ranks) = (self.walls.size.0 as usize, self.walls.size.1 as usize);
        let mut values = zeros(files * ranks)?;
        let mut buffers = self.borrow()?;
        let flood = &mut buffers.flood;
        flood.start(&self.walls, from);
        loop {
            for &(tile, set) in &flood.layer {
                let corner = self.walls.corner(tile as usize);
                for square in Bitboard::from_bits(set) {
                    let point = corner.offset((square.file().into(), square.rank().into()));
                    values[point.rank as usize * files + point.file as usize] = flood.moves as u32 + 1;
                }
            }
            if !flood.advance(self) {
                break;
            }
        }
        self.give_back(buffers);
        Ok(values)
    }

    /// The shortest routes that land on none of `avoid` between their ends, if there are any.
    pub(crate) fn slope(
        self: &Arc<Self>,
        from: Point,
        to: Point,
        avoid: &[Point],
    ) -> Result<Option<TiledSlope>, Error> {
        if self.walls.contains(to) {
            return Ok(None);
        }
        let mut slope = TiledSlope { board: Arc::clone(self), buffers: self.borrow()?, from };
        let Buffers { flood, phases, .. } = &mut slope.buffers;
        // Leaps are reversible, so the search starts at the target and routes then run forwards.
        flood.start(&self.walls, to);
        if phases.is_empty() {
            *phases = zeros(self.walls.tiles.len())?;
        }
        for &point in avoid.iter().filter(|&&point| point != from) {
            flood.visit(self.walls.locate(point));
        }
        let start = self.walls.locate(from);
        loop {
            let phase = flood.moves % 3 + 1;
            for &(tile, set) in &flood.layer {
                let planes = &mut phases[tile as usize];
                *planes = [planes[0] | (set * (phase & 1)), planes[1] | (set * (phase >> 1))];
            }
            if flood.has_visited(start) {
                return Ok(Some(slope));
            }
            if !flood.advance(self) {
                return Ok(None);
            }
        }
    }
}

/// The shortest routes between two squares. It holds a search's buffers until it is dropped.
#[derive(Debug)]
pub(crate) struct TiledSlope {
    board: Arc<Tiled>,
    buffers: Buffers,
    from: Point,
}

impl Slope for TiledSlope {
    type Place = Point;

    fn top(&self) -> (Point, u64) {
        (self.from, self.buffers.flood.moves)
    }

    fn downhill(&self, at: Point, left: u64) -> impl Iterator<Item = Point> {
        let walls = &self.board.walls;
        let phase = |point| {
            let (tile, bit) = walls.locate(point);
            let [low, high] = self.buffers.phases[tile].map(|plane| u64::from(plane & bit != 0));
            low | high << 1
        };
        let neighbours = self.board.jumps.iter().map(move |&jump| at.offset(jump));
        neighbours.filter(move |&point| walls.is_on_board(point) && phase(point) == (left - 1) % 3 + 1)
    }
}

impl Drop for TiledSlope {
    fn drop(&mut self) {
        let mut buffers = std::mem::take(&mut self.buffers);
        for tile in buffers.flood.touched() {
            if let Some(planes) = buffers.phases.get_mut(tile) {
                *planes = [0; 2];
            }
        }
        self.board.give_back(buffers);
    }
}
