//! Shuffles against a queue of whole arrangements.

use std::collections::{BTreeMap, HashMap, VecDeque};

use fastrand::Rng;
use knightmoves_bitboard::Piece;
use knightmoves_search::{Diagram, Error, ParseDiagramError, Point, ShuffleOptions, shuffle};

use crate::plain::Plain;

/// Pieces and holes by their letters.
type Arrangement = BTreeMap<Point, char>;

fn diagram(arrangement: &Arrangement, (files, ranks): (i64, i64)) -> Diagram {
    let row = |rank| {
        String::from_iter((0..files).map(|file| arrangement.get(&Point::new(file, rank)).unwrap_or(&'1')))
    };
    Vec::from_iter((0..ranks).rev().map(row)).join("/").parse().unwrap()
}

fn moves(arrangement: &Arrangement, size: (i64, i64)) -> HashMap<(Point, Point), Arrangement> {
    let mut all = HashMap::new();
    for (&from, piece) in
        arrangement.iter().filter_map(|(from, &letter)| Some((from, Piece::from_letter(letter)?)))
    {
        for to in (Plain { blocked: arrangement.keys().copied().collect(), ..Plain::new(piece.into(), size) })
            .moves(from)
        {
            let mut next = arrangement.clone();
            next.remove(&from);
            next.insert(to, piece.letter());
            all.insert((from, to), next);
        }
    }
    all
}

#[test]
fn random_puzzles() {
    let mut rng = Rng::with_seed(1);
    for case in 0..120 {
        // A few have eight kinds of piece, with one square to spare.
        let size = if case % 40 == 0 { (3, 3) } else { (rng.i64(1..4), rng.i64(2..4)) };
        let letters = if case % 40 == 0 {
            "NnBbRrQk".into()
        } else {
            String::from_iter((0..rng.usize(..5)).map(|_| char::from(b"NNnBrKq#"[rng.usize(..8)])))
        };
        let mut squares = Plain::new(knightmoves_search::Mover::King, size).points();
        rng.shuffle(&mut squares);
        let start: Arrangement = squares.iter().copied().zip(letters.chars()).collect();
        let (mut found, mut queue) = (HashMap::from([(start.clone(), 0)]), VecDeque::from([start.clone()]));
        while let Some(at) = queue.pop_front() {
            let (distance, unseen) =
                (found[&at] + 1, moves(&at, size).into_values().filter(|next| !found.contains_key(next)));
            for next in Vec::from_iter(unseen) {
                found.insert(next.clone(), distance);
                queue.push_back(next);
            }
        }
        let (mut scrambled, pieces): (Arrangement, Arrangement) =
            start.iter().partition(|&(_, &letter)| letter == '#');
        squares.retain(|square| !scrambled.contains_key(square));
        rng.shuffle(&mut squares);
        scrambled.extend(squares.into_iter().zip(pieces.into_values()));
        let farthest = found.iter().max_by_key(|&(arrangement, distance)| (distance, arrangement)).unwrap().0;

        for goal in [&scrambled, farthest] {
            let solve = |options| shuffle(&diagram(&start, size), &diagram(goal, size), options).unwrap();
            let steps = solve(ShuffleOptions::default());
            assert_eq!(steps.as_ref().map(Vec::len), found.get(goal).copied(), "{start:?} to {goal:?}");
            let Some(steps) = steps.filter(|steps| !steps.is_empty()) else { continue };
            assert_eq!(
                &steps
                    .iter()
                    .fold(start.clone(), |at, &(from, to)| moves(&at, size)[&(from.into(), to.into())]
                        .clone()),
                goal
            );
            let within =
                |moves: usize| solve(ShuffleOptions::default().with_max_moves(moves as u64)).is_some();
            assert!(within(steps.len()) && !within(steps.len() - 1));
        }
    }
}

#[test]
fn limits_and_refusals() {
    let solve =
        |start: &str, goal: &str, options| shuffle(&start.parse().unwrap(), &goal.parse().unwrap(), options);
    let options = ShuffleOptions::default();
    assert!(matches!(
        solve("nnn/3/3/NNN", "NNN/3/3/nnn", options.with_max_states(50)),
        Err(Error::StateLimit(_))
    ));
    assert!(matches!(solve("N#/2", "N1/2", options), Err(Error::DifferentShapes)));
    assert_eq!(solve("N2/3", "n2/3", options), Ok(None));
    for (text, error) in [
        ("9", ParseDiagramError::Size),
        ("", ParseDiagramError::Size),
        ("P", ParseDiagramError::Pawn),
        ("x", ParseDiagramError::Symbol('x')),
    ] {
        assert_eq!(text.parse::<Diagram>(), Err(error));
    }
}
