//! One flood that answers for many squares.

use super::flood::Flood;
use super::places::Places;
use super::walls::SIDE;
use super::{Search, Tiled, VISITS_TO_A_TILE};
use crate::movement::Way;
use crate::watch::Watch;
use crate::{Error, Point, memory};

/// What a search aimed at one target costs for each move, before any has been tried.
const AIMED_WORK_FOR_A_MOVE: u64 = 20;
/// When a flood first stops to see whether its missing targets are shut in. It does so again each time that
/// its work has grown by the factor, and gives that share of its work to it.
const FIRST_SCOUTING: u64 = 1 << 10;
const SCOUTING_FACTOR: u64 = 4;
const SCOUTING_SHARE: u64 = 32;

/// A flood from some squares towards others.
pub(super) struct Sweep<'a> {
    pub(super) sources: &'a [Point],
    pub(super) way: Way,
    /// Free squares, which may be avoided ones.
    pub(super) targets: &'a [Point],
    pub(super) avoided: &'a Places,
    /// It ends with the layer that has reached so many targets.
    pub(super) wanted: usize,
    pub(super) is_traced: bool,
}

impl Tiled {
    /// The distance from `hub` to each of `others`, or backwards from each to it, by routes that land on
    /// none of `avoid` between their ends. It aims at them one by one for as long as that costs less than a flood.
    pub(crate) fn distances(
        &self,
        hub: Point,
        way: Way,
        others: &[Point],
        avoid: &[Point],
        watch: &mut Watch,
    ) -> Result<Vec<Option<u64>>, Error> {
        let ends = |other: Point| if way == Way::Forwards { (hub, other) } else { (other, hub) };
        let may_have_route = |&index: &usize| {
            let (from, to) = ends(others[index]);
            !self.walls.contains(from) && !self.is_cut_off(from, to)
        };
        let open = memory::collect((0..others.len()).filter(may_have_route))?;
        let targets = memory::collect(open.iter().map(|&index| others[index]))?;
        let mut answers = Vec::new();
        memory::resize(&mut answers, others.len())?;

        let (flood_cost, mut aimed_cost) = self.costs(hub, &targets);
        let spent_before = watch.spent();
        let mut done = 0;
        while done < open.len() {
            let left = (open.len() - done) as u64;
            if left > 1 && aimed_cost.saturating_mul(left) > flood_cost {
                break;
            }
            let (from, to) = ends(targets[done]);
            answers[open[done]] = self.distance(from, to, avoid, watch)?;
            done += 1;
            aimed_cost = (watch.spent() - spent_before) / done as u64;
        }
        if done < open.len() {
            let targets = &targets[done..];
            let avoided = &Places::new(&self.walls, avoid)?;
            let sweep =
                Sweep { sources: &[hub], way, targets, avoided, wanted: targets.len(), is_traced: false };
            let found = self.search(|search| self.sweep(search, &sweep, watch))?;
            open[done..].iter().zip(found).for_each(|(&index, moves)| answers[index] = moves);
        }
        Ok(answers)
    }

    /// Guesses the work of a flood that reaches all targets, and of a search aimed at one of them.
    fn costs(&self, hub: Point, targets: &[Point]) -> (u64, u64) {
        let Some(stride) = self.movement.stride() else { return (self.flood_cost(), 0) };
        let least_moves = targets.iter().map(|&target| stride.least_moves(hub, target));
        let radius = least_moves.clone().max().unwrap_or(0) * stride.long;
        let (files, ranks) = self.walls.size;
        let tiles_along = |side: u64| side.min(2 * radius) / SIDE as u64 + 1;
        let mean_moves = least_moves.sum::<u64>() / targets.len().max(1) as u64;
        let work_for_a_move = if self.nearly_right_formula().is_some() { 1 } else { AIMED_WORK_FOR_A_MOVE };
        (tiles_along(files) * tiles_along(ranks) * VISITS_TO_A_TILE, (mean_moves + 1) * work_for_a_move)
    }

    /// Of two sets of free squares, the pair that the fewest moves join. Among equals it is the least pair.
    pub(crate) fn nearest(
        &self,
        from: &[Point],
        to: &[Point],
        watch: &mut Watch,
    ) -> Result<Option<(Point, Point)>, Error> {
        let mut first_reached = |sources: &[Point], way, targets: &[Point]| {
            let avoided = &Places::default();
            let sweep = Sweep { sources, way, targets, avoided, wanted: 1, is_traced: false };
            let found = self.search(|search| self.sweep(search, &sweep, watch))?;
            Ok::<_, Error>(
                targets.iter().zip(found).filter_map(|(&target, moves)| moves.map(|_| target)).min(),
            )
        };
        let start = if let [only] = *from { Some(only) } else { first_reached(to, Way::Backwards, from)? };
        let Some(start) = start else { return Ok(None) };
        Ok(first_reached(&[start], Way::Forwards, to)?.map(|end| (start, end)))
    }

    /// The moves of each target that is reached.
    pub(super) fn sweep(
        &self,
        search: &mut Search,
        sweep: &Sweep,
        watch: &mut Watch,
    ) -> Result<Vec<Option<u64>>, Error> {
        let Sweep { sources, way, targets, avoided, wanted, is_traced } = *sweep;
        let places = Places::new(&self.walls, targets)?;
        let mut findings = Findings::new(targets.len())?;
        let [flood, _] = &mut search.floods;
        flood.start(&self.walls, sources, way)?;
        for &(tile, set) in &flood.layer {
            places.among(tile as usize, set).for_each(|target| findings.settle(target, Some(0)));
        }
        let spent_before = watch.spent();
        let mut next_scouting = FIRST_SCOUTING;
        loop {
            let Search { floods: [flood, _], attacked, trace } = search;
            if is_traced {
                trace.record(self, flood)?;
            }
            if findings.reached >= wanted || findings.open == 0 {
                break;
            }
            if flood.layer.is_empty() {
                if avoided.is_empty() {
                    self.learn_from(flood);
                }
                break;
            }
            let moves = Some(flood.moves + 1);
            flood.advance(self, attacked, watch, |tile, new| {
                places.among(tile, new).for_each(|target| findings.settle(target, moves));
                new & !avoided.squares(tile)
            })?;
            if watch.spent() - spent_before >= next_scouting && findings.open > 0 {
                let budget = next_scouting / SCOUTING_SHARE / findings.open as u64;
                for (index, &target) in targets.iter().enumerate() {
                    if budget > 0
                        && findings.is_open[index]
                        && self.is_shut_out(search, target, budget, watch)?
                    {
                        findings.settle(index, None);
                    }
                }
                next_scouting *= SCOUTING_FACTOR;
            }
        }
        Ok(findings.moves)
    }

    /// Whether a small flood from a target runs dry without meeting the search's first flood.
    fn is_shut_out(
        &self,
        search: &mut Search,
        target: Point,
        budget: u64,
        watch: &mut Watch,
    ) -> Result<bool, Error> {
        let Search { floods: [flood, scout], attacked, .. } = search;
        scout.start(&self.walls, &[target], flood.way.reversed())?;
        let limit = watch.spent() + budget;
        let mut shared = 0;
        while watch.spent() < limit && shared == 0 {
            let note_meeting = |tile: usize, new: u64| {
                shared |= new & flood.visited[tile];
                new
            };
            if !scout.advance(self, attacked, watch, note_meeting)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Shows each layer of a flood that goes as far as it can.
    pub(super) fn each_layer(
        &self,
        sources: &[Point],
        way: Way,
        watch: &mut Watch,
        mut note: impl FnMut(&Flood) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.search(|Search { floods: [flood, _], attacked, .. }| {
            flood.start(&self.walls, sources, way)?;
            loop {
                note(flood)?;
                if !flood.advance(self, attacked, watch, |_, new| new)? {
                    return Ok(());
                }
            }
        })
    }

    /// Rank by rank, each square's distance from the nearest source plus one, or 0 for no route.
    pub(crate) fn map(&self, sources: &[Point], watch: &mut Watch) -> Result<Vec<u32>, Error> {
        let files = self.walls.size.0 as usize;
        let mut values = memory::zeros(self.squares() as usize)?;
        self.each_layer(sources, Way::Forwards, watch, |flood| {
            for &(tile, set) in &flood.layer {
                for point in self.walls.points(tile as usize, set) {
                    values[point.rank as usize * files + point.file as usize] = flood.moves as u32 + 1;
                }
            }
            Ok(())
        })?;
        Ok(values)
    }
}

/// What is known of a sweep's targets.
struct Findings {
    moves: Vec<Option<u64>>,
    is_open: Vec<bool>,
    open: usize,
    reached: usize,
}

impl Findings {
    fn new(targets: usize) -> Result<Self, Error> {
        let moves = memory::collect(std::iter::repeat_n(None, targets))?;
        let is_open = memory::collect(std::iter::repeat_n(true, targets))?;
        Ok(Self { moves, is_open, open: targets, reached: 0 })
    }

    /// An avoided target is reached again and again, and only the first time counts.
    fn settle(&mut self, target: usize, moves: Option<u64>) {
        if std::mem::take(&mut self.is_open[target]) {
            self.moves[target] = moves;
            self.open -= 1;
            self.reached += usize::from(moves.is_some());
        }
    }
}
