//! Making sense of query files as people and spreadsheets write them.

pub mod layout;
pub mod line;
pub mod masks;
pub mod position;
pub mod preamble;
pub mod record;
pub mod row;
pub mod simple;
pub mod suite;
#[cfg(test)]
mod tests;
pub mod text;
