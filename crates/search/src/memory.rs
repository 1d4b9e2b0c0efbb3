//! Allocations that grow with the board or the route. They fail as values, where `Vec` would abort.

use crate::Error;

/// A vector of zeros whose pages cost nothing until they are touched.
pub(crate) fn zeros<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>, Error> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory)
}

/// [`Vec::reserve`].
#[inline(always)]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    if items.capacity() - items.len() >= more { Ok(()) } else { grow(items, more) }
}

#[cold]
fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    items.try_reserve(more).map_err(|_| Error::OutOfMemory)
}

/// [`Vec::resize`], with default values.
#[inline(always)]
pub(crate) fn resize<T: Clone + Default>(items: &mut Vec<T>, len: usize) -> Result<(), Error> {
    if len > items.capacity() {
        grow(items, len - items.len())?;
    }
    items.resize(len, T::default());
    Ok(())
}

/// [`Vec::push`].
#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), Error> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

/// [`Iterator::collect`].
pub(crate) fn collect<T>(source: impl Iterator<Item = T>) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    let (at_least, _) = source.size_hint();
    reserve(&mut items, at_least)?;
    for item in source {
        push(&mut items, item)?;
    }
    Ok(items)
}

/// [`Vec::extend_from_slice`].
pub(crate) fn append<T: Copy>(items: &mut Vec<T>, more: &[T]) -> Result<(), Error> {
    reserve(items, more.len())?;
    items.extend_from_slice(more);
    Ok(())
}

/// [`slice::to_vec`].
pub(crate) fn copy<T: Copy>(original: &[T]) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    append(&mut items, original)?;
    Ok(items)
}
