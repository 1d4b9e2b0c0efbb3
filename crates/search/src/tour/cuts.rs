//! Inequalities that every tour keeps, and the relaxation's present solution breaks.

use super::simplex::{Row, Simplex};

/// The two nodes of a column.
pub(super) type Edge = (u8, u8);

/// A set of nodes, with a bit for each.
type Nodes = u128;

/// The least violation that is worth a row. A rounding cut needs more, since it is denser.
const SUBTOUR_VIOLATION: f64 = 1e-3;
const ROUNDING_VIOLATION: f64 = 0.1;
/// A value this near an integer is one, but for rounding.
const WHOLE: f64 = 1e-6;
/// Cuts with larger numbers are weak, and make the basis hard to invert accurately.
const LARGEST_DENOMINATOR: i64 = 40;
const LARGEST_FACTOR: i64 = 20;

/// A tour has fewer edges within a set of nodes than the set has nodes. Finds sets that are joined to the
/// rest by less than two edges, as the phases of Stoer and Wagner's minimum cut.
pub(super) fn subtours(nodes: usize, edges: &[Edge], values: &[f64]) -> Vec<Row> {
    let mut weights = vec![vec![0.0; nodes]; nodes];
    for (&(a, b), &value) in edges.iter().zip(values) {
        weights[usize::from(a)][usize::from(b)] = value;
        weights[usize::from(b)][usize::from(a)] = value;
    }
    // Nodes are merged two at a time. Each that is still alive stands for a set.
    let mut alive: Vec<usize> = (0..nodes).collect();
    let mut sets: Vec<Nodes> = (0..nodes).map(|node| 1 << node).collect();
    let mut found = Vec::new();
    while alive.len() > 1 {
        // An edge of weight 1 need not be cut while no set so far is too loose, which spares most phases.
        let (kept, merged) = whole_edge(&weights, &alive).unwrap_or_else(|| last_of_phase(&weights, &alive));
        alive.retain(|&node| node != merged);
        sets[kept] |= sets[merged];
        for &other in alive.iter().filter(|&&other| other != kept) {
            weights[kept][other] += weights[merged][other];
            weights[other][kept] = weights[kept][other];
        }
        // A set and the rest give the same cut, and the smaller gives the shorter row.
        let rest = !sets[kept] & ((1 << nodes) - 1);
        let set = if rest.count_ones() < sets[kept].count_ones() { rest } else { sets[kept] };
        let crossing: f64 = alive.iter().map(|&other| weights[kept][other]).sum();
        if set != 0 && crossing < 2.0 - SUBTOUR_VIOLATION && !found.contains(&set) {
            found.push(set);
        }
    }
    found.into_iter().map(|set| subtour_row(set, edges)).collect()
}

fn subtour_row(set: Nodes, edges: &[Edge]) -> Row {
    let has = |node: u8| set >> node & 1 == 1;
    let inside = edges.iter().zip(0..).filter(|&(&(a, b), _)| has(a) & has(b));
    let terms = inside.map(|(_, column)| (column, 1)).collect();
    Row { terms, limit: i64::from(set.count_ones()) - 1, is_equation: false }
}

/// Two nodes that are joined by a weight of 1 or more.
fn whole_edge(weights: &[Vec<f64>], alive: &[usize]) -> Option<(usize, usize)> {
    alive.iter().find_map(|&a| {
        let &b = alive.iter().find(|&&b| weights[a][b] > 1.0 - WHOLE)?;
        Some((a, b))
    })
}

/// The last two nodes, when each next one is that most tightly joined to those before.
fn last_of_phase(weights: &[Vec<f64>], alive: &[usize]) -> (usize, usize) {
    let mut waiting: Vec<_> = alive[1..].iter().map(|&node| (node, 0.0)).collect();
    let mut before = alive[0];
    let mut last = alive[0];
    while !waiting.is_empty() {
        for (node, tie) in &mut waiting {
            *tie += weights[last][*node];
        }
        let tightest = (0..waiting.len()).max_by(|&a, &b| waiting[a].1.total_cmp(&waiting[b].1)).unwrap_or(0);
        let (next, _) = waiting.swap_remove(tightest);
        before = last;
        last = next;
    }
    (before, last)
}

/// Chvátal-Gomory cuts, which take in blossoms and combs: a sum of rows, divided and rounded down.
///
/// The basis only suggests the weights. The sum is made in integers, so the cut is true regardless.
pub(super) fn rounded(simplex: &Simplex, most: usize) -> Vec<Row> {
    let mut cuts: Vec<(f64, Row)> = Vec::new();
    let mut seen = Vec::new();
    for (inverse, &basic) in simplex.inverse.iter().zip(&simplex.basis) {
        let is_whole = |value: f64| (value - value.round()).abs() < WHOLE;
        if is_whole(simplex.values[basic]) {
            continue;
        }
        let makes_whole = |&factor: &i64| inverse.iter().all(|weight| is_whole(weight * factor as f64));
        let Some(denominator) = (2..=LARGEST_DENOMINATOR).find(makes_whole) else { continue };
        let numerator = |value: f64| (value * denominator as f64).round() as i64;
        // Of the multiples of this row, the one that rounding takes most from.
        let value = numerator(simplex.values[basic]);
        let remainder = |multiple: &i64| (multiple * value).rem_euclid(denominator);
        let multiple = (1..denominator).max_by_key(remainder).unwrap_or(1);
        let weight = |&weight: &f64| numerator(weight).wrapping_mul(multiple).rem_euclid(denominator);
        let weights: Vec<_> = inverse.iter().map(weight).collect();
        if !seen.contains(&weights) {
            cuts.extend(round_down(simplex, &weights, denominator));
            seen.push(weights);
        }
    }
    cuts.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    cuts.into_iter().take(most).map(|(_, row)| row).collect()
}

/// The cut, with a measure of how deep it goes, if the solution breaks it.
fn round_down(simplex: &Simplex, weights: &[i64], denominator: i64) -> Option<(f64, Row)> {
    let mut sums = vec![0; simplex.columns()];
    let mut limit = 0;
    for (row, &weight) in simplex.rows.iter().zip(weights).filter(|&(_, &weight)| weight > 0) {
        for &(column, factor) in &row.terms {
            sums[usize::from(column)] += weight * i64::from(factor);
        }
        limit += weight * row.limit;
    }
    let mut terms = Vec::new();
    for (column, sum) in sums.into_iter().enumerate().filter(|&(_, sum)| sum > 0) {
        // Adding `x <= 1` rounds up for free where x is 1.
        let spare = if simplex.values[column] > 1.0 - WHOLE { (-sum).rem_euclid(denominator) } else { 0 };
        limit += spare;
        match (sum + spare) / denominator {
            0 => {}
            factor @ ..=LARGEST_FACTOR => terms.push((column as u16, factor as i16)),
            _ => return None,
        }
    }
    let row = Row { terms, limit: limit / denominator, is_equation: false };
    let violation = row.activity(&simplex.values) - row.limit as f64;
    let size: f64 = row.terms.iter().map(|&(_, factor)| f64::from(factor).powi(2)).sum();
    (violation > ROUNDING_VIOLATION).then(|| (violation / (1.0 + size).sqrt(), row))
}
