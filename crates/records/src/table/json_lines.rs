//! JSON Lines as a table: an object on each line, and a column for each key of the first objects.

use std::borrow::Cow;
use std::time::Duration;
use std::{fmt, io};

use hashbrown::HashMap;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::packed::{self, CELL, NULL};
use super::{Header, SplitError, Type};
use crate::chunker::Cursor;
use crate::lines::Lines;
use crate::{Chunker, Framing};

/// The objects whose keys and types give the columns.
const FIRST_ROWS: u64 = 1000;
/// How long the next of those is waited for, since a dialogue must get its first answer.
const PATIENCE: Duration = Duration::from_millis(100);

pub(super) type Members<'a> = Vec<(Cow<'a, str>, &'a RawValue)>;

/// The members of an object, in order.
pub(super) fn members(object: &[u8]) -> serde_json::Result<Members<'_>> {
    #[derive(serde::Deserialize)]
    struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

    struct Object;

    impl<'a> Visitor<'a> for Object {
        type Value = Members<'a>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Members<'a>, A::Error> {
            std::iter::from_fn(|| object.next_entry().transpose())
                .map(|member| member.map(|(Key(key), value)| (key, value)))
                .collect()
        }
    }

    let mut json = serde_json::Deserializer::from_slice(object);
    let members = json.deserialize_map(Object)?;
    json.end().map(|()| members)
}

/// The header of a source that starts with an object. Nothing is taken from the source.
pub(crate) fn header(chunker: &mut Chunker) -> io::Result<Option<Header>> {
    let mut columns = Vec::<(Vec<u8>, Option<Type>)>::new();
    let mut places = HashMap::new();
    let mut at = Cursor::default();
    while at.lines < FIRST_ROWS
        && let Some((line, next)) = chunker.peek(at, &Lines, (!columns.is_empty()).then_some(PATIENCE))?
    {
        for (key, value) in members(line).unwrap_or_default() {
            let place = *places.entry(key.to_string()).or_insert_with(|| {
                columns.push((key.as_bytes().into(), None));
                columns.len() - 1
            });
            let (_, known) = &mut columns[place];
            *known = widened(*known, value.get());
        }
        if columns.is_empty() && !line.trim_ascii().is_empty() {
            break;
        }
        at = next;
    }
    let typed = |(name, known): (_, Option<Type>)| (name, known.unwrap_or(Type::Text));
    Ok((!columns.is_empty()).then(|| Header::of_packed_rows(columns.into_iter().map(typed))))
}

/// The type that holds one more value. Text holds any, as its JSON.
fn widened(known: Option<Type>, json: &str) -> Option<Type> {
    let own = match json.as_bytes() {
        b"null" => return known,
        b"[]" if known == Some(Type::Integers) => return known,
        b"true" | b"false" => Type::Boolean,
        _ if json.parse::<i64>().is_ok() => Type::Integer,
        // A whole number past 64 bits would lose digits as a float.
        [b'-' | b'0'..=b'9', ..] if json.contains(['.', 'e', 'E']) => Type::Float,
        [b'[', ..] if serde_json::from_str::<Vec<String>>(json).is_ok() => Type::List,
        [b'[', ..] if serde_json::from_str::<Vec<i64>>(json).is_ok() => Type::Integers,
        _ => Type::Text,
    };
    Some(match (known.unwrap_or(own), own) {
        (Type::Integer, Type::Float) | (Type::Float, Type::Integer) => Type::Float,
        (known, own) if known == own => own,
        _ => Type::Text,
    })
}

/// Turns objects into packed rows. The members that have no column follow in one more cell, as an object.
#[derive(Debug)]
pub(crate) struct JsonLines {
    columns: HashMap<Vec<u8>, usize>,
    /// Keys that would have been read if the first rows had had them.
    late_roles: Vec<&'static str>,
}

impl JsonLines {
    pub(crate) fn new(header: &Header, late_roles: Vec<&'static str>) -> Self {
        Self { columns: header.names.iter().cloned().zip(0..).collect(), late_roles }
    }

    /// Appends a line for each line of a chunk.
    pub(crate) fn pack(&self, mut chunk: &[u8], out: &mut Vec<u8>) {
        let mut values = Vec::new();
        while let Some(record) = Lines.first_record(chunk, true) {
            let line = &chunk[..record.len];
            // A byte order mark is left where two files were joined.
            let object = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
            let start = out.len();
            if !object.trim_ascii().is_empty()
                && let Err(cause) = self.pack_row(object, &mut values, out)
            {
                out.truncate(start);
                packed::push_broken(line, cause, out);
            }
            out.push(b'\n');
            chunk = &chunk[record.next..];
        }
    }

    fn pack_row<'a>(
        &self,
        object: &'a [u8],
        values: &mut Vec<Option<&'a RawValue>>,
        out: &mut Vec<u8>,
    ) -> Result<(), SplitError> {
        let column_of = |value: &RawValue| value.get().as_ptr().addr() - object.as_ptr().addr() + 1;
        values.clear();
        values.resize(self.columns.len(), None);
        let mut others = Vec::new();
        for (key, value) in members(object).map_err(|error| SplitError::NoObject(error.column()))? {
            match self.columns.get(key.as_bytes()) {
                Some(&column) if values[column].is_none() => values[column] = Some(value),
                Some(_) => return Err(SplitError::NoObject(column_of(value))),
                None if self.late_roles.iter().any(|name| name.eq_ignore_ascii_case(&key)) => {
                    return Err(SplitError::LateRole);
                }
                None => others.push(format!("{}:{value}", serde_json::json!(key))),
            }
        }
        for (column, value) in values.iter().enumerate() {
            out.extend((column > 0).then_some(CELL));
            match value {
                Some(value) => packed::push_json(value.get().as_bytes(), out)
                    .map_err(|_| SplitError::NoObject(column_of(value)))?,
                None => out.push(NULL),
            }
        }
        if !others.is_empty() {
            out.push(CELL);
            packed::push_text(format!("{{{}}}", others.join(",")).as_bytes(), out);
        }
        Ok(())
    }
}
