//! Whether a schema file is an export or written by hand.

/// Where a schema's owner makes changes, and so what advice speaks of: Rust attributes or the
/// file's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Exported,
    HandWritten,
}
