//! Distances on an empty rectangle for the pieces that [`Formula`](crate::formula::Formula) leaves out, in constant
//! time. Where an answer cannot be proved, there is none, and the search decides.
//!
//! A slider needs at most two moves, but for a bishop on a narrow board.
//!
//! A leaper goes far by the two moves that lie on either side of its direction, its *main* moves. Every move is some
//! fraction of those two, and any other move gains less than they do. Which others are needed depends only on the
//! fractions that the whole way leaves over, and [`Cone`] has the cheapest set for each such remainder. No route
//! on the endless plane is shorter, so that is the distance if the moves can be ordered to stay on the board.

use knightmoves_bitboard::Mover;

use crate::Point;
use crate::movement::{Jump, Movement, Stride};

/// The table for a longer leap would take more time than most runs could save.
const LONGEST_LEAP: u64 = 7;
/// Main moves that may be spent on finding room for the others.
const MOST_DELAYS: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Shortcut {
    size: (i64, i64),
    piece: Piece,
}

#[derive(Clone, Debug)]
enum Piece {
    Slider {
        is_straight: bool,
        is_diagonal: bool,
    },
    /// For directions near a rank, and near a diagonal. A leaper may have only one of them.
    Leaper {
        flat: Option<Cone>,
        steep: Option<Cone>,
    },
}

impl Shortcut {
    pub(crate) fn new(movement: &Movement, (files, ranks): (u64, u64)) -> Option<Self> {
        let piece = match (movement.mover, movement.stride()) {
            (slider, None) => {
                Piece::Slider { is_straight: slider != Mover::Bishop, is_diagonal: slider != Mover::Rook }
            }
            (Mover::Leaper(_), Some(Stride { short, long })) if long <= LONGEST_LEAP => {
                let [short, long] = [short as i64, long as i64];
                let cone = |first, second| Cone::new([first, second], &movement.steps);
                Piece::Leaper {
                    flat: (short > 0).then(|| cone((long, -short), (long, short))),
                    steep: (short < long).then(|| cone((long, short), (short, long))),
                }
            }
            _ => return None,
        };
        Some(Self { size: (files as i64, ranks as i64), piece })
    }

    /// Whether it has an answer for every pair.
    pub(crate) const fn is_complete(&self) -> bool {
        matches!(self.piece, Piece::Slider { is_straight: true, .. } | Piece::Leaper { flat: None, .. })
    }

    /// The distance between two squares of the board, if it is known.
    pub(crate) fn distance(&self, from: Point, to: Point) -> Option<Option<u64>> {
        let way = Way::new(from, to, self.size);
        let (long, short) = way.span;
        match &self.piece {
            _ if long == 0 => Some(Some(0)),
            &Piece::Slider { is_straight, is_diagonal } => match (is_straight, is_diagonal) {
                (true, _) if short == 0 => Some(Some(1)),
                (_, true) if short == long => Some(Some(1)),
                (true, _) => Some(Some(2)),
                _ if (long + short) % 2 == 1 => Some(None),
                _ => {
                    let [over, under] = [(long + short) / 2, (long - short) / 2];
                    (way.holds((over, over)) || way.holds((under, -under))).then_some(Some(2))
                }
            },
            Piece::Leaper { flat, steep } => {
                let is_within = |cone: &&Cone| cone.shares(way.span).iter().all(|&share| share >= 0);
                steep.as_ref().filter(is_within).or(flat.as_ref())?.distance(way)
            }
        }
    }
}

/// A question on the board turned so that it leads right, and no more than as far up.
#[derive(Clone, Copy)]
struct Way {
    from: (i64, i64),
    span: Jump,
    size: (i64, i64),
}

impl Way {
    fn new(from: Point, to: Point, (files, ranks): (i64, i64)) -> Self {
        let forwards = |from: i64, to: i64, side: i64| {
            (if to < from { side - 1 - from } else { from }, (to - from).abs(), side)
        };
        let mut across = forwards(from.file, to.file, files);
        let mut up = forwards(from.rank, to.rank, ranks);
        if up.1 > across.1 {
            std::mem::swap(&mut across, &mut up);
        }
        Self { from: (across.0, up.0), span: (across.1, up.1), size: (across.2, up.2) }
    }

    /// Whether the square so far from the start is on the board.
    fn holds(self, (files, ranks): Jump) -> bool {
        (0..self.size.0).contains(&(self.from.0 + files)) && (0..self.size.1).contains(&(self.from.1 + ranks))
    }
}

/// The directions between two main moves.
#[derive(Clone, Debug)]
struct Cone {
    main: [Jump; 2],
    /// The area between them, in which [`Cone::shares`] counts.
    whole: i64,
    remainders: Vec<Remainder>,
}

/// The other moves that leave a whole number of main moves.
#[derive(Clone, Debug)]
struct Remainder {
    fractions: [i64; 2],
    /// What they gain less than main moves would.
    loss: i64,
    others: Vec<Jump>,
}

impl Cone {
    /// Finds the cheapest others for each remainder, by Bellman and Ford's method.
    fn new(main: [Jump; 2], steps: &[Jump]) -> Self {
        let none = Remainder { fractions: [0, 0], loss: 0, others: Vec::new() };
        let mut cone = Self { main, whole: cross(main[0], main[1]), remainders: Vec::new() };
        let mut pending = std::collections::VecDeque::from([none]);
        while let Some(found) = pending.pop_front() {
            if cone.remainder(found.fractions).is_some_and(|known| known.loss <= found.loss) {
                continue;
            }
            pending.extend(steps.iter().map(|&step| {
                let [first, second] = cone.shares(step);
                Remainder {
                    fractions: cone.fractions([found.fractions[0] + first, found.fractions[1] + second]),
                    loss: found.loss + cone.whole - first - second,
                    others: [&found.others[..], &[step]].concat(),
                }
            }));
            cone.remainders.retain(|known| known.fractions != found.fractions);
            cone.remainders.push(found);
        }
        cone
    }

    /// How much of each main move makes a jump.
    fn shares(&self, jump: Jump) -> [i64; 2] {
        [cross(jump, self.main[1]), cross(self.main[0], jump)]
    }

    fn fractions(&self, shares: [i64; 2]) -> [i64; 2] {
        shares.map(|share| share.rem_euclid(self.whole))
    }

    fn remainder(&self, fractions: [i64; 2]) -> Option<&Remainder> {
        self.remainders.iter().find(|known| known.fractions == fractions)
    }

    fn distance(&self, way: Way) -> Option<Option<u64>> {
        let Some(Remainder { others, .. }) = self.remainder(self.fractions(self.shares(way.span))) else {
            return Some(None);
        };
        let rest = others.iter().fold(way.span, |rest, other| (rest.0 - other.0, rest.1 - other.1));
        let counts = self.shares(rest).map(|share| share / self.whole);
        let moves = others.len() as i64 + counts[0] + counts[1];
        (counts[0].min(counts[1]) >= 0 && self.fits(way, others, counts)).then_some(Some(moves as u64))
    }

    /// Whether the moves can surely be ordered to stay on the board. Once the others are made, the main moves can:
    /// either both lead on in both directions, or they go to the target's rank and then zigzag beside it.
    fn fits(&self, way: Way, others: &[Jump], mut counts: [i64; 2]) -> bool {
        let [(_, first_rise), _] = self.main;
        let mut at = (0, 0);
        let mut made = 0u128;
        for _ in 0..=others.len() + MOST_DELAYS {
            if made.count_ones() as usize == others.len() {
                return way.size.1 >= -2 * first_rise;
            }
            let after = |jump: Jump| (at.0 + jump.0, at.1 + jump.1);
            if let Some(nth) =
                (0..others.len()).find(|&nth| made >> nth & 1 == 0 && way.holds(after(others[nth])))
            {
                made |= 1 << nth;
                at = after(others[nth]);
            } else if let Some(nth) = (0..2).find(|&nth| counts[nth] > 0 && way.holds(after(self.main[nth])))
            {
                counts[nth] -= 1;
                at = after(self.main[nth]);
            }
        }
        false
    }
}

const fn cross(a: Jump, b: Jump) -> i64 {
    a.0 * b.1 - a.1 * b.0
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use super::*;

    fn by_queue(movement: &Movement, from: Point, (files, ranks): (i64, i64)) -> HashMap<Point, u64> {
        let reach = if movement.stride().is_some() { 1 } else { files.max(ranks) };
        let mut distances = HashMap::from([(from, 0)]);
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((at, moves)) = queue.pop_front() {
            for (&(right, up), length) in
                movement.steps.iter().flat_map(|step| (1..=reach).map(move |n| (step, n)))
            {
                let next = at.offset((right * length, up * length));
                if (0..files).contains(&next.file)
                    && (0..ranks).contains(&next.rank)
                    && !distances.contains_key(&next)
                {
                    distances.insert(next, moves + 1);
                    queue.push_back((next, moves + 1));
                }
            }
        }
        distances
    }

    #[test]
    fn each_answer_is_that_of_a_queue() {
        let small = [(1, 9), (2, 13), (3, 17), (21, 4), (5, 23), (6, 19), (9, 9), (13, 11)];
        for name in [
            "rook", "bishop", "queen", "wazir", "ferz", "0,3", "2,2", "camel", "zebra", "giraffe", "2,4",
            "4,7",
        ] {
            let movement = Movement::of(name.parse().unwrap()).unwrap();
            let mut answers = 0;
            // Every pair of the small boards, and some starts of a larger one.
            for (size, every) in small.map(|size| (size, 1)).into_iter().chain([((41, 30), 67)]) {
                let shortcut = Shortcut::new(&movement, (size.0 as u64, size.1 as u64)).unwrap();
                let squares = || (0..size.0 * size.1).map(|index| Point::new(index % size.0, index / size.0));
                for from in squares().step_by(every) {
                    let distances = by_queue(&movement, from, size);
                    for to in squares() {
                        let Some(known) = shortcut.distance(from, to) else {
                            assert!(!shortcut.is_complete());
                            continue;
                        };
                        assert_eq!(
                            known,
                            distances.get(&to).copied(),
                            "{name} on {size:?}, {from:?} to {to:?}"
                        );
                        answers += usize::from(known > Some(1));
                    }
                }
            }
            assert!(answers > 1000, "{name}");
        }
    }
}
