//! `--fields`: which columns the output has.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Header, RowFormat, RowStyle, RowWriter, Sink, as_text};
use crate::error::refuse;
use crate::{Batch, Cause, Error, Mark, Source};
use knightmoves_base::text::quote;

type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug)]
enum Request<F> {
    Own(F),
    /// One of the input's, by name.
    Input,
    /// All of the input's.
    All,
}

/// The list as it was given, for a whole run.
#[derive(Debug)]
pub struct Fields<F> {
    format: RowFormat,
    is_verbatim: bool,
    own_names: &'static str,
    requests: Vec<(String, Request<F>)>,
    /// The names of the columns, once the first file has settled them.
    names: Option<Vec<String>>,
    /// One for each request.
    pub wanted: Arc<[Wanted]>,
    /// Whether a file has had named values, and none has had a header.
    expects_named_values: Option<bool>,
}

/// A column of the output, for one file.
#[derive(Clone, Debug)]
pub struct Column<F> {
    /// Its name.
    pub name: String,
    /// What stands before its value.
    pub lead: Vec<u8>,
    /// Where its value comes from.
    pub content: Content<F>,
}

/// Where the values of a column come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content<F> {
    /// A field that is worked out.
    Own(F),
    /// The row's cell in this column.
    Cell(usize),
    /// The record's value for one of [`Fields::wanted`].
    Value(usize),
    /// All the values of a record, as members of a JSON object.
    AllValues,
}

/// The last of the input's columns that the output repeats.
pub fn last_copied<F>(columns: &[Column<F>]) -> Option<usize> {
    columns
        .iter()
        .filter_map(|column| if let Content::Cell(cell) = column.content { Some(cell) } else { None })
        .max()
}

/// The name of a value that records may have, such as a tag.
#[derive(Debug)]
pub struct Wanted {
    /// The name.
    pub name: String,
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
        if !self.is_seen.load(Ordering::Relaxed) {
            self.is_seen.store(true, Ordering::Relaxed);
        }
        Some(value)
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

/// A column of the output before its name is final.
struct Named<F> {
    name: String,
    content: Content<F>,
    is_from_star: bool,
}

impl<F: Copy> Fields<F> {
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
            let name = String::from_utf8_lossy(&name).trim().to_owned();
            let request = match name.as_str() {
                "" => refuse!("--fields {}: expected names between the commas", quote(list)),
                "*" => Request::All,
                name => own(name).map_or(Request::Input, Request::Own),
            };
            requests.push((name, request));
        }
        let wanted =
            requests.iter().map(|(name, _)| Wanted { name: name.clone(), is_seen: false.into() }).collect();
        Ok(Self { format, is_verbatim, own_names, requests, names: None, wanted, expects_named_values: None })
    }

    /// The command's own fields that are asked for.
    pub fn own(&self) -> impl Iterator<Item = F> {
        self.requests
            .iter()
            .filter_map(|&(_, request)| if let Request::Own(field) = request { Some(field) } else { None })
    }

    /// Whether `*` is among them.
    pub fn has_all(&self) -> bool {
        self.requests.iter().any(|(_, request)| matches!(request, Request::All))
    }

    /// How the rows for a source are written, once it has been read from.
    pub fn style(&self, source: &Source) -> RowStyle {
        RowStyle { format: self.format, is_verbatim: self.is_verbatim, is_transcoded: source.is_transcoded() }
    }

    /// The columns for a file. The first file's names are written as the header of CSV.
    pub fn bind(&mut self, extras: Extras, source: &Source, out: &mut Batch) -> Result<Vec<Column<F>>> {
        let mut columns = self.find(extras, source, out)?;
        *self.expects_named_values.get_or_insert(true) &= matches!(extras, Extras::NamedValues);
        match &self.names {
            _ if self.format == RowFormat::Json => make_names_unique(&mut columns),
            Some(names) => columns = rearranged(columns, names, source.name())?,
            None => self.settle(columns.iter().map(|column| column.name.clone()).collect(), out),
        }
        let column = |(index, named): (usize, Named<F>)| Column {
            lead: if matches!(named.content, Content::AllValues) {
                Vec::new()
            } else {
                self.format.lead(&named.name, index == 0)
            },
            content: named.content,
            name: named.name,
        };
        Ok(columns.into_iter().enumerate().map(column).collect())
    }

    /// Warns of names that no record had, and writes the header of CSV if no source has settled it.
    pub fn finish(&mut self, out: &mut Batch) {
        for ((name, request), wanted) in self.requests.iter().zip(&*self.wanted) {
            let is_unseen = matches!(request, Request::Input) && !wanted.is_seen.load(Ordering::Relaxed);
            if is_unseen && self.expects_named_values == Some(true) {
                let text =
                    format!("--fields: no record has {}, and it is none of {}", quote(name), self.own_names);
                out.mark(Mark::Warning(Cause::new(text)));
            }
        }
        if self.names.is_none() {
            let named = self.requests.iter().filter(|(_, request)| !matches!(request, Request::All));
            self.settle(named.map(|(name, _)| name.clone()).collect(), out);
        }
    }

    fn settle(&mut self, names: Vec<String>, out: &mut Batch) {
        let names = self.names.insert(names);
        if self.format == RowFormat::Csv && !names.is_empty() {
            let style = RowStyle { format: self.format, is_verbatim: self.is_verbatim, is_transcoded: false };
            let mut row = RowWriter::new(out, style);
            for (index, name) in names.iter().enumerate() {
                row.begin(&self.format.lead(name, index == 0));
                row.text(name);
            }
            row.end();
        }
    }

    fn find(&self, extras: Extras, source: &Source, out: &mut Batch) -> Result<Vec<Named<F>>> {
        let file = source.name();
        let mut columns = Vec::new();
        for (index, (name, request)) in self.requests.iter().enumerate() {
            let content = match (request, extras) {
                (&Request::Own(field), _) => Content::Own(field),
                (Request::Input, Extras::NamedValues) => Content::Value(index),
                (Request::Input, Extras::Columns(header)) => {
                    Content::Cell(self.column(name, Some(header), file)?)
                }
                (Request::Input, Extras::Nothing) => Content::Cell(self.column(name, None, file)?),
                (Request::All, Extras::NamedValues) if self.format == RowFormat::Json => Content::AllValues,
                (Request::All, Extras::NamedValues) => {
                    refuse!(
                        "--fields: the records of {file} may differ in their names, so * needs --format json"
                    )
                }
                (Request::All, Extras::Nothing) => {
                    out.note(format_args!("{file} has no header, so * adds no columns"));
                    continue;
                }
                (Request::All, Extras::Columns(header)) => {
                    columns.extend(all_columns(header, source)?);
                    continue;
                }
            };
            columns.push(Named { name: name.clone(), content, is_from_star: false });
        }
        Ok(columns)
    }

    fn column(&self, name: &str, header: Option<&Header>, file: &str) -> Result<usize> {
        let unknown = format!("--fields: {} is none of {}", quote(name), self.own_names);
        let Some(header) = header else { refuse!("{unknown}, and {file} has no header") };
        match header.column(name) {
            Ok(Some(column)) => Ok(column),
            Ok(None) if header.names.iter().any(|name| str::from_utf8(name).is_err()) => {
                refuse!("{unknown}, nor a column of {file}, whose header is not UTF-8; name its --encoding")
            }
            Ok(None) => refuse!("{unknown}, nor a column of {file}, which has {}", header.listed()),
            Err(_) => refuse!("--fields: {file} has more than one column {}", quote(name)),
        }
    }
}

fn all_columns<F>(header: &Header, source: &Source) -> Result<Vec<Named<F>>> {
    let column = |(column, heading): (usize, &Vec<u8>)| {
        let name = as_text(heading, source.is_transcoded());
        let name = name.map_err(|error| {
            Error::unfit(format_args!("{}: the heading {}: {error}", source.name(), quote(heading)))
        })?;
        Ok(Named { name: name.to_owned(), content: Content::Cell(column), is_from_star: true })
    };
    header.names.iter().enumerate().map(column).collect()
}

/// An object keeps one value for a key. The command's own keep their names, and the others are told apart
/// as pandas does it: `moves`, `moves.1`.
fn make_names_unique<F>(columns: &mut [Named<F>]) {
    let (given, from_star): (Vec<_>, Vec<_>) = columns.iter_mut().partition(|column| !column.is_from_star);
    let mut uses = std::collections::HashMap::<String, usize>::new();
    for column in given.into_iter().chain(from_star) {
        while let Some(count) = uses.get_mut(&column.name) {
            *count += 1;
            column.name = format!("{}.{count}", column.name);
        }
        uses.insert(column.name.clone(), 0);
    }
}

/// A later file's columns in the order of the first's, since all rows stand under one header.
fn rearranged<F>(mut columns: Vec<Named<F>>, names: &[String], file: &str) -> Result<Vec<Named<F>>> {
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
