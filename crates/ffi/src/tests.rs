//! The paths of the readers that `examples/example.c` does not take: files, failing streams and limits.

use std::ffi::{CStr, CString, c_char, c_void};
use std::io::Write;
use std::ptr::null_mut;

use crate::game::{km_game_check, km_game_free};
use crate::pgn::{
    KmPgn, km_pgn_free, km_pgn_from_buffer, km_pgn_from_callback, km_pgn_from_path, km_pgn_next,
};
use crate::position::KM_CHESS960;
use crate::status::*;

/// The status of each game or failure that a new reader gives, with the line of a game's fault.
fn statuses(open: impl FnOnce(*mut *mut KmPgn) -> KmStatus) -> Vec<(KmStatus, u64)> {
    let mut reader = null_mut();
    assert_eq!(open(&raw mut reader), KM_OK);
    let mut all = Vec::new();
    // SAFETY: the handles are this library's, each freed once, and the outputs are local.
    unsafe {
        loop {
            let mut game = null_mut();
            let mut line = 0;
            let status = match km_pgn_next(reader, &raw mut game) {
                KM_OK if game.is_null() => break,
                KM_OK => km_game_check(game, &raw mut line),
                failure => failure,
            };
            all.push((status, line));
            km_game_free(game);
        }
        km_pgn_free(reader);
    }
    all
}

fn statuses_of(text: &str, flags: u32) -> Vec<(KmStatus, u64)> {
    // SAFETY: the text has this length.
    statuses(|reader| unsafe { km_pgn_from_buffer(text.as_ptr().cast(), text.len(), flags, reader) })
}

#[test]
fn a_file_gives_each_fault_with_its_line() {
    let games = [
        ("1. e4 *", KM_OK),
        ("1. e5 *", KM_ILLEGAL_MOVE),
        ("1. d4 a6 2. Nf3 a5 3. Nd2 *", KM_AMBIGUOUS_MOVE),
        ("1. Zz9 *", KM_INVALID_MOVE),
        ("[FEN \"8/8/8/8/8/8/8/8\"] *", KM_INVALID_POSITION),
        ("[Variant \"Atomic\"] 1. e4 *", KM_INVALID_PGN),
    ];
    let mut file = tempfile::NamedTempFile::new().unwrap();
    for (text, _) in games {
        writeln!(file, "{text}").unwrap();
    }
    let path = CString::new(file.path().to_str().unwrap()).unwrap();
    // SAFETY: the path ends in a NUL.
    let found = statuses(|reader| unsafe { km_pgn_from_path(path.as_ptr(), 0, reader) });
    let expected =
        games.iter().zip(1..).map(|(&(_, status), line)| (status, if status == KM_OK { 0 } else { line }));
    assert_eq!(found, Vec::from_iter(expected));
}

#[test]
fn the_flag_reads_chess960() {
    let game = "[FEN \"4k3/8/8/8/8/8/8/1R3K2 w Q - 0 1\"] 1. O-O-O *";
    assert_eq!(statuses_of(game, KM_CHESS960), [(KM_OK, 0)]);
}

#[test]
fn reading_goes_on_after_a_game_that_is_too_long() {
    let text = format!("1. e4 {{{}\n\n[White \"North\"]\n\n1. d4 *\n", "x".repeat(20 << 20));
    assert_eq!(statuses_of(&text, 0), [(KM_LIMIT, 0), (KM_OK, 0)]);
}

#[test]
fn a_callback_that_fails_or_overstates_ends_the_games() {
    extern "C" fn fails(_: *mut c_void, _: *mut c_char, _: usize) -> isize {
        -1
    }
    extern "C" fn overstates(_: *mut c_void, _: *mut c_char, capacity: usize) -> isize {
        capacity.cast_signed() + 1
    }
    for read in [fails, overstates] {
        // SAFETY: neither function uses its pointers.
        let found = statuses(|reader| unsafe { km_pgn_from_callback(Some(read), null_mut(), 0, reader) });
        assert_eq!(found, [(KM_IO_ERROR, 0)]);
        // SAFETY: it is a text that stays until this thread's next failure.
        let message = unsafe { CStr::from_ptr(km_last_error()) };
        assert!(message.to_str().unwrap().contains("the read function returned"));
    }
}
