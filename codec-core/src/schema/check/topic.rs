//! What a compile-time check is about.

/// The part of a field that a check is about.
#[derive(Clone, Copy)]
pub enum Topic {
    /// What the type needs, of the attributes and of this enclosing version.
    Type(u8),
    /// The part of `Type` that a `usize` needs.
    Width,
    /// The part of `Type` that a collection needs.
    Limit,
    /// `#[bits]`.
    Bits,
    /// `#[range]`.
    Range,
    /// `#[quantize]`.
    Quantize,
    /// `clamp`.
    Clamp,
    /// `wrap`.
    Wrap,
    /// `varint`.
    Varint,
    /// `max_len`.
    MaxLen,
    /// `unordered`.
    Unordered,
    /// `words`.
    Words,
    /// `word_count`.
    WordCount,
    /// `optional`.
    Optional,
    /// `object`.
    Object,
    /// The `was` of this version.
    Was(u8),
    /// The `len` in the `was` of this version.
    Len(u8),
}
