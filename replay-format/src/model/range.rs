//! All that the model is told of a column.

/// What a column can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    /// The column holds `0..=last`.
    pub(crate) last: u64,
    /// The value at rest, at most `last`.
    pub(crate) zero: u64,
}

impl Range {
    pub(super) fn is_axis(self) -> bool {
        self.last > 1
    }

    /// How far `value` is from rest.
    pub(super) fn offset(self, value: u64) -> i128 {
        i128::from(value) - i128::from(self.zero)
    }
}
