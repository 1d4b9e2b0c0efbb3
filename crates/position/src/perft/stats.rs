//! What the last moves of a count were.

use super::PerftError;
use crate::{Move, Position};

/// The leaves of a count by the move that led to them, as in the published tables. See [`Perft::stats`].
///
/// [`Perft::stats`]: crate::Perft::stats
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PerftStats {
    /// All leaves.
    pub nodes: u128,
    /// Captures, those en passant included.
    pub captures: u128,
    /// Captures en passant.
    pub en_passant: u128,
    /// Castling either way.
    pub castles: u128,
    /// Promotions, four for each step of a pawn.
    pub promotions: u128,
    /// All checks: direct, discovered, double and mating.
    pub checks: u128,
    /// Checks by two pieces or more, mates included.
    pub double_checks: u128,
    /// Checks with no legal reply.
    pub checkmates: u128,
}

impl PerftStats {
    /// Each number with the name of its field.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, u128)> + use<> {
        [
            ("nodes", self.nodes),
            ("captures", self.captures),
            ("en_passant", self.en_passant),
            ("castles", self.castles),
            ("promotions", self.promotions),
            ("checks", self.checks),
            ("double_checks", self.double_checks),
            ("checkmates", self.checkmates),
        ]
        .into_iter()
    }

    /// The statistics of two sets of leaves together.
    ///
    /// # Errors
    ///
    /// Past `u128::MAX` leaves.
    pub fn plus(self, other: Self) -> Result<Self, PerftError> {
        // No other number is larger than `nodes`.
        Ok(Self {
            nodes: self.nodes.checked_add(other.nodes).ok_or(PerftError::Overflow)?,
            captures: self.captures + other.captures,
            en_passant: self.en_passant + other.en_passant,
            castles: self.castles + other.castles,
            promotions: self.promotions + other.promotions,
            checks: self.checks + other.checks,
            double_checks: self.double_checks + other.double_checks,
            checkmates: self.checkmates + other.checkmates,
        })
    }

    /// The statistics of the one leaf that a legal move leads to.
    pub(super) fn of_move(position: &Position, last: Move) -> Self {
        let leaf = position.play_unchecked(last);
        Self {
            nodes: 1,
            captures: position.is_capture(last).into(),
            en_passant: last.is_en_passant().into(),
            castles: last.castling().is_some().into(),
            promotions: last.promotion().is_some().into(),
            checks: leaf.is_check().into(),
            double_checks: (leaf.checkers().len() > 1).into(),
            checkmates: leaf.is_checkmate().into(),
        }
    }
}
