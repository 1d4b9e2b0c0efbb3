//! A line of headings, and which column plays which role.

use knightmoves_base::text::{is_filler, is_space, normalize, trim};

use super::{Shape, Type, packed};
use crate::Error;
use crate::error::refuse;
use knightmoves_base::text::quote;

/// In the order in which they are tried.
pub(super) const DELIMITERS: &[u8] = b",;\t| ";

/// The names of a table's columns.
#[derive(Clone, Debug)]
pub struct Header {
    /// What parts them.
    pub delimiter: u8,
    /// As they are written, without quotes and outer spaces.
    pub names: Vec<Vec<u8>>,
    /// As they are compared.
    keys: Vec<Vec<u8>>,
    is_padded: bool,
    /// One for each name, if the table has types.
    types: Vec<Type>,
}

impl Header {
    /// `None` if a quote is left open.
    pub fn new(line: &[u8], delimiter: u8) -> Option<Self> {
        let mut normal = Vec::new();
        normalize(line, &mut normal);
        let normal_names = names(&normal, delimiter)?;
        // They differ in number if the delimiters themselves are full-width.
        let written = names(line, delimiter).filter(|written| written.len() == normal_names.len());
        let mut keys = Vec::from_iter(normal_names.iter().map(|name| key(name)));
        if keys.first()?.starts_with(b"#") {
            keys[0].remove(0);
        }
        let is_padded = line.split(|&byte| byte == delimiter).skip(1).all(|cell| cell.starts_with(b" "));
        Some(Self { delimiter, names: written.unwrap_or(normal_names), keys, is_padded, types: Vec::new() })
    }

    /// For Parquet or JSON Lines.
    pub(crate) fn of_packed_rows(columns: impl Iterator<Item = (Vec<u8>, Type)>) -> Self {
        let (names, types): (Vec<_>, _) = columns.unzip();
        let keys = names.iter().map(|name| key(name)).collect();
        Self { delimiter: packed::CELL, names, keys, is_padded: false, types }
    }

    /// The same with one more column of text, for a key that only later objects have.
    pub(super) fn with_key(&self, name: &str) -> Self {
        let columns = self.names.iter().cloned().zip(self.types.iter().copied());
        Self::of_packed_rows(columns.chain([(name.into(), Type::Text)]))
    }

    pub(super) fn value_type(&self, column: usize) -> Type {
        self.types.get(column).copied().unwrap_or(Type::Text)
    }

    /// How the rows under it are cut.
    pub fn shape(&self) -> Shape {
        Shape { width: self.names.len(), is_padded: self.is_padded, ..Shape::of_line(self.delimiter) }
    }

    /// The column that has just this name, or else has it in any case. A name that stands twice is no name:
    /// it could mean either column.
    pub fn column(&self, name: &str) -> Result<Option<usize>, Ambiguous> {
        match only(&self.names, name.as_bytes()) {
            Ok(None) => only(&self.keys, &key(name.as_bytes())),
            exact => exact,
        }
    }

    /// The column with the first of these names, in lower case, that the header has in any case.
    fn first_of(&self, names: &[&str]) -> Result<Option<usize>, Ambiguous> {
        names.iter().find_map(|name| only(&self.keys, name.as_bytes()).transpose()).transpose()
    }

    /// The names, for a message.
    pub fn listed(&self) -> String {
        quote(self.names.join(&b", "[..]))
    }
}

/// Two columns have the name that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ambiguous;

fn only(names: &[Vec<u8>], wanted: &[u8]) -> Result<Option<usize>, Ambiguous> {
    let mut columns = (0..names.len()).filter(|&column| names[column] == wanted);
    let first = columns.next();
    if columns.next().is_some() { Err(Ambiguous) } else { Ok(first) }
}

fn names(line: &[u8], delimiter: u8) -> Option<Vec<Vec<u8>>> {
    let mut places = Vec::new();
    let (cells, outcome) = Shape::of_line(delimiter).split(line, &mut places);
    outcome.ok()?;
    (0..cells.len()).map(|column| Some(trim(&cells.value(column)?, is_space).to_vec())).collect()
}

fn key(name: &[u8]) -> Vec<u8> {
    let mut normal = Vec::new();
    normalize(name, &mut normal);
    let bare = trim(&normal, |byte| is_filler(byte) || b"()[]<>".contains(&byte));
    String::from_utf8_lossy(bare).to_lowercase().into_bytes()
}

/// What `--column` says: for some roles the name of their column, which is empty for none.
#[derive(Clone, Debug, Default)]
pub struct Roles(Vec<(&'static str, String)>);

impl Roles {
    /// From arguments like `from=src`, `piece` and `fen=`.
    pub fn parse(arguments: &[impl AsRef<str>], known: &[&'static str]) -> Result<Self, Error> {
        let mut roles = Self::default();
        for argument in arguments.iter().map(AsRef::as_ref) {
            let (word, name) = argument.split_once('=').unwrap_or((argument, argument));
            let Some(&role) = known.iter().find(|role| role.eq_ignore_ascii_case(word.trim())) else {
                refuse!(
                    "--column {}: expected ROLE=NAME, with a role among {}",
                    quote(argument),
                    known.join(", ")
                );
            };
            if roles.given(role).is_some() {
                refuse!("--column {}: the role {role} has a column already", quote(argument));
            }
            roles.0.push((role, name.trim().to_owned()));
        }
        Ok(roles)
    }

    /// The name that a role was given, which is empty for none.
    pub fn given(&self, role: &str) -> Option<&str> {
        self.0.iter().find(|(other, _)| *other == role).map(|(_, name)| name.as_str())
    }

    /// Whether a role was given a column.
    pub fn demands(&self, role: &str) -> bool {
        self.given(role).is_some_and(|name| !name.is_empty())
    }

    /// The names that a header must have.
    pub fn demanded(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, name)| name.as_str()).filter(|name| !name.is_empty())
    }

    /// Whether a role was given no column, and the header has several with its usual names.
    pub fn is_disputed(&self, header: &Header, role: &str, usual: &[&str]) -> bool {
        let is_claimed = |name: &&&str| self.column(header, role, &[name]) != Ok(None);
        self.given(role).is_none() && usual.iter().filter(is_claimed).count() > 1
    }

    /// The column of a role: the one that it was given, or else one with a usual name and no other role.
    pub fn column(&self, header: &Header, role: &str, usual: &[&str]) -> Result<Option<usize>, Ambiguous> {
        let is_free = |usual: &&str| self.demanded().all(|name| key(name.as_bytes()) != usual.as_bytes());
        match self.given(role) {
            Some("") => Ok(None),
            Some(name) => header.column(name),
            None => header.first_of(&Vec::from_iter(usual.iter().copied().filter(is_free))),
        }
    }
}
