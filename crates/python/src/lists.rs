//! Lists that grow with the board or the route, and raise MemoryError when there is no room.
//!
//! The plain way is `PyList::new(py, items)`, but PyO3 panics if Python cannot allocate the list or an
//! item. So the items are packed into bytes, and Python's own functions unpack them.

use knightmoves_search::{DistanceMap, Notation, Numbering, Point};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyList, PyMemoryView, PyString};

use crate::out_of_memory;

pub type List<'py> = Bound<'py, PyList>;

/// More than the longest name of a square, with a space.
const NAME_ROOM: usize = 64;
/// Squares of a map that are converted between two looks for a signal.
const SQUARES_AT_ONCE: usize = 1 << 16;

/// [`Vec::reserve`].
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> PyResult<()> {
    items.try_reserve(more).map_err(|_| out_of_memory())
}

/// `vec![item; count]`.
pub fn filled<T: Clone>(count: usize, item: T) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, count)?;
    items.resize(count, item);
    Ok(items)
}

/// [`Iterator::collect`].
pub fn collect<T>(source: impl Iterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    for item in source {
        reserve(&mut items, 1)?;
        items.push(item?);
    }
    Ok(items)
}

/// Each point as a `str`.
pub fn names<'py>(py: Python<'py>, points: &[Point], notation: Notation) -> PyResult<List<'py>> {
    let mut text = Vec::new();
    for point in points {
        reserve(&mut text, NAME_ROOM)?;
        point.write_ascii(notation, &mut text);
        text.push(b' ');
    }
    let text = PyString::from_bytes(py, &text)?;
    Ok(text.call_method0(intern!(py, "split"))?.cast_into()?)
}

/// Each point as a tuple, with `first` added to both its numbers.
pub fn pairs<'py>(py: Python<'py>, points: &[Point], numbering: Numbering) -> PyResult<List<'py>> {
    static ITER_UNPACK: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let numbers = points.iter().flat_map(|&point| numbering.numbers(point));
    let bytes = pack(py, 2 * points.len(), numbers)?;
    let tuples = ITER_UNPACK.import(py, "struct", "iter_unpack")?.call1((intern!(py, "qq"), bytes))?;
    Ok(py.get_type::<PyList>().call1((tuples,))?.cast_into()?)
}

/// A list for each rank from the top, with `None` where there is no route.
pub fn rows<'py>(py: Python<'py>, map: &DistanceMap) -> PyResult<List<'py>> {
    let files = map.rows().next().map_or(1, Iterator::count);
    let ranks_at_once = SQUARES_AT_ONCE.div_ceil(files);
    let all_rows = PyList::empty(py);
    let mut rows = map.rows().peekable();
    let mut distances = Vec::new();
    while rows.peek().is_some() {
        py.check_signals()?;
        distances.clear();
        for row in rows.by_ref().take(ranks_at_once) {
            reserve(&mut distances, files)?;
            distances.extend(row);
        }
        for row in some_rows(py, &distances, files)? {
            all_rows.append(row)?;
        }
    }
    Ok(all_rows)
}

fn some_rows<'py>(py: Python<'py>, distances: &[Option<u64>], files: usize) -> PyResult<List<'py>> {
    let numbers = distances.iter().map(|moves| moves.unwrap_or(0).cast_signed());
    let bytes = pack(py, distances.len(), numbers)?;
    let shape = (distances.len() / files, files);
    let table = PyMemoryView::from(&bytes)?.call_method1(intern!(py, "cast"), (intern!(py, "q"), shape))?;
    let rows: List<'py> = table.call_method0(intern!(py, "tolist"))?.cast_into()?;
    for (row, distances) in rows.iter().zip(distances.chunks(files)) {
        let row = row.cast_into::<PyList>()?;
        for file in (0..files).filter(|&file| distances[file].is_none()) {
            row.set_item(file, py.None())?;
        }
    }
    Ok(rows)
}

/// So many numbers, in the format that `struct` calls `q`.
fn pack(py: Python<'_>, count: usize, numbers: impl Iterator<Item = i64>) -> PyResult<Bound<'_, PyBytes>> {
    PyBytes::new_with(py, count * size_of::<i64>(), |bytes| {
        let (words, _) = bytes.as_chunks_mut();
        for (word, number) in words.iter_mut().zip(numbers) {
            *word = number.to_ne_bytes();
        }
        Ok(())
    })
}
