//! A small linear program with variables between 0 and 1: its rows, its columns and its lower bound.
//!
//! Proofs do not rest on the method that solves it ([`dual`]). Any multipliers of the rows give a true
//! lower bound, and [`Simplex::bound`] works that out afresh from the integer data, so rounding can only
//! weaken it.

mod dual;
mod vectors;

use std::rc::Rc;

pub(super) use self::dual::Outcome;
use self::vectors::add_multiple;
pub(super) use self::vectors::select;

/// The most that is added to a cost. Over the 65 edges of a tour it stays far below one move.
const NOISE: f64 = 2e-5;
/// Taken off a bound: far more than its sums can lose to rounding, which is about 1e-16 of each term.
const ABSOLUTE_ERROR: f64 = 1e-6;
const RELATIVE_ERROR: f64 = 1e-10;

/// `terms <= limit`, or `terms == limit`, with integers that are not negative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Row {
    /// Columns in ascending order, each with its factor.
    pub(super) terms: Vec<(u16, i16)>,
    pub(super) limit: i64,
    pub(super) is_equation: bool,
}

impl Row {
    /// Its left side at these values.
    pub(super) fn activity(&self, values: &[f64]) -> f64 {
        self.terms.iter().map(|&(column, factor)| values[usize::from(column)] * f64::from(factor)).sum()
    }

    fn factor(&self, column: usize) -> Option<f64> {
        let found = self.terms.binary_search_by_key(&column, |&(column, _)| column.into()).ok()?;
        let (_, factor) = self.terms[found];
        Some(factor.into())
    }
}

/// The values that a variable may take, ends included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Interval {
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Interval {
    pub(super) const UNIT: Self = Self { low: 0.0, high: 1.0 };

    pub(super) const fn fixed(value: f64) -> Self {
        Self { low: value, high: value }
    }

    pub(super) fn is_fixed(self) -> bool {
        self.low == self.high
    }
}

/// The program with its last basis. Variables are the columns, then a slack for each row.
#[derive(Clone)]
pub(super) struct Simplex {
    costs: Rc<[f64]>,
    /// A little noise on the costs, without which ties would stall the method.
    noisy_costs: Rc<[f64]>,
    pub(super) rows: Vec<Rc<Row>>,
    /// For each column.
    pub(super) ranges: Vec<Interval>,
    /// For each variable.
    pub(super) values: Vec<f64>,
    /// The variables that the rows are solved for. All others are at an end of their range.
    pub(super) basis: Vec<usize>,
    /// For each place in the basis, the weights of the rows whose sum is solved for that variable.
    pub(super) inverse: Vec<Vec<f64>>,
    /// The price of each row.
    multipliers: Vec<f64>,
    /// Since the inverse was last built anew.
    pivots: usize,
}

impl Simplex {
    pub(super) fn new(costs: &[u64]) -> Self {
        let mut rng = fastrand::Rng::with_seed(0);
        Self {
            costs: costs.iter().map(|&cost| cost as f64).collect(),
            noisy_costs: costs.iter().map(|&cost| cost as f64 + NOISE * rng.f64()).collect(),
            rows: Vec::new(),
            ranges: vec![Interval::UNIT; costs.len()],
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
        let mut factors = vec![0.0; self.values.len()];
        for &(column, factor) in &row.terms {
            factors[usize::from(column)] = factor.into();
        }
        // Solved for its slack, it is the row less what cancels the other basic variables.
        let mut weights = vec![0.0; self.rows.len()];
        for (inverse, &basic) in self.inverse.iter_mut().zip(&self.basis) {
            add_multiple(&mut weights, inverse, -factors[basic]);
            inverse.push(0.0);
        }
        weights.push(1.0);
        self.inverse.push(weights);
        self.basis.push(self.values.len());
        self.values.push(0.0);
        self.multipliers.push(0.0);
        self.rows.push(Rc::new(row));
    }

    /// Removes the inequalities that have at least so much slack, and no part in the bound.
    pub(super) fn drop_slack_rows(&mut self, least_slack: f64) {
        for index in (0..self.rows.len()).rev() {
            let slack = self.columns() + index;
            let is_loose = !self.rows[index].is_equation && self.values[slack] >= least_slack;
            if is_loose && let Some(place) = self.basis.iter().position(|&basic| basic == slack) {
                self.remove_row(index, place);
            }
        }
    }

    /// For a row whose slack has this place in the basis.
    fn remove_row(&mut self, index: usize, place: usize) {
        let slack = self.basis.remove(place);
        for basic in &mut self.basis {
            if *basic > slack {
                *basic -= 1;
            }
        }
        self.inverse.remove(place);
        for weights in &mut self.inverse {
            weights.remove(index);
        }
        self.multipliers.remove(index);
        self.values.remove(slack);
        self.rows.remove(index);
    }

    /// The same problem without the columns that are 0 for good. Basic ones have to stay, and are marked kept.
    pub(super) fn keep_columns(&mut self, is_kept: &mut [bool]) {
        for &basic in self.basis.iter().filter(|&&basic| basic < self.columns()) {
            is_kept[basic] = true;
        }
        let keeps = |variable: usize| variable >= is_kept.len() || is_kept[variable];
        let mut renumbered = vec![0; self.values.len()];
        for (new, old) in (0..self.values.len()).filter(|&old| keeps(old)).enumerate() {
            renumbered[old] = new;
        }
        for row in &mut self.rows {
            let kept = row.terms.iter().filter(|&&(column, _)| keeps(column.into()));
            let terms = kept.map(|&(column, factor)| (renumbered[usize::from(column)] as u16, factor));
            *row = Rc::new(Row { terms: terms.collect(), ..**row });
        }
        for basic in &mut self.basis {
            *basic = renumbered[*basic];
        }
        self.costs = select(&self.costs, is_kept);
        self.noisy_costs = select(&self.noisy_costs, is_kept);
        self.ranges = select(&self.ranges, is_kept);
        self.values = select(&self.values, is_kept);
    }

    /// A true lower bound within the present ranges, and how much each column costs on top of it.
    ///
    /// The rows are paid for at their multipliers. What is left of each cost is its reduced cost, and
    /// each column takes whichever end of its range is cheaper at that.
    pub(super) fn bound(&self) -> (f64, Vec<f64>) {
        let mut multipliers = self.multipliers.clone();
        for (multiplier, row) in multipliers.iter_mut().zip(&self.rows) {
            // An inequality bounds the cost from below only with this sign.
            if !row.is_equation {
                *multiplier = multiplier.min(0.0);
            }
        }
        let mut paid = Vec::new();
        self.combine(&multipliers, &mut paid);
        let reduced: Vec<_> = self.costs.iter().zip(paid).map(|(cost, paid)| cost - paid).collect();

        let of_rows =
            self.rows.iter().zip(&multipliers).map(|(row, multiplier)| multiplier * row.limit as f64);
        let of_columns =
            reduced.iter().zip(&self.ranges).map(|(cost, range)| (cost * range.low).min(cost * range.high));
        let terms = of_rows.chain(of_columns);
        let error = ABSOLUTE_ERROR + RELATIVE_ERROR * terms.clone().map(f64::abs).sum::<f64>();
        let bound = terms.sum::<f64>() - error;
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
            for &(column, factor) in &row.terms {
                sum[usize::from(column)] += weight * f64::from(factor);
            }
        }
        sum.extend(weights);
    }
}
