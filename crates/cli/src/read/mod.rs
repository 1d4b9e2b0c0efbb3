//! Making sense of query files as people and spreadsheets write them.

pub mod layout;
pub mod line;
pub mod position;
pub mod preamble;
pub mod record;
pub mod simple;
pub mod suite;
pub mod text;
