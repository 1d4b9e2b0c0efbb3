//! Every method of search against one plain queue search.

mod boards;
mod mazes;
mod plain;
mod positions;
mod shuffles;
mod tours;
mod whole;
