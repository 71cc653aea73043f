//! A number with its unit, for messages.

use core::fmt;

/// Displays as "1 byte" or "2 bytes".
pub(super) struct Count(pub(super) usize, pub(super) &'static str);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(count, unit) = *self;
        write!(f, "{count} {unit}{}", if count == 1 { "" } else { "s" })
    }
}
