//! Headers and cells in; rows of CSV, JSON, plain text or typed values out.

mod cells;
mod fields;
mod guard;
mod header;
#[doc(hidden)]
pub mod masks;
mod number;
pub mod preamble;
mod quoted;
mod rows;
mod sink;

pub use cells::{Cells, OpenQuote, Shape, Usage, WidthError};
pub use fields::{Column, Content, Extras, Fields, Wanted, last_copied};
pub use guard::FORMULA_SIGNS;
pub use header::{Ambiguous, Header, Roles};
pub use number::{NumberError, whole_number};
pub use quoted::Quoted;
pub use rows::{RowFormat, RowStyle, RowWriter};
pub use sink::{NotText, Sink, TypedRow, Value, as_text};
