//! What the crates of knightmoves share that is not about chess: text as people type it, and threads that last
//! for one job.
//!
//! ```
//! use knightmoves_base::text::{normalized, quote};
//!
//! assert_eq!(normalized("ｅ２，ｅ４"), "e2,e4");
//! assert_eq!(quote("\x1b[2J"), r"'\u{1b}[2J'");
//! ```

mod pool;
pub mod text;

pub use pool::{NoThreads, Pool};
