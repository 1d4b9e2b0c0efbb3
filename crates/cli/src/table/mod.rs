//! Headers, cells and `--fields` in; rows of CSV, JSON or plain values out. It knows no chess.

mod cells;
mod copier;
mod fields;
mod grid;
mod guard;
mod header;
pub mod masks;
mod number;
pub mod preamble;
mod quoted;
mod rows;

pub use cells::{Cells, OpenQuote, Shape, Usage, WidthError};
pub use copier::{BlockTraits, CellCopier};
pub use fields::{Column, Content, Extras, Fields, Wanted, last_copied};
pub use grid::CellGrid;
pub use header::{Header, Roles};
pub use number::{NumberError, whole_number};
pub use quoted::Quoted;
pub use rows::{NotText, RowFormat, RowStyle, RowWriter, as_text};
