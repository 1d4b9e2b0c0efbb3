//! On a nearly empty board, most routes are as short as the formula says. Finding one proves it shortest.

use hashbrown::HashSet;

use super::Tiled;
use super::aim::Task;
use crate::formula::Formula;
use crate::router::MAX_LISTED_MOVES;
use crate::watch::Watch;
use crate::{Error, Point, memory};

/// A board is nearly empty if it has so many squares for each blocked one.
const SQUARES_TO_A_WALL: u64 = 1000;
/// The walk gives up when its dead ends pass so many times the route's length.
const MOST_DEAD_ENDS: u64 = 2;

impl Tiled {
    /// The formula for this board without its walls, if those are few.
    pub(super) fn nearly_right_formula(&self) -> Option<Formula> {
        let walls = self.walls.few_blocked_squares()?.len() as u64;
        Formula::on_empty(self.movement.mover, Some(self.walls.size))
            .filter(|_| walls * SQUARES_TO_A_WALL <= self.squares())
    }

    /// The first shortest route, as indices of the movement's steps, if a walk down the formula finds it.
    pub(super) fn direct_steps(&self, task: &Task, watch: &mut Watch) -> Result<Option<Vec<u8>>, Error> {
        let Some(formula) = self.nearly_right_formula() else { return Ok(None) };
        let Task { from, to, avoided } = *task;
        let moves = formula.distance(from, to);
        if moves > MAX_LISTED_MOVES {
            return Ok(None);
        }
        let mut steps = Vec::new();
        memory::reserve(&mut steps, moves as usize)?;
        let mut dead_ends = HashSet::new();
        let mut at = from;
        let mut untried = 0;
        while at != to {
            watch.spend(1)?;
            let left = moves - steps.len() as u64;
            let leads_on = |&step: &usize| {
                let jump = self.movement.steps[step];
                let next = at.offset(jump);
                formula.distance(next, to) < left
                    && self.movement.allows(at, jump, |point| self.walls.is_free(point))
                    && (next == to || !avoided.contains(self.walls.locate(next)))
                    && !dead_ends.contains(&next)
            };
            if let Some(step) = (untried..self.movement.steps.len()).find(leads_on) {
                steps.push(step as u8);
                at = at.offset(self.movement.steps[step]);
                untried = 0;
                continue;
            }
            let last = steps.pop().filter(|_| (dead_ends.len() as u64) < MOST_DEAD_ENDS * moves);
            let Some(last) = last.map(usize::from) else { return Ok(None) };
            dead_ends.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
            dead_ends.insert(at);
            let (files, ranks) = self.movement.steps[last];
            at = at.offset((-files, -ranks));
            untried = last + 1;
        }
        Ok(Some(steps))
    }

    /// The squares that [`Tiled::direct_steps`] land on.
    pub(super) fn landings(&self, from: Point, steps: Vec<u8>) -> impl Iterator<Item = Point> {
        let mut at = from;
        steps.into_iter().map(move |step| {
            at = at.offset(self.movement.steps[usize::from(step)]);
            at
        })
    }
}
