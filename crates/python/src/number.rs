//! Python's whole numbers, which have no bounds.

use std::time::Duration;

use pyo3::exceptions::PyOverflowError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyInt;

use crate::value_error;

/// An `int` or anything with `__index__`. It is clamped if it is vast, so that the check of its range
/// reports it as a ValueError.
#[derive(Clone, Copy, Debug)]
pub struct Whole(pub i128);

impl FromPyObject<'_, '_> for Whole {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        static INDEX: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        if number.is_exact_instance_of::<PyInt>()
            && let Ok(small) = number.extract::<i64>()
        {
            return Ok(Self(small.into()));
        }
        refuse_masked(&number)?;
        let number = INDEX.import(number.py(), "operator", "index")?.call1((number,))?;
        match number.extract::<i128>() {
            Err(error) if error.is_instance_of::<PyOverflowError>(number.py()) => {
                Ok(Self(if number.lt(0)? { i128::MIN } else { i128::MAX }))
            }
            read => read.map(Self),
        }
    }
}

impl Whole {
    /// For an argument that must not be negative.
    pub fn count(self, name: &str) -> PyResult<u64> {
        u64::try_from(self.0.min(u64::MAX.into()))
            .map_err(|_| value_error(format_args!("{name}: expected 0 or more")))
    }
}

/// NumPy's conversions give whatever lies under a mask.
pub fn refuse_masked(value: &Bound<'_, PyAny>) -> PyResult<()> {
    let py = value.py();
    if value.hasattr(intern!(py, "recordmask"))?
        && value.getattr(intern!(py, "recordmask"))?.call_method0(intern!(py, "any"))?.is_truthy()?
    {
        return Err(value_error("a masked value cannot be read; fill it, or leave it out"));
    }
    Ok(())
}

/// A limit in seconds. `None` stands for one that is never reached, such as infinity.
pub fn time_limit(seconds: &Bound<'_, PyAny>) -> PyResult<Option<Duration>> {
    refuse_masked(seconds)?;
    match seconds.extract::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::try_from_secs_f64(seconds).ok()),
        Ok(_) => Err(value_error("time_limit: expected seconds, 0 or more")),
        Err(error) if error.is_instance_of::<PyOverflowError>(seconds.py()) => {
            Err(value_error("time_limit: expected seconds, 0 or more, that fit in a float"))
        }
        Err(error) => Err(error),
    }
}
