//! From arrays of Arrow to packed rows.

use std::io;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, LargeStringArray, RecordBatch, StringArray, StringViewArray, make_array};
use arrow_json::writer::{EncoderOptions, NullableEncoder, make_encoder};
use arrow_schema::{DataType, FieldRef};
use knightmoves_base::text::quote;

use crate::table::packed::{self, CELL, NULL};

/// Where the cells of one column come from.
enum Cells<'a> {
    Unread,
    // The fast paths for text, in each form that pandas, polars and DuckDB write.
    Text(&'a StringArray),
    LargeText(&'a LargeStringArray),
    TextViews(&'a StringViewArray),
    Json(NullableEncoder<'a>),
}

/// A line for each row. `cells` tells for each column of the table where the batch has it, if it is read.
pub(super) fn pack(batch: &RecordBatch, cells: &[Option<usize>]) -> io::Result<Vec<u8>> {
    let arrays = Vec::from_iter(batch.columns().iter().map(in_utc));
    let fields = batch.schema_ref().fields();
    let options = EncoderOptions::default().with_explicit_nulls(true);
    let source = |place: &Option<usize>| {
        let Some(place) = *place else { return Ok(Cells::Unread) };
        match arrays[place].data_type() {
            DataType::Utf8 => Ok(Cells::Text(arrays[place].as_string())),
            DataType::LargeUtf8 => Ok(Cells::LargeText(arrays[place].as_string())),
            DataType::Utf8View => Ok(Cells::TextViews(arrays[place].as_string_view())),
            _ => make_encoder(&fields[place], &arrays[place], &options)
                .map(Cells::Json)
                .map_err(|_| unreadable(&fields[place])),
        }
    };
    let mut columns = cells.iter().map(source).collect::<io::Result<Vec<_>>>()?;
    let mut text = Vec::new();
    let mut json = Vec::new();
    for row in 0..batch.num_rows() {
        for column in &mut columns {
            match column {
                Cells::Unread => {}
                Cells::Text(texts) if texts.is_valid(row) => {
                    packed::push_text(texts.value(row).as_bytes(), &mut text)
                }
                Cells::LargeText(texts) if texts.is_valid(row) => {
                    packed::push_text(texts.value(row).as_bytes(), &mut text)
                }
                Cells::TextViews(texts) if texts.is_valid(row) => {
                    packed::push_text(texts.value(row).as_bytes(), &mut text)
                }
                Cells::Json(encoder) if !encoder.is_null(row) => {
                    json.clear();
                    encoder.encode(row, &mut json);
                    packed::push_json(&json, &mut text)?;
                }
                _ => text.push(NULL),
            }
            text.push(CELL);
        }
        text.pop();
        text.push(b'\n');
    }
    Ok(text)
}

/// Times with a zone as the same instants in UTC, which can be written with no database of zones.
fn in_utc(array: &ArrayRef) -> ArrayRef {
    let DataType::Timestamp(unit, Some(_)) = array.data_type() else { return Arc::clone(array) };
    let data = array.to_data().into_builder().data_type(DataType::Timestamp(*unit, Some("+00:00".into())));
    data.build().map_or_else(|_| Arc::clone(array), make_array)
}

fn unreadable(field: &FieldRef) -> io::Error {
    let kind = quote(field.data_type().to_string());
    io::Error::other(format!(
        "the column {} has the type {kind}, which only Parquet can hold",
        quote(field.name())
    ))
}
