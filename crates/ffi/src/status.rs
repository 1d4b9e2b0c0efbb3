//! Status codes, and the message of the last failure.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use knightmoves_position::{FenError, MoveError, ParsePositionError, PerftError, pgn};
use knightmoves_search::{Error, GridError, RulesError};

/// `KM_OK`, or why a call failed. Later releases may add reasons.
pub type KmStatus = i32;

/// The call succeeded. "No route" is a success.
pub const KM_OK: KmStatus = 0;
/// A pointer is null.
pub const KM_NULL_POINTER: KmStatus = 1;
/// A square is off the board, or a game has no such tag or ply.
pub const KM_OUT_OF_RANGE: KmStatus = 2;
/// A buffer is too short. The length that it needs has been set.
pub const KM_BUFFER_TOO_SMALL: KmStatus = 3;
/// An unknown piece or flag, an empty board or tour, a blocked start, or a combination not offered.
pub const KM_INVALID_ARGUMENT: KmStatus = 4;
/// A FEN is malformed, or not a valid position.
pub const KM_INVALID_POSITION: KmStatus = 5;
/// The text is not a move.
pub const KM_INVALID_MOVE: KmStatus = 6;
/// No legal move fits.
pub const KM_ILLEGAL_MOVE: KmStatus = 7;
/// Several legal moves fit.
pub const KM_AMBIGUOUS_MOVE: KmStatus = 8;
/// The question or its answer is past a limit.
pub const KM_LIMIT: KmStatus = 9;
/// The system refused memory or threads.
pub const KM_OUT_OF_RESOURCES: KmStatus = 10;
/// A bug in the library, stopped at its boundary.
pub const KM_INTERNAL_ERROR: KmStatus = 11;
/// A file cannot be opened, or reading failed.
pub const KM_IO_ERROR: KmStatus = 12;
/// A game has a malformed tag, comment or variation, or is of an unknown variant.
pub const KM_INVALID_PGN: KmStatus = 13;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    status: KmStatus,
    message: Box<str>,
}

impl Failure {
    /// Names the item of a batch that failed.
    #[cold]
    pub(crate) fn at(self, index: usize) -> Self {
        fail(self.status, format_args!("item {index}: {}", self.message))
    }
}

#[cold]
pub(crate) fn fail(status: KmStatus, message: impl ToString) -> Failure {
    Failure { status, message: message.to_string().into() }
}

/// Runs the body of a function, so that no panic gets past it.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> KmStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|_| Err(fail(KM_INTERNAL_ERROR, "a bug in knightmoves")));
    outcome.map_or_else(remember, |()| KM_OK)
}

/// Keeps a failure's message for [`km_last_error`], and gives its status.
#[cold]
fn remember(Failure { status, message }: Failure) -> KmStatus {
    // Fails only while the thread is ending, when nobody can ask any more.
    let _ = LAST_ERROR.try_with(|last| last.replace(CString::new(&*message).unwrap_or_default()));
    status
}

/// The cause of this thread's last failure, valid until its next; empty if there has been none.
#[unsafe(no_mangle)]
pub extern "C" fn km_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn km_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::OffBoard { .. } => KM_OUT_OF_RANGE,
            Error::Limit(_) => KM_LIMIT,
            Error::OutOfMemory => KM_OUT_OF_RESOURCES,
            _ => KM_INVALID_ARGUMENT,
        };
        fail(status, error)
    }
}

impl From<RulesError> for Failure {
    fn from(error: RulesError) -> Self {
        match error {
            RulesError::Block(error, _) | RulesError::Router(error) => error.into(),
            _ => fail(KM_INVALID_ARGUMENT, error),
        }
    }
}

impl From<GridError> for Failure {
    fn from(error: GridError) -> Self {
        fail(if error == GridError::TooLarge { KM_LIMIT } else { KM_INVALID_ARGUMENT }, error)
    }
}

impl From<MoveError> for Failure {
    fn from(error: MoveError) -> Self {
        let status = match error {
            MoveError::Invalid => KM_INVALID_MOVE,
            MoveError::Ambiguous => KM_AMBIGUOUS_MOVE,
            _ => KM_ILLEGAL_MOVE,
        };
        fail(status, error)
    }
}

impl From<PerftError> for Failure {
    fn from(error: PerftError) -> Self {
        let status = match error {
            PerftError::OutOfMemory => KM_OUT_OF_RESOURCES,
            _ => KM_LIMIT,
        };
        fail(status, error)
    }
}

impl From<FenError> for Failure {
    fn from(error: FenError) -> Self {
        fail(KM_INVALID_POSITION, error)
    }
}

impl From<ParsePositionError> for Failure {
    fn from(error: ParsePositionError) -> Self {
        fail(KM_INVALID_POSITION, error)
    }
}

impl From<&pgn::Error> for Failure {
    fn from(error: &pgn::Error) -> Self {
        let status = match error.kind() {
            pgn::ErrorKind::Io(_) => KM_IO_ERROR,
            pgn::ErrorKind::Move { error, .. } => Self::from(*error).status,
            pgn::ErrorKind::Fen(_) => KM_INVALID_POSITION,
            pgn::ErrorKind::TooLong => KM_LIMIT,
            _ => KM_INVALID_PGN,
        };
        fail(status, error)
    }
}

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guard(|| panic!("on purpose")), KM_INTERNAL_ERROR);
    LAST_ERROR.with_borrow(|last| assert_eq!(last.to_str(), Ok("a bug in knightmoves")));
}
