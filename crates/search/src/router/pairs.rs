//! Many distances at once, with one search for all the pairs that share an end.

use hashbrown::HashMap;

use super::Method;
use crate::movement::Way;
use crate::tiles::Tiled;
use crate::watch::Watch;
use crate::{Error, Point, Router, memory};

type Answer = Result<Option<u64>, Error>;

/// A pair that needs a search.
struct OpenPair {
    /// The end that a shared search would start on, and which way it would go.
    hub: Point,
    way: Way,
    other: Point,
    /// Its place among the answers.
    index: usize,
}

impl Router {
    /// [`Router::distance`] for each pair. Searches of a large board run in parallel, on rayon's
    /// threads, and pairs that share an end share a search where that saves time.
    pub fn distances(&self, pairs: &[(Point, Point)]) -> Vec<Result<Option<u64>, Error>> {
        let mut answers = vec![Ok(None); pairs.len()];
        self.distances_into(pairs, &mut answers);
        answers
    }

    /// [`Router::distances`] for callers that make room for the answers, which may fail, themselves.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn distances_into(&self, pairs: &[(Point, Point)], answers: &mut [Answer]) {
        assert_eq!(pairs.len(), answers.len(), "each pair needs one answer");
        let Method::Tiles(tiled) = &self.method else {
            for (answer, &(from, to)) in answers.iter_mut().zip(pairs) {
                *answer = self.distance(from, to);
            }
            return;
        };
        if let Err(error) = self.share_searches(tiled, pairs, answers) {
            answers.fill(Err(error));
        }
    }

    /// A search that fails spoils only its own answers. The error is for a failure to plan them.
    fn share_searches(
        &self,
        tiled: &Tiled,
        pairs: &[(Point, Point)],
        answers: &mut [Answer],
    ) -> Result<(), Error> {
        let mut open = Vec::new();
        for (index, &(from, to)) in pairs.iter().enumerate() {
            let checked = self.check(from, to);
            let known = checked.ok().and_then(|()| self.known_distance(from, to));
            if checked.is_ok() && known.is_none() && self.rules.board.is_free(to) {
                memory::push(&mut open, OpenPair { hub: from, way: Way::Forwards, other: to, index })?;
            }
            answers[index] = checked.map(|()| known.flatten());
        }

        start_from_busier_ends(&mut open, tiled.movement.is_reversible())?;
        open.sort_unstable_by_key(|pair| (pair.hub, pair.way as u8));
        let groups = memory::collect(open.chunk_by(|a, b| (a.hub, a.way) == (b.hub, b.way)))?;
        let search = |nth: usize, watch: &mut Watch| {
            let group = groups[nth];
            let others = memory::collect(group.iter().map(|pair| pair.other))?;
            tiled.distances(group[0].hub, group[0].way, &others, &[], watch)
        };
        let searches = self.watched(|watch| watch.each(groups.len(), search))?;

        for (group, found) in groups.into_iter().zip(searches) {
            for (nth, pair) in group.iter().enumerate() {
                answers[pair.index] = found.as_ref().map(|distances| distances[nth]).map_err(|&error| error);
            }
        }
        Ok(())
    }
}

/// Turns round each pair whose target is in more pairs than its source.
fn start_from_busier_ends(pairs: &mut [OpenPair], is_reversible: bool) -> Result<(), Error> {
    let mut uses = HashMap::<Point, u32>::new();
    for pair in pairs.iter() {
        uses.try_reserve(2).map_err(|_| Error::OutOfMemory)?;
        *uses.entry(pair.hub).or_default() += 1;
        *uses.entry(pair.other).or_default() += 1;
    }
    for pair in pairs {
        if uses[&pair.other] > uses[&pair.hub] {
            std::mem::swap(&mut pair.hub, &mut pair.other);
            pair.way = if is_reversible { Way::Forwards } else { Way::Backwards };
        }
    }
    Ok(())
}
