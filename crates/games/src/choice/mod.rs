//! Which games and positions are kept.

mod chooser;
mod clause;
mod pattern;

use knightmoves_base::text::quote;
use knightmoves_records::{self as records, Cause};

pub(crate) use self::chooser::{Chooser, Criteria};
use self::clause::Clause;
use self::pattern::Pattern;
pub(crate) use self::pattern::Target;
use crate::Error;

/// Which games or positions a [`Reader`](crate::Reader) keeps. All that is given must hold, and the default keeps all.
///
/// What is asked of a position must hold in one and the same. A reader of positions keeps those, and a reader of
/// games the games whose main line has one.
///
/// ```
/// use knightmoves_games::{Choice, Reader, Source};
///
/// let choice = Choice::new().with_clause("WhiteElo >= 2000")?.with_pieces("Nf3")?;
/// let text = b"[WhiteElo \"950\"] 1. Nf3 * [WhiteElo \"2400\"] 1. Nf3 * [WhiteElo \"2400\"] 1. e4 *";
/// let games = Reader::new().with_choice(choice).games(Source::from_reader("the text", &text[..]))?;
/// assert_eq!(Vec::from_iter(games.flatten().map(|game| game.number)), [2]);
/// # Ok::<(), knightmoves_games::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Choice {
    clauses: Vec<Clause>,
    pattern: Option<Pattern>,
    is_for_either_side: bool,
    /// With no names, by what makes two games or positions the same.
    unique: Option<Vec<String>>,
    limit: Option<u64>,
}

impl Choice {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a clause such as `White|Black ~ carlsen` or `Date >= 2024`. A game that its tags rule out is not replayed.
    ///
    /// # Errors
    ///
    /// If it is malformed.
    pub fn with_clause(mut self, clause: &str) -> Result<Self, Error> {
        self.clauses.push(clause.parse().map_err(|cause| refusal("--where", clause, cause))?);
        Ok(self)
    }

    /// Asks for the pieces of a FEN, and for its side to move if it has one.
    ///
    /// # Errors
    ///
    /// If it is malformed.
    pub fn with_position(self, fen: &str) -> Result<Self, Error> {
        self.narrowed("--reaches", fen, Pattern::require_fen)
    }

    /// Asks for material such as `KRPvKR`, with White's first. `P*` is any number of pawns, and `R+` one rook or more.
    ///
    /// # Errors
    ///
    /// If it is malformed.
    pub fn with_material(self, material: &str) -> Result<Self, Error> {
        self.narrowed("--material", material, Pattern::require_material)
    }

    /// Asks for some pieces on their squares, as in `Nd5 pd6`. Capitals are White's.
    ///
    /// # Errors
    ///
    /// If they are malformed.
    pub fn with_pieces(self, pieces: &str) -> Result<Self, Error> {
        self.narrowed("--has", pieces, Pattern::require_pieces)
    }

    /// Also takes what is asked of a position with the ranks reversed and the colours exchanged.
    pub fn with_either_side(self, is_for_either_side: bool) -> Self {
        Self { is_for_either_side, ..self }
    }

    /// Keeps only the first of those that are alike in some fields, tags or columns. With no names, games are alike
    /// in players, start and moves, and positions in the first four fields of their FEN.
    pub fn with_unique(self, names: &[impl AsRef<str>]) -> Self {
        Self { unique: Some(names.iter().map(|name| name.as_ref().trim().to_owned()).collect()), ..self }
    }

    /// Stops reading once so many have been kept.
    pub fn with_limit(self, limit: u64) -> Self {
        Self { limit: Some(limit), ..self }
    }

    pub(crate) fn keeps_all(&self) -> bool {
        self.clauses.is_empty() && self.pattern.is_none() && self.unique.is_none() && self.limit.is_none()
    }

    fn narrowed(
        mut self,
        option: &str,
        text: &str,
        narrow: fn(&mut Pattern, &str) -> Result<(), Cause>,
    ) -> Result<Self, Error> {
        narrow(self.pattern.get_or_insert_default(), text).map_err(|cause| refusal(option, text, cause))?;
        Ok(self)
    }
}

fn refusal(option: &str, text: &str, cause: Cause) -> Error {
    records::Error::Unfit(cause.about(format_args!("{option} {}", quote(text)))).into()
}

impl Target {
    /// For the pieces and the side to move of one position.
    pub(crate) fn of(position: &knightmoves_position::Position) -> Self {
        let mut pattern = Pattern::default();
        pattern.require_placement(position.placement(), Some(position.turn()));
        pattern.into()
    }
}
