//! The options for reading games, and the ways to read them.

use std::fmt;
use std::sync::Arc;

use knightmoves_position::pgn::MainLine;
use knightmoves_position::{InstructionSet, Perft, Position, Variant};
use knightmoves_records::table::preamble::{self, Preamble};
use knightmoves_records::table::{Content, Extras, Roles, RowFormat, Value, last_copied};
use knightmoves_records::{self as records, Batch, Cause, Chunker, Pace, Plan, Source, Worker};

use crate::error::Fault;
use crate::fields::Meaning;
use crate::kind::{GameColumns, GameSchema, Kind, ROLES};
use crate::row::Columns;
use crate::rows::{Form, Rows, Text, Typed};
use crate::starts::Starts;
use crate::worker::{Collector, Filter, Flow, GameWorker, Made, Output, push_bad_game};
use crate::{Error, Game, Scan, Selection, Subject};

/// A perft this deep may take long enough to be worth sharing out position by position.
const SLOW_PERFT: u32 = 2;

/// How games are read. By default a source's content tells its kind, castling is standard unless a game says
/// otherwise, and every core is used.
#[derive(Clone, Default)]
#[must_use]
pub struct Reader {
    variant: Variant,
    is_lenient: bool,
    is_pgn: bool,
    roles: Roles,
    filter: Option<Filter>,
    threads: Option<usize>,
    instruction_set: InstructionSet,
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
        let mut chunker = Chunker::new(source);
        let mut notes = Batch::default();
        let (mut kind, preamble) = self.begin(&mut chunker, &mut notes)?;
        if let Kind::Table(table) = &mut kind {
            // The function may look at any cell.
            table.usage.last_copied = Some(table.shape.width - 1);
        }
        let plan = self.plan(kind, preamble, Mapper(Arc::new(make)), Pace::QUICK);
        Ok(Scan::new(records::Scan::new(chunker, plan, self.threads), notes))
    }

    /// The games themselves.
    ///
    /// # Errors
    ///
    /// As [`Reader::map`].
    pub fn games(&self, source: Source) -> Result<Scan<Game<'static>>, Error> {
        self.map(source, |game| game.to_static())
    }

    /// A row for each game or position. The list has names between commas: of [fields](crate::Field), of the
    /// input's tags, opcodes or columns, or `*` for all of those.
    ///
    /// # Errors
    ///
    /// As [`Reader::map`]; also if the list is malformed, or names a column that a table lacks.
    pub fn rows(&self, source: Source, subject: Subject, list: &str) -> Result<Scan<Vec<Value>>, Error> {
        let mut selection = Selection::new(subject, list, RowFormat::Json, true)?;
        let mut chunker = Chunker::new(source);
        let mut notes = Batch::default();
        let mut contents = Vec::new();
        let mut names = Vec::new();
        let plan = self.plan_rows(Typed, &mut selection, &mut chunker, &mut notes, |columns| {
            (contents, names) =
                columns.columns.iter().map(|column| (column.content, column.name.clone())).unzip();
        })?;
        let numbered = records::Scan::new(chunker, plan, self.threads).map(move |row| {
            let mut row = row?;
            for (value, content) in row.value.iter_mut().flatten().zip(&contents) {
                match content {
                    Content::Own(Meaning::Game) => *value = Value::Integer(row.number),
                    Content::Own(Meaning::Line) => *value = Value::Integer(row.line),
                    _ => {}
                }
            }
            Ok(row)
        });
        Ok(Scan::new(numbered, notes).with_columns(names, selection))
    }

    /// For a program that writes rows as text with [`knightmoves_records::run`]: reads what stands before a source's
    /// first game, and gives the plan for the rest. `head` gets any notes, and the header of CSV. Without
    /// `keep_going`, a worker reads no further than a bad game.
    ///
    /// # Errors
    ///
    /// As [`Reader::rows`]; also if the columns differ from those of an earlier source.
    pub fn plan_text(
        &self,
        selection: &mut Selection,
        keep_going: bool,
        chunker: &mut Chunker,
        head: &mut Batch,
    ) -> Result<Plan<impl Worker<Item = ()> + use<>>, records::Error> {
        self.plan_rows(Text { keep_going }, selection, chunker, head, |_| {})
    }

    /// Reads what stands before the first game.
    fn begin(
        &self,
        chunker: &mut Chunker,
        notes: &mut Batch,
    ) -> Result<(Kind, Preamble<GameColumns>), records::Error> {
        if self.is_pgn {
            return Ok((Kind::Pgn, Preamble::default()));
        }
        let schema = GameSchema { roles: &self.roles };
        let preamble = preamble::read(chunker, &schema, &self.roles, notes)?;
        let kind = match &preamble.header {
            Some((header, columns)) => schema.check(header).map(|()| Kind::Table(*columns)),
            None => Kind::of(chunker.ahead()),
        };
        Ok((kind.map_err(|cause| records::Error::Unfit(cause.about(chunker.source().name())))?, preamble))
    }

    fn plan_rows<F: Form>(
        &self,
        form: F,
        selection: &mut Selection,
        chunker: &mut Chunker,
        head: &mut Batch,
        inspect: impl FnOnce(&Columns),
    ) -> Result<Plan<GameWorker<Rows<F>>>, records::Error> {
        let (mut kind, preamble) = self.begin(chunker, head)?;
        let source = chunker.source();
        let pace = if selection.deepest_perft() >= SLOW_PERFT { Pace::UNEVEN } else { Pace::QUICK };
        let Selection { subject, fields } = selection;
        let extras =
            preamble.header.as_ref().map_or(Extras::NamedValues, |(header, _)| Extras::Columns(header));
        let columns = Columns {
            columns: if preamble.is_empty { Vec::new() } else { fields.bind(extras, source, head)? },
            wanted: Arc::clone(&fields.wanted),
            style: fields.style(source),
            file: source.name().to_owned(),
            perft: Perft::default().with_instruction_set(self.instruction_set),
        };
        inspect(&columns);
        if let Kind::Table(table) = &mut kind {
            table.usage.last_copied = last_copied(&columns.columns);
        }
        let has_every_game =
            !matches!(subject, Subject::Positions(plies) if *plies.start() > 0) && self.filter.is_none();
        let keeps_input =
            preamble.header.is_some() && !preamble.has_notes && fields.has_all() && has_every_game;
        let rows = Rows::new(form, subject.clone(), columns, self.instruction_set);
        Ok(Plan { keeps_input, ..self.plan(kind, preamble, rows, pace) })
    }

    fn plan<C>(
        &self,
        kind: Kind,
        preamble: Preamble<GameColumns>,
        collector: C,
        pace: Pace,
    ) -> Plan<GameWorker<C>> {
        let worker = GameWorker {
            kind,
            header: preamble.header.map(|(header, _)| Arc::new(header)),
            starts: Starts { usual: Position::start(self.variant), is_lenient: self.is_lenient },
            filter: self.filter.clone(),
            collector,
            main_line: MainLine::new(self.instruction_set),
        };
        Plan { framing: kind.framing(), worker, pace, announced: preamble.count, keeps_input: false }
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

/// Calls a function on each game.
struct Mapper<F>(Arc<F>);

impl<F> Clone for Mapper<F> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T: Send + 'static, F: Fn(&Game) -> T + Send + Sync + 'static> Collector for Mapper<F> {
    type Item = Made<T>;

    fn take(&mut self, game: &Game, _: Option<u16>, out: &mut Output<Made<T>>) -> Result<(), Cause> {
        out.batch.push_item(out.batch.lines, Ok(self.0(game)), game.text().len());
        Ok(())
    }

    fn reject(&mut self, game: &Game, fault: Fault, batch: &mut Batch<Made<T>>) -> Flow {
        push_bad_game(game, fault, batch)
    }
}
