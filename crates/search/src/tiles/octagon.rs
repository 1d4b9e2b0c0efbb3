//! The squares within so many leaps of some others, were nothing in the way, fit in an octagon.

use super::Walls;
use super::attacked::Patch;
use super::walls::SIDE;
use crate::Point;
use crate::movement::Stride;

/// The file, the rank, and the two diagonals.
const AXES: usize = 4;

const fn measures(Point { file, rank }: Point) -> [i64; AXES] {
    [file, rank, file + rank, file - rank]
}

/// The measures of a tile's squares, taken from its corner, start here.
const LOWEST: i64 = 1 - SIDE as i64;
/// They all lie below `LOWEST + THRESHOLDS - 1`.
const THRESHOLDS: usize = 3 * SIDE - 1;

/// For each axis, the squares of a tile that measure at least `LOWEST`, `LOWEST + 1` and so on.
static AT_LEAST: [[u64; THRESHOLDS]; AXES] = {
    let mut table = [[0; THRESHOLDS]; AXES];
    let mut entry = 0;
    while entry < AXES * SIDE * SIDE {
        let axis = entry % AXES;
        let square = entry / AXES;
        let mut measure = measures(Point::new((square % SIDE) as i64, (square / SIDE) as i64))[axis];
        while measure >= LOWEST {
            table[axis][(measure - LOWEST) as usize] |= 1 << square;
            measure -= 1;
        }
        entry += 1;
    }
    table
};

/// A range of each measure, with both its ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Octagon {
    low: [i64; AXES],
    high: [i64; AXES],
}

impl Octagon {
    pub(super) fn of(point: Point) -> Self {
        Self { low: measures(point), high: measures(point) }
    }

    /// The least that holds a layer, which is not empty.
    pub(super) fn around(layer: &[Patch], walls: &Walls) -> Self {
        /// Past every measure of a board that can be searched.
        const FAR: i64 = 1 << 32;
        let mut hull = Self { low: [FAR; AXES], high: [-FAR; AXES] };
        for &(tile, set) in layer {
            let outside = set & !hull.squares(walls.corner(tile as usize));
            for point in walls.points(tile as usize, outside) {
                for (axis, measure) in measures(point).into_iter().enumerate() {
                    hull.low[axis] = hull.low[axis].min(measure);
                    hull.high[axis] = hull.high[axis].max(measure);
                }
            }
        }
        hull
    }

    /// It holds every square that is at most so many moves from this one, or to it.
    #[inline]
    pub(super) fn grown(self, moves: u64, stride: Stride) -> Self {
        let straight = (moves * stride.long) as i64;
        let diagonal = (moves * (stride.long + stride.short)) as i64;
        let growth = [straight, straight, diagonal, diagonal];
        Self {
            low: std::array::from_fn(|axis| self.low[axis] - growth[axis]),
            high: std::array::from_fn(|axis| self.high[axis] + growth[axis]),
        }
    }

    /// Its squares in the tile with this corner.
    #[inline(always)]
    pub(super) fn squares(&self, corner: Point) -> u64 {
        let mut set = u64::MAX;
        for (axis, origin) in measures(corner).into_iter().enumerate() {
            let at_least = |measure: i64| {
                AT_LEAST[axis][(measure - origin - LOWEST).clamp(0, THRESHOLDS as i64 - 1) as usize]
            };
            set &= at_least(self.low[axis]) & !at_least(self.high[axis] + 1);
        }
        set
    }
}
