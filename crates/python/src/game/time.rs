//! The times that commands in comments give, as python-chess reads them.

use memchr::memrchr_iter;
use pyo3::prelude::*;

use super::append_text;

const SECONDS_PER_MINUTE: f64 = 60.0;

/// The seconds of the last command like `[%clk 1:05:09.4]` that has this name, in a comment.
#[pyfunction]
pub fn read_time(name: &str, comment: &Bound<'_, PyAny>) -> PyResult<Option<f64>> {
    let mut text = Vec::new();
    append_text(comment, &mut text)?;
    Ok(last_time(name, &text))
}

#[inline]
pub fn last_time(name: &str, comment: &[u8]) -> Option<f64> {
    memrchr_iter(b'[', comment).find_map(|bracket| {
        let (space, rest) =
            comment[bracket..].strip_prefix(b"[%")?.strip_prefix(name.as_bytes())?.split_first()?;
        let len = rest.iter().position(|byte| !b"0123456789:.".contains(byte))?;
        seconds(str::from_utf8(&rest[..len]).ok()?)
            .filter(|_| space.is_ascii_whitespace() && rest[len] == b']')
    })
}

fn seconds(time: &str) -> Option<f64> {
    let (hours, rest) = time.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':').filter(|(_, seconds)| !seconds.starts_with('.'))?;
    let whole = |digits: &str| digits.parse::<u32>().ok().map(f64::from);
    Some(
        (whole(hours)? * SECONDS_PER_MINUTE + whole(minutes)?) * SECONDS_PER_MINUTE
            + seconds.parse::<f64>().ok()?,
    )
}
