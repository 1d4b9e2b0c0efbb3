//! How often each position of a game has stood, in time that is linear in the game's length.

use alloc::vec::Vec;
use std::collections::HashMap;

use crate::{Position, Setup};

/// So many positions are compared one by one, which is quicker than hashing. Few games need more.
const MOST_LISTED: usize = 128;

/// The positions since the last capture or pawn move.
#[derive(Clone, Debug, Default)]
pub struct Repetitions {
    listed: Vec<Setup>,
    later: HashMap<Setup, usize>,
}

impl Repetitions {
    /// Forgets all, for another game.
    #[inline]
    pub fn clear(&mut self) {
        self.listed.clear();
        if !self.later.is_empty() {
            self.later = HashMap::new();
        }
    }

    /// Notes the next position of the game, and tells how often it has now stood.
    #[inline]
    pub fn note(&mut self, position: &Position) -> usize {
        if position.halfmove_clock() == 0 {
            self.clear();
        }
        let now = position.without_clocks();
        let occupied = now.placement.occupied();
        let is_alike = |earlier: &&Setup| earlier.placement.occupied() == occupied && **earlier == now;
        let listed = self.listed.iter().filter(is_alike).count();
        if self.listed.len() < MOST_LISTED {
            self.listed.push(now);
            return listed + 1;
        }
        let count = self.later.entry(now).or_insert(listed);
        *count += 1;
        *count
    }
}
