//! From a name that a user gives to the place of its values: a field, a column of the input, or a tag.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use knightmoves_base::text::quote;

use super::{Ambiguous, Header, Type};
use crate::{Batch, Cause, Mark};

/// A value that a program works out itself.
pub trait OwnField: Copy {
    /// What its values are.
    fn value_type(self) -> Type;

    /// Whether a column or tag of the same name takes its place.
    fn yields(self) -> bool {
        false
    }
}

/// A name, bound to one source.
#[derive(Clone, Debug)]
pub struct Column<F> {
    /// What the output calls it.
    pub name: String,
    /// What stands before its value.
    pub lead: Vec<u8>,
    /// Where its value comes from.
    pub content: Content<F>,
    /// What its values are in a typed table.
    pub value_type: Type,
    /// Finds its value among those that a record names.
    pub wanted: Arc<Wanted>,
}

/// Where the values of a column come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content<F> {
    /// A field that is worked out.
    Own(F),
    /// The row's cell in this column.
    Cell(usize),
    /// The record's value for [`Column::wanted`].
    Value,
    /// That value, or this field if the record has none.
    ValueOr(F),
    /// All the values of a record, as members of a JSON object.
    AllValues,
    /// The members of a row of JSON Lines that have no column.
    OtherMembers,
}

impl<F: Copy> Content<F> {
    /// The field that may have to be worked out.
    pub fn field(self) -> Option<F> {
        if let Self::Own(field) | Self::ValueOr(field) = self { Some(field) } else { None }
    }

    /// The column of the input.
    pub fn cell(self) -> Option<usize> {
        if let Self::Cell(column) = self { Some(column) } else { None }
    }
}

/// The last of the input's columns that the output repeats.
pub fn last_copied<F: Copy>(columns: &[Column<F>]) -> Option<usize> {
    columns.iter().filter_map(|column| column.content.cell()).max()
}

/// The name of a value that records may have, such as a tag.
#[derive(Debug)]
pub struct Wanted {
    name: String,
    is_seen: AtomicBool,
}

impl Wanted {
    /// Finds it among a record's names: exactly, or else in any case.
    #[inline]
    pub fn find<'a, T>(&self, values: impl Iterator<Item = (&'a [u8], T)> + Clone) -> Option<T> {
        let wanted = self.name.as_bytes();
        let exact = values.clone().find(|&(name, _)| name == wanted);
        let (_, value) =
            exact.or_else(|| values.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)))?;
        self.note_seen();
        Some(value)
    }

    /// Whether a record has had it.
    #[inline]
    pub fn is_seen(&self) -> bool {
        self.is_seen.load(Ordering::Relaxed)
    }

    #[inline]
    fn note_seen(&self) {
        if !self.is_seen() {
            self.is_seen.store(true, Ordering::Relaxed);
        }
    }
}

/// What a file has besides what the command reads.
#[derive(Clone, Copy, Debug)]
pub enum Extras<'a> {
    /// Lines with no header.
    Nothing,
    /// The columns of a table.
    Columns(&'a Header),
    /// Each record names its own values.
    NamedValues,
}

/// A name as it was given, for a whole run.
#[derive(Debug)]
pub struct Name<F> {
    own: Option<F>,
    wanted: Arc<Wanted>,
}

impl<F: OwnField> Name<F> {
    /// `own` is the field of that name, if there is one.
    pub fn new(name: &str, own: Option<F>) -> Self {
        Self { own, wanted: Arc::new(Wanted { name: name.to_owned(), is_seen: false.into() }) }
    }

    /// The name.
    pub fn as_str(&self) -> &str {
        &self.wanted.name
    }

    /// The field of that name.
    pub fn own(&self) -> Option<F> {
        self.own
    }

    /// Where its values are in one source. If that has no such column, it is a value that no record has.
    ///
    /// # Errors
    ///
    /// If two columns have the name.
    pub fn bind(&self, extras: Extras) -> Result<Column<F>, Ambiguous> {
        let value_type = self.own.map_or(Type::Text, F::value_type);
        if let Extras::Columns(header) = extras
            && self.own.is_none_or(F::yields)
            && let Some(column) = header.column(self.as_str())?
        {
            self.wanted.note_seen();
            return Ok(self.column(Content::Cell(column), header.value_type(column)));
        }
        let content = match (self.own, extras) {
            (Some(field), Extras::NamedValues) if field.yields() => Content::ValueOr(field),
            (own, _) => own.map_or(Content::Value, Content::Own),
        };
        Ok(self.column(content, value_type))
    }

    pub(super) fn column(&self, content: Content<F>, value_type: Type) -> Column<F> {
        let name = self.as_str().to_owned();
        Column { name, lead: Vec::new(), content, value_type, wanted: Arc::clone(&self.wanted) }
    }

    /// After the last source, warns if it is no field and no record had it. `own_names` tells what the fields are.
    pub fn warn_if_unseen(&self, option: &str, own_names: &str, out: &mut Batch) {
        if self.own.is_none() && !self.wanted.is_seen() {
            let name = quote(self.as_str());
            let text = format!("{option}: no record has {name}, and it is none of {own_names}");
            out.mark(Mark::Warning(Cause::new(text)));
        }
    }
}
