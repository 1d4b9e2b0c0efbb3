//! Python's whole numbers, which have no bounds.

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;

use crate::value_error;

/// A whole number, clamped if it is vast, so that the check of its range reports it as a ValueError.
#[derive(Clone, Copy, Debug)]
pub struct Whole(pub i128);

impl FromPyObject<'_, '_> for Whole {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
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
