//! The classic code: the usual Unity `BitArray` recipe, for games that have handed out such codes.

use codec_core::bitvec::field::BitField;
use codec_core::bitvec::order::Lsb0;
use codec_core::bitvec::vec::BitVec;
use codec_core::{Alphabet, BitPack, CodeFormat, Error, ErrorKind};

use crate::Avatar;

const DIGITS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUV";
const DIGIT_BITS: usize = 5;
/// The recipe has room for this version alone, however the avatar grows.
const VERSION: u8 = 1;
/// The 235 bits of version 1 fill these exactly.
const LENGTH: usize = 47;

impl Avatar {
    /// The avatar's 235 bits as 47 characters of `0-9A-V`, five to a character, low bit first.
    ///
    /// It has no check, so most typos load as another avatar. Prefer [`BitPack::to_code`].
    ///
    /// # Errors
    ///
    /// A value that is out of range or NaN.
    pub fn to_classic_code(&self) -> Result<String, Error> {
        let bits = BitVec::<u8, Lsb0>::from_vec(self.to_bytes_at_version(VERSION)?);
        let digits = bits
            .chunks(DIGIT_BITS)
            .take(LENGTH)
            .map(|digit| digit.load_le::<usize>());
        Ok(digits
            .map(|digit| char::from(DIGITS.as_bytes()[digit]))
            .collect())
    }

    /// Reads a [classic code](Self::to_classic_code), forgiving letter case, spaces, hyphens and
    /// quotes as share codes do.
    ///
    /// # Errors
    ///
    /// An empty code, a character outside `0-9A-V`, the wrong length or another version.
    pub fn from_classic_code(text: &str) -> Result<Self, Error> {
        let code = CodeFormat::new(Alphabet::custom(DIGITS)?).normalize(text)?;
        let bits: BitVec<u8, Lsb0> = code
            .chars()
            .filter_map(|character| DIGITS.find(character))
            .flat_map(|digit| (0..DIGIT_BITS).map(move |bit| digit >> bit & 1 == 1))
            .collect();
        let length = code.len();
        // A short code is more likely cut at the front than new.
        if length >= LENGTH {
            let found = Self::version_of_bytes(bits.as_raw_slice())?;
            if found > VERSION {
                return Err(Error::new(
                    ErrorKind::NewerVersion {
                        found,
                        supported: VERSION,
                    },
                    format_args!(
                        "the code starts with version {found}, but a classic code has version {VERSION}"
                    ),
                ));
            }
        }
        if length != LENGTH {
            return Err(Error::new(
                ErrorKind::Mistyped,
                format_args!(
                    "the code is mistyped or incomplete: a classic code has {LENGTH} characters, not {length}"
                ),
            ));
        }
        Self::from_bitslice(&bits)
    }
}
