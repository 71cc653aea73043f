//! Choices into whole bits.
//!
//! Everything here is inlined into the caller, where the position of each field is a constant, so
//! that it folds to the shifts that one would write by hand.

use core::hint::black_box;
use core::marker::PhantomData;

use super::SCRATCH_BYTES;
use crate::choice::{Choice, MAX_VERSION, Sealed};
use crate::error::{Failed, Failure};
use crate::{BitPack, Error, Sink};

/// Where finished bytes go.
pub(super) trait Output {
    fn push(&mut self, bytes: &[u8]);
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
}

#[cfg(feature = "alloc")]
impl Output for alloc::vec::Vec<u8> {
    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }
}

/// How a pass treats a value that does not fit.
pub(super) trait Pass: Failure {
    /// Whether it only notes that one did not, which saves a branch for each field.
    const DEFERS: bool;
}

impl Pass for Failed {
    const DEFERS: bool = true;
}

impl Pass for Error {
    const DEFERS: bool = false;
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

    #[inline(always)]
    fn version(&mut self) -> &mut u8 {
        &mut self.version
    }
}
