//! The shortest ways between the stops of a tour. Where each stop is visited once, they keep off the others.

use std::sync::Arc;

use knightmoves_bitboard::{Bitboard, Mover};
use rayon::prelude::*;

use super::Visits;
use super::detour::Detours;
use crate::descent::Slope;
use crate::formula::{self, Formula};
use crate::router::{Method, square};
use crate::tiles::{Targets, Tiled, Walls};
use crate::{Area, Error, Point, Router};

/// On an empty board, a route that strays this far from all stops can be pulled back at no cost.
const MARGIN: i64 = 16;
/// Squares up to which searching beats going round the stops one by one.
const SMALL_AREA: u64 = 1 << 14;
/// Stops that are measured between two looks at the clock: by detours, and by each thread on a large board.
const DETOUR_ROWS: usize = 16;
const ROWS_PER_THREAD: usize = 2;

const LEG_EXISTS: &str = "a tour uses only legs that exist";

pub(super) struct Legs<'a> {
    stops: &'a [Point],
    /// The squares that a leg lands on only at its ends.
    avoided: &'a [Point],
    way: Way,
}

enum Way {
    Word(Area),
    /// A board whose a1 is at the point.
    Tiles(Arc<Tiled>, Point),
    Formula(Formula),
}

impl<'a> Legs<'a> {
    pub(super) fn new(router: &Router, stops: &'a [Point], visits: Visits) -> Result<Self, Error> {
        let avoided = if visits == Visits::Once { stops } else { &[] };
        let way = match &router.method {
            Method::Table | Method::Word(_) => Way::Word(router.area(stops[0])?),
            Method::Tiles(tiled) => Way::Tiles(Arc::clone(tiled), Point::default()),
            &Method::Formula(formula) => window(router, avoided)?.unwrap_or(Way::Formula(formula)),
        };
        Ok(Self { stops, avoided, way })
    }

    /// For some stops from `first` on, the distance to each stop before: as many as take little time.
    pub(super) fn distances(&self, first: usize) -> Result<Vec<Vec<Option<u64>>>, Error> {
        let next = |count: usize| first..self.stops.len().min(first + count);
        let row = |index| self.row(index);
        match &self.way {
            Way::Tiles(tiled, _) if tiled.squares() > SMALL_AREA => {
                next(ROWS_PER_THREAD * rayon::current_num_threads()).into_par_iter().map(row).collect()
            }
            Way::Formula(_) => next(DETOUR_ROWS).map(row).collect(),
            _ => next(self.stops.len()).map(row).collect(),
        }
    }

    /// The distance from a stop to each stop before it.
    fn row(&self, index: usize) -> Result<Vec<Option<u64>>, Error> {
        let from = self.stops[index];
        let earlier = &self.stops[..index];
        match &self.way {
            Way::Word(area) => {
                // The layers keep off the stops, so a stop is one move past the first that leads to it.
                let layers = area.avoiding(self.avoided_squares()).layers(square(from));
                let mut map = [None; 64];
                for (layer, moves) in layers.zip(1..) {
                    for to in area.moves(layer) {
                        map[to.index()].get_or_insert(moves);
                    }
                }
                Ok(earlier.iter().map(|&to| map[square(to).index()]).collect())
            }
            &Way::Tiles(ref tiled, corner) => {
                let from = relative(from, corner);
                let mut row = if self.avoided.is_empty() {
                    tiled.distances(from, &all_relative(earlier, corner), Targets::Passable)?
                } else {
                    tiled.distances(from, &all_relative(self.stops, corner), Targets::Final)?
                };
                row.truncate(index);
                Ok(row)
            }
            &Way::Formula(formula) => {
                let detours = Detours { formula, avoided: self.avoided };
                earlier.iter().map(|&to| detours.distance(from, to)).collect()
            }
        }
    }

    /// Every landing of a tour of so many moves, which takes the stops in this order.
    pub(super) fn route(&self, order: &[usize], moves: u64) -> Result<Vec<Point>, Error> {
        let mut route = Vec::new();
        route.try_reserve_exact(moves as usize + 1).map_err(|_| Error::OutOfMemory)?;
        route.push(self.stops[0]);
        for ends in order.windows(2) {
            self.walk(self.stops[ends[0]], self.stops[ends[1]], &mut route)?;
        }
        Ok(route)
    }

    /// Adds the landings of a shortest leg to a route that has room for them.
    fn walk(&self, from: Point, to: Point, route: &mut Vec<Point>) -> Result<(), Error> {
        match &self.way {
            Way::Word(area) => {
                let area = area.avoiding(self.avoided_squares() - square(to));
                let slope = area.corridor(square(from), square(to)).expect(LEG_EXISTS);
                route.extend(landings(&slope).map(Point::from));
            }
            &Way::Tiles(ref tiled, corner) => {
                let avoided = all_relative(self.avoided, corner);
                let slope =
                    tiled.slope(relative(from, corner), relative(to, corner), &avoided)?.expect(LEG_EXISTS);
                route.extend(landings(&slope).map(|point| point.offset((corner.file, corner.rank))));
            }
            &Way::Formula(formula) => {
                let path = Detours { formula, avoided: self.avoided }.path(from, to)?.expect(LEG_EXISTS);
                path.walk(route);
            }
        }
        Ok(())
    }

    fn avoided_squares(&self) -> Bitboard {
        self.avoided.iter().map(|&stop| square(stop)).collect()
    }
}

/// The first route down a slope, without its start.
fn landings<S: Slope>(slope: &S) -> impl Iterator<Item = S::Place> {
    let (mut at, moves) = slope.top();
    (1..=moves).rev().map(move |left| {
        at = slope.downhill(at, left).next().expect("every place on a slope leads down");
        at
    })
}

fn relative(point: Point, corner: Point) -> Point {
    point.offset((-corner.file, -corner.rank))
}

fn all_relative(points: &[Point], corner: Point) -> Vec<Point> {
    points.iter().map(|&point| relative(point, corner)).collect()
}

/// The part of an empty board around the stops, if that is better searched: when it is small, or when
/// the board is so narrow that the stops could cut it in two.
fn window(router: &Router, stops: &[Point]) -> Result<Option<Way>, Error> {
    let size = router.rules().board.size();
    let mover = router.rules().mover.unwrap_or(Mover::Knight);
    let Some(jumps) = formula::jumps(mover) else { return Ok(None) };
    let Some((file, files)) = span(stops.iter().map(|stop| stop.file), size.map(|(files, _)| files)) else {
        return Ok(None);
    };
    let Some((rank, ranks)) = span(stops.iter().map(|stop| stop.rank), size.map(|(_, ranks)| ranks)) else {
        return Ok(None);
    };
    let is_narrow = size.is_some_and(|(files, ranks)| files.min(ranks) <= stops.len() as u64);
    if files * ranks > SMALL_AREA && !is_narrow {
        return Ok(None);
    }
    let tiled = Tiled::new(Arc::new(Walls::around((files, ranks))?), mover, jumps);
    Ok(Some(Way::Tiles(Arc::new(tiled), Point::new(file, rank))))
}

/// The start and the length of the stretch of a side that holds the coordinates and a margin round them.
fn span(coordinates: impl Iterator<Item = i64> + Clone, side: Option<u64>) -> Option<(i64, u64)> {
    let mut low = coordinates.clone().min()? - MARGIN;
    let mut high = coordinates.max()? + MARGIN;
    if let Some(side) = side {
        low = low.max(0);
        high = high.min(side as i64 - 1);
    }
    Some((low, high.abs_diff(low) + 1))
}
