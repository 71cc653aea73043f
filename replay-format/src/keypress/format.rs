//! The choice between the keypress formats.

use std::ops::RangeInclusive;

use crate::Error;

/// From these, 64 characters in a row are neither digits nor control characters.
const FIRST_CHARACTERS: RangeInclusive<u8> = 58..=63;

/// Which of the formats a text is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format(pub(super) Syntax);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Syntax {
    Text { first: u8 },
    Csv,
}

impl Format {
    /// Keypress text, such as `191J192Q`, whose 64 characters start at ASCII 63.
    pub const TEXT: Self = Self(Syntax::Text { first: 63 });

    /// Keypress CSV, such as `,,1,1,0,0,0,0,0,0`.
    pub const CSV: Self = Self(Syntax::Csv);

    /// Keypress text whose 64 characters start at the ASCII code `first`.
    ///
    /// # Errors
    ///
    /// If `first` is not from 58 to 63.
    pub fn text_from(first: u8) -> Result<Self, Error> {
        if !FIRST_CHARACTERS.contains(&first) {
            let problem = format_args!("keypress text cannot start at character {first}");
            return Err(Error::invalid(problem, "use one from 58 to 63"));
        }
        Ok(Self(Syntax::Text { first }))
    }
}
