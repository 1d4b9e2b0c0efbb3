//! `--fields`: which columns the output has.

use anyhow::{Context, Result, bail};

use super::rows::as_text;
use super::{Header, RowFormat, RowWriter};
use crate::stream::message::{self, quote};
use crate::stream::{Batch, Sink, Source};

/// The values that a command works out itself.
pub trait OwnField: Copy {
    /// For messages.
    const NAMES: &'static str;

    fn from_name(name: &str) -> Option<Self>;
}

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
    pub format: RowFormat,
    requests: Vec<(String, Request<F>)>,
    /// The names of the columns, once the first file has settled them.
    names: Option<Vec<String>>,
}

/// A column of the output, for one file.
#[derive(Clone, Debug)]
pub struct Column<F> {
    /// What stands before its value.
    pub lead: Vec<u8>,
    pub content: Content<F>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content<F> {
    Own(F),
    /// The row's cell in this column.
    Cell(usize),
}

/// A column of the output before its name is final.
struct Named<F> {
    name: String,
    content: Content<F>,
    is_from_star: bool,
}

impl<F: OwnField> Fields<F> {
    /// The list is a row of CSV, so a name with a comma in it can be quoted.
    pub fn parse(list: &str, format: RowFormat) -> Result<Self> {
        let mut places = Vec::new();
        let shape = super::Shape::of_line(b',');
        let (cells, outcome) = shape.split(list.as_bytes(), &mut places);
        outcome.with_context(|| format!("--fields {}", quote(list)))?;
        let mut requests = Vec::new();
        for name in (0..cells.len()).filter_map(|column| cells.value(column)) {
            let name = String::from_utf8_lossy(&name).trim().to_owned();
            let request = match name.as_str() {
                "" => bail!("--fields {}: expected names between the commas", quote(list)),
                "*" => Request::All,
                name => F::from_name(name).map_or(Request::Input, Request::Own),
            };
            requests.push((name, request));
        }
        Ok(Self { format, requests, names: None })
    }

    /// The command's own fields that are asked for.
    pub fn own(&self) -> impl Iterator<Item = F> {
        self.requests
            .iter()
            .filter_map(|&(_, request)| if let Request::Own(field) = request { Some(field) } else { None })
    }

    /// Adds one of the command's own fields.
    pub fn push(&mut self, name: &str) {
        self.requests.extend(F::from_name(name).map(|field| (name.to_owned(), Request::Own(field))));
    }

    /// The columns for a file. The first file's names are written as the header of CSV.
    pub fn bind(
        &mut self,
        header: Option<&Header>,
        source: &Source,
        sink: &mut Sink,
    ) -> Result<Vec<Column<F>>> {
        let mut columns = self.find(header, source)?;
        match &self.names {
            _ if self.format == RowFormat::Json => make_names_unique(&mut columns),
            Some(names) => columns = rearranged(columns, names).with_context(|| source.name.clone())?,
            None => self.settle(columns.iter().map(|column| column.name.clone()).collect(), sink)?,
        }
        let column = |(index, named): (usize, Named<F>)| Column {
            lead: self.format.lead(&named.name, index == 0),
            content: named.content,
        };
        Ok(columns.into_iter().enumerate().map(column).collect())
    }

    /// Writes the header of CSV, if no file had any rows to settle it.
    pub fn finish(&mut self, sink: &mut Sink) -> Result<()> {
        if self.names.is_some() {
            return Ok(());
        }
        let named = self.requests.iter().filter(|(_, request)| !matches!(request, Request::All));
        self.settle(named.map(|(name, _)| name.clone()).collect(), sink)
    }

    fn settle(&mut self, names: Vec<String>, sink: &mut Sink) -> Result<()> {
        let names = self.names.insert(names);
        if self.format != RowFormat::Csv || names.is_empty() {
            return Ok(());
        }
        let mut batch = Batch::default();
        let mut row = RowWriter::new(&mut batch, self.format, false);
        for (index, name) in names.iter().enumerate() {
            row.bare(&self.format.lead(name, index == 0));
            row.text(name);
        }
        row.end();
        sink.send(batch.output())
    }

    fn find(&self, header: Option<&Header>, source: &Source) -> Result<Vec<Named<F>>> {
        let file = &source.name;
        let mut columns = Vec::new();
        for (name, request) in &self.requests {
            let named = |content| Named { name: name.clone(), content, is_from_star: false };
            match (request, header) {
                (&Request::Own(field), _) => columns.push(named(Content::Own(field))),
                (Request::Input, _) => columns.push(named(Content::Cell(Self::column(name, header, file)?))),
                (Request::All, None) => {
                    message::note(format_args!("{file} has no header, so * adds no columns"))
                }
                (Request::All, Some(header)) => {
                    for (column, heading) in header.names.iter().enumerate() {
                        let name = as_text(heading, source.is_transcoded())
                            .with_context(|| format!("{file}: the heading {}", quote(heading)))?;
                        let content = Content::Cell(column);
                        columns.push(Named { name: name.to_owned(), content, is_from_star: true });
                    }
                }
            }
        }
        Ok(columns)
    }

    fn column(name: &str, header: Option<&Header>, file: &str) -> Result<usize> {
        let unknown = format!("--fields: {} is none of {}", quote(name), F::NAMES);
        let Some(header) = header else { bail!("{unknown}, and {file} has no header") };
        match header.column(name) {
            Ok(Some(column)) => Ok(column),
            Ok(None) if header.names.iter().any(|name| str::from_utf8(name).is_err()) => {
                bail!("{unknown}, nor a column of {file}, whose header is not UTF-8; name its --encoding")
            }
            Ok(None) => bail!("{unknown}, nor a column of {file}, which has {}", header.listed()),
            Err(_) => bail!("--fields: {file} has more than one column {}", quote(name)),
        }
    }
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
fn rearranged<F>(mut columns: Vec<Named<F>>, names: &[String]) -> Result<Vec<Named<F>>> {
    let mut arranged = Vec::new();
    for name in names {
        let exact = columns.iter().position(|column| column.name == *name);
        let alike = || columns.iter().position(|column| column.name.to_lowercase() == name.to_lowercase());
        let found = exact.or_else(alike);
        let found = found.with_context(|| format!("* lacks the first file's column {}", quote(name)))?;
        arranged.push(columns.remove(found));
    }
    match columns.first() {
        Some(extra) => bail!("* has the column {}, which the first file lacks", quote(&extra.name)),
        None => Ok(arranged),
    }
}
