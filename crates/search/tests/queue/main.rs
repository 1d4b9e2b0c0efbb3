//! Every method of search against one plain queue search.

mod boards;
mod plain;
mod positions;
mod shuffles;
mod tours;
