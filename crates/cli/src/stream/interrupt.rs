//! What has to be undone when a signal ends the run.

use std::io;

/// Has `undo` called if the run is interrupted, and then lets the signal end it as usual.
#[cfg(unix)]
pub fn on_interrupt(undo: impl FnOnce() + Send + 'static) -> io::Result<()> {
    use std::sync::{Mutex, PoisonError};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    static DUTIES: Mutex<Vec<Box<dyn FnOnce() + Send>>> = Mutex::new(Vec::new());
    let duties = || DUTIES.lock().unwrap_or_else(PoisonError::into_inner);
    let mut known = duties();
    if known.is_empty() {
        let mut signals = Signals::new(
            [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)),
        )?;
        std::thread::Builder::new().spawn(move || {
            for signal in &mut signals {
                let mut duties = duties();
                duties.drain(..).for_each(|undo| undo());
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        })?;
    }
    known.push(Box::new(undo));
    Ok(())
}

/// Other systems end a program with no signal.
#[cfg(not(unix))]
pub fn on_interrupt(_: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Ok(())
}

/// A signal that the parent has set to be ignored, as `nohup` does, must stay so.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe library tells how a signal is handled")]
fn is_ignored(signal: i32) -> bool {
    let mut action = std::mem::MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action, the call only writes the present one, and zeros are a valid one too.
    unsafe {
        libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr());
        action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}
