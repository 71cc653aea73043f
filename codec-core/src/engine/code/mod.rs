//! The code back end: a value as one number in letters and digits. See `docs/format-codes.md`.

mod alphabet;
mod coder;
mod decode;
mod digits;
mod encode;
#[cfg(feature = "std")]
mod explain;
mod find;
mod input;
mod interval;
mod mode;
mod ranking;
mod words;

use alloc::string::String;
use alloc::vec::Vec;

pub use alphabet::Alphabet;
pub use decode::{Opened, for_players};
pub use encode::encode_choices;
#[cfg(feature = "std")]
pub use explain::{Cost, Explanation};
pub use find::find_with;

use crate::Error;

const DEFAULT_LIMIT: usize = 10_000;

/// How share codes are written and read. [`to_code`](crate::BitPack::to_code) and
/// [`from_code`](crate::BitPack::from_code) use the default: base 36, in one piece.
///
/// ```
/// use codec_core::{Alphabet, BitPack, CodeFormat};
///
/// #[derive(BitPack, Debug, PartialEq)]
/// struct Level {
///     seed: u32,
/// }
///
/// let spoken = CodeFormat::new(Alphabet::CROCKFORD).with_groups(3);
/// assert_eq!(spoken.encode(&Level { seed: 2024 })?, "400-00Z-M4P");
/// assert_eq!(spoken.decode::<Level>("`4oo ooz m4p`")?, Level { seed: 2024 });
/// # Ok::<(), codec_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CodeFormat {
    alphabet: Alphabet,
    group: usize,
    limit: usize,
}

impl Default for CodeFormat {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl CodeFormat {
    pub(crate) const DEFAULT: Self = Self::new(Alphabet::BASE36);

    /// Codes in `alphabet`, in one piece, of at most 10,000 characters.
    #[must_use]
    pub const fn new(alphabet: Alphabet) -> Self {
        Self {
            alphabet,
            group: 0,
            limit: DEFAULT_LIMIT,
        }
    }

    /// Writes a hyphen after every `size` characters, for reading aloud, or none for 0. Reading
    /// ignores hyphens either way.
    #[must_use]
    pub const fn with_groups(self, size: usize) -> Self {
        Self {
            group: size,
            ..self
        }
    }

    /// Refuses to write or read a code of more than `characters`, not counting separators. The
    /// work grows with the square of the length, so raise it with care where strangers send codes.
    #[must_use]
    pub const fn with_limit(self, characters: usize) -> Self {
        Self {
            limit: characters,
            ..self
        }
    }

    /// The alphabet that codes are written in.
    #[must_use]
    pub const fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// The bare characters of a pasted code, for comparing or storing it. The code is not checked.
    ///
    /// Spaces, line breaks, hyphens and invisible characters are dropped anywhere, and quotes,
    /// backticks and asterisks around the code. Full-width characters are read as ASCII, and
    /// either case where the alphabet has one.
    ///
    /// # Errors
    ///
    /// If the text is empty, too long, or holds any other character.
    pub fn normalize(&self, text: &str) -> Result<String, Error> {
        input::digits(text, &self.alphabet, self.limit).map(|digits| self.alphabet.spell(digits))
    }

    /// Where `text` has characters that are easily mistaken for others, such as 0 and O, so that
    /// a game can highlight them in a mistyped code. Positions count characters from 1.
    #[must_use]
    pub fn look_alikes(&self, text: &str) -> Vec<usize> {
        input::look_alikes(text, &self.alphabet)
    }

    /// The most ranked keys in one code. Repeated keys are nearly free, so a short code could
    /// otherwise claim billions.
    fn max_keys(&self) -> usize {
        self.limit.max(DEFAULT_LIMIT).saturating_mul(8)
    }
}

/// `code` with the hyphens that `format` puts between groups.
#[must_use]
pub fn grouped(format: &CodeFormat, code: String) -> String {
    if format.group == 0 {
        return code;
    }
    let mut text = String::with_capacity(2 * code.len());
    for (at, character) in code.char_indices() {
        if at > 0 && at % format.group == 0 {
            text.push('-');
        }
        text.push(character);
    }
    text
}

/// The most characters in a code of `format`.
pub const fn limit_of(format: &CodeFormat) -> usize {
    format.limit
}
