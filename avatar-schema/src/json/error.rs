//! What can be wrong with a JSON document.

use std::fmt;

/// Why a [`Document`](crate::Document) could not be read, written or turned into a code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JsonError {
    kind: JsonErrorKind,
    path: String,
    message: String,
}

/// The kinds of [`JsonError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JsonErrorKind {
    /// The input is not JSON. The message says where it goes wrong.
    Syntax,
    /// The document is of a later version than this build reads.
    NewerVersion {
        /// The document's version.
        found: u32,
        /// The latest version that this build reads.
        supported: u32,
    },
    /// A key is neither a field nor a blendshape.
    UnknownKey,
    /// A key is there twice, perhaps in two spellings.
    RepeatedKey,
    /// A value has the wrong type or form, such as text for a number.
    InvalidValue,
    /// A number is outside its field's range.
    OutOfRange,
    /// The document has blendshapes that a code has no slot for.
    UnknownBlendshapes,
}

impl JsonError {
    /// What went wrong.
    pub fn kind(&self) -> JsonErrorKind {
        self.kind
    }

    /// The key at fault as the document spells it, such as `hairColor.r`. Empty if there is none.
    pub fn path(&self) -> &str {
        &self.path
    }

    pub(super) fn new(kind: JsonErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            path: String::new(),
            message: message.into(),
        }
    }

    /// The same error as the object around it sees it.
    pub(super) fn inside(mut self, key: &str) -> Self {
        let dot = if key.is_empty() || self.path.is_empty() {
            ""
        } else {
            "."
        };
        self.path = format!("{key}{dot}{}", self.path);
        self
    }
}

impl fmt::Display for JsonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            // Escaped, so that invisible characters in a key show and control characters do nothing.
            write!(f, "`{}`: ", self.path.escape_debug())?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for JsonError {}
