//! One choice among n alternatives, which is what every format stores.

use crate::ErrorKind;
use crate::error::{Failure, failure};

/// The highest version that a type can declare.
pub const MAX_VERSION: u8 = 127;

/// The alternatives of one choice, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The highest index. A count would not fit for a `u128`.
    pub last: u128,
    /// The index that a field added without a `default` takes in older data.
    pub zero: u128,
    /// Whether bytes hold it in two's complement, which is the index with its top bit flipped.
    pub signed: bool,
}

impl Choice {
    /// The version of a type. Index 0 is never used.
    pub const VERSION: Self = Self {
        zero: 1,
        ..Self::up_to(MAX_VERSION as u128)
    };

    /// A choice among `0..=last`.
    #[inline(always)]
    pub const fn up_to(last: u128) -> Self {
        Self {
            last,
            zero: 0,
            signed: false,
        }
    }

    /// A choice among all patterns of `bits` bits.
    pub const fn of_bits(bits: u32) -> Self {
        Self::up_to(match bits {
            0 => 0,
            1..128 => (1 << bits) - 1,
            _ => u128::MAX,
        })
    }

    /// The whole bits that it takes.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        u128::BITS - self.last.leading_zeros()
    }

    /// Turns an index into its bits on the wire, and back.
    #[inline(always)]
    pub(crate) const fn flip_sign(self, index: u128) -> u128 {
        if self.signed {
            index ^ (self.last ^ (self.last >> 1))
        } else {
            index
        }
    }
}

/// Refuses the indices that whole bits can spell but the choice does not have.
#[inline(always)]
pub(crate) fn used_index<E: Failure>(index: u128, choice: Choice) -> Result<u128, E> {
    let last = choice.last;
    if index > last {
        return Err(failure!(
            ErrorKind::InvalidValue,
            "the stored number {index} is outside 0..={last}"
        ));
    }
    Ok(index)
}
