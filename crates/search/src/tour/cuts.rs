//! Inequalities that every tour keeps, and the relaxation's present solution breaks.

use super::simplex::{Row, Simplex};

/// The two nodes of a column.
pub(super) type Edge = (u8, u8);

/// The least violation that is worth a row.
const VIOLATION: f64 = 1e-3;
const LARGEST_DENOMINATOR: i64 = 40;
const LARGEST_FACTOR: i64 = 20;

/// A tour has fewer edges within a set of nodes than the set has nodes. Finds sets that are joined to the
/// rest by less than two edges, as the phases of Stoer and Wagner's minimum cut.
pub(super) fn subtours(nodes: usize, edges: &[Edge], values: &[f64]) -> Vec<Row> {
    let mut weights = vec![vec![0.0; nodes]; nodes];
    for (&(a, b), &value) in edges.iter().zip(values) {
        (weights[usize::from(a)][usize::from(b)], weights[usize::from(b)][usize::from(a)]) = (value, value);
    }
    let (mut sets, mut alive): (Vec<u128>, Vec<usize>) = (0..nodes).map(|node| (1 << node, node)).unzip();
    let mut found = Vec::new();
    while alive.len() > 1 {
        // An edge of weight 1 need not be cut while no set so far is too loose, which spares most phases.
        let whole =
            alive.iter().find_map(|&a| Some((a, *alive.iter().find(|&&b| weights[a][b] > 1.0 - 1e-6)?)));
        let (kept, merged) = whole.unwrap_or_else(|| last_of_phase(&weights, &alive));
        alive.retain(|&node| node != merged);
        sets[kept] |= sets[merged];
        for &other in alive.iter().filter(|&&other| other != kept) {
            weights[kept][other] += weights[merged][other];
            weights[other][kept] = weights[kept][other];
        }
        let set = if 2 * sets[kept].count_ones() as usize > nodes {
            !sets[kept] & ((1 << nodes) - 1)
        } else {
            sets[kept]
        };
        if set != 0
            && alive.iter().map(|&other| weights[kept][other]).sum::<f64>() < 2.0 - VIOLATION
            && !found.contains(&set)
        {
            found.push(set);
        }
    }
    let row = |set: u128| {
        let inside = edges.iter().zip(0..).filter(|&(&(a, b), _)| set >> a & set >> b & 1 != 0);
        Row {
            terms: inside.map(|(_, column)| (column, 1)).collect(),
            limit: i64::from(set.count_ones()) - 1,
            is_equation: false,
        }
    };
    found.into_iter().map(row).collect()
}

/// The last two nodes, when each next one is that most tightly joined to those before.
fn last_of_phase(weights: &[Vec<f64>], alive: &[usize]) -> (usize, usize) {
    let mut waiting: Vec<_> = alive[1..].iter().map(|&node| (node, 0.0)).collect();
    let (mut before, mut last) = (alive[0], alive[0]);
    while !waiting.is_empty() {
        waiting.iter_mut().for_each(|(node, tie)| *tie += weights[last][*node]);
        let tightest = (0..waiting.len()).max_by(|&a, &b| waiting[a].1.total_cmp(&waiting[b].1)).unwrap_or(0);
        (before, last) = (last, waiting.swap_remove(tightest).0);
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
        let is_whole = |value: f64| (value - value.round()).abs() < 1e-6;
        if is_whole(simplex.values[basic]) {
            continue;
        }
        let Some(denominator) =
            (2..=LARGEST_DENOMINATOR).find(|&k| inverse.iter().all(|weight| is_whole(weight * k as f64)))
        else {
            continue;
        };
        // Of the multiples of this row, the one that rounding takes most from.
        let numerator = (simplex.values[basic] * denominator as f64).round() as i64;
        let multiple = (1..denominator)
            .max_by_key(|multiple| (multiple * numerator).rem_euclid(denominator))
            .unwrap_or(1);
        let weight = |weight: &f64| {
            ((weight * denominator as f64).round() as i64).wrapping_mul(multiple).rem_euclid(denominator)
        };
        let weights: Vec<_> = inverse.iter().map(weight).collect();
        if !seen.contains(&weights) {
            cuts.extend(round_down(simplex, &weights, denominator));
            seen.push(weights);
        }
    }
    cuts.sort_by(|a, b| b.0.total_cmp(&a.0));
    cuts.into_iter().take(most).map(|(_, row)| row).collect()
}

/// The cut, with a measure of how deep it goes, if the solution breaks it.
fn round_down(simplex: &Simplex, weights: &[i64], denominator: i64) -> Option<(f64, Row)> {
    let (mut sums, mut limit) = (vec![0; simplex.columns()], 0);
    for (row, &weight) in simplex.rows.iter().zip(weights).filter(|&(_, &weight)| weight > 0) {
        row.terms
            .iter()
            .for_each(|&(column, factor)| sums[usize::from(column)] += weight * i64::from(factor));
        limit += weight * row.limit;
    }
    let mut terms = Vec::new();
    for ((mut sum, &value), column) in
        sums.into_iter().zip(&simplex.values).zip(0..).filter(|((sum, _), _)| *sum > 0)
    {
        // Adding `x <= 1` rounds up for free where x is 1.
        let spare = if value > 1.0 - 1e-6 { (-sum).rem_euclid(denominator) } else { 0 };
        (sum, limit) = (sum + spare, limit + spare);
        match sum / denominator {
            0 => {}
            factor @ ..=LARGEST_FACTOR => terms.push((column, factor as i16)),
            _ => return None,
        }
    }
    let row = Row { terms, limit: limit / denominator, is_equation: false };
    let violation = row.activity(&simplex.values) - row.limit as f64;
    let size: f64 = row.terms.iter().map(|&(_, factor)| f64::from(factor).powi(2)).sum();
    (violation > 0.1).then(|| (violation / (1.0 + size).sqrt(), row))
}
