//! What a message tells its reader to do.

use super::ErrorKind;

/// Advice that many errors share. An error holds only this name for it, since its room for text is small.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Advice {
    /// The problem says all.
    None,
    /// What usually helps with the error's kind.
    Usual,
    /// For a number out of range whose field has `clamp` already, or cannot have it.
    Widen,
    /// For a number outside the limits that an older version had.
    NewerVersion,
    /// For a value that was refused when it was loaded back, before it could be saved.
    WouldNotLoad,
}

impl Advice {
    /// The words for an error of this `kind`.
    pub const fn text(self, kind: ErrorKind) -> &'static str {
        match self {
            Self::None => "",
            Self::Usual => usual(kind),
            Self::Widen => "keep the value in range or widen the field",
            Self::NewerVersion => "keep the value in range or write a newer version",
            Self::WouldNotLoad => "the value was not saved, because as stored it would not load",
        }
    }
}

const fn usual(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::OutOfRange => "keep the value in range, widen the field or mark it `clamp`",
        ErrorKind::TooManyElements => "shorten it or raise `max_len`",
        ErrorKind::BufferTooSmall { .. } => "a buffer of `MAX_BYTES` is always enough",
        ErrorKind::UnexpectedEnd => "the data is cut short or belongs to another type",
        ErrorKind::TrailingData => "use `from_prefix` to read the front of a longer buffer",
        ErrorKind::InvalidValue => "the data is damaged or belongs to another type",
        ErrorKind::UnknownVariant => "a newer release may have added it, so update to load this",
        ErrorKind::NewerVersion { .. } => "update to load it",
        ErrorKind::SchemaMismatch => "`pack`, `unpack` and `SCHEMA` must list the same choices",
        _ => "",
    }
}
