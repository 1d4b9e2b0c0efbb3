//! The shortest ways between the stops of a tour. Where each stop is visited once, they keep off the others.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use knightmoves_bitboard::{Bitboard, Mover, Square};

use super::Visits;
use super::detour::Detours;
use crate::board::MAX_SQUARES;
use crate::descent;
use crate::formula::Formula;
use crate::movement::{Movement, Way};
use crate::router::{Method, SMALL_AREA, square};
use crate::tiles::{Tiled, Walls};
use crate::watch::Watch;
use crate::{Area, Error, Point, Router, memory};

/// On an empty board, a route that strays this far from all stops can be pulled back at no cost.
const MARGIN: i64 = 16;
/// A stop's detours get one unit of work for so many squares of the window: about as much as its flood would take.
const SQUARES_FOR_A_UNIT: u64 = 16;

const LEG_EXISTS: &str = "a tour uses only legs that exist";

/// A stop's distance to each stop before it.
pub(super) type Row = Vec<Option<u64>>;

pub(super) struct Legs<'a> {
    stops: &'a [Point],
    /// The squares that a leg lands on only at its ends.
    avoided: &'a [Point],
    finder: Finder<'a>,
    is_worth_threads: bool,
}

enum Finder<'a> {
    /// One word, with nothing to keep off, so that the router's own maps serve.
    Maps(&'a Router, Area),
    Word(Area),
    Tiles(Frame),
    /// Detours, until they prove dearer than a search of the window.
    Formula {
        formula: Formula,
        window: Window,
        is_crowded: AtomicBool,
        frame: OnceLock<Result<Frame, Error>>,
    },
}

/// Tiles whose a1 is at a corner.
struct Frame {
    tiled: Arc<Tiled>,
    corner: Point,
}

/// The part of an empty board around the stops.
#[derive(Clone, Copy)]
struct Window {
    mover: Mover,
    corner: Point,
    size: (u64, u64),
}

impl<'a> Legs<'a> {
    pub(super) fn new(router: &'a Router, stops: &'a [Point], visits: Visits) -> Result<Self, Error> {
        let avoided = if visits == Visits::Once { stops } else { &[] };
        let finder = match &router.method {
            Method::Table | Method::Word(_) if avoided.is_empty() && router.rules().position.is_none() => {
                Finder::Maps(router, router.area(stops[0])?)
            }
            Method::Table | Method::Word(_) => Finder::Word(router.touring_area(stops[0])?),
            Method::Tiles(tiled) => {
                Finder::Tiles(Frame { tiled: Arc::clone(tiled), corner: Point::default() })
            }
            &Method::Formula(formula) => {
                let window = Window::around(stops, router)?;
                // Detours cannot tell that the stops cut a narrow board in two.
                let is_narrow = router
                    .rules()
                    .board
                    .size()
                    .is_some_and(|(files, ranks)| files.min(ranks) <= stops.len() as u64);
                if !avoided.is_empty() && (window.squares() <= SMALL_AREA || is_narrow) {
                    Finder::Tiles(window.frame()?)
                } else {
                    Finder::Formula {
                        formula,
                        window,
                        is_crowded: AtomicBool::new(false),
                        frame: OnceLock::new(),
                    }
                }
            }
        };
        let is_worth_threads = match &finder {
            Finder::Maps(..) | Finder::Word(_) => false,
            Finder::Tiles(frame) => frame.tiled.squares() > SMALL_AREA,
            Finder::Formula { .. } => !avoided.is_empty(),
        };
        Ok(Self { stops, avoided, finder, is_worth_threads })
    }

    /// Each stop's row. Some may be missing if the watch says to stop.
    pub(super) fn rows(&self, watch: &mut Watch) -> Result<Vec<Result<Row, Error>>, Error> {
        if self.is_worth_threads {
            return watch.each(self.stops.len(), |index, watch| self.row(index, watch));
        }
        Ok((0..self.stops.len()).map(|index| self.row(index, watch)).collect())
    }

    fn row(&self, index: usize, watch: &mut Watch) -> Result<Row, Error> {
        let from = self.stops[index];
        let earlier = &self.stops[..index];
        match &self.finder {
            Finder::Maps(router, area) => Ok(earlier
                .iter()
                .map(|&to| router.word_distance(square(from), square(to), area).map(u64::from))
                .collect()),
            Finder::Word(area) => {
                // The layers keep off the stops, so a stop is one move past the first that leads to it.
                let layers = area.avoiding(self.avoided_squares()).layers(square(from));
                let mut map = [None; 64];
                for (layer, moves) in layers.zip(1..) {
                    for to in area.attacks(layer) {
                        map[to.index()].get_or_insert(moves);
                    }
                }
                Ok(earlier.iter().map(|&to| map[square(to).index()]).collect())
            }
            Finder::Tiles(frame) => frame.distances(from, earlier, self.avoided, watch),
            &Finder::Formula { formula, window, ref is_crowded, ref frame } => {
                let detours = Detours { formula, avoided: self.avoided };
                let by_detours =
                    |watch: &mut Watch| earlier.iter().map(|&to| detours.distance(from, to, watch)).collect();
                if window.squares() > MAX_SQUARES {
                    return by_detours(watch);
                }
                if !is_crowded.load(Ordering::Relaxed)
                    && let Some(row) = watch.within(window.squares() / SQUARES_FOR_A_UNIT, by_detours)?
                {
                    return Ok(row);
                }
                is_crowded.store(true, Ordering::Relaxed);
                let frame = frame.get_or_init(|| window.frame()).as_ref().map_err(|&error| error)?;
                frame.distances(from, earlier, self.avoided, watch)
            }
        }
    }

    /// Every landing of a tour of so many moves, which takes the stops in this order.
    pub(super) fn route(
        &self,
        order: &[usize],
        rows: &[Row],
        moves: u64,
        watch: &mut Watch,
    ) -> Result<Vec<Point>, Error> {
        let mut route = Vec::new();
        memory::reserve(&mut route, moves as usize + 1)?;
        route.push(self.stops[0]);
        for ends in order.windows(2) {
            let moves = rows[ends[0].max(ends[1])][ends[0].min(ends[1])].expect(LEG_EXISTS);
            self.walk(self.stops[ends[0]], self.stops[ends[1]], moves, &mut route, watch)?;
        }
        Ok(route)
    }

    /// Adds the landings of a shortest leg to a route that has room for them.
    fn walk(
        &self,
        from: Point,
        to: Point,
        moves: u64,
        route: &mut Vec<Point>,
        watch: &mut Watch,
    ) -> Result<(), Error> {
        match &self.finder {
            Finder::Maps(router, area) => {
                let mut at = square(from);
                for left in (0..moves).rev() {
                    let is_nearer =
                        |&next: &Square| router.word_distance(square(to), next, area) == Some(left as u8);
                    at = area.attacks(at.into()).iter().find(is_nearer).expect(LEG_EXISTS);
                    route.push(at.into());
                }
            }
            Finder::Word(area) => {
                let area = area.avoiding(self.avoided_squares() - square(to));
                let slope = area.corridor(square(from), square(to)).expect(LEG_EXISTS);
                route.extend(descent::landings(&slope).map(Point::from));
            }
            Finder::Tiles(frame) => {
                let walked = route.len();
                frame.tiled.walk(
                    frame.inside(from),
                    frame.inside(to),
                    &frame.all_inside(self.avoided),
                    route,
                    watch,
                )?;
                for point in &mut route[walked..] {
                    *point = point.offset((frame.corner.file, frame.corner.rank));
                }
            }
            // Tiles would break ties differently, so a route never depends on which found its length.
            &Finder::Formula { formula, .. } => {
                let detours = Detours { formula, avoided: self.avoided };
                detours.path(from, to, moves, watch)?.expect(LEG_EXISTS).walk(route);
            }
        }
        Ok(())
    }

    fn avoided_squares(&self) -> Bitboard {
        self.avoided.iter().map(|&stop| square(stop)).collect()
    }
}

impl Frame {
    fn inside(&self, point: Point) -> Point {
        point.offset((-self.corner.file, -self.corner.rank))
    }

    fn all_inside(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.inside(point)).collect()
    }

    fn distances(
        &self,
        from: Point,
        to: &[Point],
        avoided: &[Point],
        watch: &mut Watch,
    ) -> Result<Row, Error> {
        self.tiled.distances(
            self.inside(from),
            Way::Forwards,
            &self.all_inside(to),
            &self.all_inside(avoided),
            watch,
        )
    }
}

impl Window {
    fn around(stops: &[Point], router: &Router) -> Result<Self, Error> {
        let (all_files, all_ranks) = router.rules().board.size().unzip();
        let (file, files) = span(stops.iter().map(|stop| stop.file), all_files);
        let (rank, ranks) = span(stops.iter().map(|stop| stop.rank), all_ranks);
        Ok(Self { mover: router.mover(stops[0])?, corner: Point::new(file, rank), size: (files, ranks) })
    }

    fn squares(self) -> u64 {
        self.size.0.saturating_mul(self.size.1)
    }

    fn frame(self) -> Result<Frame, Error> {
        let movement = Movement::of(self.mover).expect("only leapers have a formula");
        Ok(Frame {
            tiled: Arc::new(Tiled::new(Arc::new(Walls::around(self.size)?), movement)),
            corner: self.corner,
        })
    }
}

/// The start and the length of the stretch of a side that holds the coordinates and a margin round them.
fn span(coordinates: impl Iterator<Item = i64> + Clone, side: Option<u64>) -> (i64, u64) {
    let mut low = coordinates.clone().min().unwrap_or(0) - MARGIN;
    let mut high = coordinates.max().unwrap_or(0) + MARGIN;
    if let Some(side) = side {
        low = low.max(0);
        high = high.min(side as i64 - 1);
    }
    (low, high.abs_diff(low) + 1)
}
