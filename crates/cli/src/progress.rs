//! The progress bar: only on a terminal, and only once a run has proved long.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);

/// The bar on the screen, which messages have to step around.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn shown() -> MutexGuard<'static, Option<ProgressBar>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the bar off the screen while something else is written there.
pub fn suspend<T>(write: impl FnOnce() -> T) -> T {
    match &*shown() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// How far the work has come.
pub struct Reading {
    /// The work done and the whole, where that is known.
    pub share: Option<(u64, u64)>,
    pub text: String,
}

/// Shows a bar until it is dropped.
pub struct Progress(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl Progress {
    /// Calls `read` from another thread, a few times a second. It gives `None` while there is nothing to show.
    pub fn watch(read: impl Fn() -> Option<Reading> + Send + 'static) -> Self {
        if !std::io::stderr().is_terminal() {
            return Self(None);
        }
        let (stop, stopped) = mpsc::channel();
        let watcher = thread::Builder::new().spawn(move || {
            let mut wait = DELAY;
            while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                read().into_iter().for_each(draw);
                wait = REFRESH;
            }
            if let Some(bar) = shown().take() {
                bar.finish_and_clear();
            }
        });
        Self(watcher.ok().map(|watcher| (stop, watcher)))
    }
}

fn draw(Reading { share, text }: Reading) {
    let mut shown = shown();
    let bar = shown.get_or_insert_with(|| {
        let template = match share {
            Some(_) => "{spinner} {bar:24} {percent:>3}% {elapsed:>4} {wide_msg}",
            None => "{spinner} {elapsed:>4} {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        ProgressBar::no_length().with_style(style).with_elapsed(DELAY)
    });
    if let Some((done, whole)) = share {
        bar.set_length(whole);
        bar.set_position(done);
    }
    bar.set_message(text);
    bar.tick();
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, watcher)) = self.0.take() {
            drop(stop);
            drop(watcher.join());
        }
    }
}
