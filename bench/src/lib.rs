//! What the benchmarks in `src/bin` share. `docs/performance.md` has their results.

mod race;
mod table;

pub use race::{Entry, Race, Times};
pub use table::Table;
