//! The exit status.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};

use signal_hook::consts::SIGABRT;

/// It is kept for the whole process, and raised as soon as a failure is known, so that it stands however
/// the run ends.
static WORST: AtomicU8 = AtomicU8::new(0);

/// The ways to fail, from bad to worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// A check failed, or a limit ended a search before its proof.
    Unproven = 1,
    /// Bad input, bad usage, or an error of the system.
    Failed = 2,
}

impl Status {
    pub fn raise(self) {
        WORST.fetch_max(self as u8, Ordering::Relaxed);
    }

    pub fn is_worst(self) -> bool {
        WORST.load(Ordering::Relaxed) == self as u8
    }

    /// Searches report a lack of memory as an error. For any other allocation that fails, Rust prints a
    /// message and aborts, which this turns into an exit.
    pub fn fail_on_abort() {
        let always = Arc::new(AtomicBool::new(true));
        _ = signal_hook::flag::register_conditional_shutdown(SIGABRT, Self::Failed as i32, always);
    }

    /// The worst that was raised, or success.
    pub fn exit_code() -> ExitCode {
        WORST.load(Ordering::Relaxed).into()
    }
}
