//! The stops of a tour as a weighted graph, in which the tour is a cycle through every node.

use super::Ending;

/// An open tour gets one more node, which joins its two ends at no cost.
pub(super) struct Graph {
    pub(super) nodes: usize,
    /// That node, for an open tour. Its edge to node 0 is in every cycle.
    pub(super) link: Option<usize>,
    costs: Vec<Option<u64>>,
}

/// Nodes in the order of a cycle.
pub(super) type Cycle = Vec<u8>;

impl Graph {
    /// From each stop's distances to the stops before it.
    pub(super) fn new(distances: &[Vec<Option<u64>>], ending: Ending) -> Self {
        let link = (ending == Ending::Open && distances.len() > 1).then_some(distances.len());
        let nodes = distances.len() + usize::from(link.is_some());
        let cost = |a: usize, b: usize| match distances.get(a.max(b)) {
            Some(row) if a != b => row[a.min(b)],
            _ => Some(0),
        };
        Self { nodes, link, costs: (0..nodes * nodes).map(|pair| cost(pair / nodes, pair % nodes)).collect() }
    }

    pub(super) fn cost(&self, a: usize, b: usize) -> Option<u64> {
        self.costs[a * self.nodes + b]
    }

    /// Whether every cycle has this edge.
    pub(super) fn is_forced(&self, a: usize, b: usize) -> bool {
        a.min(b) == 0 && Some(a.max(b)) == self.link
    }

    /// The moves of a cycle, if it is a tour.
    pub(super) fn length(&self, cycle: &[u8]) -> Option<u64> {
        let successors = cycle.iter().cycle().skip(1);
        let edges = cycle.iter().zip(successors).map(|(&a, &b)| (usize::from(a), usize::from(b)));
        if self.link.is_some() && !edges.clone().any(|(a, b)| self.is_forced(a, b)) {
            return None;
        }
        edges.map(|(a, b)| self.cost(a, b)).sum()
    }

    /// The stops in the order of the tour, from the first. A closed tour has that one at its end too.
    pub(super) fn order(&self, cycle: &[u8]) -> Vec<usize> {
        let mut order: Vec<_> = cycle.iter().map(|&node| usize::from(node)).collect();
        order.rotate_left(cycle.iter().position(|&node| node == 0).unwrap_or(0));
        // The link has the highest number, so this puts it last.
        if order.get(1) > order.last() {
            order[1..].reverse();
        }
        match self.link {
            Some(_) => order.truncate(self.nodes - 1),
            None if self.nodes > 1 => order.push(0),
            None => {}
        }
        order
    }

    /// A colour for each stop such that just the legs between two colours are odd, as a knight's are.
    /// The length of a tour then has the parity of the colour that it ends on.
    pub(super) fn colours(&self) -> Option<Vec<u64>> {
        let stops = self.link.unwrap_or(self.nodes);
        let mut colours = vec![None; stops];
        let mut pending = vec![(0, 0)];
        colours[0] = Some(0);
        while let Some((node, colour)) = pending.pop() {
            for (other, known) in colours.iter_mut().enumerate() {
                let Some(implied) = self.cost(node, other).map(|cost| (colour + cost) % 2) else { continue };
                match known.replace(implied) {
                    None => pending.push((other, implied)),
                    Some(known) if known != implied => return None,
                    Some(_) => {}
                }
            }
        }
        colours.into_iter().collect()
    }
}
