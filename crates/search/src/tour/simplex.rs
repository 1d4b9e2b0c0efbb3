//! A small dual simplex method for variables between 0 and 1, with a dense inverse of its basis.
//!
//! Proofs do not rest on it. Any multipliers of the rows give a true lower bound, and
//! [`Simplex::bound`] works that out afresh from the integer data, so rounding can only weaken it.

use std::rc::Rc;

const FEASIBLE: f64 = 1e-7;
const PIVOT: f64 = 1e-7;
const PIVOTS_BETWEEN_INVERSIONS: usize = 500;

/// `terms <= limit`, or `terms == limit`, with integers that are not negative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) terms: Vec<(u16, i16)>,
    pub(super) limit: i64,
    pub(super) is_equation: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Optimal,
    /// The bound has passed the cutoff, or the pivots ran out.
    Stopped,
}

/// Variables are the columns, then a slack for each row.
#[derive(Clone)]
pub(super) struct Simplex {
    costs: Rc<[f64]>,
    /// A little noise on the costs, without which ties would stall the method.
    noisy_costs: Rc<[f64]>,
    pub(super) rows: Vec<Rc<Row>>,
    /// The least and greatest value of each column.
    pub(super) ranges: Vec<(f64, f64)>,
    pub(super) values: Vec<f64>,
    pub(super) basis: Vec<usize>,
    pub(super) inverse: Vec<Vec<f64>>,
    multipliers: Vec<f64>,
    pivots: usize,
}

impl Simplex {
    pub(super) fn new(costs: &[u64]) -> Self {
        let mut rng = fastrand::Rng::with_seed(0);
        Self {
            costs: costs.iter().map(|&cost| cost as f64).collect(),
            noisy_costs: costs.iter().map(|&cost| cost as f64 + 2e-5 * rng.f64()).collect(),
            rows: Vec::new(),
            ranges: vec![(0.0, 1.0); costs.len()],
            values: vec![0.0; costs.len()],
            basis: Vec::new(),
            inverse: Vec::new(),
            multipliers: Vec::new(),
            pivots: 0,
        }
    }

    pub(super) fn columns(&self) -> usize {
        self.costs.len()
    }

    /// Adds a row with its slack in the basis.
    pub(super) fn add_row(&mut self, row: Row) {
        let mut dense = vec![0.0; self.values.len()];
        row.terms.iter().for_each(|&(column, factor)| dense[usize::from(column)] = factor.into());
        let mut last = vec![0.0; self.rows.len()];
        for (inverse, &variable) in self.inverse.iter_mut().zip(&self.basis) {
            add_multiple(&mut last, inverse, -dense[variable]);
            inverse.push(0.0);
        }
        last.push(1.0);
        self.inverse.push(last);
        self.basis.push(self.values.len());
        self.values.push(0.0);
        self.multipliers.push(0.0);
        self.rows.push(Rc::new(row));
    }

    /// Removes the inequalities that have at least so much slack, and no part in the bound.
    pub(super) fn drop_slack_rows(&mut self, slack: f64) {
        for index in (0..self.rows.len()).rev() {
            let variable = self.columns() + index;
            let is_idle = !self.rows[index].is_equation && self.values[variable] >= slack;
            let Some(place) =
                is_idle.then(|| self.basis.iter().position(|&basic| basic == variable)).flatten()
            else {
                continue;
            };
            self.basis.remove(place);
            self.basis.iter_mut().for_each(|basic| *basic -= usize::from(*basic > variable));
            self.inverse.remove(place);
            for vector in self.inverse.iter_mut().chain([&mut self.multipliers]) {
                vector.remove(index);
            }
            self.values.remove(variable);
            self.rows.remove(index);
        }
    }

    /// The same problem without the columns that are 0 for good. Basic ones have to stay, and are marked kept.
    pub(super) fn keep_columns(&mut self, is_kept: &mut [bool]) {
        self.basis.iter().filter(|&&basic| basic < self.columns()).for_each(|&basic| is_kept[basic] = true);
        let keeps = |variable: usize| is_kept.get(variable).is_none_or(|&kept| kept);
        let mut kept = 0;
        let renumbered: Vec<_> =
            (0..self.values.len()).map(|old| (kept, kept += usize::from(keeps(old))).0).collect();
        for row in &mut self.rows {
            let terms = row.terms.iter().filter(|&&(column, _)| keeps(column.into()));
            let terms =
                terms.map(|&(column, factor)| (renumbered[usize::from(column)] as u16, factor)).collect();
            *row = Rc::new(Row { terms, ..**row });
        }
        self.basis.iter_mut().for_each(|basic| *basic = renumbered[*basic]);
        (self.costs, self.noisy_costs) = (select(&self.costs, is_kept), select(&self.noisy_costs, is_kept));
        (self.ranges, self.values) = (select(&self.ranges, is_kept), select(&self.values, is_kept));
    }

    /// Pivots from the last basis until it is optimal, or the objective passes the cutoff.
    pub(super) fn solve(&mut self, cutoff: f64, most_pivots: usize) -> Outcome {
        if self.pivots > PIVOTS_BETWEEN_INVERSIONS {
            self.invert();
        }
        let slacks = self.rows.iter().map(|row| (0.0, if row.is_equation { 0.0 } else { f64::INFINITY }));
        let ranges: Vec<_> = self.ranges.iter().copied().chain(slacks).collect();
        let mut reduced = self.restart();
        // For each variable outside the basis, the way that it can move: up, down or not at all.
        let way = |variable: usize, value: f64| match ranges[variable] {
            (low, high) if low == high => 0.0,
            (low, _) => {
                if value == low {
                    1.0
                } else {
                    -1.0
                }
            }
        };
        let mut ways: Vec<f64> =
            self.values.iter().enumerate().map(|(variable, &value)| way(variable, value)).collect();
        self.basis.iter().for_each(|&basic| ways[basic] = 0.0);
        let mut objective: f64 =
            self.noisy_costs.iter().zip(&self.values).map(|(cost, value)| cost * value).sum();
        let mut tableau = Vec::new();

        for _ in 0..most_pivots {
            if objective > cutoff {
                break;
            }
            let Some((place, target)) = self.leaving(&ranges) else { return Outcome::Optimal };
            let (leaving, lead) = (self.basis[place], self.inverse[place].clone());
            let excess = self.values[leaving] - target;
            self.combine(&lead, &mut tableau);
            let Some(entering) = entering(&tableau, &reduced, &ways, excess.signum()) else {
                // No solution at all: the multipliers can go on this way for ever.
                add_multiple(&mut self.multipliers, &lead, (cutoff - objective + 2.0) / excess);
                break;
            };
            let (step, change) = (reduced[entering] / tableau[entering], excess / tableau[entering]);
            add_multiple(&mut reduced, &tableau, -step);
            add_multiple(&mut self.multipliers, &lead, step);
            objective += step * excess;

            let column = self.basis_column(entering);
            self.basis.iter().zip(&column).for_each(|(&basic, factor)| self.values[basic] -= factor * change);
            self.values[entering] += change;
            (self.values[leaving], ways[leaving], ways[entering]) = (target, way(leaving, target), 0.0);
            self.pivot(place, entering, &column);
        }
        Outcome::Stopped
    }

    /// A true lower bound within the present ranges, and how much each column costs on top of it.
    pub(super) fn bound(&self) -> (f64, Vec<f64>) {
        let signed = |(row, &multiplier): (&Rc<Row>, &f64)| {
            if row.is_equation { multiplier } else { multiplier.min(0.0) }
        };
        let multipliers: Vec<_> = self.rows.iter().zip(&self.multipliers).map(signed).collect();
        let mut reduced = Vec::new();
        self.combine(&multipliers, &mut reduced);
        reduced.truncate(self.columns());
        reduced.iter_mut().zip(&*self.costs).for_each(|(priced, cost)| *priced = cost - *priced);
        let of_rows =
            self.rows.iter().zip(&multipliers).map(|(row, multiplier)| multiplier * row.limit as f64);
        let of_columns =
            reduced.iter().zip(&self.ranges).map(|(cost, (low, high))| (cost * low).min(cost * high));
        // Far more than these sums can lose to rounding.
        let error = 1e-6 + 1e-10 * of_rows.clone().chain(of_columns.clone()).map(f64::abs).sum::<f64>();
        let bound = of_rows.chain(of_columns).sum::<f64>() - error;
        if bound.is_finite() && reduced.iter().all(|cost| cost.is_finite()) {
            (bound, reduced)
        } else {
            (0.0, vec![0.0; self.columns()])
        }
    }

    /// The sum of the rows with these weights, slacks included.
    fn combine(&self, weights: &[f64], sum: &mut Vec<f64>) {
        sum.clear();
        sum.resize(self.columns(), 0.0);
        for (row, &weight) in self.rows.iter().zip(weights).filter(|&(_, &weight)| weight != 0.0) {
            row.terms
                .iter()
                .for_each(|&(column, factor)| sum[usize::from(column)] += weight * f64::from(factor));
        }
        sum.extend(weights);
    }

    /// Works out the multipliers and all values from the basis, and gives the reduced costs.
    fn restart(&mut self) -> Vec<f64> {
        self.multipliers.fill(0.0);
        for (inverse, &basic) in self.inverse.iter().zip(&self.basis) {
            add_multiple(&mut self.multipliers, inverse, self.noisy_costs.get(basic).copied().unwrap_or(0.0));
        }
        let mut reduced = Vec::new();
        self.combine(&self.multipliers, &mut reduced);
        for (variable, (priced, value)) in reduced.iter_mut().zip(&mut self.values).enumerate() {
            *priced = self.noisy_costs.get(variable).unwrap_or(&0.0) - *priced;
            let (low, high) = self.ranges.get(variable).copied().unwrap_or_default();
            *value = if *priced < 0.0 { high } else { low };
        }
        self.basis.iter().for_each(|&basic| self.values[basic] = 0.0);
        let rest: Vec<_> =
            self.rows.iter().map(|row| row.limit as f64 - row.activity(&self.values)).collect();
        for (inverse, &basic) in self.inverse.iter().zip(&self.basis) {
            self.values[basic] = dot(inverse, &rest);
        }
        reduced
    }

    /// The basic variable that is furthest out of its range, by steepest edge, and the end that it passed.
    fn leaving(&self, ranges: &[(f64, f64)]) -> Option<(usize, f64)> {
        let (mut best, mut best_score) = (None, 0.0);
        for (place, &basic) in self.basis.iter().enumerate() {
            let (value, (low, high)) = (self.values[basic], ranges[basic]);
            let target = value.max(low).min(high);
            if (value - target).abs() > FEASIBLE {
                let score = (value - target).powi(2) / dot(&self.inverse[place], &self.inverse[place]);
                if score > best_score {
                    (best, best_score) = (Some((place, target)), score);
                }
            }
        }
        best
    }

    /// A variable's column in terms of the basis.
    fn basis_column(&self, variable: usize) -> Vec<f64> {
        let factor = |(index, row): (usize, &Rc<Row>)| {
            let found = row.terms.binary_search_by_key(&variable, |&(column, _)| column.into()).ok()?;
            Some((index, f64::from(row.terms[found].1)))
        };
        let terms: Vec<_> = match variable.checked_sub(self.columns()) {
            Some(row) => vec![(row, 1.0)],
            None => self.rows.iter().enumerate().filter_map(factor).collect(),
        };
        self.inverse
            .iter()
            .map(|inverse| terms.iter().map(|&(row, factor)| inverse[row] * factor).sum())
            .collect()
    }

    fn pivot(&mut self, place: usize, entering: usize, column: &[f64]) {
        let mut lead = std::mem::take(&mut self.inverse[place]);
        lead.iter_mut()
            .for_each(|entry| *entry = if entry.abs() < 1e-12 { 0.0 } else { *entry / column[place] });
        for (inverse, &factor) in
            self.inverse.iter_mut().zip(column).filter(|(_, factor)| factor.abs() > 1e-12)
        {
            add_multiple(inverse, &lead, -factor);
        }
        (self.inverse[place], self.basis[place]) = (lead, entering);
        self.pivots += 1;
    }

    /// Builds the inverse anew, which sheds its rounding errors. A column that no longer fits is left out.
    fn invert(&mut self) {
        let (columns, rows) = (self.columns(), self.rows.len());
        let wanted = std::mem::replace(&mut self.basis, (columns..columns + rows).collect());
        self.inverse =
            (0..rows).map(|row| (0..rows).map(|other| f64::from(row == other)).collect()).collect();
        let mut is_open: Vec<_> = self.basis.iter().map(|slack| !wanted.contains(slack)).collect();
        for entering in wanted.into_iter().filter(|&variable| variable < columns) {
            let column = self.basis_column(entering);
            let best = (0..rows)
                .filter(|&place| is_open[place])
                .max_by(|&a, &b| column[a].abs().total_cmp(&column[b].abs()));
            if let Some(place) = best.filter(|&place| column[place].abs() > PIVOT) {
                self.pivot(place, entering, &column);
                is_open[place] = false;
            }
        }
        self.pivots = 0;
    }
}

impl Row {
    pub(super) fn activity(&self, values: &[f64]) -> f64 {
        self.terms.iter().map(|&(column, factor)| values[usize::from(column)] * f64::from(factor)).sum()
    }
}

/// The ratio test: the variable whose reduced cost reaches 0 first, and among near ties the largest pivot.
fn entering(tableau: &[f64], reduced: &[f64], ways: &[f64], sign: f64) -> Option<usize> {
    let (mut best, mut best_ratio, mut best_pivot) = (None, f64::MAX, 0.0);
    for (variable, ((&entry, &cost), &way)) in tableau.iter().zip(reduced).zip(ways).enumerate() {
        let (pivot, room) = (entry * way * sign, (cost * way).max(0.0));
        if (pivot > PIVOT) & (room <= (best_ratio + 1e-10) * pivot)
            && (room < (best_ratio - 1e-10) * pivot || pivot > best_pivot)
        {
            (best, best_ratio, best_pivot) = (Some(variable), room / pivot, pivot);
        }
    }
    best
}

fn add_multiple(sum: &mut [f64], vector: &[f64], factor: f64) {
    if factor != 0.0 {
        sum.iter_mut().zip(vector).for_each(|(sum, entry)| *sum += factor * entry);
    }
}

/// In four independent sums, which can be vectorized and still round alike on every machine.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let add = |sums: [f64; 4], (a, b): (&[f64; 4], &[f64; 4])| {
        std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane])
    };
    let sums = a_fours.iter().zip(b_fours).fold([0.0; 4], add);
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// The items that are kept, and all that come after the marks.
pub(super) fn select<T: Copy, C: FromIterator<T>>(items: &[T], is_kept: &[bool]) -> C {
    items
        .iter()
        .zip(is_kept.iter().chain(std::iter::repeat(&true)))
        .filter(|(_, kept)| **kept)
        .map(|(&item, _)| item)
        .collect()
}
