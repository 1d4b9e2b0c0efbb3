//! What can be wrong with a record, and with a whole source.

use std::fmt::{self, Display};
use std::io;

use knightmoves_base::NoThreads;
use knightmoves_base::text::quote;

/// Why no more records come from a source.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It could not be opened or read.
    #[error("{attempt}")]
    #[non_exhaustive]
    Io {
        /// What failed, as in `cannot read games.pgn after line 7`.
        attempt: String,
        /// The cause.
        source: io::Error,
    },
    /// It is not what was expected, or the options do not fit it.
    #[error("{0}")]
    Unfit(Cause),
    /// The threads could not be started.
    #[error(transparent)]
    Threads(#[from] NoThreads),
}

impl Error {
    /// An [`Error::Unfit`] that says this.
    pub fn unfit(text: impl Display) -> Self {
        Self::Unfit(Cause::new(text))
    }

    /// For a failure to read a source, after so many of its lines or rows.
    pub(crate) fn reading(name: &str, unit: &str, lines: u64, source: io::Error) -> Self {
        let place = if lines > 0 { format!(" after {unit} {lines}") } else { String::new() };
        Self::Io { attempt: format!("cannot read {name}{place}"), source }
    }
}

/// Returns an [`Error::Unfit`] with a formatted text.
macro_rules! refuse {
    ($($text:tt)*) => {
        return Err($crate::Error::unfit(format_args!($($text)*)))
    };
}
pub(crate) use refuse;

/// Why a record is bad, in words. Any error turns into one.
#[derive(Clone, Debug)]
pub struct Cause(Box<str>);

impl Cause {
    /// A cause that says this.
    #[cold]
    pub fn new(text: impl Display) -> Self {
        Self(text.to_string().into())
    }

    /// Says first what the cause is about.
    #[cold]
    pub fn about(self, subject: impl Display) -> Self {
        Self::new(format_args!("{subject}: {self}"))
    }

    /// Quotes the text that is at fault.
    pub fn quoting(self, text: impl AsRef<[u8]>) -> Self {
        self.about(quote(text))
    }
}

impl Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl<E: std::error::Error> From<E> for Cause {
    #[cold]
    fn from(error: E) -> Self {
        error.source().map_or_else(|| Self::new(&error), |source| Self::new(source).about(&error))
    }
}
