//! A choice at work: its names resolved for a run, and then bound to each source.

use std::borrow::Cow;

use knightmoves_base::text::quote;
use knightmoves_position::{Color, Position, Role, Setup};
use knightmoves_records::table::{Content, Extras, Name, RowFormat, RowStyle, RowWriter, as_text};
use knightmoves_records::{Batch, Cause, Error, RowKey, Sieve};
use twox_hash::XxHash3_128;

use super::{Choice, Clause, Target};
use crate::fields::Meaning;
use crate::row::{Column, Evaluator, Row};
use crate::{Field, Game, Subject};

/// What tells games apart, besides their start and moves.
const PLAYERS: [&str; 2] = ["White", "Black"];

/// A choice for one run.
#[derive(Debug)]
pub(crate) struct Criteria {
    clauses: Vec<(Clause, Vec<Name<Field>>)>,
    targets: Vec<Target>,
    likeness: Likeness,
    /// The values that count towards it.
    unique: Vec<Name<Field>>,
    /// It makes the choices that need the rows before, or their number.
    pub(crate) sieve: Option<Sieve>,
}

/// What makes two rows the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Likeness {
    Nothing,
    Values,
    Game,
    Position,
}

impl Criteria {
    pub(crate) fn new(choice: &Choice, subject: &Subject, has_opening_names: bool) -> Result<Self, Error> {
        let name = |name: &str| Name::new(name, subject.field(name, has_opening_names));
        let mut clauses = Vec::new();
        let mut of_numbers = Vec::new();
        for clause in &choice.clauses {
            let names = Vec::from_iter(clause.names.iter().map(|text| name(text)));
            match (names.iter().find_map(numbering), names.len()) {
                (None, _) => clauses.push((clause.clone(), names)),
                (Some(meaning), 1) => of_numbers.push((clause.clone(), meaning)),
                _ => return Err(Error::unfit("--where: game and line each need a clause of their own")),
            }
        }
        let (likeness, unique) = match (&choice.unique, subject) {
            (None, _) => (Likeness::Nothing, Vec::new()),
            (Some(names), _) if !names.is_empty() => {
                (Likeness::Values, names.iter().map(|text| name(text)).collect())
            }
            (_, Subject::Games) => (Likeness::Game, PLAYERS.map(name).into()),
            (_, Subject::Positions(_)) => (Likeness::Position, Vec::new()),
        };
        if let Some(name) = unique.iter().find(|name| name.as_str().is_empty() || numbering(name).is_some()) {
            return Err(Error::unfit(format_args!("--unique cannot go by {}", quote(name.as_str()))));
        }
        if choice.is_for_either_side && choice.pattern.is_none() {
            return Err(Error::unfit("--either-side needs --reaches, --material or --has"));
        }
        let mirrored =
            choice.pattern.iter().filter(|_| choice.is_for_either_side).map(|pattern| pattern.mirrored());
        let targets = choice.pattern.iter().cloned().chain(mirrored).map(Target::from).collect();
        let needs_sieve = likeness != Likeness::Nothing || choice.limit.is_some() || !of_numbers.is_empty();
        let sieve = needs_sieve.then(|| Sieve::new(choice.limit, Box::new(number_test(of_numbers))));
        Ok(Self { clauses, targets, likeness, unique, sieve })
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = Field> {
        self.clauses.iter().flat_map(|(_, names)| names).chain(&self.unique).filter_map(Name::own)
    }

    pub(crate) fn bind(&self, extras: Extras, file: &str) -> Result<Chooser, Error> {
        let column = |name: &Name<Field>| {
            let ambiguous =
                |_| Error::unfit(format_args!("{file} has more than one column {}", quote(name.as_str())));
            name.bind(extras).map_err(ambiguous)
        };
        let test = |(clause, names): &(Clause, Vec<_>)| {
            let columns: Vec<_> = names.iter().map(column).collect::<Result<_, _>>()?;
            let is_in_cell_of_moves =
                |content| matches!((content, extras), (Content::Value, Extras::Columns(_)));
            let needs_moves = columns.iter().any(|column| is_in_cell_of_moves(column.content));
            let needs_row = needs_moves
                || !clause.is_ascii()
                || columns.iter().any(|column| column.content.field().is_some());
            Ok::<_, Error>(Test { clause: clause.clone(), columns, needs_row, needs_moves })
        };
        Ok(Chooser {
            tests: self.clauses.iter().map(test).collect::<Result<_, _>>()?,
            targets: self.targets.clone(),
            likeness: self.likeness,
            unique: self.unique.iter().map(column).collect::<Result<_, _>>()?,
            marks_rows: self.sieve.is_some(),
            scratch: Scratch::default(),
        })
    }

    /// Warns of names that no record had, since a slip in one would silently keep nothing.
    pub(crate) fn finish(&self, own_names: &str, out: &mut Batch) {
        for name in self.clauses.iter().flat_map(|(_, names)| names) {
            name.warn_if_unseen("--where", own_names, out);
        }
        for name in self.unique.iter().filter(|_| self.likeness == Likeness::Values) {
            name.warn_if_unseen("--unique", own_names, out);
        }
    }
}

/// The field, if it is one of the two that are known only once the rows are in order.
fn numbering(name: &Name<Field>) -> Option<Meaning> {
    name.own().map(|field| field.meaning).filter(|meaning| matches!(meaning, Meaning::Game | Meaning::Line))
}

fn number_test(clauses: Vec<(Clause, Meaning)>) -> impl Fn(u64, u64) -> bool {
    move |game, line| {
        clauses.iter().all(|(clause, meaning)| {
            let number = if *meaning == Meaning::Game { game } else { line };
            clause.matches(itoa::Buffer::new().format(number).as_bytes()) != clause.is_negated()
        })
    }
}

/// A clause with the places of its values.
#[derive(Clone, Debug)]
struct Test {
    clause: Clause,
    columns: Vec<Column>,
    /// Whether the tags may leave it open.
    needs_row: bool,
    /// Whether it names no column of a table, and so looks for a tag in the cell that holds the game.
    needs_moves: bool,
}

/// Room that a worker keeps from row to row.
#[derive(Debug, Default)]
struct Scratch {
    field: Batch,
    key: Vec<u8>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A choice for one worker on one source.
#[derive(Clone, Debug)]
pub(crate) struct Chooser {
    tests: Vec<Test>,
    /// A position must fit one of them, if there are any.
    targets: Vec<Target>,
    likeness: Likeness,
    unique: Vec<Column>,
    pub(crate) marks_rows: bool,
    scratch: Scratch,
}

impl Chooser {
    pub(crate) fn columns(&self) -> impl Iterator<Item = &Column> {
        self.tests.iter().flat_map(|test| &test.columns).chain(&self.unique)
    }

    /// False if a game's tags rule it out.
    pub(crate) fn admits(&self, game: &Game, is_transcoded: bool) -> bool {
        let may_hold = |Test { clause, columns, needs_row, needs_moves }: &Test| {
            let mut is_matched = false;
            for column in columns {
                let value = input(column, game);
                let is_open = match &value {
                    None => *needs_moves || column.content.field().is_some(),
                    Some(value) => *needs_row && as_text(value, is_transcoded).is_err(),
                };
                if is_open {
                    return true;
                }
                is_matched |= clause.matches(&value.unwrap_or_default());
            }
            is_matched != clause.is_negated()
        };
        self.tests.iter().all(may_hold)
    }

    #[inline]
    pub(crate) fn is_reached_in(&self, game: &Game) -> bool {
        self.targets.is_empty() || self.targets.iter().any(|target| target.find_in(game).next().is_some())
    }

    /// Whether a position fits; `None` if no later one can either.
    #[inline]
    pub(crate) fn fits(&self, position: &Position) -> Option<bool> {
        let fits = self.targets.is_empty() || self.targets.iter().any(|target| target.fits(position));
        (fits || self.targets.iter().any(|target| target.may_follow(position))).then_some(fits)
    }

    /// What the sieve is to know of a row; `None` if a clause fails.
    pub(crate) fn key(&mut self, row: Row, evaluator: &Evaluator) -> Result<Option<RowKey>, Cause> {
        let Scratch { field, key } = &mut self.scratch;
        for Test { clause, columns, .. } in self.tests.iter().filter(|test| test.needs_row) {
            let mut is_matched = false;
            for column in columns {
                let value = value(column, row, evaluator, field)?;
                if !clause.is_ascii() {
                    as_text(&value, evaluator.is_transcoded)?;
                }
                is_matched |= clause.matches(&value);
            }
            if is_matched == clause.is_negated() {
                return Ok(None);
            }
        }
        key.clear();
        for column in &self.unique {
            let value = value(column, row, evaluator, field)?;
            // A tidy game has `?` for a player who was not named.
            let value = if self.likeness == Likeness::Game && *value == *b"?" { &[] } else { &*value };
            key.extend(value.len().to_le_bytes());
            key.extend_from_slice(value);
        }
        match (self.likeness, row.ply) {
            (Likeness::Nothing, _) => return Ok(Some(RowKey::Distinct)),
            (Likeness::Position, Ok(ply)) => push_position(ply.position, key),
            (Likeness::Game, _) => {
                let start = row.game.start();
                push_position(start, key);
                key.extend(
                    [start.halfmove_clock(), start.fullmove_number()].map(u32::to_le_bytes).as_flattened(),
                );
                key.extend(row.game.moves().iter().flat_map(|played| played.to_bits().to_le_bytes()));
            }
            _ => {}
        }
        Ok(Some(RowKey::Hash(XxHash3_128::oneshot(key))))
    }
}

/// The record's own value for a column.
#[inline]
fn input<'a>(column: &Column, game: &'a Game) -> Option<Cow<'a, [u8]>> {
    match column.content {
        Content::Cell(cell) => game.cells().value(cell),
        Content::Own(_) => None,
        _ => game.value(&column.wanted),
    }
}

/// That, or the field as `plain` writes it. It is empty if it is missing.
fn value<'a>(
    column: &Column,
    row: Row<'a>,
    evaluator: &Evaluator,
    room: &'a mut Batch,
) -> Result<Cow<'a, [u8]>, Cause> {
    match (input(column, row.game), column.content.field()) {
        (None, Some(field)) => {
            room.clear_output();
            let style = RowStyle {
                format: RowFormat::Plain,
                is_verbatim: true,
                is_transcoded: evaluator.is_transcoded,
            };
            evaluator.write_field(field.meaning, column, row, &mut RowWriter::new(room, style))?;
            Ok(room.output().into())
        }
        (value, _) => Ok(value.unwrap_or_default()),
    }
}

/// All that the first four fields of its FEN say.
fn push_position(position: &Position, key: &mut Vec<u8>) {
    let Setup { placement, turn, castling_rooks, en_passant, .. } = (*position).into();
    let sets = Role::ALL.map(|role| placement.by_role(role)).into_iter();
    for set in sets.chain([placement.by_color(Color::White), castling_rooks]) {
        key.extend(set.bits().to_le_bytes());
    }
    key.extend([turn as u8, en_passant.map_or(0, |square| square.index() as u8)]);
}
