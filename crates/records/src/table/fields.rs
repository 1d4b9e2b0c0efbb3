//! `--fields`: which columns the output has.

use std::sync::Arc;

use knightmoves_base::text::quote;

use super::{Column, Content, Extras, Header, Name, OwnField, RowFormat, RowStyle, RowWriter, Type, as_text};
use crate::columnar::Passed;
use crate::error::refuse;
use crate::{Batch, Chunker, Error, Mark, Source};

type Result<T> = std::result::Result<T, Error>;

/// In the list, it stands for all the input's columns.
const ALL: &str = "*";

/// The list as it was given, for a whole run.
#[derive(Debug)]
pub struct Fields<F> {
    format: RowFormat,
    is_verbatim: bool,
    own_names: &'static str,
    /// Names of the input's whose text is a whole number.
    integers: &'static [&'static str],
    requests: Vec<Name<F>>,
    /// The names of the columns, once the first file has settled them.
    names: Option<Vec<String>>,
    /// Whether a file has had named values, and none has had a header.
    expects_named_values: Option<bool>,
}

/// The columns of the packed rows that follow; see [`Mark::Columns`].
#[derive(Debug)]
pub struct TypedColumns {
    /// What messages call their source.
    pub source: String,
    /// Each with its name.
    pub columns: Vec<(String, TypedColumn)>,
    /// No rows of the columns that pass through.
    pub passed: Option<Passed>,
}

/// Where the values of a typed column are.
#[derive(Clone, Copy, Debug)]
pub enum TypedColumn {
    /// In the next cell of a packed row.
    Packed(Type),
    /// In this one of the columns that pass through from Parquet, as they are.
    Passed(usize),
}

/// A column of the output before its name is final.
struct Named<F> {
    column: Column<F>,
    is_from_star: bool,
}

impl<F: OwnField> Fields<F> {
    /// The list is a row of CSV, so a name with a comma in it can be quoted.
    ///
    /// `own` finds the values that the command works out itself, and `own_names` tells a user what they are.
    pub fn parse(
        list: &str,
        format: RowFormat,
        is_verbatim: bool,
        own_names: &'static str,
        own: impl Fn(&str) -> Option<F>,
    ) -> Result<Self> {
        let mut places = Vec::new();
        let shape = super::Shape::of_line(b',');
        let (cells, outcome) = shape.split(list.as_bytes(), &mut places);
        outcome.map_err(|error| Error::unfit(format_args!("--fields {}: {error}", quote(list))))?;
        let mut requests = Vec::new();
        for name in (0..cells.len()).filter_map(|column| cells.value(column)) {
            match String::from_utf8_lossy(&name).trim() {
                "" => refuse!("--fields {}: expected names between the commas", quote(list)),
                name => requests.push(Name::new(name, own(name))),
            }
        }
        Ok(Self {
            format,
            is_verbatim,
            own_names,
            integers: &[],
            requests,
            names: None,
            expects_named_values: None,
        })
    }

    /// Names the tags and columns of text that are whole numbers in a typed table.
    #[must_use]
    pub fn with_integers(self, integers: &'static [&'static str]) -> Self {
        Self { integers, ..self }
    }

    /// The command's own fields that are asked for.
    pub fn own(&self) -> impl Iterator<Item = F> {
        self.requests.iter().filter_map(Name::own)
    }

    /// How its rows are written.
    pub fn format(&self) -> RowFormat {
        self.format
    }

    /// Whether `*` is among them.
    pub fn has_all(&self) -> bool {
        self.requests.iter().any(|name| name.as_str() == ALL)
    }

    /// How the rows for a source are written, once it has been read from.
    pub fn style(&self, source: &Source) -> RowStyle {
        RowStyle { format: self.format, is_verbatim: self.is_verbatim, is_transcoded: source.is_transcoded() }
    }

    /// The columns that a worker has to write for a file, which is told to read those. `out` gets the header of
    /// CSV if the file is the first, or the columns of a typed table.
    pub fn bind(&mut self, extras: Extras, chunker: &mut Chunker, out: &mut Batch) -> Result<Vec<Column<F>>> {
        let mut named = self.find(extras, chunker.source(), out)?;
        *self.expects_named_values.get_or_insert(true) &= matches!(extras, Extras::NamedValues);
        if matches!(self.format, RowFormat::Json | RowFormat::Packed) {
            make_names_unique(&mut named);
        }
        let mut columns = Vec::from_iter(named.into_iter().map(|named| self.typed(named.column)));
        match &self.names {
            _ if self.format == RowFormat::Json => {}
            Some(names) => columns = rearranged(columns, names, chunker.source().name())?,
            None => self.settle(&columns, out),
        }
        if self.format == RowFormat::Packed {
            let passed = chunker.pass_columns(columns.iter().filter_map(|column| column.content.cell()));
            announce(&mut columns, chunker.source().name(), passed, out);
        }
        chunker.read_columns(columns.iter().filter_map(|column| column.content.cell()));
        for (index, column) in columns.iter_mut().enumerate() {
            if !matches!(column.content, Content::AllValues) {
                column.lead = self.format.lead(&column.name, index == 0);
            }
        }
        if self.has_all() && chunker.is_json_lines() {
            columns.push(Name::new(ALL, None).column(Content::OtherMembers, Type::Text));
        }
        Ok(columns)
    }

    /// The columns of rows that no file gives, so that all must be fields. `out` is as in [`Fields::bind`].
    pub fn bind_own(&mut self, out: &mut Batch) -> Result<Vec<Column<F>>> {
        if let Some(name) = self.requests.iter().find(|name| name.own().is_none()) {
            refuse!("--fields: {} is none of {}", quote(name.as_str()), self.own_names);
        }
        self.bind(Extras::Nothing, &mut Chunker::new(Source::from_reader("", std::io::empty())), out)
    }

    /// Warns of names that no record had, and gives the columns if no source has.
    pub fn finish(&mut self, out: &mut Batch) {
        let names = || self.requests.iter().filter(|name| name.as_str() != ALL);
        if self.expects_named_values == Some(true) {
            names().for_each(|name| name.warn_if_unseen("--fields", self.own_names, out));
        }
        if self.names.is_none() {
            let mut columns = Vec::from_iter(
                names().flat_map(|name| name.bind(Extras::Nothing)).map(|column| self.typed(column)),
            );
            self.settle(&columns, out);
            if self.format == RowFormat::Packed {
                announce(&mut columns, "", None, out);
            }
        }
    }

    fn typed(&self, column: Column<F>) -> Column<F> {
        let is_integer = self.integers.iter().any(|name| name.eq_ignore_ascii_case(&column.name));
        if is_integer { Column { value_type: Type::Integer, ..column } } else { column }
    }

    fn settle(&mut self, columns: &[Column<F>], out: &mut Batch) {
        let names = self.names.insert(columns.iter().map(|column| column.name.clone()).collect());
        if self.format == RowFormat::Csv && !names.is_empty() {
            let style = RowStyle { format: self.format, is_verbatim: self.is_verbatim, is_transcoded: false };
            let mut row = RowWriter::new(out, style);
            for (index, name) in names.iter().enumerate() {
                row.bare(&self.format.lead(name, index == 0));
                row.text(name);
            }
            row.end();
        }
    }

    fn find(&self, extras: Extras, source: &Source, out: &mut Batch) -> Result<Vec<Named<F>>> {
        let file = source.name();
        let mut columns = Vec::new();
        for name in &self.requests {
            let column = match extras {
                _ if name.as_str() != ALL => self.column(name, extras, file)?,
                Extras::NamedValues if self.format == RowFormat::Json => {
                    name.column(Content::AllValues, Type::Text)
                }
                Extras::NamedValues => {
                    refuse!(
                        "--fields: the records of {file} may differ in their names, so * needs --format json"
                    )
                }
                Extras::Nothing => {
                    out.note(format_args!("{file} has no header, so * adds no columns"));
                    continue;
                }
                Extras::Columns(header) => {
                    columns.extend(all_columns(header, source)?);
                    continue;
                }
            };
            columns.push(Named { column, is_from_star: false });
        }
        Ok(columns)
    }

    fn column(&self, name: &Name<F>, extras: Extras, file: &str) -> Result<Column<F>> {
        let Ok(column) = name.bind(extras) else {
            refuse!("--fields: {file} has more than one column {}", quote(name.as_str()))
        };
        let unknown = format!("--fields: {} is none of {}", quote(name.as_str()), self.own_names);
        match (column.content, extras) {
            (Content::Value, Extras::Nothing) => refuse!("{unknown}, and {file} has no header"),
            (Content::Value, Extras::Columns(header)) => {
                if header.names.iter().any(|name| str::from_utf8(name).is_err()) {
                    refuse!(
                        "{unknown}, nor a column of {file}, whose header is not UTF-8; name its --encoding"
                    )
                }
                refuse!("{unknown}, nor a column of {file}, which has {}", header.listed())
            }
            _ => Ok(column),
        }
    }
}

/// Tells whoever takes the packed rows what their columns are, and leaves out those that pass through.
fn announce<F: Copy>(columns: &mut Vec<Column<F>>, source: &str, passed: Option<Passed>, out: &mut Batch) {
    let mut typed = Vec::new();
    let mut passing = 0;
    columns.retain(|column| {
        let passes = passed.is_some() && column.content.cell().is_some();
        let place =
            if passes { TypedColumn::Passed(passing) } else { TypedColumn::Packed(column.value_type) };
        typed.push((column.name.clone(), place));
        passing += usize::from(passes);
        !passes
    });
    out.mark(Mark::Columns(Arc::new(TypedColumns { source: source.to_owned(), columns: typed, passed })));
}

fn all_columns<F: OwnField>(header: &Header, source: &Source) -> Result<Vec<Named<F>>> {
    let column = |(column, heading): (usize, &Vec<u8>)| {
        let name = as_text(heading, source.is_transcoded());
        let name = name.map_err(|error| {
            Error::unfit(format_args!("{}: the heading {}: {error}", source.name(), quote(heading)))
        })?;
        let column = Name::new(name, None).column(Content::Cell(column), header.value_type(column));
        Ok(Named { column, is_from_star: true })
    };
    header.names.iter().enumerate().map(column).collect()
}

/// An object keeps one value for a key. The command's own keep their names, and the others are told apart
/// as pandas does it: `moves`, `moves.1`.
fn make_names_unique<F>(columns: &mut [Named<F>]) {
    let (given, from_star): (Vec<_>, Vec<_>) = columns.iter_mut().partition(|column| !column.is_from_star);
    let mut uses = std::collections::HashMap::<String, usize>::new();
    for Named { column, .. } in given.into_iter().chain(from_star) {
        while let Some(count) = uses.get_mut(&column.name) {
            *count += 1;
            column.name = format!("{}.{count}", column.name);
        }
        uses.insert(column.name.clone(), 0);
    }
}

/// A later file's columns in the order of the first's, since all rows stand under one header.
fn rearranged<F>(mut columns: Vec<Column<F>>, names: &[String], file: &str) -> Result<Vec<Column<F>>> {
    let mut arranged = Vec::new();
    for name in names {
        let exact = columns.iter().position(|column| column.name == *name);
        let alike = || columns.iter().position(|column| column.name.to_lowercase() == name.to_lowercase());
        let Some(found) = exact.or_else(alike) else {
            refuse!("{file}: * lacks the first file's column {}", quote(name))
        };
        arranged.push(columns.remove(found));
    }
    match columns.first() {
        Some(extra) => refuse!("{file}: * has the column {}, which the first file lacks", quote(&extra.name)),
        None => Ok(arranged),
    }
}
