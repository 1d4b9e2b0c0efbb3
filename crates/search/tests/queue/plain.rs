//! The textbook search, sharing nothing with the library but its types.

use std::collections::{BTreeSet, HashMap, VecDeque};

use fastrand::Rng;
use knightmoves_bitboard::Color;
use knightmoves_search::{Board, Mover, Point, Router, Rules};

#[derive(Clone, Debug)]
pub struct Plain {
    pub mover: Mover,
    pub size: (i64, i64),
    pub blocked: BTreeSet<Point>,
    /// Pieces that block, but can be taken last.
    pub prey: Vec<Point>,
    /// Squares that can be crossed but not landed on.
    pub avoided: Vec<Point>,
}

impl Plain {
    pub fn new(mover: Mover, size: (i64, i64)) -> Self {
        Self { mover, size, blocked: BTreeSet::new(), prey: Vec::new(), avoided: Vec::new() }
    }

    pub fn points(&self) -> Vec<Point> {
        (0..self.size.1).flat_map(|rank| (0..self.size.0).map(move |file| Point::new(file, rank))).collect()
    }

    pub fn random_point(&self, rng: &mut Rng) -> Point {
        Point::new(rng.i64(0..self.size.0), rng.i64(0..self.size.1))
    }

    pub fn router(&self) -> Router {
        let mut board = Board::new(self.size.0 as u64, self.size.1 as u64).unwrap();
        self.blocked.iter().for_each(|&point| board.block(point).unwrap());
        Router::new(Rules::new(board).with_mover(self.mover)).unwrap()
    }

    pub fn is_free(&self, point: Point) -> bool {
        let on_board = (0..self.size.0).contains(&point.file) && (0..self.size.1).contains(&point.rank);
        on_board && !self.blocked.contains(&point) && !self.prey.contains(&point)
    }

    pub fn moves(&self, from: Point) -> Vec<Point> {
        let step = |files: i64, ranks: i64| Point::new(from.file + files, from.rank + ranks);
        let (leaps, reach): (&[(i64, i64)], i64) = match self.mover {
            Mover::Knight | Mover::Horse => (&[(1, 2)], 1),
            Mover::King => (&[(0, 1), (1, 1)], 1),
            Mover::Bishop => (&[(1, 1)], i64::MAX),
            Mover::Rook => (&[(0, 1)], i64::MAX),
            Mover::Queen => (&[(0, 1), (1, 1)], i64::MAX),
            Mover::Leaper(leap) => (&[(leap.short().into(), leap.long().into())], 1),
            _ => (&[], 0),
        };
        let mut moves = Vec::new();
        for &(m, n) in leaps {
            for (files, ranks) in [(m, n), (-m, n), (m, -n), (-m, -n), (n, m), (-n, m), (n, -m), (-n, -m)] {
                let leg =
                    if files.abs() > ranks.abs() { step(files.signum(), 0) } else { step(0, ranks.signum()) };
                if self.mover == Mover::Horse && !self.is_free(leg) {
                    continue;
                }
                let ray = (1..=reach).map(|length| step(length * files, length * ranks));
                moves.extend(ray.clone().take_while(|&to| self.is_free(to)));
                moves.extend(ray.clone().find(|&to| !self.is_free(to)).filter(|to| self.prey.contains(to)));
            }
        }
        if let Mover::Pawn(color) = self.mover {
            let (up, home) = if color == Color::White { (1, 1) } else { (-1, 6) };
            let pushes = (1..=1 + i64::from(from.rank == home)).map(|length| step(0, length * up));
            moves.extend(pushes.take_while(|&to| self.is_free(to)));
            moves.extend([step(-1, up), step(1, up)].into_iter().filter(|to| self.prey.contains(to)));
        }
        moves.sort();
        moves.dedup();
        moves.retain(|to| !self.avoided.contains(to));
        moves
    }

    /// The distance and the number of shortest routes to each square that can be reached.
    pub fn search(&self, from: Point) -> HashMap<Point, (u64, u128)> {
        let (mut found, mut queue) = (HashMap::from([(from, (0, 1u128))]), VecDeque::from([from]));
        while let Some(at) = queue.pop_front() {
            let (moves, ways) = found[&at];
            for to in if self.prey.contains(&at) { Vec::new() } else { self.moves(at) } {
                let entry = found.entry(to).or_insert_with(|| {
                    queue.push_back(to);
                    (moves + 1, 0)
                });
                entry.1 = entry.1.saturating_add(if entry.0 == moves + 1 { ways } else { 0 });
            }
        }
        found
    }

    pub fn is_walk(&self, route: &[Point]) -> bool {
        route.windows(2).all(|step| !self.prey.contains(&step[0]) && self.moves(step[0]).contains(&step[1]))
    }

    /// Holds everything that a router says about `from`, and some routes from it, against the search.
    pub fn check(&self, router: &Router, from: Point, rng: &mut Rng) {
        let (found, map) = (self.search(from), router.distance_map(from).unwrap());
        let moves = |to| found.get(&to).map(|&(moves, _)| moves);
        let pairs: Vec<_> = self.points().into_iter().map(|to| (from, to)).collect();
        for (&(_, to), distance) in pairs.iter().zip(router.distances(&pairs)) {
            assert_eq!((map.get(to), distance), (moves(to), Ok(moves(to))), "{from} to {to} in {self:?}");
        }
        for to in [from, self.random_point(rng), self.random_point(rng)] {
            let (context, ways) =
                (format!("{from} to {to} in {self:?}"), found.get(&to).map_or(0, |&(_, ways)| ways));
            assert_eq!(router.distance(from, to), Ok(moves(to)), "{context}");
            assert_eq!(router.count_routes(from, to).unwrap().to_string(), ways.to_string(), "{context}");
            let routes: Vec<_> = router.routes(from, to).unwrap().take(50).collect();
            assert_eq!(routes.len() as u128, ways.min(50), "{context}");
            assert!(routes.is_sorted_by(|a, b| a < b), "{context}");
            for route in routes {
                assert_eq!(
                    (route[0], route.last(), Some(route.len() as u64 - 1)),
                    (from, Some(&to), moves(to))
                );
                assert!(self.is_walk(&route), "{route:?} for {context}");
            }
        }
    }
}

pub fn random_leaper(rng: &mut Rng, longest: u32) -> Mover {
    match rng.u8(..4) {
        0 => Mover::King,
        1 => Mover::leaper(rng.u32(..=longest), rng.u32(1..=longest)).unwrap(),
        _ => Mover::Knight,
    }
}

pub fn random_mover(rng: &mut Rng) -> Mover {
    let others = [
        Mover::Bishop,
        Mover::Rook,
        Mover::Queen,
        Mover::Horse,
        Mover::Pawn(Color::White),
        Mover::Pawn(Color::Black),
    ];
    others.get(rng.usize(..11)).copied().unwrap_or_else(|| random_leaper(rng, 8))
}
