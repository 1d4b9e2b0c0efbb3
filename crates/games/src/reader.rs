//! The options for reading games, and the ways to read them.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use knightmoves_position::{InstructionSet, Position, Variant};
use knightmoves_records::table::Roles;
use knightmoves_records::{self as records, Batch, Chunker, Source};

use crate::form::{Items, Made};
use crate::kind::ROLES;
use crate::worker::Filter;
use crate::{Choice, Error, Game, OpeningNames, Run, Scan, Subject};

/// How games are read. By default a source's content tells its kind, castling is standard unless a game says
/// otherwise, and every core is used.
#[derive(Clone, Default)]
#[must_use]
pub struct Reader {
    pub(crate) variant: Variant,
    pub(crate) is_lenient: bool,
    pub(crate) is_pgn: bool,
    pub(crate) roles: Roles,
    pub(crate) filter: Option<Filter>,
    pub(crate) choice: Choice,
    pub(crate) names: Option<Arc<OpeningNames>>,
    pub(crate) threads: Option<usize>,
    pub(crate) instruction_set: InstructionSet,
}

impl Reader {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the rules of castling for the games that do not say that they are Chess960.
    pub fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// Drops castling rights that cannot be used from lines and columns of FEN, as is done in PGN.
    pub fn with_lenient_rights(self, is_lenient: bool) -> Self {
        Self { is_lenient, ..self }
    }

    /// Takes every source for PGN.
    pub fn only_pgn(self) -> Self {
        Self { is_pgn: true, ..self }
    }

    /// Gives the roles `fen`, `moves` and `variant` other columns of a table, as in `moves=line`. `fen=` reads none.
    ///
    /// # Errors
    ///
    /// For another role, or for one that stands twice.
    pub fn with_columns(self, columns: &[impl AsRef<str>]) -> Result<Self, Error> {
        Ok(Self { roles: Roles::parse(columns, &ROLES)?, ..self })
    }

    /// Keeps only the games whose [tags](Game::tag) pass a test. It sees no moves, and those of a game that it
    /// declines are not played. That game still has its number.
    ///
    /// ```
    /// use knightmoves_games::{Reader, Source};
    ///
    /// let text = b"[White \"North\"] 1. e5 * [White \"South\"] 1. e4 *";
    /// let reader = Reader::new().with_filter(|game| game.tag("White").as_deref() == Some(b"South"));
    /// let first = reader.games(Source::from_reader("the text", &text[..]))?.next().expect("a game")?;
    /// assert_eq!((first.number, first.value.moves().len()), (2, 1));
    /// # Ok::<(), knightmoves_games::Error>(())
    /// ```
    pub fn with_filter(self, is_wanted: impl Fn(&Game) -> bool + Send + Sync + 'static) -> Self {
        Self { filter: Some(Arc::new(is_wanted)), ..self }
    }

    /// Keeps only some games or positions. They still have their numbers.
    pub fn with_choice(self, choice: Choice) -> Self {
        Self { choice, ..self }
    }

    /// Gives the fields `eco` and `opening`, and PGN that is written the tags `ECO` and `Opening`.
    pub fn with_names(self, names: OpeningNames) -> Self {
        Self { names: Some(Arc::new(names)), ..self }
    }

    /// Caps the threads. With 1, all is done on the caller's.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Caps the instruction set. The default is the best that the CPU has.
    pub fn with_instruction_set(self, instruction_set: InstructionSet) -> Self {
        Self { instruction_set, ..self }
    }

    /// What a function makes of each game. It is called on many threads at once.
    ///
    /// # Errors
    ///
    /// If the start of the source cannot be read, or it holds no games.
    pub fn map<T: Send + 'static>(
        &self,
        source: Source,
        make: impl Fn(&Game) -> T + Send + Sync + 'static,
    ) -> Result<Scan<T>, Error> {
        self.scan(source, Subject::Games, Items::with_bad_games(move |game, _| make(game)))
    }

    /// What a function makes of each position after so many half moves. It gets the game, the number of those half
    /// moves, and the position.
    ///
    /// ```
    /// use knightmoves_games::{Reader, Source};
    ///
    /// let source = Source::from_reader("the game", &b"1. e4 f5 2. Qh5+ *"[..]);
    /// let checks = Reader::new().map_positions(source, 2..=3, |_, _, position| position.is_check())?;
    /// assert_eq!(Vec::from_iter(checks.flatten().map(|check| check.value)), [false, true]);
    /// # Ok::<(), knightmoves_games::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Reader::map`].
    pub fn map_positions<T: Send + 'static>(
        &self,
        source: Source,
        plies: RangeInclusive<usize>,
        make: impl Fn(&Game, usize, &Position) -> T + Send + Sync + 'static,
    ) -> Result<Scan<T>, Error> {
        let items = Items::with_bad_games(move |game, ply| make(game, ply.number, ply.position));
        self.scan(source, Subject::Positions(plies), items)
    }

    fn scan<T: Send + 'static>(
        &self,
        source: Source,
        subject: Subject,
        items: Items<Made<T>>,
    ) -> Result<Scan<T>, Error> {
        let run = Run::new(self, subject)?;
        let mut chunker = Chunker::new(source);
        let mut notes = Batch::default();
        let plan = run.plan_whole(items, &mut chunker, &mut notes)?;
        Ok(Scan::new(records::Scan::new(chunker, plan, self.threads), run, notes))
    }

    /// The games themselves.
    ///
    /// # Errors
    ///
    /// As [`Reader::map`].
    pub fn games(&self, source: Source) -> Result<Scan<Game<'static>>, Error> {
        self.map(source, |game| game.to_static())
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("variant", &self.variant)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
