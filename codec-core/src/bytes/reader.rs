//! Choices out of whole bits.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::Pass;
use super::count::Count;
#[cfg(feature = "alloc")]
use super::run_reader::read_run;
use super::whole_bytes::read_bytes;
use crate::choice::{Choice, MAX_VERSION, used_index};
use crate::error::failure;
#[cfg(feature = "alloc")]
use crate::schema::rules::Ruled;
use crate::stream::Sealed;
#[cfg(feature = "alloc")]
use crate::stream::unpack_each;
use crate::{BitPack, ErrorKind, Source};

/// The most bits that one 8-byte load holds at any bit offset.
pub(super) const LOAD_BITS: u32 = 56;

/// The source for bytes. It takes the bit order from the outermost type `T`.
pub(super) struct Reader<'a, T, E> {
    bytes: &'a [u8],
    /// In bits. A `usize` could overflow on a 32-bit platform.
    pub(super) position: u64,
    version: u8,
    marker: PhantomData<(T, E)>,
}

impl<'a, T: BitPack, E: Pass> Reader<'a, T, E> {
    const MSB_FIRST: bool = T::SCHEMA.options.msb_first;

    #[inline(always)]
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            position: 0,
            version: MAX_VERSION,
            marker: PhantomData,
        }
    }

    /// Refuses anything after the value but the zeros that fill its last byte.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn finish(mut self) -> Result<(), E> {
        let (used, len) = (self.position.div_ceil(8), self.bytes.len());
        if used < len as u64 {
            return Err(failure!(
                ErrorKind::TrailingData,
                "the value ends after {used} of {}",
                Count(len, "byte")
            ));
        }
        let padding = (used * 8 - self.position) as u32;
        if padding > 0 && self.read(padding) != 0 {
            return Err(failure!(
                ErrorKind::TrailingData,
                "the {} after the value must be zero",
                Count(padding as usize, "bit")
            ));
        }
        Ok(())
    }

    /// Reads 1 to `LOAD_BITS` bits, which must be there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(&mut self, bits: u32) -> u64 {
        let first = (self.position / 8) as usize;
        let ahead = self.bytes.get(first..).unwrap_or_default();
        let (start, word) = match (ahead.first_chunk(), self.bytes.last_chunk()) {
            (Some(word), _) => (first, *word),
            (None, Some(word)) => (self.bytes.len() - 8, *word),
            (None, None) => {
                let mut word = [0; 8];
                for (padded, byte) in word.iter_mut().zip(self.bytes) {
                    *padded = *byte;
                }
                (0, word)
            }
        };
        let skipped = (self.position - start as u64 * 8) as u32;
        self.position += u64::from(bits);
        if Self::MSB_FIRST {
            u64::from_be_bytes(word) << skipped >> (64 - bits)
        } else {
            u64::from_le_bytes(word) >> skipped & ((1 << bits) - 1)
        }
    }

    #[inline]
    fn read_wide(&mut self, bits: u32) -> u128 {
        let (mut value, mut done) = (0, 0);
        while done < bits {
            let more = LOAD_BITS.min(bits - done);
            let part = u128::from(self.read(more));
            value = if Self::MSB_FIRST {
                value << more | part
            } else {
                value | part << done
            };
            done += more;
        }
        value
    }

    /// Reads on a copy, so that the position of this reader can stay in a register.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn skip_over_wide(&mut self, bits: u32) -> u128 {
        let mut copy = Self::new(self.bytes);
        copy.position = self.position;
        self.position += u64::from(bits);
        copy.read_wide(bits)
    }
}

impl<T, E> Sealed for Reader<'_, T, E> {}

impl<T: BitPack, E: Pass> Source for Reader<'_, T, E> {
    type Error = E;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, choice: Choice) -> Result<u128, E> {
        let (bits, len) = (choice.bits(), self.bytes.len());
        if (self.position + u64::from(bits)).div_ceil(8) > len as u64 {
            return Err(failure!(
                ErrorKind::UnexpectedEnd,
                "the data ends after {}",
                Count(len, "byte")
            ));
        }
        let stored = match bits {
            0 => 0,
            1..=LOAD_BITS => self.read(bits).into(),
            _ => self.skip_over_wide(bits),
        };
        used_index(choice.flip_sign(stored), choice)
    }

    #[cfg(feature = "alloc")]
    #[inline]
    fn take_each<U: BitPack, R: Ruled>(&mut self, len: usize) -> Result<Vec<U>, E> {
        if const { !E::DEFERS } {
            return unpack_each(len, self, U::__unpack::<R, Self>);
        }
        let (elements, end) = read_run::<T, U, R>(self.bytes, self.position, self.version, len)
            .map_err(|_| -> E { failure!(ErrorKind::InvalidValue, "the list cannot be read") })?;
        self.position = end;
        Ok(elements)
    }

    #[inline]
    fn take_bytes(&mut self, bytes: &mut [u8]) -> bool {
        let end = read_bytes(self.bytes, self.position, Self::MSB_FIRST, bytes);
        end.map(|end| self.position = end).is_some()
    }

    #[inline(always)]
    fn version(&mut self) -> &mut u8 {
        &mut self.version
    }
}
