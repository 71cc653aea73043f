//! The fast pass over the elements of a list, when reading.
//!
//! An element starts at a position that is only known at run time. It loads a word from there,
//! and takes as many fields from that word as are sure to be in it. The compiler can count those
//! fields, so each is a constant shift, and the input's length is checked once for each word.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::reader::LOAD_BITS;
use super::whole_bytes::{is_plain_byte, read_bytes};
use crate::choice::{Choice, used_index};
use crate::error::Failed;
use crate::schema::rules::Ruled;
use crate::schema::size::Size;
use crate::stream::{Sealed, trusted};
use crate::{BitPack, Source};

/// Reads `len` elements from bit `position`, in the bit order of the outermost type `T`. Returns
/// them with the next position.
#[inline(never)]
pub(super) fn read_run<T: BitPack, U: BitPack, R: Ruled>(
    bytes: &[u8],
    position: u64,
    version: u8,
    len: usize,
) -> Result<(Vec<U>, u64), Failed> {
    let end = bytes.len() as u64 * 8;
    let fewest_bits = const { Size::of(U::SCHEMA, R::RULES).min as u64 }.max(1);
    let is_backed = (len as u64).saturating_mul(fewest_bits) <= end.saturating_sub(position);
    // An older version's elements can be shorter, so a length that is not backed is no error yet.
    let mut elements = Vec::new();
    if !is_backed || elements.try_reserve_exact(len).is_err() {
        elements.reserve_exact(trusted::<U>(len));
    } else if const { is_plain_byte::<U, R>() } {
        if U::__BLANK.is_some() {
            elements.resize_with(len, || U::__BLANK.expect("checked above"));
        }
        if let Some(target) = U::__as_bytes_mut(&mut elements) {
            let next = read_bytes(bytes, position, T::SCHEMA.options.msb_first, target);
            return Ok((elements, next.ok_or(Failed)?));
        }
        elements.clear();
    }
    let mut reader = RunReader::<T> {
        bytes,
        position,
        word: 0,
        sure: 0,
        audible: u64::MAX,
        version,
        marker: PhantomData,
    };
    for _ in 0..len {
        reader.sure = 0;
        elements.push(U::__unpack::<R, _>(&mut reader)?);
    }
    if reader.position > end {
        return Err(Failed);
    }
    Ok((elements, reader.position))
}

/// A source that can run up to one word past the input, where it reads zeros.
struct RunReader<'a, T> {
    bytes: &'a [u8],
    position: u64,
    /// The bits from `position` on.
    word: u64,
    /// How many bits `word` has at least. A muted field counts too, so that this is a constant.
    sure: u32,
    /// All ones, or zero while muted.
    audible: u64,
    version: u8,
    marker: PhantomData<T>,
}

/// The bytes from `first` on, of which there are fewer than 8, and then zeros.
#[cold]
#[inline(always)]
fn last_word(bytes: &[u8], first: usize) -> Option<[u8; 8]> {
    let (mut word, mut at) = (0, bytes.len());
    while at > first {
        at -= 1;
        word = word << 8 | u64::from(bytes[at]);
    }
    (first <= bytes.len()).then_some(word.to_le_bytes())
}

impl<T: BitPack> RunReader<'_, T> {
    const MSB_FIRST: bool = T::SCHEMA.options.msb_first;

    /// Reads 1 to `LOAD_BITS` bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(&mut self, bits: u32) -> Result<u64, Failed> {
        if bits > self.sure {
            let (first, skipped) = ((self.position / 8) as usize, self.position % 8);
            let word = match self
                .bytes
                .get(first..first + 8)
                .and_then(<[u8]>::first_chunk)
            {
                Some(word) => *word,
                None => last_word(self.bytes, first).ok_or(Failed)?,
            };
            self.word = if Self::MSB_FIRST {
                u64::from_be_bytes(word) << skipped
            } else {
                u64::from_le_bytes(word) >> skipped
            };
            self.sure = LOAD_BITS;
        }
        let (word, used) = (self.word, u64::from(bits) & self.audible);
        self.sure -= bits;
        self.position += used;
        let value = if Self::MSB_FIRST {
            self.word <<= used;
            word >> (64 - bits)
        } else {
            self.word >>= used;
            word & ((1 << bits) - 1)
        };
        Ok(value & self.audible)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_wide(&mut self, bits: u32) -> Result<u128, Failed> {
        let (mut value, mut done) = (0, 0);
        while done < bits {
            let more = LOAD_BITS.min(bits - done);
            let part = u128::from(self.read(more)?);
            value = if Self::MSB_FIRST {
                value << more | part
            } else {
                value | part << done
            };
            done += more;
        }
        Ok(value)
    }
}

impl<T> Sealed for RunReader<'_, T> {}

impl<T: BitPack> Source for RunReader<'_, T> {
    type Error = Failed;

    const MUTES: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, choice: Choice) -> Result<u128, Failed> {
        let stored = match choice.bits() {
            0 => 0,
            bits @ 1..=LOAD_BITS => self.read(bits)?.into(),
            bits => self.read_wide(bits)?,
        };
        used_index(choice.flip_sign(stored), choice)
    }

    #[inline]
    fn take_each<U: BitPack, R: Ruled>(&mut self, len: usize) -> Result<Vec<U>, Failed> {
        let (elements, end) = read_run::<T, U, R>(self.bytes, self.position, self.version, len)?;
        (self.position, self.sure) = (end, 0);
        Ok(elements)
    }

    #[inline]
    fn take_bytes(&mut self, bytes: &mut [u8]) -> bool {
        self.sure = 0;
        let end = read_bytes(self.bytes, self.position, Self::MSB_FIRST, bytes);
        end.map(|end| self.position = end).is_some()
    }

    #[inline(always)]
    fn mute(&mut self, muted: bool) {
        self.audible = u64::from(muted).wrapping_sub(1);
    }

    #[inline(always)]
    fn version(&mut self) -> &mut u8 {
        &mut self.version
    }
}
