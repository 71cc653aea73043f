//! The kinds of failure that a caller can tell apart.

/// What went wrong, for a caller to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A number lies outside its field's `bits`, `range` or `quantize`, or is NaN.
    OutOfRange,
    /// A collection is longer than its `max_len`.
    TooManyElements,
    /// The buffer given to `pack_into` cannot hold the value.
    BufferTooSmall {
        /// The bytes that the value takes.
        needed: usize,
    },
    /// The bytes end before the value does.
    UnexpectedEnd,
    /// Bytes, or padding bits that are not zero, follow the value.
    TrailingData,
    /// The data holds something that is no value of the type, such as text that is not UTF-8.
    InvalidValue,
    /// An enum with `tag_bits` has no variant for the stored tag.
    UnknownVariant,
    /// A `validate` hook, a `with` conversion or a migration refused the value. Saving fails with
    /// this too, if loading would.
    Rejected,
    /// The data was written by a newer version of the type.
    NewerVersion {
        /// The version that the data names.
        found: u8,
        /// The newest version that this build reads.
        supported: u8,
    },
    /// The value cannot be written in the version that was asked for.
    NotInVersion,
    /// The text holds no code.
    EmptyCode,
    /// The text holds a character that cannot be in a code.
    InvalidCharacter {
        /// The character, as it was given.
        character: char,
        /// Its place in the text as it was given, counting characters from 1.
        position: usize,
    },
    /// The code is mistyped, incomplete, or a code for something else.
    Mistyped,
    /// The code is, or would be, longer than the format's limit.
    CodeTooLong {
        /// The limit, in characters.
        limit: usize,
    },
    /// The characters given for a custom alphabet cannot form one.
    InvalidAlphabet,
    /// A model cannot be made, cannot be read, or does not fit its type.
    InvalidModel,
    /// A hand-written `pack` or `unpack` disagrees with its `SCHEMA`.
    SchemaMismatch,
    /// The data is of a version that only a Rust migration converts, and it was read with a schema
    /// file. A derived type never fails with this.
    NeedsMigration {
        /// The version that the data names.
        found: u8,
    },
    /// A message holds two different codes, so it is unclear which to load.
    SeveralCodes,
}
