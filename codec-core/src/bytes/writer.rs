//! Choices into whole bits.
//!
//! Everything here is inlined into the caller, where the position of each field is a constant, so
//! that it folds to the shifts that one would write by hand.

use core::hint::black_box;
use core::marker::PhantomData;

use super::run_writer::{Pending, suits_a_run, write_run};
use super::whole_bytes::{is_plain_byte, shifted};
use super::{Pass, SCRATCH_BYTES};
use crate::choice::{Choice, MAX_VERSION};
use crate::error::Failed;
use crate::schema::rules::Ruled;
use crate::stream::{Sealed, pack_one_by_one};
use crate::{BitPack, Sink};

/// Fewer elements or bytes than this are written faster one by one.
const MIN_RUN: usize = 12;

/// Where finished bytes go.
pub(super) trait Output {
    fn push(&mut self, bytes: &[u8]);

    fn push_each(&mut self, bytes: impl ExactSizeIterator<Item = u8>);

    /// Prepares for about `len` more bytes.
    fn expect(&mut self, _len: usize) {}
}

/// Fills a slice, and goes on counting once it is full.
pub(super) struct Filling<'a> {
    buffer: &'a mut [u8],
    pub(super) len: usize,
}

impl<'a> Filling<'a> {
    #[inline(always)]
    pub(super) fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, len: 0 }
    }
}

impl Output for Filling<'_> {
    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        let end = self.len + bytes.len();
        if let Some(free) = self.buffer.get_mut(self.len..end) {
            free.copy_from_slice(bytes);
        }
        self.len = end;
    }

    #[inline]
    fn push_each(&mut self, bytes: impl ExactSizeIterator<Item = u8>) {
        let end = self.len + bytes.len();
        if let Some(free) = self.buffer.get_mut(self.len..end) {
            free.iter_mut().zip(bytes).for_each(|(to, byte)| *to = byte);
        }
        self.len = end;
    }
}

#[cfg(feature = "alloc")]
impl Output for alloc::vec::Vec<u8> {
    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }

    #[inline]
    fn push_each(&mut self, bytes: impl ExactSizeIterator<Item = u8>) {
        self.extend(bytes);
    }

    #[inline]
    fn expect(&mut self, len: usize) {
        if len > self.capacity() - self.len() {
            // The spare room saves moving a long list for the few fields that follow it.
            self.reserve(len.saturating_add(SCRATCH_BYTES));
        }
    }
}

/// The sink for bytes. It takes the bit order from the outermost type `T`.
pub(super) struct Writer<T, O, E> {
    output: O,
    /// The bits that are not in `output` yet. Fewer than 64.
    word: u64,
    filled: u32,
    /// Not zero once a value did not fit.
    overflow: u64,
    version: u8,
    marker: PhantomData<(T, E)>,
}

impl<T: BitPack, O: Output, E: Pass> Writer<T, O, E> {
    const MSB_FIRST: bool = T::SCHEMA.options.msb_first;

    #[inline(always)]
    pub(super) fn new(output: O) -> Self {
        Self {
            output,
            word: 0,
            filled: 0,
            overflow: 0,
            version: MAX_VERSION,
            marker: PhantomData,
        }
    }

    #[inline(always)]
    pub(super) fn overflowed(&self) -> bool {
        self.overflow != 0
    }

    #[inline(always)]
    pub(super) fn finish(mut self) -> O {
        let last = Self::bytes(self.word);
        self.output.push(&last[..self.filled.div_ceil(8) as usize]);
        self.output
    }

    #[inline(always)]
    fn bytes(word: u64) -> [u8; 8] {
        if Self::MSB_FIRST {
            word.to_be_bytes()
        } else {
            word.to_le_bytes()
        }
    }

    /// Appends the low `bits` bits of `value`, for 1 to 64 bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, value: u64, bits: u32) {
        let value = if Self::MSB_FIRST {
            value << (64 - bits)
        } else {
            value
        };
        let free = 64 - self.filled;
        self.word |= if Self::MSB_FIRST {
            value >> self.filled
        } else {
            value << self.filled
        };
        if bits < free {
            self.filled += bits;
            return;
        }
        if const { E::DEFERS && T::MAX_BYTES <= SCRATCH_BYTES } {
            // Left alone, the optimizer checks every field before it shifts any, and runs out of
            // registers. This makes it finish one word before it starts the next.
            black_box(self.word);
            black_box(self.overflow);
        }
        self.output.push(&Self::bytes(self.word));
        self.word = if Self::MSB_FIRST {
            value.unbounded_shl(free)
        } else {
            value.unbounded_shr(free)
        };
        self.filled = bits - free;
    }

    /// Moves the whole bytes of `word` to the output, which leaves fewer than 8 bits.
    #[inline]
    fn drain(&mut self) {
        let whole = self.filled / 8;
        self.output.push(&Self::bytes(self.word)[..whole as usize]);
        self.word = if Self::MSB_FIRST {
            self.word << (whole * 8)
        } else {
            self.word >> (whole * 8)
        };
        self.filled %= 8;
    }

    fn write_bytes(&mut self, bytes: &[u8]) {
        let [first, .., last] = *bytes else {
            return bytes.iter().for_each(|&byte| self.write(byte.into(), 8));
        };
        self.output.expect(bytes.len() + 8);
        self.write(first.into(), 8);
        self.drain();
        let held = self.filled;
        if held == 0 {
            return self.output.push(&bytes[1..]);
        }
        // `word` holds the end of the first byte, which is where the shifted bytes start.
        self.output
            .push_each(shifted(bytes, 8 - held, Self::MSB_FIRST));
        self.word = if Self::MSB_FIRST {
            u64::from(last) << (64 - held)
        } else {
            u64::from(last) >> (8 - held)
        };
    }
}

impl<T, O, E> Sealed for Writer<T, O, E> {}

impl<T: BitPack, O: Output, E: Pass> Sink for Writer<T, O, E> {
    type Error = E;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, index: u128, choice: Choice) {
        let stored = choice.flip_sign(index);
        let (low, high) = (stored as u64, (stored >> 64) as u64);
        match choice.bits() {
            0 => {}
            bits @ 1..=64 => self.write(low, bits),
            bits if Self::MSB_FIRST => {
                self.write(high, bits - 64);
                self.write(low, 64);
            }
            bits => {
                self.write(low, 64);
                self.write(high, bits - 64);
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn admit(&mut self, index: u128, choice: Choice) -> bool {
        if !E::DEFERS {
            return index <= choice.last;
        }
        let fills_its_bits = choice.last & choice.last.wrapping_add(1) == 0;
        self.overflow |= if fills_its_bits {
            let excess = index & !choice.last;
            excess as u64 | (excess >> 64) as u64
        } else {
            u64::from(index > choice.last)
        };
        true
    }

    #[inline]
    fn put_each<U: BitPack, R: Ruled>(&mut self, elements: &[U], first: usize) -> Result<(), E> {
        if const { is_plain_byte::<U, R>() } {
            if let Some(bytes) = U::__as_bytes(elements)
                && bytes.len() >= MIN_RUN
            {
                self.write_bytes(bytes);
                return Ok(());
            }
            pack_one_by_one::<U, R, Self>(elements, first, self)
        } else if const { E::DEFERS && T::MAX_BYTES > SCRATCH_BYTES && suits_a_run::<U, R>() } {
            if elements.len() < MIN_RUN {
                return pack_one_by_one::<U, R, Self>(elements, first, self);
            }
            self.drain();
            let (word, filled) = (self.word, self.filled);
            let pending = Pending { word, filled };
            match write_run::<T, U, R>(elements, pending, self.version, &mut self.output) {
                Ok(Pending { word, filled }) => (self.word, self.filled) = (word, filled),
                Err(Failed) => self.overflow = 1,
            }
            Ok(())
        } else {
            pack_one_by_one::<U, R, Self>(elements, first, self)
        }
    }

    #[inline(always)]
    fn version(&mut self) -> &mut u8 {
        &mut self.version
    }
}
