//! Many distances at once, with one search for all the pairs that share an end.

use hashbrown::HashMap;
use rayon::prelude::*;

use super::Method;
use crate::tiles::{Targets, Tiled};
use crate::{Error, Point, Router, memory};

type Answer = Result<Option<u64>, Error>;

/// A pair that needs a search.
struct OpenPair {
    from: Point,
    to: Point,
    /// Its place among the answers.
    index: usize,
}

impl Router {
    /// [`Router::distance`] for each pair. Searches of a large board run in parallel, on rayon's
    /// threads, and pairs that share an end share a search.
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
    #[doc(hidden)]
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
            if checked.is_ok() && self.rules.board.is_free(to) {
                memory::push(&mut open, OpenPair { from, to, index })?;
            }
            answers[index] = checked.map(|()| None);
        }

        start_from_busier_ends(&mut open)?;
        open.sort_unstable_by_key(|pair| pair.from);
        let groups = memory::collect(open.chunk_by(|a, b| a.from == b.from))?;
        let search = |group: &&[OpenPair]| {
            let targets = memory::collect(group.iter().map(|pair| pair.to))?;
            tiled.distances(group[0].from, &targets, Targets::Passable)
        };
        let mut searches = Vec::new();
        memory::reserve(&mut searches, groups.len())?;
        match groups.as_slice() {
            [only] => searches.push(search(only)),
            _ => groups.par_iter().map(search).collect_into_vec(&mut searches),
        }

        for (group, found) in groups.into_iter().zip(searches) {
            for (nth, pair) in group.iter().enumerate() {
                answers[pair.index] = found.as_ref().map(|distances| distances[nth]).map_err(|&error| error);
            }
        }
        Ok(())
    }
}

/// Turns round each pair whose target is in more pairs than its source. Leaps are reversible.
fn start_from_busier_ends(pairs: &mut [OpenPair]) -> Result<(), Error> {
    let mut uses = HashMap::<Point, u32>::new();
    for pair in pairs.iter() {
        uses.try_reserve(2).map_err(|_| Error::OutOfMemory)?;
        *uses.entry(pair.from).or_default() += 1;
        *uses.entry(pair.to).or_default() += 1;
    }
    for pair in pairs {
        if uses[&pair.to] > uses[&pair.from] {
            std::mem::swap(&mut pair.from, &mut pair.to);
        }
    }
    Ok(())
}
