//! A header or a summary whose type is not known yet.

/// A game's header or summary as a replay stores it. Two can be compared, and
/// [`Info::header_as`](crate::Info::header_as) and [`Info::summary_as`](crate::Info::summary_as)
/// give their values.
///
/// It gives no bytes, because they are not those of `to_bytes` and `from_bytes` would misread them:
///
/// ```compile_fail,E0308
/// use codec_core::BitPack;
///
/// fn level(info: &replay_format::Info) -> i8 {
///     i8::from_bytes(&info.header).unwrap()
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StoredValue(pub(crate) Vec<u8>);

impl StoredValue {
    /// The bytes that it takes in the replay.
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it takes no bytes, as the header `()` does.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The bytes, for a tool that reads them by a schema file.
pub fn stored_bytes(value: &StoredValue) -> &[u8] {
    &value.0
}
