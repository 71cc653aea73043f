//! The crate's one error.

use std::fmt::{self, Display};

/// Why a schema file cannot be made, read or written. The message says what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What went wrong, for a caller to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The type cannot be exported: its model does not fit, or a default cannot be stored.
    InvalidType,
    /// The text is not a schema file.
    InvalidFile,
    /// The file is in a format that only a later release reads.
    NewerFormat,
    /// The schema has no such version.
    NoSuchVersion,
    /// The layout is too large to list.
    TooLarge,
    /// The type changes the meaning of a version in the file.
    Broken,
    /// The file cannot be read or written.
    Io,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        let message = message.to_string();
        Self { kind, message }
    }

    /// What went wrong.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
