//! The crate's one error.

use std::fmt::{self, Display};

use crate::names::escaped;

/// Why no source can be generated. The message says what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What went wrong, for a caller to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The schema file describes what no type in the language can hold, or a learned model that
    /// does not fit its version.
    InvalidSchema,
    /// The schema has so many fields, nested so deep, that the file would be huge.
    TooLarge,
    /// The C# namespace is not a name such as `Studio.Codes`.
    InvalidNamespace,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message }
    }

    /// The error for what only a file written by hand can hold.
    pub(crate) fn edited(what: &str, name: &str, problem: &str) -> Self {
        let message = format!("the {what} `{}` {problem}", escaped(name));
        Self::new(ErrorKind::InvalidSchema, message)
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
