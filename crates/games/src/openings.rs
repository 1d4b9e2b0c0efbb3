//! What was played from one position, and how those games ended.

use std::cmp::Reverse;

use knightmoves_position::{GameResult, Move, Position};

use crate::Game;
use crate::choice::Target;
use crate::names::without_clocks;

/// The games in which one move was played. Those with no result are in none of the last three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Continuation {
    /// The move.
    pub played: Move,
    /// All of them.
    pub games: u64,
    /// Those that White won.
    pub white: u64,
    /// Those that were drawn.
    pub draws: u64,
    /// Those that Black won.
    pub black: u64,
}

/// Counts the moves that were played from a position, however a main line came to it. A game counts once, for the move
/// that it played there first.
///
/// ```
/// use knightmoves_games::{Continuations, Reader, Source};
///
/// let source = Source::from_reader("the games", &b"1. e4 1-0\n\n1. d4 0-1\n\n1. e4 1/2-1/2"[..]);
/// let mut counted = Continuations::new(Default::default());
/// for game in Reader::new().map(source, counted.finder())? {
///     counted.extend([game?.value]);
/// }
/// let first = counted.into_sorted()[0];
/// assert_eq!((first.games, first.white, first.draws), (2, 1, 1));
/// # Ok::<(), knightmoves_games::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Continuations {
    position: Position,
    counted: Vec<Continuation>,
}

impl Continuations {
    /// No games yet.
    pub fn new(position: Position) -> Self {
        Self { position, counted: Vec::new() }
    }

    /// A function that gives what a game adds to the count.
    pub fn finder(&self) -> impl Fn(&Game) -> Option<Continuation> + Clone + Send + Sync + use<> {
        let target = Target::of(&self.position);
        let wanted = without_clocks(&self.position);
        move |game| {
            let mut here = target.find_in(game).filter(|(position, _)| without_clocks(position) == wanted);
            let played = here.find_map(|(_, played)| played.filter(|&played| played != Move::NULL))?;
            let result = game.game_result();
            let [white, draws, black] = GameResult::ALL.map(|each| u64::from(result == Some(each)));
            Some(Continuation { played, games: 1, white, draws, black })
        }
    }

    /// The most played first, and otherwise in the order of their UCI.
    pub fn into_sorted(mut self) -> Vec<Continuation> {
        self.counted
            .sort_by_cached_key(|each| (Reverse(each.games), self.position.uci(each.played).to_string()));
        self.counted
    }
}

impl Extend<Option<Continuation>> for Continuations {
    fn extend<I: IntoIterator<Item = Option<Continuation>>>(&mut self, games: I) {
        for more in games.into_iter().flatten() {
            let Some(known) = self.counted.iter_mut().find(|known| known.played == more.played) else {
                self.counted.push(more);
                continue;
            };
            known.games += more.games;
            known.white += more.white;
            known.draws += more.draws;
            known.black += more.black;
        }
    }
}
