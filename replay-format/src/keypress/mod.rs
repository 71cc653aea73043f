//! Keypress text and keypress CSV, two older and readable ways to store [`SixKeys`](crate::SixKeys).
//!
//! They hold six keys and nothing else: no axes, tick rate, header or checksum. Keypress text also
//! ends at its last key, so it leaves out the [idle ticks](Writer::unwritten_ticks) after that.
//! Both count ticks from 1, where a replay counts from 0.
//!
//! ```
//! use replay_format::keypress::{Format, Reader, Writer};
//! use replay_format::{Limits, SixKeys};
//!
//! let reader = Reader::new("2@3A".as_bytes(), Format::TEXT, Limits::default());
//! let frames = reader.collect::<Result<Vec<SixKeys>, _>>()?;
//! assert!(frames[0] == SixKeys::default() && frames[1].up && frames[2].down);
//!
//! let mut writer = Writer::new(Vec::new(), Format::CSV);
//! for keys in frames {
//!     writer.write(keys)?;
//! }
//! assert_eq!(writer.finish()?, b",,1,1,0,0,0,0,0,0,,2,2,1,0,0,0,0,0,,3,3,-1,1,0,0,0,0");
//! # Ok::<(), replay_format::Error>(())
//! ```

mod csv;
mod reader;
mod scanner;
mod text;
mod writer;

use std::ops::RangeInclusive;

pub use reader::Reader;
pub use writer::Writer;

use crate::{Error, ErrorKind};

/// From these, 64 characters in a row are neither digits nor control characters.
const FIRST_CHARACTERS: RangeInclusive<u8> = 58..=63;

/// Which of the formats a text is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format(Syntax);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Syntax {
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
            let message = format_args!(
                "keypress text cannot start at character {first}; use one from 58 to 63"
            );
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        Ok(Self(Syntax::Text { first }))
    }
}
