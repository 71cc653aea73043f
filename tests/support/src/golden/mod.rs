//! The stored data in `tests/golden`.

mod files;
mod readers;

pub use files::{assert_checksums, stored, unchanged};
pub use readers::{check, schema_file};
