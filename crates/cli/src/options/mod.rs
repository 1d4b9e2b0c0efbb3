//! The options that commands share, each resolved once into what the libraries take.

mod games;
mod grid;
mod machine;
mod output;
mod position;
mod records;
mod rules;

pub use games::GameArgs;
pub use machine::{Machine, instruction_set};
pub use output::OutputArgs;
pub use position::PositionArgs;
pub use records::{FieldArgs, RecordArgs};
pub use rules::{RuleArgs, end, explain, explain_among, parse, resolve, squares, stops};
