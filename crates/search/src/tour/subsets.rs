//! Held and Karp's method, for few stops: the shortest way from the first through each subset of the others.

use super::graph::{Cycle, Graph};

/// Past so many, branch and cut is quicker.
const MOST_STOPS: usize = 12;
/// So that no tour reaches [`NONE`].
const LONGEST_LEG: u64 = 2000;
const NONE: i16 = i16::MAX;

/// A length for each stop, which the compiler keeps in vectors.
type Lengths = [i16; MOST_STOPS.next_power_of_two()];

/// A shortest cycle, which is no tour if there is none. `None` if the graph is too large for this method.
pub(super) fn shortest_cycle(graph: &Graph) -> Option<Cycle> {
    let stops = Some(graph.link.unwrap_or(graph.nodes)).filter(|&stops| stops <= MOST_STOPS)?;
    // The first stop is last here, so that the others are the bits of a subset.
    let first = stops - 1;
    let node = |stop: usize| (stop + 1) % stops;
    let mut legs: [Lengths; MOST_STOPS] = [[NONE; _]; _];
    for (from, row) in legs[..stops].iter_mut().enumerate() {
        for (to, leg) in row[..stops].iter_mut().enumerate() {
            *leg = match graph.cost(node(from), node(to)) {
                _ if to == first && graph.link.is_some() => 0,
                Some(moves) if moves > LONGEST_LEG => return None,
                cost => cost.map_or(NONE, |moves| moves as i16),
            };
        }
    }
    // For each subset, the shortest way through all of it and on to each stop.
    let mut through: Vec<Lengths> = Vec::with_capacity(1 << first);
    through.push(legs[first]);
    for subset in 1..1usize << first {
        let mut shortest: Lengths = [NONE; _];
        for last in members(subset) {
            let so_far = through[subset ^ 1 << last][last];
            for (shortest, leg) in shortest.iter_mut().zip(legs[last]) {
                *shortest = so_far.saturating_add(leg).min(*shortest);
            }
        }
        through.push(shortest);
    }

    let mut cycle = Vec::with_capacity(graph.nodes);
    cycle.extend(graph.link.map(|link| link as u8));
    let mut left = through.len() - 1;
    let mut next = first;
    while let Some(last) =
        members(left).min_by_key(|&last| through[left ^ 1 << last][last].saturating_add(legs[last][next]))
    {
        cycle.push(node(last) as u8);
        left ^= 1 << last;
        next = last;
    }
    cycle.push(0);
    Some(cycle)
}

fn members(subset: usize) -> impl Iterator<Item = usize> {
    knightmoves_bitboard::Bitboard::from_bits(subset as u64).iter().map(|bit| bit.index())
}
