//! Routes on a tiled board. A flood goes backwards from the target, and routes walk down its trace.

use std::sync::Arc;

use either::Either;

use super::aim::Task;
use super::flood::Flood;
use super::octagon::Octagon;
use super::places::Places;
use super::sweep::Sweep;
use super::trace::Trace;
use super::walls::Spot;
use super::{Search, Tiled};
use crate::descent::{self, Slope};
use crate::movement::{Blocking, Way};
use crate::router::MAX_LISTED_MOVES;
use crate::watch::Watch;
use crate::{Error, Limit, Point, memory};

impl Tiled {
    /// Where one move leads, in ascending order.
    #[inline]
    pub(super) fn moves(&self, from: Point) -> impl Iterator<Item = Point> {
        let is_free = |point| self.walls.is_free(point);
        match self.movement.blocking {
            Blocking::ByLine => Either::Left(self.movement.slides(from, is_free)),
            _ => Either::Right(self.movement.leaps(from, is_free)),
        }
    }

    /// Adds the landings of the first route of [`Tiled::slope`], and tells whether there is one.
    pub(crate) fn walk(
        self: &Arc<Self>,
        from: Point,
        to: Point,
        avoid: &[Point],
        route: &mut Vec<Point>,
        watch: &mut Watch,
    ) -> Result<bool, Error> {
        if self.is_cut_off(from, to) {
            return Ok(false);
        }
        let task = Task { from, to, avoided: &Places::new(&self.walls, avoid)? };
        if let Some(steps) = self.direct_steps(&task, watch)? {
            memory::reserve(route, steps.len())?;
            route.extend(self.landings(from, steps));
            return Ok(true);
        }
        let Some(slope) = self.slope(from, to, avoid, watch)? else { return Ok(false) };
        if slope.moves > MAX_LISTED_MOVES {
            return Err(Limit::RouteLength.into());
        }
        memory::reserve(route, slope.moves as usize)?;
        route.extend(descent::landings(&slope));
        Ok(true)
    }

    /// The shortest routes that land on none of `avoid` between their ends, if there are any.
    pub(crate) fn slope(
        self: &Arc<Self>,
        from: Point,
        to: Point,
        avoid: &[Point],
        watch: &mut Watch,
    ) -> Result<Option<TiledSlope>, Error> {
        if self.is_cut_off(from, to) {
            return Ok(None);
        }
        let hub_trace = |square, way| self.hub_trace(square, way).filter(|_| avoid.is_empty());
        let slope = |holder, moves| TiledSlope { board: Arc::clone(self), holder, from, moves };
        if let Some(trace) = hub_trace(to, Way::Backwards) {
            return Ok(trace.distance(self, to, from).map(|moves| slope(Holder::Hub(trace), moves)));
        }
        let task = Task { from, to, avoided: &Places::new(&self.walls, avoid)? };
        let mut search = self.borrow();
        let spent_before = watch.spent();
        let moves = match hub_trace(from, Way::Forwards) {
            Some(outward) => self.retrace(&mut search, &task, &outward, watch)?,
            None => {
                let moves = self.trace(&mut search, &task, watch)?;
                let work = watch.spent() - spent_before;
                if avoid.is_empty() {
                    self.charge(to, Way::Backwards, work, watch)?;
                    self.charge(from, Way::Forwards, work, watch)?;
                }
                moves
            }
        };
        // Made even if there is no route, since dropping it gives the buffers back.
        let slope = slope(Holder::Own(search), moves.unwrap_or(0));
        Ok(moves.and(Some(slope)))
    }

    /// Floods from the target until the start is reached, and returns the moves.
    fn trace(&self, search: &mut Search, task: &Task, watch: &mut Watch) -> Result<Option<u64>, Error> {
        let Task { from, to, avoided } = *task;
        if let Some(moves) = self.trace_two_slides(search, task, watch)? {
            return Ok(Some(moves));
        }
        let Some((most_moves, stride)) = self.some_route(search, task, watch)? else {
            let way = Way::Backwards;
            let sweep = Sweep { sources: &[to], way, targets: &[from], avoided, wanted: 1, is_traced: true };
            return Ok(self.sweep(search, &sweep, watch)?[0]);
        };
        self.trace_within(search, task, watch, |flood| {
            let in_reach = Octagon::of(from).grown(most_moves - (flood.moves + 1), stride);
            move |tile| in_reach.squares(self.walls.corner(tile))
        })
    }

    /// [`Tiled::trace`] for a slider that is one or two moves away. Its second layer may fill the board, so
    /// the start looks for the first along its own lines.
    fn trace_two_slides(
        &self,
        search: &mut Search,
        task: &Task,
        watch: &mut Watch,
    ) -> Result<Option<u64>, Error> {
        if self.movement.blocking != Blocking::ByLine || task.from == task.to {
            return Ok(None);
        }
        let Search { floods: [flood, _], attacked, trace } = search;
        flood.start(&self.walls, &[task.to], Way::Backwards)?;
        trace.record(self, flood)?;
        flood.advance(self, attacked, watch, |tile, new| new & !task.avoided.squares(tile))?;
        trace.record(self, flood)?;
        let is_visited = |point| {
            let Spot { tile, bit } = self.walls.locate(point);
            flood.visited[tile] & bit != 0
        };
        Ok(if self.moves(task.from).any(|next| next == task.to) {
            Some(1)
        } else {
            self.moves(task.from).any(is_visited).then_some(2)
        })
    }

    /// [`Tiled::trace`] where the distances from the start are known: only the routes' own squares are flooded.
    fn retrace(
        &self,
        search: &mut Search,
        task: &Task,
        outward: &Trace,
        watch: &mut Watch,
    ) -> Result<Option<u64>, Error> {
        let Some(moves) = outward.distance(self, task.from, task.to) else { return Ok(None) };
        self.trace_within(search, task, watch, |flood| {
            let made = moves - (flood.moves + 1);
            move |tile| outward.layer(tile, made)
        })
    }

    /// `mask_after` gives the mask of a flood's next layer. It must leave the shortest routes whole.
    fn trace_within<Mask: Fn(usize) -> u64>(
        &self,
        search: &mut Search,
        task: &Task,
        watch: &mut Watch,
        mask_after: impl Fn(&Flood) -> Mask,
    ) -> Result<Option<u64>, Error> {
        let Search { floods: [flood, _], attacked, trace } = search;
        flood.start(&self.walls, &[task.to], Way::Backwards)?;
        trace.record(self, flood)?;
        let start = self.walls.locate(task.from);
        let mut is_reached = task.from == task.to;
        while !is_reached && !flood.layer.is_empty() {
            let mask = mask_after(flood);
            flood.advance(self, attacked, watch, |tile, new| {
                is_reached |= (tile == start.tile) & (new & start.bit != 0);
                new & mask(tile) & !task.avoided.squares(tile)
            })?;
            trace.record(self, flood)?;
        }
        Ok(is_reached.then_some(flood.moves))
    }
}

/// The shortest routes between two squares.
#[derive(Debug)]
pub(crate) struct TiledSlope {
    pub(super) board: Arc<Tiled>,
    holder: Holder,
    from: Point,
    moves: u64,
}

/// Who has the trace.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "the large one is the usual one")]
enum Holder {
    Own(Search),
    Hub(Arc<Trace>),
}

impl TiledSlope {
    /// For a square next to one that is a move farther from the target.
    #[inline]
    pub(super) fn is_at(&self, point: Point, left: u64) -> bool {
        let trace = match &self.holder {
            Holder::Own(search) => &search.trace,
            Holder::Hub(trace) => trace,
        };
        trace.has(self.board.walls.locate(point), left)
    }
}

impl Slope for TiledSlope {
    type Place = Point;

    fn top(&self) -> (Point, u64) {
        (self.from, self.moves)
    }

    #[inline]
    fn downhill(&self, at: Point, left: u64) -> impl Iterator<Item = Point> {
        self.board.moves(at).filter(move |&next| self.is_at(next, left - 1))
    }
}

impl Drop for TiledSlope {
    fn drop(&mut self) {
        if let Holder::Own(search) = &mut self.holder {
            self.board.give_back(std::mem::take(search));
        }
    }
}
