//! Columns of Arrow and polars as squares.

use arrow_array::cast::AsArray;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::ffi_stream::{ArrayStreamReader, FFI_ArrowArrayStream};
use arrow_array::{AnyDictionaryArray, Array, ArrayRef, downcast_integer_array, make_array};
use arrow_schema::DataType;
use knightmoves_base::text::quote;
use knightmoves_search::Square;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::scan::STREAM;
use crate::value_error;

/// The numbers of a column, and whether each is null.
#[derive(Default)]
struct Squares {
    numbers: Vec<i64>,
    nulls: Vec<bool>,
}

type Arrays<'py> = (Bound<'py, PyArray1<i64>>, Bound<'py, PyArray1<bool>>);

/// A column's numbers, with 0 for a null, and where the nulls are.
#[pyfunction]
pub fn arrow_squares<'py>(column: &Bound<'py, PyAny>) -> PyResult<Arrays<'py>> {
    let py = column.py();
    let mut squares = Squares::default();
    for chunk in chunks(column)? {
        squares.add(&chunk).map_err(value_error)?;
    }
    Ok((PyArray1::from_vec(py, squares.numbers), PyArray1::from_vec(py, squares.nulls)))
}

#[expect(unsafe_code, reason = "Arrow's C interface")]
fn chunks(column: &Bound<'_, PyAny>) -> PyResult<Vec<ArrayRef>> {
    if let Ok(export) = column.getattr("__arrow_c_array__") {
        let (schema, array): (Bound<PyCapsule>, Bound<PyCapsule>) = export.call0()?.extract()?;
        let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
        let array = array.pointer_checked(Some(c"arrow_array"))?.cast::<FFI_ArrowArray>();
        // SAFETY: capsules of those names hold an array and its schema, and the array is ours to move out.
        let data = unsafe { from_ffi(FFI_ArrowArray::from_raw(array.as_ptr()), schema.as_ref()) };
        return Ok(vec![make_array(data.map_err(value_error)?)]);
    }
    let capsule = column.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
    let stream = capsule.pointer_checked(Some(STREAM))?.cast::<FFI_ArrowArrayStream>();
    // SAFETY: a capsule of that name holds a stream, which is ours to move out.
    let chunks = unsafe { ArrayStreamReader::from_raw(stream.as_ptr()) };
    chunks.and_then(Iterator::collect).map_err(value_error)
}

impl Squares {
    fn push(&mut self, number: Option<i64>) {
        self.numbers.push(number.unwrap_or(0));
        self.nulls.push(number.is_none());
    }

    fn add(&mut self, array: &dyn Array) -> Result<(), String> {
        downcast_integer_array!(
            array => array.iter().for_each(|number| {
                // The largest is off every board, where a number that wrapped round might be on it.
                self.push(number.map(|number| i64::try_from(i128::from(number)).unwrap_or(i64::MAX)));
            }),
            DataType::Null => (0..array.len()).for_each(|_| self.push(None)),
            DataType::Utf8 => self.add_names(array.as_string::<i32>().iter())?,
            DataType::LargeUtf8 => self.add_names(array.as_string::<i64>().iter())?,
            DataType::Utf8View => self.add_names(array.as_string_view().iter())?,
            DataType::Dictionary(..) => self.add_categories(array.as_any_dictionary())?,
            other => return Err(format!("expected a column of whole numbers or of squares such as e4, not of {other}")),
        );
        Ok(())
    }

    fn add_categories(&mut self, column: &dyn AnyDictionaryArray) -> Result<(), String> {
        let [mut categories, mut keys] = [Self::default(), Self::default()];
        categories.add(column.values())?;
        keys.add(column.keys())?;
        for (&key, &is_null) in keys.numbers.iter().zip(&keys.nulls) {
            let key = key as usize;
            let has_value = !is_null && categories.nulls.get(key) == Some(&false);
            self.push(has_value.then(|| categories.numbers[key]));
        }
        Ok(())
    }

    fn add_names<'a>(&mut self, names: impl Iterator<Item = Option<&'a str>>) -> Result<(), String> {
        for name in names {
            let number = |name: &str| {
                let square = name.trim().parse::<Square>();
                square
                    .map(|square| square.index() as i64)
                    .map_err(|error| format!("row {}, {}: {error}", self.numbers.len(), quote(name)))
            };
            let number = name.map(number).transpose()?;
            self.push(number);
        }
        Ok(())
    }
}
