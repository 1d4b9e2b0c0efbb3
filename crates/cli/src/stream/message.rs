//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};

use super::descriptor::{Patient, duplicate};
use super::{Status, progress};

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
