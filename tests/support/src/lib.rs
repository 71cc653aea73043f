//! What the tests and benchmarks of several crates share.

#![forbid(unsafe_code)]

pub mod corpus;
pub mod csharp;
pub mod csharp_runtime;
pub mod forged;
pub mod golden;
pub mod random_json;
pub mod recordings;
mod table;

use std::path::Path;

pub use table::Table;

/// The root folder of the repository.
pub fn repository() -> &'static Path {
    let support = Path::new(env!("CARGO_MANIFEST_DIR"));
    support.ancestors().nth(2).unwrap()
}
