//! Every dereference of a caller's pointer. Each function needs the crate's contract to hold for its arguments.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use knightmoves_search::{Error, Square};

use crate::status::{
    Failure, KM_BUFFER_TOO_SMALL, KM_INVALID_ARGUMENT, KM_NULL_POINTER, KM_OUT_OF_RANGE, KmStatus, fail,
    guard,
};

fn null() -> Failure {
    fail(KM_NULL_POINTER, "a pointer is null")
}

pub(crate) unsafe fn input<'a, T>(pointer: *const T) -> Result<&'a T, Failure> {
    // SAFETY: it is null or valid.
    unsafe { pointer.as_ref() }.ok_or_else(null)
}

pub(crate) unsafe fn input_mut<'a, T>(pointer: *mut T) -> Result<&'a mut T, Failure> {
    // SAFETY: it is null or a handle that no other thread uses.
    unsafe { pointer.as_mut() }.ok_or_else(null)
}

/// C's outputs need not be initialized, so they are only ever written.
pub(crate) unsafe fn output<'a, T>(pointer: *mut T) -> Result<&'a mut MaybeUninit<T>, Failure> {
    // SAFETY: it is null or valid for writes, and overlaps nothing else in use.
    unsafe { pointer.cast::<MaybeUninit<T>>().as_mut() }.ok_or_else(null)
}

pub(crate) unsafe fn inputs<'a, T>(pointer: *const T, count: usize) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    if pointer.is_null() {
        return Err(null());
    }
    // SAFETY: it has so many items.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

pub(crate) unsafe fn outputs<'a, T>(
    pointer: *mut T,
    count: usize,
) -> Result<&'a mut [MaybeUninit<T>], Failure> {
    if count == 0 {
        return Ok(&mut []);
    }
    if pointer.is_null() {
        return Err(null());
    }
    // SAFETY: it has room for so many items, and overlaps nothing else in use.
    Ok(unsafe { std::slice::from_raw_parts_mut(pointer.cast(), count) })
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char) -> Result<&'a [u8], Failure> {
    if pointer.is_null() {
        return Err(null());
    }
    // SAFETY: it ends in a NUL.
    Ok(unsafe { CStr::from_ptr(pointer) }.to_bytes())
}

/// Gives the caller a new handle, or null on failure, so that freeing it is always safe.
pub(crate) unsafe fn give<T>(handle: *mut *mut T, make: impl FnOnce() -> Result<T, Failure>) -> KmStatus {
    guard(|| {
        // SAFETY: the caller's contract covers the pointer.
        let handle = unsafe { output(handle)? }.write(std::ptr::null_mut());
        *handle = Box::into_raw(Box::new(make()?));
        Ok(())
    })
}

/// Frees what [`give`] gave the caller.
pub(crate) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: it is a handle that this library made, and the caller gives it up.
        drop(unsafe { Box::from_raw(handle) });
    }
}

/// A caller's buffer, and where the length of its content goes.
pub(crate) struct Buffer<'a, T> {
    room: &'a mut [MaybeUninit<T>],
    len: &'a mut MaybeUninit<usize>,
}

impl<T> Buffer<'_, T> {
    pub(crate) unsafe fn new(pointer: *mut T, capacity: usize, len: *mut usize) -> Result<Self, Failure> {
        // SAFETY: the caller's contract covers both pointers.
        unsafe { Ok(Self { room: outputs(pointer, capacity)?, len: output(len)? }) }
    }

    /// Sets the length, and lends so much of the buffer.
    pub(crate) fn room_for(&mut self, needed: usize) -> Result<&mut [MaybeUninit<T>], Failure> {
        self.len.write(needed);
        let capacity = self.room.len();
        let too_small =
            || fail(KM_BUFFER_TOO_SMALL, format!("the buffer holds {capacity}, and needs {needed}"));
        self.room.get_mut(..needed).ok_or_else(too_small)
    }

    pub(crate) fn fill(mut self, items: impl ExactSizeIterator<Item = T>) -> Result<(), Failure> {
        for (slot, item) in self.room_for(items.len())?.iter_mut().zip(items) {
            slot.write(item);
        }
        Ok(())
    }
}

impl Buffer<'_, c_char> {
    /// The length counts the final NUL.
    pub(crate) fn write(self, text: impl ToString) -> Result<(), Failure> {
        self.write_bytes(text.to_string().as_bytes())
    }

    pub(crate) fn write_bytes(mut self, text: &[u8]) -> Result<(), Failure> {
        for (slot, &byte) in self.room_for(text.len() + 1)?.iter_mut().zip(text.iter().chain(b"\0")) {
            slot.write(byte as c_char);
        }
        Ok(())
    }

    /// No text has a length of 0. It still reads as empty, for the caller who does not look at that.
    pub(crate) fn write_if_any(self, text: Option<&[u8]>) -> Result<(), Failure> {
        if let Some(text) = text {
            return self.write_bytes(text);
        }
        if let Some(first) = self.room.first_mut() {
            first.write(0);
        }
        self.len.write(0);
        Ok(())
    }
}

/// For a vector as long as the caller's arrays, for which there may be no memory.
pub(crate) fn collect<T>(source: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(source.len()).map_err(|_| Error::OutOfMemory)?;
    items.extend(source);
    Ok(items)
}

pub(crate) fn square(index: u8) -> Result<Square, Failure> {
    Square::from_index(index.into())
        .ok_or_else(|| fail(KM_OUT_OF_RANGE, format!("square {index} is past 63")))
}

pub(crate) fn check_flags(flags: u32, known: u32) -> Result<(), Failure> {
    if flags & !known == 0 {
        Ok(())
    } else {
        Err(fail(KM_INVALID_ARGUMENT, format!("unknown flags {:#x}", flags & !known)))
    }
}
