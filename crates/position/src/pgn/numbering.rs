//! What move numbers tell. Most slips in them are harmless, but one for the wrong side shows a missing move.

use super::word::MoveNumber;
use crate::{Color, Position};

/// The numbers of one main line.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Numbering {
    /// The one that was written since the last move.
    pending: Option<MoveNumber>,
    /// How far the game's own numbers are ahead of its position's, as they are under a FEN with no true clocks.
    lead: i64,
}

impl Numbering {
    pub(super) fn note(&mut self, number: MoveNumber) {
        let value = number.value.or(self.pending.and_then(|earlier| earlier.value));
        self.pending = Some(MoveNumber { value, ..number });
    }

    /// Whether the next move has a number.
    pub(super) fn has_number(&self) -> bool {
        self.pending.is_some()
    }

    /// Takes the number of the move that is due, and tells whether it is that of a later one by the other side.
    pub(super) fn shows_gap(&mut self, position: &Position, is_first_move: bool) -> bool {
        let Some(number) = self.pending.take() else { return false };
        let due = i64::from(position.fullmove_number()) + self.lead;
        let ahead = number.value.map_or(0, |value| i64::from(value) - due);
        if is_first_move {
            self.lead = ahead;
        }
        match position.turn() {
            Color::White => number.is_for_black(),
            Color::Black => !number.is_for_black() && (ahead == 1 || ahead > 1 && !is_first_move),
        }
    }
}
