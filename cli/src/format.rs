//! The `--format` option.

use std::fmt;

use clap::ValueEnum;
use codec_core::{Alphabet, CodeFormat};

/// How an avatar's code is spelled.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// 0-9 and A-Z, read in either case
    Base36,
    /// 0-9, A-Z and a-z: the shortest, for copy and paste
    Base62,
    /// No look-alike characters: the best for typing by hand
    Crockford,
    /// The Unity BitArray recipe: 47 characters with no check
    Classic,
}

impl Format {
    /// The share code format of this name. The classic code is not one.
    pub fn share_code(self) -> Option<CodeFormat> {
        let alphabet = match self {
            Self::Base36 => Alphabet::BASE36,
            Self::Base62 => Alphabet::BASE62,
            Self::Crockford => Alphabet::CROCKFORD,
            Self::Classic => return None,
        };
        Some(CodeFormat::new(alphabet))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value()
            .map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}
