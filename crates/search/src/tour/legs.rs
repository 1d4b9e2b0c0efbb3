//! The shortest ways between the stops of a tour. Where each stop is visited once, they keep off the others.

use std::sync::Arc;

use knightmoves_bitboard::{Bitboard, Mover};
use rayon::prelude::*;

use super::detour::Detours;
use super::{Ending, TourOptions, Visits};
use crate::descent::Descent;
use crate::formula::{self, Formula};
use crate::router::{MAX_LISTED_MOVES, Method, square};
use crate::tiles::{Targets, Tiled, Walls};
use crate::{Area, Error, Limit, Point, Router};

/// On an empty board, a route that strays this far from all stops can be pulled back at no cost.
const MARGIN: i64 = 16;
/// Squares up to which searching beats going round the stops one by one.
const SMALL_AREA: u64 = 1 << 14;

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
    pub(super) fn new(router: &Router, stops: &'a [Point], options: TourOptions) -> Result<Self, Error> {
        let avoided = if options.visits == Visits::Once { stops } else { &[] };
        let way = match &router.method {
            Method::Table | Method::Word(_) => Way::Word(router.area(stops[0])?),
            Method::Tiles(tiled) => Way::Tiles(Arc::clone(tiled), Point::default()),
            &Method::Formula(formula) => {
                let pairs =
                    stops.iter().flat_map(|&from| stops.iter().map(move |&to| formula.distance(from, to)));
                if pairs.max() > Some(MAX_LISTED_MOVES / if options.ending == Ending::Closed { 2 } else { 1 })
                {
                    return Err(Limit::RouteLength.into());
                }
                window(router, avoided)?.unwrap_or(Way::Formula(formula))
            }
        };
        Ok(Self { stops, avoided, way })
    }

    /// For some stops from `first` on, the distance to each stop before: as many as take little time.
    pub(super) fn distances(&self, first: usize) -> Result<Vec<Vec<Option<u64>>>, Error> {
        let row = |index: usize| {
            let (from, earlier) = (self.stops[index], &self.stops[..index]);
            Ok(match &self.way {
                Way::Word(area) => {
                    let mut map = [None; 64];
                    for (layer, moves) in area.avoiding(self.avoided_squares()).layers(square(from)).zip(1..)
                    {
                        area.moves(layer)
                            .iter()
                            .for_each(|to| map[to.index()] = map[to.index()].or(Some(moves)));
                    }
                    earlier.iter().map(|&to| map[square(to).index()]).collect()
                }
                Way::Tiles(tiled, corner) => {
                    let (targets, kind) = if self.avoided.is_empty() {
                        (earlier, Targets::Passable)
                    } else {
                        (self.stops, Targets::Final)
                    };
                    let mut row =
                        tiled.distances(relative(&[from], *corner)[0], &relative(targets, *corner), kind)?;
                    row.truncate(index);
                    row
                }
                &Way::Formula(formula) => earlier
                    .iter()
                    .map(|&to| Detours { formula, avoided: self.avoided }.distance(from, to))
                    .collect(),
            })
        };
        let next = |count: usize| first..self.stops.len().min(first + count);
        match &self.way {
            Way::Tiles(tiled, _) if tiled.squares() > SMALL_AREA => {
                next(2 * rayon::current_num_threads()).into_par_iter().map(row).collect()
            }
            Way::Formula(_) if self.stops.len() > 16 => next(16).map(row).collect(),
            _ => next(self.stops.len()).map(row).collect(),
        }
    }

    /// A shortest leg between two stops that have a distance.
    pub(super) fn route(&self, from: usize, to: usize) -> Result<Vec<Point>, Error> {
        let (from, to) = (self.stops[from], self.stops[to]);
        let route = match &self.way {
            Way::Word(area) => {
                let route =
                    area.avoiding(self.avoided_squares() - square(to)).route(square(from), square(to));
                route.map(|route| route.into_iter().map(Point::from).collect())
            }
            Way::Tiles(tiled, corner) => {
                let ends = relative(&[from, to], *corner);
                let route =
                    Descent::new(tiled.slope(ends[0], ends[1], &relative(self.avoided, *corner))?).next();
                route.map(|route| relative(&route, Point::new(-corner.file, -corner.rank)))
            }
            &Way::Formula(formula) => Detours { formula, avoided: self.avoided }.route(from, to),
        };
        Ok(route.expect("a tour uses only legs that exist"))
    }

    fn avoided_squares(&self) -> Bitboard {
        self.avoided.iter().map(|&stop| square(stop)).collect()
    }
}

fn relative(points: &[Point], corner: Point) -> Vec<Point> {
    points.iter().map(|point| point.offset((-corner.file, -corner.rank))).collect()
}

/// The part of an empty board around the stops, if that is better searched: when it is small, or when
/// the board is so narrow that the stops could cut it in two.
fn window(router: &Router, stops: &[Point]) -> Result<Option<Way>, Error> {
    let (size, mover) = (router.rules().board.size(), router.rules().mover.unwrap_or(Mover::Knight));
    let span = |coordinate: fn(&Point) -> i64, side: Option<u64>| {
        let (low, high) =
            (stops.iter().map(coordinate).min()? - MARGIN, stops.iter().map(coordinate).max()? + MARGIN);
        let (low, high) = side.map_or((low, high), |side| (low.max(0), high.min(side as i64 - 1)));
        Some((low, high.abs_diff(low) + 1))
    };
    let spans =
        span(|stop| stop.file, size.map(|size| size.0)).zip(span(|stop| stop.rank, size.map(|size| size.1)));
    let (Some(((file, files), (rank, ranks))), Some(jumps)) = (spans, formula::jumps(mover)) else {
        return Ok(None);
    };
    if files * ranks > SMALL_AREA && size.is_none_or(|(files, ranks)| files.min(ranks) > stops.len() as u64) {
        return Ok(None);
    }
    let tiled = Tiled::new(Arc::new(Walls::around((files, ranks))?), mover, jumps);
    Ok(Some(Way::Tiles(Arc::new(tiled), Point::new(file, rank))))
}
