//! Headers and cells in; rows of CSV, JSON, plain text or typed columns out.

mod cells;
mod column;
mod fields;
mod guard;
mod header;
pub(crate) mod json_lines;
#[doc(hidden)]
pub mod masks;
mod number;
pub(crate) mod packed;
pub mod preamble;
mod quoted;
mod rows;
mod value;

pub use cells::{Cells, Shape, SplitError, Usage, WidthError};
pub use column::{Column, Content, Extras, Name, OwnField, Wanted, last_copied};
pub use fields::{Fields, TypedColumn, TypedColumns};
pub use guard::FORMULA_SIGNS;
pub use header::{Ambiguous, Header, Roles};
pub use number::{NumberError, whole_number};
pub use quoted::Quoted;
pub use rows::{RowFormat, RowStyle, RowWriter};
pub use value::{BadValue, Type, as_text};
