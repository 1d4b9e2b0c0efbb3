//! Making a Polyglot book of games.

use std::cmp::Reverse;

use hashbrown::HashMap;
use knightmoves_position::Move;
use knightmoves_position::polyglot::{Entry, move_bits};

use crate::Game;

/// Gathers the moves of a book. A move weighs 2 for each win of the mover, and 1 for each draw.
///
/// ```
/// use knightmoves_games::{BookMaker, Reader, Source};
///
/// let source = Source::from_reader("the games", &b"1. e4 e5 1-0\n\n1. e4 c5 1/2-1/2"[..]);
/// let mut maker = BookMaker::default();
/// for game in Reader::new().map(source, |game| BookMaker::entries_of(game, 20))? {
///     maker.extend([game?.value]);
/// }
/// assert_eq!(Vec::from_iter(maker.finish(2).iter().map(|entry| entry.weight)), [3]);
/// # Ok::<(), knightmoves_games::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct BookMaker(HashMap<(u64, u16), Sums>);

#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    games: u32,
    weight: u32,
}

impl BookMaker {
    /// What the first half moves of one game add to a book. A move that it repeats counts once.
    pub fn entries_of(game: &Game, plies: usize) -> Vec<Entry> {
        let result = game.game_result();
        let first = game.history().take(plies).enumerate().filter(|(_, (_, played))| *played != Move::NULL);
        let mut entries = Vec::from_iter(first.map(|(ply, (position, played))| Entry {
            key: game.polyglot_key(ply, &position),
            move_bits: move_bits(&position, played),
            weight: result.map_or(0, |result| result.half_points(position.turn()).into()),
            learn: 0,
        }));
        entries.sort_unstable_by_key(|entry| (entry.key, entry.move_bits));
        entries.dedup();
        entries
    }

    /// The book, in order. It has the moves of some weight that were played in at least so many games. The weights of
    /// a position are scaled down together where 16 bits demand it.
    pub fn finish(self, fewest_games: u32) -> Vec<Entry> {
        let kept = self.0.into_iter().filter(|(_, sums)| sums.games >= fewest_games && sums.weight > 0);
        let mut moves = Vec::from_iter(kept.map(|((key, bits), sums)| (key, Reverse(sums.weight), bits)));
        moves.sort_unstable();
        let of_position = |moves: &[(u64, Reverse<u32>, u16)]| {
            let (_, Reverse(heaviest), _) = moves[0];
            let room = u64::from(u16::MAX);
            let scaled = |weight: u32| (u64::from(weight) * room / room.max(heaviest.into())).max(1) as u16;
            let entry = |&(key, Reverse(weight), move_bits)| Entry {
                key,
                move_bits,
                weight: scaled(weight),
                learn: 0,
            };
            Vec::from_iter(moves.iter().map(entry))
        };
        moves.chunk_by(|(key, ..), (other, ..)| key == other).flat_map(of_position).collect()
    }
}

impl Extend<Vec<Entry>> for BookMaker {
    fn extend<I: IntoIterator<Item = Vec<Entry>>>(&mut self, games: I) {
        for entry in games.into_iter().flatten() {
            let sums = self.0.entry((entry.key, entry.move_bits)).or_default();
            sums.games = sums.games.saturating_add(1);
            sums.weight = sums.weight.saturating_add(entry.weight.into());
        }
    }
}
