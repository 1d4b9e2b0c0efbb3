//! The names of openings, by the positions that they stand for.

use hashbrown::HashMap;
use knightmoves_position::{Bitboard, Position, Setup, Variant};
use knightmoves_records as records;

use crate::{Error, Game, Reader, Source};

/// The code and the name of an opening.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, such as `B20`.
    pub eco: String,
    /// Such as `Sicilian Defense`.
    pub name: String,
}

/// Named positions, however a game comes to them.
///
/// ```
/// use knightmoves_games::{OpeningNames, Reader, Source};
///
/// let mut names = OpeningNames::default();
/// names.read(Source::from_reader("the names", &b"eco,name,pgn\nB20,Sicilian Defense,1. e4 c5\n"[..]))?;
/// let mut games = Reader::new().games(Source::from_reader("the game", &b"1. e4 c5 2. a3 *"[..]))?;
/// let game = games.next().expect("a game")?.value;
/// assert_eq!(names.of_game(&game).map(|opening| &*opening.eco), Some("B20"));
/// # Ok::<(), knightmoves_games::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct OpeningNames {
    /// By their occupied squares, which are quick to hash.
    named: HashMap<Bitboard, Vec<(Setup, Opening)>>,
    fewest_pieces: Option<usize>,
}

impl OpeningNames {
    /// Adds those of a table with the columns `eco`, `name` and `pgn`, or of PGN with the tags `ECO` and `Opening`.
    /// A position keeps the first name that it gets.
    ///
    /// # Errors
    ///
    /// If a game is bad, or lacks its code or its name.
    pub fn read(&mut self, source: Source) -> Result<(), Error> {
        let file = source.name().to_owned();
        let refusal = |cause: String| records::Error::unfit(format_args!("{file}, {cause}")).into();
        let mut is_empty = true;
        for named in Reader::new().with_threads(1).map(source, |game| (*game.end(), opening(game)))? {
            let named =
                named.map_err(
                    |error| if let Error::Game(bad) = error { refusal(bad.to_string()) } else { error },
                )?;
            let (position, Some(opening)) = named.value else {
                let expected = "expected the columns eco and name, or the tags ECO and Opening, in UTF-8";
                return Err(refusal(format!("line {}: {expected}", named.line)));
            };
            let occupied = position.placement().occupied();
            self.fewest_pieces = Some(occupied.len().min(self.fewest_pieces.unwrap_or(usize::MAX)));
            self.named.entry(occupied).or_default().push((without_clocks(&position), opening));
            is_empty = false;
        }
        if is_empty {
            Err(records::Error::unfit(format_args!("{file} names no opening")).into())
        } else {
            Ok(())
        }
    }

    /// The name of just this position.
    #[inline]
    pub fn of_position(&self, position: &Position) -> Option<&Opening> {
        let alike = self.named.get(&position.placement().occupied())?;
        let setup = without_clocks(position);
        alike.iter().find(|(other, _)| *other == setup).map(|(_, opening)| opening)
    }

    /// That of the last named position of a game's main line.
    pub fn of_game(&self, game: &Game) -> Option<&Opening> {
        let fewest = self.fewest_pieces?;
        let positions = game.history().map(|(position, _)| position).chain([*game.end()]);
        let early = positions.take_while(|position| position.placement().occupied().len() >= fewest);
        early.filter_map(|position| self.of_position(&position)).last()
    }
}

fn opening(game: &Game) -> Option<Opening> {
    let text = |name| Some(str::from_utf8(&game.value_in_any_case(name)?).ok()?.replace(['\r', '\n'], " "));
    Some(Opening { eco: text("eco")?, name: text("name").or_else(|| text("opening"))? })
}

/// What has to be alike for two positions to be the same.
pub(crate) fn without_clocks(position: &Position) -> Setup {
    let mut setup = Setup::from(*position);
    setup.halfmove_clock = 0;
    setup.fullmove_number = 0;
    setup.variant = Variant::Standard;
    setup
}
