//! The dual simplex method, with a dense inverse of the basis.
//!
//! Each variable outside the basis stays at the cheaper end of its range, so the objective is a lower
//! bound all along, and a new row or a narrower range needs only a few more turns of this loop:
//!
//! 1. Pick a basic variable that is out of its range, to leave the basis. If none is, the basis is optimal.
//! 2. Pick the variable that brings it back at the least cost, to enter.
//! 3. Pivot: exchange the two, and bring the values, the reduced costs and the inverse up to date.

use super::vectors::{add_multiple, dot};
use super::{Interval, Simplex};

/// How far out of its range a value may be, since rounding leaves none exact.
const FEASIBLE: f64 = 1e-7;
/// Dividing by less would blow up the rounding errors.
const LEAST_PIVOT: f64 = 1e-7;
/// Ratios this close count as equal.
const TIE: f64 = 1e-10;
/// Smaller entries are what rounding left of a 0. Skipping them saves most of a pivot's work.
const NEGLIGIBLE: f64 = 1e-12;
/// Each pivot adds rounding errors to the inverse, and building it anew costs a pivot for each row.
const PIVOTS_BETWEEN_INVERSIONS: usize = 500;
/// How far past the cutoff a program with no solution is taken, so that its bound is past it too.
const OVERSHOOT: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tour) enum Outcome {
    Optimal,
    /// The bound has passed the cutoff, or the pivots ran out.
    Stopped,
}

/// The ways that a variable can move, as factors. Basic and fixed variables cannot enter, and stay.
const UP: f64 = 1.0;
const DOWN: f64 = -1.0;
const STAY: f64 = 0.0;

/// The way that a variable can move from this end of its range.
fn way(range: Interval, end: f64) -> f64 {
    if range.is_fixed() {
        STAY
    } else if end == range.low {
        UP
    } else {
        DOWN
    }
}

impl Simplex {
    /// Pivots from the last basis until it is optimal, or the objective passes the cutoff.
    pub(in crate::tour) fn solve(&mut self, cutoff: f64, most_pivots: usize) -> Outcome {
        if self.pivots > PIVOTS_BETWEEN_INVERSIONS {
            self.invert();
        }
        let ranges = self.ranges_with_slacks();
        let mut reduced = self.reprice();
        self.revalue(&reduced);
        let mut ways: Vec<_> =
            ranges.iter().zip(&self.values).map(|(&range, &end)| way(range, end)).collect();
        for &basic in &self.basis {
            ways[basic] = STAY;
        }
        let mut objective: f64 =
            self.noisy_costs.iter().zip(&self.values).map(|(cost, value)| cost * value).sum();
        // The sum of rows that is solved for the leaving variable.
        let mut tableau = Vec::new();

        for _ in 0..most_pivots {
            if objective > cutoff {
                break;
            }
            let Some((place, target)) = self.leaving(&ranges) else { return Outcome::Optimal };
            let leaving = self.basis[place];
            let excess = self.values[leaving] - target;
            let weights = &self.inverse[place];
            self.combine(weights, &mut tableau);
            let Some(entering) = entering(&tableau, &reduced, &ways, excess.signum()) else {
                // No solution at all: the multipliers can go on this way for ever.
                add_multiple(&mut self.multipliers, weights, (cutoff - objective + OVERSHOOT) / excess);
                break;
            };

            // The prices move until the entering variable costs nothing.
            let step = reduced[entering] / tableau[entering];
            add_multiple(&mut reduced, &tableau, -step);
            add_multiple(&mut self.multipliers, weights, step);
            objective += step * excess;

            // The values move until the leaving variable is at its target.
            let change = excess / tableau[entering];
            let column = self.basis_column(entering);
            for (&basic, factor) in self.basis.iter().zip(&column) {
                self.values[basic] -= factor * change;
            }
            self.values[entering] += change;
            self.values[leaving] = target;

            ways[leaving] = way(ranges[leaving], target);
            ways[entering] = STAY;
            self.pivot(place, entering, &column);
        }
        Outcome::Stopped
    }

    fn ranges_with_slacks(&self) -> Vec<Interval> {
        let highs = self.rows.iter().map(|row| if row.is_equation { 0.0 } else { f64::INFINITY });
        self.ranges.iter().copied().chain(highs.map(|high| Interval { low: 0.0, high })).collect()
    }

    /// Works out the multipliers from the basis, and gives the reduced cost of each variable.
    fn reprice(&mut self) -> Vec<f64> {
        // Slacks cost nothing.
        let cost = |variable: usize| self.noisy_costs.get(variable).copied().unwrap_or(0.0);
        self.multipliers.fill(0.0);
        for (weights, &basic) in self.inverse.iter().zip(&self.basis) {
            add_multiple(&mut self.multipliers, weights, cost(basic));
        }
        let mut paid = Vec::new();
        self.combine(&self.multipliers, &mut paid);
        paid.into_iter().enumerate().map(|(variable, paid)| cost(variable) - paid).collect()
    }

    /// Puts each column outside the basis at its cheaper end, and solves the rows for the basic variables.
    fn revalue(&mut self, reduced: &[f64]) {
        self.values.fill(0.0);
        for ((value, range), &cost) in self.values.iter_mut().zip(&self.ranges).zip(reduced) {
            *value = if cost < 0.0 { range.high } else { range.low };
        }
        for &basic in &self.basis {
            self.values[basic] = 0.0;
        }
        let rest: Vec<_> =
            self.rows.iter().map(|row| row.limit as f64 - row.activity(&self.values)).collect();
        for (weights, &basic) in self.inverse.iter().zip(&self.basis) {
            self.values[basic] = dot(weights, &rest);
        }
    }

    /// The place of the basic variable that is furthest out of its range, by steepest edge, and the end
    /// that it passed.
    fn leaving(&self, ranges: &[Interval]) -> Option<(usize, f64)> {
        let mut best = None;
        let mut best_score = 0.0;
        for (place, &basic) in self.basis.iter().enumerate() {
            let value = self.values[basic];
            let target = value.max(ranges[basic].low).min(ranges[basic].high);
            if (value - target).abs() > FEASIBLE {
                let score = (value - target).powi(2) / dot(&self.inverse[place], &self.inverse[place]);
                if score > best_score {
                    best = Some((place, target));
                    best_score = score;
                }
            }
        }
        best
    }

    /// A variable's column in terms of the basis.
    fn basis_column(&self, variable: usize) -> Vec<f64> {
        let rows = self.rows.iter().enumerate();
        let terms: Vec<_> = match variable.checked_sub(self.columns()) {
            Some(row_of_slack) => vec![(row_of_slack, 1.0)],
            None => rows.filter_map(|(index, row)| Some((index, row.factor(variable)?))).collect(),
        };
        let weigh = |weights: &Vec<f64>| terms.iter().map(|&(row, factor)| weights[row] * factor).sum();
        self.inverse.iter().map(weigh).collect()
    }

    /// One step of Gauss-Jordan elimination, which gives a place in the basis to the variable with this column.
    fn pivot(&mut self, place: usize, entering: usize, column: &[f64]) {
        let mut lead = std::mem::take(&mut self.inverse[place]);
        for entry in &mut lead {
            *entry = if entry.abs() < NEGLIGIBLE { 0.0 } else { *entry / column[place] };
        }
        for (weights, &factor) in self.inverse.iter_mut().zip(column) {
            if factor.abs() > NEGLIGIBLE {
                add_multiple(weights, &lead, -factor);
            }
        }
        self.inverse[place] = lead;
        self.basis[place] = entering;
        self.pivots += 1;
    }

    /// Builds the inverse anew, which sheds its rounding errors: from a basis of slacks, each column that
    /// was basic enters again. One that no longer fits is left out.
    fn invert(&mut self) {
        let columns = self.columns();
        let rows = self.rows.len();
        let slacks = (columns..columns + rows).collect();
        let wanted = std::mem::replace(&mut self.basis, slacks);
        let unit_vector = |row| (0..rows).map(|other| f64::from(row == other)).collect();
        self.inverse = (0..rows).map(unit_vector).collect();
        let mut is_open: Vec<_> = self.basis.iter().map(|slack| !wanted.contains(slack)).collect();
        for entering in wanted.into_iter().filter(|&variable| variable < columns) {
            let column = self.basis_column(entering);
            let size = |place: usize| column[place].abs();
            let open = (0..rows).filter(|&place| is_open[place]);
            if let Some(place) = open.max_by(|&a, &b| size(a).total_cmp(&size(b)))
                && size(place) > LEAST_PIVOT
            {
                self.pivot(place, entering, &column);
                is_open[place] = false;
            }
        }
        self.pivots = 0;
    }
}

/// The ratio test: the variable whose reduced cost reaches 0 first, and among near ties the largest pivot.
fn entering(tableau: &[f64], reduced: &[f64], ways: &[f64], sign: f64) -> Option<usize> {
    let mut best = None;
    let mut best_ratio = f64::MAX;
    let mut best_pivot = 0.0;
    for (variable, ((&entry, &cost), &way)) in tableau.iter().zip(reduced).zip(ways).enumerate() {
        let pivot = entry * way * sign;
        let room = (cost * way).max(0.0);
        // The ratio is `room / pivot`, compared without dividing. `&` spares a branch that would mispredict.
        let is_no_worse = (pivot > LEAST_PIVOT) & (room <= (best_ratio + TIE) * pivot);
        if is_no_worse && (room < (best_ratio - TIE) * pivot || pivot > best_pivot) {
            best = Some(variable);
            best_ratio = room / pivot;
            best_pivot = pivot;
        }
    }
    best
}
