//! Messages on standard error, in which users' text stays text.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};

use super::descriptor::{Patient, duplicate};
use super::{Status, progress};

/// Long enough for a query with its FEN.
const LONGEST_QUOTE: usize = 100;
const LONGEST_PATH: usize = 500;

/// The run has failed, whether or not it goes on.
pub fn error(text: impl Display) {
    Status::Failed.raise();
    say("error: ", text);
}

pub fn warning(text: impl Display) {
    say("warning: ", text);
}

pub fn note(text: impl Display) {
    say("", text);
}

fn say(kind: &str, text: impl Display) {
    verbatim(&format!("knightmoves: {kind}{text}\n"));
}

pub fn takes_colour() -> bool {
    AutoStream::choice(&io::stderr()) != ColorChoice::Never
}

/// For text that is laid out already.
pub fn verbatim(text: &str) {
    let write = || Patient(&duplicate(io::stderr())?).write_all(text.as_bytes());
    // If standard error is gone, there is nobody left to tell.
    drop(progress::suspend(write));
}

/// The text in quotes, shortened, with control characters and bytes that are not UTF-8 escaped.
pub fn quote(text: impl AsRef<[u8]>) -> String {
    format!("'{}'", escape(text.as_ref(), LONGEST_QUOTE))
}

/// A file's name as messages give it.
pub fn path(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes(), LONGEST_PATH)
}

fn escape(text: &[u8], longest: usize) -> String {
    let mut escaped = String::new();
    for chunk in text.utf8_chunks() {
        let valid = chunk.valid().chars().map(Ok);
        for piece in valid.chain(chunk.invalid().iter().map(Err)) {
            if escaped.len() >= longest {
                return escaped + "...";
            }
            match piece {
                Ok(plain @ ('"' | '\'' | '\\')) => escaped.push(plain),
                Ok(character) => escaped.extend(character.escape_debug()),
                Err(byte) => drop(write!(escaped, "\\x{byte:02x}")),
            }
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::quote;

    #[test]
    fn quotes_hide_nothing_and_run_nothing() {
        assert_eq!(quote(b"\x1b[2J\xff\0 d\xc3\xa9"), r"'\u{1b}[2J\xff\0 dé'");
        assert_eq!(quote("\u{202e}\u{9b}"), r"'\u{202e}\u{9b}'");
        assert_eq!(quote("e".repeat(101)), format!("'{}...'", "e".repeat(100)));
    }
}
