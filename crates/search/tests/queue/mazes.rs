//! The searches that head for their target, on boards large enough for each of their methods.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use knightmoves_search::{Board, Error, Mover, Point, Router, Rules, TourOptions};

use crate::plain::Plain;

const LEAPERS: [Mover; 7] =
    [Mover::Knight, Mover::Horse, Mover::King, Mover::CAMEL, Mover::ZEBRA, Mover::WAZIR, Mover::FERZ];
const SLIDERS: [Mover; 3] = [Mover::Rook, Mover::Bishop, Mover::Queen];

#[derive(Clone, Copy, Debug)]
enum Terrain {
    /// A few walls, where the straight routes run.
    Open,
    /// So many squares in a hundred are blocked.
    Scattered(u32),
    /// Thick walls across the board, most with a gap.
    Corridors,
}

fn maze(mover: Mover, size: (i64, i64), terrain: Terrain, rng: &mut Rng) -> Plain {
    let mut plain = Plain::new(mover, size);
    let (files, ranks) = size;
    plain.blocked = match terrain {
        Terrain::Open => {
            let near_diagonal = |_| {
                let along = rng.i64(1..files.min(ranks) - 1);
                Point::new(along, along + rng.i64(-1..=1))
            };
            (0..1 + files * ranks / 1500).map(near_diagonal).collect()
        }
        Terrain::Scattered(share) => plain.points().into_iter().filter(|_| rng.u32(..100) < share).collect(),
        Terrain::Corridors => {
            let gaps = Vec::from_iter((0..files).map(|_| rng.i64(0..ranks * 5 / 4)));
            let is_wall = |point: &Point| {
                point.file % 29 > 25 && point.rank.abs_diff(gaps[point.file as usize / 29]) > 3
            };
            plain.points().into_iter().filter(is_wall).collect()
        }
    };
    plain
}

/// Every move of a maze, listed once, for many queue searches.
struct Graph {
    plain: Plain,
    free: Vec<Point>,
    forwards: Vec<Vec<Point>>,
    backwards: Vec<Vec<Point>>,
}

impl Graph {
    fn new(plain: Plain) -> Self {
        let points = plain.points();
        let free = Vec::from_iter(points.iter().copied().filter(|&point| plain.is_free(point)));
        let empty = vec![Vec::new(); points.len()];
        let mut graph = Self { plain, free, forwards: empty.clone(), backwards: empty };
        for from in graph.free.clone() {
            for to in graph.plain.moves(from) {
                let [start, end] = [from, to].map(|point| graph.index(point));
                graph.forwards[start].push(to);
                graph.backwards[end].push(from);
            }
        }
        graph
    }

    fn index(&self, point: Point) -> usize {
        (point.rank * self.plain.size.0 + point.file) as usize
    }

    fn random_square(&self, rng: &mut Rng) -> Point {
        self.free[rng.usize(..self.free.len())]
    }

    fn search(&self, moves: &[Vec<Point>], starts: &[Point]) -> Vec<Option<u64>> {
        let mut found = vec![None; moves.len()];
        starts.iter().for_each(|&start| found[self.index(start)] = Some(0));
        let mut queue = VecDeque::from_iter(starts.iter().map(|&start| (start, 0)));
        while let Some((at, made)) = queue.pop_front() {
            for &next in &moves[self.index(at)] {
                if found[self.index(next)].is_none() {
                    found[self.index(next)] = Some(made + 1);
                    queue.push_back((next, made + 1));
                }
            }
        }
        found
    }

    /// The least of the shortest routes, given every square's distance to the target.
    fn first_route(&self, from: Point, left: &[Option<u64>]) -> Option<Vec<Point>> {
        let mut route = vec![from];
        for moves in (0..left[self.index(from)]?).rev() {
            let choices = &self.forwards[self.index(route[route.len() - 1])];
            route.extend(choices.iter().filter(|&&next| left[self.index(next)] == Some(moves)).min());
        }
        Some(route)
    }

    fn check_pairs(&self, router: &Router, pairs: &[(Point, Point)], context: &str) {
        let batch = router.distances(pairs);
        let mut left = (None, Vec::new());
        for (&(from, to), in_batch) in pairs.iter().zip(batch) {
            if left.0 != Some(to) {
                left = (Some(to), self.search(&self.backwards, &[to]));
            }
            let moves = Ok(left.1[self.index(from)]);
            let route = self.first_route(from, &left.1);
            assert_eq!((router.distance(from, to), in_batch), (moves, moves), "{from} to {to}, {context}");
            assert_eq!(router.route(from, to).unwrap(), route, "{from} to {to}, {context}");
            assert_eq!(router.routes(from, to).unwrap().next(), route, "{from} to {to}, {context}");
        }
    }

    fn check_sets(&self, router: &Router, rng: &mut Rng, context: &str) {
        let [starts, targets] = [(); 2].map(|()| [(); 3].map(|()| self.random_square(rng)));
        let nearest = self.search(&self.forwards, &starts);
        let map = router.distance_map_from_any(&starts).unwrap();
        assert!(self.plain.points().into_iter().map(|point| map.get(point)).eq(nearest), "{context}");
        let joined = starts.into_iter().flat_map(|from| {
            let found = self.search(&self.forwards, &[from]);
            targets.into_iter().filter_map(move |to| Some((found[self.index(to)]?, from, to)))
        });
        let least = joined.min().map(|(_, from, to)| (from, to));
        assert_eq!(router.nearest(&starts, &targets), Ok(least), "{context}");
    }
}

/// One router takes all the questions, so that it meets the enclosures and hubs that it remembers.
fn check(mover: Mover, size: (i64, i64), terrain: Terrain, rng: &mut Rng) {
    let context = format!("{mover} on {size:?}, {terrain:?}, seed {}", rng.get_seed());
    let graph = Graph::new(maze(mover, size, terrain, rng));
    let router = graph.plain.router();
    let hub = graph.random_square(rng);
    let corners = (graph.free[0], graph.free[graph.free.len() - 1]);
    let mut pairs = vec![corners, (corners.1, corners.0)];
    pairs.extend((0..16).map(|_| (graph.random_square(rng), graph.random_square(rng))));
    pairs.extend((0..60).map(|_| (graph.random_square(rng), hub)));
    pairs.extend((0..16).map(|_| (hub, graph.random_square(rng))));
    graph.check_pairs(&router, &pairs, &context);
    graph.check_sets(&router, rng, &context);
}

fn check_pieces(terrain: Terrain, seed: u64) {
    let mut rng = Rng::with_seed(seed);
    for mover in LEAPERS {
        check(mover, (rng.i64(120..220), rng.i64(120..220)), terrain, &mut rng);
    }
    for mover in SLIDERS {
        check(mover, (rng.i64(30..70), rng.i64(30..70)), terrain, &mut rng);
    }
}

#[test]
fn nearly_empty_boards() {
    check_pieces(Terrain::Open, 1);
}

#[test]
fn scattered_walls() {
    check_pieces(Terrain::Scattered(20), 2);
    check_pieces(Terrain::Scattered(38), 3);
}

#[test]
fn walls_so_dense_that_they_make_enclosures() {
    check_pieces(Terrain::Scattered(55), 4);
    check_pieces(Terrain::Scattered(68), 5);
}

#[test]
fn corridors() {
    check_pieces(Terrain::Corridors, 6);
}

#[test]
fn counts_of_far_routes() {
    let mut rng = Rng::with_seed(7);
    for mover in [Mover::Knight, Mover::Horse, Mover::Rook, Mover::Queen] {
        let plain = maze(mover, (100, 90), Terrain::Scattered(25), &mut rng);
        let router = plain.router();
        let from = plain.points().into_iter().filter(|&point| plain.is_free(point)).nth(200).unwrap();
        let found = plain.search(from);
        for to in (0..30).map(|_| plain.random_point(&mut rng)) {
            let ways = found.get(&to).map_or(0, |&(_, ways)| ways);
            assert_eq!(
                router.count_routes(from, to).unwrap().to_string(),
                ways.to_string(),
                "{mover} to {to}"
            );
        }
    }
}

#[test]
fn a_horse_may_go_where_it_cannot_come_back_from() {
    for side in [8, 20] {
        let mut plain = Plain::new(Mover::Horse, (side, side));
        plain.blocked = [Point::new(0, 1), Point::new(1, 0)].into();
        let [corner, outside] = [Point::new(0, 0), Point::new(2, 1)];
        assert_eq!(
            plain.router().distances(&[(outside, corner), (corner, outside)]),
            [Ok(Some(1)), Ok(None)]
        );
    }
}

#[test]
fn every_long_search_can_be_cancelled() {
    let mut board = Board::new(3000, 3000).unwrap();
    (0..2990).for_each(|rank| board.block(Point::new(1500, rank)).unwrap());
    let router = Router::new(Rules::new(board).with_mover(Mover::King)).unwrap();
    let router = router.cancelled_by(Arc::new(AtomicBool::new(true)));
    let [from, to] = [Point::new(0, 0), Point::new(2999, 0)];
    assert_eq!(router.distance(from, to), Err(Error::Cancelled));
    assert_eq!(router.distances(&[(from, to); 2]), [Err(Error::Cancelled); 2]);
    assert_eq!(router.route(from, to), Err(Error::Cancelled));
    assert_eq!(router.count_routes(from, to), Err(Error::Cancelled));
    assert_eq!(router.nearest(&[from], &[to, to]), Err(Error::Cancelled));
    assert_eq!(router.tour(&[from, to], TourOptions::default()), Err(Error::Cancelled));
}
