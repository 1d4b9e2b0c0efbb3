//! One pass over any number of sources, for a program that drives [`knightmoves_records`] itself.

use std::sync::Arc;

use knightmoves_position::pgn::{MainLine, Omit};
use knightmoves_position::{Perft, PerftError, Position};
use knightmoves_records::table::preamble::{self, Preamble};
use knightmoves_records::table::{Extras, Fields, RowFormat, last_copied};
use knightmoves_records::{Batch, Chunker, Error, Pace, Plan, Worker};

use crate::choice::Criteria;
use crate::form::{Form, Items, Layout, Text};
use crate::kind::{GameColumns, GameSchema, Kind};
use crate::row::Evaluator;
use crate::rows::{Rows, Writer};
use crate::starts::Starts;
use crate::worker::GameWorker;
use crate::{Field, Game, Reader, Subject};

/// A perft this deep may take long enough to be worth sharing out position by position.
const SLOW_PERFT: u32 = 2;
/// The tags that are whole numbers in a typed table.
const INTEGERS: [&str; 2] = ["WhiteElo", "BlackElo"];

/// What a [`Run`] writes.
#[derive(Debug)]
#[non_exhaustive]
pub enum Output {
    /// A table; see [`Run::table`].
    Table(Fields<Field>),
    /// Each game as it is written. A row or a line of EPD becomes a tidy game, with its columns or opcodes as tags.
    Copy,
    /// Each game in the export form of PGN, without some parts. Its variations are checked too.
    Tidy(Omit),
    /// A line of EPD as it is written, and any other position with its clocks.
    Epd,
}

/// A [`Reader`]'s pass over some sources in turn. What it has seen of one counts for the next, in leaving out repeats
/// and towards a limit.
///
/// Each method that plans reads what stands before a source's first game, and puts any notes and header in `head`.
#[derive(Debug)]
pub struct Run {
    pub(crate) reader: Reader,
    subject: Subject,
    criteria: Criteria,
}

/// What is known of a source before its first game.
struct Head {
    kind: Kind,
    preamble: Preamble<GameColumns>,
}

impl Head {
    fn extras(&self) -> Extras<'_> {
        self.preamble.header.as_ref().map_or(Extras::NamedValues, |(header, _)| Extras::Columns(header))
    }

    /// For a form that may look at any cell.
    fn read_all_columns(&mut self, chunker: &mut Chunker) {
        if let Kind::Table(table) = &mut self.kind {
            table.usage.last_copied = Some(table.shape.width - 1);
            chunker.read_columns(0..table.shape.width);
        }
    }
}

impl Run {
    /// A run that has seen nothing yet.
    ///
    /// # Errors
    ///
    /// If the reader's [`Choice`](crate::Choice) does not fit the subject.
    pub fn new(reader: &Reader, subject: Subject) -> Result<Self, Error> {
        let criteria = Criteria::new(&reader.choice, &subject, reader.names.is_some())?;
        check_depth("--where", criteria.fields())?;
        Ok(Self { reader: reader.clone(), subject, criteria })
    }

    /// A table whose list has names between commas: of [fields](Field), of the input's tags, opcodes or columns, or
    /// `*` for all of those. `is_verbatim` leaves out the guard against formulas in CSV.
    ///
    /// # Errors
    ///
    /// If the list is malformed, or a perft is too deep.
    pub fn table(&self, list: &str, format: RowFormat, is_verbatim: bool) -> Result<Output, Error> {
        let field = |name: &str| self.subject.field(name, self.reader.names.is_some());
        let fields = Fields::parse(list, format, is_verbatim, self.subject.own_names(), field)?;
        check_depth("--fields", fields.own())?;
        Ok(Output::Table(fields.with_integers(&INTEGERS)))
    }

    /// The plan for writing a source. Without `keep_going`, a worker reads no further than a bad game.
    ///
    /// # Errors
    ///
    /// If the start of the source cannot be read, it holds no games, or its columns do not fit the output's.
    pub fn plan_text(
        &self,
        output: &mut Output,
        keep_going: bool,
        chunker: &mut Chunker,
        head: &mut Batch,
    ) -> Result<Plan<impl Worker<Item = ()> + use<>>, Error> {
        self.plan_with_named_worker(output, keep_going, chunker, head)
    }

    /// [`Run::plan_text`], for a caller that has to store the worker.
    pub(crate) fn plan_with_named_worker(
        &self,
        output: &mut Output,
        keep_going: bool,
        chunker: &mut Chunker,
        notes: &mut Batch,
    ) -> Result<Plan<GameWorker<Text>>, Error> {
        let mut head = self.begin(chunker, notes)?;
        let keeps_games = self.reader.choice.keeps_all() && self.reader.filter.is_none();
        let (layout, keeps_all_of_each) = match output {
            Output::Table(fields) => {
                let is_empty = head.preamble.is_empty;
                let columns =
                    if is_empty { Vec::new() } else { fields.bind(head.extras(), chunker, notes)? };
                if let Kind::Table(table) = &mut head.kind {
                    table.usage.last_copied = last_copied(&columns);
                }
                let skips_games = matches!(&self.subject, Subject::Positions(plies) if *plies.start() > 0);
                let keeps_all = head.preamble.header.is_some() && fields.has_all() && !skips_games;
                (Layout::Table(columns, fields.style(chunker.source())), keeps_all)
            }
            Output::Epd => (Layout::Epd, false),
            Output::Copy | Output::Tidy(_) => {
                head.read_all_columns(chunker);
                let tidy = if let Output::Tidy(omitted) = *output { Some(omitted) } else { None };
                let omitted = tidy.unwrap_or_default();
                let keeps_stray_comments = keeps_games && !omitted.contains(Omit::COMMENTS);
                let keeps_all = head.kind == Kind::Pgn && omitted.is_empty() && self.reader.names.is_none();
                (Layout::Pgn { tidy, keeps_stray_comments }, keeps_all)
            }
        };
        let keeps_input = keeps_games && keeps_all_of_each && !head.preamble.has_notes;
        Ok(Plan { keeps_input, ..self.plan(head, Text { layout, keep_going }, chunker)? })
    }

    /// The plan for making an item of each game, such as its part of [`Continuations`](crate::Continuations). A bad
    /// game is a fault. Of a table, `make` sees the columns that the game is read from, and `Result`.
    ///
    /// # Errors
    ///
    /// If the start of the source cannot be read, or it holds no games.
    pub fn plan_items<T: Send + 'static, M: Fn(&Game) -> T + Send + Sync + 'static>(
        &self,
        make: M,
        chunker: &mut Chunker,
        notes: &mut Batch,
    ) -> Result<Plan<impl Worker<Item = T> + use<T, M>>, Error> {
        let head = self.begin(chunker, notes)?;
        chunker.read_columns(
            head.preamble.header.as_ref().and_then(|(header, _)| header.column("Result").ok()?),
        );
        self.plan(head, Items::with_faults(move |game, _| make(game)), chunker)
    }

    /// For a form that may look at all of a game.
    pub(crate) fn plan_whole<F: Form>(
        &self,
        form: F,
        chunker: &mut Chunker,
        notes: &mut Batch,
    ) -> Result<Plan<GameWorker<F>>, Error> {
        let mut head = self.begin(chunker, notes)?;
        head.read_all_columns(chunker);
        self.plan(head, form, chunker)
    }

    /// After the last source: warns of names that no record had, and gives a table its columns if no source has.
    pub fn finish(&self, output: Option<&mut Output>, tail: &mut Batch) {
        self.criteria.finish(self.subject.own_names(), tail);
        if let Some(Output::Table(fields)) = output {
            fields.finish(tail);
        }
    }

    fn begin(&self, chunker: &mut Chunker, notes: &mut Batch) -> Result<Head, Error> {
        if self.reader.is_pgn {
            return Ok(Head { kind: Kind::Pgn, preamble: Preamble::default() });
        }
        let schema = GameSchema { roles: &self.reader.roles };
        let preamble = preamble::read(chunker, &schema, &self.reader.roles, notes)?;
        let kind = match &preamble.header {
            Some((header, columns)) => {
                chunker.read_columns(columns.read());
                schema.check(header).map(|()| Kind::Table(*columns))
            }
            None => Kind::of(chunker.ahead()),
        };
        Ok(Head { kind: kind.map_err(|cause| Error::Unfit(cause.about(chunker.source().name())))?, preamble })
    }

    fn plan<F: Form>(
        &self,
        mut head: Head,
        form: F,
        chunker: &mut Chunker,
    ) -> Result<Plan<GameWorker<F>>, Error> {
        let Reader { variant, is_lenient, instruction_set, .. } = self.reader;
        let file = chunker.source().name().to_owned();
        let chooser = self.criteria.bind(head.extras(), &file)?;
        let cells = || chooser.columns().filter_map(|column| column.content.cell());
        chunker.read_columns(cells());
        if let Kind::Table(table) = &mut head.kind {
            table.usage.last_copied = table.usage.last_copied.max(cells().max());
        }
        let fields =
            form.columns().iter().chain(chooser.columns()).filter_map(|column| column.content.field());
        let pace =
            if fields.map(Field::depth).max() >= Some(SLOW_PERFT) { Pace::UNEVEN } else { Pace::QUICK };
        let evaluator = Evaluator {
            file,
            is_transcoded: chunker.source().is_transcoded(),
            perft: Arc::new(Perft::default().with_instruction_set(instruction_set)),
        };
        let writer =
            Writer { form, chooser: (!self.reader.choice.keeps_all()).then_some(chooser), evaluator };
        let worker = GameWorker {
            kind: head.kind,
            header: head.preamble.header.map(|(header, _)| Arc::new(header)),
            starts: Starts { usual: Position::start(variant), is_lenient },
            filter: self.reader.filter.clone(),
            rows: Rows::new(self.subject.clone(), writer, self.reader.names.clone(), instruction_set),
            main_line: MainLine::new(instruction_set),
        };
        let sieve = self.criteria.sieve.clone();
        Ok(Plan {
            framing: head.kind.framing(),
            worker,
            pace,
            announced: head.preamble.count,
            keeps_input: false,
            sieve,
        })
    }
}

fn check_depth(option: &str, mut fields: impl Iterator<Item = Field>) -> Result<(), Error> {
    if fields.any(|field| field.depth() > Perft::MAX_DEPTH) {
        return Err(Error::unfit(format_args!("{option}: {}", PerftError::TooDeep)));
    }
    Ok(())
}
