//! Share codes of Rust values.

use alloc::string::String;

use super::choices::{choices_at, unpack_listed};
use super::prepared::prepared;
#[cfg(feature = "std")]
use crate::Explanation;
use crate::engine::{Opened, encode_choices, find_with, for_players};
use crate::schema::check::check_root;
use crate::{BitPack, CodeFormat, Error};

impl CodeFormat {
    /// Writes the shortest code for `value`.
    ///
    /// # Errors
    ///
    /// If a field does not fit, the code would pass the limit, or the type's model is invalid.
    pub fn encode<T: BitPack>(&self, value: &T) -> Result<String, Error> {
        self.encode_at_version(value, T::SCHEMA.version())
    }

    /// Writes the code that an older `version` of the type wrote, for players who have not updated.
    /// A nested type that declares a version of its own is still written at its newest.
    ///
    /// # Errors
    ///
    /// As [`encode`](Self::encode), and if the value needs more than that version has, or the
    /// version is not one that `since` and `was` describe.
    pub fn encode_at_version<T: BitPack>(&self, value: &T, version: u8) -> Result<String, Error> {
        let choices = choices_at(value, version)?;
        encode_choices(self, &prepared::<T>(version), choices)
    }

    /// Reads a code of any version up to the type's own, as forgivingly as
    /// [`normalize`](Self::normalize).
    ///
    /// # Errors
    ///
    /// One that can be shown to a player. Its kind is [`EmptyCode`], [`InvalidCharacter`],
    /// [`Mistyped`], [`NewerVersion`] or [`CodeTooLong`]; for a type with `tag_bits`, hooks or a
    /// model, it can also be [`UnknownVariant`], [`Rejected`] or [`InvalidModel`].
    ///
    /// [`EmptyCode`]: crate::ErrorKind::EmptyCode
    /// [`InvalidCharacter`]: crate::ErrorKind::InvalidCharacter
    /// [`Mistyped`]: crate::ErrorKind::Mistyped
    /// [`NewerVersion`]: crate::ErrorKind::NewerVersion
    /// [`CodeTooLong`]: crate::ErrorKind::CodeTooLong
    /// [`UnknownVariant`]: crate::ErrorKind::UnknownVariant
    /// [`Rejected`]: crate::ErrorKind::Rejected
    /// [`InvalidModel`]: crate::ErrorKind::InvalidModel
    pub fn decode<T: BitPack>(&self, text: &str) -> Result<T, Error> {
        const { check_root(T::SCHEMA) };
        let opened = Opened::new(self, T::SCHEMA.kind(), T::SCHEMA.version(), text)?;
        let prepared = prepared::<T>(opened.version);
        self.unpack(&opened.choices(&prepared)?, text)
    }

    /// The version that a code was written in, even a newer one. Reads nothing else.
    ///
    /// # Errors
    ///
    /// If the text is no code, or fails the check.
    pub fn version_of<T: BitPack>(&self, text: &str) -> Result<u8, Error> {
        Opened::of_any_version(self, T::SCHEMA.kind(), text).map(|opened| opened.version)
    }

    /// The bare characters of the one code in a pasted message, for [`decode`](Self::decode).
    ///
    /// ```
    /// use codec_core::{CodeFormat, ErrorKind};
    ///
    /// let format = CodeFormat::default();
    /// let code = format.encode(&2024_u32)?;
    /// assert_eq!(format.find::<u32>(&format!("try mine: ||{code}||!"))?, code);
    /// assert_eq!(format.find::<u32>("good game").unwrap_err().kind(), ErrorKind::EmptyCode);
    /// # Ok::<(), codec_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// One that can be shown to a player: [`EmptyCode`](crate::ErrorKind::EmptyCode) if no word looks like
    /// a code, [`SeveralCodes`](crate::ErrorKind::SeveralCodes) for two different codes, and
    /// [`CodeTooLong`](crate::ErrorKind::CodeTooLong) for a message of over 100,000 characters, or ten
    /// times a raised limit. Otherwise it is the error of `decode` for the word that is most like a
    /// code, with positions that count in the message.
    pub fn find<T: BitPack>(&self, message: &str) -> Result<String, Error> {
        find_with(self, message, |text| self.decode::<T>(text).map(drop))
    }

    /// Lists each field of a code with its value and the bits that it costs, to show what to trim.
    /// A code of an older version is shown in the fields of that version.
    ///
    /// ```
    /// use codec_core::{BitPack, CodeFormat};
    ///
    /// #[derive(BitPack)]
    /// struct Kart {
    ///     #[range(1..=99)]
    ///     number: u8,
    /// }
    ///
    /// let code = Kart { number: 7 }.to_code()?;
    /// let explanation = CodeFormat::default().explain::<Kart>(&code)?;
    /// assert_eq!(explanation.to_string(), "\
    /// field       value            bits
    /// (version)   1                3.00
    /// (mode)      dense            1.00
    /// number      7                6.63
    /// (check)                      5.73
    /// (rounding)                   4.32
    /// total       4 characters    20.68");
    /// # Ok::<(), codec_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The same as [`decode`](Self::decode).
    #[cfg(feature = "std")]
    pub fn explain<T: BitPack>(&self, text: &str) -> Result<Explanation, Error> {
        const { check_root(T::SCHEMA) };
        let opened = Opened::new(self, T::SCHEMA.kind(), T::SCHEMA.version(), text)?;
        let prepared = prepared::<T>(opened.version);
        let (explanation, choices) = opened.explain(&prepared)?;
        self.unpack::<T>(&choices, text).map(|_| explanation)
    }

    fn unpack<T: BitPack>(&self, choices: &[u128], text: &str) -> Result<T, Error> {
        unpack_listed(choices).map_err(|error| for_players(self, error, text))
    }
}
