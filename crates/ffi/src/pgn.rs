//! Games from PGN, one at a time.

use std::ffi::{c_char, c_void};
use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use knightmoves_position::pgn::Reader;

use crate::boundary::{collect, free, give, input_mut, inputs, output, text};
use crate::game::KmGame;
use crate::position::variant;
use crate::status::{Failure, KM_IO_ERROR, KM_NULL_POINTER, KmStatus, fail, guard};

/// A source of games in PGN, in any encoding that keeps ASCII.
pub struct KmPgn(Reader<Box<dyn Read>>);

/// Puts up to `capacity` bytes of PGN in the buffer and returns their number: 0 at the end, or -1 if
/// reading fails. It must return, with no exception or `longjmp`, and must not use its own reader.
pub type KmRead =
    Option<unsafe extern "C" fn(context: *mut c_void, buffer: *mut c_char, capacity: usize) -> isize>;

impl KmPgn {
    fn new(input: impl Read + 'static, flags: u32) -> Result<Self, Failure> {
        let input: Box<dyn Read> = Box::new(input);
        Ok(Self(Reader::new(input).with_variant(variant(flags)?)))
    }
}

impl fmt::Debug for KmPgn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KmPgn").finish_non_exhaustive()
    }
}

/// A caller's [`KmRead`] with its context.
struct Callback {
    read: unsafe extern "C" fn(*mut c_void, *mut c_char, usize) -> isize,
    context: *mut c_void,
}

impl Read for Callback {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the caller keeps the function and its context valid until the reader is freed, and the
        // buffer has the room that is stated.
        let returned = unsafe { (self.read)(self.context, buffer.as_mut_ptr().cast(), buffer.len()) };
        let len = usize::try_from(returned).ok().filter(|&len| len <= buffer.len());
        len.ok_or_else(|| io::Error::other(format!("the read function returned {returned}")))
    }
}

#[cfg(unix)]
fn as_path(bytes: &[u8]) -> io::Result<&Path> {
    use std::os::unix::ffi::OsStrExt;
    Ok(Path::new(std::ffi::OsStr::from_bytes(bytes)))
}

#[cfg(not(unix))]
fn as_path(bytes: &[u8]) -> io::Result<&Path> {
    str::from_utf8(bytes).map(Path::new).map_err(io::Error::other)
}

/// Makes a reader of a copy of `length` bytes, which need not end in a NUL. The flag `KM_CHESS960` is for
/// games with no tag to say so. Free it with `km_pgn_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_pgn_from_buffer(
    buffer: *const c_char,
    length: usize,
    flags: u32,
    reader: *mut *mut KmPgn,
) -> KmStatus {
    let make = || {
        // SAFETY: the crate's contract.
        let bytes = unsafe { inputs(buffer.cast::<u8>(), length)? };
        KmPgn::new(Cursor::new(collect(bytes.iter().copied())?), flags)
    };
    // SAFETY: the crate's contract.
    unsafe { give(reader, make) }
}

/// Like `km_pgn_from_buffer` for a file, which is read as games are asked for and is not decompressed.
/// Outside Unix the path is UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_pgn_from_path(
    path: *const c_char,
    flags: u32,
    reader: *mut *mut KmPgn,
) -> KmStatus {
    let make = || {
        // SAFETY: the crate's contract.
        let path = unsafe { text(path)? };
        let unreadable = |error| fail(KM_IO_ERROR, format!("{}: {error}", String::from_utf8_lossy(path)));
        KmPgn::new(as_path(path).and_then(File::open).map_err(unreadable)?, flags)
    };
    // SAFETY: the crate's contract.
    unsafe { give(reader, make) }
}

/// Like `km_pgn_from_buffer` for any stream, such as a pipe or a decompressor. Only `km_pgn_next` calls
/// `read`, on its own thread, and passes on `context`, which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_pgn_from_callback(
    read: KmRead,
    context: *mut c_void,
    flags: u32,
    reader: *mut *mut KmPgn,
) -> KmStatus {
    let make = || {
        let read = read.ok_or_else(|| fail(KM_NULL_POINTER, "the read function is null"))?;
        KmPgn::new(Callback { read, context }, flags)
    };
    // SAFETY: the crate's contract.
    unsafe { give(reader, make) }
}

/// Frees a reader, and closes the file that it opened. Its games stay valid. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_pgn_free(reader: *mut KmPgn) {
    // SAFETY: the crate's contract.
    unsafe { free(reader) }
}

/// Reads the next game, or gives null at the end. Free it with `km_game_free`.
///
/// A game with a fault is given too, with its tags and its moves up to the fault: ask `km_game_check`.
/// A game of more than 16 MiB is `KM_LIMIT`, and the next call goes on after it. No game follows
/// `KM_IO_ERROR`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_pgn_next(reader: *mut KmPgn, game: *mut *mut KmGame) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let game = unsafe { output(game)? }.write(std::ptr::null_mut());
        // SAFETY: the crate's contract.
        let KmPgn(reader) = unsafe { input_mut(reader)? };
        if let Some(read) = reader.next() {
            *game = Box::into_raw(Box::new(KmGame::new(read)?));
        }
        Ok(())
    })
}
