//! From packed rows to arrays of Arrow.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::builder::{
    BinaryBuilder, BooleanBuilder, Float64Builder, Int64Builder, ListBuilder, StringBuilder,
};
use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, RecordBatch, RecordBatchOptions, StringArray, make_array, new_empty_array};
use arrow_data::transform::MutableArrayData;
use arrow_schema::{ArrowError, Field, FieldRef, Schema, SchemaRef};
use knightmoves_base::text::quote;

use crate::error::refuse;
use crate::table::packed::{CELL, ITEM, NULL};
use crate::table::{Type, TypedColumn, TypedColumns};
use crate::{Batch, Error};

/// Gathers packed rows into record batches, for any number of sources whose columns have the same types.
#[derive(Debug)]
pub struct Assembler {
    schema: SchemaRef,
    columns: Arc<TypedColumns>,
    /// One for each cell of a packed row but the first.
    builders: Vec<Builder>,
    /// The columns that pass through, chunk by chunk, and the runs of rows that are taken from each.
    passed: Vec<RecordBatch>,
    runs: Vec<(usize, Range<usize>)>,
    rows: usize,
    bytes: usize,
}

#[derive(Debug)]
enum Builder {
    Boolean(BooleanBuilder),
    Integer(Int64Builder),
    Float(Float64Builder),
    /// As bytes, which are quicker to check for UTF-8 all at once.
    Text(BinaryBuilder),
    List(ListBuilder<StringBuilder>),
    Integers(ListBuilder<Int64Builder>),
}

impl Assembler {
    /// For the columns of the first source.
    pub fn new(columns: Arc<TypedColumns>) -> Self {
        let packed =
            |(_, column): &(_, _)| if let TypedColumn::Packed(kind) = *column { Some(kind) } else { None };
        let builders = columns.columns.iter().filter_map(packed).map(Builder::new).collect();
        Self {
            schema: schema(&columns),
            columns,
            builders,
            passed: Vec::new(),
            runs: Vec::new(),
            rows: 0,
            bytes: 0,
        }
    }

    /// Goes on to another source. The rows of the last must have been [taken](Assembler::take).
    ///
    /// # Errors
    ///
    /// If a column has another type there.
    pub fn next_source(&mut self, columns: Arc<TypedColumns>) -> Result<(), Error> {
        let next = Self::new(columns);
        let mut fields = self.schema.fields().iter().zip(next.schema.fields());
        if let Some((first, other)) = fields.find(|(first, other)| first.data_type() != other.data_type()) {
            let [first_type, other_type] = [first, other].map(|field| quote(field.data_type().to_string()));
            let column = format!("{}: the column {}", next.columns.source, quote(other.name()));
            refuse!("{column} has the type {other_type}, where the first file has {first_type}");
        }
        *self = Self { schema: self.schema(), ..next };
        Ok(())
    }

    /// The names and types of the columns.
    pub fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }

    /// The rows that wait.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Whether they have about so many bytes, or should be taken now for another reason.
    pub fn is_full(&self, bytes: usize) -> bool {
        // The dictionaries of two chunks could together be too large for their keys.
        let is_dictionary = |array: &ArrayRef| array.as_any_dictionary_opt().is_some();
        self.bytes >= bytes
            || self.passed.last().is_some_and(|chunk| chunk.columns().iter().any(is_dictionary))
    }

    /// Adds whole rows, which are the output of a batch with its numbers filled in.
    pub fn push<T>(&mut self, rows: &[u8], batch: &Batch<T>) {
        let mut start = 0;
        let mut cells = cell_ends(rows).map(|end| &rows[std::mem::replace(&mut start, end + 1)..end]);
        let chunk = self.passed.len();
        let mut count = 0;
        while let Some(origin) = cells.next() {
            let row = if origin.is_empty() { count } else { integer(origin) as usize };
            match self.runs.last_mut() {
                _ if batch.passed.is_none() => {}
                Some((last, run)) if (*last, run.end) == (chunk, row) => run.end += 1,
                _ => self.runs.push((chunk, row..row + 1)),
            }
            for (builder, cell) in self.builders.iter_mut().zip(&mut cells) {
                builder.push(cell);
            }
            count += 1;
        }
        self.rows += count;
        self.bytes += rows.len();
        if let Some(passed) = batch.passed.as_ref().filter(|_| count > 0) {
            let held: usize =
                passed.columns().iter().flat_map(|array| array.to_data().get_slice_memory_size()).sum();
            // Each of its rows is held until then, and may be copied many times.
            self.bytes += held.max(held * count / passed.num_rows());
            self.passed.push(passed.clone());
        }
    }

    /// Takes the rows that wait.
    ///
    /// # Errors
    ///
    /// If a column that passes through grows too large for its type.
    pub fn take(&mut self) -> Result<RecordBatch, Error> {
        self.assemble().map_err(Error::unfit)
    }

    fn assemble(&mut self) -> Result<RecordBatch, ArrowError> {
        let chunks = std::mem::take(&mut self.passed);
        let runs = std::mem::take(&mut self.runs);
        let mut built = self.builders.iter_mut().map(Builder::finish);
        let array = |((_, column), field): (&(_, _), &FieldRef)| match *column {
            TypedColumn::Packed(_) => built.next().map(Ok),
            TypedColumn::Passed(_) if chunks.is_empty() => Some(Ok(new_empty_array(field.data_type()))),
            TypedColumn::Passed(place) => {
                Some(gather(chunks.iter().map(|chunk| chunk.column(place)).collect(), &runs))
            }
        };
        let arrays = self
            .columns
            .columns
            .iter()
            .zip(self.schema.fields())
            .filter_map(array)
            .collect::<Result<_, _>>()?;
        self.bytes = 0;
        let options = RecordBatchOptions::new().with_row_count(Some(std::mem::take(&mut self.rows)));
        RecordBatch::try_new_with_options(self.schema(), arrays, &options)
    }
}

/// Most cells are a few bytes long, and a search for each end would cost more than a mask of eight bytes.
#[inline]
fn cell_ends(rows: &[u8]) -> impl Iterator<Item = usize> {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    let (words, rest) = rows.as_chunks::<8>();
    let mut last = [0; 8];
    last[..rest.len()].copy_from_slice(rest);
    let mut words = words.iter().copied().chain([last]).enumerate();
    let mut start = 0;
    let mut ends = 0u64;
    std::iter::from_fn(move || {
        while ends == 0 {
            let (nth, word) = words.next()?;
            let differences = u64::from_le_bytes(word) ^ u64::from_le_bytes([CELL; 8]);
            // The top bit of each byte that is zero.
            ends = !(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
            start = nth * word.len();
        }
        let end = start + ends.trailing_zeros() as usize / 8;
        ends &= ends - 1;
        Some(end)
    })
}

/// Runs of rows, each from one of some arrays.
fn gather(arrays: Vec<&ArrayRef>, runs: &[(usize, Range<usize>)]) -> Result<ArrayRef, ArrowError> {
    if let [(nth, run)] = runs {
        return Ok(arrays[*nth].slice(run.start, run.len()));
    }
    let data = Vec::from_iter(arrays.iter().map(|array| array.to_data()));
    let rows = runs.iter().map(|(_, run)| run.len()).sum();
    let mut gathered = MutableArrayData::try_new(data.iter().collect(), false, rows)?;
    runs.iter().try_for_each(|(nth, run)| gathered.try_extend(*nth, run.start, run.end))?;
    Ok(make_array(gathered.freeze()))
}

fn schema(columns: &TypedColumns) -> SchemaRef {
    let field = |(name, column): &(String, _)| match *column {
        TypedColumn::Packed(kind) => {
            Some(Field::new(name, Builder::new(kind).finish().data_type().clone(), true))
        }
        TypedColumn::Passed(place) => {
            Some(columns.passed.as_ref()?.schema().field(place).clone().with_name(name).with_nullable(true))
        }
    };
    Arc::new(Schema::new(Vec::from_iter(columns.columns.iter().filter_map(field))))
}

impl Builder {
    fn new(kind: Type) -> Self {
        match kind {
            Type::Boolean => Self::Boolean(Default::default()),
            Type::Integer => Self::Integer(Default::default()),
            Type::Float => Self::Float(Default::default()),
            Type::Text => Self::Text(Default::default()),
            Type::List => Self::List(Default::default()),
            Type::Integers => Self::Integers(Default::default()),
        }
    }

    #[inline]
    fn push(&mut self, cell: &[u8]) {
        let value = Some(cell).filter(|&cell| cell != [NULL]);
        let items = || {
            value.map(|list| list.split_inclusive(|&byte| byte == ITEM).map(|item| &item[..item.len() - 1]))
        };
        match self {
            Self::Boolean(builder) => builder.append_option(value.map(|value| value == b"true")),
            Self::Integer(builder) => builder.append_option(value.map(integer)),
            Self::Float(builder) => {
                builder.append_option(value.and_then(|value| str::from_utf8(value).ok()?.parse().ok()))
            }
            Self::Text(builder) => builder.append_option(value),
            Self::List(builder) => {
                builder.append_option(items().map(|items| items.map(|item| str::from_utf8(item).ok())))
            }
            Self::Integers(builder) => {
                builder.append_option(items().map(|items| items.map(|item| Some(integer(item)))))
            }
        }
    }

    fn finish(&mut self) -> ArrayRef {
        match self {
            Self::Boolean(builder) => Arc::new(builder.finish()),
            Self::Integer(builder) => Arc::new(builder.finish()),
            Self::Float(builder) => Arc::new(builder.finish()),
            Self::Text(builder) => {
                Arc::new(StringArray::try_from_binary(builder.finish()).expect("only text is packed"))
            }
            Self::List(builder) => Arc::new(builder.finish()),
            Self::Integers(builder) => Arc::new(builder.finish()),
        }
    }
}

/// For digits of our own writing, which need no check.
#[inline]
fn integer(text: &[u8]) -> i64 {
    let (sign, digits) = text.strip_prefix(b"-").map_or((1, text), |digits| (-1, digits));
    digits.iter().fold(0, |number, &digit| number * 10 + sign * i64::from(digit - b'0'))
}

#[test]
fn cells_end_where_a_plain_search_says() {
    let rows =
        Vec::from_iter((0..2000u32).map(|nth| if nth * nth % 7 < 2 { CELL } else { (nth * 37) as u8 }));
    for rows in (0..20).map(|cut| &rows[cut..]) {
        assert!(cell_ends(rows).eq(memchr::memchr_iter(CELL, rows)));
    }
}
