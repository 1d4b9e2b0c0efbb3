//! The line that shows progress: only on a terminal, and only once a run has proved long.

use std::fmt::{self, Display};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);

/// There is one, which messages have to step around.
static BAR: LazyLock<ProgressBar> = LazyLock::new(|| ProgressBar::no_length().with_style(style("")));
static DETAIL: Mutex<String> = Mutex::new(String::new());

/// Takes the line off the screen while something else is written there.
pub fn suspend<T>(write: impl FnOnce() -> T) -> T {
    BAR.suspend(write)
}

/// Says how a search stands, after the reading.
pub fn detail(text: impl Display) {
    if !BAR.is_hidden() {
        drop(DETAIL.lock().map(|mut detail| *detail = text.to_string()));
    }
}

/// How far the work has come.
#[derive(Debug, Default)]
pub struct Reading {
    /// The part that is done, from 0 to 1, where that is known.
    pub share: Option<f64>,
    pub text: String,
}

/// Shows progress until it is dropped.
#[must_use]
pub struct Progress(());

impl Progress {
    /// Calls `read` from another thread, a few times a second. With no text or detail, nothing is shown.
    pub fn watch(read: impl Fn() -> Reading + Send + Sync + 'static) -> Self {
        if !BAR.is_hidden() {
            let read = Arc::new(read);
            let line = move |state: &ProgressState, out: &mut dyn fmt::Write| {
                _ = write_line(out, state.elapsed(), &read());
            };
            BAR.reset();
            BAR.set_style(style("{line}").with_key("line", line));
            BAR.enable_steady_tick(REFRESH);
        }
        Self(())
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        BAR.disable_steady_tick();
        BAR.finish_and_clear();
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid")
}

fn write_line(out: &mut dyn fmt::Write, elapsed: Duration, reading: &Reading) -> fmt::Result {
    let detail = DETAIL.lock().map_err(|_| fmt::Error)?;
    if elapsed < DELAY || reading.text.is_empty() && detail.is_empty() {
        return Ok(());
    }
    let percent = reading.share.map(|share| format!("{:3.0}%", 100.0 * share.min(1.0))).unwrap_or_default();
    let seconds = format!("{:3}s", elapsed.as_secs());
    let parts = [&percent, &seconds, &reading.text, &*detail];
    parts.iter().filter(|part| !part.is_empty()).try_for_each(|part| write!(out, "{part}  "))
}
