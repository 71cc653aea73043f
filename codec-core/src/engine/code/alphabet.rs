//! The characters that a code is written in.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::digits::Radix;
use crate::{Error, ErrorKind};

const NO_DIGIT: u8 = u8::MAX;

/// The lowest prime of a check. It leaves room for 32 kinds, and misses under 2% of heavy damage.
const MIN_PRIME: u8 = 53;

/// The characters of a share code, and the prime of its check.
///
/// The alphabet is part of the format: a code can only be read in the one that it was written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Alphabet {
    characters: [u8; 64],
    pub(super) radix: Radix,
    /// The digit that each ASCII character is read as.
    digits: [u8; 128],
}

impl Alphabet {
    /// `0-9A-Z`, read in either case. The default.
    pub const BASE36: Self = Self::new(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");

    /// `0-9A-Za-z`. The shortest, for codes that are pasted and never typed.
    pub const BASE62: Self = Self {
        radix: Radix::new(62, 71),
        ..Self::new(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
    };

    /// Crockford's 32 characters, for codes that are typed by hand. It reads either case, O as 0,
    /// and I and L as 1, and has the strongest check.
    pub const CROCKFORD: Self = Self {
        radix: Radix::new(32, 251),
        ..Self::new(b"0123456789ABCDEFGHJKMNPQRSTVWXYZ")
            .reading(b"Oo", 0)
            .reading(b"IiLl", 1)
    };

    /// An alphabet of your own, with the digit 0 first. It reads either case, unless it has some
    /// letter in both.
    ///
    /// ```
    /// use codec_core::{Alphabet, CodeFormat};
    ///
    /// let no_vowels = Alphabet::custom("0123456789BCDFGHJKLMNPQRSTVWXZ")?;
    /// assert_eq!(CodeFormat::new(no_vowels).encode(&200_u8)?, "56G5");
    /// # Ok::<(), codec_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless `characters` are 2 or more different ASCII letters and digits.
    pub fn custom(characters: &str) -> Result<Self, Error> {
        let invalid = |message: fmt::Arguments<'_>| Error::new(ErrorKind::InvalidAlphabet, message);
        for (at, character) in characters.char_indices() {
            let position = at + 1;
            if !character.is_ascii_alphanumeric() {
                return Err(invalid(format_args!(
                    "{character:?} at position {position} of the alphabet is not an ASCII letter \
                     or digit"
                ))
                .with_advice("remove it"));
            } else if characters[..at].contains(character) {
                return Err(invalid(format_args!(
                    "{character:?} at position {position} is already in the alphabet"
                ))
                .with_advice("remove it"));
            }
        }
        if characters.len() < 2 {
            return Err(invalid(format_args!(
                "an alphabet needs at least 2 characters"
            )));
        }
        Ok(Self::new(characters.as_bytes()))
    }

    const fn new(characters: &[u8]) -> Self {
        let base = characters.len() as u8;
        let prime = first_prime_from(if base < MIN_PRIME {
            MIN_PRIME
        } else {
            base + 1
        });
        let mut alphabet = Self {
            characters: [0; 64],
            radix: Radix::new(base as u64, prime as u64),
            digits: [NO_DIGIT; 128],
        };
        let mut digit = 0;
        while digit < characters.len() {
            alphabet.characters[digit] = characters[digit];
            alphabet.digits[characters[digit] as usize] = digit as u8;
            digit += 1;
        }
        let mut folded = alphabet;
        let mut letter = b'A';
        while letter <= b'Z' {
            let cases = [letter, letter.to_ascii_lowercase()];
            match (
                alphabet.digits[cases[0] as usize],
                alphabet.digits[cases[1] as usize],
            ) {
                (NO_DIGIT, digit) | (digit, NO_DIGIT) => folded = folded.reading(&cases, digit),
                _ => return alphabet,
            }
            letter += 1;
        }
        folded
    }

    const fn reading(mut self, mut characters: &[u8], digit: u8) -> Self {
        while let [character, rest @ ..] = characters {
            self.digits[*character as usize] = digit;
            characters = rest;
        }
        self
    }

    /// The text of `digits`.
    pub(super) fn spell(&self, mut digits: Vec<u8>) -> String {
        for digit in &mut digits {
            *digit = self.characters[usize::from(*digit % 64)];
        }
        String::from_utf8(digits).expect("an alphabet is ASCII")
    }

    /// Whether codes are written with `character`, and not only read with it.
    pub(super) fn writes(&self, character: char) -> bool {
        let spelled = |digit| char::from(self.characters[usize::from(digit)]);
        self.digit(character).map(spelled) == Some(character)
    }

    #[inline]
    pub(super) fn digit(&self, character: char) -> Option<u8> {
        let digit = self.digits.get(character as usize).copied();
        digit.filter(|&digit| digit != NO_DIGIT)
    }
}

const fn first_prime_from(mut candidate: u8) -> u8 {
    let mut divisor = 2;
    while divisor < candidate {
        if candidate.is_multiple_of(divisor) {
            (candidate, divisor) = (candidate + 1, 1);
        }
        divisor += 1;
    }
    candidate
}

impl Default for Alphabet {
    fn default() -> Self {
        Self::BASE36
    }
}

impl core::hash::Hash for Alphabet {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.characters.hash(state);
    }
}

/// The characters, with the digit 0 first.
impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spell((0..self.radix.base as u8).collect()))
    }
}

impl fmt::Debug for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Alphabet({self}, prime {})", self.radix.prime.get())
    }
}
